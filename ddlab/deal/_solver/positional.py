"""Asks strategies about positions outside any game, and refuses one that needs more."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Flags, Floats
from ddlab._core.chance import RandomStream
from ddlab._core.errors import DdlabError
from ddlab._run.progress import stoppable
from ddlab._vectorise import Survey, detached, generator_states
from ddlab.deal._batch.examined import Examined
from ddlab.deal._batch.positions import AmountsLeft, GameView, PlainPositions, Positions
from ddlab.deal._board.rules import Rules, Stage
from ddlab.deal._model.actions import ACTIONS, WAGER
from ddlab.deal._model.view import HISTORY, LUCK, View
from ddlab.deal._strategy.by_chance import ByChance
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, ask_player
from ddlab.deal._strategy.player import Player, check_wager_allowed, questions_for
from ddlab.deal._wager.wheels import mean_payouts

_SAMPLE_GAMES = 24
# Offers put one by one to a function, and to a fitted model: either takes a minute or two.
_MOST_ASKED, _MOST_MODELLED = 50_000_000, 500_000
_REMEMBERS = "remembers earlier calls"
_DRAWS = "draws its own random numbers"
Luck = Callable[[int], Floats]  # Gives a `view.luck` for each of so many positions.


class NotPositional(DdlabError):
    """A strategy depends on more than the position."""


class Stop(NamedTuple):
    """One way to end the game at some offers: its chance at each, and what it pays on average."""

    action: int
    chance: Floats | Flags
    paid: Floats


class _Timeless(Positions):
    """Positions without luck unless it is given, and after round 1 without a past."""

    def __init__(
        self, stage: Stage, amounts: AmountsLeft, used: list[str], luck: Luck | None
    ) -> None:
        no_past: dict[str, Any] = {
            "offers": tuple,
            "means": tuple,
            "last_offer": lambda: np.zeros(amounts.count),
        }
        sources = no_past if stage.round == 1 else {}
        if luck:
            sources["luck"] = lambda: luck(amounts.count)
        super().__init__(stage, amounts, sources)
        self._used = used

    def __missing__(self, name: str) -> object:
        if name in (*LUCK, *HISTORY) and name not in self.sources:
            # It is noted as well as raised, because the banker might swallow the error.
            self._used.append(
                f"uses view.{name}" + ("" if name in LUCK else ", the game's history")
            )
            raise NotPositional(self._used[0])
        return super().__missing__(name)


class PositionalBanker:
    """A banker whose offer must depend on nothing but the round and the amounts left.

    One that is not known to be pure is watched: it is asked everything twice, in different orders.
    A copy is asked where one can be made, so that the real banker's log or counter is left alone.
    Given `luck`, the banker may read `view.luck` too.
    """

    def __init__(
        self,
        banker: BankerFunction,
        amounts: Sequence[float],
        stages: Sequence[Stage],
        *,
        in_a_game: bool = False,
        luck: Luck | None = None,
    ) -> None:
        self.name, self._original = checks.name_of(banker), Survey(banker)
        try:
            banker = detached(self._original)
        except DdlabError as error:
            if in_a_game:  # Questions about other positions might change the real offers.
                raise DdlabError(f"The banker {self.name} cannot be tried out: {error}") from None
        self._examined = Examined(banker, self.name)
        self._used: list[str] = []
        self._luck = luck
        stream = RandomStream(np.uint64(0))
        games = np.array([stream.shuffled(amounts) for _ in range(_SAMPLE_GAMES)])
        by_stage = []
        for stage in stages:
            left = AmountsLeft((len(games),), np.sort(games[:, : stage.cases_left]).transpose)
            by_stage.append(PlainPositions(positions := _Timeless(stage, left, self._used, luck)))
            self._examined.offers(positions)
        watched = range(0 if self._examined.is_pure else len(games))
        self._sample = [GameView(rows, game) for game in watched for rows in by_stage]
        self._sample_offers = self._ask(self._sample)
        self.check_again()

    @property
    def fast(self) -> bool:
        return not self._examined.obstacle

    def offers(self, stage: Stage, amounts: AmountsLeft) -> Floats:
        positions = _Timeless(stage, amounts, self._used, self._luck)
        if (offers := self._examined.offers(positions)) is not None:
            return offers
        rows = PlainPositions(positions)
        views = [GameView(rows, game) for game in range(positions.count)]
        made = self._ask(views)
        if not self._examined.is_pure:
            self._expect(views, made)
        return np.array(made)

    def offer(self, stage: Stage, remaining: Sequence[float]) -> float:
        columns = np.array(remaining)[:, None]
        return float(self.offers(stage, AmountsLeft((1,), columns.copy))[0])

    def check_again(self) -> None:
        """Refuse a banker who no longer makes the offers that it made in the sample games."""
        self._check_fields()
        if not self._examined.is_pure:
            # Twice, since a banker who seeds every draw is pure, and leaves the same state.
            first, second = (self._expect(self._sample, self._sample_offers) for _ in range(2))
            if first != second:
                self._refuse(_DRAWS)

    def _ask(self, views: Iterable[View]) -> list[float]:
        try:
            return [ask_banker(self._examined.function, view, self.name) for view in views]
        finally:
            self._check_fields()

    def _expect(self, views: Sequence[View], offers: Sequence[float]) -> object:
        """Ask again, in another order. Returns the state of the random generators afterwards."""
        order = np.random.default_rng(0).permutation(len(views)).tolist()
        survey = self._examined.survey
        before = generator_states(survey.generators)
        try:
            again = self._ask(views[place] for place in order)
        except NotPositional:
            raise
        except DdlabError:
            self._refuse("remembers earlier offers: it fails when asked about rounds out of order")
        after = generator_states(survey.generators)
        for place, offer in zip(order, again, strict=True):
            if offer != offers[place]:
                cause = _DRAWS if after != before else self._why_it_varies()
                both = f"{offers[place]:,.15g} and then {offer:,.15g}"
                self._refuse(f"{cause}: it offered {both} for one position")
        return after

    def _why_it_varies(self) -> str:
        """Two fresh copies of a banker with a memory agree. Random ones do not."""
        try:
            copies = [detached(self._original) for _ in range(2)]
            first, second = ([ask_banker(each, view) for view in self._sample] for each in copies)
        except DdlabError:
            return f"{_REMEMBERS} or {_DRAWS}"
        return _REMEMBERS if first == second else _DRAWS

    def _check_fields(self) -> None:
        if self._used:
            self._refuse(self._used[0])

    def _refuse(self, reason: str) -> NoReturn:
        raise NotPositional(
            f"The banker {self.name} {reason}. Exact play can be worked out only when the offer "
            "depends on nothing but the round and the amounts left. "
            "Study this banker with deal.simulate or deal.compare."
        ) from None


class PositionalPlayer:
    """A player who is to be made so many `offers`, and may look only at each and its position.

    A fitted player's luck is allowed, because its chance of each answer is known.
    """

    def __init__(self, player: Player, rules: Rules, offers: int) -> None:
        self.name, self._player, self._offers = player.__name__, player, offers
        check_wager_allowed(player, rules, self.name)
        self._used: list[str] = []
        self._questions = {
            ACTIONS.index(action): ask if isinstance(ask, ByChance) else Examined(ask, self.name)
            for action, ask in questions_for(player).items()
        }
        for ask in self._questions.values():
            if isinstance(ask, Examined) and not ask.is_pure:
                self._refuse(f"{ask.survey.why_not_pure}, so its answers might vary")

    def stops(self, stage: Stage, left: AmountsLeft, offers: Floats) -> Iterator[Stop]:
        positions, stopped = _Timeless(stage, left, self._used, None), None
        for action, ask in self._questions.items():
            asked = np.ones(left.count, bool) if stopped is None else stopped < 1
            if not asked.any():
                return
            try:
                chance = self._chances(ask, positions, offers, asked)
            finally:
                self._check_fields()
            if stopped is not None:  # One draw of luck answers both questions.
                chance = np.maximum(chance - stopped, 0)
            stopped, paid = chance, offers
            if action == WAGER:
                paid = mean_payouts(offers, chance > 0, self._player.wheels, self._player.skill)
            yield Stop(action, chance, paid)

    def _chances(
        self, ask: ByChance | Examined, positions: Positions, offers: Floats, asked: Flags
    ) -> Floats:
        one: Callable[[View, float], float]
        if isinstance(ask, ByChance):
            if not ask.why_slow:
                return ask.chances(positions, offers)
            one = ask.chance
            self._check_size(ask.why_slow, _MOST_MODELLED)
        else:
            if (answers := ask.answers(positions, offers, asked)) is not None:
                return answers.astype(float)
            one = functools.partial(ask_player, ask.function, name=self.name)
            self._check_fields()
            self._check_size(ask.obstacle, _MOST_ASKED)
        rows, made, chances = PlainPositions(positions), offers.tolist(), np.zeros(len(offers))
        games = stoppable(np.flatnonzero(asked).tolist())
        chances[asked] = [one(GameView(rows, game), made[game]) for game in games]
        return chances

    def _check_size(self, why_slow: str | None, most: int) -> None:
        if self._offers > most:
            raise DdlabError(
                f"The player {self.name} must be asked about one offer at a time, because it "
                f"{why_slow}. There are {self._offers:,} to ask about, and the limit is {most:,}. "
                "Use a board with fewer cases, or deal.compare."
            )

    def _check_fields(self) -> None:
        if self._used:
            self._refuse(self._used[0])

    def _refuse(self, reason: str) -> NoReturn:
        raise NotPositional(
            f"The player {self.name} {reason}. Exact figures can be worked out only when the "
            "answer depends on nothing but the offer, the round and the amounts left. "
            "Study this player with deal.simulate or deal.compare."
        ) from None
