"""Other packs in both games and both simulations, against enumeration and exact figures."""

import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from ddlab import DdlabError, war

PIQUET, JOKERS, DOUBLE = war.Pack(ranks=8), war.Pack(jokers=2), war.Pack(suits=8)
LARGEST = war.Pack(suits=19, jokers=3)
TINY = [
    war.Pack(ranks=3, suits=2),
    war.Pack(ranks=2, suits=2, jokers=2),
    war.Pack(ranks=1, suits=3, jokers=3),
]
PACKS = [PIQUET, JOKERS, DOUBLE, LARGEST, war.Pack(ranks=2, suits=1), *TINY]
COUNTS = ["outcome", "rounds", "battles", "plays", "wars"]


def every_deck(pack):
    return [war.Deck(order, pack=pack) for order in itertools.permutations(pack.cards)]


def assert_fits(values, chances):
    seen = Counter(values)
    possible = {value: float(chance) for value, chance in chances.items() if chance}
    assert set(seen) <= set(possible)
    expected = [chance * len(values) for chance in possible.values()]
    assert chisquare([seen[value] for value in possible], expected).pvalue > 0.001


def test_what_is_in_a_pack():
    assert Counter(card.rank for card in PIQUET.cards) == dict.fromkeys(range(7, 15), 4)
    assert Counter(DOUBLE.cards) == dict.fromkeys(war.Deck(), 2)
    assert [(card.rank, card.suit) for card in JOKERS.cards[51:]] == [(14, "S"), (15, ""), (15, "")]
    assert war.Deck.shuffled(3, pack=war.Pack()) == war.Deck.shuffled(3)
    assert war.Deck(war.Deck(pack=PIQUET)).pack == PIQUET


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: war.Pack(jokers=1), "53 cards cannot be shared equally"),
        (lambda: war.Pack(suits=20), "at most 250 cards, not 260"),
        (lambda: war.Pack(ranks=32), "ranks must be a whole number, from 1 to 13"),
        (lambda: war.Pack(jokers=True), "jokers must be a whole number"),
        (lambda: war.Card(52), "52 is not a card"),
        (lambda: war.Deck([*range(51), 52]), "52 is not a card"),
        (lambda: war.Deck(JOKERS.cards), "Joker is not in the pack.*name their pack"),
        (lambda: war.Deck(PIQUET.cards), "missing.*name their pack"),
        (lambda: war.Deck(range(32), pack=PIQUET), "2H, 3H.* not in the pack"),
        (lambda: war.Deck([*range(52), *range(51), 0], pack=DOUBLE), "2H is there too often"),
        (lambda: war.Game(pack=32), r"something like war.Pack\(ranks=8\)"),
        (lambda: war.Game(war.Deck(), pack=PIQUET), "Leave pack out"),
        (lambda: war.FullGame(hands=([2], [3]), pack=PIQUET), "a pack or hands, not both"),
        (lambda: war.simulate_full(hands=([2], [3]), pack=PIQUET), "hands or a pack, not both"),
        (lambda: war.simulate(decks=[war.Deck(), war.Deck(pack=JOKERS)]), "one pack at a time"),
        (lambda: war.simulate(decks=[war.Deck()], pack=JOKERS), "one pack at a time"),
        (lambda: war.exact_points(pack=LARGEST), "at most 104, not 250"),
        (lambda: war.exact_points(ranks=8, pack=JOKERS), "not both"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DdlabError, match=message):
        attempt()


def test_a_joker_beats_an_ace_and_ties_with_a_joker():
    pack = war.Pack(ranks=1, suits=1, jokers=3)
    deck = war.Deck(["joker", "joker", "AH", "joker"], pack=pack)
    game, full = war.Game(deck).finish(), war.FullGame(deck, war.Rules(face_down=0)).finish()
    assert (game.points, game.wars, game.plays) == ((0, 4), 1, 2)
    assert (full.outcome, full.wars, full.rounds) == ("two", 1, 1)


