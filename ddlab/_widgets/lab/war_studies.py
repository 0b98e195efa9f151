"""The lab's studies of War: one pass, the full game, and its pick-ups head to head."""

import math
from typing import Any

import pandas as pd

from ddlab import plot, war
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import readable
from ddlab._text.words import counted
from ddlab._widgets.common.choices import (
    PACKS,
    PICKUPS,
    WarRuleControls,
    pack_in_words,
    pickup_in_words,
    war_rules_in_words,
)
from ddlab._widgets.common.kit import Action, Chips, Kit
from ddlab._widgets.lab.script import StudyScript
from ddlab._widgets.lab.study import Findings, NotableGame
from ddlab.war._full.rules import changed_options

_FIRST_PICKUPS = {
    "One picks up": ["in random order", "winner's first", "highest first", "lowest first"],
    "Two picks up": ["in random order", "highest first"],
}
_OUTCOMES = {
    "one_wins": "One wins",
    "two_wins": "Two wins",
    "draw": "Draws",
    "cycle": "Cycles",
    "capped": "Capped",
}


class OnePassStudy:
    first_games = 10_000

    def __init__(self, kit: Kit, changed: Action) -> None:
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self.controls = kit.box("dd-row", self._pack)

    def run(self, script: StudyScript) -> Findings:
        pack, seed = self._pack.value, script.seed
        runs = script.let("runs", f"war.simulate(games=games, seed=seed{_pack_option(pack)})")
        table, rows = _summary(script, runs), runs.games
        script.draw(plot.points, "runs")
        script.draw(plot.wars, "runs")

        def notable(name: str, number: int) -> NotableGame:
            one, two, wars = rows.loc[number, ["points_one", "points_two", "wars"]]
            return NotableGame(
                name,
                f"{one} to {two}, with {counted(wars, 'war')}: game {number} of seed {seed}",
                f"war.Game(seed={seed}, number={number}{_pack_option(pack)})",
            )

        margins = (rows["points_one"] - rows["points_two"]).abs()
        return Findings(
            script=script,
            settings=_listed("War, once through the deck", pack_in_words(pack)),
            partial=runs.partial,
            table=table,
            shown=_summary_as_text(table),
            notable=[
                notable("closest game", rows["wars"][margins == margins.min()].idxmax()),
                notable("biggest win", margins.idxmax()),
            ],
        )


class FullWarStudy:
    first_games = 10_000

    def __init__(self, kit: Kit, changed: Action) -> None:
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self._rules = WarRuleControls(kit, changed)
        self.controls = kit.box("dd-column", kit.box("dd-row", self._pack), self._rules.root)

    def run(self, script: StudyScript) -> Findings:
        pack, seed, rules_code = self._pack.value, script.seed, _code(self._rules.rules())
        rules, option = script.let("rules", rules_code), _pack_option(pack)
        runs = script.let("runs", f"war.simulate_full(rules, games=games, seed=seed{option})")
        table, rounds, outcomes = _summary(script, runs), runs.games.rounds, runs.games.outcome
        ended, cycles = rounds[~outcomes.isin(["cycle", "capped"])], rounds[outcomes == "cycle"]

        def notable(name: str, number: int) -> NotableGame:
            return NotableGame(
                name,
                f"{counted(rounds[number], 'round')}: game {number} of seed {seed}",
                f"war.FullGame(rules={rules_code}, seed={seed}, number={number}{option})",
            )

        games_to_watch, notes = [], []
        if len(ended):
            games_to_watch.append(notable("longest game", ended.idxmax()))
            games_to_watch.append(notable("shortest game", ended.idxmin()))
            for chart in plot.aces, plot.weight, plot.lengths:
                script.draw(chart, "runs")
        if len(cycles):
            games_to_watch.append(notable("quickest cycle", cycles.idxmin()))
        if len(ended) < len(runs):
            notes.append(
                f"Only {len(ended):,} of the {len(runs):,} games ended. "
                "The charts and the mean lengths rest on those alone."
            )
        counts = [len(runs) if row in _OUTCOMES else len(ended) for row in table["quantity"]]
        return Findings(
            script=script,
            settings=f"Full War, {_in_words(rules, pack)}",
            partial=runs.partial,
            table=table.assign(games_counted=counts),
            shown=_summary_as_text(table).assign(**{"Games counted": [f"{n:,}" for n in counts]}),
            notes=notes,
            notable=games_to_watch,
        )


