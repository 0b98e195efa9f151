"""Offers from real shows: the table that holds them, and its file."""

from __future__ import annotations

import re
from typing import Any

import pandas as pd

from ddlab._core import checks, files
from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._core.files import FilePath
from ddlab._core.tables import Row, read_rows
from ddlab.deal._board.amounts import (
    LARGEST_AMOUNT,
    MOST_CASES,
    mean_of,
)
from ddlab.deal._board.numerals import CURRENCY, Numeral, decimal_mark, not_a_number, numeral

_NEEDED = ("game", "round", "remaining", "offer")
_DECISIONS = {
    **dict.fromkeys(["deal", "d", "yes", "y", "true", "1"], "deal"),
    **dict.fromkeys(["nodeal", "nd", "no", "n", "false", "0"], "no deal"),
    "": None,
}


def read_offers(path: FilePath) -> pd.DataFrame:
    """Read a CSV file of real offers, with the columns game, round, remaining, offer, decision.

    `remaining` lists the amounts left, the player's own included, with spaces between them.
    `decision` may be left out. The result adds the `mean` left, and the offer's `share` of it.

    Args:
        path: The file's name.

    Example:
        >>> with open("offers.csv", "w") as file:
        ...     print("game,round,remaining,offer", "Ann,1,1 99 200,25", sep="\\n", file=file)
        >>> deal.read_offers("offers.csv")[["game", "mean", "share"]]
          game   mean  share
        0  Ann  100.0   0.25
    """
    name = str(path)
    rows = read_rows(files.read_text(path), name, _NEEDED)
    known: dict[str, Numeral] = {}  # The same few amounts fill thousands of cells.

    def written(text: str, line: int) -> Numeral:
        if text not in known:
            if (found := numeral(text, line)) is None:
                raise not_a_number(text, name, line)
            if not all(0 <= value <= LARGEST_AMOUNT for value in found.values.values()):
                cause = f"{brief(text)} is out of range. Use amounts from 0 to {LARGEST_AMOUNT:,}."
                raise BadFile(cause, name, line)
            known[text] = found
        return known[text]

    amounts = [[written(text, row.line) for text in _amount_texts(row, name)] for row in rows]
    # A spreadsheet rewrites the offers in its own style but leaves the lists alone, so the two
    # may differ. One that separates cells with semicolons does so because it has decimal commas.
    offers = [written(row.cells["offer"], row.line) for row in rows]
    offer_mark = decimal_mark(offers, name, points_group=rows[0].separator == ";")
    list_mark = decimal_mark([each for left in amounts for each in left], name)

    records: dict[tuple[str, int], dict[str, Any]] = {}
    for row, left, offer in zip(rows, amounts, offers, strict=True):
        game, number = row.cells["game"], _round(row, name)
        if not game:
            raise BadFile("the game cell is empty. Name the game on every row.", name, row.line)
        if (game, number) in records:
            cause = f"game {brief(game)} has round {number} twice. Remove one of the rows."
            raise BadFile(cause, name, row.line)
        remaining = tuple(sorted(each.values[list_mark] for each in left))
        records[game, number] = {
            "game": game,
            "round": number,
            "remaining": remaining,
            "offer": offer.values[offer_mark],
            "decision": _decision(row, name),
            "mean": mean_of(remaining),
        }
    table = pd.DataFrame(records.values())
    return table.assign(share=table["offer"] / table["mean"])


def _amount_texts(row: Row, name: str) -> list[str]:
    cell = re.sub(
        rf"(?<![0-9])({CURRENCY}) +(?=[0-9])", r"\1", row.cells["remaining"].strip("[]()")
    )
    texts = [text.rstrip(",") for text in re.split(r"[ \t\n;|]+", cell)]
    if len(texts) == 1:
        texts = cell.split(",")
    texts = [text for text in texts if not re.fullmatch(f"{CURRENCY}?", text)]
    if not 2 <= len(texts) <= MOST_CASES or "000" in texts:
        cause = f"remaining must list 2 to {MOST_CASES} amounts, with spaces only between them."
        raise BadFile(cause, name, row.line)
    return texts


def _round(row: Row, name: str) -> int:
    if number := row.whole_number("round", MOST_CASES - 1):
        return number
    cause = f"the round is {brief(row.cells['round'])}. Use a whole number from 1 to 99."
    raise BadFile(cause, name, row.line)


def _decision(row: Row, name: str) -> str | None:
    written = row.cells.get("decision", "")
    word = re.sub(r"[\s_-]", "", written.lower())
    if word not in _DECISIONS:
        raise BadFile(f"the decision is {brief(written)}. Use deal or no deal.", name, row.line)
    return _DECISIONS[word]


def checked_offers(offers: pd.DataFrame) -> pd.DataFrame:
    """The offers in playing order, with their share of the mean."""
    checks.instance("offers", offers, pd.DataFrame, 'deal.read_offers("offers.csv")')
    if offers.empty or not set(_NEEDED) <= set(offers.columns):
        raise DdlabError(f"offers needs some rows, and the columns {', '.join(_NEEDED)}.")
    try:
        ordered = offers.sort_values(["game", "round"], kind="stable", ignore_index=True)
        ordered = ordered.astype({"round": int, "offer": float})
        means = ordered["remaining"].map(lambda remaining: mean_of(sorted(remaining)))
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise DdlabError(
            "Each row needs a round, an offer and a list of the remaining amounts, all as numbers. "
            "Read the file with deal.read_offers."
        ) from error
    if not ((means > 0) & (ordered["offer"] >= 0)).all():
        raise DdlabError("Some rows have no offer, or nothing left to win. Leave them out.")
    return ordered.assign(share=ordered["offer"] / means)
