import io

import openpyxl
import pytest

from ddlab import deal
from ddlab._widgets.common import kit
from tests.deal.test_typed_boards import workbook
from tests.support.games import to_offer


@pytest.fixture(autouse=True)
def quick_clicks(tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path / "games"))
    monkeypatch.setattr(kit, "_DOUBLE_CLICK_SECONDS", 0)


def test_a_workbook_of_sweets_is_played_with_the_default_schedule(show):
    screen = show()
    screen.upload("mine.xlsx", workbook([["Sweets"], [1], [5], [10], [50]]))
    assert "Your board is ready: Sweets, with 4 cases, from 1 sweet to 50 sweets" in screen.text
    assert "open 1, 1, 1 cases by default" in screen.text
    screen.click("Start")
    assert "open 1, 1, 1 cases by default" in screen.text and "50 sweets" in screen.text
    to_offer(screen.game)
    assert "$" not in screen.text and "by default" not in screen.text


def test_be_the_banker_tells_of_the_default_schedule(show):
    assert "by default" in show(deal.Game(deal.Rules([1, 5, 10, 50]), banker="person")).text


def test_a_deck_of_numbers_is_not_taken_for_a_board(show):
    screen = show()
    screen.upload("deck.txt", "\n".join(map(str, range(52))).encode())
    assert "Your deck is ready" in screen.text
    screen.upload("deck.txt", "\n".join(map(str, range(1, 53))).encode())
    assert "deck.txt" in screen.text and "Your board is ready" not in screen.text


def test_a_long_word_stands_once_above_the_money_board(show):
    screen = show(deal.Game(deal.Rules([1, 5, 20, 50], currency="house points")))
    assert "In house points" in screen.text and "20 house points" not in screen.text


def test_a_quiz_on_a_later_sheet_is_found(show):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append([5, 10, 20])
    sheet = book.create_sheet("Questions")
    for row in ["question", "right", "wrong1"], ["6 × 7?", 42, 36], ["2 + 2?", 4, 5]:
        sheet.append(row)
    book.save(stream)
    screen = show()
    screen.upload("lesson.xlsx", stream.getvalue())
    assert "with 2 questions" in screen.text and "Your board" not in screen.text


def test_a_faulty_quiz_is_never_taken_for_a_board(show):
    screen = show()
    screen.upload("quiz.csv", b"Question,Answer 1,Answer 2\n6 x 7?,42,36\n2 + 2?,4,5")
    assert "quiz.csv" in screen.text and "is ready" not in screen.text
