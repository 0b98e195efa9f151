"""`read_offers`: from a file or a DataFrame to the offers table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import BadFile, brief, warn
from ddlab._core.money import money
from ddlab._core.words import counted
from ddlab._text.files import FilePath
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._offers.reading.case_rows import offers_by_case
from ddlab.deal._offers.reading.grids import FRAME_NAME, as_text, grids_of
from ddlab.deal._offers.reading.headings import checked_columns, find_headings
from ddlab.deal._offers.reading.offer_rows import offers_by_row
from ddlab.deal._offers.reading.rows import Offer, Rows, Unusable


def read_offers(
    path: FilePath | pd.DataFrame,
    *,
    rules: Rules | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
) -> pd.DataFrame:
    """Read real offers from a CSV file, an Excel workbook (.xlsx) or a DataFrame.

    The file may have a row for each case opened, or a row for each offer. An offer's row either
    lists the amounts left, or has a column of 0 or 1 for each amount. The result has the columns
    game, round, remaining, offer and decision, then the `mean` left and the offer's `share` of it.
    A warning counts the rows that cannot be used, and the result's `attrs["skipped"]` gives each
    cause.

    Args:
        path: The file's name, or a DataFrame.
        rules: The board that was played. A table with a row for each case needs it. Offers that
            do not fit it are skipped.
        columns: Your headings, where they are not the usual ones, such as `{"offer": "Bid"}`. The
            keys are game, round, remaining, offer, decision, amount, case and player. A game may
            be named by several columns, as in `{"game": ["Player", "Date"]}`.

    Example:
        >>> with open("offers.csv", "w") as file:
        ...     print("ID,Round,Bank Offer,1,5,99,200", "A,1,25,1,0,1,1", sep="\\n", file=file)
        >>> deal.read_offers("offers.csv")[["game", "remaining", "mean", "share"]]
          game           remaining   mean  share
        0    A  (1.0, 99.0, 200.0)  100.0   0.25
    """
    if rules is not None:
        checks.instance("rules", rules, Rules, 'deal.Rules.standard("uk")')
    chosen = checked_columns({} if columns is None else columns)
    name = FRAME_NAME if isinstance(path, pd.DataFrame) else str(path)
    headings, *other_sheets = find_headings(grids_of(path), chosen, name)
    rows = Rows(headings, rules.currency if rules else "")
    by_case = not headings.amounts and "remaining" not in headings.places
    found = offers_by_case(rows, rules) if by_case else offers_by_row(rows)
    offers = _without_repeats(_fitting(found, rules, rows) if rules else found, rows)
    offers = _without_late_decisions(offers, rows, keep_offers=not by_case)

    if not offers:
        line, cause = min(rows.skipped.items())
        raise BadFile(f"{cause} No other row gives an offer either.", rows.name, line)
    table = _table(offers, rows)
    table.attrs["skipped"] = _report(rows, len(offers))
    _warn_of_slips(offers, rows)
    for other in other_sheets:
        message = (
            f"{other.grid.name}: only the first sheet of offers is read. For this one, give "
            "read_offers the result of pandas.read_excel(path, sheet_name=...)."
        )
        table.attrs["skipped"].append(message)
        warn(message)
    if rules:
        table.attrs["rules"] = rules
    return table


def _fitting(offers: Iterable[Offer], rules: Rules, rows: Rows) -> Iterator[Offer]:
    cases_left = {stage.round: stage.cases_left for stage in offer_stages(rules)}
    board = Counter(rules.amounts)
    for offer in offers:
        round, left = offer.row.round, len(offer.remaining)
        with rows.skipping(offer.row.line):
            if strangers := Counter(offer.remaining) - board:
                amount = money(min(strangers), rules.currency)
                raise Unusable(f"the board has no case left for {amount}. Check it, and rules=.")
            if round not in cases_left:
                raise Unusable(f"the board has no offer in round {round}. Check rules=.")
            if left != cases_left[round]:
                raise Unusable(
                    f"round {round} has {counted(left, 'case')} left, where the board has "
                    f"{cases_left[round]}. Check the game's cases, and the schedule in rules=."
                )
            yield offer


def _without_repeats(offers: Iterable[Offer], rows: Rows) -> list[Offer]:
    """Of copies, the first is kept. Of rows that disagree, nothing tells which is right."""
    by_round: dict[tuple[str, int], list[Offer]] = {}
    for offer in offers:
        by_round.setdefault((offer.row.game, offer.row.round), []).append(offer)
    kept = []
    for (game, round), same in by_round.items():
        if all(each[1:] == same[0][1:] for each in same):
            kept.append(same.pop(0))
        for each in same:
            rows.skipped[each.row.line] = (
                f"game {brief(game)} has round {round} twice. Remove one of the rows, or tell the "
                'games apart with columns={"game": ["One heading", "Another"]}.'
            )
    return kept


def _without_late_decisions(offers: list[Offer], rows: Rows, *, keep_offers: bool) -> list[Offer]:
    """A show plays on after a deal, to see what would have happened. Nothing is decided then."""
    ends, kept = rows.last_rounds(), []
    for offer in offers:
        row = offer.row
        if row.round <= ends.get(row.game, row.round):
            kept.append(offer)
            continue
        late = f"it comes after the game ended in round {ends[row.game]}, so it is not a decision."
        if not keep_offers:
            rows.skipped[row.line] = f"this offer is left out: {late}"
            continue
        kept.append(offer._replace(decision=None))
        if offer.decision:
            rows.skipped[row.line] = f"the offer is kept, but not its {offer.decision!r}: {late}"
    return kept


def _table(offers: list[Offer], rows: Rows) -> pd.DataFrame:
    table = pd.DataFrame(
        [(each.row.game, each.row.round, *each[1:], mean_of(each.remaining)) for each in offers],
        columns=["game", "round", "remaining", "offer", "decision", "mean"],
    )
    table["share"] = table["offer"] / table["mean"]
    if "player" in rows.headings.places:
        names = [as_text(rows.cell(each.row.record, "player")) or each.row.game for each in offers]
        table["player"] = names
    return table


def _warn_of_slips(offers: list[Offer], rows: Rows) -> None:
    """No banker would offer more than can be won, and one such slip spoils a fit."""
    if lines := [each.row.line for each in offers if each.amount > max(each.remaining)]:
        cause = "this offer is above the highest amount left. It is kept, so check it for a slip."
        more = f" The table has {len(lines):,} such offers." if len(lines) > 1 else ""
        warn(f"{BadFile(cause, rows.name, min(lines))}{more}")


def _report(rows: Rows, offers: int) -> list[str]:
    """Warn of the rows that were skipped, and return a message for each."""
    messages = [
        str(BadFile(cause, rows.name, line)) for line, cause in sorted(rows.skipped.items())
    ]
    if messages:
        warn(
            f"Read {counted(offers, 'offer')}, but could not use {counted(len(messages), 'row')}. "
            f'The table\'s attrs["skipped"] gives the cause for each. The first is: {messages[0]}'
        )
    return messages
