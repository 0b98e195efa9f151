"""Compiles the simulations in the background, while the student reads the first page."""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress


def start() -> "subprocess.Popen[bytes] | None":
    """Start a process that fills the cache, and that ends with this one at the latest."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # With -P, a student's random.py is not loaded.
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=flags,
        )
    except OSError:  # The first simulation will compile for itself.
        return None
    atexit.register(_end, process)
    return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    with process:
        process.kill()  # The cache ignores a file that is half written.


def _simulations() -> list[Callable[..., object]]:
    """Between them these call every kernel, in the order in which a student meets them."""
    from functools import partial

    from ddlab import deal, war

    return [
        deal.simulate,
        partial(deal.simulate, banker=lambda view: view.median),
        partial(deal.simulate, player=deal.players.us),
        war.simulate,
        war.simulate_full,
        partial(war.simulate_full, war.Rules(reshuffle=True)),
        partial(war.simulate_full, war.Rules(pickup="seat", max_rounds=1)),
        partial(war.simulate_full, hands=([2], [3])),
    ]


def _compile_all() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(19)
    from ddlab._core.kernels import can_compile

    for simulate in _simulations() if can_compile() else ():
        os.write(1, b".")  # If the launcher was killed, its pipe is broken, and this ends the work.
        simulate(games=2, seed=0, progress=False)


if __name__ == "__main__":
    _compile_all()
