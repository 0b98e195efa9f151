"""Learn probability by playing Deal or No Deal and War.

import ddlab
ddlab.play()                          # play either game in a notebook cell
ddlab.lab()                           # simulations behind sliders
from ddlab import deal, war, plot     # engines, simulations and charts
"""

import importlib
import sys
from typing import TYPE_CHECKING

from ddlab._core.errors import BadFile, DdlabError, ExecutorFailed, IllegalMove
from ddlab._core.lazy import on_first_use

__version__ = "0.3.0"
__all__ = [
    "BadFile",
    "Board",
    "DdlabError",
    "ExecutorFailed",
    "IllegalMove",
    "deal",
    "exercises",
    "from_lab",
    "lab",
    "play",
    "plot",
    "save_csv",
    "war",
]

if TYPE_CHECKING:
    from ddlab import deal, exercises, plot, war
    from ddlab._text.safe_csv import save_csv
    from ddlab._widgets.common.cells import Board
    from ddlab._widgets.lab.lab import lab
    from ddlab._widgets.lab.own import from_lab
    from ddlab._widgets.play import play

if "ipykernel" in sys.modules:  # The course's sliders need this too, and may precede any board.
    importlib.import_module("ddlab._widgets.common.compat")

# Loading on first use keeps `import ddlab` and `ddlab --help` quick.
_HOMES = {
    **{name: f"ddlab.{name}" for name in ("deal", "exercises", "plot", "war")},
    "Board": "ddlab._widgets.common.cells",
    "from_lab": "ddlab._widgets.lab.own",
    "lab": "ddlab._widgets.lab.lab",
    "play": "ddlab._widgets.play",
    "save_csv": "ddlab._text.safe_csv",
}
__getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
