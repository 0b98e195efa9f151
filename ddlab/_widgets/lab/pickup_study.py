"""The lab's study of pick-ups in full War: each of one's rules against each of two's."""

import dataclasses
import functools
import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ddlab import war
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import Z_95, wilson_interval
from ddlab._run.batches import Options
from ddlab._run.tasks import Task, part, stoppable
from ddlab._widgets.common.choices import PACKS, PICKUPS, WarRuleControls, pickup_in_words
from ddlab._widgets.common.kit import Action, Chips, Kit
from ddlab._widgets.lab.study import Chart, Findings, as_code
from ddlab._widgets.lab.war_studies import pack_option, settings_in_words
from ddlab.plot import _style as style
from ddlab.war._cards.sources import Decks
from ddlab.war._full.pickups import Pickup
from ddlab.war._full.rules import changed_options
from ddlab.war._full.simulate import full_simulation

Pair = tuple[Pickup, Pickup]
_FIRST_CHOSEN = {
    "One picks up": ["in random order", "winner's first", "highest first", "lowest first"],
    "Two picks up": ["in random order", "highest first"],
}
_COUNTS = {
    "one_wins": "One wins",
    "two_wins": "Two wins",
    "draw": "Draws",
    "cycle": "Cycles",
    "capped": "Capped",
}
_MANY_LEFT_OUT = 0.01  # From this share of a pair's games, the chart says so beside its dot.


class PickupStudy:
    def __init__(self, kit: Kit, changed: Action) -> None:
        self._chips = {
            row: Chips(kit, PICKUPS, first, changed, several=True)
            for row, first in _FIRST_CHOSEN.items()
        }
        self._pack = kit.dropdown("Pack", PACKS, changed)
        self._rules = WarRuleControls(kit, changed, show_pickups=False)
        rows = [(kit.html("dd-caption", row), chips.root) for row, chips in self._chips.items()]
        self.controls = kit.box(
            "dd-column",
            kit.box("dd-settings", *itertools.chain(*rows)),
            kit.box("dd-row", self._pack, self._rules.root),
        )

    def task(self, games: int, seed: int) -> Task[Findings]:
        ones, twos = ([PICKUPS[label] for label in chips.chosen] for chips in self._chips.values())
        if not (ones and twos):
            raise DdlabError("Choose at least one way of picking up for each player.")
        pairs = [(one, two) for two in twos for one in ones]
        return _head_to_head(pairs, self._rules.rules(), self._pack.value, games, seed)


def _head_to_head(
    pairs: Sequence[Pair], rules: war.Rules, pack: war.Pack, games: int, seed: int
) -> Task[Findings]:
    runs = yield from _play(pairs, rules, Decks(seed, None, pack), games)
    table, played = _table(runs), len(runs[pairs[0]])
    notes = [
        "Every pair plays the same deals. One's share is of the games that somebody won. "
        "It leaves out draws, cycles (proved to go on for ever) and capped games "
        f"(stopped after {rules.max_rounds:,} rounds, with the end unknown)."
    ]
    if len(runs) < len(pairs):
        notes.append(f"Only {len(runs)} of the {len(pairs)} pairs played these games.")
    return Findings(
        settings=f"Pick-ups in full War, {settings_in_words(rules, pack)}",
        games=played,
        games_of="for each pair",
        seed=seed,
        partial=played < games or len(runs) < len(pairs),
        table=table,
        shown=_as_text(table),
        charts=[Chart(functools.partial(_chart, table), sizes_itself=True)],
        code=_code(list(runs), rules, pack, played, seed),
        notes=notes,
    )


def _play(
    pairs: Sequence[Pair], rules: war.Rules, decks: Decks, games: int
) -> Task[dict[Pair, war.FullResults]]:
    """After an interrupt, the pairs that had finished, or else what there is of the first."""
    runs: dict[Pair, war.FullResults] = {}
    options = Options(games, keep_games=False)
    try:
        for place, pair in enumerate(stoppable(pairs)):
            task = full_simulation(dataclasses.replace(rules, pickup=pair), decks, None, options)
            run = yield from part(task, place, len(pairs))
            if not (run.partial and runs):
                runs[pair] = run
            if run.partial:
                break
    except KeyboardInterrupt:
        if not runs:
            raise
    return runs


