"""The student's own copies of the notebooks."""

import json
import os
from pathlib import Path

from ddlab._core import files
from ddlab._core.errors import BadFile
from ddlab._core.resources import shipped


def copy_notebooks(folder: Path) -> list[str]:
    """Copy those that are not there yet, without outputs, and return their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made ({error.strerror}). Choose another with --folder."
        raise BadFile(cause, str(folder)) from None
    copied = []
    for original in sorted(shipped("notebooks").glob("*.ipynb")):
        if os.path.lexists(folder / original.name):
            continue
        notebook = json.loads(original.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        files.write_text(
            folder / original.name, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        )
        copied.append(original.name)
    return copied
