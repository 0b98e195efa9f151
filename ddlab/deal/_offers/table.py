"""Offers from real shows: reading them, and scoring a banker against them."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks, files
from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._core.tables import Row, read_rows
from ddlab.deal._board.file import LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._board.numerals import CURRENCY, Numeral, decimal_mark, not_a_number, numeral
from ddlab.deal._model.view import Floats, View, mean_of
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy

_NEEDED = ("game", "round", "remaining", "offer")
_DECISIONS = {
    **dict.fromkeys(["deal", "d", "yes", "y", "true", "1"], "deal"),
    **dict.fromkeys(["nodeal", "nd", "no", "n", "false", "0"], "no deal"),
    "": None,
}


def read_offers(path: files.FilePath) -> pd.DataFrame:
    """Read a CSV file of real offers, with the columns game, round, remaining, offer, decision.

    `remaining` lists the amounts left, the player's own included, with spaces between them.
    `decision` may be left out. The result adds the `mean` left, and the offer's `share` of it.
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


def relative_errors(banker: BankerFunction, offers: pd.DataFrame, rounds: int) -> Floats:
    """(predicted - real) / real for each of `checked_offers`; NaN where the real offer was 0."""
    last = offers.groupby("game")["offer"].shift(fill_value=0.0)
    rows = zip(offers["remaining"], offers["round"], last, strict=True)
    views = (View(left, round=r, rounds=rounds, last_offer=before) for left, r, before in rows)
    predicted = np.array([ask_banker(banker, view) for view in views])
    real = offers["offer"].where(offers["offer"] > 0).to_numpy(float)
    return np.asarray((predicted - real) / real)


def score(
    banker: BankerFunction, offers: pd.DataFrame, *, rounds: int | None = None
) -> pd.DataFrame:
    """How close a banker comes to real offers, in each round and over "all".

    `median_error` is the typical miss as a share of the real offer, and `median_bias` the same
    with its sign: above 0 is too generous. `rounds` is the length of the show, by default one more
    than the last round with an offer. The banker's `view.luck` is always 0.5.
    """
    check_strategy("banker", banker)
    offers = checked_offers(offers)
    least = int(offers["round"].max()) + 1
    rounds = least if rounds is None else checks.whole_number("rounds", rounds, least)
    errors = pd.Series(relative_errors(banker, offers, rounds))
    groups: dict[Any, Any] = {**dict(list(errors.groupby(offers["round"]))), "all": errors}
    return pd.DataFrame(
        [(each.count(), each.abs().median(), each.median()) for each in groups.values()],
        index=pd.Index(list(groups), name="round"),
        columns=["offers", "median_error", "median_bias"],
    )
