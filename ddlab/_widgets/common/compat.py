"""Everything that differs between ipywidgets 7.7 and 8."""

from typing import Any


def view_bundle(widget: Any) -> dict[str, Any]:
    """What a front end needs to show the widget. Version 7 has no method that gives it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}
