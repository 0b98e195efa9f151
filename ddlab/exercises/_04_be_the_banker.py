"""Exercises for "Be the banker": the steps of a study, and a banker of the student's own."""

import math
from random import Random
from statistics import fmean, pstdev
from typing import Any

from ddlab import deal
from ddlab.exercises._answers import is_number, quote
from ddlab.exercises._draws import prizes
from ddlab.exercises._exercise import Arguments, Exercise, Function
from ddlab.exercises._verdict import Verdict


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


def _drops_the_signs(first: list[float], second: list[float]) -> float:
    return paired_error([abs(a - b) for a, b in zip(first, second, strict=True)], [0] * len(first))


def _gives_the_margin(first: list[float], second: list[float]) -> float:
    return 2 * paired_error(first, second)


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


def _takes_the_shortest(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return cheapest_banker({name: lengths[name] for name in costs}, lengths, least)


def _takes_the_first(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return next(name for name in costs if lengths[name] >= least)


def _goes_by_the_alphabet(costs: dict[str, float], lengths: dict[str, float], least: float) -> str:
    return min(name for name in costs if lengths[name] >= least)


def show_offer(mean: float, spread: float, round_number: int) -> float:
    """An offer that gives 8 rounds for 90,000 or less, and ends on at least 80% of the mean."""
    return 0.8 * mean if round_number == 9 else 0.4 * mean


_TRIAL_GAMES, _TRIAL_SEED = 50_000, 99
_LEAST_ROUNDS, _BUDGET, _LAST_ROUND, _LAST_SHARE = 8, 90_000, 9, 0.8
_NEGATIVE = "An offer cannot be negative. Put a floor under it with max(offer, 0)."
_TOO_SHORT = "Players leave too soon. Make the early offers less tempting."
_TOO_DEAR = "The show saves only when players deal below the mean. Rethink your later offers."
_WEAK_ENDING = "The last offer is too low for the producer. Give round 9 a higher share."


def _objection_to_offer(position: Arguments, offer: Any) -> str | None:
    mean, _, round_number = position
    if not is_number(offer):
        return f"gave {quote(offer)}.\nAn offer must be an ordinary number."
    if offer < 0:
        return f"gave {quote(offer)}.\n{_NEGATIVE}"
    # An offer may be rounded to the cent.
    if round_number == _LAST_ROUND and float(offer) + 0.00501 < _LAST_SHARE * mean:
        share = f"{_LAST_SHARE:.0%} of the mean"
        return f"gave {quote(offer)}, which is less than {share}.\n{_WEAK_ENDING}"
    return None


def _judge_show(attempt: Function) -> Verdict:
    def my_banker(view: deal.View) -> Any:
        return attempt(view.mean, view.std, view.round)

    result = deal.compare(
        bankers=my_banker,
        players=deal.players.us,
        games=_TRIAL_GAMES,
        seed=_TRIAL_SEED,
        progress=False,
    ).iloc[0]
    report = (
        f"show_offer(...) met deal.players.us in {_TRIAL_GAMES:,} games with seed {_TRIAL_SEED}. "
        f"The show lasted {result['mean_rounds']:.3f} rounds (at least {_LEAST_ROUNDS} wanted) "
        f"and paid {result['winnings']:,.0f} (at most {_BUDGET:,})."
    )
    if result["mean_rounds"] < _LEAST_ROUNDS:
        return Verdict("wrong", f"{report}\n{_TOO_SHORT}")
    if result["winnings"] > _BUDGET:
        return Verdict("wrong", f"{report}\n{_TOO_DEAR}")
    return Verdict("correct", "")


_COSTS = {"brisk": 70.0, "patient": 90.0, "steady": 80.0}
_LENGTHS = {"brisk": 4.0, "patient": 9.0, "steady": 7.0}


def _draw_amounts_left(random: Random, size: int) -> Arguments:
    left = prizes(random, size + 1)
    return round(fmean(left), 2), round(pstdev(left), 2), min(left)


def _draw_payouts(random: Random, size: int) -> Arguments:
    first = [random.randint(size * 5, size * 50) for _ in range(size + 1)]
    return first, [payout + random.randint(-5 * size, 5 * size) for payout in first]


def _draw_bankers(random: Random, size: int) -> Arguments:
    names = random.sample(("bold", "brisk", "calm", "fair", "sly", "steady"), 2 + size // 2)
    # No two cost the same, since the exercise does not say how to break a tie.
    costs = random.sample(range(10, 100) if size < 5 else range(60_000, 130_000, 500), len(names))
    lengths = random.sample((2, 3, 4, 5, 5.5, 6, 6.5, 7, 7.75, 8, 9), len(names))
    least = random.choice(lengths) - random.choice((0, 0, 0.5, 1))
    listed = random.sample(names, len(names)) if size > 4 else names
    return dict(zip(names, costs, strict=True)), dict(zip(listed, lengths, strict=True)), least


def _draw_position(random: Random, size: int) -> Arguments:
    """A position that can come up on the US board."""
    rules, round_number = deal.Rules.standard(), random.randint(1, _LAST_ROUND)
    left = random.sample(rules.amounts, len(rules.amounts) - sum(rules.schedule[:round_number]))
    return round(fmean(left), 2), round(pstdev(left), 2), round_number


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
        draw=_draw_amounts_left,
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
            _drops_the_signs: "Keep the sign of each difference, without abs(). A game that costs "
            "less must be able to cancel one that costs more.",
            _gives_the_margin: "That is two standard errors, which is the margin. Give just one.",
            _uses_the_sample_formula: "That is the version with stdev, which statisticians prefer "
            "for small samples. With many games the two agree. Here, use pstdev.",
        },
        draw=_draw_payouts,
    ),
    Exercise(
        cheapest_banker,
        "First list the names whose length is enough. Then min(names, key=costs.get) picks the "
        "one that costs least.",
        [(_COSTS, _LENGTHS, least) for least in (1, 5, 7, 8)],
        {
            _ignores_the_length: "That banker is cheap, but its show is too short. Filter first.",
            _wants_longer: "A show of exactly `least` rounds is long enough. Compare with >=.",
            _takes_the_shortest: "That is the shortest show that is long enough, but a longer one "
            "can cost less. Compare the costs.",
            _takes_the_first: "That is the first banker whose show is long enough. A later one "
            "can cost less, so look at them all.",
            _goes_by_the_alphabet: "min() on names picks the first in the alphabet. Give it "
            "key=costs.get.",
        },
        draw=_draw_bankers,
    ),
    Exercise(
        show_offer,
        "A steady share of a little under half the mean is cheap, and keeps the show going. Then "
        "use an if to give round 9 its higher share.",
        [(131_000, 250_000, 1), (125_000, 330_000, 4), (500_000, 499_999, 9), (3, 2, 9)],
        judge=_judge_show,
        objection=_objection_to_offer,
        draw=_draw_position,
    ),
]
