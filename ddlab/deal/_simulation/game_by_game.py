"""Asks strategies about a batch one game at a time, in order, with plain floats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._run.progress import stoppable
from ddlab.deal._batch.examined import Examined
from ddlab.deal._batch.positions import GameView, PlainPositions
from ddlab.deal._model.actions import NO_DEAL, ActionCodes
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.layouts import Layouts, OffersIn
from ddlab.deal._strategy.calling import ask_banker, ask_player

Questions = tuple[tuple[int, Examined], ...]  # Each with the action that a yes stands for.


def players_alone(
    layouts: Layouts, offers_in: OffersIn, asked: Sequence[Questions], indexes: range
) -> ActionCodes:
    """The actions by round and game, at offers that are already made.

    `asked` has each game's questions for its player, who is asked no more after a yes.
    """
    rounds = [
        (
            row,
            PlainPositions(layouts.positions(index, Stream.PLAYER, offers_in)),
            offers_in(index).tolist(),
        )
        for row, index in enumerate(indexes)
    ]
    # Flattened beforehand, since this loop is where a slow simulation spends its time.
    turns = {
        questions: [
            (row, rows, made, action, player.function, player.name)
            for row, rows, made in rounds
            for action, player in questions
        ]
        for questions in set(asked)
    }
    actions = np.full((len(indexes), layouts.count), NO_DEAL, np.uint8)
    for game, questions in stoppable(enumerate(asked)):
        for row, rows, made, action, function, name in turns[questions]:
            if ask_player(function, GameView(rows, game), made[game], name):
                actions[row, game] = action
                break
    return actions


def with_banker(
    layouts: Layouts, banker: Examined, asked: Sequence[Questions]
) -> tuple[Floats, ActionCodes]:
    """The offers and the actions, with the banker and each game's player asked in turn."""
    offers: list[Any] = [[] for _ in layouts.indexes]

    def rows(index: int, side: Stream) -> PlainPositions:
        seen = PlainPositions(layouts.positions(index, side, offers.__getitem__))
        if index:  # The offers are still being made, so views read the lists as they grow.
            seen["last_offer"], seen["offers"] = offers[index - 1], _SoFar(offers[:index])
        return seen

    turns = [
        (k, offers[k], rows(k, Stream.BANKER), rows(k, Stream.PLAYER)) for k in layouts.indexes
    ]
    actions = np.full((len(turns), layouts.count), NO_DEAL, np.uint8)
    function, name = banker.function, banker.name
    for game, questions in stoppable(enumerate(asked)):
        for row, made, bankers, players in turns:
            made.append(offer := ask_banker(function, GameView(bankers, game), name))
            for action, player in questions:
                if ask_player(player.function, GameView(players, game), offer, player.name):
                    actions[row, game], questions = action, ()
                    break
    return np.array(offers).reshape(actions.shape), actions


@dataclass(frozen=True)
class _SoFar:
    by_round: list[list[float]]

    def __getitem__(self, game: int) -> tuple[float, ...]:
        return tuple([offers[game] for offers in self.by_round])
