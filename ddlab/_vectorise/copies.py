"""Rebuilds a function with its own copy of everything that it uses.

Calling the copy leaves the real function's logs, counters and generators as they were.
"""

import ast
import builtins
import contextlib
import copy
import functools
import itertools
from collections.abc import Callable
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from ddlab._core.errors import DdlabError
from ddlab._vectorise import known
from ddlab._vectorise.library import BATCH_FORMS, is_plain
from ddlab._vectorise.paths import refuse
from ddlab._vectorise.survey import Survey


def frozen(survey: Survey) -> Callable[..., Any]:
    """A copy of a transparent function that takes vectors, and refuses to change anything."""
    function: Callable[..., Any] = _Frozen(survey).of(survey.function)
    return function


def detached(survey: Survey) -> Any:
    """A copy of any function, as it is now. It prints nothing."""
    if survey.sealed and not survey.why_not_pure:
        return survey.function
    try:
        return _Detached(survey).of(survey.function)
    except Exception as error:
        raise DdlabError(f"it uses something that cannot be copied ({error}).") from error


class _Module(ModuleType):
    """A module's copy. It is sent to another process whole, and not by its name."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Module, ("__main__",), vars(self)


class _Detached:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._made: dict[int, Any] = {}  # By the original's id, as copy.deepcopy keeps them.

    def of(self, thing: Any) -> Any:
        if id(thing) not in self._made:
            self._made[id(thing)] = self._rebuilt(thing, known.kind_of(thing))
        return self._made[id(thing)]

    def _rebuilt(self, thing: Any, kind: known.Kind) -> Any:
        match kind:
            case "module" if id(vars(thing)) in self._survey.parts:
                return self._module(thing)
            case "value" | "library" | "module":
                return thing
            case _ if not self._survey.reached(thing):
                return thing
            case "function":
                return self._function(thing)
            case "tuple" | "container" if self._is_shared_set(thing):
                return thing
            case "tuple":
                return type(thing)(map(self.of, thing))
            case "container":
                return self._container(thing, type(thing))
            case "method":
                return MethodType(self.of(thing.__func__), self.of(thing.__self__))
            case "partial":
                options = {name: self.of(value) for name, value in thing.keywords.items()}
                return functools.partial(self.of(thing.func), *map(self.of, thing.args), **options)
            case "wrapper" if isinstance(thing, property):
                return thing.getter(self.of(thing.fget))
            case "wrapper":
                return type(thing)(self.of(thing.__func__))
            case "class":
                return self._class(thing)
            case "instance":
                return self._instance(thing)
        return self._unknown(thing)

    def _is_shared_set(self, thing: object) -> bool:
        """A set's copy may list its items in another order, so one that is only read is shared."""
        is_only_read = isinstance(thing, set) and not self._survey.may_change_things
        return (is_only_read or isinstance(thing, frozenset)) and is_plain(thing)

    def _unknown(self, thing: Any) -> Any:
        if thing is builtins.print:
            return lambda *args, **options: None
        if type(thing) is itertools.count:  # From Python 3.14, only its text tells where it is.
            return itertools.count(*ast.literal_eval(f"[{repr(thing)[len('count(') : -1]}]"))
        if (owner := known.owner_of(thing)) is not None:
            if known.kind_of(owner) == "chance":
                return getattr(copy.deepcopy(owner, self._made), thing.__name__)
            return getattr(self.of(owner), thing.__name__)
        # ddlab's own results never change, and can be large.
        return thing if known.is_ours(type(thing)) else copy.deepcopy(thing, self._made)

    def _parts(self, owner: object) -> dict[str, Any]:
        return {name: self.of(part) for name, part in self._survey.parts.get(id(owner), {}).items()}

    def _variables(self, original: dict[str, Any]) -> ModuleType:
        """The copy of a module's variables, which are also the globals of its functions."""
        if id(original) not in self._made:
            module = self._made[id(original)] = _Module("__main__")
            vars(module).update({} if self._survey.is_complete else original)
            vars(module).update(__name__="__main__", __builtins__=builtins)
            vars(module).update(self._parts(original))
        made: ModuleType = self._made[id(original)]
        return made

    def _module(self, module: ModuleType) -> ModuleType:
        return module if known.is_library(module) else self._variables(vars(module))

    def _function(self, function: FunctionType) -> FunctionType:
        variables = vars(self._variables(function.__globals__))
        if id(function) in self._made:  # It is one of its own globals, and was made with them.
            done: FunctionType = self._made[id(function)]
            return done
        originals = function.__closure__ or ()
        cells = tuple(self._made.setdefault(id(cell), CellType()) for cell in originals)
        made = self._made[id(function)] = FunctionType(
            function.__code__, variables, function.__name__, None, cells
        )
        for cell, original in zip(cells, originals, strict=True):
            with contextlib.suppress(ValueError):  # It has not been assigned yet.
                cell.cell_contents = self.of(original.cell_contents)
        made.__defaults__ = tuple(map(self.of, function.__defaults__ or ()))
        made.__kwdefaults__ = {k: self.of(v) for k, v in (function.__kwdefaults__ or {}).items()}
        vars(made).update(vars(function) | self._parts(function))
        return made

    def _container(self, thing: Any, kind: Any) -> Any:
        made = self._made[id(thing)] = kind()
        if isinstance(thing, dict):
            dict.update(made, [(self.of(key), self.of(value)) for key, value in thing.items()])
        elif isinstance(thing, list):
            list.extend(made, map(self.of, thing))
        else:
            set.update(made, map(self.of, thing))
        return made

    def _class(self, kind: type) -> type:
        """A user's class is made anew, on copies of its bases. One of ddlab's gets a subclass."""
        bases = [self._class(base) for base in kind.__bases__ if base is not object]
        if -id(kind) not in self._made:  # Its own key, since the class itself may be unknown.
            names = {"__qualname__": kind.__qualname__, "__module__": kind.__module__}
            bases, members = (
                ([kind, *bases], {}) if known.is_ours(kind) else (bases, {**vars(kind)})
            )
            made = self._made[-id(kind)] = type(kind.__name__, tuple(bases), names)
            for name, member in (members | self._parts(kind)).items():
                if name not in ("__dict__", "__weakref__"):
                    setattr(made, name, member)
        copied: type = self._made[-id(kind)]
        return copied

    def _instance(self, thing: Any) -> Any:
        kind = type(thing)
        made = SimpleNamespace() if kind is SimpleNamespace else object.__new__(self._class(kind))
        if id(thing) in self._made:  # Its class holds it, and so has made it already.
            return self._made[id(thing)]
        self._made[id(thing)] = made
        vars(made).update(vars(thing) | self._parts(thing))
        return made


