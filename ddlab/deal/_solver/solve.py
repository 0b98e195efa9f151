"""Optimal play, worked out exactly."""

from __future__ import annotations

from dataclasses import replace

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._run.progress import part, showing
from ddlab.deal._board.rules import Rules, offer_stages, resolve_rules
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.induction import Induction, forwards
from ddlab.deal._solver.positional import PositionalBanker
from ddlab.deal._solver.solution import Solution
from ddlab.deal._strategy.calling import BankerFunction, check_strategy
from ddlab.deal._strategy.utility import Utility, UtilityFunction
from ddlab.deal.bankers import classic
from ddlab.deal.utilities import linear

_MOST_CASES_SOLVED = 28


def solve(
    rules: Rules | None = None,
    *,
    banker: BankerFunction | None = None,
    utility: UtilityFunction | None = None,
    skill: float | None = None,
    progress: bool = True,
) -> Solution:
    """Work out the best answer to every possible offer.

    Args:
        rules: A board of up to 28 cases. The default is the standard 26.
        banker: The default is the classic banker. Its offers may depend on the round and the
            amounts left, but not on luck or earlier offers.
        utility: A function that says what a sum of money is worth to the player. More money must be
            worth more. By default only the mean prize counts.
        skill: The chance of passing each challenge of the wager. Giving it allows wagers. If the
            rules have `twist=True`, the default is 0.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> best = deal.solve(deal.Rules.standard(16), utility=lambda x: x**0.5)
        >>> round(best.certainty_equivalent, 2)
        129975.15
    """
    rules, banker = solvable(rules), classic if banker is None else banker
    check_strategy("banker", banker)
    if skill is not None or rules.twist:
        skill = checks.number("skill", 0 if skill is None else skill, 0, 1)
        rules = replace(rules, twist=True)
    chooser = Chooser(Utility(linear if utility is None else utility), skill)
    stages = offer_stages(rules)
    positional = PositionalBanker(banker, rules.amounts, stages)
    with showing("Solving", progress):
        with part(0, 2):
            induction = Induction(rules.amounts, stages, positional, chooser)
        with part(1, 2):
            figures = forwards(induction.subsets, stages, induction.stops)
    return Solution(rules, induction, figures)


def solvable(rules: Rules | None) -> Rules:
    """The board that was asked for, if every position on it can be visited."""
    rules = resolve_rules(rules)
    if rules.cases > _MOST_CASES_SOLVED:
        raise DdlabError(
            f"Exact play can be worked out for at most {_MOST_CASES_SOLVED} cases, and this board "
            f"has {rules.cases}: each extra case doubles the work. "
            "Use a smaller board, or deal.simulate."
        )
    return rules
