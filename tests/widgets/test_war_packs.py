"""Other packs on the start screen and the card table."""

import pytest

from ddlab import war
from ddlab._widgets.common.choices import PACKS

SMALL = war.Pack(ranks=8)


@pytest.mark.parametrize("label", list(PACKS)[1:])
@pytest.mark.parametrize(("kind", "skip"), [("War", "Finish"), ("Full War", "Skip to the end")])
def test_a_pack_is_dealt_named_and_kept(show, label, kind, skip):
    screen, pack = show(), PACKS[label]
    screen.click(kind)
    screen.set("Pack", label)
    screen.set("Seed", "3")
    assert kind != "War" or f"{len(pack) // 2} plays" in screen.text
    screen.click("Start")
    deck = war.Deck.shuffled(3, pack=pack)
    assert screen.game.deck == deck and label in screen.text
    assert kind != "War" or f"Play 0 of {len(pack) // 2}" in screen.text
    assert war.Deck.parse(screen.download("Download the deck")) == deck
    screen.click(skip, "New game")
    assert screen.game.deck != deck and screen.game.deck.pack == pack


def test_a_joker_is_drawn_and_can_be_picked_up(show):
    screen = show(war.FullGame.from_hands(["joker"], ["AH", "2C"], war.Rules(pickup="person")))
    screen.click("Next battle")
    assert (
        'aria-label="joker"' in screen.markup and "dd-red" not in screen.find("Joker")._dom_classes
    )
    screen.click("Joker")
    assert str(screen.game.hands[0]) == "(Joker, AH)"


def test_an_uploaded_deck_is_read_with_the_chosen_pack(show):
    deck, screen = war.Deck.shuffled(9, pack=SMALL), show()
    screen.click("War")
    screen.upload("deck.txt", str(deck).encode())
    assert "set War's Pack to “32 cards, seven up”" in screen.text
    screen.set("Pack", "32 cards, seven up")
    screen.upload("deck.txt", "\n".join(str(int(card)) for card in deck[1:]).encode())
    assert f"{deck[0]} is missing" in screen.text
    screen.upload("deck.txt", str(deck).encode())
    screen.click("Start")
    assert screen.game.deck == deck
    screen.click("Menu")
    screen.set("Pack", "two packs")
    assert "set aside" in screen.text
    screen.click("Start")
    assert len(screen.game.deck) == 104


def test_on_a_board_a_deck_is_read_with_the_pack_on_the_table_or_the_one_it_names(show, tmp_path):
    screen, deck = show(war.Game(pack=SMALL)), war.Deck.shuffled(9, pack=SMALL)
    screen.upload("deck.txt", str(deck).encode())
    screen.click("Start")
    assert screen.game.deck == deck
    (odd := war.Deck.shuffled(9, pack=war.Pack(ranks=3, jokers=2))).save(tmp_path / "odd.txt")
    screen.upload("odd.txt", (tmp_path / "odd.txt").read_bytes())
    screen.click("Start")
    assert screen.game.deck == odd and "a pack with 14 cards (2 jokers)" in screen.text
