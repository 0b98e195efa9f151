"""What the lab asks of a study, and what a study hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pandas as pd

from ddlab._text.words import counted
from ddlab._widgets.common.kit import Action, Kit, Widget
from ddlab._widgets.lab.script import StudyScript


class NotableGame(NamedTuple):
    name: str  # Such as "longest game".
    detail: str  # Its length or score, and which game of the seed it is.
    code: str  # An expression that starts it.


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Results, with the settings and the script that gave them."""

    script: StudyScript
    settings: str  # In words, apart from the games and the seed.
    partial: bool
    table: pd.DataFrame  # In full, for download.
    shown: pd.DataFrame  # As text, for the screen.
    games_of: str = ""  # Such as "for each pair".
    notes: Sequence[str] = ()
    notable: Sequence[NotableGame] = ()

    @property
    def headline(self) -> str:
        games = f"{counted(self.script.games, 'game')} {self.games_of}".strip()
        stopped = " Cancelled, so these results are partial." if self.partial else ""
        return f"{games}, seed {self.script.seed}.{stopped}"

    def labelled_table(self) -> pd.DataFrame:
        """The table, with its settings in the last columns."""
        games, seed = self.table.get("games", self.script.games), self.script.seed
        return self.table.assign(
            games=games, seed=seed, partial=self.partial, settings=self.settings
        )


class Study(Protocol):
    controls: Widget  # Its own, beside the games and the seed that every study has.
    first_games: int

    def run(self, script: StudyScript) -> Findings:
        """This runs on another thread, and may only read the controls. A change drops the run."""


StudyMaker = Callable[[Kit, Action], Study]  # The action is for whenever a control changes.
