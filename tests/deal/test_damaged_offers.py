"""How a file of offers is saved changes nothing, and damage to it is never passed over."""

import csv
import warnings
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, deal
from tests.support.games import seeds
from tests.support.offers import LAYOUTS, as_flags, as_lists, played

BOARD = deal.Rules([0.5, 10, 100, 1000, 5000, 20_000], [2, 1, 1, 1])
TITLES = ["", "Offers, by round; 2026", "# game, round and offer", '"Deal', "1 2 3\n\nRound,Game"]
NAMES = {"Episode", "ID", "Contestant", "Game"}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def read(path, rows, layout, separator=",", title=""):
    """The table, or None if anything was reported."""
    with path.open("w", newline="") as file:
        file.write(title and f"{title}\n")
        csv.writer(file, delimiter=separator).writerows(rows)
    with warnings.catch_warnings(action="error"):
        try:
            return deal.read_offers(path, rules=None if layout in (as_lists, as_flags) else BOARD)
        except (BadFile, UserWarning):
            return None


@every_layout
@settings(max_examples=25)
@given(seeds, st.sampled_from(",;\t|"), st.sampled_from(TITLES))
def test_a_title_or_another_separator_changes_nothing(tmp_path, layout, seed, separator, title):
    rows, path = list(layout(played(BOARD, seed), BOARD)), tmp_path / "offers.csv"
    assert read(path, rows, layout, separator, title).equals(read(path, rows, layout))


@every_layout
@pytest.mark.parametrize("damage", ["", "1O0", "#REF!", "-1", "2 miljoen", "1,0,0", "£"])
def test_damage_to_any_cell_is_reported_or_changes_nothing(tmp_path, layout, damage):
    rows, path = list(layout(played(BOARD, 1, games=2), BOARD)), tmp_path / "offers.csv"
    sound = read(path, rows, layout)
    assert len(sound) == 3
    for line, place in product(range(len(rows)), range(len(rows[0]))):
        cell, heading = rows[line][place], rows[0][place]
        is_name = heading in NAMES and damage != "#REF!"
        is_sound = is_name if damage else cell in ("deal", "no deal")
        if not (line and is_sound):  # Any text is a name, and a decision may be unknown.
            damaged = [list(row) for row in rows]
            damaged[line][place] = damage
            table = read(path, damaged, layout)
            assert table is None or table.equals(sound), (line, heading)
