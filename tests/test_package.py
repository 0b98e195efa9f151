"""The package as a whole: what it loads, and its installation."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLE = """
import json, ddlab
from ddlab import deal, war
rules = deal.Rules.standard("uk", twist=True, swap=True)
best = deal.solve(deal.Rules.standard(16), utility=deal.utilities.log())
runs = [
    deal.simulate(rules, banker=deal.bankers.noisy(), games=300, seed=1,
                  player=deal.players.wagering(deal.players.mixed(), skill=0.5)),
    deal.simulate(best.rules, player=best.player, games=50, seed=1),
    war.simulate(games=600, seed=1),
]
"""
FULL_WAR = """
runs += [
    war.simulate_full(games=40, seed=1),
    war.simulate_full(war.Rules(pickup="seat", max_rounds=900), games=8, seed=1),
    war.simulate_full(war.Rules(reshuffle=True), hands=([14] * 4, range(2, 14)), games=9, seed=1),
]
"""
SHOW = "print(json.dumps([each.games.to_csv() for each in runs]))"


def python(code, **options):
    done = subprocess.run(
        [sys.executable, "-W", "error:::ddlab", "-c", code],
        capture_output=True,
        text=True,
        **options,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def sample():
    return python(
        "from ddlab._run import progress; progress._QUIET_SECONDS = 1e9" + SAMPLE + FULL_WAR + SHOW
    )


def test_heavy_libraries_load_only_when_used():
    loaded = "import sys; print(*sys.modules)"
    assert not {"numpy", "pandas", "ipywidgets"} & set(python(f"import ddlab; {loaded}").split())
    used = "from ddlab import deal, war, plot; deal.Game().choose(1); war.FullGame().finish()"
    assert not {"numba", "scipy", "matplotlib.pyplot"} & set(python(f"{used}; {loaded}").split())


def test_the_results_are_the_same_without_numba(sample):
    quiet = "from ddlab._run import progress; progress._QUIET_SECONDS = 1e9"
    assert (
        python(f"import sys; sys.modules['numba'] = None; {quiet}{SAMPLE}{FULL_WAR}{SHOW}")
        == sample
    )


def test_a_wheel_works_from_any_folder_with_nowhere_to_write(tmp_path, sample):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    for source in ROOT / "ddlab/py.typed", *(ROOT / "ddlab").rglob("*.py"):
        assert (site / source.relative_to(ROOT)).read_bytes() == source.read_bytes()
    # Even root cannot make a folder where a file stands, so Numba finds no place for its cache.
    for package in site.rglob("__init__.py"):
        (package.parent / "__pycache__").touch()
    nowhere = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(site / "ddlab/py.typed")
    )
    check = f"""
import pathlib, ddlab._console.course as course, ddlab._widgets.common.frame
from ddlab._run import progress; progress._QUIET_SECONDS = 1e9
assert course.__file__.startswith({str(site)!r})
assert len(course.copy_notebooks(pathlib.Path("mine"))) == 10
ddlab._widgets.common.frame.Frame()
"""
    # Full War is left out: it needs no data file, and is the slowest to compile.
    output = python(
        check + SAMPLE + SHOW, cwd=tmp_path, env=os.environ | nowhere | {"PYTHONPATH": str(site)}
    )
    assert json.loads(output) == json.loads(sample)[:3] and not list(site.rglob("*.nbc"))
