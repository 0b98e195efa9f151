"""The two promises. A failure here is mended in the source, never in `released.json`."""

import functools
import itertools
import json
import warnings

import pytest

from ddlab import deal, exercises
from tests.pins import observe

RELEASED = json.loads((observe.HERE / "released.json").read_text(encoding="utf-8"))
FILES = sorted((observe.HERE / "files").glob("*/*"))
results = functools.cache(observe.results)


def within_rounding(value):
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def fits(old, new):
    """A parameter may gain a default, but may not lose or change one."""
    name, has_default, default = old.partition("=")
    if default not in ("", "..."):
        return new == old
    return new.startswith(f"{name}=") or (new == name and not has_default)


def breaks(released, now):
    """The released parameters that a call can no longer give, and new ones that it must give."""
    in_order = list(itertools.takewhile("*".__ne__, released))
    placed = [*itertools.takewhile("*".__ne__, now), *[""] * len(in_order)]
    moved = [old for old, new in zip(in_order, placed, strict=False) if not fits(old, new)]
    lost = [old for old in released if old != "*" and not any(fits(old, new) for new in now)]
    return {*moved, *lost, *(new for new in now if "=" not in new and new not in [*released, "*"])}


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ("a=0 b=1 e=2 * f=3 d=4 c=None", ""),
        ("b=1 a=0 * c=None d=4", "a b=1"),
        ("a * b=1 c=None d=4", "b=1"),
        ("a b=2 * d", "b=1 c=None d=... d"),
        ("a b=1 * c=None d=4 e", "e"),
    ],
)
def test_only_a_change_that_breaks_a_call_counts(now, broken):
    assert breaks(["a", "b=1", "*", "c=None", "d=..."], now.split()) == set(broken.split())


def test_every_released_name_takes_its_released_parameters():
    for name, released in RELEASED["names"].items():
        thing = observe.look_up(name)
        if released is not None:
            assert not breaks(released, observe.parameters(thing)), name


def test_every_released_flag_and_column_is_there():
    for section, now in ("flags", dict(observe.flags())), ("columns", observe.columns()):
        for name, released in RELEASED[section].items():
            assert set(released) <= set(now[name]), name


@pytest.mark.parametrize("name", RELEASED["exercises"])
def test_a_released_solution_is_still_correct(name):
    exec(RELEASED["exercises"][name], cell := {"__name__": "__main__"})
    verdict = exercises.check(name, cell[name])
    assert verdict, verdict.message


@pytest.mark.parametrize("name", RELEASED["results"])
def test_a_seed_gives_the_released_results(name):
    released, now = RELEASED["results"][name], results()[name]
    assert list(now)[: len(released)] == list(released)  # New columns go last.
    for column, values in released.items():
        expected = values if isinstance(values, str) else [*map(within_rounding, values)]
        assert now[column] == expected, column


@pytest.mark.parametrize("name", RELEASED["saves"])
def test_a_released_save_opens_and_goes_on_as_it_did(name, tmp_path):
    observe.load(name).save(tmp_path / f"{name}.json")
    fresh = dict(observe.games_to_save())[name]
    for game in observe.load(name), observe.load(name, tmp_path), fresh:
        assert observe.course_of(game) == RELEASED["saves"][name]


@pytest.mark.parametrize(
    "path",
    [path for path in FILES if path.name != observe.RECENT],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_a_released_file_opens_whole_and_can_be_saved_again(path, tmp_path):
    observe.opened(path).save(tmp_path / path.name)
    for each in path, tmp_path / path.name:
        assert observe.contents(observe.opened(each)) == RELEASED["files"][path.name]


def test_no_released_file_is_missing():
    assert {path.name for path in FILES} == {*RELEASED["files"], observe.RECENT}


@pytest.mark.parametrize("path", [path for path in FILES if path.name == observe.RECENT])
def test_a_released_file_of_recent_games_opens_whole(path, tmp_path):
    with observe.start_screen(path) as screen:
        screen.set("Name", "Zoë, seat 4")  # A download holds only one's own games.
        games = json.loads(screen.download("Download all"))["games"]
    names = "full-pair.json", "war-jokers.json", "deal-advised.json", "deal-named.json"
    for name, game in zip(names, games, strict=True):
        (tmp_path / name).write_text(json.dumps(game), encoding="utf-8")
        assert observe.contents(observe.opened(tmp_path / name)) == RELEASED["files"][name]
    with warnings.catch_warnings(action="ignore"):  # Of the games of War, and the two boards.
        table = deal.read_games(path)
    assert sorted(table["decision"]) == ["deal", "no deal", "wager"]
