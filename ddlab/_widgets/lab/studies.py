"""What the lab runs: each study gives a table, charts, and the code that does the same."""

import functools
import keyword
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ddlab import deal, plot, war
from ddlab._core.batches import Options
from ddlab._core.estimates import readable
from ddlab._core.money import money
from ddlab._core.tasks import Task, part
from ddlab._widgets.common.choices import Choice
from ddlab.deal._simulation.compare import comparison
from ddlab.deal._simulation.simulate import simulation as deal_simulation
from ddlab.war._cards.sources import Decks
from ddlab.war._full.rules import changed_options
from ddlab.war._full.simulate import full_simulation
from ddlab.war._one_pass.simulate import simulation as war_simulation

_MOST_FOR_CURVES = 10_000
_CANCELLED = " Cancelled, so these results are partial."


@dataclass(frozen=True)
class Findings:
    headline: str
    table: pd.DataFrame  # In full, for download.
    shown: pd.DataFrame  # As text, for the screen.
    charts: list[Callable[..., object]]  # Each is called with ax=.
    code: str
    notable: dict[str, Callable[[], war.Game | war.FullGame]] = field(default_factory=dict)


def users_choice(value: object, fallback: str) -> Choice:
    """A user's own object, written as the variable of their notebook that holds it."""
    for name, held in list(vars(sys.modules["__main__"]).items()):
        if name.startswith("_") or keyword.iskeyword(name):
            continue
        if held is value:
            return Choice(value, name)
        if type(held) is dict and name != "Out":
            for key, item in held.items():
                if item is value and isinstance(key, str):
                    return Choice(value, f"{name}[{key!r}]")
    return Choice(value, fallback)


def deal_study(
    board: Choice,
    bankers: Mapping[str, Choice],
    players: Mapping[str, Choice],
    games: int,
    seed: int,
) -> Task[Findings]:
    rules: deal.Rules = board.value
    by_banker = {name: choice.value for name, choice in bankers.items()}
    by_player = {name: choice.value for name, choice in players.items()}
    options = Options(games, keep_games=False)
    table = yield from comparison(rules, by_banker, by_player, seed, options)
    played = int(table["games"].iloc[0])
    few, runs = min(played, _MOST_FOR_CURVES), {}
    for name, banker in by_banker.items():
        task = deal_simulation(rules, banker, None, seed, Options(few))
        runs[name] = yield from part(task, 999, 1000)  # The last sliver of the progress bar.

    def amounts(column: "pd.Series[float]") -> "pd.Series[str]":
        rounded = column.round() if rules.mean >= 1000 else column
        return rounded.map(lambda amount: money(amount, rules.currency))

    def with_margin(name: str) -> "pd.Series[str]":
        return amounts(table[name]) + " ± " + amounts(table[f"{name}_high"] - table[name])

    shown = pd.DataFrame(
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
    code = f"""from ddlab import deal, plot

rules = {board.code}
bankers = {_dict_code(bankers)}
players = {_dict_code(players)}
table = deal.compare(rules, bankers=bankers, players=players, games={played:_}, seed={seed})
runs = {{
    name: deal.simulate(rules, banker=banker, games={few:_}, seed={seed})
    for name, banker in bankers.items()
}}
plot.comparison(table)
{"plot.offer_curves(runs)" if rules.rounds > 1 else ""}
table"""
    charts: list[Callable[..., object]] = [lambda ax: plot.comparison(table, ax=ax)]
    if rules.rounds > 1:
        charts.append(lambda ax: plot.offer_curves(runs, ax=ax))
    stopped = _CANCELLED if table.attrs["partial"] else ""
    return Findings(
        f"{played:,} games for each pair, seed {seed}.{stopped}", table, shown, charts, code
    )


def _dict_code(choices: Mapping[str, Choice]) -> str:
    return (
        "{\n" + "".join(f"    {name!r}: {choice.code},\n" for name, choice in choices.items()) + "}"
    )


def war_study(rules: war.Rules | None, games: int, seed: int) -> Task[Findings]:
    """One-pass War, or full War under these rules."""
    runs: Any
    drawn: list[Callable[..., object]]
    decks, options = Decks(seed, None), Options(games)
    if rules is None:
        runs = yield from war_simulation(decks, options)
        rows, call, drawn = runs.games, "war.simulate(", [plot.points, plot.wars]
        margins = (rows["points_one"] - rows["points_two"]).abs()
        notable = {
            "closest game": rows["wars"][margins == margins.min()].idxmax(),
            "biggest win": margins.idxmax(),
        }
    else:
        runs = yield from full_simulation(rules, decks, None, options)
        call = f"war.simulate_full(war.Rules({changed_options(rules)}), "
        drawn = [plot.lengths, plot.aces]
        rounds, outcomes = runs.games["rounds"], runs.games["outcome"]
        ended, cycles = rounds[outcomes.isin(["one", "two", "draw"])], rounds[outcomes == "cycle"]
        notable = (
            {"longest game": ended.idxmax(), "shortest game": ended.idxmin()} if len(ended) else {}
        )
        notable |= {"quickest cycle": cycles.idxmin()} if len(cycles) else {}

    table = runs.summary().rename_axis("quantity").reset_index()
    shown = table.map(
        lambda cell: cell.replace("_", " ") if isinstance(cell, str) else readable(cell)
    )
    lines = [
        f"runs = {call}games={len(runs):_}, seed={seed})",
        *(f"plot.{chart.__name__}(runs)" for chart in drawn),
    ]
    return Findings(
        f"{len(runs):,} games, seed {seed}.{_CANCELLED if runs.partial else ''}",
        table,
        shown.set_axis(["Quantity", "Estimate", "Standard error"], axis=1),
        [functools.partial(chart, runs) for chart in drawn],
        "\n".join(["from ddlab import plot, war", "", *lines, "runs.summary()"]),
        {name: functools.partial(runs.replay, row) for name, row in notable.items()},
    )
