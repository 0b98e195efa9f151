"""A stand-in for a number that holds one value for each game of a batch.

Each operation either gives every game exactly what Python would give it alone, or refuses.
"""

import functools
import itertools
import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Flags
from ddlab._vectorise.paths import current, refuse, require

# A kind is a type of number. It matters: True + True is 2, and np.True_ + np.True_ is np.True_.
Kinds = frozenset[object]
_BEYOND_EXACT = 2**53  # Whole numbers are held as floats, which are exact below this.


def _kind(value: object) -> object:
    # np.where gives one game an array with no axes.
    return (value.dtype.type, value.ndim) if type(value) is np.ndarray else type(value)


def _kinds(*samples: object) -> Kinds:
    return frozenset(map(_kind, samples))


_TRUTHS, _WHOLES = (True, np.True_, np.array(True)), (3, np.int64(3), np.array(3, np.int64))
_REALS = (2.5, np.float64(2.5), np.array(2.5))
_SAMPLES = {_kind(sample): sample for sample in (*_TRUTHS, *_WHOLES, *_REALS, None)}
BOOLS, INTS, FLOATS = _kinds(*_TRUTHS), _kinds(*_WHOLES), _kinds(*_REALS)
PYTHON_FLOAT, PYTHON_NUMBERS = _kinds(2.5), _kinds(True, 3, 2.5)
_ARRAYS = _kinds(_TRUTHS[-1], _WHOLES[-1], _REALS[-1])
NUMBERS = BOOLS | INTS | FLOATS


class Vector:
    """`batch_kinds` are the types that a game's own number might have."""

    __slots__ = ("batch_kinds", "batch_values")
    __array_ufunc__ = None  # NumPy's numbers then leave `np.float64(2) * vector` to this class.

    def __init__(self, values: NDArray[Any], kinds: Kinds = PYTHON_FLOAT) -> None:
        if kinds & INTS:
            require(np.abs(values) < _BEYOND_EXACT, "works with a huge whole number")
            values = values + 0.0  # Whole numbers have no -0.0.
        self.batch_values, self.batch_kinds = values, kinds

    def __bool__(self) -> bool:
        return current.get().branch(truths(self))

    def __index__(self) -> int:
        """Each different index is a branch of its own."""
        if not self.batch_kinds <= INTS:
            refuse("needs an amount as a single number")
        path = current.get()
        index = self.batch_values[path.games.argmax()]
        path.branch(self.batch_values == index)
        return int(index)

    def _as_number(self, *args: object, **options: object) -> NoReturn:
        refuse("needs an amount as a single number")

    def _as_text(self, *args: object) -> NoReturn:
        refuse("turns an amount into text")

    def __hash__(self) -> int:
        refuse("looks an amount up in a set or a dict")

    __float__ = __int__ = __complex__ = __array__ = _as_number
    __str__ = __repr__ = __format__ = _as_text


def kinds_of(value: object) -> Kinds:
    if isinstance(value, Vector):
        return value.batch_kinds
    kind = _kind(value)
    if kind not in _SAMPLES:
        refuse(f"combines an amount with a {type(value).__name__}")
    if kind in INTS and not -_BEYOND_EXACT < value < _BEYOND_EXACT:  # type: ignore[operator]
        refuse("works with a huge whole number")
    return frozenset([kind])


def floats(value: Any) -> Any:
    """A vector's values as an array of floats, or a single number as a float."""
    if isinstance(value, Vector):
        return value.batch_values.astype(float, copy=False)
    return None if value is None else float(value)


def truths(value: Any) -> Flags:
    values: NDArray[Any] = value.batch_values if isinstance(value, Vector) else np.asarray(value)
    return values if values.dtype == bool else np.not_equal(values, 0)


