"""The library functions that are known to be pure, each with its form for a batch."""

import bisect
import functools
import itertools
import math
import statistics
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ddlab._vectorise.paths import current, refuse
from ddlab._vectorise.vector import (
    FLOATS,
    PYTHON_FLOAT,
    Vector,
    arithmetic,
    comparison,
    finite,
    floats,
    kinds_of,
    result_kinds,
    truths,
)

Function = Callable[..., Any]
_SUM_COMPENSATES = sum([1e100, 1.0, -1e100]) == 1  # It does from Python 3.12.


def is_plain(value: object) -> bool:
    """Whether this is data with no vector, and no code, inside it."""
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(is_plain, value))
    if isinstance(value, dict):
        return is_plain([*value.items()])
    if isinstance(value, np.ndarray):
        return not value.dtype.hasobject
    return isinstance(value, int | float | str | range | np.generic | None)


def _guarded(function: Function, for_vectors: Function | None = None) -> Function:
    """`function` for plain data, and `for_vectors` where an argument is a vector."""

    def call(*args: object, **options: object) -> object:
        if for_vectors and not options and any(isinstance(each, Vector) for each in args):
            return for_vectors(*args)
        if not is_plain([args, options]):
            package = (getattr(function, "__module__", None) or "numpy").split(".")[0]
            prefix = {"builtins": "", "numpy": "np."}.get(package, f"{package}.")
            refuse(f"uses `{prefix}{function.__name__}`")
        return function(*args, **options)

    return call


def _finitely(batch: Function) -> Function:
    return lambda *arrays: finite(batch(*arrays))


def _each(function: Function) -> Function:
    """For the math module, whose results NumPy does not match to the last bit."""

    def call(*operands: object) -> Vector:
        kinds, games = result_kinds(function, *operands), current.get().games
        columns = (np.broadcast_to(floats(each), games.shape)[games].tolist() for each in operands)
        values = np.zeros(len(games))
        values[games] = np.fromiter(map(function, *columns), float)
        return Vector(values, kinds)

    return call


def _extreme(builtin: Function, ufunc: np.ufunc) -> Function:
    def call(*args: Any, **options: object) -> object:
        if options or not args:
            return builtin(*args, **options)  # Its comparisons then become branches.
        items = list(args[0]) if len(args) == 1 else args
        if not any(isinstance(each, Vector) for each in items):
            return builtin(items)
        kinds = frozenset().union(*map(kinds_of, items))
        return Vector(finite(functools.reduce(ufunc, map(floats, items))), kinds)

    return call


def _sum(items: Iterable[Any], /, start: Any = 0) -> object:
    terms = [start, *items]
    if not _SUM_COMPENSATES or not any(isinstance(each, Vector) for each in terms):
        return sum(terms[1:], start)
    kinds = frozenset().union(*map(kinds_of, terms[1:]))
    if float not in kinds | kinds_of(start):
        return sum(terms[1:], start)
    if kinds != PYTHON_FLOAT or set(kinds_of(start)) not in ({int}, {float}):
        refuse("gives `sum` floats mixed with other kinds of number")
    if kinds_of(start) == {int}:  # Python starts to compensate only once the total is a float.
        terms[:2] = [start + terms[1]]
    total, lost = floats(terms[0]), 0.0
    for term in map(floats, terms[1:]):  # Knuth's two-sum finds what each addition rounds away.
        before, total = total, total + term
        added = total - before
        lost = lost + ((before - (total - added)) + (term - added))
    return Vector(finite(total + lost))


def _round(number: Any, digits: Any = None) -> Vector:
    if digits is None:
        return arithmetic(round, np.rint)(number)
    if kinds_of(number) == {np.float64}:
        return _numpy_round(number, digits)
    if not kinds_of(number) <= {int, float} or type(digits) is not int or abs(digits) > 22:
        refuse("rounds an unusual number, or to an unusual number of digits")
    values, scale = floats(number), 10.0 ** abs(digits)
    scaled = values * scale if digits >= 0 else values / scale
    nearest = np.rint(scaled)
    rounded = nearest / scale if digits >= 0 else nearest * scale
    # Near a tie, the rounding of `scaled` could tip the result. Python settles those few.
    is_clear = (np.abs(scaled - nearest) < 0.499) & (np.abs(scaled) < 1e12)
    doubtful = ~is_clear & current.get().games
    rounded[doubtful] = [round(value, digits) for value in values[doubtful].tolist()]
    return Vector(rounded, kinds_of(number))


def _numpy_round(number: Any, digits: Any = 0) -> Vector:
    if not kinds_of(number) <= FLOATS or type(digits) is not int:
        refuse("gives `np.round` something other than a float")
    return Vector(finite(np.round(floats(number), digits)), result_kinds(np.round, number))


def _where(condition: object, yes: object, no: object) -> Vector:
    kinds = result_kinds(np.where, condition, yes, no)
    return Vector(np.where(truths(condition), floats(yes), floats(no)), kinds)


def _batch_forms() -> dict[Function, Function]:
    # These reach a vector only through its operators.
    forms: dict[Function, Function] = {
        function: function
        for function in (
            *(abs, all, any, bool, dict, enumerate, filter, iter, len, list, map, next, pow),
            *(range, reversed, set, sorted, tuple, zip, bisect.bisect_left, bisect.bisect_right),
            *(itertools.accumulate, itertools.combinations, itertools.pairwise),
        )
    }
    forms |= {max: _extreme(max, np.maximum), min: _extreme(min, np.minimum), sum: _sum}
    for_vectors: dict[Function, Function | None] = {
        round: _round,
        float: arithmetic(float, np.asarray),
        int: arithmetic(int, np.trunc),
        math.floor: arithmetic(math.floor, np.floor),
        math.ceil: arithmetic(math.ceil, np.ceil),
        math.sqrt: arithmetic(math.sqrt, _finitely(np.sqrt)),  # Both are correctly rounded.
        np.round: _numpy_round,
        np.around: _numpy_round,
        np.where: _where,
    }
    for name in "erf exp expm1 fabs isclose log log10 log1p log2 pow tanh".split():  # noqa: SIM905
        for_vectors[getattr(math, name)] = _each(getattr(math, name))
    for ufunc in (
        *(np.abs, np.add, np.ceil, np.divide, np.exp, np.floor, np.log, np.log10, np.log1p),
        *(np.log2, np.multiply, np.sign, np.sqrt, np.square, np.subtract, np.tanh),
    ):
        for_vectors[ufunc] = arithmetic(ufunc, _finitely(ufunc))
    for picker in np.clip, np.maximum, np.minimum, np.logical_and, np.logical_or, np.logical_not:
        for_vectors[picker] = comparison(picker, picker)
    for_plain_data_only: tuple[Function, ...] = (
        *(divmod, isinstance, repr, str, math.comb, math.fsum, math.prod),
        *(statistics.fmean, statistics.mean, statistics.median, statistics.pstdev),
        *(np.arange, np.array, np.interp, np.linspace, np.max, np.mean, np.median, np.min),
        *(np.percentile, np.power, np.std, np.sum, statistics.stdev),
    )
    for_vectors |= dict.fromkeys(for_plain_data_only)
    return forms | {function: _guarded(function, form) for function, form in for_vectors.items()}


# `partial` hides attributes, such as list.append. Like a built-in, a form never becomes a method.
BATCH_FORMS = {
    id(function): staticmethod(functools.partial(form)) for function, form in _batch_forms().items()
}
