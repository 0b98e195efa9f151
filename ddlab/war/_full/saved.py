"""A save of full War: how the game began, each pot that was put in order, and how far it got."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError, warn
from ddlab._text import saves
from ddlab.war._cards.card import Card
from ddlab.war._full.pickups import Pickers
from ddlab.war._full.rules import Cards, Rules
from ddlab.war._full.state import FullState
from ddlab.war._saved import saved_deck, sealed, unsealed

Game = TypeVar("Game", bound=FullState)


def as_text(game: FullState, number: int, dealt: Iterable[Cards], choices: Iterable[Cards]) -> str:
    # A battle whose pot a function failed to put in order is left to be played again.
    failed = game.battles - game.wars - game.rounds - bool(game.picking)
    return sealed(
        "full",
        game.deck,
        hands=_as_plain(dealt) if game.deck is None else None,
        rules={**vars(game.rules), "pickup": _saved_pickup(game.rules.pickup)},
        seed=str(game.seed),  # As text, because JSON tools round large integers.
        number=number,
        battles=game.battles - failed,
        over=game.outcome is not None,
        choices=_as_plain(choices),
    )


def played_again(kind: type[Game], text: str, name: str, pickup: Pickers | None) -> Game:
    saved = unsealed("full", text, name)
    with saves.reporting_damage(name):
        was = saved["rules"]["pickup"]
    saved["rules"]["pickup"] = _restored_pickup(was, pickup, name)
    with saves.reporting_damage(name):
        deck = None if saved["deck"] is None else saved_deck(saved)
        chance = {"seed": int(saved["seed"]), "number": saved["number"]}
        game = kind(
            deck,
            Rules(**saved["rules"]),
            hands=saved["hands"],
            choices=saved.get("choices", ()),  # Older saves may have none.
            **chance,
        )
        battles, is_over = checks.whole_number("battles", saved["battles"], 0), saved["over"]
        for _ in range(battles):
            if game.outcome == "cycle" and pickup is not None:
                break
            game.step()
        # A game can end for want of cards, in a step that makes no battle.
        if is_over and (game.pot or pickup is None):
            game.finish()
    if pickup is not None and (game.battles, game.outcome is not None) != (battles, is_over):
        raise BadFile(
            "it does not end where it did with this pick-up function, since only one of the two "
            "makes it a cycle. Give the function that it was played with.",
            name,
        )
    return game


def _as_plain(groups: Iterable[Cards]) -> list[list[str | int]]:
    return [[str(c) if isinstance(c, Card) else c for c in cards] for cards in groups]


def _saved_pickup(pickup: Pickers) -> Any:
    """The option as plain data. Of a function, only the name is kept."""
    if isinstance(pickup, tuple):
        return [_saved_pickup(picker) for picker in pickup]
    return {"function": checks.name_of(pickup)} if callable(pickup) else pickup


def _restored_pickup(saved: Any, given: Pickers | None, file: str) -> Any:
    """A `_saved_pickup`, with the functions that are given put back in their places."""
    was = saved if isinstance(saved, list) else [saved]
    names = [str(each.get("function")) for each in was if isinstance(each, dict)]
    if not names:
        if given is not None:
            raise DdlabError(f"{file} was played with no function of yours. Leave out pickup=.")
        return saved
    offered = given if isinstance(given, tuple | list) else [given]
    functions = [each for each in offered if callable(each)]
    if len(functions) != len(names):
        typed = ", ".join(name if name.isidentifier() else "your_function" for name in names)
        raise BadFile(
            "it was played with your own pick-up function, and a save holds no code. Open it "
            f"with war.FullGame.load(path, pickup={typed if len(names) == 1 else f'({typed})'}).",
            file,
        )
    if (new_names := [*map(checks.name_of, functions)]) != names:
        warn(
            f"{file} was played with {' and '.join(names)}. The pots so far stay as they were, "
            f"and the game goes on with {' and '.join(new_names)}."
        )
    now = [functions.pop(0) if isinstance(each, dict) else each for each in was]
    return now if isinstance(saved, list) else now[0]
