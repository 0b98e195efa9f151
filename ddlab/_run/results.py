"""What the results of both games share: how they print, and the facts of any simulation."""

from abc import ABC, abstractmethod
from html import escape

import pandas as pd

from ddlab._core.estimates import Estimate, readable
from ddlab._run.batches import Played
from ddlab._run.tally import Tally


class Report(ABC):
    """A result that shows as a headline over a table, in a terminal or a cell."""

    @abstractmethod
    def _report(self) -> tuple[str, pd.DataFrame]:
        """The headline and the table."""

    def __repr__(self) -> str:
        headline, table = self._report()
        return f"{headline}\n{table.to_string(float_format=readable)}"

    def _repr_html_(self) -> str:
        headline, table = self._report()
        lines = escape(headline).replace("\n", "<br>")
        body = table.to_html(float_format=readable, border=0)
        # Two dollar signs would otherwise be set as mathematics.
        return f'<div class="mathjax_ignore tex2jax_ignore"><p>{lines}</p>{body}</div>'


class Simulated(Report):
    """The games of one simulation."""

    def __init__(self, played: Played, seed: int) -> None:
        self._played, self._seed = played, seed

    def __len__(self) -> int:
        return len(self._played)

    @property
    def seed(self) -> int:
        """The seed that gives these games again."""
        return self._seed

    @property
    def partial(self) -> bool:
        """Whether you interrupted the simulation before its end."""
        return self._played.partial

    @property
    def _tally(self) -> Tally:
        return self._played.tally

    @abstractmethod
    def _estimates(self) -> dict[str, Estimate]:
        """The rows of the summary."""

    def summary(self) -> pd.DataFrame:
        """The chances and means that sum these games up, with their standard errors."""
        rows = {name: (each.mean, each.standard_error) for name, each in self._estimates().items()}
        return pd.DataFrame([*rows.values()], [*rows], ["estimate", "standard_error"])
