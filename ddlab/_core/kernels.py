"""Compiles the inner loops with Numba on first use, or runs them as they are without it."""

import functools
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_unregistered: list[Callable[..., Any]] = []
_lock = threading.Lock()


def helper(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function that kernels may call. It must not make arrays.

    Called from Python, it stays plain Python.
    """
    _unregistered.append(function)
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
    """Whether Numba is there. This loads it."""
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT


@functools.cache
def _compiled(function: Callable[..., Any]) -> Any:
    if not can_compile():
        return function
    import numba.extending

    while _unregistered:
        # Helpers allocate nothing, so they can skip reference counting, which would take most of
        # their time. Only kernels call their compiled form, so it needs no wrappers.
        numba.extending.register_jitable(
            error_model="numpy",
            _nrt=False,
            forceinline=True,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
        )(_unregistered.pop())
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # No folder can be written, so each process compiles for itself.
        return numba.njit(**options)(function)
