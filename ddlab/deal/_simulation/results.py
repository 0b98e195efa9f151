"""The result of simulating Deal or No Deal."""

from __future__ import annotations

import copy
import functools
import zlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import Estimate
from ddlab._run.batches import MOST_ROWS, Columns, Played
from ddlab._run.results import Simulated
from ddlab._run.tally import Tally
from ddlab._vectorise import Survey, detached, undisturbed
from ddlab.deal._board.rules import Rules, describe
from ddlab.deal._engine.game import Game
from ddlab.deal._model.actions import ACTIONS, DEAL, WAGER
from ddlab.deal._simulation import plain
from ddlab.deal._simulation.histogram import Histogram
from ddlab.deal._simulation.matchup import Setting, matchup_of
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import as_population, member_playing

_NOT_KEPT = "These games were not kept"


class Results(Simulated):
    """Simulated games of Deal or No Deal, as returned by `deal.simulate`.

    `games` and `offers` are pandas tables (DataFrames). `len(results)` is the number of games.
    The `summary` has the mean winnings, deal rate, last round and offers.

    Example:
        >>> runs = deal.simulate(player=deal.players.in_round(3), games=1_000, seed=1)
        >>> len(runs), runs.offers.shape, runs.replay(0).round
        (1000, (1000, 9), 3)
    """

    def __init__(
        self,
        setting: Setting,
        banker: BankerFunction,
        player: PlayerFunction,
        played: Played,
    ) -> None:
        super().__init__(played, setting.seed)
        self._setting, self._banker, self._player = setting, banker, player

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._setting.rules

    @property
    def path(self) -> dict[str, str]:
        """A dict of how the banker and the player ran: "fast" (in batches) or "game by game"."""
        slow = self._played.notes
        return {role: "game by game" if role in slow else "fast" for role in ("banker", "player")}

    @property
    def note(self) -> str:
        """What made these games slow, in a line. It is empty if nothing did."""
        return " ".join(note for _, note in sorted(self._played.notes.items()))

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A table with a row for each game: winnings, dealt, last_round and case_amount.

        With `twist=True` it also has the column wagered.
        """
        rows = self._played.rows()
        columns = {
            "winnings": rows["winnings"],
            "dealt": rows["action"] == DEAL,
            "last_round": rows["last_round"],
            "case_amount": rows["case_amount"],
        }
        if self.rules.twist:
            columns["wagered"] = rows["action"] == WAGER
        return self._played.frame(columns)

    @functools.cached_property
    def offers(self) -> pd.DataFrame:
        """A table with a row for each game and a column for each round.

        After a deal, it shows the offers that would have come.
        """
        return self._played.frame(self._played.rows()["offers"].T, self._offer_rounds)

    def _estimates(self) -> dict[str, Estimate]:
        tally, endings = self._tally, self._tally["endings"]
        rates = {"dealt": DEAL, "wagered": WAGER} if self.rules.twist else {"dealt": DEAL}
        return {
            "winnings": tally["means"]["winnings"],
            **{
                name: Estimate.of_share(endings[:, k].sum(), len(self)) for name, k in rates.items()
            },
            "last_round": Estimate.of_counts(endings.sum(axis=1)),
            **tally["means"],
        }

    def distribution(self) -> pd.Series[float]:
        """The share of games that won each amount.

        With `keep_games=False`, amounts within 0.8% of each other may be counted together.
        """
        if self._played.kept:
            amounts, counts = np.unique(self._played.rows()["winnings"], return_counts=True)
        else:
            histogram = self._tally["histograms"]["winnings"]
            amounts, counts = histogram.amounts, histogram.counts
            for prize in self.rules.amounts:  # Undo the rounding of a bin's total.
                amounts[np.isclose(amounts, prize, rtol=1e-9, atol=0)] = prize
        return pd.Series(counts / len(self), index=pd.Index(amounts, name="winnings"), name="share")

    def deal_rates(self) -> pd.Series[float]:
        """The share of games that ended in a deal in each round."""
        deals = self._tally["endings"][1:-1, DEAL]
        return pd.Series(deals / len(self), index=self._offer_rounds, name="dealt")

    def offer_percentiles(self, percents: Iterable[float] = (5, 25, 50, 75, 95)) -> pd.DataFrame:
        """Percentiles of each round's offer. With `keep_games=False` they are within 0.8%.

        Args:
            percents: Which ones, from 0 to 100.
        """
        listed = checks.listed("percents", percents, 1_000)
        wanted = np.array([checks.number("Each percent", each, 0, 100) for each in listed])
        if self._played.kept:
            by_round = self._played.rows()["offers"]
            table = [np.percentile(offers, wanted, method="inverted_cdf") for offers in by_round]
        else:
            _, *histograms = self._tally["histograms"].values()
            table = [histogram.percentiles(wanted) for histogram in histograms]
        return pd.DataFrame(
            table, index=self._offer_rounds, columns=pd.Index(listed, name="percent")
        )

    @property
    def keep_games(self) -> bool:
        """Whether each game's row was kept."""
        return self._played.kept

    def head(self, games: int = 5) -> Results:
        """The first few games, as new results. They have rows even after `keep_games=False`.

        Args:
            games: How many, at most.
        """
        games = min(checks.whole_number("games", games, 1, MOST_ROWS), len(self))
        return Results(
            self._setting,
            self._banker,
            self._player,
            self._played.only(games, self._rows(0, games)),
        )

    def replay(self, row: int) -> Game:
        """One of the games, played to its end.

        Args:
            row: Which one, counted from 0.
        """
        row = self._played.row_number(row)
        result = {name: values[..., 0].tolist() for name, values in self._rows(row, 1).items()}
        start = Game(self.rules, banker=self._banker, seed=self.seed, number=row)
        game = Game.from_record(replace(start.record, offers=tuple(result["offers"])))

        def says(action: int) -> PlayerFunction:
            return lambda view, _: (view.round, action) == (result["last_round"], result["action"])

        # The strategies are not asked again, since they might answer differently.
        recorded = copy.copy(member_playing(as_population(self._player), game.view))
        recorded.deals, recorded.wagers = says(DEAL), says(WAGER)
        return plain.play(game, recorded)

    @property
    def _offer_rounds(self) -> pd.Index[int]:
        return pd.RangeIndex(1, self.rules.rounds, name="round")

    def _rows(self, first: int, count: int) -> Columns:
        """These games as kept, or else played again."""
        if self._played.kept:
            return self._played.rows(first, count)
        survey = Survey((self._banker, self._player))  # Together, in case they share a variable.
        try:
            banker, player = detached(survey)
            again = matchup_of(self.rules, banker, player, self.seed)
            with undisturbed():
                rows = self._played.played_again(again.play, first, count)
        except DdlabError as error:
            raise DdlabError(f"{_NOT_KEPT}, and cannot be played again: {error}") from error
        if rows is not None:
            return rows
        changed = [
            f"`{name}`"
            for name, then in self._setting.variables.items()
            if survey.settings.get(name, then) != then
        ]
        cause = (
            f"{', '.join(changed)} has changed since the run. Put it back, or run"
            if changed
            else "a strategy has changed since the run, or draws its own random numbers, or "
            "remembers earlier games. Run"
        )
        raise DdlabError(
            f"{_NOT_KEPT}, and cannot be played again as they were: {cause} the simulation again "
            "with keep_games=True."
        )

    def _report(self) -> tuple[str, pd.DataFrame]:
        names = {"banker": self._setting.banker, "player": self._setting.player}
        sides = "; ".join(f"{side} {names[side]} ({path})" for side, path in self.path.items())
        games = self._played.headline("Deal or No Deal", self.seed)
        return f"{games}\n{describe(self.rules)}; {sides}\n{self.note}".strip(), self.summary()


def tally_of(batch: Columns) -> Tally:
    offers = {f"offer_{round}": each for round, each in enumerate(batch["offers"], 1)}
    money = {"winnings": batch["winnings"], **offers}
    cells = batch["last_round"] * len(ACTIONS) + batch["action"]
    endings = np.bincount(cells, minlength=(len(offers) + 2) * len(ACTIONS))
    return Tally(
        means=Tally({name: Estimate.of(each) for name, each in money.items()}),
        histograms=Tally({name: Histogram.of(each) for name, each in money.items()}),
        endings=endings.reshape(-1, len(ACTIONS)),  # Games by last round and final action.
    )


def fingerprint(batch: Columns) -> int:
    """A number that tells whether a batch that is played again has come out the same."""
    checksum = 0
    for name in "offers", "winnings", "action", "last_round":
        checksum = zlib.crc32(batch[name].data, checksum)
    return checksum
