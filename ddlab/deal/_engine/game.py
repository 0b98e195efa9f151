"""A game as users hold it: a method for each move, its tables and its file.

The rules of play are in `state.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

import pandas as pd

from ddlab._core import checks, watchers
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import IllegalMove, warn
from ddlab._text import files
from ddlab._text.files import FilePath
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._engine import saved, tables, wording
from ddlab.deal._engine.record import GameRecord, Move, MoveName, checked_name
from ddlab.deal._engine.state import State
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._wager.challenges import Challenge
from ddlab.deal._wager.quiz import Question, resolve_quiz
from ddlab.deal.bankers import classic


class Game(State):
    """A game of Deal or No Deal.

    `phase` says what comes next, and `legal_moves` which methods may be called. Any other move
    raises `IllegalMove` and changes nothing.

    Args:
        rules: The board. The default is the standard 26 cases.
        banker: A function that takes a view and returns an offer. The default is `bankers.classic`.
            With "person", the game waits for `make_offer` after each round.
        seed: A whole number that decides what each case holds, and all other chance. The default is
            a new one.
        contents: The amounts in the cases, case 1 first, in place of a shuffle.
        quiz: A file of your own questions for the wager. The rules need `twist=True`.
        number: Which of the seed's games to play. Its cases hold the same amounts as in row
            `number` of a simulation.
        name: Who is playing. It is kept in the save, for `read_games`.

    Example:
        >>> game = deal.Game(deal.Rules([1, 10, 100, 1000], [2, 1]), contents=[10, 1, 1000, 100])
        >>> game.choose(4)
        >>> game.open(1), game.open(2)
        (10.0, 1.0)
        >>> game.offer, game.legal_moves
        (275.0, ('deal', 'no_deal'))
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        banker: BankerFunction | Literal["person"] | None = None,
        seed: int | None = None,
        contents: Iterable[float] | None = None,
        quiz: FilePath | tuple[Question, ...] | None = None,
        number: int = 0,
        name: str | None = None,
    ) -> None:
        rules, banker = resolve_rules(rules), classic if banker is None else banker
        start = rules, banker, resolve_seed(seed), number, cast(Any, contents)  # State checks them.
        super().__init__(GameRecord(*start, resolve_quiz(quiz), name=checked_name(name)))
        if quiz is not None and not rules.twist:
            warn(
                "Your quiz will not be asked: only the Banker's Wager asks questions, and these "
                "rules have it off. Make them with twist=True, as in "
                "deal.Rules.standard(twist=True)."
            )

    def choose(self, case: int) -> None:
        """Set a case aside as the player's own.

        Args:
            case: Its number, from 1.
        """
        self._move("choose", case)

    def open(self, case: int) -> float:
        """Open a case and return its amount.

        Args:
            case: Its number, from 1.
        """
        return cast(float, self._move("open", case).amount)

    def make_offer(self, amount: float) -> None:
        """Make the banker's offer yourself, in a game with `banker="person"`.

        Args:
            amount: The offer, 0 or more.
        """
        self._move("make_offer", amount)

    def deal(self) -> None:
        """Take the offer, which ends the game."""
        self._move("deal")

    def no_deal(self) -> None:
        """Refuse the offer and go on."""
        self._move("no_deal")

    def swap(self) -> None:
        """Exchange the player's case for the last other one."""
        self._move("swap")

    def keep(self) -> None:
        """Turn the swap down."""
        self._move("keep")

    def wager(self) -> None:
        """Stake the offer on the Banker's Wager: `answer` three challenges, then `spin`."""
        self._move("wager")

    def answer(self, answer: str | int | Sequence[int]) -> Challenge:
        """Answer `challenge`, and return it with `passed`, `solution` and `explanation` filled in.

        Args:
            answer: A choice or its letter, the sorted values, or a number.
        """
        return cast(Challenge, self._move("answer", answer).challenge)

    def spin(self, wheel: str) -> float:
        """Spin a wheel, and return what it multiplies the offer by.

        Args:
            wheel: "steady", "bold" or "wild".
        """
        spin = self._move("spin", wheel)
        return self.wheels[spin.argument][cast(int, spin.slot)]

    def play_on(self) -> None:
        """After a deal or a wager, go on to see what would have happened. The winnings stay."""
        self._move("play_on")

    def _move(self, name: MoveName | Literal["make_offer"], argument: Any = None) -> Move:
        """Make a move if it is legal, and return the contestant's latest."""
        if name not in self.legal_moves:
            raise IllegalMove(wording.refusal(self, name))
        self._apply(name, argument)
        latest = self.moves[-1]  # A watcher may move on.
        watchers.notify(self)
        return latest

    @property
    def name(self) -> str:
        """Who is playing, or "" if no name was given. You can set it at any time."""
        return self._record.name

    @name.setter
    def name(self, name: str) -> None:
        self._record = replace(self._record, name=checked_name(name))
        watchers.notify(self)

    def note_advice(self) -> None:
        """Record that the player has seen advice on a decision. The board's adviser calls this."""
        if not self._record.advised:
            self._record = replace(self._record, advised=True)
            watchers.notify(self)

    def history(self) -> pd.DataFrame:
        """A table of the moves: round, move, case, amount, offer, and the mean left after each.

        An offer seen after `play_on` has the move "go on", since nobody refused it.
        """
        return tables.history(self)

    def decisions(self) -> pd.DataFrame:
        """A table of the offers that the player decided on, with the columns of `read_offers`."""
        table = tables.offers_table(tables.decision_rows(self._record, self.name or "game"))
        table.attrs["rules"] = self.rules
        return table

    @classmethod
    def from_record(cls, record: GameRecord) -> Game:
        """Make a new game that carries on from a record. Its banker makes only the later offers.

        Args:
            record: The `record` of a game.
        """
        game = cls.__new__(cls)
        State.__init__(game, checks.instance("record", record, GameRecord, "game.record"))
        return game

    def save(self, path: FilePath) -> None:
        """Write the game so far to a JSON file, replacing any there.

        Args:
            path: The file's name.
        """
        files.write_text(path, saved.saved_text(self._record))

    @classmethod
    def load(cls, path: FilePath, *, banker: BankerFunction | None = None) -> Game:
        """Read a saved game.

        Args:
            path: The file's name.
            banker: Your own banker, if the game was played against one. Saved games hold no code.
        """
        found = saved.read_saved(files.read_text(path), str(path))
        return cls.from_record(saved.with_banker(found, banker, str(path)))

    def __repr__(self) -> str:
        head = f"Deal or No Deal, {self.rules.cases} cases, round {self._round}"
        return f"<{head} of {self.rules.rounds}. {wording.next_step(self)}>"