class PickupStudy:
    first_games = 10_000

    def __init__(self, kit: Kit, changed: Action) -> None:
        self._chips = {
            row: Chips(kit, PICKUPS, first, changed, several=True)
            for row, first in _FIRST_PICKUPS.items()
        }
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self._rules = WarRuleControls(kit, changed, show_pickups=False)
        self.controls = kit.box(
            "dd-column", kit.captioned(self._chips), kit.box("dd-row", self._pack, self._rules.root)
        )

    def run(self, script: StudyScript) -> Findings:
        one, two = ([PICKUPS[label] for label in chips.chosen] for chips in self._chips.values())
        if not (one and two):
            raise DdlabError("Choose at least one way of picking up for each player.")
        pack, rules = self._pack.value, script.let("rules", _code(self._rules.rules()))
        script.let("one", repr(one))
        script.let("two", repr(two))
        options = f"one=one, two=two, games=games, seed=seed{_pack_option(pack)}"
        table = script.let("table", f"war.compare_pickups(rules, {options})")
        partial = table.attrs["partial"]
        script.games, notes = int(table["games"].iloc[0]), []
        if (rows := len(table)) < (pairs := len(one) * len(two)):
            table = script.let("table", f"table.head({rows})  # The rest were cancelled.")
            notes.append(f"Only {rows} of the {pairs:,} pairs played these games.")
        script.draw(plot.pickups, "table", sizes_itself=True)
        return Findings(
            script=script,
            settings=f"Pick-ups in full War, {_in_words(rules, pack)}",
            games_of="for each pair",
            partial=partial,
            table=table,
            shown=_pickups_as_text(table),
            notes=[
                "Every pair plays the same deals. One's share is of the games that somebody won. "
                "It leaves out draws, cycles (proved to go on for ever) and capped games "
                f"(stopped after {rules.max_rounds:,} rounds, with the end unknown).",
                *notes,
            ],
        )


def _code(rules: war.Rules) -> str:
    return f"war.Rules({changed_options(rules)})"


def _pack_option(pack: war.Pack) -> str:
    """What the pack adds to the end of a call in Python."""
    return "" if pack == war.Pack() else f", pack=war.{pack!r}"


def _in_words(rules: war.Rules, pack: war.Pack) -> str:
    return _listed(pack_in_words(pack), war_rules_in_words(rules)) or "with the default rules"


def _listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def _summary(script: StudyScript, runs: war.Results | war.FullResults) -> Any:
    script.games = len(runs)
    return script.let("table", "runs.summary()").rename_axis("quantity").reset_index()


def _summary_as_text(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Quantity": table["quantity"].str.replace("_", " "),
            "Estimate": table["estimate"].map(readable),
            "Standard error": table["standard_error"].map(readable),
        }
    )


def _pickups_as_text(table: pd.DataFrame) -> pd.DataFrame:
    shares = [
        "nobody won" if math.isnan(share) else f"{share:.1%} ({low:.1%} to {high:.1%})"
        for share, low, high in table[["one_share", "low", "high"]].to_numpy()
    ]
    return pd.DataFrame(
        {
            "One picks up": table["one"].map(pickup_in_words),
            "Two picks up": table["two"].map(pickup_in_words),
            "One's share (95%)": shares,
            **{heading: table[name].map("{:,}".format) for name, heading in _OUTCOMES.items()},
        }
    )
