"""The board on which the person is the banker, against a simulated contestant."""

from dataclasses import replace
from statistics import fmean

import ipywidgets

from ddlab._core.money import money, plain, rounded
from ddlab._core.words import counted
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import Host
from ddlab._widgets.common.kit import heading, show, tag
from ddlab._widgets.deal import pictures
from ddlab._widgets.deal.narration import announcement
from ddlab.deal import Game, players
from ddlab.deal._engine.wording import typed_offer
from ddlab.deal._simulation.plain import open_cases, play
from ddlab.deal._strategy.player import member_playing
from ddlab.deal.bankers import classic

_CONTESTANTS = players.mixed()
_CHARACTERS = {
    "expected_utility(log(10000))": "very cautious",
    "expected_utility(log(100000))": "fairly daring",
    "expected_utility(crra(0.5, wealth=0))": "cautious",
    "loss_averse(2.25)": "afraid of regret",
    "share(0.9)": "after 90% of the mean",
}


def _until_the_banker_calls(game: Game) -> None:
    while open_cases(game).phase in ("offer", "swap"):
        if game.phase == "swap":
            game.keep()
        elif "deal" in game.legal_moves and _CONTESTANTS(game.view, game.offers[-1]):
            game.deal()
        else:
            game.no_deal()


class BankerBoard(Screen):
    game: Game

    def __init__(
        self,
        frame: Frame,
        game: Game,
        host: Host,
        paid: tuple[float, ...] = (),
    ) -> None:
        super().__init__(frame)
        self._host, self._paid_before, kit = host, paid, self.kit
        _until_the_banker_calls(game)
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
            kit.box("dd-row dd-tools", kit.button("Menu", host.menu)),
        )
        self._suggest()

    def _suggest(self) -> None:
        offer = self.game.view.mean * self._share.value / 100
        self._typed.value = plain(rounded(offer), ",")

    def _offer(self) -> None:
        if "make_offer" in self.game.legal_moves:
            self.game.make_offer(typed_offer(self._typed.value))
            _until_the_banker_calls(self.game)
            self._suggest()

    def _paid(self) -> tuple[float, ...]:
        return (*self._paid_before, self.game.winnings or 0)

    def _next(self) -> None:
        game = Game(self.game.rules, banker="person")
        self.frame.show(BankerBoard(self.frame, game, self._host, self._paid()))

    def paint(self) -> None:
        game, over = self.game, self.game.phase == "over"
        seed = f" · seed {game.seed}" if over else ""
        self._head.value = heading(
            "Be the banker", f"Round {game.round} of {game.rules.rounds}{seed}"
        )
        prompt, stage = self._ending() if over else self._position()
        self._prompt.value, self._stage_text.value = tag("", prompt), stage
        show(self._form, not over)
        show(self._again, over)
        self._money.value = pictures.money_board(game, "Their case")
        self._chart.value = pictures.offer_chart(game)

    def _position(self) -> tuple[str, str]:
        game, currency = self.game, self.game.rules.currency
        opened = [m.amount or 0 for m in game.moves if m.name == "open" and m.round == game.round]
        refused = f"“No deal!” to {money(game.view.last_offer, currency)}. " if game.offers else ""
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
        contestant = member_playing(_CONTESTANTS, game.view)
        rival = play(
            Game.from_record(replace(game.record, banker=classic, moves=(), offers=())), contestant
        )
        character = _CHARACTERS[contestant.__name__]
        notes = (
            f"This contestant was {character}. The classic banker would have paid them "
            f"{money(rival.winnings or 0, currency)}.",
            f"Your score: {money(fmean(paid), currency)} a show over {counted(len(paid), 'show')}. "
            f"With no deals it would average {money(game.rules.mean, currency)}.",
        )
        verdict = (
            "“Deal!”" if game.offer is not None else "They refused every offer, and won their case."
        )
        stage = announcement("The show pays", money(paid[-1], currency))
        return f"{verdict} Try the next contestant.", stage + "".join(
            tag("", note) for note in notes
        )
