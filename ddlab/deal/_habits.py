"""Looks through a strategy for signs that it draws its own random numbers or keeps state.

Such a function must be called once for each game, in order. Comparing a few answers cannot be
trusted to show this: `random.random() < 0.001` looks constant on any small sample. A false alarm
here costs only speed.
"""

import dis
import functools
import random
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import TypeGuard

import numpy as np

_LIBRARIES = {"ddlab", "numpy", "pandas", "scipy", *sys.stdlib_module_names}
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState, np.random.BitGenerator)
_CHANCE_NAMES = {"random", "secrets", "urandom", "default_rng", "rvs", "sample"}
_CONTAINERS = (list, dict, set, deque, bytearray, np.ndarray)
_CHANGING_NAMES = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popleft"),
    *("remove", "reverse", "rotate", "setdefault", "sort", "update"),
}
_MOST_OBJECTS = 5_000


@dataclass(frozen=True)
class Habits:
    draws: bool
    keeps_state: bool

    @property
    def repeatable(self) -> bool:
        return not (self.draws or self.keeps_state)


def habits(function: Callable[..., object]) -> Habits:
    reached = list(islice(_reachable(function), _MOST_OBJECTS))
    codes = [code for each in reached if _is_users(each) for code in _codes(each.__code__)]
    names = {name for code in codes for name in code.co_names}
    steps = [(code, step) for code in codes for step in dis.get_instructions(code)]
    draws = bool(names & _CHANCE_NAMES) or any(isinstance(each, _GENERATORS) for each in reached)
    assigns = any(
        step.opname in ("STORE_GLOBAL", "STORE_ATTR")
        or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars)
        for code, step in steps
    )
    edits = bool(names & _CHANGING_NAMES) or any(
        step.opname in ("STORE_SUBSCR", "STORE_SLICE") for _, step in steps
    )
    keeps_state = (
        assigns
        or (edits and any(isinstance(each, _CONTAINERS) for each in reached))
        or any(isinstance(each, Iterator) for each in reached)
    )
    return Habits(draws, keeps_state)


def _package(thing: object) -> str:
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(name).partition(".")[0]


def _is_users(thing: object) -> TypeGuard[FunctionType]:
    return isinstance(thing, FunctionType) and _package(thing) not in _LIBRARIES


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _reachable(start: object) -> Iterator[object]:
    seen: dict[int, object] = {}
    waiting = deque([start])
    while waiting:
        thing = waiting.popleft()
        if id(thing) not in seen and not isinstance(thing, int | float | str | None):
            seen[id(thing)] = thing
            yield thing
            waiting.extend(islice(_neighbours(thing), _MOST_OBJECTS))


def _neighbours(thing: object) -> Iterator[object]:
    if isinstance(thing, FunctionType):
        yield from _used_by(thing)
    elif isinstance(thing, MethodType | BuiltinMethodType):
        yield from (thing.__self__, getattr(thing, "__func__", None))
    elif isinstance(thing, functools.partial):
        yield from (thing.func, *thing.args, *thing.keywords.values())
    elif isinstance(thing, dict):
        yield from thing.values()
    elif isinstance(thing, list | tuple):
        yield from thing
    elif isinstance(thing, type):
        if _package(thing) not in _LIBRARIES:
            yield from thing.__bases__
            for name, member in vars(thing).items():
                if name == "__call__" or not name.startswith("__"):
                    yield getattr(member, "fget", getattr(member, "__func__", member))
    elif _package(type(thing)) not in _LIBRARIES - {"ddlab", "functools", "types"}:
        yield type(thing)
        yield from getattr(thing, "__dict__", {}).values()


def _used_by(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:  # Not assigned yet.
            continue
    yield from (function.__defaults__, *(function.__kwdefaults__ or {}).values())
    if _is_users(function):
        names = [name for code in _codes(function.__code__) for name in code.co_names]
        for used in (function.__globals__.get(name) for name in names):
            yield used
            if isinstance(used, ModuleType) and _package(used) not in _LIBRARIES:
                yield from (vars(used).get(name) for name in names)
