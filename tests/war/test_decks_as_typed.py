"""Decks with points, numbered plays, playing-card characters and slips of the pen."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, war
from ddlab.war._cards.card import RANK_NAMES, SUIT_NAMES

DECK = [7 * place % 52 for place in range(11, 63)]


def parse_deck(text):
    return [int(card) for card in war.Deck.parse(text)]


def spellings(number):
    card = war.Card(number)
    rank, suit = RANK_NAMES[str(card)[0]], SUIT_NAMES[card.suit]
    return {
        "card": str(card),
        "words": f"{rank} of {suit}",
        "sign": unicodedata.lookup(f"PLAYING CARD {rank} OF {suit}".upper()),
        "rank": str(card)[0].replace("T", "10"),
        "suit": suit,
        "high": card.rank,
        "low": card.rank % 14 or 1,
        "blackjack": "1 or 11" if card.rank == 14 else min(card.rank, 10),
        "ten": min(card.rank, 10),
        "count": "+1" if card.rank < 7 else "-0.5",
    }


def typed(header, row, deck=DECK):
    return "\n".join([header, *(row.format(n=n, **spellings(c)) for n, c in enumerate(deck, 1))])


LAYOUTS = [
    ("Card,Value", "{words},{high}"),
    ("Value;Card", "{low};{card}"),
    ("Rank,Suit,Value", "{rank},{suit},{blackjack}"),
    ("Rank,Suit,Value", "{high},{suit},{low}"),
    ("Suit\tValue\tRank", "{suit}\t{ten}\t{high}"),
    ("Card,Rank,Suit,Value", "{words},{rank},{suit},{high}"),
    ("Card,Suit,Value", "{rank},{suit},{ten}"),
    ("No,Card,Value", "{n},{card},{high}.0"),
    ("| Card | Value |\n| --- | --- |", "| {sign} | {high} |"),
    ("", "{card} {count}"),
    ("", "{ten},{high},{suit}"),
    ("", "{high},{suit},{ten}"),
    ("My deck", "{n}. {words} ({low} points)"),
    ("", "{card} = {high} pts"),
    ("", "Card {n}: {card}"),
    ("", "{sign}"),
    ("Card,Value", "{words},{blackjack}"),
    ("Our deck", "{n}. {words}."),
]


@pytest.mark.parametrize(("header", "row"), LAYOUTS)
@settings(max_examples=3, deadline=None, derandomize=True)
@given(deck=st.permutations(range(52)))
def test_a_card_on_each_line(header, row, deck):
    assert parse_deck(typed(header, row, deck)) == deck


@pytest.mark.parametrize(("header", "row"), LAYOUTS)
def test_a_repeated_card_is_still_found(header, row):
    with pytest.raises(BadFile, match=f"{war.Card(DECK[0])} is there more than once"):
        parse_deck(typed(header, row, [*DECK[:-1], DECK[0]]))


def test_ranks_alone_may_have_points():
    found = parse_deck(typed("Card,Value", "{rank},{ten}"))
    assert [card % 13 for card in found] == [card % 13 for card in DECK]


def test_a_column_of_places_is_not_taken_for_points():
    text = "\n".join(f"{war.Card(card)},{DECK.index(card) + 1}" for card in range(52))
    with pytest.raises(BadFile):
        parse_deck(text)


def test_two_columns_that_could_be_the_ranks_are_refused():
    rows = (f"{card % 13 + 2},{war.Card(card).suit},{14 - card % 13}" for card in DECK)
    with pytest.raises(BadFile, match="two columns could be the ranks"):
        parse_deck("\n".join(rows))


@pytest.mark.parametrize("notation", ["card", "words", "sign", "rank", "high"])
@pytest.mark.parametrize(
    ("start", "between", "size"),
    [
        ("{}. ", " ", 2),
        ("{}) ", " v ", 2),
        ("Play {}: ", " vs. ", 2),
        ("{},", ",", 2),
        ("{}. ", ", ", 4),
        ("{}: ", ", ", 13),
    ],
)
def test_numbered_lines_of_several_cards(notation, start, between, size):
    cards = [str(spellings(card)[notation]) for card in DECK]
    lines = [
        start.format(k // size + 1) + between.join(cards[k : k + size]) for k in range(0, 52, size)
    ]
    found = parse_deck("\n".join(["Play,Player 1,Player 2", *lines]))
    kinds = 13 if notation in ("rank", "high") else 52
    assert [card % kinds for card in found] == [card % kinds for card in DECK]


def test_card_numbers_that_count_down_the_page_are_cards():
    rows = [[k, k + 26] for k in range(26)]
    assert parse_deck("\n".join(f"{a} {b}" for a, b in rows)) == [c for r in rows for c in r]


def test_playing_card_characters_need_no_spaces():
    signs = "".join(spellings(card)["sign"] for card in DECK)
    assert parse_deck(f"🂡 Our deck 🂡\n{signs}") == DECK
    assert str(war.Card("🃍")) == "QD"
    for extra, cause in ("🃟", "jokers"), ("🂿", "jokers"), ("🂬", "is not a card"):
        with pytest.raises(BadFile, match=cause):
            parse_deck(f"{signs} {extra}")


@pytest.mark.parametrize("header", ["", "Card\n"])
@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("queen of spaeds", "'spaeds' is not a card. Did you mean spades"),
        ("qeen of spaeds", "'qeen' is not a card. Did you mean queen"),
        ("queen of shovels", "'shovels' is not a card"),
        ("Q,Spdes", "'Spdes' is not a card"),
        ("QS 7D oops", "'oops' is not a card"),
    ],
)
def test_a_misspelt_first_line_is_reported(header, first, cause):
    with pytest.raises(BadFile, match=cause) as error:
        parse_deck(header + typed(first, "{words}", DECK[1:]))
    assert f"line {1 + len(header.split())}" in str(error.value)


@pytest.mark.parametrize("title", ["King of games", "queen of spaeds", "Round 1", "Ann vs Bo"])
def test_above_a_whole_deck_it_is_a_title(title):
    assert parse_deck(typed(title, "{words}")) == DECK


@pytest.mark.parametrize("title", ["Cards", "Deck 2", "A deck of cards", "Deck of 52", "Rank,Suit"])
def test_a_true_title_is_not_blamed_for_a_missing_card(title):
    with pytest.raises(BadFile, match=f"{war.Card(DECK[0])} is missing"):
        parse_deck(typed(title, "{rank},{suit}", DECK[1:]))
