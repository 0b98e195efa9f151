"""The files that a class hands in: a folder, a zip or one file. Nothing is unpacked to disk."""

import contextlib
import functools
import io
import os
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ddlab._classroom.websites import RECEIPTS
from ddlab._core.errors import BadFile
from ddlab._text import files
from ddlab._text.files import FilePath

MOST_FILES = 20_000
MOST_BYTES_IN_ALL = 500_000_000  # Of a zip, and of all that is read from a zip or a folder.
MOST_NESTED_ZIPS = 3
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"}
_CLUTTER |= {".ipynb_checkpoints", ".git", ".venv"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class HandIn(NamedTuple):
    path: str  # Inside the folder or zip, with "/" between its parts.
    content: bytes


class HandIns(NamedTuple):
    files: list[HandIn]  # In order of their paths.
    skipped: list[BadFile]  # Receipts and what systems leave, such as __MACOSX, are not listed.


def read_handins(
    path: FilePath, endings: tuple[str, ...] = (), *, most_bytes: int = files.MOST_BYTES
) -> HandIns:
    """The files with one of these endings, such as ".py", or all files if none is given.

    A file that cannot be read or is over `most_bytes` is skipped. `BadFile` is raised if `path`
    itself cannot be read, or holds more than the limits allow.
    """
    root, walk = files.as_path(path), _Walk(endings, most_bytes)
    try:
        if root.is_dir():
            walk.folder(root)
        elif _is_zip(root.name):
            walk.zip(files.read_bytes(path, MOST_BYTES_IN_ALL), str(path), "", 1)
        else:
            content = files.read_bytes(path, most_bytes)
            walk.file(root.name, lambda most: content, 0)
    except _TooMuchError as error:
        cause = f"it holds more than the limit of {error}. Read the class in smaller parts."
        raise BadFile(cause, str(path)) from None
    return HandIns(sorted(walk.found), sorted(walk.skipped, key=lambda error: error.file))


class _TooMuchError(Exception):
    """Ends the whole walk, where a `BadFile` only skips one file."""


class _Walk:
    def __init__(self, endings: tuple[str, ...], most_bytes: int) -> None:
        self.found: list[HandIn] = []
        self.skipped: list[BadFile] = []
        self._endings, self._most_bytes = endings, most_bytes
        self._files = self._bytes = 0

    def folder(self, root: Path) -> None:
        def inside(path: str | Path) -> str:
            return _readable(Path(path).relative_to(root).as_posix())

        def report(error: OSError) -> None:
            cause = f"the folder cannot be read ({error.strerror})."
            self.skipped.append(BadFile(cause, inside(error.filename)))

        for folder, folders, names in os.walk(root, onerror=report):
            folders[:] = [name for name in folders if name not in _CLUTTER]
            links = [name for name in folders if Path(folder, name).is_symlink()]
            self._count(len(folders) + len(names))
            for file in (Path(folder, name) for name in [*names, *links]):
                self.file(inside(file), functools.partial(_from_disk, file), 0)

    def zip(self, content: bytes, name: str, prefix: str, depth: int) -> None:
        if depth > MOST_NESTED_ZIPS:
            raise BadFile(f"it is inside {MOST_NESTED_ZIPS} other zips. Unpack it first.", name)
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_FAULTS:
            raise BadFile("it is not a zip, or is damaged. Download it again.", name) from None
        self._count(len(archive.infolist()))
        for member in archive.infolist():
            if not (place := _name_in_zip(member)).endswith("/"):
                self.file(prefix + place, functools.partial(_from_zip, archive, member), depth)

    def file(self, place: str, read: Callable[[int], bytes], depth: int) -> None:
        parts = place.split("/")
        name = parts[-1]
        if _CLUTTER.intersection(parts) or name.startswith("._") or RECEIPTS.fullmatch(name):
            return
        try:
            if any(part.startswith(".") and part.strip(".") for part in parts):
                raise BadFile("it is hidden. To have it read, take the dot off its name.")
            if _is_zip(place):
                self.zip(self._read(read, MOST_BYTES_IN_ALL), place, f"{place}/", depth + 1)
            elif not self._endings or place.lower().endswith(self._endings):
                self.found.append(HandIn(place, self._read(read, self._most_bytes)))
            else:
                raise BadFile(f"it is not a {' or '.join(self._endings)} file.")
        except BadFile as error:
            self.skipped.append(BadFile(error.cause, place))

    def _read(self, read: Callable[[int], bytes], most: int) -> bytes:
        content = read(most)
        self._bytes += len(content)
        if self._bytes > MOST_BYTES_IN_ALL:
            raise _TooMuchError(f"{MOST_BYTES_IN_ALL / 1e6:g} MB")
        return content

    def _count(self, more: int) -> None:
        self._files += more
        if self._files > MOST_FILES:
            raise _TooMuchError(f"{MOST_FILES:,} files and folders")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _from_disk(file: Path, most: int) -> bytes:
    if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file may raise. A pipe would never end.
        raise BadFile("it is a link or a device. Put the file itself here.")
    return files.read_bytes(file, most)


def _from_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    files.check_size(member.file_size, member.filename, most)
    if member.flag_bits & 1:
        raise BadFile("it is locked with a password. Unpack the zip first.")
    # Only these two can be unpacked a limited amount at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile("it is packed in an unusual way. Unpack the zip first.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _ZIP_FAULTS:
        raise BadFile("the zip is damaged here. Download it again.") from None


def _name_in_zip(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # Many programs write UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _readable(name.replace("\\", "/").removeprefix("./").lstrip("/"))


def _readable(name: str) -> str:
    return files.visible(name.encode(errors="backslashreplace").decode())
