"""A built-in banker together with the settings it was made from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ddlab._core import checks
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction

MOST_SHARE = 10  # Of the mean. A larger one is a slip, such as 70 for 70%.


class Banker:
    """A banker made by a function in `deal.bankers`. Call it with a view to get an offer.

    Attributes:
        kind: The name of the function that made it.
        settings: What that function was given, by name.

    Example:
        >>> banker = deal.bankers.shares([0.25, 0.5])
        >>> banker.kind, banker(deal.View([0, 200], round=2, rounds=3))
        ('shares', 50.0)
    """

    def __init__(self, offer: BankerFunction, kind: str, **settings: Any) -> None:
        self._offer, self.kind, self.settings = offer, kind, settings
        shown = (
            _shown(value) if index == 0 else f"{name}={_shown(value)}"
            for index, (name, value) in enumerate(settings.items())
        )
        self.__name__ = f"{kind}({', '.join(shown)})"

    def __call__(self, view: View) -> float:
        return self._offer(view)

    def __repr__(self) -> str:
        return f"<banker {self.__name__}>"


class FittedBanker(Banker):
    """A banker fitted to real offers, as returned by `deal.bankers.fit`.

    Attributes:
        parameters: What was fitted, by name.
        error: The median miss, as a share of the real offer. Each game is predicted by a fit that
            never saw it, and without noise.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame(
        ...     {"game": [1, 2], "round": 1, "remaining": [(0, 200)] * 2, "offer": [25, 50]}
        ... )
        >>> deal.bankers.fit(offers)
        <banker shares([0.375]); median error 75.0% on games left out>
    """

    def __init__(self, banker: Banker, error: float) -> None:
        super().__init__(banker, banker.kind, **banker.settings)
        self.__name__, self.error = banker.__name__, error
        self.parameters: dict[str, Any] = dict(banker.settings)
        if banker.kind == "scattered":
            self.parameters = self.parameters.pop("banker").settings | self.parameters

    def __repr__(self) -> str:
        error = f"median error {self.error:.1%} on games left out"
        return f"<banker {self.__name__}; {error}{', before noise' * (self.kind == 'scattered')}>"


def _shown(setting: Any) -> str:
    if isinstance(setting, list):
        return f"[{', '.join(map(_shown, setting))}]"
    return checks.name_of(setting) if callable(setting) else f"{setting:.3g}"


def share_in(view: View, shares: Sequence[float]) -> float:
    """This round's share. A list made for a longer or shorter game is stretched to fit."""
    return stretched(shares, view.round, view.rounds)


def stretched(values: Sequence[float], round: int, rounds: int) -> float:
    """This round's value, where the list runs from the game's first offer to its last."""
    # np.interp rounds differently, which would change the offers of seeded games.
    offers = rounds - 1
    steps, rest = divmod((min(round, offers) - 1) * (len(values) - 1), max(offers - 1, 1))
    if offers <= 1:
        return values[-1]
    if not rest:
        return values[steps]
    return values[steps] + (values[steps + 1] - values[steps]) * rest / (offers - 1)
