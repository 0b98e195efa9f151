"""Reads text files however they were saved, and writes them so that nothing can be lost."""

import contextlib
import os
import re
import secrets
import shutil
import unicodedata
from pathlib import Path

from ddlab._core.errors import BadFile, DdlabError, brief

MOST_BYTES = 1_000_000
FilePath = str | os.PathLike[str]

_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, Word or zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text (RTF)",
}
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Comes along when text is copied from a page.
# A spreadsheet's #REF! or #N/A stands where a value was lost, and must not pass for a comment.
LOST_VALUE = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_COMMENT = re.compile(rf"(?!{LOST_VALUE.pattern})#|//")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise DdlabError(f'A file name must be text such as "mine.txt", not {brief(path)}.')
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody".


def read_text(path: FilePath, most: int = MOST_BYTES) -> str:
    """The file's text, tidied as by `tidy`."""
    return decode(read_bytes(path, most), str(path), most)


def read_bytes(path: FilePath, most: int = MOST_BYTES) -> bytes:
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            content = stream.read(most + 1)
    except FileNotFoundError:
        cause = f"there is no such file in {file.absolute().parent}. "
        raise BadFile(cause + _advice(path, "Check the name."), str(path)) from None
    except OSError as error:
        reason = "it is a folder" if os.path.isdir(file) else error.strerror  # noqa: PTH112
        cause = f"it cannot be read ({reason}). "
        raise BadFile(cause + _advice(path, "Choose another file.", error), str(path)) from None
    check_size(len(content), str(path), most)
    return content


def decode(content: bytes, name: str, most: int = MOST_BYTES) -> str:
    """Bytes as tidy text, whichever usual encoding they are in."""
    check_size(len(content), name, most)
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise BadFile(f"it is {kind}. Save it as plain text or CSV.", name)
    from bs4 import UnicodeDammit  # It takes a while to load, and few programs read a file.

    text = content and UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    return tidy(text or "", name, most)


def tidy(text: str, name: str, most: int = MOST_BYTES) -> str:
    """Text with "\\n" line ends and without invisible marks."""
    if not isinstance(text, str):
        raise DdlabError(f"Expected text, not {brief(text)}. To read a file, use read(path).")
    check_size(len(text), name, most)
    text = visible(text).rstrip("\x1a")
    if _CONTROL.search(text):
        raise BadFile("it is not a text file, or is damaged. Save it as UTF-8 text or CSV.", name)
    return _CODE_FENCE.sub("", _LINE_END.sub("\n", text))


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def without_comment(line: str) -> str:
    return _COMMENT.split(line, maxsplit=1)[0]


def check_size(size: int, name: str, most: int = MOST_BYTES) -> None:
    if size > most:
        cause = f"it is over the limit of {most / 1e6:g} MB. Check that it is the right file."
        raise BadFile(cause, name)


def write_text(path: FilePath, text: str, *, private: bool = False) -> None:
    """Write UTF-8 text. The file is replaced whole, or else left as it was."""
    target = Path(os.path.realpath(as_path(path)))  # Write through a link, not over it.
    draft = target.parent / f".ddlab-{secrets.token_hex(8)}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(0, "it is read-only" if target.is_file() else "it is not a plain file")
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        reason = "its folder does not exist" if missing else error.strerror
        advice = _advice(path, "Choose another name or folder.", error)
        raise BadFile(f"it cannot be written ({reason}). {advice}", str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _advice(path: FilePath, usual: str, error: OSError | None = None) -> str:
    """The usual advice, unless one of two common slips on Windows is the likelier cause."""
    if re.search(r"[\x00-\x1f]", str(path)):
        return "Python reads \\n or \\t in a name as one special sign. Write / in place of each \\."
    if isinstance(error, PermissionError):
        return f"{usual} If it is open in another program, such as Excel, close it there."
    return usual
