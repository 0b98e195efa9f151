"""One-pass War, play by play."""

from typing import NamedTuple

import pandas as pd

from ddlab._core import watchers
from ddlab._core.errors import DdlabError, IllegalMove
from ddlab.war._cards.card import DECK_SIZE, Card
from ddlab.war._cards.deck import Deck, resolve_deck
from ddlab.war._full.rules import leader

PLAYS = DECK_SIZE // 2


class Play(NamedTuple):
    """One row of the record: the two cards, and the totals after them."""

    card_one: Card
    card_two: Card
    points_one: int
    points_two: int


class Game:
    """One pass through a deck: 26 plays, in which the higher card takes the pot.

        game = Game(Deck.shuffled(seed=3))
        game.step()        # one play
        game.finish()      # the rest

    Without a deck, one is shuffled from `seed`.
    """

    def __init__(self, deck: Deck | None = None, *, seed: int | None = None) -> None:
        if deck is not None and seed is not None:
            raise DdlabError("A deck settles the whole game. Give a deck or a seed, not both.")
        self._deck = resolve_deck(deck, seed)
        self._record: list[Play] = []

    @property
    def deck(self) -> Deck:
        """The deck as it was before the first play."""
        return self._deck

    @property
    def seed(self) -> int | None:
        """The deck's seed, if it was shuffled from one."""
        return self._deck.seed

    @property
    def plays(self) -> int:
        """How many of the 26 plays have been made."""
        return len(self._record)

    @property
    def points(self) -> tuple[int, int]:
        """Player one's points and player two's."""
        return (
            (self._record[-1].points_one, self._record[-1].points_two) if self._record else (0, 0)
        )

    @property
    def pot(self) -> tuple[Card, ...]:
        """The cards left on the table by a war."""
        return self._deck[sum(self.points) : 2 * self.plays]

    @property
    def wars(self) -> int:
        """How many plays were ties."""
        return sum(play.card_one.rank == play.card_two.rank for play in self._record)

    @property
    def outcome(self) -> str | None:
        """Who won: "one", "two" or "draw". None until the end."""
        return leader(*self.points) if self.plays == PLAYS else None

    def step(self) -> Play:
        """Make the next play, and return its row of the record."""
        if self.outcome:
            raise IllegalMove("The deck is used up and the game is over. Start a new game.")
        self._play()
        watchers.notify(self)
        return self._record[-1]

    def finish(self) -> "Game":
        """Make all the plays that are left, and return the game."""
        while not self.outcome:
            self._play()
        watchers.notify(self)
        return self

    def history(self) -> pd.DataFrame:
        """The record, a row a play: card_one, card_two, points_one, points_two."""
        rows = [(str(one), str(two), *points) for one, two, *points in self._record]
        table = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="play"), list(Play._fields))
        return table.astype({"points_one": "int64", "points_two": "int64"})

    def _play(self) -> None:
        card_one, card_two = self._deck[2 * self.plays : 2 * self.plays + 2]
        one, two = self.points
        pot = len(self.pot) + 2
        if card_one.rank > card_two.rank:
            one += pot
        elif card_two.rank > card_one.rank:
            two += pot
        elif self.plays + 1 == PLAYS:  # The deck ends in a war: each takes their own cards back.
            one, two = one + pot // 2, two + pot // 2
        self._record.append(Play(card_one, card_two, one, two))

    def __repr__(self) -> str:
        ending = {None: "", "draw": "; a draw"}.get(self.outcome, f"; player {self.outcome} wins")
        return (
            f"<War after {self.plays} of {PLAYS} plays: {self.points[0]}–{self.points[1]}{ending}>"
        )
