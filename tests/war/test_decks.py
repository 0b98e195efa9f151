import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError
from ddlab.war import Card, Deck

RANKS = dict(
    zip(
        "23456789TJQKA",
        ["Two", "Three", *"456789", "Ten", "Jack", "Queen", "King", "Ace"],
        strict=True,
    )
)
SUITS = {"H": "Hearts", "D": "Diamonds", "C": "Clubs", "S": "Spades"}
NOTATIONS = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: (rank.replace("T", "10") + suit).lower(),
    lambda rank, suit: rank.replace("T", "0") + suit,
    lambda rank, suit: suit + rank.replace("T", "10"),
    lambda rank, suit: rank + "♥♦♣♠"["HDCS".index(suit)] + "\ufe0f",
    lambda rank, suit: f"{RANKS[rank]} of {SUITS[suit]}",
    lambda rank, suit: f"{RANKS[rank]}_of_{SUITS[suit]}".upper(),
    lambda rank, suit: f'"{SUITS[suit]}";"{Card(rank + suit).rank}"',
    lambda rank, suit: f"('{rank}', '{suit}')",
    lambda rank, suit: f"{rank}-{suit}",
    lambda rank, suit: str(int(Card(rank + suit))),
    lambda rank, suit: f"{int(Card(rank + suit))}.0",
]
decks = st.permutations(range(52)).map(Deck)
PLAIN = [str(card) for card in Deck.shuffled(1)]


def test_a_card_is_a_number():
    assert [str(Card(n)) for n in (12, 29, 48)] == ["AH", "5C", "JS"]
    assert Card("10h") == Card("Th") == Card("ten of hearts") == Card(8)
    assert (Card("AS").rank, Card("AS").suit, int(Card("AS"))) == (14, "S", 51)
    for wrong in 52, -1, "1H", "K", 2.5, None, True:
        with pytest.raises(DdlabError, match="is not a card"):
            Card(wrong)


def test_a_deck_prints_and_saves_as_four_lines_of_thirteen(tmp_path):
    lines = ["".join(f"{rank}{suit} " for rank in RANKS) for suit in SUITS]
    Deck(range(52)).save(tmp_path / "deck")
    assert (tmp_path / "deck").read_text() == str(Deck(range(52))) + "\n" == "\n".join(lines) + "\n"


@given(decks)
def test_save_then_read_gives_the_same_deck(tmp_path, deck):
    deck.save(tmp_path / "deck")
    assert Deck.read(tmp_path / "deck") == deck


@pytest.mark.parametrize("notation", NOTATIONS)
@given(
    st.integers(0, 99).map(Deck.shuffled),
    st.sampled_from([" ", ",", ", ", ";", "\t", "\n", "\r\n\r\n", " # note\n"]),
    st.sampled_from(
        ["", "Rank,Suit\n", "Deck 2 for class, no jokers\n\n", "// mine\n", "deck = ["]
    ),
)
def test_every_notation_and_layout(notation, deck, separator, start):
    assert Deck.parse(start + separator.join(notation(*str(card)) for card in deck)) == deck


@given(decks, st.sampled_from([0, 1]))
def test_row_numbers_are_ignored(deck, first):
    for write in str, int:
        assert (
            Deck.parse(",card\n" + "\n".join(f"{n},{write(c)}" for n, c in enumerate(deck, first)))
            == deck
        )


def test_other_columns_are_ignored():
    rows = (f"{card[1]};dealt at 10;{card[0]}" for card in PLAIN)
    assert Deck.parse("\n".join(["Suit;Note;Rank", *rows])) == Deck.shuffled(1)


@given(decks)
def test_ranks_alone_keep_their_order(deck):
    for write in lambda card: str(card)[0], lambda card: str(card.rank):
        assert [c.rank for c in Deck.parse(" ".join(map(write, deck)))] == [c.rank for c in deck]


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (
            [*PLAIN[:51], PLAIN[0]],
            f"line 52: {PLAIN[0]} is there more than once and {PLAIN[51]} is missing",
        ),
        (PLAIN[1:], f"{PLAIN[0]} is missing"),
        ([*PLAIN, "Joker"], "line 53: it has jokers"),
        (["Red joker", *PLAIN], "line 1: it has jokers"),
        ([*PLAIN[:9], "KX", *PLAIN[10:]], "line 10: 'KX' is not a card"),
        ([*PLAIN[:9], "K", *PLAIN[10:]], "line 10.*not a rank and a suit"),
        (["1H", *PLAIN[1:]], "ace as A"),
        (range(1, 53), "from 1 to 52, not from 0 to 51"),
        ([-1, *range(1, 52)], "no card -1"),
        ([*range(1, 14)] * 4, "unclear which rank 1"),
        ("23456789TJQKK" * 4, "8 of rank K, 0 of rank A"),
        (["Nothing here"], "no cards"),
        (PLAIN * 100, "far too long"),
    ],
)
def test_a_bad_deck_names_its_line_and_cause(cards, cause):
    with pytest.raises(BadFile, match=cause):
        Deck.parse("\n".join(map(str, cards)))


def test_a_deck_made_in_code_is_checked_too():
    with pytest.raises(DdlabError, match="2H is there more than once and AS is missing"):
        Deck([0, *range(51)])
