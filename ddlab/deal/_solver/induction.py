"""Backward induction: the worth of every position, from the last offer back to the first."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import numpy as np

from ddlab._core import checks
from ddlab._core.chance import RandomStream
from ddlab._core.tasks import Task
from ddlab.deal._model.view import EachGame, Floats, Positions, Source, Stage, View, ViewOf
from ddlab.deal._simulation.batched import DEAL, NO_DEAL, WAGER, Answers
from ddlab.deal._solver.subsets import Layers
from ddlab.deal._strategy.calling import BankerFunction, Unavailable, ask_banker, offers_at_once
from ddlab.deal._strategy.purity import habits
from ddlab.deal._strategy.utility import Utility
from ddlab.deal._wager.wheels import SLOTS, best_wheels, pass_chances, wheel_values

_TIE = 1e-14  # Utilities closer than this share of their size differ only by rounding.
_SAMPLE = 6


class Induction:
    """One game from some position on: `amounts` in play, and the `stages` of the offers to come."""

    def __init__(
        self,
        amounts: Sequence[float],
        stages: Sequence[Stage],
        banker: BankerFunction,
        utility: Utility,
        skill: float | None,
    ) -> None:
        self.amounts, self.stages, self.banker = np.array(amounts), list(stages), banker
        self.utility, self.skill = utility, skill
        utility.check_increasing([0.0, *amounts] if skill is not None else amounts)
        self._check_banker()
        self.layers = Layers(self.amounts)
        self.refusing: dict[int, Floats] = {}  # By cases left: the worth of saying No Deal.
        self.answers: dict[int, Answers] = {}
        self.worth = math.nan
        self.highest_prize = float(amounts[-1])

    def backwards(self) -> Task[None]:
        """Fill in `refusing`, `answers` and `worth`."""
        layers, cases = self.layers, len(self.amounts)
        stages = {stage.cases_left: stage for stage in self.stages}
        # With one case left, a position is worth its amount; and opening cases without any offer
        # to come leaves the mean of that as it is.
        worth = np.empty(cases)
        worth[layers.places(1 << np.arange(cases), 1)] = self.utility(self.amounts)
        spaces = np.empty((2, layers.count(cases // 2)))
        done, total = 0, 2**cases + 4 * sum(map(layers.count, stages))
        for size in range(2, cases + 1):
            worth = layers.before_opening(worth, size - 1, spaces[size % 2])
            done += len(worth)
            yield done / total
            if size in stages:
                self.refusing[size] = worth.copy()
                self.answers[size] = np.empty(len(worth), np.uint8)
                for part, positions in self.positions(stages[size]):
                    offers = self.offers(positions)
                    self.highest_prize = max(self.highest_prize, SLOTS.max() * offers.max())
                    self.answers[size][part], worth[part] = self.choose(
                        offers, self.refusing[size][part]
                    )
                    done += 4 * positions.count
                    yield done / total
        self.worth = float(worth[0])

    def forwards(self) -> Task[tuple[Floats, float]]:
        """The chance of each answer by round, and the expected winnings, under best play."""
        chances = np.zeros((len(self.stages), WAGER + 1))
        # The mean left never changes on average, so only offers taken move the expected winnings.
        expected = float(self.amounts.mean())
        reached, size = None, len(self.amounts)
        for index, stage in enumerate(self.stages):
            answers = self.answers[stage.cases_left]
            while reached is not None and size > stage.cases_left:
                reached, size = self.layers.after_opening(reached, size), size - 1
                yield index / len(self.stages)
            if reached is None:
                if not answers.any():
                    continue  # Until someone stops, every set is equally likely.
                reached, size = np.full(len(answers), 1 / len(answers)), stage.cases_left
            for part, positions in self.positions(stage):
                stopping = reached[part] * (answers[part] != NO_DEAL)
                if stopping.any():
                    chances[index] += np.bincount(answers[part], stopping, WAGER + 1)
                    paid = self._mean_payout(self.offers(positions), answers[part])
                    expected += float((stopping * (paid - positions["mean"])).sum())
                    reached[part] -= stopping
                    yield (index + part.stop / len(answers)) / len(self.stages)
        return chances, expected

    def choose(self, offers: Floats, refusing: Floats) -> tuple[Answers, Floats]:
        """The best answer to each offer, and its worth. A tie goes to No Deal, then to Deal."""
        dealing = self.utility(offers)
        answers = (dealing > refusing + _TIE * np.abs(refusing)).view(np.uint8)
        worth = np.maximum(dealing, refusing)
        if self.skill is not None:
            wagering = self.wager_worth(offers)
            answers[wagering > worth + _TIE * np.abs(worth)] = WAGER
            worth = np.maximum(worth, wagering)
        return answers, worth

    def wager_worth(self, offers: Floats) -> Floats:
        best = wheel_values(offers, self.utility).max(axis=1)
        return self._over_passes(best)

    def _over_passes(self, by_passes: Floats) -> Floats:
        # Not `@`, whose threads cost more than they save here.
        mean: Floats = np.einsum("p,pn", pass_chances(self.skill or 0.0), by_passes)
        return mean

    def wheels(self, offers: Floats) -> Any:
        return best_wheels(wheel_values(offers, self.utility))

    def _mean_payout(self, offers: Floats, answers: Answers) -> Floats:
        wagers = answers > DEAL
        if not wagers.any():
            return offers
        means = np.take_along_axis(SLOTS.mean(axis=2), self.wheels(offers[wagers]), axis=1)
        paid = offers.copy()
        paid[wagers] *= self._over_passes(means)
        return paid

    def mask(self, remaining: Sequence[float]) -> int | None:
        """The bits of these amounts, or None if they are not all on the board."""
        bits = defaultdict(list)
        for rank, amount in enumerate(self.amounts.tolist()):
            bits[amount].append(1 << rank)
        try:
            return sum(bits[amount].pop() for amount in remaining)
        except IndexError:
            return None

    def amount_worth(self, worth: float) -> float:
        return self.utility.amount_worth(worth, float(self.amounts[0]), float(self.highest_prize))

    # Asking the banker

    def positions(self, stage: Stage) -> Iterator[tuple[slice, Positions]]:
        for part, shape, columns in self.layers.chunks(stage.cases_left):
            yield part, self._positions(stage, shape, columns)

    def offers(self, positions: Positions) -> Floats:
        if self._fast and (offers := offers_at_once(self.banker, positions)) is not None:
            return offers
        fields = EachGame(positions)
        games = range(positions.count)
        return np.array([ask_banker(self.banker, ViewOf(fields, game)) for game in games])

    def _positions(self, stage: Stage, shape: tuple[int, ...], columns: Any) -> Positions:
        sources: dict[str, Source] = {
            "columns": lambda _: columns,
            "luck": lambda _: self._refuse("uses view.luck"),
            "last_offer": lambda _: self._refuse("uses view.last_offer, the game's history"),
        }
        return Positions(stage, shape, sources)

    def _check_banker(self) -> None:
        """Refuse a banker whose offer depends on anything but the position."""
        found = habits(self.banker)
        if found.draws:
            self._refuse("draws its own random numbers")
        self._fast = found.repeatable
        stream = RandomStream(np.uint64(0))
        views: list[View] = []
        for stage in self.stages:
            sets = [
                stream.shuffled(self.amounts.tolist())[: stage.cases_left] for _ in range(_SAMPLE)
            ]
            positions = self._positions(stage, (_SAMPLE,), np.sort(sets).T)
            views += [ViewOf(EachGame(positions), game) for game in range(_SAMPLE)]
            self._fast = self._fast and offers_at_once(self.banker, positions, _SAMPLE) is not None
        first = [ask_banker(self.banker, view) for view in views]
        if first[::-1] != [ask_banker(self.banker, view) for view in reversed(views)]:
            self._refuse("remembers earlier offers, or otherwise answers one position in two ways")

    def _refuse(self, reason: str) -> NoReturn:
        raise Unavailable(
            f"The banker {checks.name_of(self.banker)} {reason}. Exact play can be worked out only "
            "when the offer depends on nothing but the round and the amounts left. "
            "Study this banker with deal.simulate or deal.compare."
        )
