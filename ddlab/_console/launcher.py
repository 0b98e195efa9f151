"""Copies the notebooks to a working folder and starts Jupyter Notebook there."""

import contextlib
import importlib
import logging
import os
from importlib.metadata import version
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.manager import KernelManager
from jupyter_core.application import NoStart
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

from ddlab._console import course, warm_up
from ddlab._text import files

START = "00-start-here.ipynb"
_LOG_LEVEL = ("--Application.log_level", "--ServerApp.log_level", "--log-level", "--debug")


def launch(folder: Path, for_jupyter: list[str]) -> None:
    folder = files.as_path(folder).absolute()
    news = course.prepare(folder)
    # Without this, older kernels each print eight lines about their debugger.
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
    # Save within seconds, and one save at a time. The user's own settings come before ours.
    for variable in "JUPYTER_CONFIG_PATH", "JUPYTER_PATH":
        folders = os.environ.get(variable), str(Path(__file__).with_name("jupyter"))
        os.environ[variable] = os.pathsep.join(filter(None, folders))
    server = _application().initialize_server(jupyter_options(folder, for_jupyter))
    if _names(for_jupyter).isdisjoint(_LOG_LEVEL):
        # Warnings so far were about the options. Later ones are routine, such as a missing icon.
        server.log_level = logging.ERROR
    warm_up.start()
    print(news)
    if not server.identity_provider.token_generated:  # Otherwise Jupyter gives the address.
        print(f"Jupyter is at {server.connection_url}")
    print("Keep this window open. To stop Jupyter, press Ctrl-C twice, quickly.", flush=True)
    with contextlib.suppress(NoStart):  # As after --generate-config.
        server.start()


def _application() -> Any:
    """Notebook 6 brings nbclassic, which shows the same pages from Notebook 7's server."""
    if version("notebook").startswith("6."):
        return importlib.import_module("nbclassic.notebookapp").NotebookApp
    return importlib.import_module("notebook.app").JupyterNotebookApp


def jupyter_options(folder: Path, given: list[str]) -> list[str]:
    """The user's options, after ours for whatever they left out. Jupyter's token stays on."""
    ours = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder),
        ("--ServerApp.contents_manager_class",): "ddlab._console.contents.Contents",
        (f"--{_application().__name__}.default_url",): f"/notebooks/{START}",
        _LOG_LEVEL: "WARN",
    }
    # Newer kernels warn of eavesdropping unless their connection is encrypted.
    managers = KernelManager, MappingKernelManager  # From two packages, and both must know how.
    if all(hasattr(each, "transport_encryption") for each in managers) and zmq.has("curve"):
        ours["--MappingKernelManager.transport_encryption",] = "auto"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["--ServerApp.allow_root", "--allow-root"] = "True"
    taken = _names(given)
    return [
        f"{names[0]}={value}" for names, value in ours.items() if taken.isdisjoint(names)
    ] + given


def _names(options: list[str]) -> set[str]:
    return {option.partition("=")[0] for option in options}
