"""Looks through a strategy for signs that it draws its own random numbers or keeps state.

Such a function must be called once for each game, in order. Comparing a few answers cannot be
trusted to show this: `random.random() < 0.001` looks constant on any small sample. A false alarm
never gives a wrong answer: it costs speed, or at worst a refusal that names the cause.
"""

import dis
import functools
import random
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import TypeGuard

import numpy as np

_LIBRARIES = {"ddlab", "numpy", "pandas", "scipy", *sys.stdlib_module_names}
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState, np.random.BitGenerator)
_CHANCE_MODULES = {"random", "secrets", "numpy.random"}
_LOOKUPS = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_")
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
    steps = [(code, *pair) for code in codes for pair in pairwise(dis.get_instructions(code))]
    draws = any(map(_is_chance, reached)) or any(
        step.opname.startswith(_LOOKUPS) and step.argval in _CHANCE_NAMES for _, _, step in steps
    )
    assigns = any(
        step.opname in ("STORE_GLOBAL", "STORE_ATTR")
        or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars)
        for code, _, step in steps
    )
    reaches_container = any(isinstance(each, _CONTAINERS) for each in reached)
    edits = reaches_container and any(_edits_container(*each) for each in steps)
    return Habits(draws, assigns or edits or any(isinstance(each, Iterator) for each in reached))


def _is_chance(thing: object) -> bool:
    if isinstance(thing, ModuleType):
        return thing.__name__ in _CHANCE_MODULES
    is_function = isinstance(thing, FunctionType | BuiltinMethodType)
    return isinstance(thing, _GENERATORS) or (is_function and thing.__module__ in _CHANCE_MODULES)


def _edits_container(code: CodeType, before: dis.Instruction, step: dis.Instruction) -> bool:
    if step.opname in ("STORE_SUBSCR", "STORE_SLICE"):
        return True
    if not step.opname.startswith(_LOOKUPS) or step.argval not in _CHANGING_NAMES:
        return False
    # Neither np.add nor adding to a list made in this very call leaves anything behind.
    owner = before.argval[-1] if isinstance(before.argval, tuple) else before.argval
    own_variables = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]
    return owner not in ("np", "numpy") and not ("FAST" in before.opname and owner in own_variables)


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
    members: list[tuple[str, object]] = []  # Of the user's classes.
    waiting, named = deque([start]), {"__call__"}
    while waiting:
        thing = waiting.popleft()
        if id(thing) not in seen:
            seen[id(thing)] = thing
            if not isinstance(thing, int | float | str | None):
                yield thing
            waiting.extend(islice(_neighbours(thing), _MOST_OBJECTS))
            if _is_users(thing):
                named.update(name for code in _codes(thing.__code__) for name in code.co_names)
            elif isinstance(thing, type) and _package(thing) not in _LIBRARIES:
                members += vars(thing).items()
        if not waiting:  # A method counts only if some code that has been reached names it.
            used = (member for name, member in members if name in named)
            functions = (getattr(each, "fget", getattr(each, "__func__", each)) for each in used)
            waiting.extend(each for each in functions if id(each) not in seen)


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
