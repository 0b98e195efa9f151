"""Compiles the inner loops with Numba on first use, or runs them as they are without it."""

import functools
import importlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_SHARED = {"error_model": "numpy", "no_cfunc_wrapper": True}
_KERNEL = {**_SHARED, "nogil": True}
# Helpers allocate nothing, so they can skip reference counting, which would take most of their
# time. Only kernels call their compiled form, so it needs no wrappers.
_HELPER = {**_SHARED, "no_cpython_wrapper": True, "_nrt": False}

_options: dict[Callable[..., Any], dict[str, Any]] = {}  # How to compile each marked function.
_unregistered: list[Callable[..., Any]] = []
_lock = threading.Lock()


@dataclass
class Watch:
    """What the kernels tell the run that calls them."""

    on_compile: Callable[[], None]  # Not called for a kernel that is loaded from the cache.
    uncompiled_seconds: float = 0.0


_watch: ContextVar[Watch] = ContextVar("watch", default=Watch(lambda: None))  # noqa: B039


@contextmanager
def watched_by(watch: Watch) -> Iterator[None]:
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)


def helper(function: Callable[P, T], inline: bool = True) -> Callable[P, T]:
    """Mark a function that kernels may call. It must not make arrays.

    Called from Python, it stays plain Python.
    """
    _options[function] = {**_HELPER, "forceinline": inline}
    _unregistered.append(function)
    return function


def large_helper(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a helper that would take too long to compile if every call had a copy of it."""
    return helper(function, inline=False)


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a loop to be compiled when it is first called.

    It must not return a tuple of arrays: Numba would turn a Ctrl-C into a SystemError.
    """
    _options[function] = _KERNEL

    @functools.wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        with _lock:
            loop: Callable[P, T] = _compiled(function)
        if loop is not function:
            return loop(*args, **kwargs)
        began = time.monotonic()
        with np.errstate(over="ignore"):  # Random words wrap round on purpose.
            result = function(*args, **kwargs)
        _watch.get().uncompiled_seconds += time.monotonic() - began
        return result

    return run


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Make Ctrl-C wait: Numba stays broken if it is stopped while it loads or compiles."""
    handler, held = signal.getsignal(signal.SIGINT), []
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield  # Ctrl-C raises nothing here.
        return
    signal.signal(signal.SIGINT, lambda *interrupt: held.append(interrupt))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(*held[0])


@functools.cache
@_interrupt_held()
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
@_interrupt_held()
def _compiled(function: Callable[..., Any]) -> Any:
    if not can_compile():
        return function
    import numba.extending

    while _unregistered:
        each = _unregistered.pop()
        numba.extending.register_jitable(**_options[each])(each)
    loop = numba.njit(**_KERNEL)(function)
    loop.compile = _interrupt_held()(loop.compile)  # Numba calls this for each new set of types.
    with suppress(Exception):  # Numba's insides have changed, which costs only the cache.
        from ddlab._core.kernel_cache import attach_cache

        attach_cache(loop, _options, on_miss=lambda: _watch.get().on_compile())
    return loop
