"""The exercises of notebook 07, Does War ever end?"""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

from ddlab import war
from ddlab._core.estimates import Z_95
from ddlab.exercises._answers import quote
from ddlab.exercises._exercise import Arguments, Exercise, Function
from ddlab.exercises._verdict import Verdict

Hands = tuple[list[int], list[int]]


def war_round(one: list[int], two: list[int], face_down: int) -> tuple[list[int], list[int]]:
    """Both hands after a round. The winner picks up their own cards, then the loser's."""
    up = 0  # The place of the face-up cards.
    while one[up] == two[up]:
        up += face_down + 1
    laid = up + 1
    if one[up] > two[up]:
        return one[laid:] + one[:laid] + two[:laid], two[laid:]
    return one[laid:], two[laid:] + two[:laid] + one[:laid]


def _deciding_place(one: list[int], two: list[int], face_down: int) -> int:
    return next(up for up in range(0, len(one), face_down + 1) if one[up] != two[up])


def _loses_the_war_cards(one: list[int], two: list[int], face_down: int) -> Hands:
    up = _deciding_place(one, two, face_down)
    return war_round(one[up:], two[up:], face_down)


def _doubles_the_war_cards(one: list[int], two: list[int], face_down: int) -> Hands:
    up = _deciding_place(one, two, face_down)
    if one[up] > two[up]:
        return one[1:] + one[: up + 1] + two[: up + 1], two[1:]
    return one[1:], two[1:] + two[: up + 1] + one[: up + 1]


def _fights_only_one_war(one: list[int], two: list[int], face_down: int) -> Hands:
    laid = face_down + 2 if one[0] == two[0] else 1
    if one[laid - 1] > two[laid - 1]:
        return one[laid:] + one[:laid] + two[:laid], two[laid:]
    return one[laid:], two[laid:] + two[:laid] + one[:laid]


def _picks_up_by_seat(one: list[int], two: list[int], face_down: int) -> Hands:
    up = _deciding_place(one, two, face_down)
    pot, rest_one, rest_two = one[: up + 1] + two[: up + 1], one[up + 1 :], two[up + 1 :]
    return (rest_one + pot, rest_two) if one[up] > two[up] else (rest_one, rest_two + pot)


def short_war(held_one: int, held_two: int, face_down: int) -> str:
    """After a tie: "fight" if both have the cards for a war, else "one", "two" or "draw"."""
    if min(held_one, held_two) >= face_down + 1:
        return "fight"
    if held_one == held_two:  # Both run out at the same moment.
        return "draw"
    return "one" if held_one > held_two else "two"


def _asks_player_one_first(held_one: int, held_two: int, face_down: int) -> str:
    if held_one <= face_down:
        return "two"
    return "one" if held_two <= face_down else "fight"


def _has_no_draw(held_one: int, held_two: int, face_down: int) -> str:
    return short_war(held_one, held_two, face_down).replace("draw", "two")


def _draws_when_both_are_short(held_one: int, held_two: int, face_down: int) -> str:
    both_short = max(held_one, held_two) <= face_down
    return "draw" if both_short else short_war(held_one, held_two, face_down)


def _forgets_the_face_up_card(held_one: int, held_two: int, face_down: int) -> str:
    return short_war(held_one, held_two, face_down - 1)


def aces_chance(aces: int) -> float:
    """The chance that a hand of 26 cards, out of 52, has exactly this many aces."""
    from math import comb

    hands = comb(4, aces) * comb(48, 26 - aces)  # Choose the aces, then the other cards.
    return hands / comb(52, 26)


def _tosses_a_coin_for_each_ace(aces: int) -> float:
    return math.comb(4, aces) / 16


def _forgets_to_choose_the_aces(aces: int) -> float:
    return aces_chance(aces) / math.comb(4, aces)


def _counts_the_hands(aces: int) -> float:
    return aces_chance(aces) * math.comb(52, 26)


