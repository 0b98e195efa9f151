"""Follows a function through everything that it reaches, to see whether all of it is known."""

import builtins
import contextlib
import dis
import functools
import inspect
from collections import defaultdict
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from ddlab._core import checks
from ddlab._vectorise import known
from ddlab._vectorise.library import is_plain

Step = tuple[str, Any]  # An instruction's name and argument.
_MOST_OBJECTS, _MOST_ITEMS = 5_000, 100_000
_ATTRIBUTE_LOADS = ("LOAD_ATTR", "LOAD_METHOD")
_NO_NUMBERS = ("None", "list", "set", "tuple", "<built-in function all>", "<built-in function any>")
_CONSTRUCTORS = ("__init__", "__post_init__")
_IN_WORDS = {
    "STORE_GLOBAL": "changes the global `{}`",
    "STORE_ATTR": "changes the attribute `{}`",
    "IMPORT_NAME": "imports `{}` inside the function",
    "BEFORE_WITH": "uses `with`",
    "LOAD_SPECIAL": "uses `with`",
}


class Survey:
    """What is known about a function. Each reason completes a sentence that starts with "it".

    A *pure* function changes nothing and draws nothing, so it may be sent to other workers, and
    asked in any order. A *transparent* one cannot tell a vector from a float, so a frozen copy of
    it may be called on a whole batch.
    """

    def __init__(self, function: Any) -> None:
        self.function = function
        self.parts: dict[int, dict[str, Any]] = defaultdict(dict)  # By owner: the names it uses.
        self.settings: dict[str, str] = {}  # The user's variables that it reads, as text.
        self.generators: list[object] = []  # Of random numbers.
        self.sealed = True  # Whether it reads nothing that another function could change.
        self._unknown: str | None = None
        self._effect: str | None = None  # Printing and drawing change nothing that others read.
        self._revealing: str | None = None
        self._container: str | None = None
        self._edits = False
        self._matches_classes = False  # A pattern may read attributes that no instruction names.
        self._attributes = {"__call__"}
        self._owners: list[tuple[Any, bool]] = []  # Each with whether it might be instantiated.
        self._seen: dict[int, object] = {}
        try:
            self._visit(function, checks.name_of(function))
            while self._visit_attributes():
                pass
        except RecursionError:
            self._not_known("reaches too many objects to check")

    @property
    def why_not_pure(self) -> str | None:
        return self._unknown or self._effect or self._possible_edit

    @property
    def why_not_transparent(self) -> str | None:
        return self._unknown or self._effect or self._revealing

    @property
    def may_change_things(self) -> bool:
        """Whether it might change what another function reads."""
        return bool(self._unknown or self._possible_edit)

    @property
    def is_complete(self) -> bool:
        """Whether `parts` is sure to hold everything that it uses."""
        return self._unknown is None

    def reached(self, thing: object) -> bool:
        return id(thing) in self._seen

    @property
    def _possible_edit(self) -> str | None:
        if self._edits and self._container:
            return f"might change `{self._container}` (a tuple cannot be changed)"
        return None

    def _not_known(self, reason: str) -> None:
        self._unknown = self._unknown or reason

    def _visit(self, thing: Any, name: str) -> None:
        kind = known.kind_of(thing)
        if kind in ("value", "library", "trusted") or self.reached(thing):
            return
        if len(self._seen) > _MOST_OBJECTS:
            self._not_known("reaches too many objects to check")
            return
        self._seen[id(thing)] = thing
        inside: list[object] = []
        match kind:
            case "function":
                self._visit_function(thing)
            case "tuple" | "container" if len(thing) <= _MOST_ITEMS:
                inside = [*thing, *thing.values()] if isinstance(thing, dict) else list(thing)
                if kind == "container":
                    self._container = self._container or name
            case "array":  # Almost any function of NumPy's can be told to write to one.
                self._container, self._edits = name, True
            case "method":
                inside = [thing.__func__, thing.__self__]
            case "partial":
                inside, self.sealed = [thing.func, *thing.args, *thing.keywords.values()], False
            case "wrapper":
                inside = [thing.fget if isinstance(thing, property) else thing.__func__]
                if isinstance(thing, classmethod):  # It is handed its class, and may call it.
                    self._attributes.update(_CONSTRUCTORS)
            case "class":
                self._owners += [(base, True) for base in thing.__mro__[:-1]]
                self.sealed = False
            case "instance":
                classes = () if type(thing) is SimpleNamespace else type(thing).__mro__[:-1]
                self._owners += [(owner, False) for owner in (thing, *classes)]
                self.sealed &= known.is_ours(type(thing))
            case "chance":
                self.generators.append(known.owner_of(thing) or thing)
                self._effect = self._effect or "draws its own random numbers"
                self._edits |= getattr(thing, "__name__", None) in known.EDITING_METHODS
            case _ if thing is builtins.print:
                self._effect = self._effect or "prints"
            case _:
                self._not_known(f"uses `{name}`")
                inside = [known.owner_of(thing)]
        for each in inside:
            self._visit(each, name)

    def _visit_function(self, function: FunctionType) -> None:
        self._owners.append((function, False))
        variables, is_users = function.__globals__, not known.is_ours(function)
        cells = _closure(function)
        self._visit(cells.get("__class__"), "super")  # `super()` finds its class there.
        for name, default in _defaults(function).items():
            self._use(default, name, is_users)
        for code in _codes(function.__code__):
            steps = list(reversed(_steps(code)))
            while steps:
                instruction, argument = steps.pop()
                if instruction == "LOAD_GLOBAL" and argument in variables:
                    value = self.parts[id(variables)][argument] = variables[argument]
                elif instruction == "LOAD_GLOBAL" and hasattr(builtins, argument):
                    value = self.parts[id(variables)][argument] = getattr(builtins, argument)
                elif instruction == "LOAD_DEREF" and argument in cells:
                    value = cells[argument]
                else:
                    self._check(instruction, argument, function)
                    continue
                # A module is only ever a way to the one name that follows it, as in np.sqrt.
                while isinstance(value, ModuleType) and steps[-1][0] in _ATTRIBUTE_LOADS:
                    module, attribute = value, steps.pop()[1]
                    value = getattr(module, attribute, NotImplemented)
                    self.parts[id(vars(module))][attribute] = value
                    argument = f"{argument}.{attribute}"
                self._use(value, argument, is_users)

    def _use(self, value: object, name: str, is_users: bool) -> None:
        self._visit(value, name)
        if is_users and known.kind_of(value) != "library":
            self.sealed = False
            with contextlib.suppress(RecursionError, ValueError):
                if self.is_complete and is_plain(value):
                    self.settings[name] = repr(value)

    def _check(self, instruction: str, argument: Any, function: FunctionType) -> None:
        self._matches_classes |= instruction == "MATCH_CLASS"
        if instruction == "LOAD_SUPER_ATTR":
            self._attributes.add(argument)
        if instruction in _ATTRIBUTE_LOADS:
            self._attributes.add(argument)
            self._edits |= argument in known.EDITING_METHODS
            if not known.is_known_attribute(argument):
                self._not_known(f"uses `.{argument}`")
        elif instruction == "LOAD_GLOBAL":
            self._not_known(f"uses `{argument}`, which is not defined")
        elif instruction == "STORE_DEREF" and argument in function.__code__.co_freevars:
            self._not_known(f"changes the variable `{argument}`")
        elif instruction in known.EDITING or (instruction, argument) == ("BINARY_OP", "in place"):
            self._edits = True
        elif instruction in known.REVEALING:
            self._revealing = self._revealing or f"uses `{known.REVEALING[instruction]}`"
        elif instruction not in known.HARMLESS:
            words = _IN_WORDS.get(instruction, f"uses Python's instruction {instruction}")
            self._not_known(words.format(argument))

    def _visit_attributes(self) -> bool:
        """Follow each attribute that some code names. Returns whether any was new."""
        found = False
        for owner, is_called in list(self._owners):
            is_users = not known.is_ours(owner if inspect.isclass(owner) else type(owner))
            for name, member in list(vars(owner).items()):
                is_matched = self._matches_classes and not name.startswith("__")
                is_used = name in self._attributes or (
                    is_users and (is_matched or _is_implicit(owner, name, member, is_called))
                )
                if is_used and name not in self.parts[id(owner)]:
                    self.parts[id(owner)][name], found = member, True
                    self._use(member, name, is_users)
        return found


