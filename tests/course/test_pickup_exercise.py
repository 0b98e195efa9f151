"""The check of a rule for picking up passes one that beats highest first, and says how it did."""

import pytest

from ddlab import exercises, war
from ddlab.exercises import _07_does_war_ever_end as lesson


@pytest.mark.parametrize(
    ("wins", "losses", "words"),
    [
        (530, 470, "too close to call"),
        (470, 530, "too close to call"),
        (532, 468, "yours seems better"),
        (468, 532, "highest first seems better"),
        (60, 40, "yours seems better"),
        (59, 41, "too close to call"),
        (0, 0, "The other 1,000 had no winner"),
    ],
)
def test_a_winner_is_named_only_beyond_luck(wins, losses, words):
    verdict = lesson._verdict_on_score(wins, losses, 1_000)
    assert words in verdict.message
    assert bool(verdict) == (words == "yours seems better")


def test_a_rule_that_loses_is_wrong_and_gets_its_true_score(monkeypatch):
    monkeypatch.setattr(lesson, "_TRIAL_GAMES", 150)
    verdict = exercises.check("my_pickup", lambda pot: sorted(pot, key=lambda card: card.rank))
    rules = war.Rules(pickup=("low", "high"), max_rounds=1_000)
    outcomes = war.simulate_full(rules, games=150, seed=7).games["outcome"]
    wins, losses = (outcomes == "one").sum(), (outcomes == "two").sum()
    assert verdict.status == "wrong" and wins < losses
    assert f"won {wins} and lost {losses}.\nThe other {150 - wins - losses} had" in verdict.message


def test_a_card_that_is_lost_only_in_play_is_still_wrong():
    tried = [pot for (pot,) in exercises._BY_NAME["my_pickup"].inputs]
    verdict = exercises.check("my_pickup", lambda pot: pot if pot in tried else pot[1:])
    assert verdict.status == "wrong" and "could not be tried out" in verdict.message
