"""Exercises for "Be the banker": the steps of a study, and a banker of the student's own.

Each solution is followed by its slips, which are wrong on purpose.
"""

import math
import numbers
from dataclasses import dataclass
from statistics import pstdev

from ddlab import deal
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.exercises._exercise import Exercise, Function, quote


def cautious_offer(mean: float, spread: float, lowest: float) -> float:
    """The mean less half the spread, but never less than the lowest amount left."""
    return max(mean - spread / 2, lowest)


def _has_no_floor(mean: float, spread: float, lowest: float) -> float:
    return mean - spread / 2


def _stops_at_zero(mean: float, spread: float, lowest: float) -> float:
    return max(mean - spread / 2, 0)


def _takes_the_smaller(mean: float, spread: float, lowest: float) -> float:
    return min(mean - spread / 2, lowest)


def paired_error(first: list[float], second: list[float]) -> float:
    """The standard error of the mean difference between two bankers' payouts on the same deals."""
    import math
    from statistics import pstdev

    differences = [a - b for a, b in zip(first, second, strict=True)]
    return pstdev(differences) / math.sqrt(len(differences))


def _loses_the_pairing(first: list[float], second: list[float]) -> float:
    return math.hypot(pstdev(first), pstdev(second)) / math.sqrt(len(first))


def _stops_at_the_spread(first: list[float], second: list[float]) -> float:
    return paired_error(first, second) * math.sqrt(len(first))


def _divides_by_the_games(first: list[float], second: list[float]) -> float:
    return paired_error(first, second) / math.sqrt(len(first))


def _uses_the_sample_formula(first: list[float], second: list[float]) -> float:
    return paired_error(first, second) * math.sqrt(len(first) / (len(first) - 1))