class _Frozen(_Detached):
    def _rebuilt(self, thing: Any, kind: known.Kind) -> Any:
        match kind:
            case "library":
                return BATCH_FORMS[id(thing)]
            case "container" if not self._is_shared_set(thing):
                return self._container(thing, _READ_ONLY[type(thing)])
            case "array":
                array = thing.copy(order="K")  # The order in memory sets how a sum rounds.
                array.flags.writeable = False
                return array
            case "trusted":
                return thing.in_batch
        return super()._rebuilt(thing, kind)

    def _module(self, module: ModuleType) -> ModuleType:
        return self._variables(vars(module))


def _read_only(kind: type) -> type:
    def edit(*args: object, **options: object) -> NoReturn:
        refuse(f"changes a {kind.__name__} that outlives the call")

    def go_through(self: object) -> NoReturn:
        refuse("goes through a set, whose copy may be in another order")

    operators = ("setitem", "delitem", "iadd", "imul", "isub", "iand", "ior", "ixor")
    names = [*known.EDITING_METHODS, *(f"__{name}__" for name in operators)]
    members: dict[str, Any] = {name: edit for name in names if hasattr(kind, name)}
    return type(kind.__name__, (kind,), members | ({"__iter__": go_through} if kind is set else {}))


_READ_ONLY = {kind: _read_only(kind) for kind in (list, dict, set)}
