"""The adviser beside a game, and the review of its decisions afterwards."""

import functools

import ipywidgets

from ddlab._core.errors import DdlabError
from ddlab._core.money import money, rounded
from ddlab._widgets.common.host import Preferences
from ddlab._widgets.common.kit import Kit, show, table, tag
from ddlab.deal import Game
from ddlab.deal._engine.record import decisions_of
from ddlab.deal._solver.adviser import SKILL, Outlook, outlook, warm_up

_ATTITUDES = ((-0.01, "likes a gamble"), (0, "cares only about the mean"), (1, "is cautious"))


class AdviserPanel:
    def __init__(self, kit: Kit, game: Game, preferences: Preferences) -> None:
        self._game, self._preferences = game, preferences
        self.switch = kit.checkbox("Adviser", preferences.adviser)
        self.slider = kit.control(
            ipywidgets.FloatSlider,
            "Risk aversion",
            value=preferences.aversion,
            min=-1,
            max=3,
            step=0.25,
            continuous_update=False,
        )
        self.brief = kit.html("dd-hidden")  # The board puts this just above Deal and No Deal.
        self._text = kit.html("dd-advice")
        self.root = kit.box("dd-panel dd-column", self._text, self.slider)
        self._outlook = functools.lru_cache(maxsize=256)(self._work_out)

    def _work_out(self, number: int, aversion: float) -> Outlook | DdlabError:
        """The advice on the offer of this round, or the reason why there is none."""
        try:
            return outlook(self._game.record, number, aversion)
        except DdlabError as error:
            return error

    def paint(self) -> None:
        self._preferences.adviser, self._preferences.aversion = self.switch.value, self.slider.value
        reviewing = self._game.phase == "over" and bool(decisions_of(self._game.record))
        show(self.root, self.switch.value or reviewing)
        if reviewing:
            self._text.value = self._review() + self._assumptions()
        elif self.switch.value:
            self._text.value = tag("dd-caption", "Adviser") + self._advice() + self._assumptions()

    def _assumptions(self) -> str:
        attitude = next(
            (words for most, words in _ATTITUDES if self.slider.value <= most), "hates risk"
        )
        skill = f", and passes {SKILL:.0%} of challenges" if self._game.rules.twist else ""
        return tag("dd-note", f"For someone who {attitude}{skill}.")

    def _advice(self) -> str:
        game = self._game
        if game.phase != "offer" or game.winnings is not None:
            warm_up()
            swap = "Swapping makes no difference: either case is as likely to hold more."
            return tag("", swap if game.phase == "swap" else "I will speak when the banker calls.")
        found = self._outlook(game.round, self.slider.value)
        if isinstance(found, DdlabError):
            return tag("", found)
        better = (
            "no more offers"
            if found.next_offer_better is None
            else f"{found.next_offer_better:.0%}"
        )
        facts = {
            "Break-even offer": money(found.advice.break_even, game.rules.currency),
            "Chance that the next offer is better": better,
            "Chance that your case beats this offer": f"{found.case_beats_offer:.0%}",
        }
        listed = "".join(
            tag("", name, "span") + tag("", value, "b") for name, value in facts.items()
        )
        return (
            f"{tag('dd-question', f'My advice: {found.advice.action.title()}')}"
            f'<div class="dd-facts">{listed}</div>'
        )

    def _review(self) -> str:
        currency, rows, reason = self._game.rules.currency, [], ""
        for number, offer, answer in decisions_of(self._game.record):
            found = self._outlook(number, self.slider.value)
            if isinstance(found, DdlabError):
                reason, even, best = tag("dd-note", found), "?", "?"
            else:
                even = money(rounded(found.advice.break_even), currency)
                best = "✓ same" if found.advice.action == answer else found.advice.action
            rows.append((number, money(rounded(offer), currency), even, answer, best))
        header = ("Round", "Offer", "Break-even", "You", "Optimal")
        return (
            tag("dd-caption", "Your decisions beside optimal play") + table(header, rows) + reason
        )