@pytest.mark.parametrize("pack", TINY, ids=str)
def test_exact_points_and_the_simulation_agree_with_every_order(pack):
    decks = every_deck(pack)
    points = [war.Game(deck).finish().points[0] for deck in decks]
    chances = war.exact_points(pack=pack)
    assert list(chances) == [Fraction(points.count(n), len(decks)) for n in range(len(pack) + 1)]
    assert list(war.simulate(decks=decks).games["points_one"]) == points
    assert_fits(war.simulate(games=20_000, seed=1, pack=pack).games["points_one"], chances)


@pytest.mark.parametrize("pack", [PIQUET, war.Pack(ranks=9), JOKERS, DOUBLE], ids=str)
def test_simulated_points_follow_the_exact_chances(pack):
    games, chances = 200_000, war.exact_points(pack=pack).astype(float)
    shares = war.simulate(games=games, seed=2, pack=pack).distribution()
    assert list(shares.index) == list(range(len(pack) + 1))
    assert (abs(shares - chances) < 4 * np.sqrt(chances / games) + 2 / games).all()


@pytest.mark.parametrize("pack", TINY[:2], ids=str)
def test_full_war_agrees_with_every_order(pack):
    rules, decks = war.Rules(pickup="seat", face_down=0), every_deck(pack)
    games = [war.FullGame(deck, rules).finish() for deck in decks]
    ends = [(game.outcome, game.rounds) for game in games]

    def simulated(**options):
        table = war.simulate_full(rules, seed=1, **options).games
        return list(zip(table["outcome"], table["rounds"], strict=True))

    assert simulated(decks=decks) == ends
    chances = {end: count / len(ends) for end, count in Counter(ends).items()}
    assert_fits(simulated(games=20_000, pack=pack), chances)


def test_the_mean_length_with_32_cards():
    """A separately written simulation gave 55.8 ± 0.1 rounds."""
    rounds = war.simulate_full(games=200_000, seed=1, pack=PIQUET).summary().loc["rounds"]
    assert abs(rounds["estimate"] - 55.8) < 3 * np.hypot(rounds["standard_error"], 0.1)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(PACKS),
    st.builds(
        war.Rules,
        face_down=st.sampled_from([0, 1, 3, 200]),
        pickup=st.sampled_from(["random", "winner", "high"]),
        reshuffle=st.booleans(),
        short=st.sampled_from(["lose", "draw", "last_card", "match"]),
        max_rounds=st.just(300),
    ),
    st.integers(0, 99),
)
def test_each_row_is_the_plain_game_of_its_number(pack, rules, seed):
    one_pass = war.simulate(games=3, seed=seed, pack=pack)
    full = war.simulate_full(rules, games=3, seed=seed, pack=pack)
    assert one_pass.pack == full.pack == pack
    for row in range(3):
        game = war.Game(seed=seed, number=row, pack=pack).finish()
        assert list(one_pass.games.loc[row]) == [*game.points, game.wars, game.outcome]
        assert one_pass.replay(row).record == game.record
        game = war.FullGame(rules=rules, seed=seed, number=row, pack=pack).finish()
        assert list(full.games.loc[row, COUNTS]) == [getattr(game, name) for name in COUNTS]
        assert full.replay(row).record == game.record
        ranks = [card.rank for card in game.deck[::2]]
        dealt = [ranks.count(14), sum(rank - 8 for rank in ranks)]
        assert list(full.games.loc[row, ["aces_one", "weight_one"]]) == dealt


def test_the_highest_score_fits():
    ordered = sorted(LARGEST.cards, key=lambda card: -card.rank)
    deck = war.Deck(itertools.chain(*zip(ordered[:125], ordered[125:], strict=True)), pack=LARGEST)
    assert list(war.simulate(decks=deck).games.loc[0, ["points_one", "points_two"]]) == [250, 0]


@pytest.mark.parametrize("pack", [war.Pack(), PIQUET, JOKERS, DOUBLE], ids=str)
@pytest.mark.parametrize("kind", [war.Game, war.FullGame])
def test_a_saved_game_keeps_its_pack(tmp_path, kind, pack):
    path, shuffled = tmp_path / "game.json", war.Deck.shuffled(5, pack=pack)
    for game in kind(seed=5, pack=pack), kind(war.Deck(shuffled[::-1], pack=pack)):
        game.step()
        game.save(path)
        again = kind.load(path)
        assert again.record == game.record and again.record.restart().deck.pack == pack
