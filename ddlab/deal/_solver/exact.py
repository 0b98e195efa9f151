"""What any banker pays any player, worked out over every position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ddlab._core import checks
from ddlab._run.progress import part, showing
from ddlab.deal import bankers, players
from ddlab.deal._batch.positions import AmountsLeft
from ddlab.deal._board.rules import Rules, Stage, describe, offer_stages
from ddlab.deal._solver.induction import Figures, forwards
from ddlab.deal._solver.meeting import Meetings
from ddlab.deal._solver.positional import PositionalBanker, PositionalPlayer, Stop
from ddlab.deal._solver.solution import Exact
from ddlab.deal._solver.solve import solvable
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._strategy.player import as_population


def exact(
    rules: Rules | None = None,
    *,
    banker: BankerFunction | None = None,
    player: PlayerFunction | None = None,
    progress: bool = True,
) -> Exact:
    """Work out the figures that `deal.simulate` would reach with endless games.

    For a fitted player they are exact for the fit. `deal.compare` shows how uncertain that is.

    Args:
        rules: A board of up to 28 cases. The default is the standard 26.
        banker: The default is the classic banker. Its offers may depend on the round and the
            amounts left, but not on luck or earlier offers.
        player: The default is `players.us`. It may be a fitted player, a mix, or any function that
            looks only at the offer, the round and the amounts left.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> truth = deal.exact(deal.Rules.standard(16), player=deal.players.us)
        >>> round(truth.expected_winnings, 2), round(truth.mean_rounds, 4)
        (175772.6, 3.3576)
    """
    rules, banker = solvable(rules), bankers.classic if banker is None else banker
    check_strategy("banker", banker)
    player = players.us if player is None else player
    stages, subsets = offer_stages(rules), Subsets(np.array(rules.amounts))
    with showing("Working out", progress):
        positional = PositionalBanker(banker, rules.amounts, stages)
        mix = as_population(Meetings(rules).facing(player, banker))
        offers = sum(subsets.count(stage.cases_left) for stage in stages)
        members = [PositionalPlayer(member, rules, offers) for member in mix.members]
        winnings, chances = 0.0, np.zeros(())
        for index, (member, weight) in enumerate(zip(members, mix.weights, strict=True)):
            with part(index, len(members)):
                theirs = figures_of(subsets, stages, positional, member)
            winnings += weight * theirs.winnings
            chances = chances + weight * theirs.chances
    positional.check_again()
    heading = f"Exact: {describe(rules)}; banker {positional.name}; player {checks.name_of(player)}"
    return Exact(rules, Figures(winnings, chances), heading)


def figures_of(
    subsets: Subsets, stages: Sequence[Stage], banker: PositionalBanker, player: PositionalPlayer
) -> Figures:
    def stops(stage: Stage, part: slice, left: AmountsLeft) -> Iterator[Stop]:
        return player.stops(stage, left, banker.offers(stage, left))

    return forwards(subsets, stages, stops)
