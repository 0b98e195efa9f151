"""Whole tournaments. Each starts Python once, so the tests share a few."""

import csv
import functools
import json
import math
import os
import select
import subprocess
import sys
import threading
import zipfile
from random import random

import numpy as np
import pytest
from matplotlib.figure import Figure

from ddlab import DdlabError, deal, plot
from ddlab._classroom.running import supervisor

RULES = deal.Rules([1, 20, 100, 400, 1000, 5000], [2, 1, 1, 1])
OPTIONS = {"rules": RULES, "games": 400, "seed": 3, "seconds": 300, "progress": False}
HEAD = "def player(view, offer):\n    "
GOOD = HEAD + "return offer > 0.5 * view.mean\n"
DICE = """import random, numpy as np
a, b = random.Random(), np.random.default_rng()
def player(view, offer):
    return random.random() + np.random.rand() + a.random() + b.random() > 2.3"""
FAULTS = {
    "raises": (HEAD + "return 1 / 0", "raises.py, line 2: The player raised ZeroDivision"),
    "syntax": ("\ndef player(view, offer)\n", "syntax.py, line 2: it will not parse"),
    "exits": (GOOD + "exit()", "exits.py, line 3: It called exit()"),
    "dies": ("import os\n" + HEAD + "os._exit(7)", "(code 7)"),
    "asks": (HEAD + "try: return input()\n    except BaseException: return 1", "asked for input"),
    "floods": (GOOD + "while True: print('x' * 999)", "output went over 1 MB"),
    "silent": (HEAD + "pass", "is a `return` missing?"),
    "misnamed": ("def Player(view, offer): return True", "defines no `player`"),
    "imports": ("import no_such_package\n" + GOOD, "only the packages installed here"),
    "interrupts": (HEAD + "raise KeyboardInterrupt", "KeyboardInterrupt"),
    "skilled": (
        "from ddlab import deal\nplayer = deal.players.wagering(deal.players.never, skill=1)",
        "claims a skill",
    ),
    "damages": (
        "from ddlab import deal\nfrom ddlab._classroom.tournament import playing\n"
        "playing.simulate = lambda *_, **__: deal.simulate(games=5)\n" + GOOD,
        "came back damaged",
    ),
}
if sys.platform == "linux":
    FAULTS["greedy"] = ("x = bytearray(3 * 10**9)\n" + GOOD, "more than 2,000 MB")


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [each]} for each in cells]})


def student_of(path):
    return path.split("/")[0].split(".")[0]


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    files = {f"{name}.py": code for name, (code, _) in FAULTS.items()} | {
        "a meddler.py": "import math, ddlab.deal\nmath.sqrt = ddlab.deal.bankers.classic = abs\n"
        + "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint('é')\n"
        + HEAD
        + "return True",
        "good.py": (GOOD + "if __name__ == '__main__':\n    input()").encode("utf-16"),
        "Zoë/work.ipynb": notebook("%matplotlib inline", GOOD, "1 / 0"),
        "Zoë/other.ipynb": notebook("x = 1"),
        "=1+1.py": HEAD + "return False",
        "dice.py": DICE,
        "dice again.py": DICE,
        "torn.ipynb": '{"cells": [',
        "essay.docx": "",
        "__MACOSX/._good.py": "",
    }
    path = tmp_path_factory.mktemp("class") / "entries.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return deal.tournament(path, utility=math.sqrt, students=student_of, **OPTIONS)


def causes(contest):
    return dict(contest.failures.to_numpy())


def scores(contest):
    return contest.leaderboard.set_index("name")["score"]


def worth(player):
    runs = deal.simulate(RULES, player=player, games=400, seed=3)
    return pytest.approx(np.sqrt(runs.games["winnings"]).mean() ** 2, rel=1e-12)


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_has_its_cause(contest, name):
    assert FAULTS[name][1] in causes(contest)[name]


def test_the_rest_score_what_a_simulation_gives(contest):
    assert causes(contest).keys() - FAULTS.keys() == {"torn", "essay.docx", "Zoë/other.ipynb"}
    found = scores(contest)
    assert found["good"] == found["Zoë"] == worth(lambda view, offer: offer > 0.5 * view.mean)
    assert found["=1+1"] == worth(deal.players.never)
    assert found["a meddler"] == worth(deal.players.in_round(1))
    assert found["dice"] == found["dice again"] != found["=1+1"]
    assert found.is_monotonic_decreasing and len(found) == 6


