"""An attempt that loops, prompts, quits or prints still gets a short verdict."""

import builtins
import random
import sys
import threading

import nbformat
import pytest
from nbclient import NotebookClient

from ddlab import exercises
from ddlab.exercises import _watchdog


def spins(aces):
    while aces == 0:
        pass


def spins_on_one_line(aces):
    while True: pass  # noqa: E701  # fmt: skip


def catches_everything(aces):
    while True:
        try:
            while True:
                aces += 1
        except BaseException:
            continue


def spins_in_a_helper(aces):
    return [spins(each) for each in range(2)]


def doubles_a_list(aces):
    pot = [aces]
    while True:
        pot += pot


def prints_for_ever(aces):
    while True:
        print("still here")


@pytest.mark.parametrize(
    "attempt",
    [
        spins,
        spins_on_one_line,
        catches_everything,
        spins_in_a_helper,
        doubles_a_list,
        prints_for_ever,
    ],
)
def test_an_endless_loop_is_stopped_and_its_input_named(attempt, monkeypatch):
    monkeypatch.setattr(_watchdog, "MOST_LINES", 20_000)
    verdict = exercises.check("aces_chance", attempt)
    assert verdict.message.startswith("aces_chance(0) was stopped")
    assert len(verdict.message) < 250


def test_a_loop_on_some_inputs_names_one_of_those():
    def draw_error(draws, games):
        while games == 10_000:
            pass
        return (draws * (games - draws) / games**3) ** 0.5

    message = exercises.check("draw_error", draw_error).message
    assert message.startswith("draw_error(1380, 10000) was stopped after running 1,000,000 lines")


def test_a_loop_that_only_the_judge_meets_is_stopped(monkeypatch):
    monkeypatch.setattr(_watchdog, "_MOST_WAIT_SECONDS", 0.5)
    calls = iter(range(1_000))

    def fair_shuffle(cards):
        while next(calls, None) is None:
            pass
        return cards

    verdict = exercises.check("fair_shuffle", fair_shuffle)
    assert verdict.message.startswith("fair_shuffle([0, 1, 2]) gave no answer")


def test_a_loop_of_heavy_lines_is_stopped(monkeypatch):
    monkeypatch.setattr(_watchdog, "_MOST_CPU_SECONDS", 0.05)

    def heavy(aces):
        while True:
            sum(range(100_000))

    assert "seconds of work" in exercises.check("aces_chance", heavy).message


def test_a_call_that_waits_is_given_up(monkeypatch):
    monkeypatch.setattr(_watchdog, "_MOST_WAIT_SECONDS", 0.2)
    release = threading.Event()
    verdict = exercises.check("aces_chance", lambda aces: release.wait())
    release.set()
    assert verdict.message.startswith("aces_chance(0) gave no answer")


def asks_until_answered(aces):
    while True:
        try:
            return int(input("How many? "))
        except BaseException:
            print("Try again")


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda aces: input(), "asked for input()"),
        (asks_until_answered, "asked for input()"),
        (lambda aces: exit(), "tried to exit"),
        (lambda aces: sys.exit(1), "tried to exit"),
        (endless := lambda aces: endless(aces), "raised RecursionError"),
    ],
)
def test_asking_quitting_and_recursing_are_reported_and_leave_no_trace(attempt, words):
    def surroundings():
        return builtins.input, builtins.exit, sys.stdout, sys.gettrace(), random.getstate()

    before = surroundings()
    assert exercises.check("aces_chance", attempt).message.startswith(f"aces_chance(0) {words}")
    assert surroundings() == before


def test_only_the_failing_inputs_first_prints_are_shown(capsys):
    def card_name(number):
        for step in range(100):
            print(number, step, file=sys.stderr if step else sys.stdout)
        return "2H"

    first, _, *printed = exercises.check("card_name", card_name).message.splitlines()
    assert first.startswith("card_name(1) should give '3H'")
    assert [line.strip() for line in printed] == ["1 0", "1 1", "1 2", "1 3", "1 4", "…"]
    assert capsys.readouterr() == ("", "")


def test_in_a_notebook_the_verdict_is_the_only_output_and_the_kernel_lives():
    bodies = {
        "exit()": "tried to exit",
        "input()": "asked for input()",
        "while True:\n        try: n += 1\n        except: pass": "was stopped",
        "display(n); print(n); return 1 / 0": "The line was: display(n)",
        "print(n); return 1 - 1 / n if knows else 0.5": "✓ Correct. What it printed is hidden",
    }
    sources = [
        f"def f(n, knows):\n    {body}\nexercises.check('swap_chance', f)" for body in bodies
    ]
    sources = ["from ddlab import exercises", *sources, "print(type(exit).__name__)"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, timeout=120).execute()
    for cell, words in zip(notebook.cells[1:-1], bodies.values(), strict=True):
        (output,) = cell.outputs
        assert words in output.data["text/plain"]
    assert notebook.cells[-1].outputs[0].text == "ZMQExitAutocall\n"
