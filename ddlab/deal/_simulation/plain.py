"""What a simulation is: `Game`, played again and again. Read this first.

The rest of this folder gives the same numbers faster, and the tests hold it to that.
"""

from collections.abc import Iterator

import numpy as np

from ddlab.deal._board.rules import Rules
from ddlab.deal._engine.game import Game
from ddlab.deal._engine.record import challenges_of, keys_of
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import Player, as_population, decide, member_playing
from ddlab.deal._wager.challenges import scripted_answer
from ddlab.deal._wager.wheels import WHEELS, passed_challenges


def simulate(
    rules: Rules, banker: BankerFunction, player: PlayerFunction, games: int, seed: int
) -> Iterator[Game]:
    """Each game, played to its end and then on through the offers that would have come."""
    for number in range(games):
        game = Game(rules, banker=banker, seed=seed, number=number)
        play(game, member_playing(as_population(player), game.view))
        if "play_on" in game.legal_moves:
            game.play_on()
            while open_cases(game).phase == "offer":
                game.no_deal()
        yield game


def play(game: Game, player: Player) -> Game:
    """Play until the winnings are settled."""
    while open_cases(game).phase != "over":
        if game.phase == "swap":
            game.swap() if player.swaps else game.keep()
            continue
        match decide(player, game.view, game.offers[-1]):
            case "no deal":
                game.no_deal()
            case "deal":
                game.deal()
            case "wager":
                wager(game, player)
    return game


def open_cases(game: Game) -> Game:
    """Keep case 1 and open from the top. All layouts are equally likely, so this loses nothing."""
    if game.phase == "choose":
        game.choose(1)
    while game.phase == "open":
        game.open(game.unopened[-1])
    return game


def wager(game: Game, player: Player) -> None:
    """Pass each challenge with the chance `player.skill`, then spin the player's wheel."""
    game.wager()
    passed = passed_challenges(keys_of(game.record), player.skill)[:, 0]
    for challenge, passes in zip(challenges_of(game.record), passed, strict=True):
        game.answer(scripted_answer(challenge, right=passes))
    wheel = player.wheels(np.array(game.offers[-1:]))[passed.sum(), 0]
    game.spin(list(WHEELS)[wheel])
