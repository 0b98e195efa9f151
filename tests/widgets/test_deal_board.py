import logging

import pytest

import ddlab
from ddlab import deal
from ddlab._core import watchers
from ddlab._widgets.common import kit
from ddlab.deal._engine.record import challenges_of, questions_of
from tests.support.games import TINY, known, solution, to_offer
from tests.support.screens import live_widgets


def test_a_game_by_clicks_with_the_swap(show):
    screen = show(game := known(swap=True))
    assert "Choose a case" in screen.text and not screen.has("Deal")
    screen.click(1, 4)
    assert (
        "$122.33" in screen.text
        and "$367 × 1 / 3" in screen.text
        and screen.find("4\n$10").disabled
    )
    assert not screen.has("Wager it") and screen.markup.count("dd-gone") == 1
    screen.click("No Deal", 3, "No Deal", "Swap", 1)
    assert "You won $1 Your case, number 2, held $1." in screen.text and game.winnings == 1
    screen.click("New game")
    assert screen.game is not game and screen.game.rules == game.rules and watchers.of(game) == []


def test_moves_made_in_code_show_on_every_board(show):
    game = known()
    screens = show(game), show(game)
    to_offer(game).deal()
    assert all("You won $122.33" in screen.text for screen in screens)


def test_shut_cases_never_reach_the_browser(show):
    amounts = deal.Rules.standard(16).amounts
    layouts = [amounts, [*amounts[:10][::-1], *amounts[10:]]]
    screens = [
        show(deal.Game(deal.Rules.standard(16, twist=True), contents=each, seed=seed))
        for seed, each in enumerate(layouts)
    ]
    for screen in screens:
        screen.set("Adviser", True)
        screen.open_round()
    assert screens[0].sent() == screens[1].sent()


def test_late_clicks_do_nothing(show):
    screen = show(game := known())
    own = screen.find("1")
    own.click(), own.click()
    screen.click(4, 3)
    assert list(game.opened) == [4]
    no_deal, take = screen.find("No Deal"), screen.find("Deal")
    no_deal.click(), take.click(), no_deal.click()
    assert (game.phase, game.round) == ("open", 2) and "cannot" not in screen.text


def test_a_double_click_cannot_answer_the_next_offer(show, monkeypatch):
    monkeypatch.setattr(kit, "_DOUBLE_CLICK_SECONDS", 3600)
    screen = show(game := to_offer(known()))
    screen.click("No Deal")
    to_offer(game)
    screen.click("No Deal")
    assert (game.phase, game.round) == ("offer", 2)


def test_a_wager_then_playing_on(show):
    screen = show(game := known(twist=True))
    screen.click(1, 4, "Wager it")
    assert "mean ×0.94" in screen.text and "×0: 6/8" in screen.text
    explanation = challenges_of(game.record)[0].explanation
    assert explanation not in screen.text
    screen.click(f"{'ABCD'[game.challenge.choices.index(solution(game))]}. {solution(game)}")
    assert explanation in screen.text and "mean ×1.06" in screen.text and "×0: 5/8" in screen.text
    screen.click(solution(game)[1], "Start again", *solution(game))
    screen.set("Your answer", "lots")
    screen.click("Answer")
    assert "not a whole number" in screen.text and game.challenge.kind == "arithmetic"
    screen.click("Menu", "Back to the game")
    screen.set("Your answer", "1")
    screen.click("Answer", "Spin steady")
    assert game.history()["move"].tolist()[-4:] == ["pass", "pass", "fail", "spin"]
    won = game.winnings
    screen.click("Play on", 3)
    assert "would have offered" in screen.text and not screen.has("Deal")
    screen.click("Go on", 2)
    assert game.phase == "over" and game.winnings == won


def test_the_adviser_and_the_review(show):
    screen = show(known())
    screen.click(1, 2, "No Deal", 4)
    assert "My advice" not in screen.text
    screen.set("Adviser", True)
    screen.set("Risk aversion", 0)
    assert "My advice: No Deal" in screen.text and "more to you: $550" in screen.text
    assert "beats this offer 50%" in screen.text
    screen.set("Risk aversion", 3)
    assert "My advice: Deal" in screen.text
    screen.click("No Deal", 3)
    assert (
        "beside optimal play" in screen.text
        and "no deal deal Your decisions fit" in screen.text
        and "For someone who hates risk" in screen.text
    )


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (lambda: deal.Game(banker=lambda view: view.mean * view.game_luck), "uses view.game_luck"),
        (lambda: deal.Game(deal.Rules(range(100), [1, 1, 1])), "Too many cases"),
    ],
)
def test_the_adviser_says_why_it_cannot_help(show, game, reason):
    screen = show(to_offer(game()))
    screen.set("Adviser", True)
    assert reason in screen.text and screen.has("Deal")


def test_saving_and_opening_a_game(show):
    screen = show(deal.Game(seed=7))
    screen.open_round()
    saved, offer = screen.download("Save game").encode(), screen.game.offer
    screen.click("No Deal")
    for each in screen, show():
        each.upload("deal-game.json", saved)
        assert each.game.offer == offer and each.has("Deal")


