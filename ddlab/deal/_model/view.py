"""What a contestant can see: in one game (`View`), or in a batch of games (`Positions`)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal._board.file import LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._strategy.vector import Many, OneGameOnly

Floats = NDArray[np.float64]
Source = Callable[["Positions"], Any]


class Stage(NamedTuple):
    round: int
    rounds: int
    cases_left: int


def mean_of(ascending: Sequence[Any]) -> Any:
    """The mean of floats, or of arrays of them.

    Live play, simulation and the solver all add from the lowest amount up. They therefore round
    alike, and a test such as `offer >= 0.7 * view.mean` falls the same way in each.
    """
    total = 0.0
    for amount in ascending:
        total = total + amount
    return total / len(ascending)


def _std(positions: "Positions") -> Any:
    mean = positions["mean"].reshape(positions.shape)
    squares = sum(np.square(column - mean) for column in positions["columns"])
    return np.sqrt(squares / positions.stage.cases_left)


def _median(positions: "Positions") -> Any:
    columns = positions["columns"]
    return (columns[(len(columns) - 1) // 2] + columns[len(columns) // 2]) / 2


_STATISTICS: dict[str, Source] = {
    "mean": lambda positions: mean_of(positions["columns"]),
    "median": _median,
    "std": _std,
    "low": lambda positions: positions["columns"][0],
    "high": lambda positions: positions["columns"][-1],
}


class Positions(dict[str, Any]):
    """Many games at the same stage: for each field an array, worked out when first read.

    `sources` gives "columns", "last_offer", "luck", "trait" and any shortcut it has for the rest.
    Column k holds every game's k-th lowest amount, in any form that broadcasts to `shape`.
    """

    def __init__(self, stage: Stage, shape: tuple[int, ...], sources: Mapping[str, Source]) -> None:
        self.stage, self.shape, self.sources = stage, shape, sources
        self.count = shape[0] * (shape[1] if len(shape) > 1 else 1)

    def __missing__(self, name: str) -> Any:
        if name in self.sources:
            self[name] = self.sources[name](self)
        else:
            self[name] = self.flat(_STATISTICS[name](self))
        return self[name]

    def flat(self, values: Floats) -> Floats:
        return np.broadcast_to(values, self.shape).ravel()

    def with_sources(self, **sources: Source) -> "Positions":
        """The same amounts with a different history or luck. Statistics are shared."""

        def shared(name: str) -> Source:
            return lambda _: self[name]

        inherited = {name: shared(name) for name in (*_STATISTICS, *self.sources)}
        return Positions(self.stage, self.shape, inherited | sources)


class _Fields(dict[str, Any]):
    """What views read: `fields[name][game]`."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self["round"], self["rounds"], self["cases_left"] = positions.stage


class EachGame(_Fields):
    """Fields as plain floats, for asking game by game."""

    def __missing__(self, name: str) -> Any:
        positions = self.positions
        if name in ("remaining", "columns"):
            columns = [positions.flat(column).tolist() for column in positions["columns"]]
            self[name] = list(zip(*columns, strict=True))
        else:
            self[name] = positions[name].tolist()
        return self[name]


class OneGame(_Fields):
    """The fields of one game of a large batch, as game 0, without converting the others."""

    def __init__(self, positions: Positions, game: int) -> None:
        super().__init__(positions)
        self._game = game

    def __missing__(self, name: str) -> Any:
        positions = self.positions
        if name in ("remaining", "columns"):
            columns = (np.broadcast_to(each, positions.shape) for each in positions["columns"])
            return [tuple(column.item(self._game) for column in columns)]
        return [positions[name].item(self._game)]


class AllGames(_Fields):
    """Fields as `Many`, standing as game 0, for asking about all games at once."""

    def __missing__(self, name: str) -> Any:
        positions = self.positions
        if name == "remaining":
            raise OneGameOnly
        if name == "columns":
            return [[Many(positions.flat(column)) for column in positions["columns"]]]
        return [Many(positions[name])]


