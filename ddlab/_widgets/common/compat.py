"""Everything that differs between ipywidgets 7.7 and 8."""

from importlib.metadata import version
from importlib.util import find_spec
from typing import Any


def view_bundle(widget: Any) -> dict[str, Any]:
    """What a front end needs to show the widget. Version 7 has no method that gives it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}


def _has_scripts_of_version_8() -> bool:
    """pip pairs ipywidgets 7.7.0 and 7.7.1 with them, and JupyterLab then draws no widget."""
    return (
        version("ipywidgets").startswith("7.")
        and all(map(find_spec, ["jupyterlab", "jupyterlab_widgets"]))
        and version("jupyterlab_widgets").startswith("3.")
    )


def _accept_any_scripts(widget: Any) -> None:
    for part in "_model_module", "_view_module":
        if (getattr(widget, part) or "").startswith("@jupyter-widgets/"):
            widget.set_trait(f"{part}_version", "*")


if _has_scripts_of_version_8():
    import ipywidgets  # Only here, since `import ddlab` in a notebook loads this module.

    ipywidgets.Widget.on_widget_constructed(_accept_any_scripts)
