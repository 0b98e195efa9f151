import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError
from ddlab._text.sheets import sheets_of
from ddlab.war import Card, Deck, simulate
from ddlab.war._cards.deck import deck_from
from tests.support.sheets import FORMS, saved, workbook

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
        ["", "Rank Suit\n", "Deck 2 for class, no jokers\n\n", "// mine\n", "deck = ["]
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
        ("23456789TJQKK" * 4, "line 38.*no more cards of rank K"),
        (["Nothing here"], "no cards"),
        (PLAIN * 200, "far too long"),
    ],
)
def test_a_bad_deck_names_its_line_and_cause(cards, cause):
    with pytest.raises(BadFile, match=cause):
        Deck.parse("\n".join(map(str, cards)))


def test_a_deck_made_in_code_is_checked_too():
    with pytest.raises(DdlabError, match="2H is there more than once and AS is missing"):
        Deck([0, *range(51)])


DECK = Deck.shuffled(1)
GRIDS = {
    "rows": [PLAIN[first : first + 13] for first in range(0, 52, 13)],
    "numbers": [[int(card)] for card in DECK],
    "plays": [[play + 1, *PLAIN[2 * play : 2 * play + 2]] for play in range(26)],
    "points": [[str(card), card.rank] for card in DECK],
    "table": [["Suit", "Note", "Rank"], *([SUITS[c.suit], "at 10, or so", c.rank] for c in DECK)],
}


def read(content):
    return deck_from(sheets_of(content, "deck"), None)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("grid", GRIDS)
def test_no_title_or_separator_changes_a_deck(grid, form):
    for title in [], [["Data"], []], [["Class 7B", "2025-03-04"], ["2025"]], [["# Aces, high"]]:
        assert read(saved([*title, *GRIDS[grid]], form)) == DECK


@settings(max_examples=300)
@given(st.sampled_from(list(GRIDS)), st.sampled_from(FORMS), st.data())
def test_a_damaged_cell_is_reported_or_was_no_card(grid, form, data):
    rows = [list(row) for row in GRIDS[grid]]
    line = data.draw(st.integers(grid == "table", len(rows) - 1))
    place = data.draw(st.integers(0, len(rows[line]) - 1))
    rows[line][place] = damage = data.draw(
        st.sampled_from(["", "KX", "lost", "#REF!", "77", "=Z1"])
    )
    try:
        assert read(saved(rows, form)) == DECK and grid in ("points", "table") and place == 1
    except BadFile as error:
        is_like_a_title = line == 0 and damage == "lost"
        is_gone = (not damage or is_like_a_title) and "is missing" in error.cause
        assert error.line == line + 1 or is_gone


def test_a_deck_on_a_later_sheet_is_found_also_in_a_folder(tmp_path):
    book = workbook(Notes=[["Made by hand"]], Prizes=[[1], [500]], Deck=GRIDS["table"])
    (tmp_path / "deck.xlsx").write_bytes(book)
    assert Deck.read(tmp_path / "deck.xlsx") == DECK == simulate(decks=tmp_path).replay(0).deck


def test_a_faulty_deck_is_not_passed_over_for_the_next_sheet():
    book = workbook(Mine=GRIDS["rows"][1:], Spare=GRIDS["rows"])
    with pytest.warns(UserWarning, match="sheet Spare"), pytest.raises(BadFile, match="missing"):
        read(book)


def test_a_formula_with_no_value_is_reported():
    with pytest.raises(BadFile, match=r"line 52.*=A1 has no stored value"):
        read(workbook(Deck=[*GRIDS["numbers"][:51], ["=A1"]]))


def test_under_headings_there_is_no_title():
    with pytest.raises(BadFile, match=r"line 2.*'lost' is not a card"):
        read(saved([["Card", "Value"], ["lost", 13], *GRIDS["points"][1:]], ","))


def test_numbered_lines_must_be_in_order():
    rows = GRIDS["plays"]
    with pytest.raises(BadFile, match=r"line 4.*4 is due here"):
        read(saved([*rows[:3], rows[4], rows[3], *rows[5:]], ","))
