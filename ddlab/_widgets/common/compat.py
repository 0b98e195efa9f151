"""Everything that differs between ipywidgets 7.7 and 8."""

from typing import Any

import ipywidgets

_IS_7 = ipywidgets.__version__.startswith("7.")


def take_upload(upload: Any) -> tuple[str, bytes] | None:
    """The name and bytes of the file just uploaded. The widget is emptied, so that the same file
    can be chosen again."""
    if not upload.value:
        return None
    if _IS_7:
        name, file = next(iter(upload.value.items()))
        for trait, empty in ("metadata", []), ("data", []), ("_counter", 0), ("value", {}):
            upload.set_trait(trait, empty)
        return name, bytes(file["content"])
    file = upload.value[0]
    upload.value = ()
    return file["name"], bytes(file["content"])


def view_bundle(widget: Any) -> dict[str, Any]:
    """What a front end needs to show the widget. Version 7 has no method that gives it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}