def _is_implicit(owner: Any, name: str, member: Any, is_called: bool) -> bool:
    """Whether this is a special method, which Python may call though no code names it."""
    if not (inspect.isclass(owner) and name.startswith("__") and callable(member)):
        return False
    if name in _CONSTRUCTORS:
        return is_called
    code = getattr(inspect.unwrap(member), "__code__", None)
    by_dataclass = code is not None and code.co_qualname.startswith(("__create_fn__", "_replace"))
    return not by_dataclass and not name.startswith("__annotate")


def _closure(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # It has not been assigned yet.
            found[name] = cell.cell_contents
    return found


def _defaults(function: FunctionType) -> dict[str, Any]:
    code = function.__code__
    names = reversed(code.co_varnames[: code.co_argcount])
    by_place = zip(names, reversed(function.__defaults__ or ()), strict=False)
    return dict(by_place) | (function.__kwdefaults__ or {})


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


@functools.lru_cache(maxsize=1_000)
def _steps(code: CodeType) -> tuple[Step, ...]:
    """The instructions, with the differences between versions of Python smoothed out."""
    steps: list[Step] = []
    for each in dis.get_instructions(code):
        name, argument = each.opname, each.argval
        if name == "CALL_INTRINSIC_1":
            name = each.argrepr
        elif name in ("LOAD_CONST", "LOAD_COMMON_CONSTANT"):
            name, argument = "LOAD_CONST", each.argrepr
        elif name in _ATTRIBUTE_LOADS and each.is_jump_target:
            steps.append(("NOP", None))  # In `(a if b else math).log`, it may not be the module's.
        elif name == "BINARY_OP" and each.argrepr.endswith("="):
            argument = "in place"
        elif name == "IS_OP" and not each.is_jump_target and _is_no_number(*steps[-1]):
            continue  # `x is None`, or Python's own check that `any` is still the built-in.
        if name != "EXTENDED_ARG" or each.is_jump_target:
            steps.append((name, argument))
    return tuple(steps)


def _is_no_number(instruction: str, argument: object) -> bool:
    return instruction == "LOAD_CONST" and argument in _NO_NUMBERS
