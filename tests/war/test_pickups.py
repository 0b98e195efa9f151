import itertools
import random
import threading
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError, IllegalMove, war
from ddlab.war import FullGame, Rules
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._full.rules import SHORTS, changed_options
from tests.support.games import seeds

COUNTS = ["outcome", "rounds", "battles", "plays", "wars"]
ENDLESS = [2, 3, 4, 6], [5, 7]  # A cycle, if every pot is picked up as it was laid.
hands = st.lists(st.integers(2, 6), max_size=9)


def counts(game):
    return [getattr(game, name) for name in COUNTS]


def highest_first(pot):
    return sorted(pot, key=lambda card: card.rank, reverse=True)


def as_laid(pot):
    return pot


def at_random(pot):
    return random.sample(pot, len(pot))


@pytest.mark.parametrize("pair", list(itertools.product(PICKUPS, repeat=2)), ids="-".join)
@settings(max_examples=8)
@given(hands, hands, st.integers(0, 3), st.booleans(), st.sampled_from(SHORTS), seeds)
def test_every_pair_is_compiled_as_the_engine_plays_it(pair, one, two, down, again, short, seed):
    rules = Rules(pickup=pair, face_down=down, reshuffle=again, short=short, max_rounds=150)
    for cards in {"hands": (one, two)}, {}:
        runs = war.simulate_full(rules, games=2, seed=seed, **cards)
        assert runs.games[COUNTS].to_numpy().tolist() == [counts(runs.replay(k)) for k in (0, 1)]


@pytest.mark.parametrize("name", PICKUPS)
def test_a_rule_for_both_is_that_rule_for_each(name):
    both, each = (Rules(pickup=pickup, max_rounds=500) for pickup in (name, [name, name]))
    assert (both.pickup, each.pickup) == (name, (name, name))
    assert war.simulate_full(both, games=50, seed=1).games.equals(
        war.simulate_full(each, games=50, seed=1).games
    )


@pytest.mark.parametrize(("rule", "chance"), [("high", 0.626), ("low", 0.525)])
def test_the_known_chances_against_a_random_opponent(rule, chance):
    for pair, row in ((rule, "random"), "one_wins"), (("random", rule), "two_wins"):
        summary = war.simulate_full(Rules(pickup=pair), games=100_000, seed=1).summary()
        assert summary["estimate"][row] == pytest.approx(chance, abs=0.006)  # About 3 errors.
        assert rule == "low" or summary["estimate"]["rounds"] == pytest.approx(220, abs=2.5)


@pytest.mark.parametrize("other", ["random", "low"])
def test_a_function_plays_the_games_of_the_rule_that_it_copies(other):
    mine, built_in = (
        war.simulate_full(Rules(pickup=(other, each), max_rounds=300), games=25, seed=4)
        for each in (highest_first, "high")
    )
    assert mine.games.equals(built_in.games)
    assert counts(mine.replay(24)) == counts(built_in.replay(24))
    assert changed_options(mine.rules) == f"pickup=({other!r}, highest_first), max_rounds=300"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda pot: pot[:1], r"The pot is \[KH, 2C\], but this order leaves out \[2C\]"),
        (lambda pot: [*pot, war.Card("AS")], r"adds \[AS\]"),
        (lambda pot: [pot[0], pot[0]], r"leaves out \[2C\] and adds \[KH\]"),
        (lambda pot: [card.rank for card in pot], r"adds \[13, 2\]"),
        (lambda pot: [np.array(pot)], "adds"),
        (lambda pot: pot.reverse(), "returned nothing"),
        (lambda pot: pot[0], "KH is not a list"),
        (set, "is not a list"),
        (itertools.cycle, "adds"),
    ],
)
def test_a_function_that_spoils_the_pot_is_told_how(function, message):
    game = FullGame.from_hands(["KH", "3D"], ["2C", "4S"], Rules(pickup=function))
    with pytest.raises(DdlabError, match=f"Your pick-up function .*{message}"):
        game.finish()
    assert [*map(str, game.pot)] == ["KH", "2C"] and (game.rounds, game.wars) == (0, 0)


