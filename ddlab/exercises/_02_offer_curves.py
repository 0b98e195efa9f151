"""Exercises for "Offer curves": expected value, spread, and how many games are enough."""

import math
import statistics
from itertools import pairwise
from random import Random

from ddlab.exercises import _draws
from ddlab.exercises._exercise import Arguments, Exercise


def expected_prize(prizes: list[float], chances: list[float]) -> float:
    """The expected value of a game that pays each prize with the matching chance."""
    return sum(prize * chance for prize, chance in zip(prizes, chances, strict=True))


def _ignores_the_chances(prizes: list[float], chances: list[float]) -> float:
    return sum(prizes) / len(prizes)


def _divides_again(prizes: list[float], chances: list[float]) -> float:
    return expected_prize(prizes, chances) / len(prizes)


def _returns_too_soon(prizes: list[float], chances: list[float]) -> float:
    return prizes[0] * chances[0]


def _takes_the_likeliest(prizes: list[float], chances: list[float]) -> float:
    return prizes[chances.index(max(chances))]


def top_prize_chance(cases: int, schedule: list[int], round_number: int) -> float:
    """The chance that the top prize is still in play at the end of this round."""
    shut = cases - sum(schedule[:round_number])
    return shut / cases


def _chance_it_is_gone(cases: int, schedule: list[int], round_number: int) -> float:
    return sum(schedule[:round_number]) / cases


def _stops_a_round_short(cases: int, schedule: list[int], round_number: int) -> float:
    return top_prize_chance(cases, schedule, round_number - 1)


def _counts_one_round(cases: int, schedule: list[int], round_number: int) -> float:
    return (cases - schedule[round_number - 1]) / cases


def _leaves_out_the_own_case(cases: int, schedule: list[int], round_number: int) -> float:
    return (cases - 1 - sum(schedule[:round_number])) / cases


def _divides_whole_numbers(cases: int, schedule: list[int], round_number: int) -> float:
    return (cases - sum(schedule[:round_number])) // cases


def offer_spread(offers: list[float]) -> float:
    """The standard deviation of some equally likely offers."""
    import math

    mean = sum(offers) / len(offers)
    squares = [(offer - mean) ** 2 for offer in offers]
    return math.sqrt(sum(squares) / len(squares))


def _stops_at_the_variance(offers: list[float]) -> float:
    return statistics.pvariance(offers)


def _averages_the_distances(offers: list[float]) -> float:
    return statistics.fmean(abs(offer - statistics.fmean(offers)) for offer in offers)


def _divides_by_one_fewer(offers: list[float]) -> float:
    return statistics.stdev(offers)


def games_needed(spread: float, margin: float) -> int:
    """The fewest games for which two standard errors come to `margin` or less."""
    import math

    # Solve 2 * spread / sqrt(games) = margin for games, then round up.
    return math.ceil((2 * spread / margin) ** 2)


def _forgets_to_square(spread: float, margin: float) -> int:
    return math.ceil(2 * spread / margin)


def _allows_one_error(spread: float, margin: float) -> int:
    return math.ceil((spread / margin) ** 2)


def _rounds_down(spread: float, margin: float) -> int:
    return int((2 * spread / margin) ** 2)


def _always_adds_one(spread: float, margin: float) -> int:
    return _rounds_down(spread, margin) + 1


def _does_not_round(spread: float, margin: float) -> float:
    return (2 * spread / margin) ** 2


def _draw_gamble(random: Random, size: int) -> Arguments:
    cuts = [0, *sorted(random.sample(range(1, 20), size)), 20]
    return _draws.prizes(random, size + 1), [(high - low) / 20 for low, high in pairwise(cuts)]


def _draw_round(random: Random, size: int) -> Arguments:
    return *_draws.board(random, size + 1), random.randint(1, size + 1)


def _draw_offers(random: Random, size: int) -> Arguments:
    return ([random.randint(0, 5 * size**2) for _ in range(size + 1)],)


def _draw_margin(random: Random, size: int) -> Arguments:
    # Whole numbers keep every way of writing the formula exact where the rounding is close, and
    # the answers are low enough to find by counting.
    margin = random.randint(1, size**3 + 2)
    return random.randint(1, 2 * size * margin), margin


EXERCISES: list[Exercise] = [
    Exercise(
        expected_prize,
        "zip(prizes, chances) pairs each prize with its chance. Multiply each pair, then add up.",
        [([0, 100], [0.75, 0.25]), ([10, 50, 1000], [0.5, 0.375, 0.125]), ([7], [1])],
        {
            _ignores_the_chances: "That treats the prizes as equally likely. Weight each one by "
            "its own chance.",
            _returns_too_soon: "That is the first prize alone. Is your `return` inside the loop?",
            _divides_again: "The chances already add up to 1, so there is nothing to divide by.",
            _takes_the_likeliest: "That is the likeliest prize. The expected value is an average "
            "of them all, and need not be a prize itself.",
        },
        draw=_draw_gamble,
    ),
    Exercise(
        top_prize_chance,
        "The top prize is equally likely to be in any case. So what share of all the cases is "
        "still shut? schedule[:round_number] gives the rounds played so far.",
        [(4, [1, 1, 1], 1), (16, [6, 5, 3, 1], 2), (16, [6, 5, 3, 1], 4)],
        {
            _chance_it_is_gone: "That is the chance that it has gone. Count the shut cases.",
            _stops_a_round_short: "That is the chance before this round. Count its cases too.",
            _counts_one_round: "Cases opened in earlier rounds stay open. Add up all the rounds "
            "so far.",
            _leaves_out_the_own_case: "The top prize may be in your own case, so count it too.",
            _divides_whole_numbers: "Every answer is 0. If you divide with //, which rounds down, "
            "use / instead.",
        },
        draw=_draw_round,
    ),
    Exercise(
        offer_spread,
        "Take four steps: find the mean, square each offer's distance from it, average those "
        "squares, and take the square root.",
        [([390, 380, 330, 100],), ([0, 10],), ([1, 2, 6],), ([5, 5, 5],)],
        {
            _stops_at_the_variance: "That is the variance. Its square root is all that is left.",
            _averages_the_distances: "That is the mean distance, a fair measure but a different "
            "one. Square the distances before you average them.",
            _divides_by_one_fewer: "Dividing by one fewer is for estimating from a sample. Here "
            "you have every outcome, so divide by len(offers).",
        },
        draw=_draw_offers,
    ),
    Exercise(
        games_needed,
        "Start from 2 * spread / sqrt(games) = margin. Get sqrt(games) alone on one side, square "
        "both sides, and round up with math.ceil.",
        [(100, 10), (1000, 300), (250_000, 7_000), (1, 5)],
        {
            _forgets_to_square: "That is the square root of the number of games. Square it "
            "before you round.",
            _allows_one_error: "The margin has to hold two standard errors, and yours holds one.",
            _rounds_down: "Rounding down leaves the margin a little too wide. Use math.ceil.",
            _always_adds_one: "A margin that is met exactly is good enough, so a whole number of "
            "games needs no rounding up. math.ceil leaves it alone.",
            _does_not_round: "Nearly there. Games come whole, so round up with math.ceil.",
        },
        draw=_draw_margin,
    ),
]
