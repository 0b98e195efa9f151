"""Notebooks as entries: all of one is run, as Jupyter would run it."""

import json

import pytest

from ddlab import deal
from ddlab._classroom.running import supervisor
from tests.support import course

RULES = deal.Rules([1, 20, 100, 400, 1000, 5000], [2, 1, 1, 1])
OPTIONS = {"rules": RULES, "games": 400, "seed": 3, "seconds": 300, "progress": False}
PLAYER = "def player(view, offer):\n    return offer > limit"
DRAFT = "def player(view, offer):\n    return True"
IN_PLACE = [
    "import numpy as np\nlimits = np.full(9, 1000.0)",
    "np.multiply(limits, 0.3, out=limits)",
    "def player(view, offer):\n    return offer > limits[view.round]",
]
# Each of these deals above 300. With it is a part of its note, or nothing if it has none.
WORKING = {
    "in place": (IN_PLACE, ""),
    "set later": (["limit = 1", PLAYER, "limit = 300"], ""),
    "timed": (["%%time\nlimit = 100", "%time limit += 200", PLAYER], ""),
    "indented": (["  limit = 300", PLAYER], ""),
    "awaits": (["import asyncio\nlimit = await asyncio.sleep(0, 300)", PLAYER], ""),
    "own module": (["%%writefile mine.py\nlimit = 300", "from mine import limit", PLAYER], ""),
    "main": (["if __name__ == '__main__':\n    limit = 300", PLAYER], ""),
    "chatty": (["limit = 300\nprint('é' * 2_000_000)\nexit()", "!echo a\nlimit?", PLAYER], ""),
    "draws": (
        [
            "%matplotlib tk\nimport matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
            "import ddlab\nddlab.play(ddlab.deal.Game())",
            "limit = 300 + len(plt.get_fignums())",
            PLAYER,
        ],
        "",
    ),
    "mended": (["def player(", "limit = 300", PLAYER], "Code cell 1, line 1: it will not parse"),
    "raises": (["limit = 300", PLAYER, "limit = oops"], "Code cell 3, line 1: It raised NameErr"),
    "hushed": (["limit = 300", "%%capture\nlimit = oops", PLAYER], "It raised NameError"),
    "tried out": (
        ["limit = 300", f"\n\n{PLAYER}\nplayer()"],
        "Code cell 2, line 3: It raised TypeErr",
    ),
    "asks": (["limit = 300", "limit = input()", PLAYER], "Code cell 2, line 1: It asked for input"),
    "crashes": (["limit = 300", "import os; os._exit(1)", PLAYER], "Code cell 2 crashed Python"),
    "many faults": (["limit = 300", *["1 / 0"] * 5, PLAYER], "zero). 3 more cells failed."),
    "loops over": (
        [DRAFT, "for player in [lambda view, offer: offer > 300]: pass"],
        "Code cell 2 gave `player` a new value",
    ),
}
BROKEN = {
    "no parse": (
        [DRAFT, "%time 1\ndef player()\n    return 1"],
        "Code cell 2, line 2: it will not",
    ),
    "no value": ([DRAFT, "player = max(\n    oops)"], "Code cell 2, line 2: It raised NameError"),
    "not reached": ([DRAFT, "1 / 0\n" + PLAYER], "Code cell 2, line 1: It raised ZeroDivision"),
    "one cell": ([f"{DRAFT}\n1 / 0\n{PLAYER}"], "Code cell 1, line 3: It raised ZeroDivision"),
    "left out": ([DRAFT, PLAYER + "\nimport os; os._exit(1)"], "Code cell 2 crashed Python"),
    "none": (["x = 1"], "defines no `player`"),
}


def contest_of(folder, notebooks, **options):
    for name, cells in notebooks.items():
        cells = [{"cell_type": "code", "source": each} for each in cells]
        (folder / f"{name}.ipynb").write_text(json.dumps({"cells": cells}))
    found = deal.tournament(folder, **OPTIONS | options)
    return found.leaderboard.set_index("name"), dict(found.failures.to_numpy())


def winnings(limit):
    runs = deal.simulate(RULES, player=lambda view, offer: offer > limit, games=400, seed=3)
    return runs.games["winnings"].mean()


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "twin.py").write_text("\n".join(IN_PLACE))
    return contest_of(folder, {name: cells for name, (cells, _) in (WORKING | BROKEN).items()})


@pytest.mark.parametrize("name", WORKING)
def test_the_strategy_is_the_one_that_the_whole_notebook_ends_with(contest, name):
    board, causes = contest
    assert causes.get(name) is None
    assert board["winnings"][name] == board["winnings"]["twin"] == winnings(300) != winnings(1000)
    note, expected = board["note"][name], WORKING[name][1]
    assert expected in note if expected else note == ""


@pytest.mark.parametrize("name", BROKEN)
def test_an_earlier_draft_never_stands_in_for_a_broken_strategy(contest, name):
    assert BROKEN[name][1] in contest[1][name]


def test_a_cell_has_half_of_a_notebooks_time(tmp_path):
    endless = "while True: print('x' * 99)"
    notebooks = {"once": ["limit = 300", endless, PLAYER], "twice": [DRAFT, endless, endless]}
    board, causes = contest_of(tmp_path, notebooks, load_seconds=4)
    assert board["winnings"]["once"] == winnings(300)
    assert board["note"]["once"] == "Code cell 2 ran for over 2 seconds, and was left out."
    assert "ran out of time (4 seconds) in code cell 3" in causes["twice"]


def test_without_fork_a_notebook_runs_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "START_METHOD", "spawn")
    board, _ = contest_of(tmp_path, {"one": ["import os; os._exit(1)", *IN_PLACE]})
    assert board["winnings"]["one"] == winnings(300) and "crashed" in board["note"]["one"]


def test_a_notebook_of_the_course_is_an_entry(tmp_path):
    (path,) = (each for each in course.NOTEBOOKS if each.name.startswith("08"))
    cells = course.code(course.read(path))
    filled_in = [cell.replace("offer >= 100_000", "offer > 300") for cell in cells]
    board, causes = contest_of(tmp_path, {"one": filled_in}, load_seconds=1_000)
    assert not causes and board["note"]["one"] == "" and board["winnings"]["one"] == winnings(300)
