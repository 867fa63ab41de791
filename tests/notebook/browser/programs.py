"""Real JupyterLab and marimo on loopback, each with its settings in a folder of its own."""

import json
import sys
from contextlib import contextmanager
from itertools import count

import nbformat
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server
from tests.browser.driving import Visitor

JUPYTER_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}
MARIMO_SETTINGS = """
[runtime]
auto_instantiate = true
[display]
theme = "system"
"""
_numbers = count()


@contextmanager
def _serving(arguments, folder, **environment):
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(folder))
    environment |= homes | {"PYTHONPATH": str(ROOT)}
    server = Server((sys.executable, "-m", *arguments), environment, folder)
    server.start()
    try:
        yield server
    finally:
        server.process.terminate()  # which also ends its kernels
        server.process.wait(30)


def jupyterlab(folder):
    for name, settings in JUPYTER_SETTINGS.items():
        path = folder / ".jupyter" / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    arguments = [
        *("jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"),
        *("--IdentityProvider.token=", "--expose-app-in-browser", "--log-level=ERROR"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return _serving(arguments, folder)


def marimo(folder):
    (folder / ".marimo.toml").write_text(MARIMO_SETTINGS)
    arguments = ["marimo", "edit", "--headless", "--no-token", "--host=127.0.0.1", "--port={port}"]
    return _serving(arguments, folder, MARIMO_SERVER_SKIP_UPDATE_CHECK="1")


class Cell(Visitor):
    """One of the labs on a notebook's page."""

    def __init__(self, page, index=0):
        self.lab = page.locator(".marginlab").nth(index)
        super().__init__(page, page.url)
        self.stage = self.lab.get_by_test_id("stage")
        self.says, self.notice = self.lab.locator(".says"), self.lab.locator(".notice")

    def settled(self, **data):
        wanted = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        expect(self.lab.locator(f'[data-testid=stage][data-fresh="true"]{wanted}')).to_be_visible()
        return self

    def pixel(self, x, y):
        self.stage.scroll_into_view_if_needed()
        return super().pixel(x, y)

    def press(self, name):
        self.lab.get_by_role("button", name=name, exact=True).click()

    def share(self, item):
        self.lab.locator("summary", has_text="Share").click()
        self.press(item)


class JupyterNotebook:
    """A new notebook, open in JupyterLab, whose cells have been run."""

    def __init__(self, page, server, cells):
        self.page, name = page, f"notebook{next(_numbers)}"
        self.path = server.folder / f"{name}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        notebook.cells = [nbformat.v4.new_code_cell(code) for code in cells]
        nbformat.write(notebook, self.path)
        page.goto(f"{server.url}/lab/workspaces/{name}/tree/{name}.ipynb")
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )

    def command(self, name, **arguments):
        run = "async ([name, given]) => void (await jupyterapp.commands.execute(name, given))"
        self.page.evaluate(run, [name, arguments])

    def on_kernel(self, script, given=None):
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        return self.page.evaluate(f"async (given) => ({script})({kernel}, given)", given)

    def python(self, code):
        """What the code prints in the notebook's kernel."""
        run = """async (kernel, code) => {
          const [future, printed] = [kernel.requestExecute({ code }), []];
          future.onIOPub = ({ content }) => printed.push(content.text ?? content.evalue ?? "");
          await future.done;
          return printed.join("").trim();
        }"""
        return self.on_kernel(run, code)


def open_in_marimo(page, server, cells):
    name = f"notebook{next(_numbers)}.py"
    bodies = ["".join(f"    {line}\n" for line in code.splitlines()) for code in cells]
    functions = "".join(f"\n\n@app.cell\ndef _():\n{body}    return\n" for body in bodies)
    (server.folder / name).write_text(f"import marimo\n\napp = marimo.App()\n{functions}")
    page.goto(f"{server.url}/?file={name}")