def test_optimal_play_is_the_solvers(contest):
    best = deal.solve(RULES, utility=math.sqrt)
    assert contest.optimal == best.certainty_equivalent
    assert contest.benchmarks["score"][0] == contest.leaderboard["optimal"][0] == worth(best.player)
    assert "(optimal play)" in repr(contest) and "torn is not ranked" in contest._repr_html_()


def test_the_csv_has_everyone_and_no_formula(contest, tmp_path):
    contest.to_csv(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert len(rows) == len(contest.leaderboard) + len(contest.failures)
    assert float(rows["'=1+1"]["score"]) == scores(contest)["=1+1"]
    assert rows["Zoë"]["rank"].isdigit() and rows["asks"]["cause"] == causes(contest)["asks"]


def test_the_chart_draws_the_leaderboards_numbers(contest):
    ax, board = plot.leaderboard(contest, ax=Figure().add_subplot()), contest.leaderboard
    dots, *rules, optimal = ax.lines
    assert list(dots.get_xdata()) == board["score"].tolist()
    bars = [bar[:, 0].tolist() for bar in ax.collections[0].get_segments()]
    assert bars == board[["low", "high"]].to_numpy().tolist()
    real = board.index[board["clear_of_next"]] + 0.5
    assert [rule.get_ydata()[0] for rule in rules] == real.tolist() != []
    assert optimal.get_xdata()[0] == board["optimal"][0]
    assert "first 2 of 6" in plot.leaderboard(contest, top=2, ax=ax).get_title()


def contest_of(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content)
    return deal.tournament(folder, utility=math.sqrt, **OPTIONS)


def test_a_broken_entry_in_a_folder_of_several_students_is_listed(tmp_path):
    files = {"Ann.py": GOOD, "late/Bob.py": GOOD, "late/Cy.py": "def playr(view, offer): pass"}
    with pytest.warns(UserWarning, match="students=") as warned:
        found = contest_of(tmp_path, files)
    ((name, cause),) = causes(found).items()
    assert "Cy" in name and "defines no `player`" in cause
    assert len(found.leaderboard) == 2 and len(warned) == 1


def test_the_latest_resubmission_is_played_and_every_file_is_listed(tmp_path):
    def teams(name, version, file):
        return f"Submitted files/{name}/Play/Version {version}/{file}"

    never = HEAD + "return False"
    files = {
        teams("Ann", 9, "a.py"): GOOD,
        teams("Ann", 10, "a.py"): never,
        teams("Bob", 1, "a.ipynb"): notebook(GOOD),
        teams("Bob", 2, "a.ipynb"): '{"cells": [',
        teams("Cy", 1, "a.py"): GOOD,
        teams("Cy", 1, "b.py"): never,
    }
    found = contest_of(tmp_path, files)
    first, latest, good, torn, one, other = files
    assert scores(found).keys().sort_values().tolist() == ["Ann", f"Cy ({one})", f"Cy ({other})"]
    assert scores(found)["Ann"] == worth(deal.players.never) != scores(found)[f"Cy ({one})"]
    assert latest in found.leaderboard.set_index("name")["note"]["Ann"]
    assert causes(found).keys() == {first, good, "Bob"}
    assert latest in causes(found)[first] and torn in causes(found)[good]
    assert "not a whole notebook" in causes(found)["Bob"]


def test_bankers_are_ranked_by_payout_if_their_shows_last():
    bankers = {"us": deal.bankers.us, "mean": deal.bankers.wary(0.9), "fair": deal.bankers.fair}
    player = deal.players.share(0.7)
    found = deal.tournament(bankers, role="banker", against=player, least_rounds=2, **OPTIONS)
    for name, score in scores(found).items():
        runs = deal.simulate(RULES, banker=bankers[name], player=player, games=400, seed=3)
        assert score == runs.games["winnings"].mean()
    assert scores(found).is_monotonic_increasing and len(scores(found)) == 2
    assert "last 1 round on average" in causes(found)["fair"]
    assert found.benchmarks["name"].tolist() == ["designed banker", "classic banker"]


def test_without_fork_the_games_are_the_same(monkeypatch):
    lock, rand = threading.Lock(), np.random.rand
    entries = {"dice": lambda view, offer: random() + rand() < 0.5, "lock": lambda *_: lock}
    run = functools.partial(deal.tournament, entries, against=deal.bankers.noisy(), **OPTIONS)
    usual = run()
    monkeypatch.setattr(supervisor, "START_METHOD", "spawn")
    random(), rand()
    assert run().leaderboard.equals(usual.leaderboard) and len(usual.leaderboard) == 1
    assert "cannot be sent" in causes(usual)["lock"]
    assert usual.optimal is None and "Optimal play is not shown" in usual.notes[0]


def test_a_faulty_opponent_is_not_blamed_on_the_entries():
    with pytest.raises(DdlabError, match=r"against= .* ZeroDivisionError"):
        deal.tournament({"a": deal.players.never}, against=lambda view: 1 / 0, **OPTIONS)


def test_an_endless_entry_runs_out_of_time():
    def endless(view, offer):
        while True:
            pass

    found = deal.tournament({"<b>": endless}, **OPTIONS | {"seconds": 0.2})
    assert "ran out of time (0.2 seconds)" in causes(found)["<b>"] and found.leaderboard.empty
    assert "<b>" not in found._repr_html_()
    with pytest.raises(DdlabError, match="No entry was ranked"):
        plot.leaderboard(found)


SCRIPT = """
import os, signal, subprocess, sys, time
from ddlab import deal
print("started", flush=True)
signal.signal(signal.SIGINT, signal.default_int_handler)
teacher, how, held = os.getpid(), int(sys.argv[1]), sys.argv[2]

def stuck(view, offer):
    pipe = open(held, "w")
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"], stdout=pipe)
    print("under way", file=pipe, flush=True)
    os.kill(teacher, how)
    time.sleep(120)
    print("outlived", file=pipe, flush=True)

entries = {"first": deal.players.never, "stuck": stuck, "last": deal.players.never}
contest = deal.tournament(entries, games=100, seconds=300, progress=False)
print(contest.partial, *contest.leaderboard["name"], "|", *contest.failures["name"])
"""


@pytest.mark.posix
@pytest.mark.parametrize(("signal", "printed"), [(2, "True first | stuck last\n"), (9, "")])
def test_an_unguarded_script_that_is_stopped_leaves_no_process(tmp_path, signal, printed):
    (tmp_path / "script.py").write_text(SCRIPT)
    os.mkfifo(held := tmp_path / "held")
    command = [sys.executable, tmp_path / "script.py", str(signal), held]
    variables = os.environ | {"TMPDIR": str(tmp_path)}
    with os.fdopen(os.open(held, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=variables)
        assert ran.stdout == "started\n" + printed and pipe.read(99) == b"under way\n"
        # The pipe ends only when the entry and its child have both gone.
        assert select.select([pipe], [], [], 60)[0] and pipe.read(99) == b""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"entries": {}}, "empty"),
        ({"entries": [deal.players.never]}, "must be a dict"),
        ({"entries": "no such folder"}, "no such file"),
        ({"entries": dict.fromkeys(range(1_001))}, "at most 1,000"),
        ({"entries": dict.fromkeys(range(21)), "games": 10**6}, "at most 952,380 games"),
        ({"role": "host"}, "role must be"),
        ({"role": "banker", "utility": math.sqrt}, "Leave utility= out"),
        ({"least_rounds": 2}, "for bankers"),
        ({"utility": lambda x: -x}, "increases with money"),
        ({"seconds": 0}, "above 0"),
        ({"load_seconds": 0}, "load_seconds must be"),
        ({"students": "file"}, "for a folder or zip"),
        ({"games": 5}, "from 100"),
    ],
)
def test_bad_options_are_refused_before_anything_runs(monkeypatch, options, message):
    monkeypatch.delattr(supervisor.Supervisor, "__enter__")
    with pytest.raises(DdlabError, match=message):
        deal.tournament(**{"entries": {"a": deal.players.never}, **options})
