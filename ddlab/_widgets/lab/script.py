"""A study's Python. The lab runs each line, and then shows the lines that it ran."""

import functools
import re
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from ddlab._widgets.common.choices import evaluated
from ddlab._widgets.lab.own import from_lab


class Chart(NamedTuple):
    draw: Callable[..., Axes]  # Called with ax=, unless it sizes itself.
    sizes_itself: bool


class StudyScript:
    """Its lines may use `games` and `seed`. After Cancel, set `games` to those that were played."""

    def __init__(self, games: int, seed: int) -> None:
        self.games, self.seed = games, seed
        self.charts: list[Chart] = []
        self._values: dict[str, Any] = {"from_lab": from_lab, "pd": pd}
        self._lines: list[str] = []

    def let(self, name: str, code: str) -> Any:
        """Run the line `name = code`, and return the value. A user's text must come by `repr`."""
        self._values[name] = evaluated(code, games=self.games, seed=self.seed, **self._values)
        self._lines.append(f"{name} = {code}")
        return self._values[name]

    def continued(self) -> "StudyScript":
        """A copy to add lines to, without running these again."""
        script = StudyScript(self.games, self.seed)
        script._values, script._lines = dict(self._values), list(self._lines)
        return script

    def take_back(self) -> None:
        """Leave out the last line, whose result is not used."""
        self._lines.pop()

    def draw(self, chart: Callable[..., Axes], name: str, *, sizes_itself: bool = False) -> None:
        """Add a chart from `ddlab.plot`, of the value with this name."""
        self.charts.append(Chart(functools.partial(chart, self._values[name]), sizes_itself))
        self._lines.append(f"plot.{chart.__name__}({name})")

    def __str__(self) -> str:
        """The lines inside a function, so that they change none of the user's variables."""
        lines = "\n".join([f"games, seed = {self.games:_}, {self.seed}", *self._lines])
        used = sorted(set(re.findall(r"\b(deal|from_lab|plot|war)[.(]", lines)))
        pandas = "import pandas as pd\n" * ("= pd." in lines)
        body = f"{pandas}from ddlab import {', '.join(used)}\n\n{lines}\nreturn table"
        return f"def same_as_the_lab():\n{textwrap.indent(body, '    ')}\n\nsame_as_the_lab()"
