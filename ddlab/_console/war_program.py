"""War in a terminal."""

import argparse
import functools
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from ddlab._console import prompts
from ddlab._core import checks
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab.war import Deck, FullGame, Game, Pack, Rules
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._wording import result

_MOST_ROWS = 2_000


def play_war(options: argparse.Namespace) -> None:
    given, sizes = _given(options, Rules), _given(options, Pack)
    pack = Pack(**sizes) if sizes else None
    if "pickup" in given:
        given["pickup"] = _pickup(given["pickup"])
    rules, seed = Rules(**given), resolve_seed(options.seed)
    if options.deck is not None or prompts.confirm("Read a deck from a file?"):
        deck = prompts.read_file("deck", functools.partial(Deck.read, pack=pack), options.deck)
        print(f"\nThe deck:\n{deck}\n")
    else:
        deck = Deck.shuffled(seed, pack=pack)
        print(f"\nThe deck, shuffled with seed {seed}:\n{deck}\n")

    game: Game | FullGame
    if options.full or given:
        game = FullGame(deck, rules, seed=seed).finish()
        _print_battles(game)
    else:
        game = Game(deck).finish()
        print(_row(["One's card", "Two's card", "One's total", "Two's total"]))
        for play in game.record.plays:
            print(_row(play))
    print(f"\n{result(game)}\n")
    prompts.save_file("deck", deck.save)


def _pickup(typed: str) -> str | tuple[str, str]:
    """One name, or one's and two's with a comma between."""
    names = [checks.one_of("--pickup", name.strip().lower(), PICKUPS) for name in typed.split(",")]
    if len(names) > 2:
        raise DdlabError("--pickup must be one rule, or one for each player, like high,random.")
    return names[0] if len(names) == 1 else (names[0], names[1])


def _given(options: argparse.Namespace, kind: type[Rules | Pack]) -> dict[str, Any]:
    values = {each.name: getattr(options, each.name) for each in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _row(cells: Iterable[object]) -> str:
    return "".join(f"{cell!s:>13}" for cell in cells)


def _print_battles(game: FullGame) -> None:
    print(_row(["One's card", "Two's card", "One holds", "Two holds"]))
    hidden = range(_MOST_ROWS // 2, game.battles - _MOST_ROWS // 2)
    for number, battle in enumerate(game.record.battles):
        if number not in hidden:
            row = _row([battle.card_one, battle.card_two, battle.held_one, battle.held_two])
            if battle.down_one or battle.down_two:
                row += f"  after {battle.down_one} and {battle.down_two} face down"
            print(row if battle.winner else f"{row}  War!")
        elif number == hidden.start:
            print(f"    … {len(hidden):,} more battles …")
    print(
        f"\nRounds: {game.rounds:,}. Battles: {game.battles:,}. "
        f"Plays: {game.plays:,}. Seed: {game.seed}."
    )