def test_sorting_cards_without_a_key_is_told_the_mend():
    with pytest.raises(TypeError) as caught:
        FullGame.from_hands(["KH"], ["2C"], Rules(pickup=lambda pot: sorted(pot))).step()
    assert "key=lambda card: card.rank" in caught.value.__notes__[-1]


def test_a_function_that_fails_is_asked_again_and_the_game_can_be_saved(tmp_path):
    settings = {}

    def fussy(pot):
        return pot[:: settings["step"]]

    game = FullGame.from_hands([9, 3], [2, 4], Rules(pickup=fussy))
    with pytest.raises(KeyError) as caught:
        game.step()
    assert "fussy failed when it was given the pot [9, 2]" in caught.value.__notes__[0]
    game.save(tmp_path / "war.json")
    for each in game, FullGame.load(tmp_path / "war.json", pickup=fussy):
        settings["step"] = -1
        each.step()
        assert (each.hands, each.battles) == (((3, 2, 9), (4,)), 1)


def test_a_function_that_depends_only_on_the_pot_can_cycle():
    mine, seat = (
        FullGame.from_hands(*ENDLESS, Rules(pickup=each)).finish() for each in (as_laid, "seat")
    )
    assert (mine.outcome, mine.rounds, mine.period) == ("cycle", seat.rounds, seat.period)


def test_no_cycle_is_claimed_of_a_function_that_remembers_or_draws():
    seen, generator = [], random.Random(1)

    def patient(pot):
        seen.append(pot)
        return pot if len(seen) < 100 else sorted(pot)

    def fickle(pot):
        return pot if generator.random() < 0.99 else pot[::-1]

    for function in patient, fickle:
        rules = Rules(pickup=function, max_rounds=40)
        assert FullGame.from_hands(*ENDLESS, rules).finish().outcome == "capped"
    assert len(seen) == 40


def test_no_cycle_is_claimed_once_a_variable_has_changed_the_answers():
    def mine(pot):
        return pot[::step]

    step, dealt = 1, ENDLESS
    repeat = FullGame.from_hands(*dealt, Rules(pickup=mine)).finish()
    choices = repeat.record.choices
    step = -1
    game = FullGame(rules=repeat.rules, hands=dealt, choices=choices)
    for _ in choices:
        game.step()
    assert repeat.outcome == "cycle" and (game.hands, game.outcome) == (repeat.hands, None)


def test_with_a_function_a_cycle_must_repeat_the_suits_too():
    dealt = ["3S", "5S", "4S"], ["2H", "2S", "5H", "3H", "4H"]
    by_rank = FullGame.from_hands(*dealt, Rules(pickup="seat", face_down=0)).finish()
    game = FullGame.from_hands(*dealt, Rules(pickup=as_laid, face_down=0))
    positions = [game.hands]
    while not game.outcome:
        game.step()
        positions += [game.hands] * (not game.pot)
    assert game.period > by_rank.period and positions[-1] == positions[-1 - game.period]


def test_a_function_that_remembers_sees_the_games_in_order_on_this_thread():
    threads = set()

    def watchful(pot):
        threads.add(threading.current_thread())
        return pot

    war.simulate_full(Rules(pickup=watchful, max_rounds=3), games=50, workers=2)
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize("keep_games", [True, False])
def test_a_replay_is_the_game_of_its_row_or_is_refused(keep_games):
    def simulated(function):
        rules = Rules(pickup=(function, "random"), max_rounds=2_000)
        return war.simulate_full(rules, games=3, seed=1, keep_games=keep_games)

    assert counts(simulated(highest_first).replay(2)) == counts(simulated("high").replay(2))
    random.seed(1)
    with pytest.raises(DdlabError, match="cannot be played again as it was"):
        simulated(at_random).replay(2)


