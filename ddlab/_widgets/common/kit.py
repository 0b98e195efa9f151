"""Makes the widgets of one screen, and closes them all when the screen goes."""

import itertools
import time
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any, TypeAlias

import ipywidgets

from ddlab._core.errors import DdlabError, brief
from ddlab._widgets.common.transfers import Transfers, uploaded

Widget: TypeAlias = Any  # ipywidgets has no type annotations.
Action = Callable[[], object]
_DOUBLE_CLICK_SECONDS = 0.4


class Kit:
    """`run` is given every action that a control sets off."""

    def __init__(self, run: Callable[[Action], None], transfers: Transfers) -> None:
        self._run, self._transfers = run, transfers
        self._made: list[Widget] = []
        self._last_click: tuple[Widget, float] = (None, 0.0)
        # All looks come from the style sheet, so one layout and one button style serve for all.
        self._layout, self._button_style = ipywidgets.Layout(), ipywidgets.ButtonStyle()

    def close(self) -> None:
        styles = [widget.style for widget in self._made if hasattr(widget, "style")]
        for widget in (*self._made, *styles, self._layout, self._button_style):
            widget.close()
        self._made.clear()

    def make(self, kind: Any, classes: str = "", **traits: Any) -> Widget:
        widget = kind(layout=self._layout, _dom_classes=classes.split(), **traits)
        self._made.append(widget)
        return widget

    def box(self, classes: str, *children: Widget) -> Widget:
        return self.make(ipywidgets.Box, classes, children=children)

    def html(self, classes: str = "", value: str = "") -> Widget:
        return self.make(ipywidgets.HTML, classes, value=value)

    def captioned(self, rows: Mapping[str, "Chips"]) -> Widget:
        """Rows of chips, each after its caption."""
        pairs = [(self.html("dd-caption", name), chips.root) for name, chips in rows.items()]
        return self.box("dd-settings", *itertools.chain(*pairs))

    def button(self, label: str, action: Action, classes: str = "") -> Widget:
        """A button that ignores a double click's second half, unless it has the class dd-repeat."""

        def clicked(button: Widget) -> None:
            last, when = self._last_click
            repeated = last is button and time.monotonic() - when < _DOUBLE_CLICK_SECONDS
            if not button.disabled and (not repeated or "dd-repeat" in classes):
                self._run(action)
                self._last_click = (button, time.monotonic())

        button = self.make(ipywidgets.Button, classes, description=label, style=self._button_style)
        button.on_click(clicked)
        return button

    def control(
        self, kind: Any, label: str, changed: Action | None = None, **traits: Any
    ) -> Widget:
        control = self.make(kind, description=label, **traits)

        def observed(_: object) -> None:
            self._run(changed or (lambda: None))
            self._last_click = (None, 0.0)  # A click after typing is no double click.

        control.observe(observed, "value")
        return control

    def text(self, label: str, changed: Action | None = None, **traits: Any) -> Widget:
        # Sent whole on leaving the box; sent key by key, it could arrive after the next click.
        return self.control(ipywidgets.Text, label, changed, continuous_update=False, **traits)

    def checkbox(self, label: str, value: bool, changed: Action | None = None) -> Widget:
        return self.control(ipywidgets.Checkbox, label, changed, value=value, indent=False)

    def dropdown(
        self, label: str, options: Mapping[str, Any], changed: Action | None = None
    ) -> Widget:
        return self.control(ipywidgets.Dropdown, label, changed, options=list(options.items()))

    def upload(self, note: str, received: Callable[[str, bytes], object]) -> Widget:
        """A button that the browser answers by asking for a file."""

        def expect_file() -> None:
            self._transfers.receiver = lambda sent: self._run(lambda: received(*uploaded(sent)))

        button = self.button("Open a file", expect_file, "dd-upload")
        return self.box("dd-row", button, self.html("dd-note", note))

    def download(self, label: str, file: Callable[[], tuple[str, str]]) -> Widget:
        """A button that downloads at one click. Only then is `file` asked for a name and a text."""
        return self.button(label, lambda: self._transfers.download(*file()), "dd-download")


class Chips:
    """A row of buttons of which one, or with `several` any number, is chosen."""

    def __init__(
        self,
        kit: Kit,
        labels: Iterable[str],
        chosen: Iterable[str],
        changed: Action = lambda: None,
        *,
        classes: str = "dd-row",
        several: bool = False,
    ) -> None:
        def pick(label: str) -> Action:
            def action() -> None:
                self.choose(set(self.chosen) ^ {label} if several else {label})
                changed()

            return action

        self._buttons = {
            label: kit.button(label, pick(label), "dd-chip dd-repeat") for label in labels
        }
        self.root = kit.box(classes, *self._buttons.values())
        self.choose(chosen)

    def offer(self, label: str, visible: object) -> None:
        show(self._buttons[label], visible)

    def choose(self, labels: Iterable[str]) -> None:
        labels = set(labels)
        self.chosen = [label for label in self._buttons if label in labels]
        for label, button in self._buttons.items():
            mark(button, "dd-chosen", label in labels)


def mark(widget: Widget, name: str, on: object) -> None:
    """Give a widget this CSS class, or take it away."""
    if bool(on) != (name in widget._dom_classes):  # noqa: SLF001 - ipywidgets has no getter.
        (widget.add_class if on else widget.remove_class)(name)


def show(widget: Widget, visible: object) -> None:
    mark(widget, "dd-hidden", not visible)


def classes(always: str, **only_if: object) -> str:
    """CSS classes: `classes("dd-amount", gone=True)` is "dd-amount dd-gone"."""
    return " ".join([always, *(f"dd-{name}" for name, on in only_if.items() if on)]).strip()


def tag(classes: str, text: object, name: str = "div") -> str:
    """An element around plain text, which is escaped."""
    return f'<{name} class="{classes}">{escape(str(text))}</{name}>'


def heading(title: str, detail: str) -> str:
    return f'<div class="dd-head">{tag("dd-logo", title, "span")}{tag("", detail, "span")}</div>'


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table of plain text."""
    body = "".join(f"<tr>{''.join(tag('', cell, 'td') for cell in row)}</tr>" for row in rows)
    head = "".join(tag("", cell, "th") for cell in header)
    return f'<div class="dd-scroll"><table class="dd-table"><tr>{head}</tr>{body}</table></div>'


def typed_seed(text: str) -> int | None:
    if not text.strip():
        return None
    if text.strip().isdecimal() and len(text) < 38:
        return int(text)
    raise DdlabError(f"The seed must be a whole number such as 7, or empty, not {brief(text)}.")
