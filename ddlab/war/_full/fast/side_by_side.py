"""Optional: a faster way to simulate the default rules and their like. A reader can skip it.

It gives just what `compiled.py` gives, and is used only where `can_play` says so.

At each *tick*, every game (a *lane*) lays one card from each hand. The top cards of all lanes are
thus in the same row of `cards`, and the processor compares dozens of them in one instruction.

Only wars and endings are handled lane by lane. A war's cards take some ticks to go by, so a lane
that ties can wait: every few ticks the waiting lanes are settled together, and each then rests
until the last of its war's cards has passed.

Place k of player p's hand is row top + 2 × k + p. Indexes are cast with `uint64` so that Numba
need not test them for being negative.
"""

from dataclasses import replace

import numpy as np
from numpy import uint8, uint64
from numpy.typing import NDArray

from ddlab._core.chance import Keys, below, below_many, skipping, word
from ddlab._core.kernels import can_compile, helper, kernel
from ddlab.war._cards.card import DECK_SIZE
from ddlab.war._full.fast.compiled import (
    BATTLES_ROW,
    CAPPED,
    DRAW,
    GOING,
    OUTCOME_ROW,
    PLAYS_ROW,
    RESULT_ROWS,
    ROUNDS_ROW,
    WARS_ROW,
    who_has_more,
)
from ddlab.war._full.rules import Rules

Bytes = NDArray[np.uint8]
Counts = NDArray[np.int64]

_LANES = 128
_CREEP = 64  # How far the top moves before every hand is put back at the start.
_OUT_OF_THE_WAY = 4 * DECK_SIZE  # A row past any hand with a pot under it.
_ROWS = 2 * _CREEP + _OUT_OF_THE_WAY + 4
_IDLE = 255  # The rest of a lane that has no game.
# The rows of `lanes`, with a byte for each lane. Row p is the number of cards that player p holds.
_LANE_ROWS = 9
HELD_ONE, HELD_TWO, REST, WAITED, NEXT_COINS, FIRST, SECOND, UNDER, LAID = range(_LANE_ROWS)
# The rows of `games`, with a whole number for each lane.
_GAME_ROWS = 5
NUMBER, START, WARS, DOWN_PLAYS, DRAWS = range(_GAME_ROWS)


def can_play(rules: Rules) -> bool:
    """Whether only options known here differ from the default. A new rule thus never comes here."""
    known = replace(Rules(), face_down=rules.face_down, max_rounds=rules.max_rounds)
    return rules in (known, replace(known, short="draw")) and can_compile()