def cheapest_banker(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    """The name of the cheapest banker whose show lasts at least `least` rounds."""
    long_enough = [name for name in costs if lengths[name] >= least]
    return min(long_enough, key=lambda name: costs[name])


def _ignores_the_length(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return cheapest_banker(costs, lengths, 0)


def _wants_longer(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return min((name for name in costs if lengths[name] > least), key=lambda name: costs[name])


def _goes_by_the_alphabet(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return min(name for name in costs if lengths[name] >= least)


def show_offer(mean: float, spread: float, round_number: int) -> float:
    """An offer that gives 8 rounds for 90,000 or less, and ends on at least 80% of the mean."""
    if round_number == 9:
        return 0.8 * mean
    # These shares stay too low to end many games early, and reach about half the mean.
    return 0.07 * round_number * mean


def my_offer(mean: float, spread: float, round_number: int) -> float:
    """An offer that keeps the show going for 7 rounds, at a mean payout of 85,000 or less."""
    # Squaring keeps the early shares tiny, and lets the late ones climb fast.
    share = 1.15 * (round_number / 10) ** 2
    return share * mean


def _goes_negative(mean: float, spread: float, round_number: int) -> float:
    return mean - spread


def _tempts_too_soon(mean: float, spread: float, round_number: int) -> float:
    return mean * 0.9


def _never_tempts(mean: float, spread: float, round_number: int) -> float:
    return mean / 100


def _waits_for_the_end(mean: float, spread: float, round_number: int) -> float:
    return mean if round_number == 9 else 0


_TRIAL_GAMES, _TRIAL_SEED = 50_000, 99
_LAST_ROUND = 9
_POSITIONS = [(131_000, 250_000, 1), (125_000, 330_000, 4), (500_000, 499_999, 9), (3, 2, 9)]
_NOT_AN_OFFER = "An offer must be a number, 0 or more. If you subtract, use max(offer, 0)."
_TOO_SHORT = "Players leave too soon. Make the early offers less tempting."
_TOO_DEAR = "The show saves only when players deal below the mean. Rethink your later offers."
_WEAK_ENDING = "The last offer is too low for the producer. Treat round 9 apart, with an if."


@dataclass(frozen=True)
class _Terms:
    """What the producer asks of the function called `name`."""

    name: str
    audience: PlayerFunction
    audience_code: str
    least_rounds: int
    budget: int
    last_share: float = 0

    def judge(self, attempt: Function) -> str | None:
        """What keeps these offers from meeting the terms, if anything."""
        offers = {position: attempt(*position) for position in _POSITIONS}
        for position, offer in offers.items():
            if not (isinstance(offer, numbers.Real) and 0 <= float(offer) < math.inf):
                return f"{self.name}{position} gave {quote(offer)}.\n{_NOT_AN_OFFER}"
        for position, offer in offers.items():
            mean, _, round_number = position
            if round_number == _LAST_ROUND and round(offer / mean, 9) < self.last_share:
                return (
                    f"{self.name}{position} gave {quote(offer)}, which is less than "
                    f"{self.last_share:.0%} of the mean.\n{_WEAK_ENDING}"
                )
        return self._fault_in_play(attempt)

    def _fault_in_play(self, attempt: Function) -> str | None:
        def my_banker(view: deal.View) -> float:
            offer: float = attempt(view.mean, view.std, view.round)
            return offer

        result = deal.compare(
            bankers=my_banker,
            players=self.audience,
            games=_TRIAL_GAMES,
            seed=_TRIAL_SEED,
            progress=False,
        ).iloc[0]
        report = (
            f"{self.name}(...) met {self.audience_code} in {_TRIAL_GAMES:,} games with seed "
            f"{_TRIAL_SEED}. The show lasted {result['mean_rounds']:.3f} rounds (at least "
            f"{self.least_rounds} wanted) and paid {result['winnings']:,.0f} "
            f"(at most {self.budget:,})."
        )
        if result["mean_rounds"] < self.least_rounds:
            return f"{report}\n{_TOO_SHORT}"
        return f"{report}\n{_TOO_DEAR}" if result["winnings"] > self.budget else None


_COSTS = {"brisk": 70.0, "patient": 90.0, "steady": 80.0}
_LENGTHS = {"brisk": 4.0, "patient": 9.0, "steady": 7.0}

EXERCISES: list[Exercise] = [
    Exercise(
        cautious_offer,
        "Work out the mean less half the spread. The offer is that or the lowest amount, whichever "
        "is larger.",
        [(5050, 4950, 100), (100_000, 300_000, 5), (1100, 1600, 500), (20, 15, 5)],
        {
            _has_no_floor: "A wide spread can push this below the lowest amount, and even below "
            "zero. Put a floor under it with max().",
            _stops_at_zero: "The player is sure of the lowest amount, so make that the floor.",
            _takes_the_smaller: "min() sets a ceiling. For a floor you need max().",
        },
    ),
    Exercise(
        paired_error,
        "Subtract game by game, to get one list of differences. Its standard error is its pstdev "
        "divided by the square root of its length.",
        [([10, 500, 90, 40], [12, 506, 92, 46]), ([1, 100, 1000], [6, 105, 1005])],
        {
            _loses_the_pairing: "That is the error for two unrelated sets of games. Subtract "
            "game by game first, so that shared luck cancels.",
            _stops_at_the_spread: "That is the spread of the differences. Divide it by the square "
            "root of the number of games.",
            _divides_by_the_games: "Divide by the square root of the number of games, and not by "
            "the number itself.",
            _uses_the_sample_formula: "That is the version with stdev, which statisticians prefer "
            "for small samples. With many games the two agree. Here, use pstdev.",
        },
    ),
    Exercise(
        cheapest_banker,
        "First list the names whose length is enough. Then min(names, key=costs.get) picks the "
        "one that costs least.",
        [(_COSTS, _LENGTHS, least) for least in (1, 5, 7, 8)],
        {
            _ignores_the_length: "That banker is cheap, but its show is too short. Filter first.",
            _wants_longer: "A show of exactly `least` rounds is long enough. Compare with >=.",
            _goes_by_the_alphabet: "min() on names picks the first in the alphabet. Give it "
            "key=costs.get.",
        },
    ),
    Exercise(
        show_offer,
        "Start from the shares that deal.design found, which level off near half the mean. Then "
        "use an if to give round 9 its higher share.",
        _POSITIONS,
        {
            _goes_negative: _NOT_AN_OFFER,
            _never_tempts: _WEAK_ENDING,
            _tempts_too_soon: _TOO_SHORT,
            _waits_for_the_end: _TOO_DEAR,
        },
        _Terms("show_offer", deal.players.us, "deal.players.us", 8, 90_000, last_share=0.8).judge,
    ),
    # Students' older copies of the notebook set this one, against the invented audience.
    Exercise(
        my_offer,
        "Look at the shares that deal.design found: very low for half the game, then climbing "
        "fast. Try the mean times a share from a list of your own, one for each of the 9 offers.",
        _POSITIONS,
        {_goes_negative: _NOT_AN_OFFER, _tempts_too_soon: _TOO_SHORT, _never_tempts: _TOO_DEAR},
        _Terms("my_offer", deal.players.mixed(), "deal.players.mixed()", 7, 85_000).judge,
    ),
]
