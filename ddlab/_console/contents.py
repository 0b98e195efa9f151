"""Opens notebooks without the widgets of a kernel that has gone.

Jupyter would show "model not found" for each. The file is not touched until the user saves it.
A link to a course notebook that was renamed opens a signpost to it.
"""

import asyncio
import contextlib
import uuid
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from ddlab._console import course

_VIEW = "application/vnd.jupyter.widget-view+json"
_STATE = "application/vnd.jupyter.widget-state+json"
_PATIENCE_SECONDS = 2


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        asked = PurePosixPath(path.strip("/"))
        copies = course.renamed(Path(self._get_os_path(str(asked))))  # type: ignore[no-untyped-call]
        found = str(asked.with_name(copies[0].name)) if copies else path
        model = await super().get(found, *arguments, **options)  # type: ignore[no-untyped-call]
        if copies:
            content = model["content"] and _signpost(copies, model["content"])
            return model | {
                "name": asked.name,
                "path": str(asked),
                "writable": False,
                "content": content,
            }
        notebook = model["content"] if model["type"] == "notebook" else None
        if notebook and any(_views(cell) for cell in notebook["cells"]):
            # A kernel that is too busy to answer is alive, and so may its widgets be.
            with contextlib.suppress(TimeoutError):
                alive = await asyncio.wait_for(self._live_widgets(path), _PATIENCE_SECONDS)
                drop_dead_views(notebook, alive)
        return model

    async def _live_widgets(self, path: str) -> set[str]:
        server: Any = self.parent
        if not await server.session_manager.session_exists(path.strip("/")):
            return set()
        session = await server.session_manager.get_session(path=path.strip("/"))
        client = server.kernel_manager.get_kernel(session["kernel"]["id"]).client()
        # With the server's own identity, replies meant for a browser could come here.
        client.session = client.session.clone()
        client.session.session = uuid.uuid4().hex
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            reply = await client.comm_info(reply=True)
        finally:
            client.stop_channels()
        return set(reply["content"]["comms"])


def _signpost(copies: list[Path], notebook: dict[str, Any]) -> dict[str, Any]:
    links = "".join(f"\n- [`{copy.name}`]({quote(copy.name)})" for copy in copies)
    words = f"## This notebook has been renamed\nYour work is in:\n{links}"
    cell = {"cell_type": "markdown", "id": "signpost", "metadata": {}, "source": words}
    return {**notebook, "nbformat_minor": 5, "cells": [cell]}


def _views(cell: dict[str, Any]) -> list[dict[str, Any]]:
    return [output for output in cell.get("outputs", []) if _VIEW in output.get("data", {})]


def drop_dead_views(notebook: dict[str, Any], alive: set[str]) -> None:
    """A board falls back on its own words, other controls get some, and a progress bar goes."""
    stored = notebook["metadata"].get("widgets", {}).get(_STATE, {}).get("state", {})
    for cell in notebook["cells"]:
        for output in _views(cell):
            data = output["data"]
            if data[_VIEW].get("model_id") in {*alive, *stored}:
                continue
            del data[_VIEW]
            if "%|" in data.get("text/plain", ""):
                cell["outputs"].remove(output)
            elif data.keys() <= {"text/plain"}:
                data["text/plain"] = "Run this cell again to use its controls."
