"""The board on which the person is the banker, against a simulated contestant."""

from dataclasses import replace
from statistics import fmean

import ipywidgets

from ddlab._text.money import money, plain, rounded
from ddlab._text.words import counted
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import Host
from ddlab._widgets.common.kit import heading, show, tag
from ddlab._widgets.common.saves import saved_file
from ddlab._widgets.deal import pictures
from ddlab._widgets.deal.narration import announcement
from ddlab.deal import Game, GameRecord, View, bankers, players
from ddlab.deal._board.typed_offer import typed_offer
from ddlab.deal._simulation.plain import open_cases


def _until_the_banker_calls(game: Game) -> None:
    while open_cases(game).phase in ("offer", "swap"):
        if game.phase == "swap":
            game.keep()
        elif "deal" in game.legal_moves and players.us(game.view, game.offers[-1]):
            game.deal()
        else:
            game.no_deal()


def _payouts(game: Game) -> tuple[float, ...]:
    """What each show of this run has paid so far."""
    return game.record.paid_before + (() if game.winnings is None else (game.winnings,))


def _doubt(offer: float, view: View) -> str:
    """Why an offer looks like a slip of the keys, if it does."""
    if offer > view.high:
        return "is more than any case left holds"
    return "is under 1% of the mean" if 0 < offer < view.mean / 100 else ""


def _chance_of_last_offer(game: Game) -> list[str]:
    if not game.offers:
        return []
    earlier = [move for move in game.moves if move.round <= len(game.offers)]
    opening = tuple(earlier[: max(k for k, move in enumerate(earlier, 1) if move.name == "open")])
    then = Game.from_record(replace(game.record, moves=opening))  # As the offer was made.
    chance = players.us.chance(then.view, game.offers[-1])
    if chance in (0, 1):  # That is common sense, and no finding from the show.
        return []
    return [f"Going by the US show, {chance:.0%} of contestants would take your last offer."]


class BankerBoard(Screen):
    game: Game

    def __init__(self, frame: Frame, game: Game, host: Host) -> None:
        super().__init__(frame)
        self._host, kit = host, self.kit
        self._doubted: float | None = None
        _until_the_banker_calls(game)
        self.follow(game)
        self._head, self._prompt = kit.html(), kit.html("dd-prompt")
        self._stage_text = kit.html("dd-stage-text")
        self._money, self._chart = kit.html(), kit.html("dd-panel")
        self._share = kit.control(
            ipywidgets.IntSlider, "% of the mean", self._suggest, value=30, max=120
        )
        self._typed = kit.text("Your offer", self._drop_doubt)
        self._typed.add_class("dd-suggested")
        submit = kit.button("Make the offer", self._offer, "dd-main dd-submit")
        self._form = kit.box("dd-row dd-centre dd-form dd-focus", self._share, self._typed, submit)
        self._left = kit.html("dd-left")
        self._question = kit.html("dd-fail")
        self._confirm = kit.box(
            "dd-row dd-centre", self._question, kit.button("Yes, offer it", self._insist)
        )
        self._again = kit.button("Next contestant", self._next, "dd-main dd-focus")
        stage = kit.box(
            "dd-stage dd-panel dd-column",
            self._stage_text,
            self._left,
            self._form,
            self._confirm,
            kit.box("dd-row dd-centre", self._again),
        )
        self.root = kit.box(
            "dd-screen dd-column",
            self._head,
            self._prompt,
            kit.box(
                "dd-split", kit.box("dd-column", stage, self.message, self._chart), self._money
            ),
            kit.box(
                "dd-row dd-tools",
                kit.button("Menu", host.menu),
                kit.download("Save game", lambda: saved_file(game)),
            ),
        )
        self._suggest()

    def _suggest(self) -> None:
        offer = self.game.view.mean * self._share.value / 100
        self._typed.value = plain(rounded(offer), ",")

    def _drop_doubt(self) -> None:
        self._doubted = None

    def _offer(self) -> None:
        offer = typed_offer(self._typed.value, self.game.rules.currency)
        if _doubt(offer, self.game.view):
            self._doubted = offer
        else:
            self._make(offer)

    def _insist(self) -> None:
        if self._doubted is not None:
            self._make(self._doubted)

    def _make(self, offer: float) -> None:
        self._drop_doubt()
        if "make_offer" in self.game.legal_moves:
            self.game.make_offer(offer)
            _until_the_banker_calls(self.game)
            self._suggest()

    def _next(self) -> None:
        game = self.game
        start = game.rules, game.banker, game.seed, game.record.number + 1
        record = GameRecord(*start, name=game.name, paid_before=_payouts(game))
        self._host.play(Game.from_record(record))

    def _score(self) -> str:
        paid = _payouts(self.game)
        if not paid:
            return "no score yet"
        mean = money(fmean(paid), self.game.rules.currency)
        return f"your score: {mean} a show over {counted(len(paid), 'show')}"

    def paint(self) -> None:
        game, over = self.game, self.game.phase == "over"
        seed = f" of seed {game.seed}" if over else ""
        self._head.value = heading(
            "Be the banker",
            f"Contestant {game.record.number + 1}{seed} · "
            f"round {game.round} of {game.rules.rounds} · {self._score()}",
        )
        show(self._confirm, self._doubted is not None)
        if self._doubted is not None:
            offer, why = money(self._doubted, game.rules.currency), _doubt(self._doubted, game.view)
            self._question.value = tag("", f"{offer} {why}. Do you mean it?")
        prompt, stage = self._ending() if over else self._position()
        self._prompt.value, self._stage_text.value = tag("", prompt), stage
        show(self._form, not over)
        show(self._again, over)
        self._money.value = pictures.money_board(game, "Their case")
        self._left.value = "" if over else pictures.amounts_left(game)
        self._chart.value = pictures.offer_chart(game)

    def _position(self) -> tuple[str, str]:
        game, currency = self.game, self.game.rules.currency
        opened = [m.amount or 0 for m in game.moves if m.name == "open" and m.round == game.round]
        refused = f"“No deal!” to {money(game.view.last_offer, currency)}. " if game.offers else ""
        note = "" if game.offers or not game.rules.note else f" {game.rules.note}"
        return (
            f"{refused}Make an offer. The less the show pays, the better you do.{note}",
            announcement(
                f"The mean of the {game.view.cases_left} amounts left",
                money(game.view.mean, currency),
                f"Just opened: {', '.join(money(amount, currency) for amount in opened)}",
            ),
        )

    def _ending(self) -> tuple[str, str]:
        game, currency = self.game, self.game.rules.currency
        rival = Game.from_record(replace(game.record, banker=bankers.classic, moves=(), offers=()))
        _until_the_banker_calls(rival)  # This banker needs no waiting for, so it plays to the end.
        notes = (
            f"The classic banker would have paid them {money(rival.winnings or 0, currency)}.",
            *_chance_of_last_offer(game),
            "A lower score is better. With no deals, a show would average "
            f"{money(game.rules.mean, currency)}.",
        )
        verdict = "“Deal!”"
        if not game.offers:
            verdict = "This board has no offers, so they won their case."
        elif game.offer is None:
            refused = "every offer" if len(game.offers) > 1 else "your offer"
            verdict = f"They refused {refused}, and won their case."
        stage = announcement("The show pays", money(game.winnings or 0, currency))
        return f"{verdict} Try the next contestant.", stage + "".join(
            tag("", note) for note in notes
        )
