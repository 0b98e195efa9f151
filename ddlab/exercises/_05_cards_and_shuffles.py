"""The exercises of notebook 05, Cards and shuffles."""

import inspect
from collections import Counter, deque
from itertools import permutations
from random import Random
from typing import Any

import numpy as np

from ddlab import war
from ddlab.exercises._answers import is_number, quote
from ddlab.exercises._exercise import Arguments, Exercise, Function
from ddlab.exercises._verdict import Verdict


def card_name(number: int) -> str:
    """The name of a card from 0 to 51, such as "AH" for 12."""
    ranks, suits = "23456789TJQKA", "HDCS"
    return ranks[number % 13] + suits[number // 13]


def _names_the_suit_first(number: int) -> str:
    return card_name(number)[::-1]


def _groups_cards_in_fours(number: int) -> str:
    return "23456789TJQKA"[number // 4] + "HDCS"[number % 4]


def _counts_from_one(number: int) -> str:
    return card_name(number - 1)


def card_number(name: str) -> int:
    """The number of a card written like "AH", "Th" or "10h"."""
    ranks, suits = "23456789TJQKA", "HDCS"
    name = name.upper().replace("10", "T")
    return 13 * suits.index(name[1]) + ranks.index(name[0])


def _reads_ten_as_two_characters(name: str) -> int:
    rank, suit = name[0].upper(), name[1].upper()
    return 13 * "HDCS".index(suit) + "23456789TJQKA".index(rank)


def _reads_ten_as_another_card(name: str) -> int:
    name = name.upper()
    return 13 * "HDCS".index(name[-1]) + "23456789TJQKA".find(name[0])


def _reads_only_capitals(name: str) -> int:
    rank, suit = name[:-1].replace("10", "T"), name[-1]
    return 13 * "HDCS".index(suit) + "23456789TJQKA".index(rank)


def _adds_the_face_value(name: str) -> int:
    return card_number(name) + 2


def same_cards(before: list[int], after: list[int]) -> bool:
    """Whether two piles hold the same cards, each as often, in any order."""
    return sorted(before) == sorted(after)


def _compares_the_order(before: list[int], after: list[int]) -> bool:
    return before == after


def _compares_the_sizes(before: list[int], after: list[int]) -> bool:
    return len(before) == len(after)


def _compares_the_sets(before: list[int], after: list[int]) -> bool:
    return set(before) == set(after)


def _misses_an_extra_card(before: list[int], after: list[int]) -> bool:
    return Counter(before) <= Counter(after)


def _counts_only_the_old_cards(before: list[int], after: list[int]) -> bool:
    return all(before.count(card) == after.count(card) for card in before)


def _compares_the_sums(before: list[int], after: list[int]) -> bool:
    return sum(before) == sum(after)


def fair_shuffle(cards: list[int]) -> list[int]:
    """Shuffle the list so that every order is equally likely, and return it."""
    import random

    for place in range(len(cards)):
        pick = random.randrange(place, len(cards))  # This place, or any later one.
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


_ANY_CARD = (
    "That is the pattern of swapping with any card. Leave the settled places alone: "
    "pick only from this place onwards."
)
_NEVER_IN_PLACE = (
    "No card ever stayed where it began. A fair shuffle allows that, "
    "so let a place be swapped with itself."
)
_OVERWRITTEN = (
    "A card was lost or doubled. Swap in one step, as in a, b = b, a, "
    "so that neither card is overwritten."
)


def _objection_to_order(arguments: Arguments, order: Any) -> str | None:
    (cards,) = arguments
    if not isinstance(order, list | tuple | deque | np.ndarray) or not all(map(is_number, order)):
        return f"gave {quote(order)}, which is not a list of cards."
    if sorted(order) == sorted(cards):
        return None
    overwritten = len(order) == len(cards) and set(order) < set(cards)
    advice = _OVERWRITTEN if overwritten else "It must hold the cards that it was given, each once."
    return f"gave {quote(order)}.\n{advice}"


def _borrows_a_shuffle(attempt: Function) -> bool:
    """Whether it names a `shuffle` that is not a function of the student's own."""
    if not inspect.isfunction(attempt):
        return False
    own = inspect.isfunction(attempt.__globals__.get("shuffle"))
    return "shuffle" in attempt.__code__.co_names and not own


def _judge_shuffle(attempt: Function) -> Verdict:
    """Test three cards, where a fault is easy to name, and then a whole deck."""
    if _borrows_a_shuffle(attempt):
        fault = "fair_shuffle(...) calls a ready-made shuffle. Here, write the swaps yourself."
        return Verdict("wrong", fault)
    orders = Counter[tuple[int, ...]]()

    def recorded(cards: list[int]) -> list[int]:
        order = list(attempt(cards))
        orders[tuple(order)] += 1
        return order

    for size, trials, shown in (3, 12_000, "[0, 1, 2]"), (52, 2_000, "list(range(52))"):
        orders.clear()
        check = war.check_shuffle(recorded, cards=size, trials=trials, seed=1, progress=False)
        if not check.passed:
            fault = f"fair_shuffle({shown}) was biased in {trials:,} tries."
            return Verdict("wrong", f"{fault}\n{_bias_advice(orders, size)}")
    return Verdict("correct", "")


def _bias_advice(counts: Counter[tuple[int, ...]], size: int) -> str:
    if len(counts) == 1:
        return f"It gave {quote(list(*counts))} every time."
    if all(card != place for order in counts for place, card in enumerate(order)):
        return _NEVER_IN_PLACE
    if size > 3:
        return "It is fair on three cards, so look for what changes with a longer list."
    orders = list(permutations(range(size)))
    tally = ", ".join(f"{list(order)}: {counts[order]:,}" for order in orders)
    # Swapping with any card reaches three orders by 4 of its 27 paths, and three by 5.
    paths = sorted(round(27 * counts[order] / counts.total()) for order in orders)
    advice = _ANY_CARD if paths == [4, 4, 4, 5, 5, 5] else "These counts should be nearly equal."
    return f"{tally}.\n{advice}"


_EXTRA_CARD = "You notice a lost card, but `after` may also have gained one. Check both ways."
_TEN = '"10H" and "TH" are the same card. Replace "10" with "T" before you take the name apart.'


def _draw_piles(random: Random, size: int) -> Arguments:
    cards = range(random.choice((size + 2, 52)))
    before = random.choices(cards, k=size)
    after, new = random.sample(before, size), random.choice(cards)
    variants = [after, after, [*after, new], [*after, after[0]], [new, *after[1:]]]
    if size > 1:
        variants += [after[1:], [after[1], *after[1:]]]
    return before, random.choice(variants)


def _draw_cards(random: Random, size: int) -> Arguments:
    return (random.sample(range(52), size + 1),)


EXERCISES = [
    Exercise(
        card_name,
        hint='number % 13 is a place in "23456789TJQKA", and number // 13 is a place in "HDCS".',
        cases=[(number,) for number in range(52)],
        slips={
            _names_the_suit_first: "Both letters are right. Put the rank first, then the suit.",
            _groups_cards_in_fours: (
                "That is a good code, but not this one. Here all 13 hearts come first, "
                "so divide by 13 and not by 4."
            ),
            _counts_from_one: "The cards count from 0, as Python does. There is no 1 to take off.",
        },
    ),
    Exercise(
        card_number,
        hint=(
            'Tidy the name first, with .upper() and .replace("10", "T"). Then "HDCS".index(suit) '
            "says how many whole suits of 13 come before this card."
        ),
        cases=[(rank + suit,) for rank in (*"23456789TJQKAtjqka", "10") for suit in "HDCShdcs"],
        slips={
            _reads_ten_as_two_characters: f"A ten can be three characters long. {_TEN}",
            _reads_ten_as_another_card: f'.find gives -1 when it cannot find "1". {_TEN}',
            _reads_only_capitals: "Capitals work. Use .upper() so that small letters work too.",
            _adds_the_face_value: "Use the rank's place in the row: a two adds 0, not 2.",
        },
    ),
    Exercise(
        same_cards,
        hint="Put both piles into the same order with sorted(), and then compare them.",
        cases=[
            ([0, 1, 2], [0, 1, 2]),
            ([0, 1, 2], [2, 0, 1]),
            ([0, 1, 2], [0, 1]),
            ([0, 1, 2], [0, 1, 1]),
            ([0, 1, 2], [1, 1, 1]),
            ([0, 1, 2], [0, 1, 2, 2]),
            ([5, 5, 9], [5, 9, 9]),
            # Alike in their sets, sizes and sums, and then in their sums of squares too.
            ([0, 0, 1, 2, 2], [0, 1, 1, 1, 2]),
            ([0, 0, 1, 2, 2, 2, 2, 3], [0, 1, 1, 1, 1, 2, 3, 3]),
        ],
        slips={
            _compares_the_order: "A shuffled pile still holds the same cards. Sort both first.",
            _compares_the_sizes: "One card lost and another doubled leaves the size unchanged.",
            _compares_the_sets: "A set forgets repeats, so it misses a doubled card. Try sorted().",
            _misses_an_extra_card: _EXTRA_CARD,
            _counts_only_the_old_cards: _EXTRA_CARD,
            _compares_the_sums: "Different cards can have the same sum. Compare the cards.",
        },
        draw=_draw_piles,
    ),
    Exercise(
        fair_shuffle,
        hint=(
            "For each place in turn, swap its card with the one at "
            "random.randrange(place, len(cards)). Return the list at the end."
        ),
        cases=[([0, 1, 2],), (list(range(52)),)],
        judge=_judge_shuffle,
        objection=_objection_to_order,
        works_in_place=True,
        draw=_draw_cards,
    ),
]
