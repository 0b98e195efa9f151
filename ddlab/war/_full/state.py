"""The loop of `plain.py` cut into moves, so that a game can be watched, or wait for a person."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ddlab._core import checks, watchers
from ddlab._core.chance import game_keys, resolve_seed
from ddlab._core.errors import DdlabError, IllegalMove
from ddlab.war._cards.card import Card, rank_of
from ddlab.war._cards.deck import Deck, checked_number, resolve_deck
from ddlab.war._cards.pack import Pack
from ddlab.war._full.cycles import CycleFinder
from ddlab.war._full.pickups import PERSON, arranged, ask
from ddlab.war._full.plain import Chance, Hand, Laid, cards_for_war, picked_up
from ddlab.war._full.rules import (
    MOST_ROUNDS,
    Cards,
    GivenCards,
    Rules,
    checked_hands,
    pickups_of,
    resolve_rules,
)
from ddlab.war._outcomes import PLAYERS, Outcome, Player, higher, leader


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


class FullState:
    """The cards and the counts of a game. Only `_apply` moves it on."""

    def __init__(
        self,
        deck: Deck | None = None,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
        hands: tuple[GivenCards, GivenCards] | None = None,
        choices: Iterable[GivenCards] = (),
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
        self._chance = Chance(game_keys(self._seed, self._number, 1)[0])
        self._hands = [
            Hand(each, self._rules.reshuffle, self._chance.shuffles) for each in (one, two)
        ]
        self._laid: tuple[Laid, Laid] = ([], [])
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

    # What can be seen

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
    def hands(self) -> tuple[Cards, Cards]:
        """Each player's cards, top first. Any that wait to be reshuffled come last."""
        return tuple(self._hands[0]), tuple(self._hands[1])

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

    # Moves

    def step(self) -> None:
        """Play one battle, with the face-down cards before it if there is a war."""
        if self._outcome:
            raise IllegalMove("The game is over. Start a new game.")
        self._refuse_while_picking()
        self._apply()
        watchers.notify(self)

    def finish(self) -> Self:
        """Play to the end, or until a person has a pot to pick up, and return the game."""
        self._refuse_while_picking()
        while not self._outcome:
            self._apply()
            if self._winner is not None:
                break
        watchers.notify(self)
        return self

    def pick_up(self, cards: GivenCards) -> None:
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
        if not self.picking:
            raise IllegalMove(
                'There is no pot for you to pick up. One waits when a "person" wins a battle, '
                'as under war.Rules(pickup=("person", "random")).'
            )
        try:
            order = arranged(self.pot, cards)
        except DdlabError as error:
            raise IllegalMove(str(error)) from None
        self._apply(order)
        watchers.notify(self)

    def _refuse_while_picking(self) -> None:
        if self.picking:
            raise IllegalMove(
                f"Player {self.picking} must first pick up {list(self.pot)}. "
                "Give those cards, in your order, to game.pick_up."
            )

    # What a move does

    def _apply(self, chosen: Cards | None = None) -> None:
        """Play a battle unless a pot waits, and collect a won pot once its order is known.

        A pot waits for a person's `chosen` order, or for a function that failed to be asked again.
        """
        if self._winner is None:
            self._battle()
        if self._winner is not None and (order := self._pot_in_order(self._winner, chosen)):
            self._hands[self._winner].take(order)
            self._laid, self._winner = ([], []), None
            self._rounds += 1
            self._judge_position()

    def _battle(self) -> None:
        counts = 1, 1
        if self._laid[0]:  # The last battle was a tie.
            counts, self._outcome = cards_for_war(self._rules, *map(len, self._hands))
        for laid, hand, count in zip(self._laid, self._hands, counts, strict=True):
            laid += hand.lay(count)
        self._plays += min(counts)
        if self._outcome:
            return
        one, two = self._laid[0][-1], self._laid[1][-1]
        winner, this_round = higher(rank_of(one), rank_of(two)), self._rounds + 1
        downs, held = (counts[0] - 1, counts[1] - 1), [*map(len, self._hands)]
        if winner:
            self._winner = PLAYERS.index(winner)
            held[self._winner] += len(self.pot)
        self._battles.append(Battle(this_round, one, two, *downs, winner, held[0], held[1]))

    def _pot_in_order(self, winner: int, chosen: Cards | None) -> Sequence[Card | int] | None:
        """None if a person has yet to choose."""
        picker = self._pickers[winner]
        if not callable(picker) and picker != PERSON:
            return picked_up(self._rules, winner, self._laid, self._chance, self._plays)
        if chosen:
            order = chosen
        elif self._script:
            order = arranged(self.pot, self._script.popleft())
        elif callable(picker):
            order = ask(picker, self.pot)
        else:
            return None
        if callable(picker):
            self._cycles.note(self._rounds + 1, picker, self.pot, order)
        self._choices.append(order)
        return order

    def _judge_position(self) -> None:
        if not all(self._hands):
            self._outcome = leader(*map(len, self._hands))
            return
        self._period = self._cycles.period(self._rounds, self._hands)
        if self._period:
            self._outcome = "cycle"
        elif self._rounds >= self._rules.max_rounds:
            self._outcome = "capped"
