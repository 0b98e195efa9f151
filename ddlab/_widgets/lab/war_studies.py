"""The lab's studies of one-pass War and of full War."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ddlab import plot, war
from ddlab._core.estimates import readable
from ddlab._run.batches import Options
from ddlab._run.tasks import Task
from ddlab._text.words import counted
from ddlab._widgets.common.choices import PACKS, WarRuleControls, pack_in_words, war_rules_in_words
from ddlab._widgets.common.kit import Action, Kit
from ddlab._widgets.lab.study import Chart, Findings, Notable, as_code
from ddlab.war._cards.sources import Decks
from ddlab.war._full.rules import changed_options
from ddlab.war._full.simulate import full_simulation
from ddlab.war._one_pass.simulate import simulation
from ddlab.war._outcomes import ENDINGS
from ddlab.war._results import LENGTHS

Plots = Sequence[Callable[..., Axes]]


class OnePassStudy:
    def __init__(self, kit: Kit, changed: Action) -> None:
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self.controls = kit.box("dd-row", self._pack)

    def task(self, games: int, seed: int) -> Task[Findings]:
        return self._findings(self._pack.value, games, seed)

    @staticmethod
    def _findings(pack: war.Pack, games: int, seed: int) -> Task[Findings]:
        runs = yield from simulation(Decks(seed, None, pack), Options(games))
        rows = runs.games

        def notable(name: str, number: Any) -> Notable:
            score = f"{rows['points_one'][number]} to {rows['points_two'][number]}"
            return Notable(
                name,
                f"{score}, with {counted(rows['wars'][number], 'war')}: {_which(number, seed)}",
                functools.partial(war.Game, seed=seed, number=int(number), pack=pack),
                f"war.Game(seed={seed}, number={number}{pack_option(pack)})",
            )

        margins = (rows["points_one"] - rows["points_two"]).abs()
        table = _summary(runs)
        plots: Plots = [plot.points, plot.wars]
        return Findings(
            settings=_listed("War, once through the deck", pack_in_words(pack)),
            games=len(runs),
            seed=seed,
            partial=runs.partial,
            table=table,
            shown=_as_text(table),
            charts=_charts(plots, runs),
            code=_code(f"war.simulate(games={len(runs):_}, seed={seed}{pack_option(pack)})", plots),
            notable=[
                notable("closest game", rows["wars"][margins == margins.min()].idxmax()),
                notable("biggest win", margins.idxmax()),
            ],
        )


class FullWarStudy:
    def __init__(self, kit: Kit, changed: Action) -> None:
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self._rules = WarRuleControls(kit, changed)
        self.controls = kit.box("dd-column", kit.box("dd-row", self._pack), self._rules.root)

    def task(self, games: int, seed: int) -> Task[Findings]:
        return _full_war(self._rules.rules(), self._pack.value, games, seed)


def _full_war(rules: war.Rules, pack: war.Pack, games: int, seed: int) -> Task[Findings]:
    runs = yield from full_simulation(rules, Decks(seed, None, pack), None, Options(games))
    rules_code = f"war.Rules({changed_options(rules)})"
    rounds, outcomes = runs.games["rounds"], runs.games["outcome"]
    ended, cycles = rounds[outcomes.isin(ENDINGS)], rounds[outcomes == "cycle"]

    def notable(name: str, number: Any) -> Notable:
        return Notable(
            name,
            f"{counted(rounds[number], 'round')}: {_which(number, seed)}",
            functools.partial(war.FullGame, rules=rules, seed=seed, number=int(number), pack=pack),
            f"war.FullGame(rules={rules_code}, seed={seed}, number={number}{pack_option(pack)})",
        )

    games_to_watch, notes = [], []
    if len(ended):
        games_to_watch.append(notable("longest game", ended.idxmax()))
        games_to_watch.append(notable("shortest game", ended.idxmin()))
    if len(cycles):
        games_to_watch.append(notable("quickest cycle", cycles.idxmin()))
    if len(ended) < len(runs):
        notes.append(
            f"Only {len(ended):,} of the {len(runs):,} games ended. "
            "The charts and the mean lengths rest on those alone."
        )
    table, plots = _summary(runs), [plot.aces, plot.weight, plot.lengths] if len(ended) else []
    table["games_counted"] = [
        len(ended) if quantity in LENGTHS else len(runs) for quantity in table["quantity"]
    ]
    call = f"war.simulate_full({rules_code}, games={len(runs):_}, seed={seed}{pack_option(pack)})"
    return Findings(
        settings=f"Full War, {settings_in_words(rules, pack)}",
        games=len(runs),
        seed=seed,
        partial=runs.partial,
        table=table,
        shown=_as_text(table).assign(
            **{"Games counted": table["games_counted"].map("{:,}".format)}
        ),
        charts=_charts(plots, runs),
        code=_code(call, plots),
        notes=notes,
        notable=games_to_watch,
    )


def settings_in_words(rules: war.Rules, pack: war.Pack) -> str:
    return _listed(pack_in_words(pack), war_rules_in_words(rules)) or "with the default rules"


def pack_option(pack: war.Pack) -> str:
    """What the pack adds to the end of a call in Python."""
    return "" if pack == war.Pack() else f", pack=war.{pack!r}"


def _listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def _which(number: int, seed: int) -> str:
    return f"game {number} of seed {seed}"


def _summary(runs: war.Results | war.FullResults) -> pd.DataFrame:
    return runs.summary().rename_axis("quantity").reset_index()


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Quantity": table["quantity"].str.replace("_", " "),
            "Estimate": table["estimate"].map(readable),
            "Standard error": table["standard_error"].map(readable),
        }
    )


def _charts(plots: Plots, runs: object) -> list[Chart]:
    return [Chart(functools.partial(each, runs)) for each in plots]


def _code(call: str, plots: Plots) -> str:
    drawn = [f"plot.{each.__name__}(runs)" for each in plots]
    return as_code(
        ["from ddlab import plot, war", "", f"runs = {call}", *drawn, "return runs.summary()"]
    )
