"""One banker against one player: how a batch of their games is played."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ddlab._core import checks
from ddlab._core.batches import SLOW_BATCH, Columns, Options, batch_size
from ddlab._core.chance import game_keys
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation.batched import BatchedBanker, BatchedPlayers
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction

_OFFERS_A_BATCH = 320_000  # Enough to hide Python's overhead, few enough to stay in cache.


class Matchup:
    def __init__(
        self, rules: Rules, banker: BankerFunction, player: PlayerFunction, seed: int
    ) -> None:
        self.rules, self.seed = rules, seed
        self.banker, self.players = BatchedBanker(banker, rules), BatchedPlayers(player, rules)
        self.names = {"banker": checks.name_of(banker), "player": checks.name_of(player)}
        self.repeatable = self.banker.repeatable and self.players.repeatable

    def play(self, first: int, count: int) -> Columns:
        layouts = Layouts(self.rules, game_keys(self.seed, first, count))
        offers, fast_banker = self.banker.offers(layouts)
        endings = self.players.respond(layouts, offers)
        return {
            "offers": offers,
            "winnings": endings.winnings,
            "answer": endings.answer,
            "last_round": endings.last_round,
            "case_amount": endings.case_amount,
            "slow": np.broadcast_to([[not fast_banker], [not endings.fast]], (2, count)),
        }


def schedule(
    rules: Rules, sides: Iterable[BatchedBanker | BatchedPlayers], options: Options
) -> tuple[int, Options]:
    """The batch size that suits these strategies, and where their games can be played."""
    sides = list(sides)
    if not all(side.repeatable for side in sides):
        # Copies on other workers would repeat each other's random numbers, and threads would
        # trample on each other's state.
        options = replace(options, workers=None, executor=None)
    if all(side.fast for side in sides):
        return batch_size(_OFFERS_A_BATCH // max(rules.rounds, 10)), options
    return SLOW_BATCH, options
