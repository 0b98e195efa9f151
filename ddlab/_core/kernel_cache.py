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
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import caching, serialize

Options = dict[Callable[..., Any], dict[str, Any]]
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_first_seen: dict[FunctionType, object] = {}


def attach_cache(loop: Any, options: Options, on_miss: Callable[[], None]) -> None:
    """Give a cache to what `numba.njit` returned, if Numba would call it as expected here."""
    methods = loop._cache.load_overload, loop._cache.save_overload  # noqa: SLF001
    if all(len(inspect.signature(method).parameters) == 2 for method in methods):
        loop._cache = _KernelCache(loop.py_func, options, on_miss)  # noqa: SLF001


@dataclass
class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """A file for each set of argument types: a checksum, and then the compiled code.

    The checksum also covers all that the code was made from. So it fails for a file that is out
    of date, damaged or still being written by another process, and no lock is needed.
    """

    kernel: FunctionType
    options: Options
    on_miss: Callable[[], None]

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            context.refresh()
            packer, path = self._entry(signature, context.codegen())
            content = path.read_bytes()
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == self._checksum(signature, path, code):
                return packer.rebuild(context, pickle.loads(code))
        self.on_miss()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            packer, path = self._entry(signature, compiled.codegen)
            if packer.check_cachable(compiled):
                code = serialize.dumps(packer.reduce(compiled))
                path.unlink(missing_ok=True)  # It may be read-only, or another user's.
                path.write_bytes(self._checksum(signature, path, code) + code)

    def _entry(self, signature: Any, codegen: Any) -> tuple[Any, Path]:
        packer = caching.CompileResultCacheImpl(self.kernel)
        key = (self.kernel.__module__, signature, codegen.magic_tuple(), sys.version_info[:2])
        name = f"{self.kernel.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc"
        return packer, Path(packer.locator.get_cache_path(), name)

    def _checksum(self, signature: Any, path: Path, code: bytes) -> bytes:
        versions = sys.version, numba.__version__, np.__version__
        made_from = path.name, versions, _field_names(signature), self._describe(self.kernel)
        return hashlib.sha256(repr(made_from).encode() + code).digest()

    def _describe(self, value: Any) -> object:
        """All that Numba reads from a value: for a function, its code and whatever that names."""
        match value:
            case FunctionType(__code__=code, __closure__=None):
                parts = code, value.__defaults__, tuple(_named(code, value.__globals__))
                now = self.options[value], self._describe(parts)
                # After a change in memory, as by %autoreload, Numba may still hold the old helper.
                if _first_seen.setdefault(value, now) == now:
                    return now
            case CodeType():  # Not its file or its lines, so that an edit elsewhere costs nothing.
                names = value.co_argcount, value.co_varnames, value.co_names
                return value.co_code, names, self._describe(value.co_consts)
            case type() if issubclass(value, tuple | np.generic):
                defaults = getattr(value, "_field_defaults", None)
                return value, getattr(value, "_fields", None), defaults
            case tuple():
                return self._describe(type(value)), [self._describe(each) for each in value]
            case None | int() | float() | str() | np.generic() | np.ndarray():
                return pickle.dumps(value)
        raise TypeError(f"A kernel that uses {value!r} cannot safely be cached.")


def _named(code: CodeType, scope: dict[str, Any]) -> list[Any]:
    """The globals that this code names, apart from NumPy, whose version stands for it."""
    found = [scope[name] for name in code.co_names if name in scope]
    for inner in filter(inspect.iscode, code.co_consts):
        found += _named(inner, scope)
    return [each for each in found if each is not np]


def _field_names(types: Any) -> list[object]:
    """The fields of the named tuples among these types, which a signature's text leaves out."""
    return [(getattr(t, "fields", ()), _field_names(getattr(t, "types", ()))) for t in types]
