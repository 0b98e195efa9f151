"""One-pass War, play by play."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from ddlab._core import checks, watchers
from ddlab._core.errors import DdlabError, IllegalMove
from ddlab._text import files, saves
from ddlab._text.files import FilePath
from ddlab.war._cards.card import Card
from ddlab.war._cards.deck import Deck, resolve_deck
from ddlab.war._cards.pack import Pack
from ddlab.war._outcomes import Ending, leader
from ddlab.war._saved import saved_deck, sealed, unsealed


class Play(NamedTuple):
    """One play of one-pass War, as returned by `game.step()`.

    Attributes:
        card_one: The card that player one turned up.
        card_two: The card that player two turned up.
        points_one: Player one's total after the play.
        points_two: Player two's total after the play.

    Example:
        >>> war.Game(seed=3).step()
        Play(card_one=KD, card_two=JH, points_one=2, points_two=0)
    """

    card_one: Card
    card_two: Card
    points_one: int
    points_two: int


class Game:
    """A game of War that goes through the deck once.

    In each play, both players turn up a card. The higher card wins the cards on the table (the
    pot), and scores a point for each.

    Args:
        deck: The cards to play. The default is a shuffled deck.
        seed: A whole number that fixes that shuffle.
        number: Which of the seed's games to play. It is the game in row `number` of `war.simulate`.
        pack: The `war.Pack` to shuffle. The default is the usual 52 cards.

    Example:
        >>> game = war.Game(seed=3)
        >>> game.step()
        Play(card_one=KD, card_two=JH, points_one=2, points_two=0)
        >>> game.finish()
        <War after 26 of 26 plays: 25–27; player two wins>
    """

    def __init__(
        self,
        deck: Deck | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
        pack: Pack | None = None,
    ) -> None:
        if deck is not None and (seed is not None or number != 0):
            extra = "number" if seed is None else "seed"
            raise DdlabError(f"A deck settles the whole game. Give a deck or a {extra}, not both.")
        self._deck = resolve_deck(deck, seed, number, pack)
        self._all_plays = len(self._deck) // 2
        self._plays: list[Play] = []

    @property
    def deck(self) -> Deck:
        """The deck as it was before the first play."""
        return self._deck

    @property
    def seed(self) -> int | None:
        """The deck's seed, if it was shuffled from one."""
        return self._deck.seed

    @property
    def record(self) -> Record:
        """A snapshot of the game so far. Later plays do not change it."""
        return Record(self._deck, self._deck.seed, self._deck.number, tuple(self._plays))

    @property
    def plays(self) -> int:
        """How many plays have been made."""
        return len(self._plays)

    @property
    def points(self) -> tuple[int, int]:
        """Player one's points and player two's."""
        return (self._plays[-1].points_one, self._plays[-1].points_two) if self._plays else (0, 0)

    @property
    def pot(self) -> tuple[Card, ...]:
        """The cards left on the table by a war."""
        return self._deck[sum(self.points) : 2 * self.plays]

    @property
    def wars(self) -> int:
        """How many plays were ties."""
        return sum(play.card_one.rank == play.card_two.rank for play in self._plays)

    @property
    def outcome(self) -> Ending | None:
        """Who won: "one", "two" or "draw". None until the end."""
        return leader(*self.points) if self.plays == self._all_plays else None

    def step(self) -> Play:
        """Make the next play, and return its cards and the scores."""
        if self.outcome:
            raise IllegalMove("The deck is used up and the game is over. Start a new game.")
        self._play()
        watchers.notify(self)
        return self._plays[-1]

    def finish(self) -> Game:
        """Make all the plays that are left, and return the game."""
        while not self.outcome:
            self._play()
        watchers.notify(self)
        return self

    def history(self) -> pd.DataFrame:
        """A table with a row for each play: card_one, card_two, points_one, points_two."""
        rows = [(str(one), str(two), *points) for one, two, *points in self._plays]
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
        elif self.plays + 1 == self._all_plays:  # A last war: each takes their own cards back.
            one, two = one + pot // 2, two + pot // 2
        self._plays.append(Play(card_one, card_two, one, two))

    def save(self, path: FilePath) -> None:
        """Write the game so far to a JSON file, replacing any there.

        Args:
            path: The file's name.
        """
        files.write_text(path, saved_text(self))

    @classmethod
    def load(cls, path: FilePath) -> Game:
        """Read a saved game.

        Args:
            path: The file's name.
        """
        return from_saved_text(files.read_text(path), str(path))

    def __repr__(self) -> str:
        ending = {None: "", "draw": "; a draw"}.get(self.outcome, f"; player {self.outcome} wins")
        one, two = self.points
        return f"<War after {self.plays} of {self._all_plays} plays: {one}–{two}{ending}>"


@dataclass(frozen=True)
class Record:
    """A game of one-pass War at one moment, as given by `game.record`.

    Attributes:
        deck: The deck as it was before the first play.
        seed: The seed that shuffled the deck, or None for a deck of your own.
        number: Which game of that seed it is, or None for a deck of your own.
        plays: Each `Play` so far, oldest first.

    Example:
        >>> record = war.Game(seed=3).finish().record
        >>> record.plays[-1]
        Play(card_one=7C, card_two=7H, points_one=25, points_two=27)
        >>> record.restart()
        <War after 0 of 26 plays: 0–0>
    """

    deck: Deck = field(repr=False)
    seed: int | None
    number: int | None
    plays: tuple[Play, ...] = field(repr=False)

    def restart(self) -> Game:
        """The same game afresh, before its first play."""
        return Game(self.deck)


def saved_text(game: Game) -> str:
    record = game.record
    seed = None if record.seed is None else str(record.seed)  # JSON tools round large integers.
    return sealed("one pass", record.deck, seed=seed, number=record.number, plays=game.plays)


def from_saved_text(text: str, name: str) -> Game:
    saved = unsealed("one pass", text, name)
    with saves.reporting_damage(name):
        deck = saved_deck(saved)
        if saved["seed"] is None:
            game = Game(deck)
        else:
            game = Game(seed=int(saved["seed"]), number=saved["number"], pack=deck.pack)
        for _ in range(checks.whole_number("plays", saved["plays"], 0)):
            game.step()
    return game
