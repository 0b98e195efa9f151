"""A rule with its settings filled in, which is what most built-in strategies are."""

from collections.abc import Callable
from typing import Any


class Bound:
    """`rule` is called with the settings first. Unlike a closure, this can be pickled."""

    def __init__(self, rule: Callable[..., Any], *settings: object, name: str = "") -> None:
        self._rule, self._given, self.__name__ = rule, settings, name

    def __call__(self, *args: object) -> Any:
        return self._rule(*self._given, *args)

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"

    @property
    def made_of(self) -> tuple[object, ...]:
        return self._rule, *self._given
