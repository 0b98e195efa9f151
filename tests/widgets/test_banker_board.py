"""Be the banker."""

import pytest

from ddlab import DdlabError, deal
from ddlab.deal._board.typed_offer import typed_offer


@pytest.fixture
def screen(show):
    screen = show()
    screen.set("Seed", "4")
    screen.click("Be the banker", "Start")
    return screen


def offer(screen, typed):
    screen.set("Your offer", typed)
    screen.click("Make the offer")


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("25,000", 25_000), ("$ 25 000", 25_000), ("25.000 €", 25_000), ("0,50", 0.5), ("2.5", 2.5)],
)
def test_an_offer_is_read_as_a_board_reads_it(typed, amount):
    board = deal.Rules.parse(f"0\n{typed}\n\n1\n1\n")
    assert typed_offer(typed) == board.amounts[1] == amount


@pytest.mark.parametrize("typed", ["lots", "-5", "25.000", "10,0000", "10.0000", "32,513500", ""])
def test_a_doubtful_amount_is_asked_for_again(screen, typed):
    with pytest.raises(DdlabError, match=r"not an offer|unclear whether") as refusal:
        typed_offer(typed)
    offer(screen, typed)
    assert str(refusal.value) in screen.text and not screen.game.offers


def test_on_a_board_in_euros_a_point_groups_thousands():
    assert typed_offer("25.000", "€") == 25_000


@pytest.mark.parametrize(
    ("typed", "why"), [("9,000,000", "more than any case"), ("25", "under 1% of the mean")]
)
def test_an_absurd_offer_is_questioned(screen, typed, why):
    offer(screen, typed)
    assert why in screen.text and not screen.game.offers
    screen.set("Your offer", "5")
    assert not screen.has("Yes, offer it")
    offer(screen, typed)
    screen.click("Yes, offer it")
    assert screen.game.offers == (typed_offer(typed),) and why not in screen.text


def test_one_seed_fixes_every_contestant_and_the_score_stays_in_view(screen):
    rivals = deal.simulate(player=deal.players.us, games=3, seed=4).games["winnings"]
    screen.set("% of the mean", 0)
    screen.click("Make the offer")
    assert "“No deal!” to $0" in screen.text and "no score yet" in screen.text
    paid = []
    for rival in rivals:
        paid.append(screen.game.view.high)
        offer(screen, str(paid[-1]))
        assert f"The show pays ${paid[-1]:,.0f}" in screen.text
        assert f"paid them ${int(rival):,}" in screen.text
        screen.click("Next contestant")
        assert f"your score: ${int(sum(paid) / len(paid)):,}" in screen.text
        assert f"a show over {len(paid)} show" in screen.text
    before = screen.text
    screen.click("Menu", "Back to the game")
    assert screen.text == before


def test_the_ending_gives_the_real_chance_of_the_last_offer(screen):
    while screen.game.phase != "over":
        view, typed = screen.game.view, round(0.9 * screen.game.view.mean)
        offer(screen, str(typed))
    assert f"{deal.players.us.chance(view, typed):.0%} of contestants would take" in screen.text


def test_a_new_start_has_a_new_score(screen):
    offer(screen, str(screen.game.view.high))
    screen.click("Next contestant", "Menu", "Full War", "Be the banker", "Start")
    assert "no score yet" in screen.text


def test_a_board_without_offers_says_so(show):
    screen = show(deal.Game(deal.Rules([1, 2], [1]), banker="person"))
    assert "no offers" in screen.text and "refused" not in screen.text


def test_the_ending_gives_the_chance_of_the_last_offer_as_it_was_made(show):
    screen = show(game := deal.Game(banker="person", seed=3))
    while game.phase != "over":
        view = game.view
        screen.set("Your offer", str(round(0.5 * view.mean)))
        screen.click("Make the offer")
    chance = deal.players.us.chance(view, game.offers[-1])
    assert len(game.offers) > 1 and 0.01 < chance < 0.99
    assert f"{chance:.0%} of contestants would take your last offer" in screen.text


def test_the_score_goes_with_the_save_and_takes_in_no_other_game(show, tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path))
    mine, theirs = (show(deal.Game(banker="person", seed=4)) for _ in range(2))
    for screen, typed in (mine, "2,000,000"), (theirs, "3,000,000"):
        offer(screen, typed)
        screen.click("Yes, offer it", "Next contestant")
    saved = mine.download("Save game").encode()
    theirs.click("Menu")
    for screen in theirs, show(autosave=False):
        screen.upload("game.json", saved)
        assert "your score: $2,000,000 a show over 1 show" in screen.text
