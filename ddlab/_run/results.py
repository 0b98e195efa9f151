"""What the results of both games share: how they print, and the facts of any simulation."""

from abc import ABC, abstractmethod
from html import escape
from typing import Generic

import pandas as pd

from ddlab._core.estimates import readable
from ddlab._run.batches import Played, T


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


class Simulated(Report, Generic[T]):
    """The games of one simulation."""

    def __init__(self, played: Played[T], seed: int) -> None:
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
