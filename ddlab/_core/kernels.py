"""Compiles the inner loops with Numba on first use, or runs them as they are without it."""

import functools
import hashlib
import importlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_unregistered: list[tuple[Callable[..., Any], bool]] = []  # Each with whether to inline it.
_lock = threading.Lock()


@dataclass
class Watch:
    """What the kernels tell the run that calls them."""

    on_compile: Callable[[], None]  # Not called for a kernel that is loaded from the cache.
    uncompiled_seconds: float = 0.0


_watch: ContextVar[Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched_by(watch: Watch) -> Iterator[None]:
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)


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
        began = time.monotonic()
        try:
            with np.errstate(over="ignore"):  # Random words wrap round on purpose.
                return loop(*args, **kwargs)
        except SystemError as error:
            # Ctrl-C while Numba hands back an array arrives wrapped in these.
            cause: BaseException | None = error
            while isinstance(cause, SystemError):
                cause = cause.__cause__
            raise (cause if isinstance(cause, KeyboardInterrupt) else error) from None
        finally:
            if loop is function and (watch := _watch.get()):
                watch.uncompiled_seconds += time.monotonic() - began

    return run


@functools.cache
def numba_error() -> Exception | None:
    """What goes wrong when Numba is loaded, if anything. This loads it."""
    try:
        importlib.import_module("numba")
        importlib.import_module("numba.extending")
    except Exception as error:  # A broken installation can raise anything, such as OSError.
        return error.with_traceback(None)
    return None


def can_compile() -> bool:
    """Whether Numba is there, works and is switched on."""
    return numba_error() is None and not sys.modules["numba"].config.DISABLE_JIT


@functools.cache
def _listen_to_numba() -> None:
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if watch := _watch.get():
                watch.on_compile()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())


@functools.cache
def _compiled(function: Callable[..., Any]) -> Any:
    if not can_compile():
        return function
    import numba.extending

    with suppress(Exception):  # Numba's insides have changed, which costs only the notice.
        _listen_to_numba()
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
