"""Full War as a compiled loop. It must agree with `plain.py` move for move.

A game is an array of ranks, with one stretch for each player, and a `Position` that says where
the hands are in it. A hand creeps along its stretch: cards leave at `top` and join at `end`.
Places are cast with `uint64` so that Numba need not test them for being negative.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from ddlab._core.chance import Keys, shuffle, word
from ddlab._core.kernels import helper, kernel, large_helper
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._full.rules import MOST_IN_HAND, SHORTS, Rules, pickups_of
from ddlab.war._outcomes import OUTCOMES

Ranks = NDArray[np.int16]

# Compiled code works in numbers, so each name has a code.
RANDOM = PICKUPS.index("random")
WINNER = PICKUPS.index("winner")
ALTERNATE = PICKUPS.index("alternate")
HIGH = PICKUPS.index("high")
LOW = PICKUPS.index("low")
SHORT_LOSES = SHORTS.index("lose")
SHORT_DRAWS = SHORTS.index("draw")
SHORT_MATCHES = SHORTS.index("match")
ONE = OUTCOMES.index("one")
TWO = OUTCOMES.index("two")
DRAW = OUTCOMES.index("draw")
CYCLE = OUTCOMES.index("cycle")
CAPPED = OUTCOMES.index("capped")
GOING = -1

# Results have a row for each of these, and a column for each game.
RESULT_ROWS = ("outcome", "rounds", "battles", "plays", "wars")
OUTCOME_ROW = RESULT_ROWS.index("outcome")
ROUNDS_ROW = RESULT_ROWS.index("rounds")
BATTLES_ROW = RESULT_ROWS.index("battles")
PLAYS_ROW = RESULT_ROWS.index("plays")
WARS_ROW = RESULT_ROWS.index("wars")

FIRST_TRY = 1_500  # Rounds. Most games have ended by then, or are in their cycle.
_STRIDE = 32  # Rounds played between two looks for the first repeat.
_CREEP = 2 * MOST_IN_HAND  # How far a hand moves before it is put back at the start.
_STRETCH = 8 * MOST_IN_HAND  # Room for that, every card, the largest pot and 64 plain rounds.


class RuleCodes(NamedTuple):
    face_down: int
    pickup_one: int
    pickup_two: int
    reshuffle: bool
    short: int
    max_rounds: int


class Span(NamedTuple):
    """Where a hand is in the array."""

    top: int
    pile: int  # With reshuffling, where the won cards begin.
    end: int


class Position(NamedTuple):
    one: Span
    two: Span
    outcome: int
    rounds: int
    wars: int
    down_plays: int  # Plays that were not battles.
    draws: int  # Random numbers used by shuffles.


def rule_codes(rules: Rules) -> RuleCodes:
    face_down = min(rules.face_down, 2 * MOST_IN_HAND)  # Any more acts the same.
    one, two = map(PICKUPS.index, pickups_of(rules))
    short = SHORTS.index(rules.short)
    return RuleCodes(face_down, one, two, rules.reshuffle, short, rules.max_rounds)


@kernel
def play_games(
    ones: Ranks, twos: Ranks, shuffles: Keys, coins: Keys, options: RuleCodes
) -> NDArray[np.int64]:
    """The `RESULT_ROWS`, for hands given one row a game."""
    results = np.empty((len(RESULT_ROWS), len(coins)), np.int64)
    cards = np.empty(2 * _STRETCH, np.int16)
    for game in range(len(coins)):
        start = _deal(cards, ones[game], twos[game])
        end = _play(cards, start, (shuffles[game], coins[game]), options, options.max_rounds)
        _write_result(results, game, end)
    return results


@kernel
def play_games_that_may_cycle(
    ones: Ranks, twos: Ranks, shuffles: Keys, coins: Keys, options: RuleCodes
) -> NDArray[np.int64]:
    """Like `play_games`, but a game stops at the first position that repeats.

    Both steps are written out here, since each helper that calls `_play` would compile it again.
    """
    results = np.empty((len(RESULT_ROWS), len(coins)), np.int64)
    cards, old_cards = np.empty(2 * _STRETCH, np.int16), np.empty(2 * _STRETCH, np.int16)
    cap = options.max_rounds
    for game in range(len(coins)):
        one, two, keys = ones[game], twos[game], (shuffles[game], coins[game])

        # Find the cycle's length. Brent's method compares with one old position, renewed at
        # doubling intervals. It may take three times as many rounds as the first repeat.
        now = _play(cards, _deal(cards, one, two), keys, options, min(FIRST_TRY, cap))
        old, period = _copied(cards, now, old_cards), 0
        while not period and now.outcome == GOING and now.rounds < 3 * cap:
            now, is_done = _quick_round(cards, now, options)
            if not is_done:
                now = _play(cards, now, keys, options, now.rounds + 1)
            if now.outcome == GOING and _same(cards, now, old_cards, old):
                period = now.rounds - old.rounds
            elif now.rounds > 2 * old.rounds:
                old = _copied(cards, now, old_cards)
        if not period and now.rounds < cap:
            _write_result(results, game, now)
            continue

        # Play again up to the cap. A copy that is one period behind matches from the repeat on,
        # so look in long strides, and then again round by round within the last stride.
        earliest = period or cap
        for stride in (_STRIDE, 1):
            now, old = _deal(cards, one, two), _deal(old_cards, one, two)
            while now.outcome == GOING and now.rounds < cap:
                now = _play(cards, now, keys, options, min(max(now.rounds + stride, earliest), cap))
                if 0 < period <= now.rounds:
                    old = _play(old_cards, old, keys, options, now.rounds - period)
                    if _same(cards, now, old_cards, old):
                        now = _cycled(now)
            earliest = max(earliest, now.rounds - stride)
        _write_result(results, game, now)
    return results


@helper
def _quick_round(cards: Ranks, now: Position, options: RuleCodes) -> tuple[Position, bool]:
    """Play the next round if it is a plain one, which costs less than a call of `_play`."""
    one, two, outcome, rounds, wars, down_plays, draws = now
    has_room = one.top <= _CREEP and two.top <= _STRETCH + _CREEP
    can_go_on = min(one.end - one.top, two.end - two.top) > 1
    one, two, played = _plain_rounds(cards, one, two, int(has_room and can_go_on), 0, options)
    return Position(one, two, outcome, rounds + played, wars, down_plays, draws), played > 0


@helper
def _copied(cards: Ranks, now: Position, old_cards: Ranks) -> Position:
    for hand in (now.one, now.two):
        for place in range(hand.top, hand.end):
            old_cards[uint64(place)] = cards[uint64(place)]
    return now


@helper
def _cycled(now: Position) -> Position:
    return Position(now.one, now.two, CYCLE, now.rounds, now.wars, now.down_plays, now.draws)


@helper
def _same(cards: Ranks, now: Position, old_cards: Ranks, old: Position) -> bool:
    if now.one.end - now.one.top != old.one.end - old.one.top:
        return False
    for hand, old_hand in ((now.one, old.one), (now.two, old.two)):
        for k in range(hand.end - hand.top):
            if cards[uint64(hand.top + k)] != old_cards[uint64(old_hand.top + k)]:
                return False
    return True


@helper
def _write_result(results: NDArray[np.int64], game: int, end: Position) -> None:
    results[OUTCOME_ROW, game] = CAPPED if end.outcome == GOING else end.outcome
    results[ROUNDS_ROW, game] = end.rounds
    results[BATTLES_ROW, game] = end.rounds + end.wars
    results[PLAYS_ROW, game] = end.rounds + end.wars + end.down_plays
    results[WARS_ROW, game] = end.wars


@helper
def _deal(cards: Ranks, ones: Ranks, twos: Ranks) -> Position:
    for place in range(len(ones)):
        cards[place] = ones[place]
    for place in range(len(twos)):
        cards[_STRETCH + place] = twos[place]
    end = _STRETCH + len(twos)
    return Position(Span(0, len(ones), len(ones)), Span(_STRETCH, end, end), GOING, 0, 0, 0, 0)


@large_helper
def _play(
    cards: Ranks, start: Position, keys: Any, options: RuleCodes, last_round: int
) -> Position:
    """Play until the game ends, or `last_round` is done."""
    one, two, outcome, rounds, wars, down_plays, draws = start
    (shuffle_key, coin_key), coins = keys, np.int64(0)
    while outcome == GOING:
        if one.top == one.end or two.top == two.end:
            outcome = who_has_more(one.end - one.top, two.end - two.top)
            break
        if rounds == last_round:
            break
        if one.top > _CREEP or two.top > _STRETCH + _CREEP:
            one, two = _moved(cards, one, 0), _moved(cards, two, _STRETCH)
        if options.reshuffle:
            one, draws = _ready(cards, one, 1, shuffle_key, draws)
            two, draws = _ready(cards, two, 1, shuffle_key, draws)

        if cards[uint64(one.top)] != cards[uint64(two.top)]:
            plays = rounds + wars + down_plays
            most = min(last_round - rounds, 64 - (plays & 63))  # A word holds 64 coins.
            if options.reshuffle:
                most = min(most, one.pile - one.top, two.pile - two.top)
            if options.pickup_one == RANDOM or options.pickup_two == RANDOM:
                coins = np.int64(word(coin_key, plays >> 6)) >> (plays & 63)
            one, two, played = _plain_rounds(cards, one, two, most, coins, options)
            rounds += played
        else:
            now = Position(one, two, outcome, rounds, wars, down_plays, draws)
            one, two, outcome, rounds, wars, down_plays, draws = _war(
                cards, now, shuffle_key, options
            )
    return Position(one, two, outcome, rounds, wars, down_plays, draws)


@helper
def _plain_rounds(
    cards: Ranks, one: Span, two: Span, most: int, coins: Any, options: RuleCodes
) -> tuple[Span, Span, int]:
    """Play up to `most` rounds, stopping at a tie or an empty hand.

    Who wins cannot be predicted, so there is no `if` on it: the pot is written under both hands,
    and only the winner's end moves past it.
    """
    # For each player, a bit a round: 1 puts one's card second if that player wins. -1 is all 1s.
    pickup_one, pickup_two = options.pickup_one, options.pickup_two
    bits_one = coins if pickup_one == RANDOM else -int(pickup_one == LOW)
    bits_two = coins if pickup_two == RANDOM else -int(pickup_two in (WINNER, HIGH))
    end_one, end_two, played = one.end, two.end, 0
    while played < most and one.top + played < end_one and two.top + played < end_two:
        mine, yours = cards[uint64(one.top + played)], cards[uint64(two.top + played)]
        if mine == yours:
            break
        two_wins = int(yours > mine)
        later_one, later_two = (bits_one >> played) & 1, (bits_two >> played) & 1
        cards[uint64(end_one + later_one)] = cards[uint64(end_two + later_two)] = mine
        cards[uint64(end_one + 1 - later_one)] = cards[uint64(end_two + 1 - later_two)] = yours
        end_one, end_two, played = end_one + 2 - 2 * two_wins, end_two + 2 * two_wins, played + 1
    return (
        Span(one.top + played, one.pile, end_one),
        Span(two.top + played, two.pile, end_two),
        played,
    )


@large_helper
def _war(cards: Ranks, start: Position, key: Any, options: RuleCodes) -> Position:
    """Play a round that begins with a tie. Cards laid stay where they are until it is won."""
    one, two, _, rounds, wars, down_plays, draws = start
    needed, laid_one, laid_two = options.face_down + 1, 1, 1
    mine = yours = 0
    while mine == yours:
        wars += 1
        more_one = min(one.end - one.top - laid_one, needed)
        more_two = min(two.end - two.top - laid_two, needed)
        fewest = min(more_one, more_two)
        if fewest < needed:
            if options.short == SHORT_DRAWS:
                return Position(one, two, DRAW, rounds, wars, down_plays, draws)
            if options.short == SHORT_LOSES or fewest == 0:
                outcome = who_has_more(more_one, more_two)
                return Position(one, two, outcome, rounds, wars, down_plays + fewest, draws)
            if options.short == SHORT_MATCHES:  # Under "last_card", each lays what they can.
                more_one = more_two = fewest
        laid_one, laid_two, down_plays = (
            laid_one + more_one,
            laid_two + more_two,
            down_plays + fewest - 1,
        )
        if options.reshuffle:
            one, draws = _ready(cards, one, laid_one, key, draws)
            two, draws = _ready(cards, two, laid_two, key, draws)
        mine, yours = cards[uint64(one.top + laid_one - 1)], cards[uint64(two.top + laid_two - 1)]

    two_wins, size = int(yours > mine), laid_one + laid_two
    under = one.end + (two.end - one.end) * two_wins
    pickup = options.pickup_two if two_wins else options.pickup_one
    _collect(cards, under, (one.top, laid_one), (two.top, laid_two), two_wins, pickup)
    if pickup == RANDOM:
        draws = shuffle(cards, under, size, key, draws)
    one = Span(one.top + laid_one, one.pile, one.end + size - size * two_wins)
    two = Span(two.top + laid_two, two.pile, two.end + size * two_wins)
    return Position(one, two, GOING, rounds + 1, wars, down_plays, draws)


@large_helper
def _collect(cards: Ranks, under: int, ones: Any, twos: Any, two_wins: int, pickup: int) -> None:
    """Copy the pot to `under`. `ones` and `twos` say where each one's cards are, and how many."""
    (top_one, laid_one), (top_two, laid_two) = ones, twos
    if pickup in (ALTERNATE, RANDOM):
        # Working each place out with `min` would take Numba 0.61 many seconds to compile.
        for k in range(max(laid_one, laid_two)):
            if k < laid_one:
                cards[uint64(under)], under = cards[uint64(top_one + k)], under + 1
            if k < laid_two:
                cards[uint64(under)], under = cards[uint64(top_two + k)], under + 1
        return
    # "seat" puts one's cards first. "winner" may change that, and "high" and "low" then sort.
    two_first = (pickup == WINNER) * two_wins
    _copy(cards, top_one, under + laid_two * two_first, laid_one)
    _copy(cards, top_two, under + laid_one * (1 - two_first), laid_two)
    if pickup in (HIGH, LOW):
        _sort(cards, under, under + laid_one + laid_two, 1 if pickup == HIGH else -1)


