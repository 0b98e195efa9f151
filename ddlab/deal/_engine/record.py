"""The record of a game: all that is needed to play it again, save it or review it."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Final, Literal

from ddlab._core import checks
from ddlab._core.chance import Keys, RandomStream, game_keys, resolve_seed
from ddlab._core.errors import DdlabError, brief
from ddlab._run.batches import MOST_GAMES
from ddlab._text import files
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._model.actions import Action
from ddlab.deal._model.streams import Stream, game_luck
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction, check_strategy
from ddlab.deal._wager.challenges import Challenge, make_challenges
from ddlab.deal._wager.quiz import Question, draw_questions, standard_quiz

PERSON: Final = "person"  # The banker of a game whose offers come from `make_offer`.
LONGEST_NAME = 100
MoveName = Literal[
    "choose", "open", "deal", "no_deal", "wager", "answer", "spin", "swap", "keep", "play_on"
]
_ACTION_OF: dict[MoveName, Action] = {"deal": "deal", "no_deal": "no deal", "wager": "wager"}


@dataclass(frozen=True)
class Move:
    """One of the contestant's moves, and what came of it, as in `game.moves`.

    Attributes:
        name: The method of `Game` that made it.
        argument: What that method was given, or None.
        round: The round that it belongs to.
        amount: What an opened case held, or what a deal or a spin won.
        offer: The offer that it answered.
        mean: The mean of the amounts left after it.
        challenge: If the move was an answer, the challenge with its mark and solution.
        slot: For a spin, where the wheel stopped, counted from 0.

    Example:
        >>> game = deal.Game(seed=7)
        >>> game.choose(4)
        >>> game.moves[-1].name, game.moves[-1].argument
        ('choose', 4)
    """

    name: MoveName
    argument: Any = None
    round: int = 1
    amount: float | None = None
    offer: float | None = None
    mean: float = 0.0
    challenge: Challenge | None = field(default=None, repr=False)
    slot: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class GameRecord:
    """A game at one moment, as in `game.record`. It never changes.

    Attributes:
        rules: The board and its options.
        banker: The banker, or "person".
        seed: The seed.
        number: Which game of that seed it is.
        contents: The amount in each case, case 1 first, if you gave them in place of a shuffle.
        quiz: The questions that the wager draws from, if they are not the usual ones.
        questions: The three questions that were drawn, if they were loaded from a saved game.
        moves: The contestant's moves so far.
        offers: The banker's offers so far.
        name: Who is playing, or "".
        advised: Whether the adviser was on at any decision. None if an old save does not say.
        paid_before: In Be the banker, what the earlier contestants of this run were paid.

    Example:
        >>> game = deal.Game(seed=7)
        >>> game.choose(4)
        >>> earlier = game.record
        >>> game.open(1)
        50.0
        >>> deal.Game.from_record(earlier).opened
        {}
    """

    rules: Rules
    banker: BankerFunction | Literal["person"]
    seed: int
    number: int = 0
    contents: tuple[float, ...] | None = None
    quiz: tuple[Question, ...] | None = field(default=None, repr=False)
    questions: tuple[Question, ...] = field(default=(), repr=False)
    moves: tuple[Move, ...] = ()
    offers: tuple[float, ...] = ()
    name: str = ""
    advised: bool | None = False
    paid_before: tuple[float, ...] = field(default=(), repr=False)


def checked_record(record: GameRecord) -> GameRecord:
    """Checks how the game began. Its moves are checked by playing them."""
    rules = resolve_rules(record.rules)
    if not (isinstance(record.banker, str) and record.banker == PERSON):
        check_strategy("banker", record.banker)
    return replace(
        record,
        rules=rules,
        seed=resolve_seed(record.seed),
        number=checks.whole_number("number", record.number, 0, MOST_GAMES),
        contents=None if record.contents is None else _checked_contents(record.contents, rules),
        name=checked_name(record.name),
    )


def _checked_contents(contents: Iterable[float], rules: Rules) -> tuple[float, ...]:
    listed = checks.listed("contents", contents, rules.cases)
    amounts = [checks.number("Each amount in contents", amount) for amount in listed]
    if tuple(sorted(amounts)) != rules.amounts:
        raise DdlabError(
            f"contents must be the board's {rules.cases} amounts, each used once, case 1 first. "
            f"The board has {brief(list(rules.amounts))} and contents {brief(sorted(amounts))}."
        )
    return tuple(amounts)


def checked_name(name: str | None) -> str:
    """A player's name on one line, without stray spaces or invisible marks."""
    if name is None:
        return ""
    if not isinstance(name, str):
        raise DdlabError(f'name must be text, such as "Seat 12", not {brief(name)}.')
    tidy = " ".join(files.visible(name).split())
    if len(tidy) > LONGEST_NAME:
        raise DdlabError(f"A name can have at most {LONGEST_NAME} characters. Shorten it.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise DdlabError(f"The name {brief(name)} has a character that cannot be shown. Retype it.")
    return tidy


def keys_of(record: GameRecord) -> Keys:
    return game_keys(record.seed, record.number, 1)


def contents_of(record: GameRecord) -> tuple[float, ...]:
    """What each case holds, case 1 first."""
    if record.contents:
        return record.contents
    cases = RandomStream(keys_of(record)[0]).shuffled(range(record.rules.cases))
    return tuple(amount for _, amount in sorted(zip(cases, record.rules.amounts, strict=True)))


def questions_of(record: GameRecord) -> tuple[Question, ...]:
    """The question that the wager would ask at each level."""
    stream = Stream.QUESTIONS.of(keys_of(record)[0])
    return record.questions or draw_questions(record.quiz or standard_quiz(), stream)


def own_quiz(record: GameRecord) -> tuple[Question, ...] | None:
    """As much as is known of the game's quiz, unless that is the usual one."""
    usual = {each.text for each in standard_quiz()}
    is_usual = all(each.text in usual for each in record.questions)
    return record.quiz or (None if is_usual else record.questions)


def challenges_of(record: GameRecord) -> list[Challenge]:
    """The challenges of a wager on the latest offer, with their solutions."""
    key = keys_of(record)[0]
    return make_challenges(key, questions_of(record), record.offers[-1], record.rules.mean)


def decisions_of(record: GameRecord) -> list[tuple[int, float, Action]]:
    """The round, offer and action of each real decision. Playing on after a deal is left out."""
    return [
        (move.round, record.offers[move.round - 1], _ACTION_OF[move.name])
        for move in takewhile(lambda move: move.name != "play_on", record.moves)
        if move.name in _ACTION_OF
    ]


def amounts_left(rules: Rules, opened: Iterable[float | None]) -> list[float]:
    left = list(rules.amounts)
    for amount in opened:
        if amount is not None:
            left.remove(amount)
    return left


def view_of(record: GameRecord, side: Stream, round: int) -> View:
    """What the banker or the player sees once this round's moves so far have been made."""
    opens = [move for move in record.moves if move.name == "open" and move.round <= round]
    keys, rules = keys_of(record), record.rules
    mean_after = {move.round: move.mean for move in opens}
    return View(
        amounts_left(rules, (move.amount for move in opens)),
        round=round,
        rounds=rules.rounds,
        offers=record.offers[: round - 1],
        means=[mean_after[earlier] for earlier in range(1, round)],
        board_mean=rules.mean,
        opens_next=rules.schedule[round] if round < rules.rounds else 0,
        luck=side.draw(keys, round).item(),
        game_luck=game_luck(keys, side).item(),
    )
