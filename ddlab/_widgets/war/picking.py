"""Where a person puts each pot that they win in order, in full War."""

from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from ddlab._widgets.common.host import replays
from ddlab._widgets.common.kit import Chips, Kit, Widget, mark, show, tag
from ddlab._widgets.war import card_pictures as cards
from ddlab.war import Card, FullGame
from ddlab.war._cards.card import rank_of
from ddlab.war._full.rules import pickups_of
from ddlab.war._outcomes import PLAYERS

_Order = Callable[[Sequence[Card | int]], list[Card | int]]
_HIGHEST_FIRST: _Order = partial(sorted, key=rank_of, reverse=True)
_LOWEST_FIRST: _Order = partial(sorted, key=rank_of)
_ASK = "Ask me each time"
_WAYS = {_ASK: None, "Always highest first": _HIGHEST_FIRST, "Always lowest first": _LOWEST_FIRST}

# Kept beside the games and not on a board, so that a habit outlasts a visit to the menu.
habits: WeakKeyDictionary[FullGame, str] = WeakKeyDictionary()


def people(game: FullGame) -> list[str]:
    """The players for whom a person picks up."""
    pickups = zip(PLAYERS, pickups_of(game.rules), strict=True)
    return [player for player, pickup in pickups if pickup == "person"]


class PickingPanel:
    """`pot` holds the choices for one pot, and `ways` those for every pot."""

    def __init__(self, kit: Kit, game: FullGame) -> None:
        self._kit, self._game = kit, game
        self._habit = habits.setdefault(game, _ASK)
        self._buttons: list[Widget] = []
        self._clicked: list[int] = []  # Places in the pot, in the order chosen so far.
        self._round = game.rounds  # Of the pot that those are in.
        self._cards, self._last = kit.box("dd-row dd-centre dd-pot-cards"), kit.html()
        self._choices = kit.box(
            "dd-row dd-centre dd-focus",
            kit.button("Highest first", partial(self._take, _HIGHEST_FIRST)),
            kit.button("Lowest first", partial(self._take, _LOWEST_FIRST)),
            self._cards,
        )
        self.pot = kit.box("dd-row dd-centre dd-picking", self._choices, self._last)
        self._ways = Chips(
            kit, _WAYS, [self._habit], self._change_way, classes="dd-row dd-centre dd-ways"
        )
        self.ways = self._ways.root

    @property
    def asks(self) -> bool:
        """Whether play stops at each pot that the person wins."""
        return self._habit == _ASK and self._game not in replays

    def keep_habit(self) -> None:
        """Pick up a waiting pot, if the person has said how they always do."""
        if order := _WAYS[self._habit]:
            self._take(order)

    def _change_way(self) -> None:
        self._habit = habits[self._game] = self._ways.chosen[0]
        self.keep_habit()

    def _take(self, order: _Order) -> None:
        if self._game.picking:  # A click may arrive after the pot has gone.
            self._game.pick_up(order(self._game.pot))

    def _click(self, place: int) -> None:
        pot = self._game.pot
        if not self._game.picking or place >= len(pot):
            return
        if place in self._clicked:
            self._clicked.remove(place)
            return
        self._clicked.append(place)
        left = [each for each in range(len(pot)) if each not in self._clicked]
        if len(left) == 1:  # The last card needs no click.
            self._game.pick_up([pot[each] for each in self._clicked + left])

    def paint(self) -> None:
        game = self._game
        if self._round != game.rounds:
            self._round, self._clicked = game.rounds, []
        if game.picking:
            self._paint_cards()
        else:
            self._last.value = self._last_pot()
        show(self._choices, game.picking)
        show(self._last, not game.picking)
        show(self.pot, not game.outcome)
        show(self.ways, not game.outcome and self._game not in replays)

    def _paint_cards(self) -> None:
        pot = self._game.pot
        for place in range(len(self._buttons), len(pot)):
            self._buttons.append(self._kit.button("", partial(self._click, place), "dd-pot-card"))
        for place, (card, button) in enumerate(zip(pot, self._buttons, strict=False)):
            taken = place in self._clicked
            turn = f"\n#{self._clicked.index(place) + 1}" if taken else ""
            button.description = f"{cards.label(card)}{turn}"
            mark(button, "dd-red", cards.is_red(card))
            mark(button, "dd-taken", taken)
            mark(button, "dd-repeat", len(pot) > 2)  # A second click takes the first one back.
        self._cards.children = self._buttons[: len(pot)]

    def _last_pot(self) -> str:
        record, sides = self._game.record, people(self._game)
        pickups = dict(zip(PLAYERS, pickups_of(record.rules), strict=True))
        # The record lists the pots of a function among those of a person.
        choosers = [*sides, *(player for player in PLAYERS if callable(pickups[player]))]
        winners = (b.winner for b in reversed(record.battles) if b.winner in choosers)
        pots = zip(winners, reversed(record.choices), strict=False)
        last = next((pot for winner, pot in pots if winner in sides), None)
        if last is None:
            words = (
                "Your pots will be picked up as you chose before."
                if self._game in replays
                else "The pots that you win go under your hand, in the order that you choose."
            )
            return tag("dd-note", words)
        said = tag("dd-note", "Your last pot, as it went under your hand:", "span")
        return f"{said} {' '.join(map(cards.small, last))}"
