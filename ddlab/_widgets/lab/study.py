"""What the lab asks of a study, and what a study hands back."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pandas as pd
from matplotlib.axes import Axes

from ddlab import war
from ddlab._run.tasks import Task
from ddlab._text.words import counted
from ddlab._widgets.common.kit import Action, Kit, Widget


class Chart(NamedTuple):
    draw: Callable[..., Axes]  # Called with ax=, unless it sizes itself.
    sizes_itself: bool = False


class Notable(NamedTuple):
    """A game worth watching."""

    name: str  # Such as "longest game".
    detail: str  # Its length or score, and which game of the seed it is.
    start: Callable[[], war.Game | war.FullGame]
    code: str  # An expression that starts the same game.


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Results, with the settings that gave them."""

    settings: str  # In words, apart from the games and the seed.
    games: int
    seed: int
    partial: bool
    table: pd.DataFrame  # In full, for download.
    shown: pd.DataFrame  # As text, for the screen.
    charts: Sequence[Chart]
    code: str
    games_of: str = ""  # Such as "for each pair".
    notes: Sequence[str] = ()
    notable: Sequence[Notable] = ()

    @property
    def headline(self) -> str:
        games = f"{counted(self.games, 'game')} {self.games_of}".strip()
        stopped = " Cancelled, so these results are partial." if self.partial else ""
        return f"{games}, seed {self.seed}.{stopped}"

    def labelled_table(self) -> pd.DataFrame:
        """The table, with its settings in the last columns."""
        return self.table.assign(
            games=self.games, seed=self.seed, partial=self.partial, settings=self.settings
        )


class Study(Protocol):
    controls: Widget | None  # Its own, beside the games and the seed that every study has.

    def task(self, games: int, seed: int) -> Task[Findings]:
        """Read the controls now. The task runs on another thread, and must not touch them."""


StudyMaker = Callable[[Kit, Action], Study]  # The action is for whenever a control changes.


def as_code(lines: Sequence[str]) -> str:
    """The lines inside a function, so that running them changes none of the user's variables."""
    body = textwrap.indent("\n".join(lines), "    ")
    return f"def same_as_the_lab():\n{body}\n\nsame_as_the_lab()"
