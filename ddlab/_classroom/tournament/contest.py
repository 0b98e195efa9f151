"""The result of a tournament."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

import pandas as pd

from ddlab._run.results import Report
from ddlab._text.files import FilePath
from ddlab._text.money import money, rounded
from ddlab._text.safe_csv import save_csv
from ddlab.deal import Rules

_SHOWN = ["rank", "score", "low", "high", "mean_rounds", "could rank"]


@dataclass(frozen=True, repr=False, eq=False)
class Tournament(Report):
    """Ranked entries, as returned by `deal.tournament`.

    Attributes:
        leaderboard: A table of the entries, best first. Each has a `name`, a `rank`, a `score` with
            its 95% interval from `low` to `high`, its mean `winnings`, `mean_rounds`, `deal_rate`
            and a `note`. Allowing for luck, its true rank lies from `best_rank` to `worst_rank`.
            `clear_of_next` says whether its lead over the next row is too large to be luck. For
            players, `optimal` is the score of the best possible play.
        failures: The `name` and `cause` of each entry that is not ranked.
        gaps: A row for each pair of entries: who is `ahead` and `behind`, the `gap` in score, its
            `p_value`, and whether it is `real`, meaning too large to be luck. The p-value allows
            for the number of pairs.
        benchmarks: Scores to compare with, on the same games. Players are compared with the best
            possible play, and bankers with a designed banker and the classic one.
        optimal: The exact certainty equivalent of optimal play, or None.
        notes: Sentences on how to read the result.
        title: Who played whom, and how they were scored.
        role: "player" or "banker".
        rules: The rules that were played.
        seed: The seed that gives these games again.
        partial: Whether you interrupted it before every entry had played.

    Example:
        >>> entries = {"Bold": deal.players.never, "Blank": lambda view, offer: None}
        >>> contest = deal.tournament(entries, rules=deal.Rules([1, 20, 100, 400]), seed=1)
        >>> contest.leaderboard["name"].tolist(), contest.failures["name"].tolist()
        (['Bold'], ['Blank'])
    """

    leaderboard: pd.DataFrame
    failures: pd.DataFrame
    gaps: pd.DataFrame
    benchmarks: pd.DataFrame
    optimal: float | None
    notes: list[str]
    title: str
    role: str
    rules: Rules
    seed: int
    partial: bool

    def to_csv(self, path: FilePath) -> None:
        """Write the leaderboard and then the failures to a CSV file.

        Text is written so that a spreadsheet cannot run it as a formula.

        Args:
            path: The file to write.
        """
        kinds = {name: object for name in self.leaderboard if name != "name"}  # Ranks stay whole.
        table = pd.concat([self.leaderboard.astype(kinds), self.failures], ignore_index=True)
        save_csv(table, path)

    def _report(self) -> tuple[str, pd.DataFrame]:
        lines = [self.title, *self.notes]
        if self.optimal is not None:
            exact = money(rounded(self.optimal), self.rules.currency)
            lines.insert(1, f"Optimal play is worth exactly {exact}. Its row is for these deals.")
        board = self.leaderboard.astype({"rank": str})
        spans = zip(board["best_rank"], board["worst_rank"], strict=True)
        board["could rank"] = [f"{a}" if a == b else f"{a} to {b}" for a, b in spans]
        marks = self.benchmarks.assign(name=[f"({name})" for name in self.benchmarks["name"]])
        rows = [marks.assign(**{"rank": "", "could rank": ""}), board]
        table = pd.concat([each for each in rows if len(each)] or [board])
        return "\n".join(lines), table.set_index("name").rename_axis(index=None)[_SHOWN]

    def _footnotes(self) -> list[str]:
        noted = self.leaderboard[self.leaderboard["note"] != ""]
        return [
            *(f"{row.name} is not ranked. {row.cause}" for row in self.failures.itertuples()),
            *(f"{row.name} is ranked. {row.note}" for row in noted.itertuples()),
        ]

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self._footnotes()])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(line)}</li>" for line in self._footnotes())
        return f'{super()._repr_html_()}<ul class="mathjax_ignore tex2jax_ignore">{items}</ul>'
