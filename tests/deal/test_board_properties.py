"""A board's file gives the board, or a report. It never gives another board."""

import io

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ddlab import BadFile
from ddlab._text.sheets import sheets_of
from ddlab.deal import Rules
from ddlab.deal._board.rules import rules_from

PRIZES = st.lists(st.integers(1, 999) | st.integers(1, 10**6), min_size=4, max_size=12, unique=True)
FORMS = st.sampled_from([",", ";", "\t", " | ", "xlsx"])
TITLES = st.sampled_from([[], [["Our board"]], [["Friday fun"], []], [["Year 7 game"], []]])


def halves(prizes):
    half = (len(prizes) + 1) // 2
    return [[*pair] for pair in zip(prizes[:half], [*prizes[half:], ""], strict=False)]


LAYOUTS = {  # The headings, and the rows.
    "a column": lambda prizes: ([], [[each] for each in prizes]),
    "a headed column": lambda prizes: ([["Amount"]], [[each] for each in prizes]),
    "a row": lambda prizes: ([], [[*prizes]]),
    "two sides": lambda prizes: ([["Low", "High"]], halves(prizes)),
    "cases": lambda prizes: ([["Case", "Amount"]], [[f"{n}", x] for n, x in enumerate(prizes, 1)]),
    "names": lambda prizes: ([["Prize", "Value"]], [["Pen", each] for each in prizes]),
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def saved(rows, form):
    if form != "xlsx":
        return "\n".join(form.join(map(str, row)) for row in rows).encode()
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def read(rows, form):
    return rules_from(sheets_of(saved(rows, form), "board"))


def schedules(prizes):
    counts = st.lists(st.integers(1, 3), min_size=1).filter(lambda each: sum(each) < len(prizes))
    return st.none() | counts


def under(schedule, data):
    if schedule is None:
        return []
    counted = [[], [len(schedule)], *([count] for count in schedule)]
    return data.draw(st.sampled_from([counted, [["Cases to open", *schedule]]]))


@every_layout
@settings(max_examples=30)
@given(PRIZES.map(sorted), FORMS, TITLES, st.data())
def test_a_schedule_a_title_or_another_separator_changes_no_amount(
    layout, prizes, form, title, data
):
    header, rows = LAYOUTS[layout](prizes)
    schedule = data.draw(schedules(prizes))
    rules = read([*title, *header, *rows, *under(schedule, data)], form)
    assert rules == Rules(prizes, schedule)


@every_layout
@settings(max_examples=30)
@given(PRIZES.map(sorted), FORMS, TITLES, st.data())
def test_a_damaged_prize_is_reported(layout, prizes, form, title, data):
    place = data.draw(st.integers(0, len(prizes) - 1))
    damages = ["abc", "ten", "A car", "5OO", "l00", "1 milion", "2 miljoen", "?", "#REF!", "=A1*2"]
    # With nothing beside or beneath it, an empty cell cannot be told from the list's end or a gap.
    is_marked = layout in ("cases", "names") or (layout == "a row" and 0 < place < len(prizes) - 1)
    is_marked |= layout == "two sides" and place not in ((len(prizes) - 1) // 2, len(prizes) - 1)
    damage = data.draw(st.sampled_from(damages + [""] * 3 * is_marked))
    header, rows = LAYOUTS[layout]([*prizes[:place], damage, *prizes[place + 1 :]])
    schedule = data.draw(schedules(prizes))
    # That would be a sound board with a title, whose schedule confirms its number of cases.
    assume(place or sum(schedule or []) != len(prizes) - 2)
    with pytest.raises(BadFile) as raised:
        read([*title, *header, *rows, *under(schedule, data)], form)
    assert raised.value.line


def test_a_board_on_a_later_sheet_is_found():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [1, "Type your prizes on the next sheet."], [2, "Save."], [3, "Open it."]:
        book.active.append(row)
    sheet = book.create_sheet("Prizes")
    for prize in 1, 5, 10:
        sheet.append([prize])
    book.save(stream)
    assert rules_from(sheets_of(stream.getvalue(), "board")).amounts == (1, 5, 10)
