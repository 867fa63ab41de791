"""Runs a module on a made-up network: python -m tests.server.offline MODULE [ARGUMENT…]

Every connection, datagram and look-up is reported and refused before it reaches the system, and a
server that asks for all interfaces gets loopback.
"""

import runpy
import socket
import sys
from types import SimpleNamespace

import psutil

REPORT = "Tried the network:"
HOTSPOT_ADDRESS = "172.20.10.2"
INTERFACES = {"lo0": "127.0.0.1", "vboxnet0": "192.168.56.1", "en0": HOTSPOT_ADDRESS}
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "127.0.0.1": "127.0.0.1", "::": "::ffff:127.0.0.1"}
_bind = socket.socket.bind


def _refuse(*arguments, **_):
    print(REPORT, *arguments, file=sys.stderr)
    raise OSError("There is no network.")


def _bind_to_loopback(self, address):
    host, port = address
    if host not in _LOOPBACK:
        raise socket.gaierror("There is no such host.")
    _bind(self, (_LOOPBACK[host], port))


def _disconnect():
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _refuse)
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        setattr(socket, name, _refuse)
    socket.socket.bind = _bind_to_loopback
    psutil.net_if_stats = lambda: dict.fromkeys(INTERFACES, SimpleNamespace(isup=True))
    psutil.net_if_addrs = lambda: {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=None)]
        for name, address in INTERFACES.items()
    }


if __name__ == "__main__":
    _disconnect()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
