"""A built-in banker together with the settings it was made from."""

from collections.abc import Sequence
from typing import Any

from ddlab._core import checks
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction


class Banker:
    """A banker: call it with a view to get an offer."""

    def __init__(self, offer: BankerFunction, kind: str, **settings: Any) -> None:
        self._offer, self._kind, self._settings = offer, kind, settings
        shown = (
            _shown(value) if index == 0 else f"{name}={_shown(value)}"
            for index, (name, value) in enumerate(settings.items())
        )
        self.__name__ = f"{kind}({', '.join(shown)})"

    def __call__(self, view: View) -> float:
        return self._offer(view)

    def __repr__(self) -> str:
        return f"<banker {self.__name__}>"


def _shown(setting: Any) -> str:
    if isinstance(setting, list):
        return f"[{', '.join(map(_shown, setting))}]"
    return checks.name_of(setting) if callable(setting) else f"{setting:.3g}"


def share_in(view: View, shares: Sequence[float]) -> float:
    """This round's share. A list made for a longer or shorter game is stretched to fit."""
    offers = view.rounds - 1
    steps, rest = divmod((min(view.round, offers) - 1) * (len(shares) - 1), max(offers - 1, 1))
    if offers <= 1:
        return shares[-1]
    if not rest:
        return shares[steps]
    return shares[steps] + (shares[steps + 1] - shares[steps]) * rest / (offers - 1)
