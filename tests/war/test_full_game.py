import dataclasses
import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest, chisquare

from ddlab import DdlabError, IllegalMove, war
from ddlab.war import FullGame, Rules
from ddlab.war._full.fast import side_by_side
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._full.rules import SHORTS
from ddlab.war._wording import result
from tests.support.games import seeds

COUNTS = ["outcome", "rounds", "battles", "plays", "wars"]
any_rules = st.builds(
    Rules,
    face_down=st.sampled_from([0, 1, 2, 3, 10**30]),
    pickup=st.sampled_from(PICKUPS) | st.tuples(*[st.sampled_from(PICKUPS)] * 2),
    reshuffle=st.booleans(),
    short=st.sampled_from(SHORTS),
    max_rounds=st.integers(1, 40) | st.just(400),
)
hands = st.lists(st.integers(2, 5) | st.integers(0, 10**9), max_size=9)


def counts(game):
    return [getattr(game, name) for name in COUNTS]


@pytest.mark.parametrize(
    ("pickup", "pot"),
    [
        ("winner", (5, 3, 9, 5, 2, 4)),
        ("seat", (5, 2, 4, 5, 3, 9)),
        ("alternate", (5, 5, 2, 3, 4, 9)),
        ("high", (9, 5, 5, 4, 3, 2)),
        ("low", (2, 3, 4, 5, 5, 9)),
        (("high", "low"), (2, 3, 4, 5, 5, 9)),
        (("low", "winner"), (5, 3, 9, 5, 2, 4)),
        (reversed, (9, 3, 5, 4, 2, 5)),
    ],
)
def test_each_pickup_after_a_war(pickup, pot):
    game = FullGame.from_hands([5, 2, 4, 7], [5, 3, 9, 8], Rules(face_down=1, pickup=pickup))
    game.step()
    assert game.pot == (5, 5)
    game.step()
    assert game.hands == ((7,), (8, *pot)) and counts(game) == [None, 1, 2, 3, 1]
    assert game.history().loc[2].tolist() == [1, 4, 9, 1, 1, "two", 1, 7]


@pytest.mark.parametrize(
    ("short", "one", "two", "expected"),
    [
        ("lose", [5, 14], [5, 2, 3], ["two", 0, 1, 2, 1]),
        ("lose", [5, 14], [5, 2], ["draw", 0, 1, 2, 1]),
        ("lose", [5, 2, 2, 2, 9], [5, 3, 3, 3, 8], ["one", 1, 2, 5, 1]),
        ("draw", [5, 14], [5, 2, 3, 4, 6], ["draw", 0, 1, 1, 1]),
        ("last_card", [5, 9], [5, 14, 14, 14, 2], ["one", 1, 2, 2, 1]),
        ("match", [5, 9], [5, 14, 2, 2, 2], ["two", 1, 2, 2, 1]),
        *[(short, [5], [5, 2], ["two", 0, 1, 1, 1]) for short in ("last_card", "match")],
        *[(short, [5, 9], [5, 9], ["draw", 0, 2, 2, 2]) for short in ("last_card", "match")],
        ("lose", [], [2], ["two", 0, 0, 0, 0]),
        ("lose", [], [], ["draw", 0, 0, 0, 0]),
        ("lose", ["10h"], ["TS"], ["draw", 0, 1, 1, 1]),
    ],
)
def test_running_short_of_cards(short, one, two, expected):
    game = FullGame.from_hands(one, two, Rules(short=short)).finish()
    assert counts(game) == expected and result(game).endswith(".")
    with pytest.raises(IllegalMove):
        game.step()


@pytest.mark.parametrize("options", [{}, {"pickup": "seat", "reshuffle": True}])
def test_chance_puts_a_pot_in_every_order_equally_often(options):
    def pot(seed, one, two):
        # Two wins the first pot, and then lays it out card by card against one's zeros.
        size, rules = len(one + two), Rules(face_down=0, **options)
        game = FullGame.from_hands(one + [0] * size, two, rules, seed=seed)
        for _ in range(len(two) + size):
            game.step()
        return tuple(battle.card_two for battle in game.record.battles[-size:])

    for one, two, orders in ([3], [4], 2), (["5H", 3], ["5S", 4], 24):
        seen = Counter(pot(seed, one, two) for seed in range(1_200))
        assert len(seen) == orders and chisquare(list(seen.values())).pvalue > 0.001


