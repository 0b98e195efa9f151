"""Uploads and downloads. `files.js` is the other half."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ddlab._core.errors import BadFile
from ddlab._text import files


class Transfers(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("files.js").read_text(encoding="utf-8")
    most_bytes = traitlets.Int(files.MOST_BYTES).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.receiver: Callable[[dict[str, Any]], object] = lambda message: None
        self.on_msg(lambda _widget, message, _buffers: self.receiver(message))

    def download(self, name: str, text: str) -> None:
        self.send({"name": name, "text": text})


def uploaded(message: dict[str, Any]) -> tuple[str, bytes]:
    """The file's name and bytes. The browser sends no content if the file is too large."""
    name = str(message["name"])
    files.check_size(message["size"], name)
    if message["content"] is None:
        raise BadFile("the browser could not read it. Choose another file.", name)
    return name, base64.b64decode(message["content"])
