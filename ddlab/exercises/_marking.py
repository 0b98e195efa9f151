"""Tries an attempt on an exercise's inputs, and words the verdict."""

from __future__ import annotations

import contextlib
import copy
import dis
import linecache
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType
from typing import Any

from ddlab.exercises._answers import general_advice, quote, same, shortened
from ddlab.exercises._exercise import Arguments, Exercise, Function
from ddlab.exercises._verdict import Verdict
from ddlab.exercises._watchdog import MOST_LINES, Stopped, Watchdog, is_students

_PRINTED_LINES, _PRINTED_WIDTH = 5, 100
_CHANGES_ARGUMENTS = (
    "It does change a list or dictionary that it is given, which can surprise whoever calls it. "
    "Working on a copy is safer."
)
_REMEMBERS = (
    "It gives different answers to the same input. Does it use chance, or a variable that lives "
    "on from one call to the next?"
)


@dataclass(frozen=True)
class _Trial:
    """One call of the attempt. Its answer may be the exception that it raised."""

    arguments: Arguments
    answer: Any
    printed: str
    changed_arguments: bool = False


def mark(exercise: Exercise, attempt: object) -> Verdict:
    name = exercise.name
    unfinished = Verdict(
        "not attempted", f'Replace the ... with your code. For help: exercises.hint("{name}")'
    )
    if attempt is None or attempt is ...:
        return unfinished
    if not callable(attempt):
        return Verdict(
            "wrong", f'Give the function itself, without brackets: check("{name}", {name})'
        )
    if _is_blank(attempt):
        return unfinished
    marking = _Marking(exercise, attempt)
    marking.try_inputs()
    if all(t.answer is ... or isinstance(t.answer, NotImplementedError) for t in marking.trials):
        return unfinished
    if fault := marking.first_fault():
        return Verdict("wrong", fault)
    if not (verdict := marking.judgement()):
        return verdict
    return Verdict("correct", "\n".join(filter(None, [verdict.message, *marking.remarks()])))


