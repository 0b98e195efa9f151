"""Solves the game for `players.optimal`, against each banker that it meets."""

import copy
import math

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._solver.solve import solve
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import Player, Population, Unsolved, as_population, is_unsolved

_MOST_POSITIONS = 220_000_000  # Each takes 9 bytes.


class Meetings:
    """Those of one study, whose solutions are all held at once."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._solved = rules, 0

    def facing(self, player: PlayerFunction, banker: BankerFunction) -> PlayerFunction:
        """Any other player is returned as they are."""
        if not is_unsolved(player):
            return player
        mix = as_population(player)
        members = [self._member_facing(member, banker) for member in mix.members]
        return (
            Population(checks.name_of(player), members, mix.weights) if members[1:] else members[0]
        )

    def _member_facing(self, member: Player, banker: BankerFunction) -> Player:
        if not is_unsolved(member):
            return member
        if member.wagers or not isinstance(unsolved := member.deals, Unsolved):
            raise DdlabError(
                "players.optimal chooses its own wagers. Give it skill=, in place of wagering."
            )
        rules = self._rules
        positions = sum(math.comb(rules.cases, each.cases_left) for each in offer_stages(rules))
        if self._solved and (self._solved + 1) * positions > _MOST_POSITIONS:
            raise DdlabError(
                f"On this board, players.optimal can meet {self._solved:,} bankers at once, since "
                "each solution is kept. Try fewer, or a smaller board, or deal.exact for each."
            )
        self._solved += 1
        skill = unsolved.skill if rules.twist else None
        solution = solve(
            rules, banker=banker, utility=unsolved.utility, skill=skill, progress=False
        )
        solved = copy.copy(solution.player)
        solved.swaps = member.swaps
        return solved
