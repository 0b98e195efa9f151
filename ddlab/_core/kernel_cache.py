"""Keeps compiled kernels on disk, in files that are used only if they are current and whole.

Numba's own cache looks at a kernel's file alone, so it misses a change to a helper, and it trusts
whatever it reads. This one takes its place, and leaves Numba to choose the folder and to pack the
code. Numba may change those parts, so any failure here means only that the kernel is compiled.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, serialize

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def attach_cache(loop: Any, source_digest: str) -> None:
    """Give a cache to what `numba.njit` returned, if Numba would call it as expected here."""
    for method in ("load_overload", "save_overload"):
        if len(inspect.signature(getattr(loop._cache, method)).parameters) != 2:  # noqa: SLF001
            return
    loop._cache = _KernelCache(loop.py_func, source_digest)  # noqa: SLF001


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """A file for each set of argument types: a checksum, and then the compiled code.

    A file that another process is still writing fails its checksum, so no lock is needed.
    """

    def __init__(self, function: Callable[..., Any], source_digest: str) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._prefix = f"ddlab-{source_digest[:16]}"
        self._packer = caching.CompileResultCacheImpl(function)
        self._folder = Path(self._packer.locator.get_cache_path())

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            context.refresh()
            path = self._path(signature, context.codegen())
            content = path.read_bytes()
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == _checksum(path, code):  # Damaged machine code could crash Python.
                return self._packer.rebuild(context, pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            self._remove_outdated()
            if self._packer.check_cachable(compiled):
                path = self._path(signature, compiled.codegen)
                code = serialize.dumps(self._packer.reduce(compiled))
                path.unlink(missing_ok=True)  # It may be read-only, or another user's.
                path.write_bytes(_checksum(path, code) + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        processor = codegen.magic_tuple()
        entry = repr((self._name, signature, processor, sys.implementation.cache_tag))
        return (
            self._folder / f"{self._prefix}-{hashlib.sha256(entry.encode()).hexdigest()[:16]}.nbc"
        )

    def _remove_outdated(self) -> None:
        for path in self._folder.glob("ddlab-*.nbc"):
            if not path.name.startswith(self._prefix):
                with suppress(OSError):
                    path.unlink()


def _checksum(path: Path, code: bytes) -> bytes:
    # The versions count here and not in the name, so that an upgrade replaces the file.
    made_for = (path.name, sys.version, numba.__version__, np.__version__)
    return hashlib.sha256(repr(made_for).encode() + code).digest()
