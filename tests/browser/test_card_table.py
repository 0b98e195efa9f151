"""The War boards account for every card, and stop when asked."""

import pytest
from playwright.sync_api import expect

from tests.support.clicks import button, prompt

pytestmark = pytest.mark.browser


def test_every_card_is_accounted_for(open_notebook):
    notebook = open_notebook(
        "rules = war.Rules(face_down=1, pickup='high', short='last_card', reshuffle=True)\n"
        "ddlab.play(war.FullGame(war.Deck(sorted(range(52), key=lambda n: n % 13)), rules))",
        "ddlab.play(war.Game(seed=3))",
    )
    full, one_pass = notebook.cell(1), notebook.cell(2)
    expect(full.locator(".dd-head")).to_contain_text(
        "1 face down, pick up highest first, short of cards: plays last card, reshuffle won cards"
    )
    for held, pot, wars in ("25", 2, "1 war "), ("23", 6, "2 wars "):
        button(full, "Next battle").click()
        expect(full.locator(".dd-pot")).to_have_text(f"{pot} in the pot")
        expect(full.locator(".dd-seat .dd-big")).to_have_text([held, held])
        expect(full.locator(".dd-head")).to_contain_text(wars)
    button(one_pass, "Finish").click()
    expect(prompt(one_pass)).to_have_text(
        "The deck ends in a war, so each player takes back 1 card. Player two wins, 27 to 25."
    )


def test_auto_play_does_not_run_ahead_of_a_slow_browser(open_notebook):
    notebook = open_notebook(
        "board = ddlab.play(war.FullGame.from_hands(range(2, 402), range(401, 1, -1), seed=1))"
    )
    board, page = notebook.cell(1), notebook.page
    board.get_by_label("Speed").select_option("Very fast")
    button(board, "Auto-play").click()
    expect(button(board, "Pause")).to_be_visible()
    shown = page.evaluate(
        """() => {
            for (const end = Date.now() + 3000; Date.now() < end; );  // Time for 300 rounds.
            document.querySelector(".dd-auto").click();
            return parseInt(document.querySelector(".dd-head").lastChild.textContent);
        }"""
    )
    expect(button(board, "Auto-play")).to_be_visible()
    assert 0 <= int(notebook.evaluate("board.game.rounds")) - shown <= 30


def test_a_person_picks_up_by_keyboard_with_the_table_in_view(open_notebook):
    notebook = open_notebook(
        "board = ddlab.play()",
        "rules = war.Rules(pickup=('person', 'high'))\n"
        "one, two = '5H 2C 9D KS joker 7H 8H'.split(), '5S 3D 10H QC AH 4C 6C'.split()\n"
        "ddlab.play(game := war.FullGame.from_hands(one, two, rules))",
    )
    page, start, table = notebook.page, notebook.cell(1), notebook.cell(2)
    page.set_viewport_size({"width": 1366, "height": 650})
    button(start, "Full War").click()
    start.get_by_label("One picks up").select_option("as I choose")
    start.locator(".dd-root").evaluate("node => node.scrollIntoView()")
    for part in button(start, "Full War"), button(start, "Start"), start.get_by_label("Pack"):
        expect(part).to_be_in_viewport(ratio=1)

    table.locator(".dd-root").evaluate("node => node.scrollIntoView()")
    button(table, "Next battle").press("Enter")
    expect(prompt(table)).to_contain_text("War!")
    page.keyboard.press("Enter")
    expect(button(table, "Highest first")).to_be_focused()
    for part in table.locator(".dd-head"), button(table, "Always lowest first"):
        expect(part).to_be_in_viewport(ratio=1)
    for key in "Tab", "Tab", "ArrowRight", "Enter", *["ArrowRight"] * 3, "Enter":
        page.keyboard.press(key)
    expect(table.locator(".dd-taken")).to_have_text(["2♣\ufe0e #1", "Joker #2"])
    page.set_viewport_size({"width": 400, "height": 650})
    for card in table.locator(".dd-pot-card").all():
        assert 0 < card.bounding_box()["x"] < 400 - card.bounding_box()["width"]
    for count in range(3, 10):
        table.locator(".dd-pot-card:not(.dd-taken)").last.press("Enter")
        if count < 9:
            expect(table.locator(".dd-taken")).to_have_count(count)
    expect(button(table, "Next battle")).to_be_focused()
    assert notebook.evaluate("game.hands[0][2:]") == "(2C, Joker, AH, QC, TH, 3D, 5S, KS, 9D, 5H)"
