"""What a contestant can see."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal._board.amounts import LARGEST_AMOUNT, MOST_CASES, mean_of


class View:
    """What a contestant can see: the amounts left, never which case holds which.

    Bankers and players are given one. Make your own to try a strategy on a position. A view never
    changes, and two views of the same position are equal.

    Args:
        remaining: The amounts still in play, the player's own included.
        round: The round, counted from 1.
        rounds: How many rounds the game has.
        last_offer: The offer of the round before.
        luck: This round's random number, from 0 to 1.
        game_luck: The whole game's random number. By default it equals `luck`.
        offers: All the earlier offers, oldest first. The default is just `last_offer`, if there is
            one.
        means: The mean that was left at each earlier offer.
        board_mean: The mean of the whole board. The default is the mean of `remaining`.
        opens_next: How many cases a refusal would open.

    Example:
        >>> view = deal.View([1, 500, 999], round=8, rounds=10)
        >>> view.mean, deal.bankers.classic(view)
        (500.0, 400.0)
    """

    __slots__ = ("_values",)

    def __init__(
        self,
        remaining: Iterable[float],
        *,
        round: int,
        rounds: int,
        last_offer: float = 0.0,
        luck: float = 0.5,
        game_luck: float | None = None,
        offers: Iterable[float] | None = None,
        means: Iterable[float] = (),
        board_mean: float | None = None,
        opens_next: int = 1,
    ) -> None:
        amounts = sorted(_numbers("remaining", remaining, LARGEST_AMOUNT))
        if not amounts:
            raise DdlabError("remaining is empty. Give at least one amount.")
        rounds = checks.whole_number("rounds", rounds, 1)
        last = (last_offer,) if checks.number("last_offer", last_offer) else ()
        earlier = _numbers("offers", last if offers is None else offers)
        if last and earlier[-1:] != (float(last_offer),):
            raise DdlabError("last_offer must be the last of offers. Give just one of the two.")
        board_mean = mean_of(amounts) if board_mean is None else board_mean
        self._values: dict[str, Any] = {
            "remaining": tuple(amounts),
            "round": checks.whole_number("round", round, 1, rounds),
            "rounds": rounds,
            "offers": earlier,
            "means": _numbers("means", means),
            "board_mean": checks.number("board_mean", board_mean),
            "opens_next": checks.whole_number("opens_next", opens_next, 0, MOST_CASES),
            "luck": checks.number("luck", luck, 0, 1),
            "game_luck": checks.number("game_luck", luck if game_luck is None else game_luck, 0, 1),
        }

    @property
    def round(self) -> int:
        """The round, counted from 1."""
        return self._values["round"]

    @property
    def rounds(self) -> int:
        """How many rounds the game has. The last has no offer."""
        return self._values["rounds"]

    @property
    def cases_left(self) -> int:
        """How many cases are shut, the player's own included."""
        return len(self.remaining)

    @property
    def remaining(self) -> tuple[float, ...]:
        """The amounts still in play, lowest first."""
        return self._values["remaining"]

    @property
    def mean(self) -> float:
        """The mean of the remaining amounts."""
        return mean_of(self.remaining)

    @property
    def median(self) -> float:
        """The middle remaining amount, or halfway between the middle two."""
        amounts = self.remaining
        return (amounts[(len(amounts) - 1) // 2] + amounts[len(amounts) // 2]) / 2

    @property
    def std(self) -> float:
        """The standard deviation of the remaining amounts, dividing by n and not by n − 1."""
        mean = self.mean
        return math.sqrt(mean_of([(each - mean) * (each - mean) for each in self.remaining]))

    @property
    def low(self) -> float:
        """The lowest remaining amount."""
        return self.remaining[0]

    @property
    def high(self) -> float:
        """The highest remaining amount."""
        return self.remaining[-1]

    @property
    def last_offer(self) -> float:
        """The offer of the round before, or 0 in round 1."""
        return self.offers[-1] if self.offers else 0.0

    @property
    def offers(self) -> tuple[float, ...]:
        """The offers of the earlier rounds, oldest first."""
        return self._values["offers"]

    @property
    def means(self) -> tuple[float, ...]:
        """The mean that was left at each of those offers."""
        return self._values["means"]

    @property
    def board_mean(self) -> float:
        """The mean of the whole board, before any case was opened."""
        return self._values["board_mean"]

    @property
    def opens_next(self) -> int:
        """How many cases the next round opens, if this round's offer is refused."""
        return self._values["opens_next"]

    @property
    def luck(self) -> float:
        """A random number from 0 up to 1, decided by the seed.

        It is new in each round, and the banker and the player get different ones.
        """
        return self._values["luck"]

    @property
    def game_luck(self) -> float:
        """Like `luck`, but the same all game. It decides who plays in a mix of players."""
        return self._values["game_luck"]

    if not TYPE_CHECKING:  # A type checker would take this to allow any name.

        def __getattr__(self, name):
            raise AttributeError(f"a view has no {name!r}; it has {', '.join(FIELDS)}")

    def _arguments(self) -> dict[str, Any]:
        """What `View` must be given to make this view."""
        return {name: getattr(self, name) for name in ARGUMENTS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(frozenset(self._arguments().items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(View, **self._arguments()), ()

    def __repr__(self) -> str:
        given = self._arguments()
        amounts = ", ".join(repr(amount).removesuffix(".0") for amount in given.pop("remaining"))
        usual: dict[str, object] = {
            "offers": (),
            "means": (),
            "board_mean": self.mean,
            "opens_next": 1,
        }
        usual |= {"luck": 0.5, "game_luck": given.get("luck")}
        shown = (f"{name}={value!r}" for name, value in given.items() if value != usual.get(name))
        return f"View([{amounts}], {', '.join(shown)})"


def _numbers(name: str, values: Iterable[float], most: float = math.inf) -> tuple[float, ...]:
    listed = checks.listed(name, values, MOST_CASES)
    return tuple(checks.number(f"Each amount in {name}", each, 0, most) for each in listed)


HISTORY, LUCK = ("last_offer", "offers", "means"), ("luck", "game_luck")
ARGUMENTS = ("remaining", "round", "rounds", "offers", "means", "board_mean", "opens_next", *LUCK)
FIELDS = tuple(name for name, member in vars(View).items() if isinstance(member, property))
