"""Lets a board follow a game without the game knowing what a board is."""

from collections.abc import Callable


class Watchers(list[Callable[[], None]]):
    """Functions to call after each move. A copy of a game starts with none."""

    def notify(self) -> None:
        for watcher in list(self):
            watcher()

    def __reduce_ex__(self, protocol: object) -> tuple[type["Watchers"], tuple[()]]:
        return Watchers, ()
