"""Runs one handed-in notebook, and finds out how its exercises went."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ddlab import exercises
from ddlab._classroom.running.child import FINISHED, Errand, Reporter
from ddlab._classroom.running.code import Notebook
from ddlab._classroom.running.supervisor import Supervisor
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab.exercises import _LESSONS

UNKNOWN = ""
_RANKING = ("not attempted", UNKNOWN, "wrong", "correct")


class NotebookMarks(NamedTuple):
    marks: dict[str, str]  # For the exercises of the lessons that the notebook holds.
    remarks: list[str]


def checked_in(source: str) -> set[str]:
    return set(re.findall(r"""\bcheck\(\s*(?:name\s*=\s*)?["']?(\w+)""", source))


def defined_in(source: str) -> set[str]:
    return {a or b for a, b in re.findall(r"(?m)^\s*(?:def +(\w+)|(\w+) *= *lambda\b)", source)}


def best(marks: Iterable[str]) -> str:
    return max(marks, key=_RANKING.index, default=_RANKING[0])


def mark_notebook(supervisor: Supervisor, notebook: Notebook) -> NotebookMarks:
    cells, source = notebook.cells, "\n".join(notebook.cells)
    named = checked_in(source) | defined_in(source)
    lessons = [[exercise.name for exercise in lesson.EXERCISES] for lesson in _LESSONS]
    held = [name for lesson in lessons if named.intersection(lesson) for name in lesson]
    # A function counts even where its check was deleted, or never reached.
    defined = [name for name in held if name in defined_in(source)]
    checks = [f"__import__('ddlab').exercises.check({name!r}, {name})" for name in defined]
    errand = Errand(notebook._replace(cells=cells + checks), _tell_verdicts)
    report, left_out = supervisor.run(errand)
    step = report.last_step.name
    if isinstance(step, str) and step != FINISHED:
        raise DdlabError(f"The marking could not start (code {report.exit_code}). Try again.")
    verdicts = [each for each in report.news if isinstance(each, tuple)]
    # An attempt that will not parse, or never ends, has no verdict.
    attempts = enumerate([*map(defined_in, cells), *({name} for name in defined)], 1)
    broken = set().union(*(names for n, names in attempts if n in report.news or n in left_out))
    marks = {}
    for name in held:
        given = [status for checked, status in verdicts if checked == name]
        if not given and (name in broken or (step != FINISHED and name in defined)):
            given = ["wrong" if name in broken else UNKNOWN]
        marks[name] = best(given)
    remarks = [f"code cell {cell} {why}" for cell, why in left_out.items() if cell <= len(cells)]
    if step != FINISHED:
        limit = counted(notebook.seconds, "second")
        remarks.append(f"it was stopped after {limit}, so marks may be missing")
    return NotebookMarks(marks, remarks)


def _tell_verdicts(notebook: Notebook, reporter: Reporter) -> None:
    """Tells of each verdict as a name and a status, and of each cell that fails by its number."""
    from ddlab._classroom.running.shell import UnattendedShell

    def check(name: str, attempt: object) -> exercises.Verdict:
        verdict = plain_check(name, attempt)
        reporter.tell((str(getattr(name, "__name__", name)), verdict.status))
        return verdict

    plain_check, vars(exercises)["check"] = exercises.check, check
    for number, error in UnattendedShell.start().run_notebook(notebook, reporter):
        if error:
            reporter.tell(number)
