"""Contestants who weigh the offer against the next one: z = their advantage / noise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._batch.positions import GameView, PlainPositions, Positions
from ddlab.deal._contestants.next_offer import Expected, outcomes
from ddlab.deal._model.view import View
from ddlab.deal._strategy.bound import Bound

_TINY = 1e-100
_LARGEST_EXPONENT = 300  # Its exponential can still be squared.
_LARGEST_ADVANTAGE = 100  # In standard deviations. It stands for a choice with no risk in it.


class Gambles:
    """Many decisions. Each has a run of places in `amounts`: its offer, then what may follow."""

    def __init__(self, views: Sequence[View], offers: Sequence[float], expected: Expected) -> None:
        ahead = [outcomes(view, offer, expected) for view, offer in zip(views, offers, strict=True)]
        self._sizes = np.array([len(amounts) + 1 for amounts, _ in ahead])
        self._starts = self._sizes.cumsum() - self._sizes
        places = self._starts - np.arange(len(ahead))
        self.amounts = np.insert(np.concatenate([each for each, _ in ahead]), places, offers)
        self._chances = np.insert(np.concatenate([each for _, each in ahead]), places, 0)
        self.offer = np.repeat(np.array(offers, float), self._sizes)
        falls = [max(view.board_mean, _TINY) / max(view.mean, _TINY) for view in views]
        self.log_fall = np.log(falls).repeat(self._sizes)  # ln(the board's mean / the mean left)

    def advantage(self, utilities: Floats) -> Floats:
        """How far the offer's utility is above that of playing on, in standard deviations."""
        mean = np.add.reduceat(self._chances * utilities, self._starts)
        squares = self._chances * np.square(utilities - mean.repeat(self._sizes))
        deviation = np.sqrt(np.add.reduceat(squares, self._starts))
        advantage = (utilities[self._starts] - mean) / np.maximum(deviation, _TINY)
        return np.asarray(np.clip(advantage, -_LARGEST_ADVANTAGE, _LARGEST_ADVANTAGE))


class Parameter(NamedTuple):
    """The search runs from `low` to `high`, in units of `unit`, and by ratios if `low` > 0."""

    name: str
    low: float
    high: float
    unit: float = 1.0


NOISE = Parameter("noise", 0.01, 20)


@dataclass(frozen=True)
class UtilityModel:
    """`utilities` takes gambles and the settings. The noise comes last, and is not given to it."""

    utilities: Callable[..., Floats]
    parameters: tuple[Parameter, ...]
    starts: tuple[tuple[float, ...], ...]

    def z(self, gambles: Gambles, settings: Sequence[float]) -> Floats:
        return gambles.advantage(self.utilities(gambles, *settings[:-1])) / settings[-1]


@dataclass
class LookAhead:
    """The chance of a deal is Φ(z), for people who expect such offers next."""

    model: UtilityModel
    expected: Expected
    why_slow: str = "weighs every offer that might come next"

    def chance(self, settings: Floats, view: View, offer: float) -> float:
        return float(self._chances(settings, Gambles([view], [offer], self.expected))[0])

    def chances(self, settings: Floats, positions: Positions, offers: Floats) -> Floats:
        plain = PlainPositions(positions)
        views = [GameView(plain, game) for game in range(positions.count)]
        gambles = Gambles(views, offers.tolist(), self.expected)
        return np.apply_along_axis(self._chances, -1, settings, gambles)

    def _chances(self, settings: Floats, gambles: Gambles) -> Floats:
        from scipy.special import ndtr

        return np.asarray(ndtr(self.model.z(gambles, settings.tolist())))


def _bent(gains: Floats, bend: float) -> Floats:
    """(1 − exp(−bend × gains)) / bend: a straight line at 0, and curving down above it."""
    if abs(bend) < _TINY:
        return gains
    return -np.expm1(np.minimum(-bend * gains, _LARGEST_EXPONENT)) / bend


def crra(wealth: float) -> UtilityModel:
    parameters = Parameter("aversion", -10, 20), NOISE
    return UtilityModel(Bound(_crra, wealth), parameters, ((0, 0.5), (2, 0.5)))


def _crra(wealth: float, gambles: Gambles, aversion: float) -> Floats:
    """`deal.utilities.crra`, shifted and stretched so that no aversion loses its digits."""
    return _bent(np.log((wealth + gambles.amounts) / (wealth + gambles.offer)), aversion - 1)


def cara(board_mean: float) -> UtilityModel:
    aversion = Parameter("aversion", -10, 30, unit=1 / board_mean)
    return UtilityModel(_cara, (aversion, NOISE), ((0, 0.5), (2, 0.5)))


def _cara(gambles: Gambles, aversion: float) -> Floats:
    """`deal.utilities.cara`, likewise."""
    return _bent(gambles.amounts - gambles.offer, aversion)


def prospect() -> UtilityModel:
    parameters = (
        Parameter("loss_aversion", 0.05, 100),
        Parameter("power", 0.1, 3),
        Parameter("reference", 0.2, 5),
        Parameter("stickiness", -1, 1),
        NOISE,
    )
    starts = tuple((pain, 0.8, point, 0.05, 0.3) for pain in (2.25, 8) for point in (0.85, 1.2))
    return UtilityModel(_prospect, parameters, starts)


def _prospect(
    gambles: Gambles, loss_aversion: float, power: float, reference: float, stickiness: float
) -> Floats:
    """Gains and losses, from a point that depends on the offer and on the luck so far."""
    gains = gambles.amounts - reference * gambles.offer * np.exp(stickiness * gambles.log_fall)
    return np.asarray(np.abs(gains) ** power * np.where(gains < 0, -loss_aversion, 1))