def test_a_person_is_waited_for():
    rules = Rules(pickup=("low", "person"), face_down=1)
    game = FullGame.from_hands([9, 5, 2, 4], [3, 5, 3, 9, 8], rules)
    with pytest.raises(IllegalMove, match="no pot for you"):
        game.pick_up([])
    assert (game.finish().picking, game.pot) == ("two", (5, 2, 4, 5, 3, 9))
    assert counts(game) == [None, 1, 3, 4, 1] and "two to pick up" in repr(game)
    waiting = game.record
    for move in game.step, game.finish, lambda: game.pick_up([5, 2, 4, 3, 9]):
        with pytest.raises(IllegalMove):
            move()
    assert game.record == waiting
    game.pick_up([9, 2, 5, 3, 5, 4])
    assert (game.picking, game.hands) == (None, ((3, 9), (8, 9, 2, 5, 3, 5, 4)))
    assert game.record.choices == ((9, 2, 5, 3, 5, 4),) and counts(game) == [None, 2, 3, 4, 1]
    with pytest.raises(DdlabError, match="cannot wait"):
        war.simulate_full(rules)


def played_by_hand(game, choose):
    while not game.outcome:
        game.pick_up(choose(game.pot)) if game.picking else game.step()
    return game


def test_a_person_plays_the_game_of_the_rule_that_they_follow_but_never_cycles():
    mine, high = (
        FullGame(rules=Rules(pickup=(one, "random")), seed=3) for one in ("person", "high")
    )
    assert played_by_hand(mine, highest_first).history().equals(high.finish().history())
    endless = FullGame.from_hands(*ENDLESS, Rules(pickup="person", max_rounds=40))
    assert played_by_hand(endless, as_laid).outcome == "capped"


@settings(max_examples=40)
@given(
    st.tuples(*[st.sampled_from(["person", "low", "random", at_random, as_laid])] * 2),
    st.integers(0, 60),
    st.sampled_from([war.Pack(), war.Pack(ranks=2, jokers=2)]),
    seeds,
)
def test_a_game_reopens_as_it_was_at_any_move(tmp_path_factory, pair, moves, pack, seed):
    game = FullGame(rules=Rules(pickup=pair, face_down=1, max_rounds=25), seed=seed, pack=pack)
    for _ in range(moves):
        if not game.outcome:
            game.pick_up(at_random(game.pot)) if game.picking else game.step()
    game.save(path := tmp_path_factory.mktemp("saves") / "war.json")
    again = FullGame.load(path, pickup=pair if any(map(callable, pair)) else None)
    assert (again.record, again.hands, repr(again)) == (game.record, game.hands, repr(game))


def test_a_saved_function_must_be_given_again(tmp_path):
    path = tmp_path / "war.json"
    game = FullGame.from_hands(*ENDLESS, Rules(pickup=(as_laid, "seat")))
    game.step()
    game.save(path)
    for wrong in None, "high", (as_laid, as_laid):
        with pytest.raises(BadFile, match=r"load\(path, pickup=as_laid\)"):
            FullGame.load(path, pickup=wrong)
    with pytest.warns(UserWarning, match="goes on with at_random"):
        assert FullGame.load(path, pickup=at_random).hands == game.hands
    game.finish().save(path)
    assert FullGame.load(path, pickup=as_laid).outcome == "cycle"
    with pytest.warns(UserWarning), pytest.raises(BadFile, match="does not end where it did"):
        FullGame.load(path, pickup=at_random)
    FullGame().save(path)
    with pytest.raises(DdlabError, match="Leave out pickup="):
        FullGame.load(path, pickup=as_laid)


@pytest.mark.parametrize("pickup", [("high",), ("high", "low", "low"), ("high", "best"), None, 3])
def test_a_bad_pickup_is_explained(pickup):
    with pytest.raises(DdlabError, match="pickup must be"):
        Rules(pickup=pickup)


def test_card_numbers_given_as_ranks_are_warned_of():
    numbers = np.random.default_rng(1).permutation(52)
    with pytest.warns(UserWarning, match="52 different ranks") as caught:
        FullGame.from_hands(numbers[:20], iter(numbers[20:])).record.restart()
        runs = war.simulate_full(Rules(max_rounds=5), hands=(numbers[::2], numbers[1::2]), games=2)
        runs.replay(0)
    assert [each.filename for each in caught] == [__file__] * 2
    with warnings.catch_warnings(action="error"):
        for cards in numbers + 1, numbers % 13, range(10), [*map(war.Card, numbers)]:
            FullGame.from_hands(cards[::2], cards[1::2])
