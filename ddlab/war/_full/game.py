"""Full War, battle by battle. This is the definition, which the faster loops must agree with."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from ddlab._core import checks, watchers
from ddlab._core.chance import RandomStream, branch, game_keys, resolve_seed
from ddlab._core.errors import BadFile, DdlabError, IllegalMove
from ddlab._text import files, saves
from ddlab._text.files import FilePath
from ddlab._text.words import counted
from ddlab.war._cards.card import Card, rank_of
from ddlab.war._cards.deck import Deck, checked_number, resolve_deck
from ddlab.war._cards.pack import Pack
from ddlab.war._full.cycles import CycleFinder
from ddlab.war._full.pickups import PERSON, Pickers, arranged, ask, restored_pickup, saved_pickup
from ddlab.war._full.rules import (
    MOST_ROUNDS,
    Cards,
    Hand,
    Rules,
    checked_hands,
    pickups_of,
    resolve_rules,
    warn_of_card_numbers,
)
from ddlab.war._outcomes import PLAYERS, Outcome, Player, higher, leader
from ddlab.war._saved import saved_deck, sealed, unsealed

# The random streams of a game's key, whose numbers never change. The key itself shuffles the deck.
SHUFFLES = 0
COINS = 1
HAND_ONE = 2
HAND_TWO = 3


class Battle(NamedTuple):
    """One face-up comparison in full War, as listed in `game.record.battles`.

    Attributes:
        round: Which round it belongs to, counted from 1.
        card_one: The card that player one turned up.
        card_two: The card that player two turned up.
        down_one: How many cards player one laid face down before it.
        down_two: The same for player two.
        winner: "one" or "two", or None for a tie.
        held_one: How many cards player one held afterwards.
        held_two: The same for player two.

    Example:
        >>> battle = war.FullGame.from_hands(["KH"], ["2C"]).finish().record.battles[0]
        >>> battle.card_one, battle.winner, battle.held_one
        (KH, 'one', 2)
    """

    round: int
    card_one: Card | int
    card_two: Card | int
    down_one: int
    down_two: int
    winner: Player | None
    held_one: int
    held_two: int


class FullGame:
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

    def __init__(
        self,
        deck: Deck | None = None,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
        hands: tuple[Hand, Hand] | None = None,
        choices: Iterable[Hand] = (),
        pack: Pack | None = None,
    ) -> None:
        self._seed, self._number = resolve_seed(seed), checked_number(number)
        if hands is None:
            deck = resolve_deck(deck, self._seed, self._number, pack)
            hands = deck[::2], deck[1::2]
        elif deck is not None or pack is not None:
            raise DdlabError(f"Give a {'pack' if deck is None else 'deck'} or hands, not both.")
        self._deck, self._rules = deck, resolve_rules(rules)
        self._dealt = one, two = checked_hands(hands)
        key = game_keys(self._seed, self._number, 1)[0]
        self._shuffles = RandomStream(branch(key, SHUFFLES))
        self._coins = RandomStream(branch(key, COINS))
        self._hands = (deque(one), deque(two))
        self._piles: tuple[list[Card | int], ...] = ([], [])
        self._laid: tuple[list[Card | int], ...] = ([], [])
        self._battles: list[Battle] = []
        self._pickers = pickups_of(self._rules)
        self._choices: list[Cards] = []
        self._script = deque(checks.listed("choices", choices, MOST_ROUNDS))
        self._winner: int | None = None  # Who has won the pot that is still on the table.
        self._rounds = self._plays = 0
        self._outcome: Outcome | None = None
        self._period: int | None = None
        self._cycles = CycleFinder(self._rules, (*one, *two))
        self._judge_position()

    @classmethod
    def from_hands(
        cls,
        one: Hand,
        two: Hand,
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
    def rules(self) -> Rules:
        """The options of this game."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that decides random pick-ups and reshuffles."""
        return self._seed

    @property
    def deck(self) -> Deck | None:
        """The deck that was dealt, or None for a game from hands."""
        return self._deck

    @property
    def record(self) -> FullRecord:
        """A snapshot of the game so far. Later battles do not change it."""
        start = self._rules, self._seed, self._number, self._deck, self._dealt
        return FullRecord(*start, tuple(self._battles), tuple(self._choices))

    @property
    def hands(self) -> tuple[Cards, Cards]:
        """Each player's cards, top first. Any that wait to be reshuffled come last."""
        return (*self._hands[0], *self._piles[0]), (*self._hands[1], *self._piles[1])

    @property
    def pot(self) -> Cards:
        """The cards on the table during a war, or waiting to be picked up, player one's first."""
        return (*self._laid[0], *self._laid[1])

    @property
    def picking(self) -> Player | None:
        """The player, "one" or "two", whose `pick_up` the game is waiting for. Otherwise None."""
        if self._winner is None or self._pickers[self._winner] != PERSON:
            return None
        return PLAYERS[self._winner]

    @property
    def outcome(self) -> Outcome | None:
        """How it ended: "one", "two", "draw", "cycle" or "capped". None until then."""
        return self._outcome

    @property
    def rounds(self) -> int:
        """How many pots have been collected."""
        return self._rounds

    @property
    def battles(self) -> int:
        """How many pairs of cards have been compared."""
        return len(self._battles)

    @property
    def plays(self) -> int:
        """How many times both players have laid a card, face up or down."""
        return self._plays

    @property
    def wars(self) -> int:
        """How many battles were ties."""
        return self.battles - self._rounds - (self._winner is not None)

    @property
    def period(self) -> int | None:
        """For a cycle, its length in rounds. Otherwise None."""
        return self._period

    def step(self) -> None:
        """Play one battle, with the face-down cards before it if there is a war."""
        if self._outcome:
            raise IllegalMove("The game is over. Start a new game.")
        self._refuse_while_picking()
        self._advance()
        watchers.notify(self)

    def finish(self) -> FullGame:
        """Play to the end, or until a person has a pot to pick up, and return the game."""
        self._refuse_while_picking()
        while not self._outcome:
            self._advance()
            if self._winner is not None:
                break
        watchers.notify(self)
        return self

    def pick_up(self, cards: Hand) -> None:
        """Put the pot under the hand of the person who has won it.

        Args:
            cards: The cards of `game.pot` in your order. The first will be played soonest.

        Example:
            >>> rules = war.Rules(pickup=("person", "random"))
            >>> game = war.FullGame.from_hands(["KH", "5D"], ["2C", "9S"], rules)
            >>> game.step()
            >>> game.picking, game.pot
            ('one', (KH, 2C))
            >>> game.pick_up(["2C", "KH"])
            >>> game.hands
            ((5D, 2C, KH), (9S,))
        """
        if self._winner is None or not self.picking:
            raise IllegalMove(
                'There is no pot for you to pick up. One waits when a "person" wins a battle, '
                'as under war.Rules(pickup=("person", "random")).'
            )
        try:
            order = arranged(self.pot, cards)
        except DdlabError as error:
            raise IllegalMove(str(error)) from None
        self._choices.append(order)
        self._collect(self._winner, order)
        watchers.notify(self)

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
        return from_saved_text(files.read_text(path), str(path), pickup)

    def __repr__(self) -> str:
        ending = f"; outcome {self._outcome}" if self._outcome else ""
        ending += f"; {self.picking} to pick up {list(self.pot)}" if self.picking else ""
        held = f"{counted(self._held(0), 'card')} to {self._held(1)}"
        return f"<Full War after {counted(self._rounds, 'round')}: {held}{ending}>"

    def _held(self, player: int) -> int:
        return len(self._hands[player]) + len(self._piles[player])

    def _refuse_while_picking(self) -> None:
        if self.picking:
            raise IllegalMove(
                f"Player {self.picking} must first pick up {list(self.pot)}. "
                "Give those cards, in your order, to game.pick_up."
            )

    def _advance(self) -> None:
        if self._winner is None:  # Otherwise a function failed on this pot, and is asked again.
            self._battle()
        if self._winner is not None and (order := self._pot_in_order(self._winner)):
            self._collect(self._winner, order)

    def _battle(self) -> None:
        counts = self._cards_for_war() if self._laid[0] else (1, 1)
        for player, count in enumerate(counts):
            for _ in range(count):
                self._lay(player)
        self._plays += min(counts)
        if self._outcome:
            return
        one, two = self._laid[0][-1], self._laid[1][-1]
        winner, this_round = higher(rank_of(one), rank_of(two)), self._rounds + 1
        downs, held = (counts[0] - 1, counts[1] - 1), [self._held(0), self._held(1)]
        if winner:
            self._winner = PLAYERS.index(winner)
            held[self._winner] += len(self._laid[0]) + len(self._laid[1])
        self._battles.append(Battle(this_round, one, two, *downs, winner, held[0], held[1]))

    def _cards_for_war(self) -> tuple[int, int]:
        """How many cards each lays, the face-up one included. Having too few may end the game."""
        needed, one, two = self._rules.face_down + 1, self._held(0), self._held(1)
        fewest = min(one, two)
        if fewest >= needed:
            return needed, needed
        if self._rules.short == "draw":
            self._outcome = "draw"
            return 0, 0
        if self._rules.short == "lose" or fewest == 0:
            self._outcome = leader(one, two)
        elif self._rules.short == "last_card":
            return min(one, needed), min(two, needed)
        return fewest, fewest

    def _lay(self, player: int) -> None:
        hand, pile = self._hands[player], self._piles[player]
        if not hand:
            hand.extend(self._shuffles.shuffled(pile))
            pile.clear()
        self._laid[player].append(hand.popleft())

    def _collect(self, winner: int, order: Iterable[Card | int]) -> None:
        destination = self._piles[winner] if self._rules.reshuffle else self._hands[winner]
        destination.extend(order)
        self._laid, self._winner = ([], []), None
        self._rounds += 1
        self._judge_position()

    def _pot_in_order(self, winner: int) -> Sequence[Card | int] | None:
        """None if a person has yet to choose."""
        picker = self._pickers[winner]
        if not callable(picker) and picker != PERSON:
            return self._built_in_order(picker, winner)
        if self._script:
            order = arranged(self.pot, self._script.popleft())
        elif callable(picker):
            order = ask(picker, self.pot)
        else:
            return None
        if callable(picker):
            self._cycles.note(self._rounds + 1, picker, self.pot, order)
        self._choices.append(order)
        return order

    def _built_in_order(self, pickup: str, winner: int) -> list[Card | int]:
        one, two = self._laid
        in_turn = [card for pair in zip_longest(one, two) for card in pair if card is not None]
        match pickup:
            case "winner":
                return self._laid[winner] + self._laid[1 - winner]
            case "seat":
                return one + two
            case "alternate":
                return in_turn
            case "high":
                return sorted(one + two, key=rank_of, reverse=True)
            case "low":
                return sorted(one + two, key=rank_of)
        if len(one) == len(two) == 1:  # Two cards need only a coin, and most pots are two cards.
            return two + one if self._coins.coin(self._plays - 1) else one + two
        return self._shuffles.shuffled(in_turn)

    def _judge_position(self) -> None:
        if not self._held(0) or not self._held(1):
            self._outcome = leader(self._held(0), self._held(1))
            return
        self._period = self._cycles.period(self._rounds, self._hands)
        if self._period:
            self._outcome = "cycle"
        elif self._rounds >= self._rules.max_rounds:
            self._outcome = "capped"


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
    # A battle whose pot a function failed to put in order is left to be played again.
    failed = game.battles - game.wars - game.rounds - bool(game.picking)
    return sealed(
        "full",
        record.deck,
        hands=_as_plain(record.hands) if record.deck is None else None,
        rules={**vars(record.rules), "pickup": saved_pickup(record.rules.pickup)},
        seed=str(record.seed),  # As text, because JSON tools round large integers.
        number=record.number,
        battles=game.battles - failed,
        over=game.outcome is not None,
        **({"choices": _as_plain(record.choices)} if record.choices else {}),
    )


