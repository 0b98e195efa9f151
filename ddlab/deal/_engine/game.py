"""One game of Deal or No Deal, move by move."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ddlab._core import checks, files, watchers
from ddlab._core.chance import RandomStream, game_keys, resolve_seed
from ddlab._core.errors import DdlabError, IllegalMove, brief
from ddlab._core.money import money
from ddlab.deal._board.rules import Rules, offers_swap, resolve_rules
from ddlab.deal._model import streams
from ddlab.deal._model.view import View, mean_of, with_trait
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy
from ddlab.deal._wager.challenges import Challenge, make_challenges, understand
from ddlab.deal._wager.quiz import Question, draw_questions, read_quiz, standard_quiz
from ddlab.deal._wager.wheels import CHALLENGES, WHEELS, wheels_after
from ddlab.deal.bankers import classic


@dataclass(frozen=True)
class Move:
    name: str  # The method that made it.
    argument: Any
    round: int
    amount: float | None
    offer: float | None
    mean: float


class Game:
    """A game of Deal or No Deal.

        game = Game(Rules.standard(26), seed=7)
        game.choose(4)      # set a case aside
        game.open(1)        # returns the amount inside

    `phase` says what comes next. A move that is not allowed raises `IllegalMove` and changes
    nothing. `contents` fixes the layout, case 1 first; `quiz` names a file of wager questions.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        banker: BankerFunction | None = None,
        seed: int | None = None,
        contents: Iterable[float] | None = None,
        quiz: files.FilePath | None = None,
    ) -> None:
        self._rules = resolve_rules(rules)
        self._banker = classic if banker is None else banker
        check_strategy("banker", self._banker)
        self._seed = resolve_seed(seed)
        self._known_contents = None if contents is None else _checked(contents, self._rules)
        self._quiz: Sequence[Question] | None = None if quiz is None else read_quiz(quiz)
        self._saved_questions: list[Question] = []  # A loaded game brings its own three.
        self._become_game(0)

        self._phase = "choose"
        self._round = 1
        self._case: int | None = None
        self._opened: dict[int, float] = {}
        self._offers: list[float] = []
        self._recorded_offers: deque[float] = deque()  # Used before the banker, in a replay.
        self._winnings: float | None = None
        self._challenges: list[Challenge] = []
        self._moves: list[Move] = []

    def _become_game(self, number: int) -> None:
        """Take the layout and luck of this row of a simulation. A new game is row 0."""
        self._number = number
        self._keys = game_keys(self._seed, number, 1)
        cases = RandomStream(self._keys[0]).shuffled(range(self._rules.cases))
        shuffled = [amount for _, amount in sorted(zip(cases, self._rules.amounts, strict=True))]
        self._contents = self._known_contents or shuffled

    # What can be seen

    @property
    def rules(self) -> Rules:
        """The board and options of this game."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that decides the layout, the luck and the challenges."""
        return self._seed

    @property
    def phase(self) -> str:
        """What comes next: "choose", "open", "offer", "wager", "swap" or "over"."""
        return self._phase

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
        cases = range(1, self._rules.cases + 1)
        return [case for case in cases if case not in self._opened and case != self._case]

    @property
    def to_open(self) -> int:
        """How many more cases must be opened in this round."""
        if self._phase != "open":
            return 0
        return sum(self._rules.schedule[: self._round]) - len(self._opened)

    @property
    def offer(self) -> float | None:
        """The offer on the table, or the one that ended the game. Otherwise None."""
        standing = self._phase in ("offer", "wager", "over") and len(self._offers) == self._round
        return self._offers[-1] if standing else None

    @property
    def view(self) -> View:
        """The position as the player sees it."""
        view = self._view(streams.PLAYER, self._opened)
        return with_trait(view, streams.traits(self._keys).item())

    @property
    def winnings(self) -> float | None:
        """What the player won, or None while that is open."""
        return self._winnings

    @property
    def challenge(self) -> Challenge | None:
        """The wager's challenge that waits for an answer, if any."""
        waiting = [each for each in self._challenges if each.passed is None]
        return replace(waiting[0], solution=None, explanation="") if waiting else None

    @property
    def wheels(self) -> dict[str, tuple[float, ...]]:
        """The wager's three wheels and their slots, with the challenges passed so far."""
        return wheels_after(sum(each.passed is True for each in self._challenges))

    def history(self) -> pd.DataFrame:
        """A row for each move: round, move, case, amount, offer, and the mean left after it."""
        names = {"no_deal": "no deal", "play_on": "play on"}
        marks = iter("pass" if each.passed else "fail" for each in self._challenges)
        rows = [
            (
                move.round,
                next(marks) if move.name == "answer" else names.get(move.name, move.name),
                move.argument if move.name in ("choose", "open", "swap", "keep") else None,
                move.amount,
                move.offer,
                move.mean,
            )
            for move in self._moves
        ]
        types = {"round": "int64", "move": "str", "case": "Int64"}
        types |= dict.fromkeys(["amount", "offer", "mean"], "float64")
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    # Moves

    def choose(self, case: int) -> None:
        """Set this case aside as the player's own."""
        self._require("choose", "choose a case")
        self._case = self._case_number(case)
        self._phase = "open"
        self._record("choose", self._case)

    def open(self, case: int) -> float:
        """Open a case and return its amount."""
        self._require("open", "open a case")
        case = self._case_number(case)
        if case == self._case:
            raise IllegalMove(f"Case {case} is your own, and stays shut. Choose another.")
        if case in self._opened:
            raise IllegalMove(f"Case {case} is already open. Choose another.")
        amount = self._contents[case - 1]
        opened = self._opened | {case: amount}
        if self.to_open == 1 and self._round < self._rules.rounds:
            self._offers.append(self._next_offer(opened))  # First, since a banker may raise.
            self._phase = "offer"
        elif self.to_open == 1:
            self._phase = "over"
            if self._winnings is None and self._case is not None:
                self._winnings = self._contents[self._case - 1]
        self._opened = opened
        self._record("open", case, amount=amount)
        return amount

    def deal(self) -> None:
        """Take the offer, which ends the game."""
        self._require_live_offer("deal")
        self._winnings, self._phase = self.offer, "over"
        self._record("deal", amount=self._winnings, offer=self.offer)

    def no_deal(self) -> None:
        """Refuse the offer and go on."""
        self._require("offer", "refuse an offer")
        self._log("no_deal", offer=self.offer)
        is_last = self._round == self._rules.rounds - 1
        if is_last and offers_swap(self._rules) and self._winnings is None:
            self._phase = "swap"
        else:
            self._next_round()
        watchers.notify(self)

    def swap(self) -> None:
        """Exchange the player's case for the last other one."""
        self._require("swap", "swap cases")
        (self._case,) = self.unopened
        self._next_round()
        self._record("swap", self._case)

    def keep(self) -> None:
        """Turn the swap down."""
        self._require("swap", "turn a swap down")
        self._next_round()
        self._record("keep", self._case)

    def wager(self) -> None:
        """Stake the offer on the Banker's Wager: `answer` three challenges, then `spin`."""
        if not self._rules.twist:
            raise IllegalMove("This game has no wager. Play with Rules.standard(26, twist=True).")
        self._require_live_offer("wager")
        self._challenges = make_challenges(
            self._keys[0], self._questions(), self._offers[-1], self._rules.mean
        )
        self._phase = "wager"
        self._record("wager", offer=self.offer)

    def answer(self, answer: str | int | Sequence[int]) -> Challenge:
        """Answer `challenge`: a choice or its letter, the sorted values, or a number.

        Returns the challenge with `passed`, `solution` and `explanation` filled in.
        """
        self._require("wager", "answer a challenge")
        index = sum(each.passed is not None for each in self._challenges)
        if index == CHALLENGES:
            raise IllegalMove(f"You cannot answer a challenge now. {self._next_step()}")
        given = understand(self._challenges[index], answer)
        marked = replace(self._challenges[index], passed=given == self._challenges[index].solution)
        self._challenges[index] = marked
        self._record("answer", given)
        return marked

    def spin(self, wheel: str) -> float:
        """Spin the "steady", "bold" or "wild" wheel, and return what it multiplies the offer by."""
        self._require("wager", "spin a wheel")
        if self.challenge is not None:
            raise IllegalMove(f"You cannot spin a wheel yet. {self._next_step()}")
        name = wheel.strip().lower() if isinstance(wheel, str) else None
        if name not in WHEELS:
            raise IllegalMove(f"There is no wheel {brief(wheel)}. Choose steady, bold or wild.")
        multiple = self.wheels[name][self._slot()]
        self._winnings, self._phase = self._offers[-1] * multiple, "over"
        self._record("spin", name, amount=self._winnings, offer=self.offer)
        return multiple

    def play_on(self) -> None:
        """After a deal or a wager, go on to see what would have happened. The winnings stay."""
        if self._phase != "over" or self._round == self._rules.rounds:
            raise IllegalMove(f"You can play on only after taking an offer. {self._next_step()}")
        self._next_round()
        self._record("play_on")

    # Saving

    def save(self, path: files.FilePath) -> None:
        """Write the game so far to a JSON file, replacing any there."""
        from ddlab.deal._engine.saved import saved_text

        files.write_text(path, saved_text(self))

    @classmethod
    def load(cls, path: files.FilePath, *, banker: BankerFunction | None = None) -> "Game":
        """Read a saved game. One played against your own banker needs that `banker` again."""
        from ddlab.deal._engine.saved import game_from_text

        return game_from_text(files.read_text(path), str(path), banker)

    def __repr__(self) -> str:
        head = f"Deal or No Deal, {self._rules.cases} cases, round {self._round}"
        return f"<{head} of {self._rules.rounds}. {self._next_step()}>"

    # The workings

    def _next_step(self) -> str:
        currency = self._rules.currency
        match self._phase:
            case "choose":
                return "Choose your own case."
            case "open":
                return f"Open {self.to_open} more case{'s' * (self.to_open > 1)}."
            case "offer" if self._winnings is not None:
                return "Your winnings are settled, so no_deal() is the only way on."
            case "offer":
                return f"The banker offers {money(self._offers[-1], currency)}: deal or no deal?"
            case "swap":
                return "Swap your case or keep it."
            case "wager":
                return "Answer the challenge." if self.challenge else "Spin a wheel."
        return f"The game is over, and you won {money(self._winnings or 0, currency)}."

    def _require(self, phase: str, action: str) -> None:
        if self._phase != phase:
            raise IllegalMove(f"You cannot {action} now. {self._next_step()}")

    def _require_live_offer(self, action: str) -> None:
        self._require("offer", action)
        if self._winnings is not None:
            raise IllegalMove(f"You cannot {action} now. {self._next_step()}")

    def _case_number(self, case: int) -> int:
        if not checks.is_whole(case) or not 1 <= case <= self._rules.cases:
            choices = f"Choose a number from 1 to {self._rules.cases}."
            raise IllegalMove(f"There is no case {brief(case)}. {choices}")
        return int(case)

    def _remaining(self, opened: dict[int, float]) -> list[float]:
        return sorted(amount for case, amount in enumerate(self._contents, 1) if case not in opened)

    def _view(self, side: int, opened: dict[int, float]) -> View:
        return View(
            self._remaining(opened),
            round=self._round,
            rounds=self._rules.rounds,
            last_offer=self._offers[self._round - 2] if self._round > 1 else 0.0,
            luck=streams.luck(self._keys, side, self._round).item(),
        )

    def _next_offer(self, opened: dict[int, float]) -> float:
        if self._recorded_offers:
            return self._recorded_offers.popleft()
        return ask_banker(self._banker, self._view(streams.BANKER, opened))

    def _next_round(self) -> None:
        self._round += 1
        self._phase = "open"

    def _questions(self) -> list[Question]:
        if self._saved_questions:
            return self._saved_questions
        quiz = self._quiz or standard_quiz()
        return draw_questions(quiz, streams.stream(self._keys[0], streams.QUESTIONS))

    def _slot(self) -> int:
        return int(streams.slots(self._keys)[0])

    def _log(
        self,
        name: str,
        argument: Any = None,
        amount: float | None = None,
        offer: float | None = None,
    ) -> None:
        mean = mean_of(self._remaining(self._opened))
        self._moves.append(Move(name, argument, self._round, amount, offer, mean))

    def _record(self, name: str, argument: Any = None, **figures: float | None) -> None:
        self._log(name, argument, **figures)
        watchers.notify(self)


def _checked(contents: Iterable[float], rules: Rules) -> list[float]:
    listed = checks.listed("contents", contents, rules.cases)
    amounts = [checks.number("Each amount in contents", amount) for amount in listed]
    if tuple(sorted(amounts)) != rules.amounts:
        raise DdlabError(
            f"contents must be the board's {rules.cases} amounts, each used once, case 1 first. "
            f"The board has {brief(list(rules.amounts))} and contents {brief(sorted(amounts))}."
        )
    return amounts
