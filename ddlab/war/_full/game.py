"""A game of full War as users hold it, with its record, table and file. `state.py` plays it."""

from __future__ import annotations

from dataclasses import dataclass, field

import pandas as pd

from ddlab._text import files, saves
from ddlab._text.files import FilePath
from ddlab._text.words import counted
from ddlab.war._cards.card import Card
from ddlab.war._cards.deck import Deck
from ddlab.war._full import saved
from ddlab.war._full.pickups import Pickers
from ddlab.war._full.rules import Cards, GivenCards, Rules, warn_of_card_numbers
from ddlab.war._full.state import Battle, FullState


class FullGame(FullState):
    """War played until one player holds every card.

    In a *play*, each player lays a card. In a *battle*, two face-up cards are compared. A *round*
    ends when someone collects the pot, which is the cards on the table.

    Args:
        deck: The cards, dealt to each player in turn. The default is a shuffled deck.
        rules: A `war.Rules`. The default is `war.Rules()`.
        seed: A whole number that fixes that shuffle, random pick-ups and reshuffles.
        number: Which of the seed's games to play. It is the game in row `number` of
            `war.simulate_full`.
        hands: Two hands to play in place of a deck, in the order given, as in `from_hands`.
        choices: The pick-ups of an earlier game, from its `record.choices`, to play that game
            again. They are used up before any function or person is asked.
        pack: The `war.Pack` to shuffle. The default is the usual 52 cards.

    Example:
        >>> game = war.FullGame(rules=war.Rules(pickup="winner"), seed=3)
        >>> game.step()  # One battle.
        >>> game.finish()
        <Full War after 122 rounds: 0 cards to 44; outcome two>
    """

    @classmethod
    def from_hands(
        cls,
        one: GivenCards,
        two: GivenCards,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
    ) -> FullGame:
        """A game from two hands of your own.

        Args:
            one: Player one's hand, top first: ranks like `[14, 2]`, or cards like `["AH", "2C"]`.
                A number is always a rank: the card numbered n is `war.Card(n)`.
            two: Player two's hand.
            rules: A `war.Rules`. The default is `war.Rules()`.
            seed: A whole number that fixes random pick-ups and reshuffles.
            number: Which of the seed's games to take those random numbers from.
        """
        game = cls(rules=rules, seed=seed, number=number, hands=(one, two))
        warn_of_card_numbers(game.hands)
        return game

    @property
    def record(self) -> FullRecord:
        """A snapshot of the game so far. Later battles do not change it."""
        start = self._rules, self._seed, self._number, self._deck, self._dealt
        return FullRecord(*start, tuple(self._battles), tuple(self._choices))

    def history(self) -> pd.DataFrame:
        """A table of the battles: the cards face up and down, the winner and the cards held."""
        index = pd.RangeIndex(1, self.battles + 1, name="battle")
        rows = [
            [str(cell) if isinstance(cell, Card) else cell for cell in b] for b in self._battles
        ]
        return pd.DataFrame(rows, index, list(Battle._fields))

    def save(self, path: FilePath) -> None:
        """Write the game so far to a JSON file, replacing any there.

        Args:
            path: The file's name.
        """
        files.write_text(path, saved_text(self))

    @classmethod
    def load(cls, path: FilePath, *, pickup: Pickers | None = None) -> FullGame:
        """Read a saved game.

        Args:
            path: The file's name.
            pickup: Your own pick-up function, if the game was played with one. Saved games hold no
                code. If each player had their own, give the pair.
        """
        return from_saved_text(files.read_text(path, saves.MOST_BYTES), str(path), pickup)

    def __repr__(self) -> str:
        ending = f"; outcome {self._outcome}" if self._outcome else ""
        ending += f"; {self.picking} to pick up {list(self.pot)}" if self.picking else ""
        held = f"{counted(len(self._hands[0]), 'card')} to {len(self._hands[1])}"
        return f"<Full War after {counted(self._rounds, 'round')}: {held}{ending}>"


@dataclass(frozen=True)
class FullRecord:
    """A game of full War at one moment, as given by `game.record`.

    Attributes:
        rules: The options of the game.
        seed: The seed that decides random pick-ups and reshuffles.
        number: Which game of that seed it is.
        deck: The deck that was dealt, or None for a game from hands.
        hands: Player one's cards and player two's before the first battle, top first.
        battles: Each `Battle` so far, oldest first.
        choices: Each pot that a person or a function has put in order, oldest first.

    Example:
        >>> record = war.FullGame.from_hands([14, 9], [2, 3], seed=3).finish().record
        >>> record.hands, len(record.battles)
        (((14, 9), (2, 3)), 2)
        >>> record.restart()
        <Full War after 0 rounds: 2 cards to 2>
    """

    rules: Rules
    seed: int
    number: int
    deck: Deck | None = field(repr=False)
    hands: tuple[Cards, Cards] = field(repr=False)
    battles: tuple[Battle, ...] = field(repr=False)
    choices: tuple[Cards, ...] = field(default=(), repr=False)

    def restart(self) -> FullGame:
        """The same game afresh, before its first battle."""
        hands = self.hands if self.deck is None else None
        return FullGame(self.deck, self.rules, seed=self.seed, number=self.number, hands=hands)


def saved_text(game: FullGame) -> str:
    record = game.record
    return saved.as_text(game, record.number, record.hands, record.choices)


def from_saved_text(text: str, name: str, pickup: Pickers | None = None) -> FullGame:
    return saved.played_again(FullGame, text, name, pickup)