def test_a_new_game_after_a_loaded_one_draws_from_the_whole_quiz(show, tmp_path):
    game = to_offer(known(twist=True))
    game.deal()
    game.save(tmp_path / "game.json")
    screen = show(deal.Game.load(tmp_path / "game.json"))
    screen.click("New game")
    assert questions_of(screen.game.record) == questions_of(deal.Game(seed=screen.game.seed).record)


def test_a_bad_upload_is_shown_as_text_while_the_game_goes_on(show):
    screen = show(game := known())
    for _ in range(2):  # The same file must be heard twice.
        screen.upload("<i>b.txt", b"1\n2\n3OO\n\n1\n2")
        assert "<i>b.txt, line 3" in screen.text and "<i>" not in screen.markup
        screen.click(game.unopened[0])
        assert "line 3" not in screen.text
    screen.upload("big.txt", b"1" * 1_000_001)
    assert "limit of 1 MB" in screen.text and screen.game is game


def test_the_start_screen(show):
    screen = show()
    screen.click("UK")
    screen.set("Banker", "UK show")
    screen.set("Seed", "seven")
    screen.click("Start")
    assert "seed must be a whole number" in screen.text and screen.game is None
    screen.set("Seed", " 7 ")
    screen.click("Deal or No Deal", "Start")
    assert (screen.game.seed, screen.game.rules) == (7, deal.Rules.standard("uk", twist=True))
    assert screen.game.banker is deal.bankers.uk and "£250,000" in screen.text


def test_the_menu_keeps_its_settings_and_files(show):
    screen = show()
    screen.upload("mine.txt", b"1\n2\n3\n4\n5\n\n2\n2\n1")
    assert "Its rounds open 2, 1, which leaves 2 of its 5 cases shut" in screen.text
    screen.set("Seed", "7")
    screen.click("Start", "Menu", "Deal or No Deal", "Start")
    assert (screen.game.rules.cases, screen.game.seed) == (5, 7)
    screen.click("Menu", "Forget my files", "Start")
    assert screen.game.rules.cases == 26


def test_a_teachers_board_and_quiz_stay_text(show):
    screen = show()
    screen.click("War")
    screen.upload("mine.txt", "My <u>board</u>\n1 €\n2 €\n3 €\n\n2\n1\n1".encode())
    screen.upload(
        "quiz.csv", b"level,question,right,wrong1,explanation\n1,Is <u> a tag?,yes,<u>,See <u>."
    )
    assert "<u>" not in screen.markup
    screen.click("Start", 1, 2, "Wager it")
    assert (
        "My <u>board</u>" in screen.text
        and "Is <u> a tag?" in screen.text
        and "<u>" not in screen.markup
    )
    screen.game.answer("<u>")
    assert "See <u>." in screen.text and "<u>" not in screen.markup


def test_errors_in_callbacks_show_on_the_board(show, caplog, monkeypatch):
    screen = show(deal.Game(TINY, banker=lambda view: None))
    screen.click(1, 2)
    assert "returned nothing" in screen.text and not screen.game.opened
    monkeypatch.setattr(deal.Game, "open", lambda *_: 1 / 0)
    screen.click(3)
    assert "ZeroDivisionError" in screen.text and caplog.records[-1].levelno == logging.ERROR
    caplog.clear()


def test_closing_a_board_leaves_no_widget_behind(show):
    before = live_widgets()
    screen = show()
    screen.click("Start", "Menu", "Full War", "Start", "Menu", "Be the banker", "Start")
    assert live_widgets() > before
    screen.board.close()
    assert live_widgets() == before


def test_outside_a_notebook_play_says_what_to_do(show, capsys):
    show()
    assert "ddlab deal" in capsys.readouterr().out
    with pytest.raises(ddlab.DdlabError, match=r"deal\.Game\(\)"):
        ddlab.play(deal.Game)


@pytest.mark.parametrize(("size", "kept"), [(9, 9), (2000, 3)])
def test_a_new_game_after_an_opened_save_keeps_the_teachers_quiz(show, size, kept):
    quiz = tuple(deal.Question(k % 3 + 1, f"Mine {k}?", "yes", ("no",), "") for k in range(size))
    to_offer(game := deal.Game(deal.Rules.standard(16, twist=True), quiz=quiz)).deal()
    screen = show()
    screen.upload("game.json", show(game).download("Save game").encode())
    screen.click("New game")
    assert len(set(screen.game.record.quiz) & set(quiz)) == kept


def test_a_quiz_that_the_game_under_way_cannot_use_is_not_called_ready(show):
    screen = show(to_offer(known(twist=True)))
    screen.upload("quiz.csv", b"level,question,right,wrong1\n1,Mine?,yes,no")
    assert "ready" not in screen.text and "that you left does not use it" in screen.text
    screen.click("Start")
    to_offer(screen.game).wager()
    assert screen.game.challenge.prompt == "Mine?"