def _as_plain(groups: Iterable[Cards]) -> list[list[str | int]]:
    return [[str(c) if isinstance(c, Card) else c for c in cards] for cards in groups]


def from_saved_text(text: str, name: str, pickup: Pickers | None = None) -> FullGame:
    saved = unsealed("full", text, name)
    with saves.reporting_damage(name):
        was = saved["rules"]["pickup"]
    saved["rules"]["pickup"] = restored_pickup(was, pickup, name)
    with saves.reporting_damage(name):
        deck = None if saved["deck"] is None else saved_deck(saved)
        chance = {"seed": int(saved["seed"]), "number": saved["number"]}
        game = FullGame(
            deck,
            Rules(**saved["rules"]),
            hands=saved["hands"],
            choices=saved.get("choices", ()),
            **chance,
        )
        battles, is_over = checks.whole_number("battles", saved["battles"], 0), saved["over"]
        for _ in range(battles):
            if game.outcome == "cycle" and pickup is not None:
                break
            game.step()
        # A game can end for want of cards, in a step that makes no battle.
        if is_over and (game.pot or pickup is None):
            game.finish()
    if pickup is not None and (game.battles, game.outcome is not None) != (battles, is_over):
        raise BadFile(
            "it does not end where it did with this pick-up function, since only one of the two "
            "makes it a cycle. Give the function that it was played with.",
            name,
        )
    return game
