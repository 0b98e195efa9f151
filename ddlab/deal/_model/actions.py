"""What a contestant can do, and when."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

Phase = Literal["choose", "open", "call", "offer", "wager", "swap", "over"]
Action = Literal["no deal", "deal", "wager"]  # The answers to an offer.
ACTIONS: tuple[Action, ...] = get_args(Action)

# An array holds an action as its place in ACTIONS, so zeros stand for No Deal.
ActionCodes = NDArray[np.uint8]
NO_DEAL, DEAL, WAGER = ACTIONS.index("no deal"), ACTIONS.index("deal"), ACTIONS.index("wager")
