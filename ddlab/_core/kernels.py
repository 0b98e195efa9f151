"""Compiles the inner loops with Numba on first use, or runs them as they are without it."""

import functools
import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_unregistered: list[tuple[Callable[..., Any], bool]] = []  # Each with whether to inline it.
_lock = threading.Lock()


def helper(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function that kernels may call. It must not make arrays.

    Called from Python, it stays plain Python.
    """
    _unregistered.append((function, True))
    return function


def large_helper(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a helper that would take too long to compile if every call had a copy of it."""
    _unregistered.append((function, False))
    return function


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a loop to be compiled when it is first called."""

    @functools.wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        with _lock:
            loop: Callable[P, T] = _compiled(function)
        try:
            with np.errstate(over="ignore"):  # Random words wrap round on purpose.
                return loop(*args, **kwargs)
        except SystemError as error:
            # Ctrl-C while Numba hands back an array arrives wrapped in these.
            cause: BaseException | None = error
            while isinstance(cause, SystemError):
                cause = cause.__cause__
            raise (cause if isinstance(cause, KeyboardInterrupt) else error) from None

    return run


@functools.cache
def can_compile() -> bool:
    """Whether Numba is there, and works. This loads it."""
    try:
        import numba.extending

        return not numba.config.DISABLE_JIT
    except Exception:  # A broken installation can raise anything, such as OSError.
        return False


@functools.cache
def _compiled(function: Callable[..., Any]) -> Any:
    if not can_compile():
        return function
    import numba.extending

    while _unregistered:
        each, inline = _unregistered.pop()
        # Helpers allocate nothing, so they can skip reference counting, which would take most of
        # their time. Only kernels call their compiled form, so it needs no wrappers.
        numba.extending.register_jitable(
            error_model="numpy",
            _nrt=False,
            forceinline=inline,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
        )(each)
    loop = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    # After an upgrade under a running notebook, the code in memory is not the code on disk.
    if _IMPORTED_SOURCE and _source_digest() == _IMPORTED_SOURCE:
        with suppress(Exception):  # No folder can be written, or Numba's insides have changed.
            from ddlab._core.kernel_cache import attach_cache

            attach_cache(loop, _IMPORTED_SOURCE)
    return loop


def _source_digest() -> str | None:
    """A hash of all ddlab's source, since a kernel may take a helper or constant from any file."""
    paths = sorted(Path(__file__).parent.parent.rglob("[!.]*.py"))
    try:
        source = b"\0".join(path.read_bytes() for path in paths)
    except OSError:
        return None
    return hashlib.sha256(source).hexdigest() if source else None


_IMPORTED_SOURCE = _source_digest()
