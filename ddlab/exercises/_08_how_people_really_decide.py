"""Exercises for "How people really decide": counting deals, bounding an aversion, and selection."""

from random import Random

from ddlab.exercises._exercise import Exercise

Range = tuple[float, float]


def share_taken(decisions: list[str]) -> float:
    """The share of these decisions that were a deal or a wager."""
    return (decisions.count("deal") + decisions.count("wager")) / len(decisions)


def _forgets_the_wagers(decisions: list[str]) -> float:
    return decisions.count("deal") / len(decisions)


def _counts_every_decision(decisions: list[str]) -> float:
    return 1


def _stops_at_the_count(decisions: list[str]) -> float:
    return len(decisions) - decisions.count("no deal")


def _counts_the_refusals(decisions: list[str]) -> float:
    return decisions.count("no deal") / len(decisions)


def _some_decisions(random: Random, size: int) -> tuple[list[str]]:
    return (random.choices(["deal", "no deal", "wager"], weights=[2, 3, 1], k=size),)


def aversion_range(taken: list[float], refused: list[float]) -> tuple[float, float]:
    """The (low, high) that all of these decisions put on a person's aversion."""
    # Every floor and every ceiling must hold, so the highest floor and the lowest ceiling count.
    return max(taken), min(refused)


def _keeps_the_loosest(taken: list[float], refused: list[float]) -> Range:
    return min(taken), max(refused)


def _swaps_floor_and_ceiling(taken: list[float], refused: list[float]) -> Range:
    return max(refused), min(taken)


def _some_break_evens(random: Random, size: int) -> tuple[list[float], list[float]]:
    def some(low: int, high: int) -> list[float]:
        return [random.randint(low, high) / 10 for _ in range(random.randint(1, size))]

    aversion = random.randint(-5, 15)
    return some(-15, aversion), some(aversion + 1, 40)


def survivors_rate(chances: list[float], round_number: int) -> float:
    """The share of those still playing in this round who take its offer."""
    playing = dealing = 0.0
    for chance in chances:
        still_here = (1 - chance) ** (round_number - 1)  # They refused every earlier offer.
        playing += still_here
        dealing += still_here * chance
    return dealing / playing


def _lets_nobody_leave(chances: list[float], round_number: int) -> float:
    return survivors_rate(chances, 1)


def _goes_a_round_too_far(chances: list[float], round_number: int) -> float:
    return survivors_rate(chances, round_number + 1)


def _divides_by_the_whole_crowd(chances: list[float], round_number: int) -> float:
    return sum(chance * (1 - chance) ** (round_number - 1) for chance in chances) / len(chances)


def _some_crowd(random: Random, size: int) -> tuple[list[float], int]:
    chances = [random.randint(1, 9) / 10 for _ in range(random.randint(1, size))]
    return chances, random.randint(1, size + 1)


EXERCISES: list[Exercise] = [
    Exercise(
        share_taken,
        'decisions.count("deal") counts the deals. Add the wagers, and divide by the length of '
        "the list.",
        [(["no deal", "no deal", "no deal", "deal"],), (["no deal", "wager"],)],
        {
            _forgets_the_wagers: "A wager counts as taking the offer too. Test for each word by "
            'itself, since Python reads ("deal" or "wager") as just "deal".',
            _counts_every_decision: "That counts every decision, which two slips can do. "
            '`x == "deal" or "wager"` is always true, and `"deal" in x` is true of "no deal" too. '
            'Write `x == "deal" or x == "wager"`.',
            _stops_at_the_count: "That is the number taken. Divide it by the number of decisions.",
            _counts_the_refusals: "That is the share refused. Take it away from 1.",
        },
        draw=_some_decisions,
    ),
    Exercise(
        aversion_range,
        "Their aversion is above every number in taken, and below every number in refused. Which "
        "one number of each list says the most?",
        [([0.4], [1.5]), ([0.2, 0.6], [3.0, 1.1, 2.4])],
        {
            _keeps_the_loosest: "Those are the loosest limits. Someone who is above both 0.2 and "
            "0.6 is above 0.6.",
            _swaps_floor_and_ceiling: "Taking an offer shows caution, so the offers taken give "
            "the floor, and those refused give the ceiling.",
        },
        draw=_some_break_evens,
    ),
    Exercise(
        survivors_rate,
        "Of each part, (1 - chance) ** (round_number - 1) is still playing, and that times chance "
        "deals. Add up both over the parts, and divide the dealers by the players.",
        [([0.5, 0.1], 1), ([0.5, 0.1], 2), ([0.5, 0.1], 3)],
        {
            _lets_nobody_leave: "That is the rate in round 1. Later, more of the timid have left, "
            "so weigh each chance by how many of its people are still playing.",
            _goes_a_round_too_far: "That is the next round's rate. To reach a round, a player "
            "refuses round_number - 1 offers.",
            _divides_by_the_whole_crowd: "That is a share of the whole crowd. Divide by those "
            "who are still playing.",
        },
        draw=_some_crowd,
    ),
]
