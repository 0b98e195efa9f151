"""Opens notebooks without the widgets of a kernel that has gone.

Jupyter would show "model not found" for each. The file is not touched until the user saves it.
"""

import asyncio
import contextlib
import uuid
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

_VIEW = "application/vnd.jupyter.widget-view+json"
_STATE = "application/vnd.jupyter.widget-state+json"
_PATIENCE_SECONDS = 2


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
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
