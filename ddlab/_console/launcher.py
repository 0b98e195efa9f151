"""Copies the notebooks to a working folder and starts Jupyter Notebook there."""

import os
from pathlib import Path

from ddlab._console import course
from ddlab._core import files

START = "00-start-here.ipynb"


def launch(folder: Path, for_jupyter: list[str]) -> None:
    folder = files.as_path(folder).absolute()
    print(course.prepare(folder))
    print("To stop Jupyter, press Ctrl-C twice.", flush=True)

    from notebook.app import JupyterNotebookApp

    JupyterNotebookApp.launch_instance(jupyter_options(folder, for_jupyter))  # type: ignore[no-untyped-call]


def jupyter_options(folder: Path, given: list[str]) -> list[str]:
    """The user's options, after ours for whatever they left out. Jupyter's token stays on."""
    ours = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder),
        ("--ServerApp.contents_manager_class",): "ddlab._console.contents.Contents",
        ("--JupyterNotebookApp.default_url",): f"/notebooks/{START}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["--ServerApp.allow_root", "--allow-root"] = "True"
    taken = {option.partition("=")[0] for option in given}
    return [
        f"{names[0]}={value}" for names, value in ours.items() if taken.isdisjoint(names)
    ] + given
