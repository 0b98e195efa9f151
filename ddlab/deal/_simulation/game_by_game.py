"""Asks strategies about a batch one game at a time, in order, with plain floats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._model.actions import NO_DEAL, ActionCodes
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.layouts import Layouts, OffersIn
from ddlab.deal._strategy.calling import ask_banker, ask_player
from ddlab.deal._strategy.positions import Rows, RowView
from ddlab.deal._strategy.prepared import Prepared

Questions = Sequence[tuple[int, Prepared]]  # Each with the action that a yes stands for.


def game_by_game(
    layouts: Layouts, source: Prepared | OffersIn, asked: Sequence[Questions], indexes: range
) -> tuple[Floats, ActionCodes]:
    """The offers and the actions, by round and game.

    `source` is a banker to ask, or the offers already made. `asked` has each game's questions for
    its player, who is asked no more after a yes.
    """
    banker = source if isinstance(source, Prepared) else None
    offers: list[Any] = [
        [] if isinstance(source, Prepared) else source(k).tolist() for k in indexes
    ]

    def rows(index: int, side: Stream) -> Rows:
        if not isinstance(source, Prepared):
            return Rows(layouts.positions(index, side, source))
        seen = Rows(layouts.positions(index, side, offers.__getitem__))
        if index:  # The offers are still being made, so views read the lists as they grow.
            seen["last_offer"], seen["offers"] = offers[index - 1], _SoFar(offers[:index])
        return seen

    turns = [
        (row, offers[row], rows(index, Stream.BANKER), rows(index, Stream.PLAYER))
        for row, index in enumerate(indexes)
    ]
    actions = np.full((len(indexes), layouts.count), NO_DEAL, np.uint8)
    for game, questions in enumerate(asked):
        for row, made, bankers, players in turns:
            if banker:
                made.append(ask_banker(banker.function, RowView(bankers, game), banker.name))
            elif not questions:
                break
            for action, player in questions:
                if ask_player(player.function, RowView(players, game), made[game], player.name):
                    actions[row, game], questions = action, ()
                    break
    return np.array(offers).reshape(actions.shape), actions


@dataclass(frozen=True)
class _SoFar:
    by_round: list[list[float]]

    def __getitem__(self, game: int) -> tuple[float, ...]:
        return tuple([offers[game] for offers in self.by_round])