def test_won_cards_wait_until_the_hand_runs_out():
    thirds = set()
    for seed in range(40):
        game = FullGame.from_hands(
            [9, 8], [2, 3, 4], Rules(pickup="seat", reshuffle=True), seed=seed
        )
        laid = game.finish().history()["card_one"].tolist()
        assert laid[:2] == [9, 8]
        thirds.add(laid[2])
    assert thirds == {9, 8, 2, 3}


@settings(max_examples=300)
@given(hands, hands, any_rules, seeds)
def test_no_game_hangs_and_no_card_is_lost_or_doubled(one, two, rules, seed):
    game = FullGame.from_hands(one, two, rules, seed=seed)
    positions = [game.hands]
    while not game.outcome:
        game.step()
        assert sorted([*game.hands[0], *game.hands[1], *game.pot]) == sorted(one + two)
        positions += [game.hands] * (not game.pot)
    assert game.rounds <= rules.max_rounds
    if game.outcome == "cycle":
        assert positions[-1] == positions[-1 - game.period] and len(set(positions)) == game.rounds
        assert "never ends" in result(game)
    elif "random" not in str(rules.pickup) and not rules.reshuffle:
        assert len(set(positions)) == len(positions) and game.period is None


@settings(max_examples=400)
@given(hands, hands, any_rules, seeds)
def test_the_compiled_loop_plays_any_hands_as_the_engine_does(one, two, rules, seed):
    runs = war.simulate_full(rules, hands=(one, two), games=3, seed=seed)
    assert runs.games[COUNTS].to_numpy().tolist() == [counts(runs.replay(row)) for row in range(3)]


@pytest.mark.parametrize(
    ("pickup", "reshuffle", "short"), list(itertools.product(PICKUPS, [False, True], SHORTS))
)
def test_rows_and_replays_agree_under_every_option(pickup, reshuffle, short):
    # Stopping the same games at many rounds compares them along the way, not just at the end.
    for cap in 1, 7, 64, 65, 200, 2_500:
        rules = Rules(
            face_down=cap % 4, pickup=pickup, reshuffle=reshuffle, short=short, max_rounds=cap
        )
        runs = war.simulate_full(rules, games=300, seed=2)
        for row in 0, 1, 299:
            game = runs.replay(row)
            assert runs.games.loc[row, COUNTS].tolist() == counts(game)
            assert runs.games["aces_one"][row] == sum(card.rank == 14 for card in game.deck[::2])
    assert counts(FullGame(war.Deck.shuffled(2), rules, seed=2).finish()) == counts(runs.replay(0))


@pytest.mark.parametrize(
    "options",
    [{}, {"reshuffle": True}, {"pickup": "alternate"}, {"face_down": 200, "short": "last_card"}],
)
def test_the_largest_hands_agree_too(options):
    rules = Rules(max_rounds=4_000, **options)
    runs = war.simulate_full(rules, hands=([*range(50)] * 10, [*range(50)] * 10), games=2, seed=1)
    assert runs.games[COUNTS].to_numpy().tolist() == [counts(runs.replay(row)) for row in range(2)]


def near(runs, name, figure, rounding):
    estimate, error = runs.summary().loc[name]
    return abs(estimate - figure) < 4 * error + rounding


def test_the_published_figures():
    default = war.simulate_full(games=200_000, seed=1)
    assert near(default, "plays", 294, 0.5) and abs(default.games["plays"].median() - 224) <= 2
    assert near(
        war.simulate_full(Rules(short="last_card"), games=200_000, seed=1), "rounds", 270.6, 0.05
    )
    for face_down, chance in (1, 0.809), (2, 0.717), (3, 0.655):
        aces = war.simulate_full(
            Rules(face_down=face_down), hands=([14] * 4, [*range(2, 14)] * 4), games=100_000, seed=1
        )
        assert near(aces, "one_wins", chance, 0.001)
    winner = war.simulate_full(Rules(pickup="winner"), games=100_000, seed=1)
    assert near(winner, "rounds", 177, 0.5) and "cycle" not in set(winner.games["outcome"])


