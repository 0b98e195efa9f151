"""The rules of play: what can be seen, which moves are legal, and what each move does."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from ddlab._core import checks
from ddlab._core.errors import IllegalMove, brief
from ddlab.deal._board.amounts import LARGEST_OFFER, mean_of
from ddlab.deal._board.rules import Rules, offers_swap
from ddlab.deal._engine.record import (
    GameRecord,
    Move,
    MoveName,
    amounts_left,
    challenges_of,
    checked_record,
    contents_of,
    keys_of,
    view_of,
)
from ddlab.deal._model.actions import Phase
from ddlab.deal._model.streams import Stream
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction, ask_banker
from ddlab.deal._wager.challenges import Challenge, understand
from ddlab.deal._wager.wheels import CHALLENGES, WHEELS, stopping_slots, wheels_after


class State:
    """Where a record's moves lead. Only `_apply` moves it on."""

    def __init__(self, record: GameRecord) -> None:
        self._record = replace(checked_record(record), moves=(), offers=())
        self._contents = contents_of(self._record)
        self._known_offers = record.offers  # These come before the banker's.
        self._round = 1
        self._case: int | None = None
        self._opened: dict[int, float] = {}
        self._winnings: float | None = None
        for move in record.moves:
            checks.one_of("the next move", move.name, self.legal_moves)
            self._apply(move.name, move.argument)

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
        if not self.moves:
            return "choose"
        if self.to_open:
            return "open"
        match self.moves[-1].name:
            case "wager" | "answer":
                return "wager"
            case "no_deal":  # Unless the swap comes first, it has started the next round.
                return "swap"
            case "open" if self._round < self.rules.rounds:
                return "offer" if len(self.offers) == self._round else "call"
        return "over"

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The names of the methods that the rules allow now."""
        match self.phase:
            case "choose" | "open" as move:
                return (move,)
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
        return sum(self.rules.schedule[: self._round]) - len(self._opened) if self.moves else 0

    @property
    def offer(self) -> float | None:
        """The offer on the table, or the one that ended the game. Otherwise None."""
        standing = len(self.offers) == self._round and self.phase != "swap"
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

    # What a move does

    def _apply(self, name: MoveName | Literal["make_offer"], argument: Any = None) -> None:
        """Make one of the `legal_moves`. All that can fail comes before any change."""
        if name == "make_offer":
            offer = checks.number("The offer", argument, 0, LARGEST_OFFER)
            self._record = replace(self._record, offers=(*self.offers, offer))
            return
        move = self._worked_out(name, argument)
        record = replace(self._record, moves=(*self.moves, move))
        rounds_to_come = self.rules.rounds - self._round
        if name == "open" and self.to_open == 1 and rounds_to_come:
            record = self._with_offer(record)

        self._record, self._round = record, move.round
        match name:
            case "choose":
                self._case = move.argument
            case "open":
                self._opened = self._opened | {move.argument: self._contents[move.argument - 1]}
                if self.phase == "over" and self._winnings is None and self._case:
                    self._winnings = self._contents[self._case - 1]
            case "deal" | "spin":
                self._winnings = move.amount
            case "no_deal":
                may_swap = offers_swap(self.rules) and self._winnings is None
                if not (may_swap and rounds_to_come == 1):
                    self._round += 1
            case "swap":
                (self._case,) = self.unopened

    def _worked_out(self, name: MoveName, argument: Any) -> Move:
        """The move with its argument checked, and what will come of it. This changes nothing."""
        left = amounts_left(self.rules, self._opened.values())
        move = partial(Move, name, round=self._round, mean=mean_of(left))
        match name:
            case "choose":
                return move(argument=self._unopened_case(argument))
            case "open":
                case = self._unopened_case(argument)
                left.remove(amount := self._contents[case - 1])
                return move(argument=case, amount=amount, mean=mean_of(left))
            case "deal":
                return move(offer=self.offer, amount=self.offer)
            case "no_deal" | "wager":
                return move(offer=self.offer)
            case "answer":
                challenge = challenges_of(self._record)[len(self._marks())]
                given = understand(challenge, argument)
                marked = replace(challenge, passed=given == challenge.solution)
                return move(argument=given, challenge=marked)
            case "spin":
                wheel, slot = _wheel_named(argument), int(stopping_slots(keys_of(self._record))[0])
                won = self.offers[-1] * self.wheels[wheel][slot]
                return move(argument=wheel, offer=self.offer, amount=won, slot=slot)
            case "swap" | "keep" | "play_on":
                return move(round=self._round + 1)

    def _unopened_case(self, case: Any) -> int:
        if not checks.is_whole(case) or not 1 <= case <= self.rules.cases:
            choices = f"Choose a number from 1 to {self.rules.cases}."
            raise IllegalMove(f"There is no case {brief(case)}. {choices}")
        number = int(case)
        if number == self._case:
            raise IllegalMove(f"Case {number} is your own, and stays shut. Choose another.")
        if number in self._opened:
            raise IllegalMove(f"Case {number} is already open. Choose another.")
        return number

    def _marks(self) -> list[bool]:
        """Whether each challenge answered so far was passed."""
        return [bool(move.challenge.passed) for move in self.moves if move.challenge]

    def _with_offer(self, record: GameRecord) -> GameRecord:
        """The record with this round's offer, unless a person has yet to make it."""
        if self._round <= len(self._known_offers):
            offer = self._known_offers[self._round - 1]
        elif callable(record.banker):
            offer = ask_banker(record.banker, view_of(record, Stream.BANKER, self._round))
        else:
            return record
        return replace(record, offers=(*record.offers, offer))


def _wheel_named(given: Any) -> str:
    name = given.strip().lower() if isinstance(given, str) else None
    if name not in WHEELS:
        raise IllegalMove(f"There is no wheel {brief(given)}. Choose steady, bold or wild.")
    return name
