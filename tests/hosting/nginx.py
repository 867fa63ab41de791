"""A real nginx on loopback."""

import re
import shutil

from benchmarks.harness import Server, running
from tests.needs import need

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# Stands in for the distribution's nginx.conf, and keeps every file in one folder.
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    log_format replica "$upstream_addr $status $uri";
    access_log access.log replica;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    {site}
}}
"""


def running_nginx(site, folder):
    """`site` has one `listen` line, which is given a free port."""
    nginx = Server([need(NGINX, "nginx"), "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"])
    site, listeners = re.subn(r"listen .*;", f"listen 127.0.0.1:{nginx.port};", site)
    assert listeners == 1
    (folder / "nginx.conf").write_text(AROUND.format(site=site))
    return running(nginx)