def test_cycles_and_capped_games_are_kept_out_of_the_lengths():
    assert near(war.simulate_full(Rules(pickup="seat"), games=10_000, seed=1), "cycle", 0.36, 0.005)
    runs = war.simulate_full(Rules(pickup="seat", max_rounds=1_500), games=3_000, seed=1)
    games, summary = runs.games, runs.summary()["estimate"]
    ended = games[games["outcome"].isin(["one", "two", "draw"])]
    assert summary["cycle"] > 0 and summary["capped"] == pytest.approx(
        (games["outcome"] == "capped").mean()
    )
    assert summary[COUNTS[1:]].tolist() == pytest.approx(ended[COUNTS[1:]].mean().tolist())
    won = ended[ended["aces_one"] == 3]["outcome"] == "one"
    interval = binomtest(won.sum(), len(won)).proportion_ci(method="wilson")
    assert runs.wins_by_aces().loc[3].tolist() == pytest.approx([len(won), won.mean(), *interval])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules(pickup="loser"), "'random', 'winner'"),
        (lambda: Rules(face_down=-1), "face_down"),
        (lambda: Rules(reshuffle="no"), "True or False"),
        (lambda: FullGame(Rules()), "deck must be"),
        (lambda: FullGame(war.Deck(), hands=([2], [3])), "not both"),
        (lambda: FullGame(hands=[[2]]), "two lists"),
        (lambda: FullGame(war.Deck(), number=-1), "number must be"),
        (lambda: FullGame.from_hands([2.5], [3]), "rank must be"),
        (lambda: FullGame.from_hands(itertools.count(), [3]), "at most"),
        (lambda: war.simulate_full(hands=[[2]]), "two lists"),
        (lambda: war.simulate_full(hands=([2], [3]), decks=[war.Deck()]), "not both"),
    ],
)
def test_bad_options_are_explained(make, message):
    with pytest.raises(DdlabError, match=message):
        make()


@pytest.mark.parametrize("short", ["lose", "draw"])
@pytest.mark.parametrize(
    ("face_down", "cap"), [(3, 10**5), (2, 10**5), (0, 900), (1, 64), (12, 8), (24, 3), (99, 10**5)]
)
def test_games_side_by_side_are_the_games_played_one_by_one(short, face_down, cap, monkeypatch):
    def play():
        all_ties = war.Deck(sorted(range(52), key=lambda card: card % 13))
        rules = Rules(face_down=face_down, short=short, max_rounds=cap)
        return [
            war.simulate_full(rules, games=20_000, seed=3).games,
            war.simulate_full(rules, decks=[all_ties], seed=3).games,
        ]

    with monkeypatch.context() as patch:
        patch.setattr("ddlab.war._full.simulate._BATCH", None)  # Only the other way needs this.
        with_it = play()
    monkeypatch.setattr(side_by_side, "can_play", lambda rules: False)
    monkeypatch.delattr(side_by_side, "play_side_by_side")
    assert all(fast.equals(plain) for fast, plain in zip(with_it, play(), strict=True))


@pytest.mark.parametrize("options", [{}, {"pickup": "winner", "reshuffle": True}])
def test_a_seed_and_a_number_give_that_row_of_a_simulation(options):
    rules = Rules(**options)
    rows = war.simulate_full(rules, games=8, seed=5).games[COUNTS].to_numpy().tolist()
    assert [counts(FullGame(None, rules, seed=5, number=k).finish()) for k in range(8)] == rows
    deck = war.Deck.shuffled(5, number=7)
    from_hands = FullGame.from_hands(deck[::2], deck[1::2], rules, seed=5, number=7)
    assert counts(from_hands.finish()) == rows[7]


@pytest.mark.parametrize("deal", [{}, {"hands": ([14, 2, 9, 9], ["9H", "3C", "KD"])}])
def test_a_record_stays_as_it_was_and_starts_the_same_game_again(deal):
    game = FullGame(rules=Rules(face_down=1), seed=5, number=7, **deal)
    dealt, before = game.hands, game.record
    after = game.finish().record
    assert (before.battles, len(after.battles)) == ((), game.battles)
    assert (after.rules, after.seed, after.number) == (Rules(face_down=1), 5, 7)
    assert (after.hands, after.deck) == (dealt, game.deck)
    assert after.restart().record == before and after.restart().finish().record == after
    with pytest.raises(dataclasses.FrozenInstanceError):
        after.seed = 6
