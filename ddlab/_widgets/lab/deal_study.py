"""The lab's study of Deal or No Deal: every chosen banker against every chosen player."""

from collections.abc import Mapping
from contextlib import suppress

import pandas as pd

from ddlab import deal, plot
from ddlab._core.errors import DdlabError
from ddlab._text.money import money
from ddlab._widgets.common import choices
from ddlab._widgets.common.kit import Action, Chips, Kit
from ddlab._widgets.lab.own import OwnChoices
from ddlab._widgets.lab.script import StudyScript
from ddlab._widgets.lab.study import Findings
from ddlab.deal._studies.compare import MOST_STRATEGIES

_FIRST_BANKERS, _FIRST_PLAYERS = ["Classic", "US show"], ["US contestants", "UK contestants"]
_WHOSE_BOARD = {choices.OWN_BOARD: "your", "US": "the US", "UK": "the UK"}
_MOST_CURVES = 8
_LONGEST_SHORT_NAME = 14
_FIT_RANGE = (
    "A fitted player imitates a limited number of real people. In the table, “Could be” is the "
    "range of mean winnings that their decisions support (95%), and more games cannot narrow it. "
    "“Unusual offers” are unlike any that they were made: with many, the row is a guess."
)


class DealStudy:
    first_games = 1_000

    def __init__(self, own: OwnChoices, kit: Kit, changed: Action) -> None:
        self._warnings = own.warnings
        self._offered = {
            "Board": choices.BOARDS | own.boards,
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
        self.controls = kit.captioned(self._chips)

    def run(self, script: StudyScript) -> Findings:
        boards, bankers, players = (
            {name: self._offered[row][name] for name in chips.chosen}
            for row, chips in self._chips.items()
        )
        if not (bankers and players):
            raise DdlabError("Choose at least one banker and one player.")
        if max(len(bankers), len(players)) > MOST_STRATEGIES:
            raise DdlabError(f"Choose at most {MOST_STRATEGIES} bankers, and as many players.")
        (board,) = boards
        rules = script.let("rules", boards[board])
        script.let("bankers", _dict_code(bankers))
        script.let("players", _dict_code(players))
        table = script.let(
            "table", "deal.compare(rules, bankers=bankers, players=players, games=games, seed=seed)"
        )
        partial = table.attrs["partial"]
        script.games = int(table["games"].max())
        notes = [_FIT_RANGE] if table["fit_low"].notna().any() else []
        if (level := (table["games"] == script.games).sum()) < len(bankers) * len(players):
            notes.append(
                f"Only {level:,} pairs played all these games. The code below lets the rest finish."
            )

        longest = max(map(len, [*bankers, *players]))
        is_crowded = len(players) > 3 or len(bankers) > 7 or longest > _LONGEST_SHORT_NAME
        script.draw(plot.comparison, "table", sizes_itself=is_crowded)
        if not partial and rules.rounds > 1:
            with suppress(KeyboardInterrupt):  # Cancel now costs only this chart.
                notes += _draw_offers(script, len(bankers), is_crowded=is_crowded)
        chosen = [*bankers.values(), *players.values()]
        if warning := next(filter(None, map(self._warnings.get, chosen)), None):
            notes.append(f"Another run may give other numbers, because {warning}.")
        return Findings(
            script=script,
            settings=f"Deal or No Deal on {_WHOSE_BOARD.get(board, 'the')} board of "
            f"{rules.cases} cases, with a mean of {money(rules.mean, rules.currency)}",
            games_of="for each pair",
            partial=partial,
            table=table,
            shown=_as_text(table, rules),
            notes=notes,
        )


def _draw_offers(script: StudyScript, bankers: int, *, is_crowded: bool) -> list[str]:
    """Add the chart of offers, and return any note on it."""
    are_many = bankers > _MOST_CURVES
    drawn = f"list(bankers.items())[:{_MOST_CURVES}]" if are_many else "bankers.items()"
    runs = script.let(
        "runs",
        "{\n    name: deal.simulate(rules, banker=banker, games=min(games, 10_000), seed=seed)\n"
        f"    for name, banker in {drawn}\n}}",
    )
    if any(run.partial for run in runs.values()):
        script.take_back()
        return []
    script.draw(plot.offer_curves, "runs", sizes_itself=is_crowded)
    return [f"The chart of offers has the first {_MOST_CURVES} bankers."] if are_many else []


def _dict_code(chosen: Mapping[str, str]) -> str:
    items = "".join(f"    {name!r}: {code},\n" for name, code in chosen.items())
    return f"{{\n{items}}}"


def _as_text(table: pd.DataFrame, rules: deal.Rules) -> pd.DataFrame:
    def amounts(column: "pd.Series[float]") -> "pd.Series[str]":
        rounded = column.round() if rules.mean >= 1000 else column
        return rounded.map(lambda amount: money(amount, rules.currency))

    def with_margin(name: str) -> "pd.Series[str]":
        return amounts(table[name]) + " ± " + amounts(table[f"{name}_high"] - table[name])

    fitted = table.dropna(subset="fit_low")
    ranges = zip(amounts(fitted["fit_low"]), amounts(fitted["fit_high"]), strict=True)
    shown = pd.DataFrame(
        {
            "Banker": table["banker"],
            "Player": table["player"],
            "Mean winnings (95%)": with_margin("winnings"),
            "Could be": pd.Series(map(" to ".join, ranges), fitted.index, dtype=object),
            "Unusual offers": table["outside"].dropna().map("{:.0%}".format),
            "Deal rate": table["deal_rate"].map("{:.0%}".format),
            "Rounds": table["mean_rounds"].map("{:.1f}".format),
            "Below the board's mean": amounts(table["saving"]),
            "More than the first banker": with_margin("difference"),
        }
    )
    return shown.dropna(axis="columns", how="all").fillna("")
