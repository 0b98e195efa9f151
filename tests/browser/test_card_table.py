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
