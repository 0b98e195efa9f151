"""What the adviser says on the board."""

import math
import re

import pytest

from ddlab import deal
from ddlab._widgets.common import choices
from ddlab._widgets.deal.advice_words import own_aversion
from ddlab.deal._advice.adviser import outlook
from ddlab.deal._advice.aversion import Bounds
from ddlab.deal._engine.record import challenges_of
from ddlab.deal._wager.challenges import scripted_answer
from tests.support.games import known, to_offer


def advised(show, game):
    screen = show(game)
    screen.set("Adviser", True)
    return screen


def last_offer_with_the_wager():
    game = to_offer(known(twist=True))
    game.no_deal()
    return to_offer(game)


@pytest.mark.parametrize("aversion", [-1, 0, 1, 3])
def test_the_one_recommendation_is_the_best_of_all_three_moves(show, aversion):
    screen = advised(show, game := last_offer_with_the_wager())
    screen.set("Risk aversion", aversion)
    best = outlook(game.record, game.round, aversion)
    advice = screen.text.split("My advice: ")[1].split("For someone")[0]
    assert re.findall("No Deal|Deal|[Ww]ager", advice) == [best.advice.action.title()]
    assert (f"{best.wager.less:.0%} chance of" in advice) == (best.advice.action == "wager")
    assert "% less" not in screen.text and "a coin toss for $100 or nothing" in screen.text


@pytest.mark.parametrize(("move", "marked"), [("deal", "deal ✓ same"), ("no_deal", "no deal deal")])
def test_the_review_does_not_ask_for_a_wager(show, move, marked):
    game = last_offer_with_the_wager()
    getattr(game, move)()
    to_offer(game)
    assert f"{marked} Your decisions fit" in show(game).text


def test_the_review_tells_players_their_own_aversion(show):
    game = last_offer_with_the_wager()
    view, offer = game.view, game.offer
    game.deal()
    low = float(re.search(r"risk aversion (?:of at least|between) (\d\.\d\d)", show(game).text)[1])
    for aversion, deals in (low + 0.01, True), (low - 0.01, False):
        utility = deal.utilities.crra(aversion, wealth=game.rules.mean / 10)
        assert deal.players.expected_utility(utility)(view, offer) == deals


def test_the_review_stays_during_play_on(show):
    screen = advised(show, to_offer(known()))
    screen.click("Deal", "Play on")
    assert "beside optimal play" in screen.text
    screen.open_round()
    assert "beside optimal play" in screen.text and "My advice" not in screen.text


@pytest.mark.parametrize("name", choices.BANKERS)
def test_every_banker_on_the_start_screen_gets_advice_and_a_review(show, name):
    rules = deal.Rules.standard(16, twist=True)
    screen = advised(
        show, to_offer(deal.Game(rules, banker=choices.evaluated(choices.BANKERS[name]), seed=1))
    )
    assert "My advice" in screen.text
    assert ("estimated by simulation" in screen.text) == (name == "Noisy")
    screen.click("Deal")
    review = screen.text.split("beside optimal play")[1]
    assert "?" not in review and ("estimated by simulation" in review) == (name == "Noisy")


@pytest.mark.parametrize(
    ("low", "high", "ending"),
    [
        (3.5, 17, "more cautious than the slider goes."),
        (-9, -2, "bolder than the slider goes."),
        (-2, 17, "any risk aversion on the slider."),
        (0.5, 17, "at least 0.50."),
        (-2, 1, "at most 1.00."),
        (17, 4, "explains all your decisions."),
    ],
)
def test_the_review_names_no_aversion_that_is_off_the_slider(low, high, ending):
    assert f"{ending}<" in own_aversion(Bounds(low, high))


@pytest.mark.parametrize(("right", "wheel"), [(False, "steady"), (True, "bold")])
def test_the_wheel_is_named_once_the_challenges_are_over(show, right, wheel):
    screen = advised(show, game := last_offer_with_the_wager())
    screen.click("Wager it")
    for challenge in challenges_of(game.record):
        assert "My advice" not in screen.text
        game.answer(scripted_answer(challenge, right=right))
    assert f"My advice: Spin {wheel}." in screen.text
    screen.click(f"Spin {wheel}")
    assert "My advice" not in screen.text and "That leaves out the wager." in screen.text


def test_a_deal_that_no_aversion_would_take_is_called_cautious():
    assert "more cautious than" in own_aversion(Bounds(math.inf, math.inf), wagered=False)
