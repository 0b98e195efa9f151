import copy
import pickle
from dataclasses import replace
from statistics import fmean, median, pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError, IllegalMove, deal
from ddlab._core import watchers
from ddlab.deal._engine.wording import remaining_flags
from ddlab.deal._model.view import FIELDS
from ddlab.deal._wager.wheels import wheels_after
from tests.support.games import (
    TINY,
    boards,
    known,
    legal_moves,
    move,
    seeds,
    solution,
    state,
    to_offer,
)

EVERY_MOVE = [
    *[(name, case) for name in ("choose", "open") for case in (0, 1, 2, 9, "1", 1.5, True, None)],
    *[(name,) for name in ("deal", "no_deal", "wager", "swap", "keep", "play_on")],
    *[("spin", "bold"), ("spin", "lucky"), ("spin", []), ("answer", "?"), ("answer", None)],
    ("make_offer", 5),
]


def test_a_game_counted_by_hand():
    game = known()
    game.choose(4)
    assert game.open(1) == 100
    assert (game.phase, game.offer, game.case_amount) == (
        "offer",
        pytest.approx(1011 / 3 / 3),
        None,
    )
    game.no_deal()
    assert (game.round, game.offer, game.view.last_offer) == (2, None, pytest.approx(1011 / 9))
    game.open(3)
    assert game.offer == pytest.approx(5.5 * 2 / 3)
    game.no_deal()
    game.open(2)
    assert (game.phase, game.winnings, game.case_amount, game.offer) == ("over", 10, 10, None)
    history = game.history()
    assert history["move"].tolist() == ["choose", "open", "no deal", "open", "no deal", "open"]
    assert history["amount"].dropna().tolist() == [100, 1000, 1]


def test_each_refused_case_has_its_own_message():
    game = deal.Game(seed=1)
    game.choose(26)
    game.open(3)
    for case, message in (27, "no case 27"), (3, "already open"), (26, "your own"):
        with pytest.raises(IllegalMove, match=message):
            game.open(case)


@given(boards(), seeds, st.data())
def test_any_game_keeps_to_the_rules(rules, seed, data):
    game, settled = deal.Game(rules, seed=seed), None
    while moves := legal_moves(game):
        before = state(game)
        assert set(game.legal_moves) == {name for name, *_ in moves}
        assert state(deal.Game.from_record(game.record)) == before
        for attempt in EVERY_MOVE:
            if repr(attempt) not in map(repr, moves):
                with pytest.raises(IllegalMove):
                    move(game, *attempt)
        assert state(game) == before
        move(game, *data.draw(st.sampled_from(moves)))
        view = game.view
        assert sorted([*view.remaining, *game.opened.values()]) == list(rules.amounts)
        assert [amount for amount, left in remaining_flags(game) if left] == list(view.remaining)
        plain = fmean(view.remaining), median(view.remaining), pstdev(view.remaining)
        assert (view.mean, view.median, view.std) == pytest.approx(plain, abs=1e-6)
        if game.phase == "offer":
            assert game.offer == pytest.approx(plain[0] * game.round / rules.rounds)
        assert settled in (None, game.winnings)
        settled = game.winnings
    assert game.case_amount in game.view.remaining and len(game.offers) == rules.rounds - 1


def test_a_record_stays_as_it_was():
    game = to_offer(known())
    record = game.record
    game.deal()
    assert len(record.moves) == len(game.moves) - 1 and hash(record) != hash(game.record)
    with pytest.raises(AttributeError):
        record.seed = 2


def test_a_person_makes_the_offers(tmp_path):
    game = deal.Game(TINY, banker="person", contents=[100, 1, 1000, 10])
    assert (to_offer(game).phase, game.offer, game.legal_moves) == ("call", None, ("make_offer",))
    for refused in game.deal, game.no_deal, lambda: game.make_offer(-1):
        with pytest.raises(DdlabError):
            refused()
    game.make_offer(42)
    game.no_deal()
    to_offer(game).save(tmp_path / "game.json")
    game = deal.Game.load(tmp_path / "game.json")
    assert (game.banker, game.phase, game.view.last_offer) == ("person", "call", 42)
    game.make_offer(7.5)
    game.deal()
    assert (game.winnings, game.offers) == (7.5, (42, 7.5))


@pytest.mark.parametrize(
    ("share", "level"), [(0, 1), (0.25, 1), (0.251, 2), (0.51, 2), (0.75, 2), (0.751, 3), (9, 3)]
)
def test_challenges_get_harder_above_a_quarter_and_three_quarters_of_the_mean(share, level):
    quiz = tuple(deal.Question(each, f"Level {each}?", "yes", ("no",), "") for each in (1, 2, 3))
    rules = deal.Rules([0, 100, 1100], [1, 1], twist=True)
    for seed in range(20):
        game = to_offer(deal.Game(rules, banker=lambda view: share * 400, quiz=quiz, seed=seed))
        game.wager()
        assert game.answer("yes").prompt == f"Level {level}?"
        values = game.answer(game.challenge.choices).choices
        low, high = {1: (1, 99), 2: (100, 999), 3: (-999, 999)}[level]
        assert len(set(values)) == 4 + level and low <= min(values) and max(values) <= high
        first, _, second = game.challenge.prompt.split()[2:5]
        factors = {1: (3, 12, 3, 9), 2: (12, 29, 4, 9), 3: (21, 59, 11, 19)}[level]
        assert factors[0] <= int(first) <= factors[1] and factors[2] <= int(second) <= factors[3]


