"""One game of Deal or No Deal, move by move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from ddlab._core import checks, watchers
from ddlab._core.chance import RandomStream, resolve_seed
from ddlab._core.errors import DdlabError, IllegalMove, brief, warn
from ddlab._run.batches import MOST_GAMES
from ddlab._text import files
from ddlab._text.files import FilePath
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab.deal._board.amounts import LARGEST_OFFER, mean_of
from ddlab.deal._board.rules import Rules, offers_swap, resolve_rules
from ddlab.deal._engine import saved
from ddlab.deal._engine.decisions import decision_rows, offers_table
from ddlab.deal._engine.record import (
    PERSON,
    GameRecord,
    Move,
    MoveName,
    amounts_left,
    challenges_of,
    checked_name,
    keys_of,
    view_of,
)
from ddlab.deal._model.actions import Phase
from ddlab.deal._model.streams import Stream
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy
from ddlab.deal._wager.challenges import Challenge, understand
from ddlab.deal._wager.quiz import Question, resolve_quiz
from ddlab.deal._wager.wheels import CHALLENGES, WHEELS, stopping_slots, wheels_after
from ddlab.deal.bankers import classic


class Game:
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
        if not (isinstance(banker, str) and banker == PERSON):
            check_strategy("banker", banker)
        self._record = GameRecord(
            rules,
            banker,
            resolve_seed(seed),
            checks.whole_number("number", number, 0, MOST_GAMES),
            None if contents is None else _checked(contents, rules),
            resolve_quiz(quiz),
            name=checked_name(name),
        )
        if quiz is not None and not rules.twist:
            warn(
                "Your quiz will not be asked: only the Banker's Wager asks questions, and these "
                "rules have it off. Make them with twist=True, as in "
                "deal.Rules.standard(twist=True)."
            )
        self._contents = self._record.contents or _shuffled(self._record)
        self._known_offers: tuple[float, ...] = ()  # A record's offers come before the banker's.
        self._phase: Phase = "choose"
        self._round = 1
        self._case: int | None = None
        self._opened: dict[int, float] = {}
        self._winnings: float | None = None

    # What can be seen

    @property
    def record(self) -> GameRecord:
        """A snapshot of the game now. Later moves do not change it."""
        return self._record

    @property
    def rules(self) -> Rules:
        """The board and options of this game."""
        return self._record.rules

    @property
    def banker(self) -> BankerFunction | Literal["person"]:
        """Who makes the offers: a function, or "person"."""
        return self._record.banker

    @property
    def name(self) -> str:
        """Who is playing, or "" if no name was given. You can set it at any time."""
        return self._record.name

    @name.setter
    def name(self, name: str) -> None:
        self._commit(replace(self._record, name=checked_name(name)))

    @property
    def seed(self) -> int:
        """The seed that decides what each case holds, the luck and the challenges."""
        return self._record.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        """The contestant's moves so far. `history()` has them as a table."""
        return self._record.moves

    @property
    def offers(self) -> tuple[float, ...]:
        """The offers so far, oldest first."""
        return self._record.offers

    @property
    def phase(self) -> Phase:
        """What comes next: "choose", "open", "offer", "wager", "swap" or "over".

        When a person is the banker, "call" comes before each "offer".
        """
        return self._phase

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The names of the methods that the rules allow now."""
        match self._phase:
            case "choose" | "open":
                return (self._phase,)
            case "call":
                return ("make_offer",)
            case "offer" if self._winnings is not None:
                return ("no_deal",)
            case "offer":
                return ("deal", "no_deal", "wager") if self.rules.twist else ("deal", "no_deal")
            case "wager":
                return ("answer",) if len(self._marks()) < CHALLENGES else ("spin",)
            case "swap":
                return ("swap", "keep")
        return ("play_on",) if self._round < self.rules.rounds else ()

    @property
    def round(self) -> int:
        """The round, counted from 1."""
        return self._round

    @property
    def case(self) -> int | None:
        """The number of the player's own case, once chosen."""
        return self._case

    @property
    def case_amount(self) -> float | None:
        """What the player's case holds. None until the winnings are settled."""
        if self._case is None or self._winnings is None:
            return None
        return self._contents[self._case - 1]

    @property
    def opened(self) -> dict[int, float]:
        """The opened cases' numbers and amounts, in the order they were opened."""
        return dict(self._opened)

    @property
    def unopened(self) -> list[int]:
        """The numbers of the shut cases, without the player's own."""
        return sorted(set(range(1, self.rules.cases + 1)) - {*self.opened, self._case})

    @property
    def to_open(self) -> int:
        """How many more cases must be opened in this round."""
        if self._phase != "open":
            return 0
        return sum(self.rules.schedule[: self._round]) - len(self.opened)

    @property
    def offer(self) -> float | None:
        """The offer on the table, or the one that ended the game. Otherwise None."""
        standing = self._phase in ("offer", "wager", "over") and len(self.offers) == self._round
        return self.offers[-1] if standing else None

    @property
    def view(self) -> View:
        """The position as the player sees it."""
        return view_of(self._record, Stream.PLAYER, self._round)

    @property
    def winnings(self) -> float | None:
        """What the player won, or None until that is settled."""
        return self._winnings

    @property
    def challenge(self) -> Challenge | None:
        """The wager's challenge that waits for an answer, if any."""
        if "answer" not in self.legal_moves:
            return None
        waiting = challenges_of(self._record)[len(self._marks())]
        return replace(waiting, solution=None, explanation="")

    @property
    def wheels(self) -> dict[str, tuple[float, ...]]:
        """The wager's three wheels and their slots, with the challenges passed so far."""
        return wheels_after(sum(self._marks()))

    def history(self) -> pd.DataFrame:
        """A table of the moves: round, move, case, amount, offer, and the mean left after each.

        An offer seen after `play_on` has the move "go on", since nobody refused it.
        """
        rows, playing_on = [], False
        for move in self.moves:
            name, case = move.name.replace("_", " "), None
            playing_on |= move.name == "play_on"
            if playing_on and move.name == "no_deal":
                name = "go on"
            elif move.challenge:
                name = "pass" if move.challenge.passed else "fail"
            elif move.name in ("choose", "open"):
                case = move.argument
            elif move.name in ("swap", "keep"):
                case = self._case
            rows.append((move.round, name, case, move.amount, move.offer, move.mean))
        types = {"round": "int64", "move": "str", "case": "Int64"}
        types |= dict.fromkeys(["amount", "offer", "mean"], "float64")
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    def decisions(self) -> pd.DataFrame:
        """A table of the offers that the player decided on, with the columns of `read_offers`."""
        table = offers_table(decision_rows(self._record, self.name or "game"))
        table.attrs["rules"] = self.rules
        return table

    # Moves

    def choose(self, case: int) -> None:
        """Set a case aside as the player's own.

        Args:
            case: Its number, from 1.
        """
        self._require("choose", "choose a case")
        self._case, self._phase = self._case_number(case), "open"
        self._commit(self._with_move("choose", self._case))

    def open(self, case: int) -> float:
        """Open a case and return its amount.

        Args:
            case: Its number, from 1.
        """
        self._require("open", "open a case")
        case = self._case_number(case)
        if case == self._case:
            raise IllegalMove(f"Case {case} is your own, and stays shut. Choose another.")
        if case in self.opened:
            raise IllegalMove(f"Case {case} is already open. Choose another.")
        amount = self._contents[case - 1]
        record = self._with_move("open", case, amount=amount)
        if self.to_open == 1 and self._round < self.rules.rounds:
            record = self._with_offer(record)  # First, since a banker may raise.
            self._phase = "offer" if len(record.offers) == self._round else "call"
        elif self.to_open == 1:
            self._phase = "over"
            if self._winnings is None and self._case is not None:
                self._winnings = self._contents[self._case - 1]
        self._opened = self._opened | {case: amount}
        self._commit(record)
        return amount

    def make_offer(self, amount: float) -> None:
        """Make the banker's offer yourself, in a game with `banker="person"`.

        Args:
            amount: The offer, 0 or more.
        """
        self._require("make_offer", "make an offer")
        offer = checks.number("The offer", amount, 0, LARGEST_OFFER)
        self._phase = "offer"
        self._commit(replace(self._record, offers=(*self.offers, offer)))

    def deal(self) -> None:
        """Take the offer, which ends the game."""
        self._require("deal", "deal")
        self._winnings, self._phase = self.offer, "over"
        self._commit(self._with_move("deal", amount=self._winnings, offer=self.offer))

    def no_deal(self) -> None:
        """Refuse the offer and go on."""
        self._require("no_deal", "refuse an offer")
        record = self._with_move("no_deal", offer=self.offer)
        is_last = self._round == self.rules.rounds - 1
        if is_last and offers_swap(self.rules) and self._winnings is None:
            self._phase = "swap"
        else:
            self._next_round()
        self._commit(record)

    def swap(self) -> None:
        """Exchange the player's case for the last other one."""
        self._require("swap", "swap cases")
        (self._case,) = self.unopened
        self._next_round()
        self._commit(self._with_move("swap"))

    def keep(self) -> None:
        """Turn the swap down."""
        self._require("keep", "turn a swap down")
        self._next_round()
        self._commit(self._with_move("keep"))

    def wager(self) -> None:
        """Stake the offer on the Banker's Wager: `answer` three challenges, then `spin`."""
        if not self.rules.twist:
            raise IllegalMove("This game has no wager. Play with Rules.standard(26, twist=True).")
        self._require("wager", "wager")
        self._phase = "wager"
        self._commit(self._with_move("wager", offer=self.offer))

    def answer(self, answer: str | int | Sequence[int]) -> Challenge:
        """Answer `challenge`, and return it with `passed`, `solution` and `explanation` filled in.

        Args:
            answer: A choice or its letter, the sorted values, or a number.
        """
        self._require("answer", "answer a challenge")
        challenge = challenges_of(self._record)[len(self._marks())]
        given = understand(challenge, answer)
        marked = replace(challenge, passed=given == challenge.solution)
        self._commit(self._with_move("answer", given, challenge=marked))
        return marked

    def spin(self, wheel: str) -> float:
        """Spin a wheel, and return what it multiplies the offer by.

        Args:
            wheel: "steady", "bold" or "wild".
        """
        self._require("spin", "spin a wheel")
        name = wheel.strip().lower() if isinstance(wheel, str) else None
        if name not in WHEELS:
            raise IllegalMove(f"There is no wheel {brief(wheel)}. Choose steady, bold or wild.")
        slot = int(stopping_slots(keys_of(self._record))[0])
        multiple = self.wheels[name][slot]
        self._winnings, self._phase = self.offers[-1] * multiple, "over"
        outcome = {"amount": self._winnings, "offer": self.offer, "slot": slot}
        self._commit(self._with_move("spin", name, **outcome))
        return multiple

    def play_on(self) -> None:
        """After a deal or a wager, go on to see what would have happened. The winnings stay."""
        if "play_on" not in self.legal_moves:
            raise IllegalMove(f"You can play on only after taking an offer. {self._next_step()}")
        self._next_round()
        self._commit(self._with_move("play_on"))

    # Records and files

    def note_advice(self) -> None:
        """Record that the player has seen advice on a decision. The board's adviser calls this."""
        if not self._record.advised:
            self._commit(replace(self._record, advised=True))

    @classmethod
    def from_record(cls, record: GameRecord) -> Game:
        """Make a new game that carries on from a record. Its banker makes only the later offers.

        Args:
            record: The `record` of a game.
        """
        checks.instance("record", record, GameRecord, "game.record")
        game = cls(
            record.rules,
            banker=record.banker,
            seed=record.seed,
            contents=record.contents,
            number=record.number,
            name=record.name,
        )
        game._record = replace(
            game.record, quiz=record.quiz, questions=record.questions, advised=record.advised
        )
        game._known_offers = record.offers
        for move in record.moves:
            getattr(game, move.name)(*([] if move.argument is None else [move.argument]))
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
        found = saved.read_saved(files.read_text(path), str(path), played_through)
        return cls.from_record(saved.with_banker(found, banker, str(path)))

    def __repr__(self) -> str:
        head = f"Deal or No Deal, {self.rules.cases} cases, round {self._round}"
        return f"<{head} of {self.rules.rounds}. {self._next_step()}>"

    # The workings

    def _next_step(self) -> str:
        currency = self.rules.currency
        match self._phase:
            case "choose":
                return "Choose your own case."
            case "open":
                return f"Open {counted(self.to_open, 'more case')}."
            case "call":
                return "The banker is to make an offer."
            case "offer" if self._winnings is not None:
                return "Your winnings are settled, so no_deal() is the only way on."
            case "offer":
                return f"The banker offers {money(self.offers[-1], currency)}: deal or no deal?"
            case "swap":
                return "Swap your case or keep it."
            case "wager":
                return "Answer the challenge." if self.challenge else "Spin a wheel."
        return f"The game is over, and you won {money(self._winnings or 0, currency)}."

    def _require(self, move: str, in_words: str) -> None:
        if move not in self.legal_moves:
            raise IllegalMove(f"You cannot {in_words} now. {self._next_step()}")

    def _case_number(self, case: int) -> int:
        if not checks.is_whole(case) or not 1 <= case <= self.rules.cases:
            choices = f"Choose a number from 1 to {self.rules.cases}."
            raise IllegalMove(f"There is no case {brief(case)}. {choices}")
        return int(case)

    def _marks(self) -> list[bool]:
        """Whether each challenge answered so far was passed."""
        return [bool(move.challenge.passed) for move in self.moves if move.challenge]

    def _next_round(self) -> None:
        self._round += 1
        self._phase = "open"

    def _with_move(self, name: MoveName, argument: Any = None, **outcome: Any) -> GameRecord:
        opened = [*self.opened.values(), *([outcome["amount"]] if name == "open" else [])]
        mean = mean_of(amounts_left(self.rules, opened))
        move = Move(name, argument, self._round, mean=mean, **outcome)
        return replace(self._record, moves=(*self.moves, move))

    def _with_offer(self, record: GameRecord) -> GameRecord:
        """The record with this round's offer, unless a person has yet to make it."""
        if self._round <= len(self._known_offers):
            offer = self._known_offers[self._round - 1]
        elif callable(record.banker):
            offer = ask_banker(record.banker, view_of(record, Stream.BANKER, self._round))
        else:
            return record
        return replace(record, offers=(*record.offers, offer))

    def _commit(self, record: GameRecord) -> None:
        self._record = record
        watchers.notify(self)


def played_through(record: GameRecord) -> GameRecord:
    """The record with what came of each move filled in. A move against the rules raises."""
    return Game.from_record(record).record


def _shuffled(record: GameRecord) -> tuple[float, ...]:
    cases = RandomStream(keys_of(record)[0]).shuffled(range(record.rules.cases))
    return tuple(amount for _, amount in sorted(zip(cases, record.rules.amounts, strict=True)))


def _checked(contents: Iterable[float], rules: Rules) -> tuple[float, ...]:
    listed = checks.listed("contents", contents, rules.cases)
    amounts = [checks.number("Each amount in contents", amount) for amount in listed]
    if tuple(sorted(amounts)) != rules.amounts:
        raise DdlabError(
            f"contents must be the board's {rules.cases} amounts, each used once, case 1 first. "
            f"The board has {brief(list(rules.amounts))} and contents {brief(sorted(amounts))}."
        )
    return tuple(amounts)
