"""Learn probability by playing Deal or No Deal and War.

import ddlab
ddlab.play()                          # play either game in a notebook cell
ddlab.lab()                           # simulations behind sliders
from ddlab import deal, war, plot     # engines, simulations and charts
"""

import importlib
import sys
from typing import TYPE_CHECKING, Any

from ddlab._core.errors import BadFile, DdlabError, ExecutorFailed, IllegalMove

__version__ = "0.2.0"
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

_HOMES = {
    "Board": "ddlab._widgets.common.cells",
    "from_lab": "ddlab._widgets.lab.own",
    "lab": "ddlab._widgets.lab.lab",
    "play": "ddlab._widgets.play",
    "save_csv": "ddlab._text.safe_csv",
}


def __getattr__(name: str) -> Any:
    # Loading on first use keeps `import ddlab` and `ddlab --help` quick.
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    if name in __all__:
        return importlib.import_module(f"ddlab.{name}")
    raise AttributeError(f"module 'ddlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