def test_a_view_is_a_plain_value():
    seen = []
    deal.simulate(TINY, player=lambda view, offer: bool(seen.append(view)), games=1, seed=1)
    game = to_offer(deal.Game(TINY, seed=1))
    game.no_deal()
    live, simulated = to_offer(game).view, seen[1]
    printed = repr(simulated)
    for view in live, simulated, eval(f"deal.{printed}"), pickle.loads(pickle.dumps(simulated)):
        assert [getattr(view, name) for name in FIELDS] == [getattr(live, name) for name in FIELDS]
        assert (view, hash(view), repr(view)) == (live, hash(live), printed)
        with pytest.raises(AttributeError):
            view.mean = 1
    assert seen[0] != live != deal.View(live.remaining, round=2, rounds=3)


def test_a_banker_that_raises_changes_nothing():
    game = deal.Game(TINY, banker=lambda view: 1 / 0, seed=1)
    game.choose(1)
    before = state(game)
    with pytest.raises(DdlabError, match="ZeroDivisionError"):
        game.open(2)
    assert state(game) == before


@pytest.mark.parametrize(("choice", "won"), [("swap", 1), ("keep", 100)])
def test_the_swap(choice, won):
    game = known(swap=True)
    for _ in range(2):
        to_offer(game).no_deal()
    assert game.phase == "swap"
    move(game, choice)
    assert to_offer(game).winnings == game.case_amount == won


def test_there_is_no_swap_with_three_cases_shut():
    game = to_offer(deal.Game(deal.Rules([1, 2, 3, 4], [1, 2], swap=True)))
    game.no_deal()
    assert game.phase == "open"


def test_playing_on_shows_the_offers_that_would_have_come():
    game, rival = to_offer(known()), to_offer(known())
    game.deal()
    assert game.winnings == game.offer == rival.offer
    game.play_on()
    rival.no_deal()
    assert to_offer(game).offer == to_offer(rival).offer and game.winnings == pytest.approx(
        1101 / 9
    )


def test_the_wheels_means():
    means = {name: [fmean(wheels_after(k)[name]) for k in range(4)] for name in wheels_after(0)}
    assert means == {
        "steady": [0.96875, 1.03125, 1.0625, 1.09375],
        "bold": [0.9375, 1.0625, 1.1875, 1.25],
        "wild": [0.9375, 1.0625, 1.1875, 1.3125],
    }


@given(seeds, st.floats(0, 1000))
def test_a_wager_with_every_answer_worked_out(seed, offer):
    game = to_offer(deal.Game(replace(TINY, twist=True), banker=lambda view: offer, seed=seed))
    game.wager()
    assert game.challenge.solution is None and not game.challenge.explanation
    assert game.answer(" abcd"[1 + game.challenge.choices.index(solution(game))]).explanation
    values = sorted(game.challenge.choices, reverse="highest to" in game.challenge.prompt)
    assert values != list(game.challenge.choices)
    assert game.answer(", ".join(map(str, values))).passed
    assert game.answer(
        str(eval(game.challenge.prompt[8:-1].replace("×", "*").replace("−", "-")))
    ).passed
    assert game.wheels["wild"] == (1, 1, 1, 0, 0, 0, 2.5, 5)
    multiple = game.spin("Wild")
    assert multiple in game.wheels["wild"] and game.winnings == offer * multiple


def test_a_teachers_quiz_gets_harder_with_the_offer(tmp_path):
    quiz = tmp_path / "quiz.csv"
    rows = "".join(
        f'{level};"{level}; or not?";yes;no;Because.\n' for level in ("easy", "2", "Hard")
    )
    quiz.write_text(
        f"My quiz\nLevel;Question;Right;Wrong 1;Explanation\n# a note\n{rows}", "utf-16"
    )
    asked, places = [], set()
    for seed, offer in enumerate([1, 100, 900] * 4):
        game = deal.Game(
            replace(TINY, twist=True), banker=lambda view, o=offer: o, quiz=quiz, seed=seed
        )
        to_offer(game).wager()
        asked.append(game.challenge.prompt)
        places.add(game.challenge.choices.index("yes"))
    assert asked == ["easy; or not?", "2; or not?", "Hard; or not?"] * 4 and places == {0, 1}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,Q,a,b,E", "level"),
        ("1,Q,a,a,E", "same"),
        ("1,Q,a,,E", "empty"),
        ("1,If so, what?,a,b", "part of a sentence"),
        ("1,Q, really,a,b,E", "quotes"),
        ('1,"Q,a,b,E', "quotes"),
    ],
)
def test_a_bad_quiz_is_refused_before_the_game(tmp_path, row, cause):
    (quiz := tmp_path / "quiz.csv").write_text(
        f"level,question,right,wrong1,explanation\n\n{row}\n"
    )
    with pytest.raises(BadFile, match=f"line 3.*{cause}"):
        deal.Game(quiz=quiz)


def test_a_quiz_needs_no_explanations(tmp_path):
    (quiz := tmp_path / "quiz.csv").write_text("Level, Question, Answer, Wrong\n1, why?, so, no")
    game = to_offer(deal.Game(replace(TINY, twist=True), quiz=quiz))
    game.wager()
    assert game.answer("so").passed


def test_contents_must_be_the_boards_amounts():
    with pytest.raises(DdlabError, match="each used once"):
        deal.Game(TINY, contents=[1, 1, 100, 1000])


def test_a_copy_goes_its_own_way_without_the_board():
    game = to_offer(known())
    watchers.of(game).append(lambda: pytest.fail("The original's board was told."))
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        twin.deal()
        assert (twin.phase, game.phase) == ("over", "offer")
