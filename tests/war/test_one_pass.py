import random
import signal
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from ddlab import BadFile, DdlabError, IllegalMove, war
from ddlab.war._one_pass.exact import tie_chances
from ddlab.war._one_pass.simulate import _score
from tests.support.games import seeds


def starting(names):
    cards = [war.Card(name) for name in names.split()]
    return war.Deck([*cards, *(card for card in war.Deck() if card not in cards)])


def test_plays_counted_by_hand():
    game = war.Game(starting("AH 2S 5H 5S 9D 9C 3H 4H KS KH 7C 6C"))
    totals = [game.step()[2:] for _ in range(6)]
    assert totals == [(2, 0), (2, 0), (2, 0), (2, 6), (2, 6), (6, 6)]
    assert (game.wars, game.outcome, game.pot) == (3, None, ())
    assert game.history().loc[4].to_dict() == {
        "card_one": "3H",
        "card_two": "4H",
        "points_one": 2,
        "points_two": 6,
    }


def test_a_deck_that_ends_in_a_war_gives_the_cards_back():
    game = war.Game(war.Deck(sorted(range(52), key=lambda card: card % 13))).finish()
    assert (game.points, game.outcome, game.wars) == ((26, 26), "draw", 26)
    with pytest.raises(IllegalMove, match="over"):
        game.step()


@given(seeds)
def test_rows_are_the_games_that_the_engine_plays(seed):
    runs = war.simulate(games=40, seed=seed)
    for number, row in runs.games[::8].iterrows():
        game = runs.replay(number)
        assert (*game.points, game.wars, game.outcome) == tuple(row) and sum(game.points) == 52
    assert runs.replay(0).deck == war.Deck.shuffled(seed) == war.Game(seed=seed).deck


def test_the_known_exact_figures():
    exact = war.exact_points()
    assert exact[26] == Fraction(
        45099175280161738861998403165099, 326749246747572945320455681250000
    )
    assert exact.sum() == 1 and float(exact[27:].sum()) == pytest.approx(0.430988, abs=5e-7)
    assert exact[[20, 24, 25]].astype(float).tolist() == pytest.approx(
        [0.0761131, 0.1292605, 0.0081251], abs=5e-8
    )
    assert sum(
        chance * (points - 26) ** 2 for points, chance in exact.items()
    ) ** 0.5 == pytest.approx(5.389738)
    ties = tie_chances(13, 4)
    assert sum(k * chance for k, chance in enumerate(ties)) == Fraction(26, 17)
    assert float(ties[0]) == pytest.approx(0.210214, abs=5e-7)
    assert float(ties[0] / 2**26) == pytest.approx(3.132436174e-9)
    assert list(map(str, war.exact_points(ranks=2, suits=4))) == [
        "1/10",
        "2/35",
        "1/7",
        "2/35",
        "2/7",
        "2/35",
        "1/7",
        "2/35",
        "1/10",
    ]


def orders(counts):
    if not any(counts):
        yield ()
    for rank, count in enumerate(counts):
        if count:
            yield from (
                (rank, *rest) for rest in orders([n - (k == rank) for k, n in enumerate(counts)])
            )


