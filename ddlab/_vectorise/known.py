"""The short lists of instructions, attributes and objects that ddlab understands.

Whatever is missing here, a later Python's instructions included, only costs speed.
"""

import dataclasses
import functools
import random
import site
import sys
import sysconfig
from pathlib import Path
from types import (
    BuiltinMethodType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, Literal

import numpy as np

from ddlab._vectorise.library import BATCH_FORMS
from ddlab._vectorise.trusted import Trusted


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These touch only the function's own variables and objects that it has just made. The survey
# looks more closely at the ones that name an attribute, an operator or a closure's variable.
HARMLESS = _words("""
    BINARY_OP BINARY_SLICE BINARY_SUBSCR BUILD_CONST_KEY_MAP BUILD_LIST BUILD_MAP BUILD_SET
    BUILD_SLICE BUILD_STRING BUILD_TUPLE CALL CALL_FUNCTION_EX CALL_KW COMPARE_OP CONTAINS_OP
    CONVERT_VALUE COPY COPY_FREE_VARS DELETE_FAST DICT_MERGE DICT_UPDATE END_FOR EXTENDED_ARG
    FORMAT_SIMPLE FORMAT_VALUE FORMAT_WITH_SPEC FOR_ITER GET_ITER JUMP_BACKWARD
    JUMP_BACKWARD_NO_INTERRUPT JUMP_FORWARD JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP KW_NAMES
    LIST_APPEND LIST_EXTEND LIST_TO_TUPLE LOAD_ASSERTION_ERROR LOAD_ATTR LOAD_CLOSURE
    LOAD_COMMON_CONSTANT LOAD_CONST LOAD_DEREF LOAD_FAST LOAD_FAST_AND_CLEAR LOAD_FAST_BORROW
    LOAD_FAST_BORROW_LOAD_FAST_BORROW LOAD_FAST_CHECK LOAD_FAST_LOAD_FAST LOAD_GLOBAL LOAD_METHOD
    LOAD_SMALL_INT MAKE_CELL MAKE_FUNCTION MAP_ADD NOP NOT_TAKEN POP_ITER POP_JUMP_BACKWARD_IF_FALSE
    POP_JUMP_BACKWARD_IF_NONE POP_JUMP_BACKWARD_IF_NOT_NONE POP_JUMP_BACKWARD_IF_TRUE
    POP_JUMP_FORWARD_IF_FALSE POP_JUMP_FORWARD_IF_NONE POP_JUMP_FORWARD_IF_NOT_NONE
    POP_JUMP_FORWARD_IF_TRUE POP_JUMP_IF_FALSE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE
    POP_JUMP_IF_TRUE POP_TOP PRECALL PUSH_NULL RAISE_VARARGS RERAISE RESUME RETURN_CONST
    RETURN_GENERATOR RETURN_VALUE SET_ADD SET_FUNCTION_ATTRIBUTE SET_UPDATE STORE_DEREF STORE_FAST
    STORE_FAST_LOAD_FAST STORE_FAST_STORE_FAST SWAP TO_BOOL UNARY_INVERT UNARY_NEGATIVE UNARY_NOT
    UNARY_POSITIVE UNPACK_EX UNPACK_SEQUENCE YIELD_VALUE
    INTRINSIC_LIST_TO_TUPLE INTRINSIC_STOPITERATION_ERROR INTRINSIC_UNARY_POSITIVE
""")
# These are pure, but could tell a vector from a float.
REVEALING = {
    **dict.fromkeys(["PUSH_EXC_INFO", "CHECK_EXC_MATCH", "POP_EXCEPT"], "try"),
    **dict.fromkeys(["MATCH_CLASS", "MATCH_SEQUENCE", "GET_LEN"], "match"),
    "IS_OP": "is",
}
# These, and operators such as +=, are pure unless a container from outside is within reach.
EDITING = _words("STORE_SUBSCR STORE_SLICE DELETE_SUBSCR")
EDITING_METHODS = _words(
    "add append clear discard extend insert pop remove reverse setdefault shuffle sort update"
)
_READING_METHODS = _words("""
    __name__ copy get items keys values data item max mean min ndim round shape size std sum tolist
""").union(name for kind in (int, float, str, tuple, range) for name in dir(kind) if name[0] != "_")
_BUILT_IN_TYPES: tuple[Any, ...] = (
    *(int, float, str, bytes, range, slice, tuple, list, dict, set, type, type({}.keys())),
    *(FunctionType, GeneratorType, functools.partial, BaseException, np.ndarray, np.float64),
)
_BUILT_IN_ATTRIBUTES = frozenset(name for kind in _BUILT_IN_TYPES for name in dir(kind))


def is_known_attribute(name: str) -> bool:
    """A name that no built-in type has can only be one of the user's own, which is followed."""
    is_built_in = name in _BUILT_IN_ATTRIBUTES or name.startswith(("__", "batch_"))
    return not is_built_in or name in _READING_METHODS or name in EDITING_METHODS


Kind = Literal[
    "value", "library", "tuple", "container", "array", "function", "method", "partial", "wrapper",
    "trusted", "class", "instance", "module", "chance", "unknown",
]  # fmt: skip
_VALUES = {type(None), bool, int, float, str, bytes, range, np.bool_, np.int64, np.float64}
_KINDS: dict[type, Kind] = {
    **dict.fromkeys(_VALUES, "value"),
    **dict.fromkeys([tuple, frozenset], "tuple"),
    **dict.fromkeys([list, dict, set], "container"),
    **dict.fromkeys([property, staticmethod, classmethod], "wrapper"),
    functools.partial: "partial",
    MethodType: "method",
    SimpleNamespace: "instance",
    Trusted: "trusted",
}
GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
LIBRARY_FOLDERS = (
    "<frozen",
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    str(Path(random.__file__).parent),  # On a Mac, "stdlib" may be only a link to this.
    *site.getsitepackages(),
    site.getusersitepackages(),  # Where pip installs on a shared server.
)
# A class with any of these would notice being copied.
_HOOKS = _words("__del__ __getattribute__ __init_subclass__ __new__ __slots__")
_WRITTEN_IN_PYTHON = 1 << 9  # CPython's flag for a class that is made at run time.


def kind_of(thing: Any) -> Kind:
    kind = type(thing)
    if id(thing) in BATCH_FORMS:
        return "library"
    if isinstance(thing, GENERATORS) or isinstance(owner_of(thing), GENERATORS):
        return "chance"
    if kind in _KINDS:
        return _KINDS[kind]
    if isinstance(thing, ModuleType):
        return "module"
    if kind is FunctionType:
        return "function" if _is_readable(thing.__globals__) else "unknown"
    if kind is np.ndarray:
        return "array" if thing.dtype.kind in "biuf" else "unknown"
    if kind is type and issubclass(thing, Exception):
        return "value" if not thing.__flags__ & _WRITTEN_IN_PYTHON else "unknown"
    if kind is type:
        return "class" if _is_plain_class(thing) and not is_ours(thing) else "unknown"
    # Of ddlab's own objects, only strategies and plain values such as Rules are looked into.
    is_result = is_ours(kind) and not (callable(thing) or dataclasses.is_dataclass(thing))
    return "instance" if _is_plain_class(kind) and not is_result else "unknown"


def owner_of(thing: object) -> object:
    """For a method such as `log.append`, the object that it belongs to."""
    is_method = isinstance(thing, MethodType | BuiltinMethodType)
    owner = thing.__self__ if is_method else None  # type: ignore[attr-defined]
    return None if isinstance(owner, ModuleType) else owner


def is_ours(thing: Any) -> bool:
    """Whether this function, class or module is part of ddlab."""
    if isinstance(thing, FunctionType | ModuleType):
        variables = thing.__globals__ if isinstance(thing, FunctionType) else vars(thing)
        return _package(variables) == "ddlab"
    return str(thing.__module__).partition(".")[0] == "ddlab"


def is_library(module: ModuleType) -> bool:
    return not _is_readable(vars(module))


def _package(variables: dict[str, Any]) -> str:
    return str(variables.get("__name__")).partition(".")[0]


def _is_readable(variables: dict[str, Any]) -> bool:
    """Whether these are the globals of the user's code or ddlab's, and not of a library."""
    if _package(variables) in ("ddlab", "__main__"):
        return True
    is_built_in = _package(variables) in sys.builtin_module_names
    return not is_built_in and not str(variables.get("__file__")).startswith(LIBRARY_FOLDERS)


def _is_plain_class(kind: type) -> bool:
    def is_plain(base: type) -> bool:
        home = sys.modules.get(base.__module__)
        is_users = base.__module__ == "builtins" or home is None or not is_library(home)
        return is_users and bool(base.__flags__ & _WRITTEN_IN_PYTHON) and not _HOOKS & {*vars(base)}

    return type(kind) is type and kind is not object and all(map(is_plain, kind.__mro__[:-1]))