@kernel
def play_side_by_side(
    decks: Bytes, keys: tuple[Keys, Keys], face_down: int, short_draws: bool, max_rounds: int
) -> Counts:
    """What `play_games` returns, for decks of ranks given one column a game.

    Pots are picked up in random order. Being short of cards loses, or with `short_draws` draws.
    Only plays are watched, so CAPPED means only that a game got as far as `max_rounds` plays.
    """
    shuffles, coins = keys
    results = np.empty((len(RESULT_ROWS), len(coins)), np.int64)
    cards = np.zeros((_ROWS, _LANES), np.uint8)
    lanes = np.zeros((_LANE_ROWS, _LANES), np.uint8)
    games = np.zeros((_GAME_ROWS, _LANES), np.int64)
    coin_keys, pot_keys = np.empty(_LANES, np.uint64), np.empty(_LANES, np.uint64)
    pot_lanes, partners = np.empty(_LANES, np.uint8), np.zeros((DECK_SIZE, _LANES), np.uint8)
    waiting, free = np.empty(_LANES + 1, np.uint8), np.empty(_LANES, np.int64)
    for lane in range(_LANES):
        lanes[REST, lane], coin_keys[lane], free[lane] = _IDLE, 0, lane
    wait = 4 if face_down >= 2 else 2  # Ticks between settlings: divides 8, and outlasts no war.
    tick, dealt, idle = 0, 0, _LANES
    while dealt < len(coins) or idle < _LANES:
        if tick % _CREEP == 0:
            _move_back(cards)
        if tick % 8 == 0:  # Games start only here, so all lanes need new coins at the same time.
            while idle and dealt < len(coins):
                lane = free[idle - 1]
                _deal(cards, tick, lanes, lane, decks, dealt)
                games[NUMBER, lane], games[START, lane] = dealt, tick
                games[WARS, lane] = games[DOWN_PLAYS, lane] = games[DRAWS, lane] = 0
                coin_keys[lane], idle, dealt = coins[dealt], idle - 1, dealt + 1
            _toss_coins(lanes, games, coin_keys, tick, max_rounds)
        for _ in range(wait):
            _compare(cards, tick, lanes)
            _put_pots_under(cards, tick, lanes)
            tick += 1
        pots = 0
        for index in range(_list_waiting(lanes, waiting)):
            lane = waiting[index]
            number, since = games[NUMBER, lane], tick - lanes[WAITED, lane]
            outcome, laid = _fight(cards, since, lanes, games, lane, face_down + 1, short_draws)
            plays = since - games[START, lane] + laid
            if plays >= max_rounds:
                outcome = CAPPED
            if outcome == GOING:
                pot_lanes[pots], lanes[LAID, lane] = lane, laid
                pot_keys[pots] = skipping(shuffles[uint64(number)], games[DRAWS, lane])
                games[DRAWS, lane] += 2 * laid - 1
                pots += 1
            else:
                wars, battles = games[WARS, lane], plays - games[DOWN_PLAYS, lane]
                results[OUTCOME_ROW, number], results[ROUNDS_ROW, number] = outcome, battles - wars
                results[BATTLES_ROW, number], results[PLAYS_ROW, number] = battles, plays
                results[WARS_ROW, number] = wars
                lanes[REST, lane], lanes[WAITED, lane] = _IDLE, 0
                free[idle], idle = lane, idle + 1
        _draw_partners(lanes, pot_lanes, pot_keys[:pots], face_down, partners)
        for pot in range(pots):
            _collect(cards, tick, lanes, pot_lanes[pot], partners[:, pot])
    return results


@helper
def _top(tick: int) -> int:
    """The row of one's top card at this tick."""
    return 2 * (tick % _CREEP)


@helper
def _move_back(cards: Bytes) -> None:
    for row in range(_ROWS - 2 * _CREEP):
        for lane in range(_LANES):
            cards[row, lane] = cards[row + 2 * _CREEP, lane]


@helper
def _deal(cards: Bytes, tick: int, lanes: Bytes, lane: int, decks: Bytes, game: int) -> None:
    table = cards[_top(tick) :]
    for row in range(DECK_SIZE):
        table[row, uint64(lane)] = decks[row, uint64(game)]
    lanes[HELD_ONE, lane] = lanes[HELD_TWO, lane] = DECK_SIZE // 2
    lanes[REST, lane] = 0


@helper
def _toss_coins(lanes: Bytes, games: Counts, keys: Keys, tick: int, max_rounds: int) -> None:
    """The coins of the next eight plays, as `RandomStream.coin` gives them."""
    for lane in range(_LANES):
        plays = tick - games[START, lane]
        lanes[NEXT_COINS, lane] = (word(keys[lane], plays >> 6) >> uint64(plays & 63)) & uint64(255)
        if plays >= max_rounds:
            lanes[HELD_ONE, lane] = 0  # An empty hand brings the game to the main loop's notice.


