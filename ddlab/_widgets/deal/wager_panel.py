"""The Banker's Wager on the board: three challenges, three wheels and a spin."""

import functools
import string
from html import escape

from ddlab._core.errors import IllegalMove
from ddlab._widgets.common.kit import Kit, mark, show, tag
from ddlab._widgets.deal.pictures import wheel
from ddlab.deal import Challenge, Game
from ddlab.deal._wager.wheels import CHALLENGES

_MOST_CHOICES = 7


class WagerPanel:
    def __init__(self, kit: Kit, game: Game) -> None:
        self._game = game
        self._sorted: list[int] = []
        self._complaint = ""  # About an answer that is no number.
        self._question = kit.html()
        self._choices = [
            kit.button("", functools.partial(self._choose, place)) for place in range(_MOST_CHOICES)
        ]
        self._choice_box = kit.box("dd-choices dd-focus", *self._choices)
        self._values = [
            kit.button("", functools.partial(self._pick, place), "dd-value")
            for place in range(_MOST_CHOICES)
        ]
        self._value_box = kit.box(
            "dd-row dd-centre dd-focus",
            *self._values,
            kit.button("Start again", self._sorted.clear),
        )
        self._typed = kit.text("Your answer")
        submit = kit.button("Answer", self._submit, "dd-main dd-submit")
        self._form = kit.box("dd-row dd-centre dd-form dd-focus", self._typed, submit)
        self._challenge = kit.box(
            "dd-panel dd-column dd-centre",
            self._question,
            self._choice_box,
            self._value_box,
            self._form,
        )
        self._feedback = kit.html("dd-panel dd-stage dd-slim")
        self._wheels = kit.html()
        spins = (
            kit.button(f"Spin {name}", functools.partial(self._spin, name), "dd-wager")
            for name in game.wheels
        )
        self._spins = kit.box("dd-wheels", *spins)
        self.root = kit.box("dd-column", self._challenge, self._feedback, self._wheels, self._spins)

    def _asks(self, kind: str) -> Challenge | None:
        challenge = self._game.challenge
        return challenge if challenge and challenge.kind == kind else None

    def _choose(self, place: int) -> None:
        if challenge := self._asks("quiz"):
            self._game.answer(challenge.choices[place])

    def _pick(self, place: int) -> None:
        if (challenge := self._asks("sort")) and challenge.choices[place] not in self._sorted:
            self._sorted.append(challenge.choices[place])
            if len(self._sorted) == len(challenge.choices):
                self._game.answer(self._sorted)

    def _submit(self) -> None:
        if self._asks("arithmetic"):
            try:
                self._game.answer(self._typed.value)
            except IllegalMove as error:
                self._complaint = str(error)

    def _spin(self, name: str) -> None:
        if "spin" in self._game.legal_moves:
            self._game.spin(name)

    def paint(self) -> None:
        game, challenge = self._game, self._game.challenge
        answered = [move.challenge for move in game.moves if move.challenge]
        passes = sum(bool(each.passed) for each in answered)
        spinning = game.phase != "wager"
        show(self._challenge, challenge)
        show(self._spins, not challenge and not spinning)
        mark(self._feedback, "dd-focus", not challenge)
        show(self._feedback, answered and not spinning)
        if challenge:
            self._paint_challenge(challenge, len(answered) + 1)
        if answered:
            complaint = tag("dd-fail", self._complaint) if self._complaint and challenge else ""
            self._feedback.value = complaint or _feedback(answered[-1], len(answered))
        if spinning:
            spin = game.moves[-1]
            self._wheels.value = wheel(spin.argument, game.wheels[spin.argument], passes, spin.slot)
        else:
            drawn = "".join(wheel(name, slots, passes) for name, slots in game.wheels.items())
            self._wheels.value = f'<div class="dd-wheels">{drawn}</div>'

    def _paint_challenge(self, challenge: Challenge, number: int) -> None:
        text = tag("dd-caption", f"Challenge {number} of {CHALLENGES}") + tag(
            "dd-question", challenge.prompt
        )
        if challenge.kind == "sort":
            text += tag(
                "dd-note", f"Click them in order: {', '.join(map(str, self._sorted)) or '…'}"
            )
        self._question.value = text
        show(self._choice_box, challenge.kind == "quiz")
        show(self._value_box, challenge.kind == "sort")
        show(self._form, challenge.kind == "arithmetic")
        buttons = {"quiz": self._choices, "sort": self._values}.get(challenge.kind, [])
        for place, button in enumerate(buttons):
            show(button, place < len(challenge.choices))
        for letter, button, choice in zip(
            string.ascii_uppercase, buttons, challenge.choices, strict=False
        ):
            button.description = f"{letter}. {choice}" if challenge.kind == "quiz" else str(choice)
            button.disabled = choice in self._sorted


def _feedback(challenge: Challenge, number: int) -> str:
    if challenge.passed:
        verdict = tag("dd-pass", "✓ Right! The lowest slot of every wheel becomes ×1.", "span")
    else:
        answer = f" The answer is: {challenge.solution}." if challenge.kind == "quiz" else ""
        verdict = tag("dd-fail", f"✗ Not quite.{answer}", "span")
    return f"Challenge {number}: {verdict}<br>{escape(challenge.explanation)}"
