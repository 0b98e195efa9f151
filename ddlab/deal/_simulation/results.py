"""The result of simulating Deal or No Deal."""

import functools
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.batches import Columns, Played
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import Estimate, summary_table
from ddlab._core.results import Simulated
from ddlab.deal._board.rules import Rules, describe
from ddlab.deal._engine.game import Game
from ddlab.deal._model.view import Floats
from ddlab.deal._simulation.batched import DEAL, WAGER, wager_choices
from ddlab.deal._simulation.layouts import Deals
from ddlab.deal._simulation.matchup import Contest
from ddlab.deal._simulation.tally import Tally
from ddlab.deal._wager.challenges import wrong_answer
from ddlab.deal._wager.wheels import WHEELS


class Runs(Simulated[Tally]):
    """Simulated games of Deal or No Deal, as returned by `deal.simulate`.

    `games` and `offers` are DataFrames with a row a game. `summary()` gives the main figures with
    their standard errors, and `replay(i)` gives row i as a game.
    """

    def __init__(self, contest: Contest, played: Played[Tally]) -> None:
        super().__init__(played, contest.seed)
        self._contest = contest

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._contest.rules

    @property
    def path(self) -> dict[str, str]:
        """How the banker and the player were asked: "fast", or "game by game"."""
        slow = self._played.rows()["slow"].any(axis=1) if self._played.kept else self._tally.slow
        paths = ["game by game" if each else "fast" for each in np.asarray(slow)]
        return dict(zip(["banker", "player"], paths, strict=True))

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A row a game: winnings, dealt, last_round, case_amount, and wagered with the twist."""
        rows = self._played.rows()
        columns = {
            "winnings": rows["winnings"],
            "dealt": rows["answer"] == DEAL,
            "last_round": rows["last_round"],
            "case_amount": rows["case_amount"],
        }
        if self.rules.twist:
            columns["wagered"] = rows["answer"] == WAGER
        return self._played.frame(columns)

    @functools.cached_property
    def offers(self) -> pd.DataFrame:
        """A row a game and a column a round. Offers go on after a deal, as if it were refused."""
        return self._played.frame(self._played.rows()["offers"].T, self._offer_rounds)

    def summary(self) -> pd.DataFrame:
        """The mean winnings, deal rate, last round and offers, with their standard errors."""
        tally = self._tally
        estimates = {"winnings": tally.winnings, "dealt": tally.rate(DEAL)}
        if self.rules.twist:
            estimates["wagered"] = tally.rate(WAGER)
        estimates["last_round"] = Estimate.of_counts(tally.endings.sum(axis=1))
        estimates |= {f"offer_{r}": offers for r, offers in enumerate(tally.offers, 1)}
        return summary_table(estimates)

    def distribution(self) -> "pd.Series[float]":
        """The share of games that won each amount. `keep_games=False` pools those within 0.8%."""
        if self._played.kept:
            amounts, counts = np.unique(self._played.rows()["winnings"], return_counts=True)
        else:
            histogram = self._tally.winnings_histogram
            amounts, counts = histogram.amounts, histogram.counts
            for prize in self.rules.amounts:  # Undo the rounding of a bin's total.
                amounts[np.isclose(amounts, prize, rtol=1e-9, atol=0)] = prize
        return pd.Series(counts / len(self), index=pd.Index(amounts, name="winnings"), name="share")

    def deal_rates(self) -> "pd.Series[float]":
        """The share of games that ended in a deal in each round."""
        deals = self._tally.endings[1:-1, DEAL]
        return pd.Series(deals / len(self), index=self._offer_rounds, name="dealt")

    def offer_percentiles(self, percents: Iterable[float] = (5, 25, 50, 75, 95)) -> pd.DataFrame:
        """Percentiles of each round's offer. With `keep_games=False` they are within 0.8%."""
        listed = checks.listed("percents", percents, 1_000)
        wanted = np.array([checks.number("Each percent", each, 0, 100) for each in listed])
        if self._played.kept:
            by_round = self._played.rows()["offers"]
            table = [np.percentile(offers, wanted, method="inverted_cdf") for offers in by_round]
        else:
            table = [histogram.percentiles(wanted) for histogram in self._tally.offer_histograms]
        return pd.DataFrame(
            table, index=self._offer_rounds, columns=pd.Index(listed, name="percent")
        )

    def replay(self, row: int) -> Game:
        """Game number `row`, counted from 0, played to its end."""
        row = self._played.row_number(row)
        result = self._rows(row, 1)
        if result is None:
            raise DdlabError(
                "A strategy here draws its own random numbers or keeps state, so a game that was "
                "not kept cannot be played again. Use keep_games=True, or view.luck for chance."
            )
        deals = Deals(self.rules, self.seed, row, 1)
        (player,) = [
            p for p, games in self._contest.players.who_plays(deals) if deals.keys[games].size
        ]
        game = Game(self.rules, banker=self._contest.banker.banker, seed=self.seed)
        game._become_game(row)
        game._recorded_offers.extend(result["offers"][:, 0].tolist())
        game.choose(1)
        while game.phase != "over":
            if game.phase == "open":
                game.open(game.unopened[-1])
            elif game.phase == "swap":
                (game.swap if player._swaps else game.keep)()
            elif game.round < result["last_round"][0]:
                game.no_deal()
            elif result["answer"][0] == WAGER and player._wagering:
                passed, wheel = wager_choices(player._wagering, deals.keys, np.array([game.offer]))
                _play_wager(game, passed[:, 0].tolist(), list(WHEELS)[wheel[0]])
            else:
                game.deal()
        return game

    @property
    def _tally(self) -> Tally:
        return self._played.tally

    @property
    def _offer_rounds(self) -> "pd.Index[int]":
        return pd.RangeIndex(1, self.rules.rounds, name="round")

    def _rows(self, first: int, count: int) -> Columns | None:
        """These games as kept, or else played again; None if they cannot be."""
        if self._played.kept:
            return self._played.rows(first, count)
        count = min(count, len(self) - first)
        return self._contest.play(first, count) if self._contest.repeatable else None

    def _first_offers(self, count: int) -> Floats:
        rows = self._rows(0, count) if count else None
        return np.empty((self.rules.rounds - 1, 0)) if rows is None else rows["offers"]

    def _report(self) -> tuple[str, pd.DataFrame]:
        names = self._contest.names
        sides = "; ".join(f"{side} {names[side]} ({path})" for side, path in self.path.items())
        games = self._played.headline("Deal or No Deal", self.seed)
        return f"{games}\n{describe(self.rules)}; {sides}", self.summary()


def _play_wager(game: Game, passed: list[bool], wheel: str) -> None:
    game.wager()
    for challenge, passes in zip(list(game._challenges), passed, strict=True):
        right = challenge.solution
        game.answer(right if passes and right is not None else wrong_answer(challenge))
    game.spin(wheel)
