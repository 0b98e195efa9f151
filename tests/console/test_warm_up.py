"""The process that compiles the simulations while Jupyter starts."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import ddlab
from ddlab._console import warm_up

# At its own low priority, it would wait for all the other tests.
WARM_UP = f"import os, {warm_up.__name__} as it; os.nice = int; it._compile_all()"
ORDINARY = f"""
from numba.core import event
from ddlab import deal, war
from ddlab._core import kernels

def loaded():
    marked = [each for each, options in kernels._options.items() if options is kernels._KERNEL]
    return [(each.__name__, kernels._compiled(each).signatures) for each in marked]

quiet = dict(games=300, seed=1, progress=False)
with event.install_recorder("numba:compile") as compiled:
    {WARM_UP}
    warmed = loaded()
    rules = deal.Rules.standard(16, twist=True, swap=True)
    best = deal.solve(rules, utility=deal.utilities.log(100), progress=False)
    for player in best.player, deal.players.mixed(), lambda view, offer: offer > view.median:
        deal.simulate(rules, banker=deal.bankers.noisy(), player=player, workers=2, **quiet)
    deal.compare(**quiet)
    for cards in dict(), dict(pack=war.Pack(ranks=8)), dict(decks=[war.Deck.shuffled(1)]):
        war.simulate(**cards, **quiet)
        for pickup in "random", "seat", ("high", "random"):
            war.simulate_full(war.Rules(pickup=pickup), **cards, **quiet)
    war.simulate_full(hands=([14] * 4, range(2, 14)), **quiet)
assert loaded() == warmed and all(signatures for _, signatures in warmed), (warmed, loaded())
print([each.data["dispatcher"] for _, each in compiled.buffer])
"""
LAUNCHER = "from ddlab._console import warm_up; print(warm_up.start().pid, flush=True); input()"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_it_is_quiet_and_gives_way_and_loads_no_file_of_the_students(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONPATH", str(Path(ddlab.__file__).parents[1]))
    monkeypatch.chdir(tmp_path)
    Path("random.py").write_text("raise SystemExit")
    process = warm_up.start()
    assert process.stdout.read(1) == b"."
    lowest = psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19
    assert psutil.Process(process.pid).nice() == lowest
    process.stdout.close()
    assert process.wait() != 0 and capfd.readouterr() == ("", "")


def test_after_it_nothing_is_left_to_compile():
    subprocess.run([sys.executable, "-c", WARM_UP], check=True, capture_output=True)
    assert subprocess.check_output([sys.executable, "-c", ORDINARY], text=True).strip(".\n") == "[]"


@pytest.mark.parametrize("killed", [False, True])
def test_it_ends_with_the_launcher(killed, cache):
    with subprocess.Popen([sys.executable, "-c", LAUNCHER], stdin=-1, stdout=-1) as launcher:
        child = psutil.Process(int(launcher.stdout.readline()))
        launcher.kill() if killed else launcher.communicate(b"\n")
    while killed and is_working(child):
        psutil.wait_procs([child], 0.1)
    assert not is_working(child) and not [*cache.rglob("*.nbc")]


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_jupyter_starts_even_if_it_cannot(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert warm_up.start() is None