@helper
def _sort(cards: Ranks, start: int, end: int, sign: int) -> None:
    """Highest first, or with a sign of -1 lowest first: an insertion sort with no `if` to guess."""
    for last in range(start + 1, end):
        carried = sign * cards[uint64(last)]
        for place in range(start, last):
            here = sign * cards[uint64(place)]
            cards[uint64(place)], carried = sign * max(here, carried), min(here, carried)
        cards[uint64(last)] = sign * carried


@helper
def _copy(cards: Ranks, source: int, target: int, count: int) -> None:
    for k in range(count):
        cards[uint64(target + k)] = cards[uint64(source + k)]


@helper
def _ready(cards: Ranks, hand: Span, count: int, key: Any, draws: int) -> tuple[Span, int]:
    """The hand with its won pile shuffled in, if laying `count` cards would reach it."""
    if hand.top + count <= hand.pile:
        return hand, draws
    draws = shuffle(cards, hand.pile, hand.end - hand.pile, key, draws)
    return Span(hand.top, hand.end, hand.end), draws


@large_helper
def _moved(cards: Ranks, hand: Span, start: int) -> Span:
    _copy(cards, hand.top, start, hand.end - hand.top)
    return Span(start, start + hand.pile - hand.top, start + hand.end - hand.top)


@helper
def who_has_more(one: int, two: int) -> int:
    return DRAW if one == two else ONE if one > two else TWO
