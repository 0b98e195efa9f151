"""The two promises. A failure here is mended in the source, never in `released.json`."""

import functools
import json

import pytest

from tests.pins import observe

RELEASED = json.loads((observe.HERE / "released.json").read_text(encoding="utf-8"))
results = functools.cache(observe.results)


def within_rounding(value):
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def test_every_released_name_takes_its_released_parameters():
    now = observe.names()
    assert not RELEASED["names"].keys() - now.keys()
    for name, released in RELEASED["names"].items():
        if released is None:
            continue
        # A parameter may gain a default, and a new one must have a default and come last.
        kept, added = now[name][: len(released)], now[name][len(released) :]
        for old, new in zip(released, kept, strict=True):
            assert new.startswith(old.removesuffix("required")), name
        assert not [each for each in added if each.endswith("required")], name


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
