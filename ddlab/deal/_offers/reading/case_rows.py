"""The layout with a row for each case opened. What remains is the board less those cases."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from ddlab._core.errors import BadFile, brief
from ddlab._text.money import money
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.reading.amounts import Amounts, Unusable
from ddlab.deal._offers.reading.rows import Entry, Offer, Rows
from ddlab.deal._offers.table import DECISIONS, decision_word

_OFFER = re.compile(r"(the )?(bank(er)?['’]?s?['’]?( ?offers?)?|offers?)[ :#\d]*", re.IGNORECASE)
_CASE = re.compile(r"^\W*(\d+|[a-z])?\W*$|box|case|open|envelope", re.IGNORECASE)


def offers_by_case(rows: Rows, rules: Rules | None) -> Iterator[Offer]:
    if rules is None:
        raise BadFile(
            "it seems to have a row for each case opened, so it needs the board. Give one, such as "
            'rules=deal.Rules.standard("uk"). If a column lists the amounts left, give '
            'columns={"remaining": "Its heading"}.',
            rows.name,
        )
    amounts = rows.amounts([(entry.line, entry.amount) for entry in rows.entries])
    offers = rows.amounts([(entry.line, entry.offer) for entry in rows.entries if entry.offer])
    if not any(map(_has_offer, rows.entries)):
        raise BadFile(
            'no row is an offer. Write "offer" in place of its case number, or name the column '
            'of offers with columns={"offer": "Its heading"}.',
            rows.name,
        )
    games = list(_games(rows, rules))
    rows.entries = list(chain.from_iterable(games))
    ends = rows.last_rounds()
    for game in games:
        try:
            left = _left_after_each_round(game, amounts, rules)
        except Unusable as problem:
            rows.skipped.update((entry.line, str(problem)) for entry in game)
            continue
        last = ends.get(game[0].game, rules.rounds - 1)
        for round, entries in groupby(game, lambda entry: entry.round):
            for entry in _offers_in_round(list(entries), rows, is_due=round <= last):
                try:
                    amount = (
                        offers.value(entry.offer) if entry.offer else amounts.value(entry.amount)
                    )
                    yield Offer(entry, left[round], amount, rows.decision(entry))
                except Unusable as problem:
                    rows.skip(entry, problem)


def _has_offer(entry: Entry) -> bool:
    return bool(entry.offer or _OFFER.fullmatch(entry.case))


def _is_case(entry: Entry) -> bool:
    return bool(entry.amount and (entry.case.isdecimal() or _CASE.search(entry.case)))


def _games(rows: Rows, rules: Rules) -> Iterator[list[Entry]]:
    """Each game, in order of rounds. A name with cases enough for several games has several."""
    named: dict[str, list[Entry]] = {}
    for entry in rows.entries:
        named.setdefault(entry.game, []).append(entry)
    for name, entries in named.items():
        starts = [0]
        if sum(each.round == 1 and _is_case(each) for each in entries) >= 2 * rules.schedule[0]:
            steps = enumerate(pairwise(entries), 1)
            starts += [place for place, (one, other) in steps if one.round > other.round == 1]
        seen: dict[object, int] = {}
        for start, stop in pairwise([*starts, len(entries)]):
            game = entries[start:stop]
            content = tuple(each.cells for each in game)
            if content in seen:
                cause = f"this game is a copy of the one from line {seen[content]}. Remove it."
                rows.skipped.update((each.line, cause) for each in game)
                continue
            seen[content] = game[0].line
            if start:
                game = [each._replace(game=f"{name} ({len(seen)})") for each in game]
            yield sorted(game, key=lambda each: each.round)


def _left_after_each_round(
    game: list[Entry], amounts: Amounts, rules: Rules
) -> dict[int, tuple[float, ...]]:
    """One wrong amount casts doubt on the whole game, which may have had a special board."""
    left, after = list(rules.amounts), {}
    for entry in game:
        try:
            if _is_case(entry):
                if (amount := amounts.value(entry.amount)) not in left:
                    how = "opened once too often" if amount in rules.amounts else "not on the board"
                    raise Unusable(
                        f"{money(amount, rules.currency)} is {how}. Check it, and rules=."
                    )
                left.remove(amount)
        except Unusable as problem:
            where = f"game {brief(entry.game)} is left out, because on line {entry.line}"
            raise Unusable(f"{where} {problem}") from None
        after[entry.round] = tuple(left)
    return after


def _offers_in_round(entries: list[Entry], rows: Rows, *, is_due: bool) -> list[Entry]:
    offers = []
    for entry in entries:
        if _has_offer(entry):
            offers.append(entry)
        elif not _is_case(entry):
            cause = "is neither a case nor an offer" if entry.amount else "has no amount"
            rows.skip(entry, f"the row {brief(str(entry.case))} {cause}.")
        elif entry.decision and DECISIONS.get(decision_word(entry.decision)):
            rows.skip(entry, "this row has a decision but no offer. Add it.")
    if is_due and not offers:
        rows.skip(entries[-1], f"round {entries[-1].round} of this game has no offer. Add it.")
    if not all(map(_is_case, offers)):
        return offers
    # An offer may stand beside every case of its round, and the decision beside only one.
    decided = {entry.offer for entry in offers if entry.decision}
    telling = (entry for entry in offers if entry.decision or entry.offer not in decided)
    return list({(entry.offer, entry.decision): entry for entry in telling}.values())