def result_kinds(one_game: Callable[..., object], *operands: object) -> Kinds:
    """What `one_game` would return for one game, found by trying it on a number of each kind."""
    kinds = _tried(one_game, *map(kinds_of, operands))
    if not kinds <= NUMBERS:
        refuse(f"applies `{one_game.__name__}` to something other than ordinary numbers")
    return kinds


@functools.cache
def _tried(one_game: Callable[..., object], *operands: Kinds) -> Kinds:
    choices = itertools.product(*operands)
    return _kinds(*(one_game(*(_SAMPLES[kind] for kind in choice)) for choice in choices))


def finite(values: NDArray[Any]) -> NDArray[Any]:
    """Where one game would raise or warn, a batch must not carry on."""
    require(np.isfinite(values), "works out something that is not a finite number")
    return values


def arithmetic(one_game: Callable[..., object], batch: Callable[..., Any]) -> Callable[..., Vector]:
    def operate(*operands: object) -> Vector:
        kinds = result_kinds(one_game, *operands)
        if kinds & BOOLS:
            refuse("does arithmetic on NumPy's True and False")
        return Vector(batch(*map(floats, operands)), kinds)

    return operate


def comparison(one_game: Callable[..., object], batch: Callable[..., Any]) -> Callable[..., Vector]:
    def operate(*operands: object) -> Vector:
        kinds = result_kinds(one_game, *operands)
        return Vector(batch(*map(floats, operands)), kinds)

    return operate


def _logic(operation: Callable[..., Any]) -> Callable[..., Vector]:
    def operate(*operands: object) -> Vector:
        kinds = result_kinds(operation, *operands)
        if not kinds <= BOOLS:
            refuse("applies &, | or ^ to numbers")
        return Vector(operation(*map(truths, operands)), kinds)

    return operate


def _division(one_game: Callable[..., object], ufunc: np.ufunc) -> Callable[..., Vector]:
    def divide(top: Any, bottom: Any) -> Any:
        require(np.not_equal(bottom, 0), "divides by zero")
        return ufunc(top, bottom)

    return arithmetic(one_game, divide)


def _power(base: object, exponent: object) -> Vector:
    kinds = result_kinds(operator.pow, base, exponent)
    if not kinds_of(base) | kinds_of(exponent) <= PYTHON_NUMBERS | {np.float64}:
        refuse("takes a power of a result of np.where, or of one of NumPy's whole numbers")
    if int in kinds and (isinstance(exponent, Vector) or floats(exponent) < 0):
        kinds |= PYTHON_FLOAT  # 2 ** -1 is a float.
    # np.float_power calls the same C function as Python. np.power is faster, and rounds otherwise.
    power = np.float_power if current.get().exact else np.power
    return Vector(finite(power(floats(base), floats(exponent))), kinds)


def _binary(name: str, operate: Callable[[object, object], Vector]) -> None:
    def in_place(left: Vector, right: object) -> Vector:
        if left.batch_kinds & _ARRAYS:  # For one game, that would change the array itself.
            refuse("changes a result of np.where in place")
        return operate(left, right)

    setattr(Vector, f"__{name}__", operate)
    setattr(Vector, f"__r{name}__", lambda right, left: operate(left, right))
    setattr(Vector, f"__i{name}__", in_place)


for _name in "add", "sub", "mul":
    _binary(_name, arithmetic(getattr(operator, _name), getattr(operator, _name)))
for _name, _ufunc in ("truediv", np.divide), ("floordiv", np.floor_divide), ("mod", np.mod):
    _binary(_name, _division(getattr(operator, _name), _ufunc))
for _name in "and", "or", "xor":
    _binary(_name, _logic(getattr(operator, f"__{_name}__")))
_binary("pow", _power)
for _name in "neg", "pos", "abs":
    setattr(Vector, f"__{_name}__", arithmetic(getattr(operator, _name), getattr(operator, _name)))
for _name in "lt", "le", "eq", "ne", "ge", "gt":
    setattr(Vector, f"__{_name}__", comparison(getattr(operator, _name), getattr(operator, _name)))
