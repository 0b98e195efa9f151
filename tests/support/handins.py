"""Folders and zips, as a class would hand them in."""

import io
import zipfile
from collections import defaultdict


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def packed(files):
    """A zip in which a path such as a.zip/b is a file in an inner zip."""
    outer, inner = {}, defaultdict(dict)
    for path, content in files.items():
        name, is_inside, rest = path.partition(".zip/")
        (inner[f"{name}.zip"] if is_inside else outer)[rest or path] = content
    return zipped(outer | {name: packed(each) for name, each in inner.items()})


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
