"""The adviser beside a game, and the review of its decisions afterwards."""

import functools

import ipywidgets

from ddlab._core.errors import DdlabError
from ddlab._widgets.common.host import Preferences
from ddlab._widgets.common.kit import Kit, show, table, tag
from ddlab._widgets.deal import advice_words as words
from ddlab.deal import Game
from ddlab.deal._advice.adviser import Outlook, outlook, warm_up
from ddlab.deal._advice.aversion import bounds_of
from ddlab.deal._engine.record import decisions_of


class AdviserPanel:
    def __init__(self, kit: Kit, game: Game, preferences: Preferences) -> None:
        self._game, self._preferences = game, preferences
        self.switch = kit.checkbox("Adviser", preferences.adviser)
        self.slider = kit.control(
            ipywidgets.FloatSlider,
            "Risk aversion",
            value=preferences.aversion,
            min=words.LEAST_AVERSION,
            max=words.MOST_AVERSION,
            step=0.25,
            continuous_update=False,
        )
        self._said, self._toss = kit.html("dd-brief"), kit.html("dd-toss")
        self._text = kit.html("dd-advice")
        # The slider is shown with whatever it changes: the advice, or else the panel.
        scale = kit.box("dd-scale", self.slider, self._toss)
        self.brief = kit.box("dd-column", self._said, scale)  # It goes above Deal and No Deal.
        self._panel_scale = kit.box("dd-column", scale)
        self.root = kit.box("dd-panel dd-column", self._panel_scale, self._text)
        self._outlook = functools.lru_cache(maxsize=256)(self._work_out)
        self._own_aversion = functools.cache(self._weigh_decisions)

    def _work_out(self, number: int, aversion: float) -> Outlook | DdlabError:
        """The advice on the offer of this round, or the reason why there is none."""
        try:
            return outlook(self._game.record, number, aversion)
        except DdlabError as error:
            return error

    def _weigh_decisions(self) -> str:
        wagered = any(move.name == "wager" for move in self._game.moves)
        try:
            return words.own_aversion(bounds_of(self._game.record), wagered=wagered)
        except DdlabError:
            return ""  # The review already says why it has no figures.

    def paint(self) -> None:
        game, aversion = self._game, self.slider.value
        self._preferences.adviser, self._preferences.aversion = self.switch.value, aversion
        # Once the winnings are settled there is nothing to advise on, even in Play on.
        reviewing = game.winnings is not None and bool(decisions_of(game.record))
        brief = text = ""
        if reviewing:
            text = self._review()
        elif self.switch.value:
            brief, text = self._advice()
            # Noted as it is shown, since the switch may be off again by the time of the move.
            if game.phase in ("offer", "wager", "swap") and game.winnings is None:
                game.note_advice()
        self._said.value, self._text.value = brief, text
        self._toss.value = words.risk_scale(game.rules, aversion) if brief or text else ""
        show(self._panel_scale, not brief)
        show(self.brief, brief)
        show(self.root, text)

    def _advice(self) -> tuple[str, str]:
        """What goes above the decisions, and what goes in the panel."""
        game, caption = self._game, tag("dd-caption", "Adviser")
        if game.phase == "swap":
            return "Swapping makes no difference: either case is as likely to hold more.", ""
        if game.phase not in ("offer", "wager"):
            warm_up()
            return "", caption + tag("", "I will speak when the banker calls.")
        found = self._outlook(game.round, self.slider.value)
        if isinstance(found, DdlabError):
            return "", caption + tag("", found)
        if game.challenge:
            return "", caption + tag("", "I will name the best wheel after the challenges.")
        if found.wager and game.phase == "wager":
            passes = sum(bool(move.challenge.passed) for move in game.moves if move.challenge)
            return words.best_wheel(found.wager, passes), ""
        return words.brief(found, game.offers[-1], game.rules), words.playing_on(found)

    def _review(self) -> str:
        rules, rows, notes = self._game.rules, [], []
        for number, offer, answer in decisions_of(self._game.record):
            found = self._outlook(number, self.slider.value)
            if isinstance(found, DdlabError):
                notes.append(str(found))
                even = best = "?"
            else:
                notes += [words.ESTIMATED] if found.estimated else []
                even = words.about(found.without_wager.break_even, rules)
                best = words.verdict(found, answer)
            rows.append((number, words.about(offer, rules), even, answer, best))
        evens = "Break-even, never wagering" if rules.twist else "Break-even"
        return (
            tag("dd-caption", "Your decisions beside optimal play")
            + table(("Round", "Offer", evens, "You", "Optimal"), rows)
            + self._own_aversion()
            + words.break_even(rules)
            + "".join(tag("dd-note", note) for note in dict.fromkeys(notes))
        )
