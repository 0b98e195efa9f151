"""Exercises for "Deal or no deal?": utility, looking ahead, the wager and the swap."""

import math
from itertools import combinations
from random import Random
from statistics import fmean

from ddlab.exercises._draws import prizes
from ddlab.exercises._exercise import Arguments, Exercise


def sure_sum(amounts: list[float], wealth: float) -> float:
    """The certainty equivalent of equally likely amounts, for utility sqrt(wealth + amount)."""
    import math

    utilities = [math.sqrt(wealth + amount) for amount in amounts]
    expected = sum(utilities) / len(utilities)
    return expected**2 - wealth  # Undo the square root, then undo adding the wealth.


def _averages_the_money(amounts: list[float], wealth: float) -> float:
    return fmean(amounts)


def _stays_in_utility(amounts: list[float], wealth: float) -> float:
    return fmean(math.sqrt(wealth + amount) for amount in amounts)


def _counts_wealth_as_winnings(amounts: list[float], wealth: float) -> float:
    return sure_sum(amounts, wealth) + wealth


def _ignores_wealth(amounts: list[float], wealth: float) -> float:
    return sure_sum(amounts, 0)


def playing_on(amounts: list[float], share: float) -> float:
    """The expected square-root utility of No Deal with three amounts left.

    One more case will be opened, and the banker will then offer `share` of the mean.
    """
    import math
    from itertools import combinations

    worths = []
    for first, second in combinations(amounts, 2):
        take = math.sqrt(share * (first + second) / 2)
        keep = (math.sqrt(first) + math.sqrt(second)) / 2
        worths.append(max(take, keep))  # You choose after seeing which pair is left.
    return sum(worths) / len(worths)


def _skips_the_last_offer(amounts: list[float], share: float) -> float:
    return fmean(map(math.sqrt, amounts))


def _always_deals(amounts: list[float], share: float) -> float:
    return fmean(math.sqrt(share * fmean(pair)) for pair in combinations(amounts, 2))


def _chooses_too_soon(amounts: list[float], share: float) -> float:
    return max(_always_deals(amounts, share), _skips_the_last_offer(amounts, share))


def wheel_mean(slots: list[float], passes: int) -> float:
    """The mean of a wheel once its lowest `passes` slots have been turned into 1."""
    improved = [1] * passes + sorted(slots)[passes:]
    return sum(improved) / len(improved)


def _does_not_sort(slots: list[float], passes: int) -> float:
    return fmean([1] * passes + slots[passes:])


def _adds_slots(slots: list[float], passes: int) -> float:
    return fmean([1] * passes + slots)


def _removes_slots(slots: list[float], passes: int) -> float:
    return fmean(sorted(slots)[passes:])


def swap_chance(cases: int, host_knows: bool) -> float:
    """The chance that swapping wins the top prize, given that it is in one of the last two."""
    yours = 1 / cases
    # A host who knows always leaves the prize shut. Blind luck spares it once in cases - 1.
    spared = 1 if host_knows else 1 / (cases - 1)
    other = (1 - yours) * spared
    return other / (yours + other)


def _always_even(cases: int, host_knows: bool) -> float:
    return 1 / 2


def _always_monty_hall(cases: int, host_knows: bool) -> float:
    return (cases - 1) / cases


def _always_three_doors(cases: int, host_knows: bool) -> float:
    return 2 / 3 if host_knows else 1 / 2


def _counts_every_game(cases: int, host_knows: bool) -> float:
    return (cases - 1 if host_knows else 1) / cases


def _draw_gamble(random: Random, size: int) -> Arguments:
    return prizes(random, size + 1), random.choice((0, 10, 100, 2_500, 10_000))


def _draw_last_three(random: Random, size: int) -> Arguments:
    return prizes(random, 3), random.randint(3, 20) / 20


def _draw_wheel(random: Random, size: int) -> Arguments:
    slots = random.choices((0, 0, 0.25, 0.5, 0.75, 1, 1.5, 2, 5), k=size + 1)
    # As on the real wheels, a pass always has a losing slot to improve.
    return slots, random.randint(0, sum(slot < 1 for slot in slots))


EXERCISES: list[Exercise] = [
    Exercise(
        sure_sum,
        "Average sqrt(wealth + amount) over the amounts. Squaring that gives a total fortune, and "
        "part of that fortune was the player's already.",
        [([100, 10_000], 0), ([0, 300], 100), ([1, 500, 75_000], 10_000), ([50], 20)],
        {
            _averages_the_money: "That is the mean. Take the square roots first, and average them.",
            _stays_in_utility: "That is the expected utility. Now turn it back into money.",
            _counts_wealth_as_winnings: "That includes what the player already had. Subtract "
            "the wealth at the end.",
            _ignores_wealth: "Add the wealth to each amount before you take its square root.",
        },
        draw=_draw_gamble,
    ),
    Exercise(
        playing_on,
        "For each of the three pairs that could be left, work out the utility of the offer and "
        "the expected utility of keeping your case. Keep the larger, then average the three.",
        [([400, 10_000, 25_000], 0.9), ([100, 400, 900], 0.5), ([1, 100, 10_000], 1)],
        {
            _skips_the_last_offer: "That is the worth of keeping your case to the end. There is "
            "one more offer to come, and you may want it.",
            _always_deals: "You are free to refuse the last offer. Take the better choice for "
            "each pair.",
            _chooses_too_soon: "You decide after you see the pair, so max() goes inside the loop.",
        },
        draw=_draw_last_three,
    ),
    Exercise(
        wheel_mean,
        "Sort the slots, so that the lowest come first. Replace the first `passes` of them with "
        "1, and take the mean of the whole wheel.",
        [([0, 0, 0, 0, 0, 0, 2.5, 5], 3), ([2, 0, 0.5, 1.5], 1), ([3, 0.5, 0], 2), ([0, 3], 0)],
        {
            _does_not_sort: "The slots can come in any order. Sort them to find the lowest.",
            _adds_slots: "A pass changes a slot that is there already: the wheel does not grow.",
            _removes_slots: "A bad slot is not taken away. It stays on the wheel, and pays 1.",
        },
        draw=_draw_wheel,
    ),
    Exercise(
        swap_chance,
        "Think of every place where the prize could start. In how many does a host who knows "
        "leave it in the other case? If nobody knows, does anything set the last two cases apart?",
        [(cases, host_knows) for cases in range(2, 101) for host_knows in (True, False)],
        {
            _always_even: "Two cases need not be equally likely. A host who knows steers around "
            "the prize, and so points to it.",
            _always_monty_hall: "That holds only if the host knows. Opening blindly favours "
            "neither of the last two cases.",
            _always_three_doors: "2/3 is the answer for three cases. With more, your first pick "
            "is wrong more often.",
            _counts_every_game: "Count only the games in which the prize reached the last two.",
        },
    ),
]