class _Marking:
    def __init__(self, exercise: Exercise, attempt: Function) -> None:
        self.trials: list[_Trial] = []
        self._exercise, self._attempt = exercise, attempt
        self._watchdog = Watchdog(attempt)
        self._right = _answers(exercise.solution, exercise.inputs)
        self._failure: tuple[_Trial, str] | None = None
        self._is_steady = True

    def try_inputs(self) -> None:
        try:
            self._watchdog.run(self._try_each)
        except Stopped as stop:
            if not self._failure:
                arguments = self._exercise.inputs[len(self.trials)]
                self.trials.append(_Trial(arguments, stop, self._watchdog.printed))
                self._failure = self.trials[-1], str(stop)

    def first_fault(self) -> str | None:
        """What went wrong on the smallest input that failed, if any did."""
        if not self._failure:
            return None
        trial, fault = self._failure
        parts = f"{self._call(trial.arguments)} {fault}", self._advice(), _excerpt(trial.printed)
        return "\n".join(filter(None, parts))

    def judgement(self) -> Verdict:
        """A judge makes so many calls that they are timed, and their lines go uncounted."""
        judge, name = self._exercise.judge, self._exercise.name
        if judge is None:
            return Verdict("correct", "")
        try:
            return self._watchdog.run(lambda: judge(self._attempt))
        except Stopped as stop:
            stuck_on = self._watchdog.stuck_on
            return Verdict("wrong", f"{self._call(stuck_on) if stuck_on else name} {stop}")
        except Exception as error:
            return Verdict("wrong", f"{name} could not be tried out: {shortened(str(error))}")

    def remarks(self) -> Iterator[str]:
        """What the author of a right answer may still want to know."""
        if not self._exercise.works_in_place and any(t.changed_arguments for t in self.trials):
            yield _CHANGES_ARGUMENTS
        if any(trial.printed for trial in self.trials):
            yield "What it printed is hidden. Call it yourself to see that."

    def _try_each(self) -> None:
        lines_since_failure = 0
        for arguments, right in zip(self._exercise.inputs, self._right, strict=True):
            trial = self._try(arguments)
            self.trials.append(trial)
            if self._failure:
                # The rest serve only to choose advice, which is not worth a long wait.
                lines_since_failure += self._watchdog.lines
                if lines_since_failure > MOST_LINES:
                    return
            elif fault := self._fault(trial, right):
                self._failure = trial, fault
        if self._failure and not self._exercise.judge:
            self._is_steady = all(
                _agree(self._try(trial.arguments).answer, trial.answer) for trial in self.trials[:5]
            )

    def _try(self, arguments: Arguments) -> _Trial:
        given = copy.deepcopy(arguments)
        self._watchdog.count_lines()
        try:
            answer = self._attempt(*given)
            with contextlib.suppress(Exception):  # The next call may change this very list.
                answer = copy.deepcopy(answer)
        except Exception as error:
            answer = error
        return _Trial(arguments, answer, self._watchdog.printed, not same(given, arguments))

    def _fault(self, trial: _Trial, right: object) -> str | None:
        if isinstance(trial.answer, Exception):
            return _raised(trial.answer)
        if trial.answer is None and right is not None:
            if trial.changed_arguments:
                return "returned nothing. It changed what it was given, but must `return` a result."
            printing = " Printing is not enough." if trial.printed else ""
            return f"returned nothing. Is a `return` missing?{printing}"
        if not self._exercise.judge and not same(trial.answer, right):
            return f"should give {quote(right)}, and yours gave {quote(trial.answer)}."
        objection = self._exercise.objection
        return objection(trial.arguments, trial.answer) if objection else None

    def _advice(self) -> str:
        """Advice is given only for a slip that explains the answers to all the inputs."""
        given, inputs = [trial.answer for trial in self.trials], self._exercise.inputs
        if self._exercise.judge or len(given) < len(inputs):
            return ""
        for slip, advice in self._exercise.slips.items():
            pairs = zip(given, inputs, strict=True)
            if all(same(answer, _answers(slip, [each])[0]) for answer, each in pairs):
                return advice
        return general_advice(given, self._right) if self._is_steady else _REMEMBERS

    def _call(self, arguments: Arguments) -> str:
        return f"{self._exercise.name}({', '.join(map(quote, arguments))})"


def _answers(function: Function, inputs: list[Arguments]) -> list[Any]:
    """What one of the course's own functions gives, or raises."""
    answers = []
    for arguments in inputs:
        try:
            answers.append(function(*copy.deepcopy(arguments)))
        except Exception as error:
            answers.append(error)
    return answers


def _agree(first: object, second: object) -> bool:
    """Whether two answers look alike, leaving aside the address in `<map object at 0x1f>`."""
    return quote(first).partition(" at 0x")[0] == quote(second).partition(" at 0x")[0]


def _raised(error: Exception) -> str:
    text = f"raised {type(error).__name__}: {shortened(str(error))}"
    places = [place for place in traceback.walk_tb(error.__traceback__) if is_students(place[0])]
    for frame, number in places[-1:]:
        if line := linecache.getline(frame.f_code.co_filename, number).strip():
            text += f"\nThe line was: {shortened(line, _PRINTED_WIDTH)}"
    if isinstance(error, TypeError) and "for ^" in str(error):
        text += "\nPowers are written with **, not ^."
    return text


def _excerpt(printed: str) -> str:
    lines = printed.strip().splitlines()
    shown = [f"    {shortened(line, _PRINTED_WIDTH)}" for line in lines[:_PRINTED_LINES]]
    more = ["    …"] if len(lines) > _PRINTED_LINES else []
    return "\n".join(["On that input it printed:", *shown, *more]) if lines else ""


def _is_blank(function: Function) -> bool:
    """Whether the body is only `...` or `pass`, with or without a docstring."""
    code = getattr(function, "__code__", None)
    # Every Python compiles a blank in its own way, so this one is asked how.
    return code is not None and _steps(code) == _steps((lambda: None).__code__)


def _steps(code: CodeType) -> list[tuple[str, object]]:
    return [(s.opname, s.argval) for s in dis.get_instructions(code) if s.opname != "NOP"]
