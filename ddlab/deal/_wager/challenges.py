"""The three challenges of the Banker's Wager."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ddlab._core import checks
from ddlab._core.chance import RandomStream
from ddlab._core.errors import IllegalMove, brief
from ddlab.deal._model.streams import Stream
from ddlab.deal._wager.quiz import Question

Answer = str | int | tuple[int, ...]
_HARDER_FROM = (0.25, 0.75)  # The offer as a share of the board's mean.
_SORTED_VALUES = {1: (1, 99), 2: (100, 999), 3: (-999, 999)}  # These three are by level.
_FIRST_FACTOR = {1: (3, 12), 2: (12, 29), 3: (21, 59)}
_SECOND_FACTOR = {1: (3, 9), 2: (4, 9), 3: (11, 19)}
_WHOLE_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?:\.0*)?")


@dataclass(frozen=True)
class Challenge:
    """One task of the wager, as in `game.challenge`.

    Attributes:
        kind: "quiz", "sort" or "arithmetic".
        prompt: The question.
        choices: A quiz's answers, or the values to sort.
        passed: Whether the answer was right. None until it has been given.
        solution: The right answer, once one has been given.
        explanation: Why it is right, once one has been given.

    Example:
        >>> game = deal.Game(deal.Rules([1, 10, 100], [1, 1], twist=True), seed=7)
        >>> game.choose(1); _ = game.open(2); game.wager()
        >>> game.challenge.kind, game.challenge.passed
        ('quiz', None)
    """

    kind: Literal["quiz", "sort", "arithmetic"]
    prompt: str
    choices: tuple[Any, ...] = ()
    passed: bool | None = None
    solution: Answer | None = None
    explanation: str = field(default="", repr=False)


def make_challenges(
    key: np.uint64, questions: Sequence[Question], offer: float, board_mean: float
) -> list[Challenge]:
    """The challenges with their solutions. All three get harder as the offer grows."""
    level = 1 + sum(offer > share * board_mean for share in _HARDER_FROM)
    return [
        _quiz(questions[level - 1], Stream.ANSWER_ORDER.of(key)),
        _sorting(level, Stream.SORTING.of(key)),
        _arithmetic(level, Stream.ARITHMETIC.of(key)),
    ]


def _quiz(question: Question, stream: RandomStream) -> Challenge:
    choices = tuple(stream.shuffled([question.right, *question.wrong]))
    return Challenge("quiz", question.text, choices, None, question.right, question.explanation)


def _sorting(level: int, stream: RandomStream) -> Challenge:
    low, high = _SORTED_VALUES[level]
    downwards = bool(stream.between(0, 1))
    values: list[int] = []
    while len(values) < 4 + level:
        if (value := stream.between(low, high)) not in values:
            values.append(value)
    solution = tuple(sorted(values, reverse=downwards))
    while tuple(values) == solution:
        values = stream.shuffled(values)
    order = "highest to lowest" if downwards else "lowest to highest"
    explanation = (" > " if downwards else " < ").join(map(str, solution))
    return Challenge(
        "sort", f"Sort these from {order}.", tuple(values), None, solution, explanation
    )


def _arithmetic(level: int, stream: RandomStream) -> Challenge:
    first = stream.between(*_FIRST_FACTOR[level])
    second = stream.between(*_SECOND_FACTOR[level])
    third = stream.between(2, first * second - 1)
    sign, extra = ("+", third) if stream.between(0, 1) else ("−", -third)
    sum_text, result = f"{first} × {second} {sign} {third}", first * second + extra
    explanation = f"{sum_text} = {first * second} {sign} {third} = {result}"
    return Challenge("arithmetic", f"What is {sum_text}?", (), None, result, explanation)


def understand(challenge: Challenge, given: Any) -> Answer:
    """The answer in its standard form. One that cannot be meant is refused, not marked wrong."""
    if challenge.kind == "quiz":
        letters = list(string.ascii_uppercase[: len(challenge.choices)])
        text = str(given).strip() if isinstance(given, str | float) else brief(given)
        if text in challenge.choices:
            return text
        if text.upper() in letters:
            return str(challenge.choices[letters.index(text.upper())])
        raise IllegalMove(f"{brief(given)} is not a choice. Answer A to {letters[-1]}.")
    if challenge.kind == "arithmetic":
        if (number := _whole(given)) is None:
            raise IllegalMove(f"{brief(given)} is not a whole number. Answer with digits, like 42.")
        return number
    parts = re.findall(r"[^\s,;<>\[\]()]+", given) if isinstance(given, str) else given
    values = [_whole(part) for part in parts] if isinstance(parts, Sequence | np.ndarray) else []
    if len(values) != len(challenge.choices) or set(values) != set(challenge.choices):
        wanted = " ".join(map(str, challenge.choices))
        raise IllegalMove(f"Give each of these values once, in the order asked: {wanted}.")
    return tuple(value for value in values if value is not None)


def _whole(given: Any) -> int | None:
    if isinstance(given, str):
        text = given.strip().replace("−", "-")
        return int(float(text.replace(",", ""))) if _WHOLE_NUMBER.fullmatch(text) else None
    return int(given) if checks.is_whole(given) and abs(given) < 10**15 else None


def scripted_answer(challenge: Challenge, *, right: bool) -> Answer:
    """What a simulated player says, once chance has settled whether they pass."""
    if right and challenge.solution is not None:
        return challenge.solution
    if challenge.kind == "quiz":
        return str(next(choice for choice in challenge.choices if choice != challenge.solution))
    return challenge.choices if challenge.kind == "sort" else 0
