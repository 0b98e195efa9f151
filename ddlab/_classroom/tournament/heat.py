"""What is sent to an entry's process, and what comes back."""

import io
import random
from typing import Any, Literal, NamedTuple

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation.results import Results

Role = Literal["player", "banker"]


class Entry(NamedTuple):
    kind: Literal["function", "script", "notebook"]
    content: bytes  # The pickled function or list of cells, or a script in UTF-8.
    file: str = ""


class Heat(NamedTuple):
    """One entry's games against the opponent, and their limits."""

    entry: Entry
    role: Role
    opponent: bytes  # A pickle, so that every entry meets it as it was at the start.
    rules: Rules
    games: int
    seed: int
    seconds: float
    megabytes: int


class Finish(NamedTuple):
    """The games of an entry that played them all."""

    winnings: Floats
    mean_rounds: float
    deal_rate: float
    note: str = ""
    is_fast: bool = True


def finish_of(runs: Results) -> Finish:
    rounds, dealt = (float(runs.games[column].mean()) for column in ("last_round", "dealt"))
    return Finish(np.array(runs.games["winnings"], float), rounds, dealt, is_fast=not runs.note)


class Failure(NamedTuple):
    cause: str


def pickled(function: object) -> bytes:
    """A function in a form that another process can load, even if it was typed in a cell."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            # `from random import random` must draw from the generator that is seeded there, and
            # not from a copy of this process's.
            for module in "random", "numpy.random":
                if value is global_generator(module):
                    return global_generator, (module,)
            return super().reducer_override(value)

    Pickler(stream := io.BytesIO()).dump(function)
    return stream.getvalue()


def global_generator(module: str) -> Any:
    draw: Any = random.random if module == "random" else np.random.random
    return draw.__self__
