"""The three challenges of the Banker's Wager."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.chance import RandomStream
from ddlab._core.errors import IllegalMove, brief
from ddlab.deal._model import streams
from ddlab.deal._wager.quiz import Question

Answer = str | int | tuple[int, ...]
_HARDER_FROM = (0.25, 0.75)  # The offer as a share of the board's mean.
_WHOLE_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?:\.0*)?")


@dataclass(frozen=True)
class Challenge:
    """One task of the wager. `kind` is "quiz", "sort" or "arithmetic".

    `choices` are a quiz's answers, or the values to sort. Once it is answered, `passed` says
    how it went, and `solution` and `explanation` are filled in.
    """

    kind: str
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
        _quiz(questions[level - 1], streams.stream(key, streams.ANSWER_ORDER)),
        _sorting(level, streams.stream(key, streams.SORTING)),
        _arithmetic(level, streams.stream(key, streams.ARITHMETIC)),
    ]


def _quiz(question: Question, stream: RandomStream) -> Challenge:
    choices = tuple(stream.shuffled([question.right, *question.wrong]))
    return Challenge("quiz", question.text, choices, None, question.right, question.explanation)


def _sorting(level: int, stream: RandomStream) -> Challenge:
    low, high = [(1, 99), (100, 999), (-999, 999)][level - 1]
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
    first = stream.between(*[(3, 12), (12, 29), (21, 59)][level - 1])
    second = stream.between(*[(3, 9), (4, 9), (11, 19)][level - 1])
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


def wrong_answer(challenge: Challenge) -> Answer:
    """An answer that fails, for replaying a simulated player's miss."""
    if challenge.kind == "quiz":
        return str(next(choice for choice in challenge.choices if choice != challenge.solution))
    return challenge.choices if challenge.kind == "sort" else 0
