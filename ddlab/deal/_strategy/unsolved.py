"""The answer of `players.optimal`, which is not known until the banker is."""

from dataclasses import dataclass
from typing import NoReturn

from ddlab._core.errors import DdlabError
from ddlab.deal._model.view import View
from ddlab.deal._strategy.utility import UtilityFunction


@dataclass
class Unsolved:
    utility: UtilityFunction
    skill: float | None

    def __call__(self, view: View, offer: float) -> NoReturn:
        raise DdlabError(
            "players.optimal must be told its banker, which only deal.simulate, compare, sweep and "
            "exact do. Elsewhere, use deal.solve(rules, banker=..., utility=...).player."
        )
