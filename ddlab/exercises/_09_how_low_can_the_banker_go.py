"""Exercises for "How low can the banker go?": exact costs, and estimates from fewer games."""

from random import Random
from statistics import fmean

from ddlab.exercises._exercise import Arguments, Exercise


def position_cost(offer: float, chance: float, going_on: float) -> float:
    """The banker's mean cost, if the offer is taken with this chance."""
    return chance * offer + (1 - chance) * going_on


def _swaps_the_chances(offer: float, chance: float, going_on: float) -> float:
    return position_cost(offer, 1 - chance, going_on)


def _forgets_refusals(offer: float, chance: float, going_on: float) -> float:
    return chance * offer


def corrected_cost(payouts: list[float], means_left: list[float], board_mean: float) -> float:
    """The mean payout, less the amount by which these games were luckier than the board."""
    luck = sum(means_left) / len(means_left) - board_mean
    return sum(payouts) / len(payouts) - luck


def _adds_the_luck(payouts: list[float], means_left: list[float], board_mean: float) -> float:
    return fmean(payouts) + fmean(means_left) - board_mean


def _gives_the_saving(payouts: list[float], means_left: list[float], board_mean: float) -> float:
    return fmean(means_left) - fmean(payouts)


def best_offer(chances: dict[int, float], going_on: float) -> int:
    """The offer that costs the banker least. `chances` has each offer's chance of being taken."""
    costs = {offer: p * offer + (1 - p) * going_on for offer, p in chances.items()}
    return min(costs, key=lambda offer: costs[offer])


def _offers_least(chances: dict[int, float], going_on: float) -> int:
    return min(chances)


def _gives_the_cost(chances: dict[int, float], going_on: float) -> float:
    return min(position_cost(offer, chance, going_on) for offer, chance in chances.items())


def _draw_position(random: Random, size: int) -> Arguments:
    offer, going_on = random.sample(range(10, 200 * size, 10), 2)
    return offer, random.randint(0, 10) / 10, going_on


def _draw_games(random: Random, size: int) -> Arguments:
    left = random.sample(range(20, 200 * size, 20), size)
    return [mean * random.randint(1, 4) / 4 for mean in left], left, 100 * size


def _draw_chances(random: Random, size: int) -> Arguments:
    offers = sorted(random.sample(range(10, 200 * size, 10), size + 1))
    tenths = sorted(random.sample(range(11), size + 1))
    going_on = random.randrange(100 * size, 200 * size, 10)
    # No two cost the same, since the exercise does not say how to break a tie.
    by_saving = {p * (going_on - x): (x, p / 10) for x, p in zip(offers, tenths, strict=True)}
    return dict(by_saving.values()), going_on


EXERCISES: list[Exercise] = [
    Exercise(
        position_cost,
        "Multiply the offer by its chance. Then add going_on times the chance of a refusal, which "
        "is 1 - chance.",
        [(3000, 0.6, 5050)],
        {
            _swaps_the_chances: "The chances are the wrong way round. `chance` is that of a deal.",
            _forgets_refusals: "A refusal costs money too. Add going_on, times its chance.",
        },
        draw=_draw_position,
    ),
    Exercise(
        corrected_cost,
        "The luck is the mean of means_left, less board_mean. Take that from the mean of payouts. "
        "A list's mean is its sum() divided by its len().",
        [([60, 120], [80, 160], 100)],
        {
            _adds_the_luck: "Lucky games make the banker look too dear, so subtract the luck.",
            _gives_the_saving: "That is what the banker saves. Take it from board_mean.",
        },
        draw=_draw_games,
    ),
    Exercise(
        best_offer,
        "Loop over chances.items(), and work out each offer's cost as in the first exercise. "
        "Remember the offer whose cost is the lowest so far.",
        [({2000: 0.3, 3000: 0.6, 4500: 1.0}, 5050)],
        {
            _offers_least: "The lowest offer may seldom be taken. Compare the offers' mean costs.",
            _gives_the_cost: "That is the lowest cost. Return the offer that gives it.",
        },
        draw=_draw_chances,
    ),
]