@pytest.mark.parametrize(
    ("ranks", "suits"), [(1, 2), (6, 1), (2, 3), (4, 2), (2, 5), (2, 6), (3, 4)]
)
def test_exact_points_against_every_order_of_a_small_deck(ranks, suits):
    scores = Counter()
    for deck in orders([suits] * ranks):
        points = pot = 0
        for one, two in zip(deck[::2], deck[1::2], strict=True):
            points, pot = points + (pot + 2) * (one > two), (pot + 2) * (one == two)
        scores[points + pot // 2] += 1
    counted = [Fraction(scores[points], scores.total()) for points in range(ranks * suits + 1)]
    assert war.exact_points(ranks=ranks, suits=suits).tolist() == counted


def test_the_limits_of_exact_points():
    assert war.exact_points(ranks=13, suits=8).sum() == 1
    for ranks, suits in (3, 3), (53, 2):
        with pytest.raises(DdlabError, match="even number of cards, at most 104"):
            war.exact_points(ranks=ranks, suits=suits)


def test_the_simulation_fits_the_exact_distribution():
    runs = war.simulate(games=2_000_000, seed=1)
    pooled = np.clip(np.arange(53), 7, 45) - 7
    seen, exact = (
        np.bincount(pooled, each.astype(float)) * len(runs)
        for each in (runs.distribution(), war.exact_points())
    )
    assert chisquare(seen, exact).pvalue > 0.01
    summary = runs.summary()
    known = [0.430988, 0.430988, 0.138024, 26, 26 / 17]
    assert (abs(summary["estimate"] - known) < 4 * summary["standard_error"]).all()
    assert summary["standard_error"]["points_one"] == pytest.approx(runs.games["points_one"].sem())


@pytest.mark.parametrize("simulate", [war.simulate, war.simulate_full])
def test_own_decks_from_a_list_or_a_folder(tmp_path, simulate):
    decks = {f"deck{n}.txt": war.Deck.shuffled(n) for n in (1, 2, 10)}
    for name, deck in decks.items():
        deck.save(tmp_path / name)
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    runs = simulate(decks=tmp_path, seed=1)
    assert runs.games["deck"].tolist() == list(decks)
    assert [runs.replay(row).deck for row in range(3)] == list(decks.values())
    listed = simulate(decks=decks.values(), games=7, seed=1).games
    assert listed[:3].drop(columns="deck").equals(runs.games.drop(columns="deck"))
    assert listed["deck"].tolist() == list("0120120")
    assert runs.games["wars"].tolist() == [runs.replay(row).wars for row in range(3)]
    (tmp_path / "notes.txt").write_text("KH")
    with pytest.raises(BadFile, match=r"notes\.txt"):
        simulate(decks=tmp_path)


def swapping(pick):
    def shuffle(cards):
        for place in range(1, len(cards)):
            other = pick(place, len(cards))
            cards[place], cards[other] = cards[other], cards[place]

    return shuffle


@pytest.mark.parametrize("cards", [4, 52])
@pytest.mark.parametrize(
    ("shuffle", "fair"),
    [
        (swapping(lambda place, size: random.randint(0, place)), True),
        (np.random.permutation, True),
        (swapping(lambda place, size: random.randrange(size)), False),
        (swapping(lambda place, size: random.randrange(place)), False),
        (lambda cards: np.roll(cards, random.randrange(len(cards))), False),
    ],
    ids=["Fisher–Yates", "returns a copy", "swap with any card", "never in place", "only cuts"],
)
def test_the_shuffle_checker(shuffle, fair, cards):
    before = random.getstate()
    check = war.check_shuffle(shuffle, cards=cards, trials=8_000, seed=1)
    assert check.passed == fair and random.getstate() == before
    assert (check.counts.sum() == 8_000).all()


def test_the_verdict_says_which_test_a_shuffle_failed():
    def cut(cards):
        place = random.randrange(len(cards))
        return cards[place:] + cards[:place]

    verdict, positions, order = repr(war.check_shuffle(cut, trials=1_000, seed=1)).splitlines()
    assert "biased" in verdict and "passed (p" in positions and "FAILED (p <" in order


def test_the_checkers_statistic_is_calibrated():
    checks = [
        war.check_shuffle(random.shuffle, cards=3, trials=200, seed=seed) for seed in range(300)
    ]
    assert np.mean([check.statistic for check in checks]) == pytest.approx(4, abs=0.5)
    assert np.mean([check.order_p_value for check in checks]) == pytest.approx(0.5, abs=0.06)


@given(
    st.sampled_from(
        [
            lambda cards: cards[1:],
            lambda cards: [0] * len(cards),
            lambda cards: cards[99],
            "shuffle",
        ]
    )
)
def test_a_broken_shuffle_is_explained(shuffle):
    with pytest.raises(DdlabError, match=r"lost or doubled|raised IndexError|Give a function"):
        war.check_shuffle(shuffle)


def test_a_seed_and_a_number_give_that_row_of_a_simulation():
    rows = war.simulate(games=9, seed=5).games[["points_one", "wars"]].to_numpy().tolist()
    games = [war.Game(seed=5, number=number).finish() for number in range(9)]
    assert [[game.points[0], game.wars] for game in games] == rows
    with pytest.raises(DdlabError, match="a deck or a number"):
        war.Game(war.Deck(), number=1)


def test_a_record_stays_as_it_was_and_starts_the_same_game_again():
    game = war.Game(seed=5, number=7)
    first, record = game.step(), game.record
    game.finish()
    assert record == war.Record(war.Deck.shuffled(5, number=7), 5, 7, (first,))
    assert record.restart().plays == 0 and record.restart().finish().record == game.record
    own = war.Game(war.Deck(record.deck)).record
    assert (own.seed, own.number) == (None, None)


@pytest.mark.posix
def test_ctrl_c_during_the_compiled_loop_comes_out_as_itself():
    decks = np.zeros((52, 1_000_000), np.uint8)
    _score(decks)
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            while True:
                _score(decks)
    finally:
        signal.signal(signal.SIGVTALRM, usual)
