from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from ddlab import DdlabError, deal, war
from ddlab._core import chance
from ddlab.deal._engine.record import challenges_of
from tests.support.games import seeds, to_offer


def splitmix(state):
    """The published generator, in plain integers."""
    while True:
        state = bits = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


@given(seeds, st.integers(0, 50))
def test_draws_are_splitmix_from_numpys_raw_words(seed, game):
    keys = chance.game_keys(seed, game, 1)
    assert keys[0] == np.random.PCG64(seed).random_raw(game + 1)[-1]
    for draw, expected in zip(range(4), splitmix(int(keys[0])), strict=False):
        with np.errstate(over="ignore"):
            assert chance.word(keys, draw)[0] == expected


def test_all_orders_of_a_small_deck_are_equally_likely():
    counts = Counter(map(tuple, chance.shuffle_many(chance.game_keys(1, 0, 240_000), 5).T.tolist()))
    assert set(counts) == set(permutations(range(5)))
    assert chisquare(list(counts.values())).pvalue > 0.01


@given(seeds, st.integers(1, 100))
def test_the_batch_shuffle_is_the_plain_one(seed, count):
    keys = chance.game_keys(seed, 0, 300)
    orders = chance.shuffle_many(keys, count)
    for game in 0, 255, 256, 299:
        assert orders[:, game].tolist() == chance.RandomStream(keys[game]).shuffled(range(count))


@given(seeds, st.integers(0, 10**9), st.integers(0, 50))
def test_a_key_can_skip_draws(seed, skipped, draw):
    key = chance.game_keys(seed, 0, 1)[0]
    with np.errstate(over="ignore"):
        assert chance.word(chance.skipping(key, skipped), draw) == chance.word(key, skipped + draw)


def test_left_over_values_are_drawn_again():
    # Without a second try, this bound would make every third value twice as likely.
    bound, keys = 3 * 2**30, chance.game_keys(2, 0, 6_000)
    together = np.empty(len(keys), np.uint64)
    with np.errstate(over="ignore"):
        alone = [chance.below(key, 0, bound) for key in keys]
        chance.below_many(keys, 0, bound, together)
    assert together.tolist() == alone
    assert chisquare(np.bincount((together % 3).astype(int))).pvalue > 0.01


@pytest.mark.parametrize("seed", [-1, 1.5, "7", True, 2**128, float("nan")])
def test_a_bad_seed_is_explained(seed):
    with pytest.raises(DdlabError, match="seed must be a whole number"):
        war.Deck.shuffled(seed)


def test_a_fresh_seed_can_be_read_back():
    first, second = war.simulate(games=50), war.simulate(games=50)
    assert not first.games.equals(second.games)
    assert first.games.equals(war.simulate(games=50, seed=first.seed).games)


def pinned_games():
    wager = to_offer(deal.Game(deal.Rules.standard(16, twist=True), seed=7))
    wager.wager()
    audience = deal.simulate(
        deal.Rules.standard(16, twist=True),
        banker=deal.bankers.noisy(),
        player=deal.players.wagering(deal.players.mixed(), skill=0.5),
        games=4,
        seed=1,
    )
    return {
        "layout": list(deal.Game(deal.Rules.standard(16), seed=7)._contents),
        "challenges": [each.prompt for each in challenges_of(wager.record)],
        "choices": [list(each.choices) for each in challenges_of(wager.record)],
        "winnings": audience.games["winnings"].round(2).tolist(),
        "deck": str(war.Deck.shuffled(3)).split("\n"),
        "points": war.simulate(games=6, seed=3).games["points_one"].tolist(),
        "rounds": war.simulate_full(games=4, seed=3).games["rounds"].tolist(),
        "reshuffled": war.FullGame(None, war.Rules(reshuffle=True), seed=3).finish().rounds,
        "hands": war.simulate_full(hands=([14, 14, 2], range(2, 14)), games=4, seed=3)
        .games["plays"]
        .tolist(),
    }


def test_seeds_keep_their_games():
    """Teachers hand these seeds out. If this fails, mend the code, never the figures."""
    assert pinned_games() == PINNED


PINNED = {
    "layout": [
        10000.0,
        200000.0,
        75000.0,
        750000.0,
        100.0,
        500000.0,
        1000000.0,
        5000.0,
        500.0,
        50.0,
        400000.0,
        1000.0,
        50000.0,
        20000.0,
        300000.0,
        100000.0,
    ],
    "challenges": [
        "In Python, what is divmod(29, 13)?",
        "Sort these from highest to lowest.",
        "What is 13 × 7 − 26?",
    ],
    "choices": [["(16, 13)", "(3, 2)", "(2, 13)", "(2, 3)"], [992, 206, 834, 384, 899, 858], []],
    "winnings": [182744.91, 500000.0, 50000.0, 23597.6],
    "deck": [
        "KD JH 3S 9C JD 4S TD 8H 8D QC TC QD 5H ",
        "7D 5C 9S 3H QH 4D 3C QS 9H 2H 2C 9D 6C ",
        "2S 4C TS 6S 5S 5D 3D JC 6D 7S AH AD JS ",
        "4H 8C KH 2D TH 8S KC AS KS AC 6H 7C 7H ",
    ],
    "points": [25, 22, 26, 28, 30, 24],
    "rounds": [94, 39, 116, 335],
    "reshuffled": 78,
    "hands": [50, 60, 24, 36],
}
