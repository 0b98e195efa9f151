"""`read_offers`: from a file or a DataFrame to the offers table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import BadFile, brief, warn
from ddlab._text.files import FilePath
from ddlab._text.sheets import Row, Sheet, Table, likeliest, read_sheets
from ddlab._text.words import counted
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.board import misfit, stranger
from ddlab.deal._offers.reading.case_rows import offers_by_case
from ddlab.deal._offers.reading.columns import Chosen, Columns, checked_columns
from ddlab.deal._offers.reading.frames import table_of_frame
from ddlab.deal._offers.reading.further import further_column
from ddlab.deal._offers.reading.offer_rows import offers_by_row
from ddlab.deal._offers.reading.rows import Offer, Rows, as_typed
from ddlab.deal._offers.table import decision_word

MOST_BYTES = 20_000_000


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
            be named by several columns, as in `{"game": ["Player", "Date"]}`. Any other key, as
            in `{"age": "Age"}`, carries a further column into the table.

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
    rows = Rows(_columns_of(path, chosen, rules.currency if rules else ""))
    found = (offers_by_case if rows.columns.by_case else offers_by_row)(rows, rules)
    offers = _without_repeats(_fitting(found, rules, rows) if rules else found, rows)
    _check_decisions(offers, rows)
    offers = _without_late_decisions(offers, rows)
    if not offers:
        line, cause = min(rows.skipped.items(), default=(None, "it has no offers."))
        raise BadFile(f"{cause} No other row gives an offer either.", rows.name, line)
    table = _table(offers, rows)
    table.attrs["skipped"] = _report(rows, len(offers))
    _warn_of_slips(offers, rows)
    if rules:
        table.attrs["rules"] = rules
    return table


def _columns_of(source: FilePath | pd.DataFrame, chosen: Chosen, unit: str) -> Columns:
    def best_in(sheet: Sheet) -> Columns:
        tables = [*sheet.tables(), Table(sheet, Row(0, []))]
        tried = (Columns(table, chosen, unit) for table in tables)
        return min(tried, key=lambda columns: len(columns.lacking()))

    if isinstance(source, pd.DataFrame):
        return Columns(table_of_frame(source), chosen, unit)
    sheets = read_sheets(source, MOST_BYTES)
    best = {sheet.name: best_in(sheet) for sheet in sheets}
    sheets.sort(key=lambda sheet: len(best[sheet.name].lacking()))
    return best[likeliest(sheets, lambda sheet: not best[sheet.name].lacking(), "offers").name]


def _fitting(offers: Iterable[Offer], rules: Rules, rows: Rows) -> Iterator[Offer]:
    for offer in offers:
        if cause := misfit(rules, offer.entry.round, offer.remaining):
            rows.skip(offer.entry, f"{cause}. Check the game's cases, and rules=.")
        else:
            yield offer


def _without_repeats(offers: Iterable[Offer], rows: Rows) -> list[Offer]:
    """Of copies, the first is kept. Of rows that disagree, nothing tells which is right."""
    by_round: dict[tuple[str, int], list[Offer]] = {}
    for offer in offers:
        by_round.setdefault((offer.entry.game, offer.entry.round), []).append(offer)
    kept = []
    for (game, round), same in by_round.items():
        if all(each[1:] == same[0][1:] for each in same):
            kept.append(same.pop(0))
        for each in same:
            cause = (
                f"game {brief(game)} has round {round} twice. Remove one of the rows, or tell the "
                'games apart with columns={"game": ["One heading", "Another"]}.'
            )
            rows.skip(each.entry, cause)
    return kept


def _check_decisions(offers: list[Offer], rows: Rows) -> None:
    """To read only the few decisions that are understood, or none, would mislead."""
    columns, strange = rows.columns, rows.strange_decisions
    if len(strange) > sum(bool(offer.decision) for offer in offers):
        words = dict.fromkeys(list(dict.fromkeys(strange.values()))[:6], "...")
        cause = (
            f"its decisions, such as {brief(strange[min(strange)])}, are not deal or no deal. Read "
            'the table with pandas, and put "deal" or "no deal" for the dots in: '
            f"deal.read_offers(table.replace({words}))."
        )
        raise BadFile(cause, rows.name, min(strange))
    for place in [] if "decision" in columns.places else columns.unused():
        cells = {offer.entry.cells[place] for offer in offers}
        if {"deal", "nodeal", "nd"}.intersection(map(decision_word, cells)):
            mend = f'columns={{"decision": {brief(str(columns.headings[place]))}}}'
            warn(f"{rows.name} has no column called decision. To read its decisions, give {mend}.")


def _without_late_decisions(offers: list[Offer], rows: Rows) -> list[Offer]:
    """A show plays on after a deal, to see what would have happened. Nothing is decided then."""
    ends, kept = rows.last_rounds(), []
    for offer in offers:
        entry = offer.entry
        if entry.round <= ends.get(entry.game, entry.round):
            kept.append(offer)
            continue
        late = (
            f"it comes after the game ended in round {ends[entry.game]}, so it is not a decision."
        )
        if rows.columns.by_case:
            rows.skip(entry, f"this offer is left out: {late}")
            continue
        kept.append(offer._replace(decision=None))
        if offer.decision:
            rows.skip(entry, f"the offer is kept, but not its {offer.decision!r}: {late}")
    return kept


def _table(offers: list[Offer], rows: Rows) -> pd.DataFrame:
    entries = [offer.entry for offer in offers]
    table = pd.DataFrame(
        [
            (each.entry.game, each.entry.round, *each[1:], mean_of(each.remaining))
            for each in offers
        ],
        columns=["game", "round", "remaining", "offer", "decision", "mean"],
    )
    table["share"] = table["offer"] / table["mean"]
    for place in rows.columns.places.get("player", []):
        table["player"] = [as_typed(each.cells[place]) or each.game for each in entries]
    for name, place in rows.columns.further().items():
        table[name] = further_column({each.line: each.cells[place] for each in entries}, rows)
    return table


def _warn_of_slips(offers: list[Offer], rows: Rows) -> None:
    """One such slip spoils a fit, but nothing tells which cell is wrong."""
    in_order = sorted(offers, key=lambda offer: (offer.entry.game, offer.entry.round))
    slips = {
        "this offer is above the highest amount left": [
            offer for offer in offers if offer.amount > offer.remaining[-1]
        ],
        "this row has an amount that was gone in an earlier round of its game": [
            offer
            for before, offer in pairwise(in_order)
            if before.entry.game == offer.entry.game
            and stranger(offer.remaining, before.remaining) is not None
        ],
    }
    for slip, found in slips.items():
        if lines := [offer.entry.line for offer in found]:
            cause = f"{slip}. It is kept, so check it for a slip."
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
