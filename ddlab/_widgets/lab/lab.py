"""`ddlab.lab`: the lab in a cell."""

from __future__ import annotations

import functools

from ddlab import deal
from ddlab._core import checks
from ddlab._widgets.common.cells import Board
from ddlab._widgets.common.choices import DEAL, FULL_WAR, WAR
from ddlab._widgets.common.frame import Frame
from ddlab._widgets.lab.deal_study import DealStudy
from ddlab._widgets.lab.own import own_choices
from ddlab._widgets.lab.screen import LabScreen
from ddlab._widgets.lab.study import StudyMaker
from ddlab._widgets.lab.war_studies import FullWarStudy, OnePassStudy, PickupStudy
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._studies.compare import Strategies, named


def lab(
    rules: deal.Rules | None = None,
    *,
    bankers: Strategies[BankerFunction] | None = None,
    players: Strategies[PlayerFunction] | None = None,
) -> Board:
    """Show the lab, where you simulate either game with sliders and see charts, a table and code.

    Args:
        rules: A board of your own, to offer beside the standard ones.
        bankers: Bankers of your own, as a list, or as a dict from names to bankers.
        players: Players of your own, as a list or a dict.

    Example:
        >>> lab = ddlab.lab(bankers={"half": lambda view: view.mean / 2})
        ddlab's lab: simulations of Deal or No Deal and War, behind controls...
        >>> lab.close()
    """
    if rules is not None:
        checks.instance("rules", rules, deal.Rules, "deal.Rules.standard(26)")
    own_bankers: dict[str, BankerFunction] = {} if bankers is None else named("bankers", bankers)
    own_players: dict[str, PlayerFunction] = {} if players is None else named("players", players)
    for role, own in ("banker", own_bankers), ("player", own_players):
        for strategy in own.values():
            check_strategy(role, strategy)
    frame = Frame()
    studies: dict[str, StudyMaker] = {
        DEAL: functools.partial(DealStudy, own_choices(rules, own_bankers, own_players)),
        WAR: OnePassStudy,
        FULL_WAR: FullWarStudy,
        "Pick-ups": PickupStudy,
    }
    screen = LabScreen(frame, studies)
    frame.show(screen)
    screen.run(screen.rerun)
    return Board(frame)
