"""Which of a notebook's statements run. Here they run in this process, since they are harmless."""

import pickle
import sys

import pytest

from ddlab import DdlabError
from ddlab._classroom.tournament.heat import Entry
from ddlab._classroom.tournament.loading import explained, load

PLAYER = "def player():\n    return limit"
TRAP = "trap()"  # Whatever calls this must not run.


@pytest.fixture(autouse=True)
def trap(monkeypatch):
    monkeypatch.setattr("builtins.trap", lambda *_: pytest.fail("It ran."), raising=False)
    monkeypatch.setitem(sys.modules, "entry", None)


def loaded(*cells):
    return load(Entry("notebook", pickle.dumps(cells)), "player", lambda: None)


@pytest.mark.parametrize(
    "cells",
    [
        ["limit = 1", PLAYER, "limit = 7"],
        ["limit = 3", "limit += 4", PLAYER],
        ["a = 7", "limit = a", "a = 2", PLAYER],
        ["limit = 0\nfor k in range(8):\n    limit = k", PLAYER],
        ["limit = 7\nif len(''):\n    limit = 1", PLAYER],
        ["t = {}", "t[1] = 7", "def player(): return t[1]"],
        ["t = []", "def player(): return sum(t)", "t.append(3)", "t.extend([4])"],
        ["t = [[1]]", "row = t[0]", "row[0] = 7", "def player(): return t[0][0]"],
        ["t = {0: []}", "for r in t.values(): r.append(7)", "def player(): return t[0][0]"],
        ["limit = 0", "def tune():\n    global limit\n    limit = 7", "tune()", PLAYER],
        ["t = {}", "def fill(d): d[1] = 7", "fill(t)", "def player(): return t[1]"],
        ["t = {}", "def f(): t[1] = 7", "def g(): f()", "g()", "def player(): return t[1]"],
        [
            "class P:\n    def train(self): self.x = 7\n    def __call__(self): return self.x",
            "player = P()",
            "player.train()",
        ],
        ["t = [[]]", "def f():\n  for r in t: r.append(7)", "f()", "player = t[0].pop"],
        ["def f(): return a", "a = 7", "limit = f()", "a = 1", PLAYER],
        ["def f(): return a", "a = 1", "player = f", "a = 7"],
        ["a = 7", "limit = [a for _ in 'x'][0]", "a = 1", PLAYER],
        ["from math import *", "def player(): return floor(7.5)"],
        ["import math", "def player(): return 1", "def player(): return math.isqrt(49)"],
        ["import functools", "@functools.cache\ndef player(n=7): return n"],
    ],
)
def test_the_strategy_is_what_running_everything_would_give(cells):
    everything = {}
    exec("\n".join(cells), everything)
    player, note = loaded(TRAP, *cells, TRAP)
    assert (player(), note) == (everything["player"](), "") == (7, "")


@pytest.mark.parametrize(
    "other",
    [
        "runs = trap(player)",
        "limit = trap()\nlimit = 7",
        "for player in [1, 2]:\n    trap(player)",
        "for k in [1]:\n    table = trap(player, limit)\n    table['x'] = k",
        "ordered = np.sort(trap())",
        "game = trap()",
        "import no_such_package, math",
        "%matplotlib inline\n!pip install x\nplayer?\nfiles = !ls\n%timeit trap()",
        "%%bash\nlimit=3",
        "%%timeit\nlimit = trap()",
        "this is not ( Python",
        "await trap()",
    ],
)
def test_other_cells_cost_nothing(other):
    uses = "def player():\n    game = np.abs(limit)\n    return game"
    player, note = loaded("import numpy as np\nlimit = 7", uses, other)
    assert (player(), note) == (7, "")


@pytest.mark.parametrize(
    "cell",
    [
        "%%time\nlimit = 7",
        "%time limit = 7",
        "%matplotlib inline\nlimit = 7",
        "  limit = 7",
        "1 / 0\nlimit = 7",
        "import no_such_package, math\nlimit = math.isqrt(49)",
    ],
)
def test_what_is_needed_is_found_among_magics_and_faults(cell):
    assert loaded(cell, PLAYER)[0]() == 7


def test_a_needed_statement_that_fails_is_left_out_with_a_note():
    player, note = loaded("limit = 7", PLAYER, "\nlimit = oops")
    assert player() == 7 and "Code cell 3, line 2: It raised NameError" in note
    player, note = loaded("limit = 7", PLAYER, "limit = (")
    assert player() == 7 and "Code cell 3, line 1: it will not parse" in note


def test_an_earlier_draft_never_stands_in_for_a_broken_strategy():
    with pytest.raises(DdlabError, match="Code cell 2, line 1: It raised NameError"):
        loaded(PLAYER, "player = oops")
    with pytest.raises(SyntaxError) as caught:
        loaded(PLAYER, "%time 1\ndef player()\n    return 1")
    assert explained(caught.value, Entry("notebook", b"")).startswith("Code cell 2, line 2: it wi")
    assert loaded("def player(", "limit = 7", PLAYER)[0]() == 7
