"""`FullGame` against the plain loop that defines full War."""

import copy
import itertools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import war
from ddlab._core.chance import game_keys
from ddlab.war._full import plain
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._full.rules import SHORTS
from tests.support.games import seeds

hands = st.lists(st.integers(0, 4), max_size=9)


def plainly(one, two, rules, seed):
    return plain.play((one, two), rules, game_keys(seed, 0, 1)[0])


def course_of(game):
    return game.outcome, [(battle.card_one, battle.card_two) for battle in game.record.battles]


@pytest.mark.parametrize(
    ("one", "two", "cap", "course"),
    [
        ([5, 2, 9], [5, 3, 4], 9, ("one", [(5, 5), (9, 4)])),
        ([5, 2], [5, 3, 4], 9, ("two", [(5, 5)])),
        ([5], [5], 9, ("draw", [(5, 5)])),
        ([2, 9], [3, 4], 2, ("capped", [(2, 3), (9, 4)])),
    ],
)
def test_games_worked_by_hand(one, two, cap, course):
    assert plainly(one, two, war.Rules(face_down=1, pickup="seat", max_rounds=cap), 1) == course


@pytest.mark.parametrize(
    ("pickup", "reshuffle", "short"), list(itertools.product(PICKUPS, [False, True], SHORTS))
)
@settings(max_examples=15)
@given(hands, hands, st.sampled_from(PICKUPS), st.integers(0, 3), st.integers(1, 80), seeds)
def test_the_engine_plays_every_rule_plainly(
    pickup, reshuffle, short, one, two, other, face_down, cap, seed
):
    options = {"reshuffle": reshuffle, "short": short, "face_down": face_down, "max_rounds": cap}
    for pair in pickup, (pickup, other):
        rules = war.Rules(pickup=pair, **options)
        game = war.FullGame.from_hands(one, two, rules, seed=seed).finish()
        assert course_of(game) == plainly(one, two, rules, seed)


def test_whole_packs_agree_to_every_kind_of_end():
    outcomes = set()
    options = {}, {"pickup": "seat"}, {"reshuffle": True, "short": "draw"}, {"max_rounds": 99}
    for each, seed in itertools.product(options, range(6)):
        ranks, rules = [card.rank for card in war.Deck.shuffled(seed)], war.Rules(**each)
        game = war.FullGame.from_hands(ranks[::2], ranks[1::2], rules, seed=seed).finish()
        assert course_of(game) == plainly(ranks[::2], ranks[1::2], rules, seed)
        outcomes.add(game.outcome)
    assert outcomes == {"one", "two", "draw", "cycle", "capped"}


def test_a_copy_of_a_game_goes_on_the_same():
    game = war.FullGame(rules=war.Rules(reshuffle=True), seed=3)
    game.step()
    twins = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    assert [course_of(twin.finish()) for twin in twins] == [course_of(game.finish())] * 2