def war_ending(one: list[int], two: list[int], limit: int) -> str:
    """How a game without ties ends, picking up by seat: "one", "two", "cycle" or "capped"."""
    seen = set()
    for _ in range(limit):
        seen.add((tuple(one), tuple(two)))
        pot = [one[0], two[0]]
        if one[0] > two[0]:
            one, two = one[1:] + pot, two[1:]
        else:
            one, two = one[1:], two[1:] + pot
        if not one or not two:
            return "one" if one else "two"
        if (tuple(one), tuple(two)) in seen:
            return "cycle"
    return "capped"


def _ending(now: Hands, limit: int, is_repeat: Callable[[Hands, list[Hands]], bool]) -> str:
    """Like `war_ending`, with another test of a position against the earlier ones."""
    earlier = []
    for _ in range(limit):
        earlier.append(now)
        now = _picks_up_by_seat(*now, face_down=0)
        if not all(now):
            return "one" if now[0] else "two"
        if is_repeat(now, earlier):
            return "cycle"
    return "capped"


def _never_looks_back(one: list[int], two: list[int], limit: int) -> str:
    return _ending((one, two), limit, lambda now, earlier: False)


def _remembers_only_the_deal(one: list[int], two: list[int], limit: int) -> str:
    return _ending((one, two), limit, lambda now, earlier: now == earlier[0])


def _remembers_only_the_sizes(one: list[int], two: list[int], limit: int) -> str:
    return _ending(
        (one, two), limit, lambda now, earlier: any(len(now[0]) == len(old) for old, _ in earlier)
    )


def _remembers_lists_that_change(one: list[int], two: list[int], limit: int) -> str:
    return _ending((one, two), limit, lambda now, earlier: True)


def _stops_a_round_early(one: list[int], two: list[int], limit: int) -> str:
    return war_ending(one, two, limit - 1)


def _sees_a_cycle_late(one: list[int], two: list[int], limit: int) -> str:
    ending = war_ending(one, two, limit)
    return war_ending(one, two, limit - 1) if ending == "cycle" else ending


def _forgets_the_deal(one: list[int], two: list[int], limit: int) -> str:
    return _ending((one, two), limit, lambda now, earlier: now in earlier[1:])


def _plays_a_round_more(one: list[int], two: list[int], limit: int) -> str:
    return war_ending(one, two, limit + 1)


def _calls_a_long_game_a_cycle(one: list[int], two: list[int], limit: int) -> str:
    return war_ending(one, two, limit).replace("capped", "cycle")


def my_pickup(pot: "list[war.Card]") -> "list[war.Card]":
    """Highest first if the pot has a king or an ace, and otherwise lowest first."""
    lowest_first = sorted(pot, key=lambda card: card.rank)
    if lowest_first[-1].rank >= 13:
        return lowest_first[::-1]
    return lowest_first


_ONLY_CARDS = "Return a list of the cards themselves, and not of their ranks or names."
_LOST = "A card went missing. After a war the pot has more than two cards, and you take them all."
_GAINED = "That has a card too many. Each card of the pot must be there once, and no other."
# A rule of one's own runs as plain Python, so the trial is short and endless games are cut off.
_TRIAL_GAMES, _TRIAL_SEED, _TRIAL_ROUNDS = 500, 7, 1_000


def _pickup_objection(arguments: Arguments, order: Any) -> str | None:
    if not (isinstance(order, list | tuple) and all(isinstance(c, war.Card) for c in order)):
        return f"gave {quote(order)}.\n{_ONLY_CARDS}"
    pot: list[war.Card] = arguments[0]
    given, returned = Counter(pot), Counter(order)
    if given == returned:
        return None
    return f"gave {quote(order)}.\n{_LOST if given - returned else _GAINED}"


def _against_highest_first(attempt: Function) -> Verdict:
    rules = war.Rules(pickup=(attempt, "high"), max_rounds=_TRIAL_ROUNDS)
    runs = war.simulate_full(rules, games=_TRIAL_GAMES, seed=_TRIAL_SEED, progress=False)
    outcomes = Counter(runs.games["outcome"])
    return _verdict_on_score(outcomes["one"], outcomes["two"], len(runs))


