"""The lab's study of Deal or No Deal: every chosen banker against every chosen player."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ddlab import deal, plot
from ddlab._core.errors import DdlabError
from ddlab._run.batches import Options
from ddlab._run.tasks import Task, between, part
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab._widgets.common import choices
from ddlab._widgets.common.choices import Choice
from ddlab._widgets.common.kit import Action, Chips, Kit
from ddlab._widgets.lab.own import OWN_BOARD, Own
from ddlab._widgets.lab.study import Chart, Findings, as_code
from ddlab.deal._simulation.compare import MOST_STRATEGIES, comparison
from ddlab.deal._simulation.simulate import simulation

_FIRST_BANKERS, _FIRST_PLAYERS = ["Classic", "US show"], ["US contestants", "UK contestants"]
_MOST_CURVES, _MOST_GAMES_A_CURVE = 8, 10_000
_LONGEST_SHORT_NAME = 14
_TABLES_SHARE = 0.9  # Of the progress bar. The rest is for the chart of offers.


class DealStudy:
    def __init__(self, own: Own, kit: Kit, changed: Action) -> None:
        self._warnings = own.warnings
        standard = {
            name: Choice(deal.Rules.standard(board), f"deal.Rules.standard({board!r})")
            for name, board in choices.BOARDS.items()
        }
        self._offered = {
            "Board": standard | own.boards,
            "Bankers": choices.BANKERS | own.bankers,
            "Players": choices.PLAYERS | own.players,
        }
        first = {
            "Board": [*own.boards] or ["26"],
            "Bankers": [*own.bankers, *_FIRST_BANKERS][:MOST_STRATEGIES],
            "Players": [*own.players, *_FIRST_PLAYERS][:MOST_STRATEGIES],
        }
        self._chips = {
            row: Chips(kit, offered, first[row], changed, several=row != "Board")
            for row, offered in self._offered.items()
        }
        rows = [(kit.html("dd-caption", row), chips.root) for row, chips in self._chips.items()]
        self.controls = kit.box("dd-settings", *itertools.chain(*rows))

    def task(self, games: int, seed: int) -> Task[Findings]:
        boards, bankers, players = (
            {name: self._offered[row][name] for name in chips.chosen}
            for row, chips in self._chips.items()
        )
        if not (bankers and players):
            raise DdlabError("Choose at least one banker and one player.")
        if max(len(bankers), len(players)) > MOST_STRATEGIES:
            raise DdlabError(f"Choose at most {MOST_STRATEGIES} bankers, and as many players.")
        ((name, board),) = boards.items()
        chosen = [*bankers.values(), *players.values()]
        warnings = [self._warnings[each.code] for each in chosen if each.code in self._warnings]
        return _Run(name, board, bankers, players, seed, warnings).findings(games)


@dataclass(frozen=True)
class _Run:
    board_name: str
    board: Choice
    bankers: Mapping[str, Choice]
    players: Mapping[str, Choice]
    seed: int
    warnings: Sequence[str]

    def findings(self, games: int) -> Task[Findings]:
        rules, options = self.board.value, Options(games, keep_games=False)
        task = comparison(rules, _values(self.bankers), _values(self.players), self.seed, options)
        table = yield from between(task, 0, _TABLES_SHARE)
        partial, played = table.attrs["partial"], int(table["games"].iloc[0])
        table = table[table["games"] == played]  # Pairs that play in turn may stop unevenly.
        runs = {} if partial or rules.rounds == 1 else (yield from self._offers(played))

        charts = [Chart(functools.partial(plot.comparison, table), self._is_crowded())]
        notes = []
        if runs:
            charts.append(Chart(functools.partial(plot.offer_curves, runs), charts[0].sizes_itself))
            if len(runs) < len(self.bankers):
                notes.append(f"The chart of offers has the first {counted(len(runs), 'banker')}.")
        if len(table) < self._pairs:
            notes.append(f"Only {len(table)} of the {self._pairs:,} pairs played these games.")
        if self.warnings:
            notes.append(f"Another run may give other numbers, because {self.warnings[0]}.")
        return Findings(
            settings=self._in_words(),
            games=played,
            games_of="for each pair",
            seed=self.seed,
            partial=partial,
            table=table,
            shown=_as_text(table, rules),
            charts=charts,
            code=self._code(played, len(table), len(runs)),
            notes=notes,
        )

    @property
    def _pairs(self) -> int:
        return len(self.bankers) * len(self.players)

    def _offers(self, games: int) -> Task[dict[str, deal.Results]]:
        """Each banker's offers. After an interrupt, of those bankers who had finished."""
        bankers = list(self.bankers.items())[:_MOST_CURVES]
        runs, options = {}, Options(min(games, _MOST_GAMES_A_CURVE))
        try:
            for place, (name, banker) in enumerate(bankers):
                task = simulation(self.board.value, banker.value, None, self.seed, options)
                run = yield from between(part(task, place, len(bankers)), _TABLES_SHARE, 1)
                if run.partial:
                    break
                runs[name] = run
        except KeyboardInterrupt:
            pass
        return runs

    def _is_crowded(self) -> bool:
        longest = max(map(len, [*self.bankers, *self.players]))
        return len(self.players) > 3 or len(self.bankers) > 7 or longest > _LONGEST_SHORT_NAME

    def _in_words(self) -> str:
        rules: deal.Rules = self.board.value
        name = {OWN_BOARD: "your", "US": "the US", "UK": "the UK"}.get(self.board_name, "the")
        return (
            f"Deal or No Deal on {name} board of {len(rules.amounts)} cases, with a mean of "
            f"{money(rules.mean, rules.currency)}"
        )

    def _code(self, games: int, rows: int, curves: int) -> str:
        chosen = [self.board, *self.bankers.values(), *self.players.values()]
        has_own = any(each.code.startswith("from_lab") for each in chosen)
        lines = [
            f"from ddlab import deal, {'from_lab, ' * has_own}plot",
            "",
            f"rules = {self.board.code}",
            f"bankers = {_dict_code(self.bankers)}",
            f"players = {_dict_code(self.players)}",
            "table = deal.compare("
            f"rules, bankers=bankers, players=players, games={games:_}, seed={self.seed})",
        ]
        if rows < self._pairs:
            lines.append(f"table = table.head({rows})  # The rest were cancelled.")
        lines.append("plot.comparison(table)")
        if curves:
            few, every = min(games, _MOST_GAMES_A_CURVE), "bankers.items()"
            drawn = every if curves == len(self.bankers) else f"list({every})[:{curves}]"
            lines += [
                "plot.offer_curves({",
                f"    name: deal.simulate(rules, banker=banker, games={few:_}, seed={self.seed})",
                f"    for name, banker in {drawn}",
                "})",
            ]
        return as_code([*lines, "return table"])


def _values(chosen: Mapping[str, Choice]) -> dict[str, Any]:
    return {name: choice.value for name, choice in chosen.items()}


def _dict_code(chosen: Mapping[str, Choice]) -> str:
    items = "".join(f"    {name!r}: {choice.code},\n" for name, choice in chosen.items())
    return f"{{\n{items}}}"


def _as_text(table: pd.DataFrame, rules: deal.Rules) -> pd.DataFrame:
    def amounts(column: "pd.Series[float]") -> "pd.Series[str]":
        rounded = column.round() if rules.mean >= 1000 else column
        return rounded.map(lambda amount: money(amount, rules.currency))

    def with_margin(name: str) -> "pd.Series[str]":
        return amounts(table[name]) + " ± " + amounts(table[f"{name}_high"] - table[name])

    return pd.DataFrame(
        {
            "Banker": table["banker"],
            "Player": table["player"],
            "Mean winnings (95%)": with_margin("winnings"),
            "Deal rate": table["deal_rate"].map("{:.1%}".format),
            "Rounds": table["mean_rounds"].map("{:.2f}".format),
            "Below the board's mean": amounts(table["saving"]),
            "More than the first banker": with_margin("difference"),
        }
    )
