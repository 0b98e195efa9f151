"""The three jobs as a Python programmer would write them without ddlab."""

import random
from collections import deque
from itertools import accumulate

from ddlab import deal

_BOARD = deal.Rules.standard(26)
_AMOUNTS = [int(amount) for amount in _BOARD.amounts]
_STAGES = list(enumerate((26 - opened for opened in accumulate(_BOARD.schedule[:-1])), 1))
_PACK = [card % 13 for card in range(52)]


def deal_game():
    """Every offer, and the winnings of a player who wants 70% of the mean."""
    layout = _AMOUNTS[:]
    random.shuffle(layout)
    offers, won = [], None
    for number, shut in _STAGES:
        mean = sum(layout[:shut]) / shut
        offer = mean * number / 10
        offers.append(offer)
        if won is None and offer >= 0.7 * mean:
            won = offer
    return offers, layout[0] if won is None else won


def one_pass_game():
    pack = _PACK[:]
    random.shuffle(pack)
    score = stake = 0
    for mine, yours in zip(pack[::2], pack[1::2]):  # noqa: B905 - a check would slow the loop.
        stake += 2
        if mine > yours:
            score, stake = score + stake, 0
        elif mine < yours:
            stake = 0
    return score + stake // 2


def full_game():
    pack = _PACK[:]
    random.shuffle(pack)
    mine, yours, rounds = deque(pack[::2]), deque(pack[1::2]), 0
    while mine and yours:
        table = [mine.popleft(), yours.popleft()]
        while table[-2] == table[-1]:
            if len(mine) < 4 or len(yours) < 4:
                return rounds
            for _ in range(4):
                table += mine.popleft(), yours.popleft()
        taker = mine if table[-2] > table[-1] else yours
        random.shuffle(table)
        taker.extend(table)
        rounds += 1
    return rounds


_ARRANGE = {
    "random": random.shuffle,
    "high": lambda table: table.sort(reverse=True),
}


def full_game_by_player(my_rule, your_rule):
    """It does not look for cycles, but gives up on a game that goes on too long."""
    pack = _PACK[:]
    random.shuffle(pack)
    mine, yours, rounds = deque(pack[::2]), deque(pack[1::2]), 0
    me, you = (mine, _ARRANGE[my_rule]), (yours, _ARRANGE[your_rule])
    while mine and yours and rounds < 5_000:
        table = [mine.popleft(), yours.popleft()]
        while table[-2] == table[-1]:
            if len(mine) < 4 or len(yours) < 4:
                return rounds
            for _ in range(4):
                table += mine.popleft(), yours.popleft()
        taker, arrange = me if table[-2] > table[-1] else you
        arrange(table)
        taker.extend(table)
        rounds += 1
    return rounds