def _verdict_on_score(wins: int, losses: int, games: int) -> Verdict:
    """Only a lead beyond luck is correct."""
    won = wins + losses
    lines = [
        f"Your rule keeps the cards. In {games:,} games against highest first, with "
        f"{war.Rules().face_down} cards face down, it won {wins:,} and lost {losses:,}."
    ]
    if won < games:
        lines.append(
            f"The other {games - won:,} had no winner within {_TRIAL_ROUNDS:,} rounds, and are "
            "left out."
        )
    if won:
        luck = Z_95 * 0.5 / math.sqrt(won)  # How far an evenly matched rule strays from a half.
        lines.append(
            f"That is {wins / won:.1%}. By luck alone, a rule just as good as highest first "
            f"would score from {max(0.5 - luck, 0):.1%} to {min(0.5 + luck, 1):.1%}, "
            "19 times in 20."
        )
        if wins / won > 0.5 + luck:
            lines.append(
                "So yours seems better! If you tried many rules, one may have been lucky on these "
                "deals: confirm it with a new seed."
            )
            return Verdict("correct", "\n".join(lines))
        is_close = wins / won >= 0.5 - luck
        lines.append(
            "So it is too close to call." if is_close else "So highest first seems better."
        )
    lines.append('To pass, win by more than luck. For an idea: exercises.hint("my_pickup")')
    return Verdict("wrong", "\n".join(lines))


