import asyncio

from ddlab import war
from ddlab._widgets.war import board as war_board


def in_a_notebook(test):
    """Runs the test with an event loop, as a kernel has."""

    def run(show, monkeypatch):
        monkeypatch.setitem(war_board._SPEEDS, "Fast", war_board._Speed(0, 1))
        asyncio.run(asyncio.wait_for(test(show, monkeypatch), 300))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0)


def test_one_pass_by_clicks(show):
    deck = war.Deck(sorted(range(52), key=lambda card: card % 13 if card % 13 < 1 else 99))
    screen = show(game := war.Game(deck))
    screen.click("Next play", "Next play")
    assert "War! 4 cards stay in the pot" in screen.text and screen.markup.count("two of ") == 4
    screen.click("Next play")
    assert "Player two wins the war and takes 6 cards." in screen.text
    screen.click("Finish")
    assert game.outcome and f"{max(game.points)} to {min(game.points)}" in screen.text
    assert (
        screen.markup.count("<tr") == 27
        and war.Deck.parse(screen.download("Download the deck")) == deck
    )
    screen.click("Watch again")
    assert (screen.game.deck, screen.game.plays) == (deck, 0)


def test_decks_are_uploaded_on_the_board_and_the_start_screen(show):
    deck = war.Deck.shuffled(9)
    screen = show(game := war.Game())
    screen.upload("deck.txt", b"KH QH")
    assert "missing" in screen.text and screen.game is game
    screen.upload("deck.txt", str(deck).encode("utf-16"))
    screen.click("Start")
    start = show()
    start.upload("deck.txt", str(deck).encode())
    start.click("Start")
    assert screen.game.deck == start.game.deck == deck


def test_full_war_shows_face_down_cards_and_explains_a_cycle(show):
    screen = show(war.FullGame.from_hands([5, 2, 2, 9, 7], [5, 3, 3, 4, 7], war.Rules(face_down=2)))
    screen.click("Next battle", "Next battle")
    assert screen.markup.count("a face-down card") == 4
    assert "Player one 9 cards" in screen.text and "Player two 1 card " in screen.text
    screen = show(war.FullGame.from_hands([3, 2], [2, 3], war.Rules(pickup="seat")))
    screen.click("Skip to the end")
    assert f"the same {screen.game.period} rounds will repeat for ever" in screen.text


def test_the_start_screen_sets_full_wars_rules(show):
    screen = show()
    screen.click("Full War")
    screen.set("One picks up", "highest first")
    screen.set("Two picks up", "highest first")
    screen.set("Face down", "1")
    screen.set("Reshuffle won cards", True)
    screen.click("Start")
    assert screen.game.rules == war.Rules(face_down=1, pickup="high", reshuffle=True)


@in_a_notebook
async def test_auto_play_pauses_and_goes_on(show, monkeypatch):
    screen = show(game := war.Game(seed=1))
    screen.set("Speed", "Fast")
    screen.click("Auto-play")
    await until(lambda: game.plays == 3)
    screen.click("Pause")
    for _ in range(20):
        await asyncio.sleep(0)
    assert game.plays == 3
    screen.click("Auto-play")
    await until(lambda: game.outcome)
    assert screen.has("New game")


def test_a_seed_that_a_deck_leaves_no_say_is_refused(show):
    screen = show()
    screen.upload("deck.txt", str(deck := war.Deck.shuffled(9)).encode())
    screen.set("Seed", "5")
    screen.click("Start")
    assert "nothing for a seed to decide" in screen.text and screen.game is None
    screen.click("Full War")
    screen.set("Face down", "1")
    screen.click("Start")
    assert (screen.game.deck, screen.game.seed) == (deck, 5)


def test_watching_again_keeps_no_second_game(show, tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path))
    games = {"Finish": war.Game(), "Skip to the end": war.FullGame(seed=3)}
    for count, (skip, game) in enumerate(games.items(), 1):
        screen = show(game)
        screen.click(skip, "Watch again", skip, "Menu", "Back to the game", "Menu")
        assert len(screen.find("Recent games").options) == count
