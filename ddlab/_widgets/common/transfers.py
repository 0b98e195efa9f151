"""Uploads and downloads. `files.js` is the other half."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ddlab._core.errors import BadFile
from ddlab._text import files, saves


class Script(anywidget.AnyWidget):
    """A script in the browser, which hears from Python through a plain widget, its `inbox`.

    In a busy browser anywidget takes over its 2 seconds to start. The script then still runs, but
    no message from Python ever reaches its own model.
    """

    inbox_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self.inbox = ipywidgets.IntText()
        super().__init__(inbox_id=self.inbox.model_id, **traits)

    def close(self) -> None:
        for widget in self.inbox, self.inbox.layout, self.inbox.style:
            widget.close()
        super().close()


class Transfers(Script):
    _esm = Path(__file__).with_name("files.js").read_text(encoding="utf-8")
    most_bytes = traitlets.Int(saves.MOST_BYTES).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.receiver: Callable[[dict[str, Any]], object] = lambda message: None
        self.on_msg(lambda _widget, message, _buffers: self.receiver(message))

    def download(self, name: str, text: str) -> None:
        self.inbox.send({"name": name, "text": text})


def uploaded(message: dict[str, Any]) -> tuple[str, bytes]:
    """The file's name and bytes. The browser sends no content if the file is too large."""
    name = str(message["name"])
    most = saves.MOST_BYTES if name.lower().endswith(".json") else files.MOST_BYTES
    files.check_size(message["size"], name, most)
    if message["content"] is None:
        raise BadFile("the browser could not read it. Choose another file.", name)
    return name, base64.b64decode(message["content"])
