"""A real Jupyter server, and a notebook open in Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

_NAMES = "chromium-headless-shell", "chromium", "chromium-browser"  # The lightest first.
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
_QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-gpu"
IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=[*_QUIET.split(), "--disable-quic"]
    )


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata.kernelspec = kernel
    nbformat.write(notebook, path)


class Server:
    def __init__(self, folder, start_url):
        self.folder, self.start_url = folder, start_url
        self.address, self.token = re.match(r"(http://[^/]+).*token=(\w+)", start_url).groups()
        self._count = 0

    @property
    def newest_notebook(self):
        return self.folder / f"test-{self._count}.ipynb"

    def write(self, cells):
        """Write a notebook with these code cells, and return its name."""
        self._count += 1
        write_notebook(self.newest_notebook, cells)
        return self.newest_notebook.name


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(home: Path, command, ready):
    """Run a server with all its state under `home`, from when it prints something like `ready`."""
    port = free_port()
    places = ["CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR"]
    environment = os.environ | {f"JUPYTER_{place}": str(home / place) for place in places}
    environment |= {"IPYTHONDIR": str(home / "ipython"), "DDLAB_GAMES": str(home / "games")}
    environment.pop("MPLBACKEND", None)
    log = home / "jupyter.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--no-browser", f"--port={port}"],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        # Jupyter prints its address a moment before it listens there.
        while not ((found := re.search(ready, log.read_text())) and is_listening(port)):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found[0].strip()
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def serve(home: Path, command=(sys.executable, "-m", "ddlab")):
    """Start Jupyter through the ddlab command."""
    settings = home / "CONFIG_DIR/lab/user-settings/@jupyterlab"
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        # Otherwise cells that are out of sight are not drawn.
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    options = [
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    with running(home, [*command, *options], r"http://127\.0\.0\.1:\d+/\S*token=\w+\s") as url:
        yield Server(home / "ddlab-notebooks", url)


class Notebook:
    def __init__(self, page, url):
        self.page = page
        page.set_default_timeout(60_000)
        page.goto(url)
        self.wait_until_idle()

    @classmethod
    def open(cls, page, server, name, front_end="notebook"):
        path = {"notebook": "notebooks", "lab": f"lab/workspaces/{Path(name).stem}/tree"}[front_end]
        return cls(page, f"{server.address}/{path}/{name}?token={server.token}")

    def wait_until_idle(self):
        self.page.wait_for_function(IS_IDLE)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def set_cells(self, cells):
        self.page.evaluate(
            """cells => {
                const shared = jupyterapp.shell.currentWidget.model.sharedModel;
                const old = shared.cells.length;
                shared.insertCells(old, cells.map(source => ({cell_type: "code", source})));
                shared.deleteCellRange(0, old);
            }""",
            cells,
        )

    def restart(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_until_idle()

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, index):
        """Run one cell, and return it."""
        self.page.evaluate(
            """index => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
            }""",
            index,
        )
        self.command("notebook:run-cell")
        return self.cell(index)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def evaluate(self, expression):
        """The repr of an expression in the notebook's kernel."""
        reply = self.page.evaluate(
            """async expression => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const request = {code: "", silent: true, user_expressions: {value: expression}};
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            expression,
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def use_dark_theme(self, dark=True):
        self.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-light={'false' if dark else 'true'}]", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()