def _table(runs: dict[Pair, war.FullResults]) -> pd.DataFrame:
    counts = [run.summary()["estimate"][list(_COUNTS)] * len(run) for run in runs.values()]
    index = pd.MultiIndex.from_tuples(list(runs), names=["one", "two"])
    table = pd.DataFrame(counts, index).round().astype(int).reset_index()
    won = table["one_wins"] + table["two_wins"]
    share = table["one_wins"] / won  # With no winner at all, the share and its interval are NaN.
    low, high = wilson_interval(share.to_numpy(), won.to_numpy())
    return table.assign(one_share=share, low=low, high=high)


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    shares = [
        "nobody won" if np.isnan(share) else f"{share:.1%} ({low:.1%} to {high:.1%})"
        for share, low, high in table[["one_share", "low", "high"]].to_numpy()
    ]
    return pd.DataFrame(
        {
            "One picks up": table["one"].map(pickup_in_words),
            "Two picks up": table["two"].map(pickup_in_words),
            "One's share (95%)": shares,
            **{heading: table[name].map("{:,}".format) for name, heading in _COUNTS.items()},
        }
    )


def _chart(table: pd.DataFrame) -> Axes:
    """A row for each pair, in the table's order, with a colour for each of two's rules."""
    ax = style.axes(None, height=2.0 + 0.27 * len(table))
    for index, two in enumerate(table["two"].unique()):
        rows = table[table["two"] == two]
        share = rows["one_share"]
        margins = [share - rows["low"], rows["high"] - share]
        look = style.series_style(index)
        ax.errorbar(
            share, rows.index, xerr=margins, ls="", capsize=3, label=pickup_in_words(two), **look
        )
    games = table[list(_COUNTS)].sum(axis="columns")
    left_out = 1 - (table["one_wins"] + table["two_wins"]) / games
    for row, share in enumerate(left_out):
        if share >= _MANY_LEFT_OUT:
            words = f" {np.floor(1000 * share + 1e-9) / 10:g}% had no winner"
            ax.text(1, row, words, transform=ax.get_yaxis_transform(), va="center", size="small")
    ax.axvline(0.5, color=style.GREY, lw=1, ls=":")
    ax.set_yticks(table.index, table["one"].map(pickup_in_words))
    ax.set_ylim(len(table) - 0.5, -0.5)
    style.percent_ticks(ax.xaxis)
    ax.figure.legend(title="Two picks up", loc="outside lower center", ncols=3, frameon=False)
    title, x = "Head to head, with 95% intervals", "One's share of the games that somebody won"
    return style.finished(ax, title, x, "One picks up", grid="both")


def _code(pairs: Sequence[Pair], rules: war.Rules, pack: war.Pack, games: int, seed: int) -> str:
    options = ", ".join(filter(None, ["pickup=(one, two)", changed_options(rules)]))
    return as_code(
        [
            "import pandas as pd",
            "from ddlab import war",
            "",
            "pairs = [",
            *(f"    {pair!r}," for pair in pairs),
            "]",
            "rows = []",
            "for one, two in pairs:",
            f"    rules = war.Rules({options})",
            f"    runs = war.simulate_full(rules, games={games:_}, seed={seed}{pack_option(pack)}, "
            "keep_games=False)",
            f"    shares = runs.summary()['estimate'][{list(_COUNTS)}]",
            "    rows.append({'one': one, 'two': two, **(shares * len(runs)).round().astype(int)})",
            "table = pd.DataFrame(rows)",
            "wins, losses = table['one_wins'], table['two_wins']",
            "won = wins + losses",
            "table['one_share'] = wins / won",
            f"z = {Z_95}  # For Wilson's 95% interval.",
            "margin = z * (wins * losses / won + z**2 / 4) ** 0.5",
            "table['low'] = (wins + z**2 / 2 - margin) / (won + z**2)",
            "table['high'] = (wins + z**2 / 2 + margin) / (won + z**2)",
            "return table",
        ]
    )
