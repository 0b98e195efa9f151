"""Full War for many games side by side: the fast path for the default rules and their like.

At each *tick*, every game (a *lane*) lays one card from each hand. The top cards of all lanes are
thus in the same row of `cards`, and the processor compares dozens of them in one instruction. Only
wars and endings are handled lane by lane. A war is settled as soon as its first tie shows, and its
lane then rests while the cards of that war go by.

Place k of player p's hand is row 2 × (top + k) + p. Indexes are cast with `uint64` so that Numba
need not test them for being negative.
"""

import numpy as np
from numpy import uint8, uint64
from numpy.typing import NDArray

from ddlab._core.chance import Keys, swap_partners, word
from ddlab._core.kernels import helper, kernel
from ddlab.war._cards import DECK_SIZE
from ddlab.war._full_loop import CAPPED, DRAW, ONE, TWO

Bytes = NDArray[np.uint8]
Counts = NDArray[np.int64]

_GOING = -1
_LANES = 128
_CREEP = 64  # How far the top moves before every hand is put back at the start.
_OUT_OF_THE_WAY = 4 * DECK_SIZE  # A row past any hand with a pot under it.
_ROWS = 2 * _CREEP + _OUT_OF_THE_WAY + 4
_IDLE = 255  # The rest of a lane that has no game.
# The rows of `lanes`, with a byte for each lane, and of `games`, with a whole number.
HELD_ONE, HELD_TWO, REST, COINS, FIRST, SECOND, UNDER, SPECIAL = range(8)
NUMBER, START, WARS, FACE_DOWN, DRAWS = range(5)


@kernel
def play_side_by_side(
    decks: Bytes, keys: tuple[Keys, Keys], face_down: int, short_draws: bool, max_rounds: int
) -> Counts:
    """What `play_games` returns, for decks of ranks given one column a game.

    Pots are picked up in random order. Being short of cards loses, or with `short_draws` draws.
    Only plays are watched, so CAPPED means only that a game got as far as `max_rounds` plays.
    """
    shuffles, coins = keys
    results = np.empty((5, len(coins)), np.int64)
    cards = np.zeros((_ROWS, _LANES), np.uint8)
    lanes, games = np.zeros((8, _LANES), np.uint8), np.zeros((5, _LANES), np.int64)
    coin_keys, partners = np.zeros(_LANES, np.uint64), np.zeros(DECK_SIZE + 16, np.uint8)
    special, free = np.zeros(_LANES + 1, np.uint8), np.arange(_LANES)
    for lane in range(_LANES):
        lanes[REST, lane] = _IDLE
    tick, dealt, idle = 0, 0, _LANES
    while dealt < len(coins) or idle < _LANES:
        if tick % _CREEP == 0:
            _move_back(cards)
        table = cards[2 * (tick % _CREEP) :]
        if tick % 8 == 0:  # Games start only here, so all lanes need new coins at the same time.
            while idle and dealt < len(coins):
                lane = free[idle - 1]
                _deal(table, lanes, lane, decks, dealt)
                games[NUMBER, lane], games[START, lane] = dealt, tick
                games[WARS, lane] = games[FACE_DOWN, lane] = games[DRAWS, lane] = 0
                coin_keys[lane], idle, dealt = coins[dealt], idle - 1, dealt + 1
            _toss_coins(lanes, games, coin_keys, tick, max_rounds)
        _compare(table, lanes, tick)
        for index in range(_put_pots_under(table, lanes, special)):
            lane = special[index]
            number, plays = games[NUMBER, lane], tick - games[START, lane]
            outcome, laid = _fight(table, lanes, games, lane, face_down + 1, short_draws)
            if plays + laid >= max_rounds:
                outcome = CAPPED
            if outcome == _GOING:
                _collect(table, lanes, games, lane, laid, shuffles[uint64(number)], partners)
            else:
                wars, battles = games[WARS, lane], plays + laid - games[FACE_DOWN, lane]
                results[0, number], results[1, number] = outcome, battles - wars
                results[2, number], results[3, number] = battles, plays + laid
                results[4, number] = wars
                lanes[REST, lane], free[idle], idle = _IDLE, lane, idle + 1
        tick += 1
    return results


@helper
def _move_back(cards: Bytes) -> None:
    for row in range(_ROWS - 2 * _CREEP):
        for lane in range(_LANES):
            cards[row, lane] = cards[row + 2 * _CREEP, lane]


