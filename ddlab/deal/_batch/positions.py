"""The positions of many games at once, and views of them.

Working out every field of `View` for every game would take most of a simulation's time. Here a
field is worked out for the whole batch, and only if a strategy reads it.
"""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._vectorise import Vector
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.view import ARGUMENTS, FIELDS, HISTORY, LUCK, View


class AmountsLeft:
    """The amounts left in many games, with `View`'s statistics of them.

    Column k holds every game's k-th lowest amount, in any form that broadcasts to `shape`.
    """

    def __init__(self, shape: tuple[int, ...], columns: Callable[[], Any]) -> None:
        self.count, self._shape, self._find_columns = math.prod(shape), shape, columns

    @functools.cached_property
    def _columns(self) -> Sequence[Floats]:
        return list(self._find_columns())

    def _flat(self, values: Floats) -> Floats:
        return np.broadcast_to(values, self._shape).ravel()

    @functools.cached_property
    def remaining(self) -> tuple[Floats, ...]:
        return tuple(map(self._flat, self._columns))

    @functools.cached_property
    def mean(self) -> Floats:
        return self._flat(mean_of(self._columns))

    @functools.cached_property
    def median(self) -> Floats:
        columns = self._columns
        return self._flat((columns[(len(columns) - 1) // 2] + columns[len(columns) // 2]) / 2)

    @functools.cached_property
    def std(self) -> Floats:
        mean = self.mean.reshape(self._shape)
        squares = sum(np.square(column - mean) for column in self._columns)
        return self._flat(np.sqrt(squares / len(self._columns)))

    @functools.cached_property
    def low(self) -> Floats:
        return self._flat(self._columns[0])

    @functools.cached_property
    def high(self) -> Floats:
        return self._flat(self._columns[-1])

    @functools.cached_property
    def board(self) -> Floats:
        """Ascending amounts, among which are all that are left in any game."""
        return np.unique(np.concatenate([column.ravel() for column in self._columns]))

    def mean_of(self, values: Floats) -> Floats:
        """Given a value for each amount on the board, the mean of those that are left."""
        return self._flat(mean_of([values[self.board.searchsorted(x)] for x in self._columns]))


class Positions(dict[str, Any]):
    """Many games at one stage: each field of `View`, as an array or a tuple of arrays.

    `sources` gives the fields that the amounts left do not settle: history and luck. Only the
    fields that have been read are among the keys.
    """

    def __init__(
        self, stage: Stage, amounts: AmountsLeft, sources: Mapping[str, Callable[[], Any]]
    ) -> None:
        self.stage, self.amounts, self.sources = stage, amounts, sources
        self.count = amounts.count

    def __missing__(self, name: str) -> Any:
        self[name] = self.sources[name]() if name in self.sources else getattr(self.amounts, name)
        return self[name]


class PlainPositions(dict[str, Any]):
    """Positions as plain floats: `rows[field][game]`."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self.update(positions.stage._asdict())

    def __missing__(self, name: str) -> Any:
        field = self.positions[name]
        if isinstance(field, tuple):
            columns = [column.tolist() for column in field]
            self[name] = list(zip(*columns, strict=True)) or [()] * self.positions.count
        else:
            self[name] = field.tolist()
        return self[name]


class GameView(View):
    """One game of a batch. Millions are made, so it checks nothing, and only looks fields up."""

    __slots__ = ("_game", "_rows")

    def __init__(self, rows: PlainPositions, game: int) -> None:
        self._rows = rows
        self._game = game

    def _arguments(self) -> dict[str, Any]:
        missing = {*HISTORY, *LUCK} - self._rows.positions.sources.keys()
        return {name: getattr(self, name) for name in ARGUMENTS if name not in missing}


class BatchView(View):
    """All the games of a batch: each amount is a vector, with a value for every game."""

    __slots__ = ("batch_positions",)

    def __init__(self, positions: Positions) -> None:
        self.batch_positions = positions


def _add_field(name: str) -> None:
    def same_in_all(self: GameView) -> Any:
        return self._rows[name]

    def of_this_game(self: GameView) -> Any:
        return self._rows[name][self._game]

    def of_all_games(self: BatchView) -> Any:
        if name in Stage._fields:
            return getattr(self.batch_positions.stage, name)
        field = self.batch_positions[name]
        return tuple(map(Vector, field)) if isinstance(field, tuple) else Vector(field)

    setattr(GameView, name, property(same_in_all if name in Stage._fields else of_this_game))
    setattr(BatchView, name, property(of_all_games))


for _name in FIELDS:
    _add_field(_name)
