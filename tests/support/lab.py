"""Running the lab from a test, and reading what it shows."""

import asyncio
import functools
import html
import io
import re

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from ddlab._widgets.lab import screen as lab_screen


def in_a_notebook(test):
    """Runs the test with an event loop, as a kernel has."""

    @functools.wraps(test)
    def run(**fixtures):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(lab_screen, "_SETTLE_SECONDS", 0)
            patch.setattr(lab_screen, "_LOOK_SECONDS", 0.01)
            asyncio.run(asyncio.wait_for(test(**fixtures), 300))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def results(screen):
    await until(lambda: screen.has("Run") and "Stopping…" not in screen.text)
    return pd.read_csv(io.BytesIO(screen.download("Download CSV").encode()), encoding="utf-8-sig")


def shown_code(screen):
    return [html.unescape(code) for code in re.findall("<pre.*?>(.*?)</pre>", screen.markup, re.S)]


def assert_the_code_gives(table, screen, column="winnings"):
    theirs = dict.fromkeys(["bankers", "players", "rules", "table", "runs", "deal", "plot"])
    variables = dict(theirs)
    *lines, last = shown_code(screen)[-1].split("\n")
    exec("\n".join(lines), variables)
    again = eval(last, variables)
    plt.close("all")
    assert again[column].tolist() == pytest.approx(table[column].tolist(), rel=1e-12, nan_ok=True)
    assert theirs.items() <= variables.items()