@helper
def _deal(table: Bytes, lanes: Bytes, lane: int, decks: Bytes, game: int) -> None:
    for row in range(DECK_SIZE):
        table[row, uint64(lane)] = decks[row, uint64(game)]
    lanes[HELD_ONE, lane] = lanes[HELD_TWO, lane] = DECK_SIZE // 2
    lanes[REST, lane] = 0


@helper
def _toss_coins(lanes: Bytes, games: Counts, keys: Keys, tick: int, max_rounds: int) -> None:
    """The coins of the next eight plays, as `Dice.coin` gives them."""
    for lane in range(_LANES):
        plays = tick - games[START, lane]
        lanes[COINS, lane] = (word(keys[lane], plays >> 6) >> uint64(plays & 63)) & uint64(255)
        if plays >= max_rounds:
            lanes[HELD_ONE, lane] = 0  # An empty hand brings the game to the main loop's notice.


@helper
def _compare(table: Bytes, lanes: Bytes, tick: int) -> None:
    """Play the plain rounds, up to putting their pots away, and mark the special lanes."""
    coin = uint8(1 << tick % 8)
    for lane in range(_LANES):
        one, two, rest = table[0, lane], table[1, lane], lanes[REST, lane]
        held_one, held_two = lanes[HELD_ONE, lane], lanes[HELD_TWO, lane]
        plain = (rest == 0) & (one != two) & (held_one != 0) & (held_two != 0)
        two_wins, flip = two > one, (lanes[COINS, lane] & coin) != 0
        lanes[FIRST, lane], lanes[SECOND, lane] = (two if flip else one), (one if flip else two)
        under = uint8(2 * held_two + 1) if two_wins else uint8(2 * held_one)
        lanes[UNDER, lane] = under if plain else uint8(_OUT_OF_THE_WAY)
        lanes[HELD_ONE, lane] = held_one + (plain & ~two_wins) - (plain & two_wins)
        lanes[HELD_TWO, lane] = held_two + (plain & two_wins) - (plain & ~two_wins)
        lanes[SPECIAL, lane] = (rest == 0) & ~plain
        lanes[REST, lane] = rest - ((rest != 0) & (rest != _IDLE))


@helper
def _put_pots_under(table: Bytes, lanes: Bytes, special: Bytes) -> int:
    """Also lists the special lanes, without an `if`, and returns how many there are."""
    count = uint64(0)
    for lane in range(_LANES):
        row, first, second = uint64(lanes[UNDER, lane]), lanes[FIRST, lane], lanes[SECOND, lane]
        table[row, lane], table[row + uint64(2), lane] = first, second
        special[count] = lane
        count += lanes[SPECIAL, lane]
    return int(count)


@helper
def _fight(
    table: Bytes, lanes: Bytes, games: Counts, lane: int, needed: int, short_draws: bool
) -> tuple[int, int]:
    """The outcome if the game ends here, and the cards that each lays in this round."""
    one, two = np.int64(lanes[HELD_ONE, lane]), np.int64(lanes[HELD_TWO, lane])
    fewest, laid = min(one, two), 1
    has_more = DRAW if one == two else ONE if one > two else TWO
    if fewest == 0:
        return has_more, 0
    while True:
        games[WARS, lane] += 1
        if laid + needed > fewest:
            if short_draws:
                return DRAW, laid
            games[FACE_DOWN, lane] += fewest - laid
            return has_more, int(fewest)
        laid += needed
        games[FACE_DOWN, lane] += needed - 1
        if table[uint64(2 * laid - 2), lane] != table[uint64(2 * laid - 1), lane]:
            return _GOING, laid


@helper
def _collect(
    table: Bytes, lanes: Bytes, games: Counts, lane: int, laid: int, key: uint64, partners: Bytes
) -> None:
    """Shuffle a war's pot under the winner's hand, taking its cards in the order of the rows."""
    size = 2 * laid
    winner = uint64(table[uint64(size - 1), lane] > table[uint64(size - 2), lane])
    under = uint64(2 * lanes[winner, lane]) + winner
    swap_partners(key, games[DRAWS, lane], size, partners)
    games[DRAWS, lane] += size - 1
    for step in range(size):
        partner = under + uint64(2 * partners[step])
        table[under + uint64(2 * step), lane] = table[partner, lane]
        table[partner, lane] = table[step, lane]
    lanes[winner, lane] += laid
    lanes[uint64(1) - winner, lane] -= laid
    lanes[REST, lane] = laid - 1
