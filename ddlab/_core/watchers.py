"""Lets a board follow a game without the game knowing what a board is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

# Kept outside the games, so that a copy of a game starts with no watchers.
_watchers: WeakKeyDictionary[object, list[Callable[[], None]]] = WeakKeyDictionary()


def of(game: object) -> list[Callable[[], None]]:
    """The functions that are called after each move of this game. Add to them, or remove one."""
    return _watchers.setdefault(game, [])


def notify(game: object) -> None:
    for watcher in list(_watchers.get(game, ())):
        watcher()


@contextmanager
def as_one_move(game: object) -> Iterator[None]:
    """Tell the watchers only after all the moves made inside, since they may save the game."""
    watching = _watchers.pop(game, [])
    try:
        yield
    finally:
        _watchers[game] = watching
        notify(game)
