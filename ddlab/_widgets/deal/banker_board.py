"""The board on which the person is the banker, against a simulated contestant."""

from statistics import fmean

import ipywidgets

from ddlab._core.errors import DdlabError, brief
from ddlab._core.money import money, plain, rounded
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.kit import Action, heading, show, tag
from ddlab._widgets.deal import pictures
from ddlab._widgets.deal.narration import announcement
from ddlab.deal import Game, Rules, players
from ddlab.deal._board.file import LARGEST_AMOUNT
from ddlab.deal._board.numerals import numeral

_CONTESTANTS = players.mixed()
_CHARACTERS = (
    "very cautious",
    "fairly daring",
    "cautious",
    "afraid of regret",
    "after 90% of the mean",
)


def _open_round(game: Game) -> None:
    """The contestant keeps case 1 and opens from the top, as in a simulation."""
    if game.phase == "choose":
        game.choose(1)
    while game.phase == "open":
        game.open(game.unopened[-1])


def _respond(game: Game) -> None:
    (game.deal if _CONTESTANTS(game.view, game.offer or 0) else game.no_deal)()
    _open_round(game)


class BankerBoard(Screen):
    game: Game

    def __init__(
        self,
        frame: Frame,
        rules: Rules,
        seed: int | None,
        menu: Action,
        paid: tuple[float, ...] = (),
    ) -> None:
        super().__init__(frame)
        self._menu, self._paid_before, kit = menu, paid, self.kit
        game = Game(rules, seed=seed)
        _open_round(game)
        self.follow(game)
        self._head, self._prompt = kit.html(), kit.html("dd-prompt")
        self._stage_text, self._money, self._chart = (
            kit.html("dd-stage-text"),
            kit.html(),
            kit.html("dd-panel"),
        )
        self._share = kit.control(
            ipywidgets.IntSlider, "% of the mean", self._suggest, value=30, max=120
        )
        self._typed = kit.text("Your offer")
        self._typed.add_class("dd-suggested")
        submit = kit.button("Make the offer", self._offer, "dd-main dd-submit")
        self._form = kit.box("dd-row dd-centre dd-form dd-focus", self._share, self._typed, submit)
        self._again = kit.button("Next contestant", self._next, "dd-main dd-focus")
        stage = kit.box(
            "dd-stage dd-panel dd-column",
            self._stage_text,
            self._form,
            kit.box("dd-row dd-centre", self._again),
        )
        self.root = kit.box(
            "dd-screen dd-column",
            self._head,
            self._prompt,
            kit.box(
                "dd-split", kit.box("dd-column", stage, self.message, self._chart), self._money
            ),
            kit.box("dd-row dd-tools", kit.button("Menu", menu)),
        )
        self._suggest()

    def _suggest(self) -> None:
        offer = self.game.view.mean * self._share.value / 100
        self._typed.value = plain(rounded(offer), ",")

    def _offer(self) -> None:
        if self.game.phase != "offer":
            return
        written = numeral(self._typed.value, 0)
        offer = next(iter(written.values.values())) if written else -1
        if not 0 <= offer <= LARGEST_AMOUNT or round(offer, 2) != offer:
            raise DdlabError(
                f"{brief(self._typed.value)} is not an offer. Type an amount like 25,000."
            )
        self.game._offers[-1] = offer  # In place of the classic banker's.
        _respond(self.game)
        self._suggest()

    def _paid(self) -> tuple[float, ...]:
        return (*self._paid_before, self.game.winnings or 0)

    def _next(self) -> None:
        self.frame.show(BankerBoard(self.frame, self.game.rules, None, self._menu, self._paid()))

    def paint(self) -> None:
        game, over = self.game, self.game.phase == "over"
        seed = f" · seed {game.seed}" * over
        self._head.value = heading(
            "Be the banker", f"Round {game.round} of {game.rules.rounds}{seed}"
        )
        prompt, stage = self._ending() if over else self._position()
        self._prompt.value, self._stage_text.value = tag("", prompt), stage
        show(self._form, not over)
        show(self._again, over)
        self._money.value = pictures.money_board(game, "Their case")
        self._chart.value = pictures.offer_chart(game, game._offers if over else game._offers[:-1])

    def _position(self) -> tuple[str, str]:
        game, currency = self.game, self.game.rules.currency
        opened = [m.amount or 0 for m in game._moves if m.name == "open" and m.round == game.round]
        refused = f"“No deal!” to {money(game.view.last_offer, currency)}. " * (game.round > 1)
        return (
            f"{refused}Make an offer. The less the show pays, the better you do.",
            announcement(
                f"The mean of the {game.view.cases_left} amounts left",
                money(game.view.mean, currency),
                f"Just opened: {', '.join(money(amount, currency) for amount in opened)}",
            ),
        )

    def _ending(self) -> tuple[str, str]:
        game, currency, paid = self.game, self.game.rules.currency, self._paid()
        rival = Game(game.rules, seed=game.seed)
        _open_round(rival)
        while rival.phase == "offer":
            _respond(rival)
        character = _CHARACTERS[_CONTESTANTS._member_number(game.view)]
        notes = (
            f"This contestant was {character}. The classic banker would have paid them "
            f"{money(rival.winnings or 0, currency)}.",
            f"Your score: {money(fmean(paid), currency)} a show over {len(paid)} "
            f"show{'s' * (len(paid) > 1)}. "
            f"With no deals it would average {money(game.rules.mean, currency)}.",
        )
        verdict = (
            "“Deal!”" if game.offer is not None else "They refused every offer, and won their case."
        )
        stage = announcement("The show pays", money(paid[-1], currency))
        return f"{verdict} Try the next contestant.", stage + "".join(
            tag("", note) for note in notes
        )
