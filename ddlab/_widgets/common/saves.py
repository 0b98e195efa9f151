"""Any game as a saved file, and back."""

import sys
from collections.abc import Iterable
from types import FunctionType

from ddlab import deal, war
from ddlab._core.errors import BadFile, DdlabError
from ddlab._text import saves
from ddlab._widgets.common.host import AnyGame
from ddlab.deal._engine import saved as deal_saves
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.war._full import game as full_war
from ddlab.war._one_pass import game as one_pass


def saved_file(game: AnyGame) -> tuple[str, str]:
    """A name for the file, and its text."""
    if isinstance(game, deal.Game):
        return "deal-game.json", deal_saves.saved_text(game.record)
    text = one_pass.saved_text(game) if isinstance(game, war.Game) else full_war.saved_text(game)
    return "war-game.json", text


def saved_game(text: str, name: str) -> AnyGame | deal_saves.SavedGame:
    """The game, unless it needs a custom banker. No user's code is run."""
    fields = saves.parsed(text, name)
    if fields.get("format") == saves.WAR_FORMAT:
        kind = full_war if fields.get("game") == "full" else one_pass
        game: AnyGame = kind.from_saved_text(text, name)
        return game
    saved = deal_saves.read_saved(text, name)
    return saved if saved.is_custom else deal.Game.from_record(saved.record)


def against_own_banker(
    saved: deal_saves.SavedGame, name: str, bankers: Iterable[BankerFunction]
) -> deal.Game:
    """The game, against the first of these that makes its offers."""
    for banker in bankers:
        try:
            return deal.Game.from_record(deal_saves.with_banker(saved, banker, name))
        except DdlabError:
            continue
    cause = (
        f"it was played against your own banker, {saved.banker_name}. Run the cell that defines "
        f"it, as it was then, and open the game from the Menu of "
        "ddlab.play(deal.Game(banker=...))."
    )
    raise BadFile(cause, name)


def notebook_bankers(name: str) -> list[BankerFunction]:
    """The function of this name that the notebook has defined, if any."""
    found = vars(sys.modules["__main__"]).get(name)
    return [found] if isinstance(found, FunctionType) and found.__module__ == "__main__" else []
