"""Using a board's widgets from Python, without a browser."""

import base64
import html
import re
from unittest import mock

import ipywidgets


class Screen:
    def __init__(self, board):
        self.board = board

    @property
    def game(self):
        return self.board.game

    def widgets(self, *, hidden=False):
        def walk(widget):
            if hidden or "dd-hidden" not in widget._dom_classes:
                yield widget
                for child in getattr(widget, "children", ()):
                    yield from walk(child)

        return list(walk(self.board._frame.root))

    def find(self, label):
        (found,) = [w for w in self.widgets() if getattr(w, "description", None) == label]
        return found

    def has(self, label):
        return any(getattr(widget, "description", None) == label for widget in self.widgets())

    def click(self, *labels):
        for label in labels:
            self.find(str(label)).click()

    def set(self, label, value):
        control = self.find(label)
        setattr(control, "label" if isinstance(control, ipywidgets.Dropdown) else "value", value)

    @property
    def markup(self):
        return "\n".join(w.value for w in self.widgets() if isinstance(w, ipywidgets.HTML))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.markup)).split())

    def sent(self):
        """Everything that the browser has been told, apart from the widgets' own ids."""
        states = [widget.get_state() for widget in self.widgets(hidden=True)]
        return re.sub(r"[0-9a-f]{32}", "", repr(states))

    def download(self, label):
        """Press a button, and return the text that is sent to the browser."""
        transfers = self.board._frame.transfers
        with mock.patch.object(transfers.inbox, "send") as send:
            self.click(label)
        return send.call_args.args[0]["text"]

    def upload(self, name, content):
        """Send what the browser's half sends."""
        self.click("Open a file")
        data = base64.b64encode(content).decode() if len(content) <= 7_000_000 else None
        message = {"name": name, "size": len(content), "content": data}
        self.board._frame.transfers._handle_custom_msg(message, [])

    def open_round(self):
        if self.game.phase == "choose":
            self.click(1)
        while self.game.phase == "open":
            self.click(self.game.unopened[-1])


def live_widgets():
    module = ipywidgets.widgets.widget
    return len(module._instances if hasattr(module, "_instances") else module.Widget.widgets)
