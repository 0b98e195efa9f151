"""Works out what an uploaded file is."""

from dataclasses import dataclass

from ddlab import deal, war
from ddlab._core import files
from ddlab._core.errors import BadFile
from ddlab.deal._board.rules import rules_from_text
from ddlab.deal._engine.game import played_through
from ddlab.deal._engine.saved import read_record
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._wager.quiz import Question, parse_quiz
from ddlab.war._cards.deck_file import parse_deck


@dataclass(frozen=True)
class Quiz:
    questions: tuple[Question, ...]


def deal_upload(
    name: str, content: bytes, banker: BankerFunction | None = None
) -> deal.Game | deal.Rules | Quiz:
    """A saved game, a board or a quiz. `banker` is tried for a game with a custom banker."""
    text = files.decode(content, name)
    if text.lstrip().startswith("{") or name.lower().endswith(".json"):
        try:
            return _saved_game(text, name, None)
        except BadFile:
            if banker is None:
                raise
            return _saved_game(text, name, banker)
    if all(word in text[:5_000].lower() for word in ("question", "wrong")):
        return Quiz(parse_quiz(text, name))
    return rules_from_text(text, name)


def _saved_game(text: str, name: str, banker: BankerFunction | None) -> deal.Game:
    return deal.Game.from_record(read_record(text, name, banker, played_through))


def deck_upload(name: str, content: bytes) -> war.Deck:
    return war.Deck(parse_deck(files.decode(content, name), name))
