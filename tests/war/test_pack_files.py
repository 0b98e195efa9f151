"""Deck files of other packs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import DdlabError, war
from ddlab.war._cards.card import RANK_NAMES, SUIT_NAMES
from tests.support.sheets import FORMS, saved

PIQUET, JOKERS = war.Pack(ranks=8), war.Pack(jokers=2)
PACKS = st.builds(
    lambda ranks, suits, pairs: war.Pack(
        ranks=ranks, suits=suits, jokers=2 * pairs + ranks * suits % 2
    ),
    st.integers(1, 13),
    st.sampled_from([1, 2, 3, 4, 6, 8, 18]),
    st.integers(0, 2),
)
DECKS = st.builds(lambda seed, pack: war.Deck.shuffled(seed, pack=pack), st.integers(0, 999), PACKS)


def words(card):
    return f"{RANK_NAMES[str(card)[0]]} of {SUIT_NAMES[card.suit]}" if card.suit else "Red Joker"


def lines(rows, header=""):
    return "\n".join([header, *rows])


def plays(deck):
    return enumerate(zip(deck[::2], deck[1::2], strict=True), 1)


WRITINGS = {
    "printed": str,
    "list": lambda deck: f"deck = {[str(card) for card in deck]}",
    "numbers": lambda deck: str([int(card) for card in deck]),
    "words": lambda deck: lines(map(words, deck), "Our deck"),
    "numbered": lambda deck: lines(f"{n}. {card}" for n, card in enumerate(deck, 1)),
    "plays": lambda deck: lines(f"Play {n}: {one} vs {two}" for n, (one, two) in plays(deck)),
    "table": lambda deck: lines(
        (f"{card.rank},{card.suit}" if card.suit else "Joker," for card in deck), "Rank,Suit"
    ),
}
RANKS_ALONE = {
    "numbers": lambda deck: " ".join(str(card.rank) for card in deck),
    "letters": lambda deck: lines(str(card)[0] if card.suit else "🃏" for card in deck),
}


@pytest.mark.parametrize("writing", WRITINGS)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(DECKS)
def test_any_pack_is_read_in_any_notation(writing, deck):
    assert war.Deck.parse(WRITINGS[writing](deck), pack=deck.pack) == deck


@pytest.mark.parametrize("writing", RANKS_ALONE)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(DECKS)
def test_ranks_alone(writing, deck):
    found = war.Deck.parse(RANKS_ALONE[writing](deck), pack=deck.pack)
    assert [card.rank for card in found] == [card.rank for card in deck]


@pytest.mark.parametrize("pack", [PIQUET, JOKERS, war.Pack(suits=8, jokers=4)], ids=str)
def test_points_beside_the_cards_are_ignored(pack):
    deck = war.Deck.shuffled(1, pack=pack)
    assert war.Deck.parse(lines(f"{card} {card.rank}" for card in deck), pack=pack) == deck


@pytest.mark.parametrize("joker", ["Joker,Joker", "Joker,Red", "JOKER,None", "15,Joker"])
def test_whatever_a_table_gives_as_a_jokers_suit(joker):
    deck = war.Deck.shuffled(1, pack=JOKERS)
    rows = (f"{card.rank},{card.suit}" if card.suit else joker for card in deck)
    assert war.Deck.parse(lines(rows, "Rank,Suit"), pack=JOKERS) == deck


@pytest.mark.parametrize("pack", [PIQUET, JOKERS, war.Pack(suits=8)], ids=str)
def test_a_saved_deck_reopens_as_itself(tmp_path, pack):
    decks = [war.Deck.shuffled(seed, pack=pack) for seed in range(2)]
    for seed, deck in enumerate(decks):
        deck.save(path := tmp_path / f"{seed}.txt")
        assert war.Deck.read(path) == war.Deck.read(path, pack=pack) == deck
    runs = war.simulate(decks=tmp_path)
    assert runs.pack == pack and [runs.replay(row).deck for row in range(2)] == decks


def test_a_simulation_reads_files_and_lists_as_its_pack(tmp_path):
    deck = war.Deck.shuffled(1, pack=JOKERS)
    (path := tmp_path / "mine.txt").write_text(str(deck))
    runs = war.simulate(decks=[path, [int(card) for card in deck]], pack=JOKERS)
    assert runs.replay(0).deck == runs.replay(1).deck == deck


@pytest.mark.parametrize(
    ("text", "pack", "message"),
    [
        (str(war.Deck(pack=JOKERS)), None, "line 5.*name a pack with jokers"),
        (str(list(range(53))), None, "no card 52"),
        (str(war.Deck(pack=PIQUET)), None, "name their pack"),
        (str(war.Deck()), PIQUET, "line 1.*2H, 3H.* not in the pack"),
        (f"{war.Deck()} joker", JOKERS, "Joker is missing"),
        (f"{war.Deck()} joker joker\njoker", JOKERS, "line 5.*Joker is there too often"),
        ("A K A K joker", war.Pack(ranks=2, suits=2, jokers=2), "Joker is missing"),
        ("A K A 2", war.Pack(ranks=2, suits=2), "no more cards of rank 2"),
        ("# Pack(ranks=2, suits=1)\nAH KH", PIQUET, r"line 1.*a deck of Pack\(ranks=2"),
        ("\n# Pack(jokers=1)\nAH KH", None, "line 2.*53 cards cannot be shared"),
    ],
)
def test_refusals(text, pack, message):
    with pytest.raises(DdlabError, match=message):
        war.Deck.parse(text, pack=pack)


@settings(max_examples=60)
@given(DECKS, st.sampled_from(FORMS))
def test_save_then_read_also_through_a_spreadsheet(tmp_path, deck, form):
    deck.save(path := tmp_path / "deck.txt")
    assert war.Deck.read(path) == deck
    path.write_bytes(saved([line.split(",") for line in path.read_text().split("\n")], form))
    assert war.Deck.read(path) == deck