@helper
def _compare(cards: Bytes, tick: int, lanes: Bytes) -> None:
    """Play the plain rounds, up to putting their pots away. Ties and empty hands wait."""
    table, coin = cards[_top(tick) :], uint8(1 << tick % 8)
    for lane in range(_LANES):
        one, two = table[0, lane], table[1, lane]
        rest, waited = lanes[REST, lane], lanes[WAITED, lane]
        held_one, held_two = lanes[HELD_ONE, lane], lanes[HELD_TWO, lane]
        plain = (rest == 0) & (waited == 0) & (one != two) & (held_one != 0) & (held_two != 0)
        two_wins, flip = two > one, (lanes[NEXT_COINS, lane] & coin) != 0
        lanes[FIRST, lane], lanes[SECOND, lane] = (two if flip else one), (one if flip else two)
        under = uint8(2 * held_two + 1) if two_wins else uint8(2 * held_one)
        lanes[UNDER, lane] = under if plain else uint8(_OUT_OF_THE_WAY)
        lanes[HELD_ONE, lane] = held_one + (plain & ~two_wins) - (plain & two_wins)
        lanes[HELD_TWO, lane] = held_two + (plain & two_wins) - (plain & ~two_wins)
        lanes[WAITED, lane] = waited + ((rest == 0) & ~plain)
        lanes[REST, lane] = rest - ((rest != 0) & (rest != _IDLE))


@helper
def _put_pots_under(cards: Bytes, tick: int, lanes: Bytes) -> None:
    table = cards[_top(tick) :]
    for lane in range(_LANES):
        row, first, second = uint64(lanes[UNDER, lane]), lanes[FIRST, lane], lanes[SECOND, lane]
        table[row, lane], table[row + uint64(2), lane] = first, second


@helper
def _list_waiting(lanes: Bytes, waiting: Bytes) -> int:
    """Lists the waiting lanes, without an `if`, and returns how many there are."""
    count = uint64(0)
    for lane in range(_LANES):
        waiting[count] = lane
        count += uint64(lanes[WAITED, lane] != 0)
    return int(count)


@helper
def _fight(
    cards: Bytes, tick: int, lanes: Bytes, games: Counts, lane: int, needed: int, short_draws: bool
) -> tuple[int, int]:
    """The outcome if the game ends in the round begun at `tick`, and the cards that each lays."""
    table = cards[_top(tick) :]
    one, two = np.int64(lanes[HELD_ONE, lane]), np.int64(lanes[HELD_TWO, lane])
    fewest, laid = min(one, two), 1
    has_more = who_has_more(int(one), int(two))
    if fewest == 0:
        return has_more, 0
    while True:
        games[WARS, lane] += 1
        if laid + needed > fewest:
            if short_draws:
                return DRAW, laid
            games[DOWN_PLAYS, lane] += fewest - laid
            return has_more, int(fewest)
        laid += needed
        games[DOWN_PLAYS, lane] += needed - 1
        if table[uint64(2 * laid - 2), lane] != table[uint64(2 * laid - 1), lane]:
            return GOING, laid


@helper
def _draw_partners(
    lanes: Bytes, pot_lanes: Bytes, keys: Keys, face_down: int, partners: Bytes
) -> None:
    """The place that `shuffle` would swap with, by step and pot. Few pots outgrow a single war."""
    usual = min(2 * (face_down + 2), DECK_SIZE)
    for step in range(1, usual):
        below_many(keys, step - 1, step + 1, partners[step])
    for pot in range(len(keys)):
        for step in range(usual, 2 * lanes[LAID, pot_lanes[pot]]):
            partners[uint64(step), pot] = below(keys[pot], step - 1, step + 1)


@helper
def _collect(cards: Bytes, tick: int, lanes: Bytes, lane: int, partners: Bytes) -> None:
    """Shuffle a war's pot under the winner's hand, taking its cards in the order of the rows."""
    laid, waited = lanes[LAID, lane], lanes[WAITED, lane]
    table, size = cards[_top(tick - waited) :], 2 * laid
    winner = uint64(table[uint64(size - 1), lane] > table[uint64(size - 2), lane])
    under = uint64(2 * lanes[winner, lane]) + winner
    for step in range(size):
        partner = under + uint64(2 * partners[step])
        table[under + uint64(2 * step), lane] = table[partner, lane]
        table[partner, lane] = table[step, lane]
    lanes[winner, lane] += laid
    lanes[uint64(1) - winner, lane] -= laid
    lanes[REST, lane], lanes[WAITED, lane] = laid - waited, 0