def _draw_pot(random: Random, size: int) -> Arguments:
    """A pot of the default game: eight more cards for each war."""
    return ([war.Card(n) for n in random.sample(range(52), 2 + 8 * (size // 4))],)


def _draw_round(random: Random, size: int) -> Arguments:
    face_down, wars = random.randint(0, 3), random.randint(0, size // 2)
    up = wars * (face_down + 1)
    while True:
        deck = random.sample([*range(2, 15)] * 4, 52)
        one, two = deck[: up + random.randint(1, 3)], deck[26 : 26 + up + random.randint(1, 3)]
        two[: up : face_down + 1] = one[: up : face_down + 1]
        if one[up] != two[up] and max(Counter(one + two).values()) <= 4:
            return one, two, face_down


def _draw_counts(random: Random, size: int) -> Arguments:
    few, many = random.randint(0, size), random.randint(0, 5 * size)
    return *random.sample((few, many), 2), random.randint(0, 5)


def _draw_game(random: Random, size: int) -> Arguments:
    ranks = random.sample(range(2, 15), 3 + size * 2 // 3)
    cut = random.randint(1, len(ranks) - 1)
    one, two = ranks[:cut], ranks[cut:]
    # Some limits fall just on the deciding round, and some just short of it.
    rounds = next((n for n in range(1, 40) if war_ending(one, two, n) != "capped"), 40)
    return one, two, random.choice((max(rounds - 1, 1), rounds, 50, 100))


_LAST_ROUND_COUNTS = (
    "This game is settled in the very last round that the limit allows. Play `limit` rounds, and "
    "look at the hands after each one, the last included."
)

EXERCISES = [
    Exercise(
        war_round,
        hint=(
            "Find the place of the deciding cards first: start at 0, and jump face_down + 1 places "
            "while the ranks there are equal. Everything up to and including that place is the pot."
        ),
        cases=[
            ([9, 3], [4, 7], 1),
            ([4, 7], [9, 3], 1),
            ([5, 2, 9, 6], [5, 14, 3, 7], 1),
            ([5, 2, 3, 4, 6, 8], [5, 9, 10, 11, 12, 7], 3),
            ([5, 2, 8, 3, 13, 6], [5, 4, 8, 14, 7, 9], 1),
            ([5, 2, 6], [5, 9, 7], 0),
        ],
        slips={
            _loses_the_war_cards: (
                "Some cards went missing. The winner takes the tied and face-down cards as well."
            ),
            _doubles_the_war_cards: (
                "Some cards were doubled. Every card in the pot must leave the hand it came from."
            ),
            _fights_only_one_war: "One war works. A war can tie again, so use while and not if.",
            _picks_up_by_seat: "When player two wins, player two's own cards go underneath first.",
        },
        draw=_draw_round,
    ),
    Exercise(
        short_war,
        hint=(
            "A war takes face_down + 1 cards from each player. If either has fewer, "
            "compare the two counts: the smaller hand runs out first."
        ),
        cases=[
            (25, 25, 3),
            (4, 46, 3),
            (48, 2, 3),
            (3, 47, 3),
            (0, 50, 0),
            *product(range(6), range(6), range(4)),
        ],
        slips={
            _asks_player_one_first: (
                "Both players can be short at once, and then player one should not lose just for "
                "being asked first. Compare the two counts."
            ),
            _has_no_draw: "When both players run out at the same moment, it is a draw.",
            _draws_when_both_are_short: (
                "Cards are laid one at a time, so it is a draw only if both run out together."
            ),
            _forgets_the_face_up_card: "A war needs one more card, the one that is turned up.",
        },
        draw=_draw_counts,
    ),
    Exercise(
        aces_chance,
        hint=(
            "Multiply the ways to choose the aces from 4 by the ways to choose the rest of the "
            "hand from 48. Then divide by the number of all hands, math.comb(52, 26)."
        ),
        cases=[(0,), (1,), (2,), (3,), (4,)],
        slips={
            _tosses_a_coin_for_each_ace: (
                "Close, but aces are not coins: each one you get leaves less room for the next."
            ),
            _forgets_to_choose_the_aces: "Which of the aces? Multiply by math.comb(4, aces).",
            _counts_the_hands: "That is the number of such hands. Divide by the number of all.",
        },
    ),
    Exercise(
        war_ending,
        hint=(
            "Loop with for _ in range(limit). Before each round, add (tuple(one), tuple(two)) to "
            "a set. After it, look for an empty hand, and then for the new position in the set."
        ),
        cases=[
            ([3, 5], [2, 4], 50),
            ([3, 4], [2, 5], 50),
            ([4, 3], [2, 5], 50),
            ([2, 5], [4, 3], 50),
            ([4, 2, 7], [6, 3, 5], 50),
            ([4, 2, 7], [6, 3, 5], 10),
        ],
        slips={
            _never_looks_back: (
                "But for the limit, this game would never stop. Remember each position, "
                "and notice when one comes back."
            ),
            _remembers_only_the_deal: (
                "A loop need not pass through the first position. Remember all of them."
            ),
            _remembers_only_the_sizes: (
                "A position is more than the sizes of the hands. Remember the cards, in order."
            ),
            _remembers_lists_that_change: (
                "Every position seems to be a repeat. Store copies, such as tuple(one), "
                "and look a position up before you store it."
            ),
            _stops_a_round_early: _LAST_ROUND_COUNTS,
            _sees_a_cycle_late: _LAST_ROUND_COUNTS,
            _forgets_the_deal: "The deal is a position too. Remember it before the first round.",
            _plays_a_round_more: "That result takes one round more than the limit allows.",
            _calls_a_long_game_a_cycle: (
                'Only a repeated position proves a cycle. A game that runs out of time is "capped".'
            ),
        },
        draw=_draw_game,
    ),
    Exercise(
        my_pickup,
        hint=(
            "Start from sorted(pot, key=lambda card: card.rank), which is lowest first. Most pots "
            "have just two cards. Try highest first when the best card is very high, and lowest "
            "first when it is not. How high is high enough?"
        ),
        cases=[([war.Card("9H"), war.Card("4S")],)],
        draw=_draw_pot,
        objection=_pickup_objection,
        judge=_against_highest_first,
        works_in_place=True,  # The game hands over a list of its own, so sorting it does no harm.
    ),
]
