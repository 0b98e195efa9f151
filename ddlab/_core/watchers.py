"""Lets a board follow a game without the game knowing what a board is."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

# Kept outside the games, so that a copy of a game starts with no watchers.
_watchers: WeakKeyDictionary[object, list[Callable[[], None]]] = WeakKeyDictionary()


def of(game: object) -> list[Callable[[], None]]:
    """The functions that are called after each move of this game. Add to them, or remove one."""
    return _watchers.setdefault(game, [])


def notify(game: object) -> None:
    for watcher in list(_watchers.get(game, ())):
        watcher()