class View:
    """What a contestant can see: the amounts left, never which case holds which.

    Bankers and players are given one. To try a strategy on a position of your own:

        view = View([1, 500, 1_000_000], round=8, rounds=10)
    """

    __slots__ = ("_fields", "_game")
    _fields: dict[str, Any]
    _game: int

    def __init__(
        self,
        remaining: Iterable[float],
        *,
        round: int,
        rounds: int,
        last_offer: float = 0.0,
        luck: float = 0.5,
    ) -> None:
        amounts = sorted(
            checks.number("Each amount", amount, 0, LARGEST_AMOUNT)
            for amount in checks.listed("remaining", remaining, MOST_CASES)
        )
        if not amounts:
            raise DdlabError("remaining is empty. Give at least one amount.")
        rounds = checks.whole_number("rounds", rounds, 1)
        stage = Stage(checks.whole_number("round", round, 1, rounds), rounds, len(amounts))
        positions = Positions(stage, (1,), {})
        positions["columns"] = np.array(amounts)[:, None]
        positions["last_offer"] = np.array([checks.number("last_offer", last_offer)])
        positions["luck"] = positions["trait"] = np.array([checks.number("luck", luck, 0, 1)])
        self._fields, self._game = EachGame(positions), 0

    @property
    def round(self) -> int:
        """The round, counted from 1."""
        return self._fields["round"]

    @property
    def rounds(self) -> int:
        """How many rounds the game has. The last has no offer."""
        return self._fields["rounds"]

    @property
    def cases_left(self) -> int:
        """How many cases are shut, the player's own included."""
        return self._fields["cases_left"]

    @property
    def remaining(self) -> tuple[float, ...]:
        """The amounts still in play, lowest first."""
        return self._fields["remaining"][self._game]

    @property
    def mean(self) -> float:
        """The mean of the remaining amounts."""
        return self._fields["mean"][self._game]

    @property
    def median(self) -> float:
        """The middle remaining amount, or halfway between the middle two."""
        return self._fields["median"][self._game]

    @property
    def std(self) -> float:
        """The standard deviation of the remaining amounts, as a population."""
        return self._fields["std"][self._game]

    @property
    def low(self) -> float:
        """The lowest remaining amount."""
        return self._fields["low"][self._game]

    @property
    def high(self) -> float:
        """The highest remaining amount."""
        return self._fields["high"][self._game]

    @property
    def last_offer(self) -> float:
        """The offer of the round before, or 0 in round 1."""
        return self._fields["last_offer"][self._game]

    @property
    def luck(self) -> float:
        """A seeded random number from 0 up to 1: new each round, and not the other side's."""
        return self._fields["luck"][self._game]

    if not TYPE_CHECKING:  # A type checker would take this to allow any name.

        def __getattr__(self, name):
            fields = (each for each, value in vars(View).items() if isinstance(value, property))
            raise AttributeError(f"a view has no {name!r}; it has {', '.join(fields)}")

    def __repr__(self) -> str:
        amounts = ", ".join(repr(amount).removesuffix(".0") for amount in self.remaining)
        # These two show once they have been read, so that an error's view gives the same answer.
        used = [name for name in ("last_offer", "luck") if name in self._fields]
        extras = "".join(f", {name}={getattr(self, name)!r}" for name in used)
        return f"View([{amounts}], round={self.round}, rounds={self.rounds}{extras})"


class ViewOf(View):
    """A view of one game in `fields`. Millions are made, so it checks nothing."""

    __slots__ = ()

    def __init__(self, fields: dict[str, Any], game: int = 0) -> None:
        self._fields = fields
        self._game = game


def field(view: View, name: str) -> Any:
    """A field that only the built-in strategies read.

    "columns" is `remaining` in a form that also works for many games at once. "trait" is like
    `luck`, but stays the same all game: it decides who is playing in a mixed population.
    """
    return view._fields[name][view._game]


def positions_behind(view: View) -> Positions | None:
    """The batch, if this view stands for many games at once."""
    return view._fields.positions if isinstance(view._fields, AllGames) else None


def with_trait(view: View, trait: float) -> View:
    view._fields["trait"] = [trait]
    return view
