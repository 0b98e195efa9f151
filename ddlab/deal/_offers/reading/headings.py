"""Which row holds the headings, and what each column is for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ddlab._core.errors import BadFile, DdlabError, brief, warn
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._board.numerals import CURRENCY
from ddlab.deal._offers.reading.grids import Cell, Grid, Record, as_text
from ddlab.deal._offers.reading.prizes import prize
from ddlab.deal._offers.table import NEEDED

Chosen = Mapping[str, Sequence[str]]  # The headings that the user named, by what they are for.

# For each purpose, the likeliest heading comes first.
_USUAL = {
    "game": "game gameid gameno gamenumber id idnumber idno episode episodeid episodeno "
    "episodenumber contestantid playerid",
    "round": "round roundno roundnumber rnd stage",
    "remaining": "remaining remainingamounts amountsremaining amountsleft remainingvalues "
    "valuesremaining valuesleft remainingprizes prizesremaining prizesleft amounts values prizes",
    "offer": "offer bankoffer bankersoffer bankeroffer banksoffer offeramount offers offered",
    "decision": "decision verdict dealnodeal dealornodeal deal accepted response answer choice",
    "amount": "amount value caseamount casevalue boxamount boxvalue amountopened prize money",
    "case": "case caseno casenumber caseopened box boxno boxnumber boxopened briefcase",
    "player": "player",
}
_PERSON = "player contestant name playername contestantname student"
_DAY = "date broadcastdate airdate"


@dataclass(frozen=True)
class Headings:
    grid: Grid
    places: dict[str, list[int]]  # By purpose. Only a game is named by several columns.
    amounts: list[int]  # The columns whose heading is an amount.
    own: bool  # Whether they are the offers table's own, which are taken at their word.

    @property
    def lacking(self) -> list[str]:
        found = set(self.places)
        if self.amounts:
            found.add("remaining")
        elif "amount" in found and "remaining" not in found:
            found |= {"remaining", "offer"}  # Offers may have rows of their own.
        return [purpose for purpose in NEEDED if purpose not in found]

    def repeated_in(self, record: Record) -> bool:
        """Files that were joined together have their headings again further down."""
        header = self.grid.header.cells
        return all(_plain(record.at(place)) == _plain(cell) for place, cell in enumerate(header))


def checked_columns(columns: object) -> Chosen:
    example = 'columns={"offer": "Bid", "game": ["Player", "Date"]}'
    if not isinstance(columns, Mapping):
        raise DdlabError(f"columns must be a dict, as in {example}, not {brief(columns)}.")
    chosen = {}
    for purpose, given in columns.items():
        if purpose not in _USUAL:
            raise DdlabError(
                f"columns has the key {brief(purpose)}. Its keys may be {', '.join(_USUAL)}, and "
                f"its values are your headings, as in {example}."
            )
        names = list(given) if isinstance(given, list | tuple) else [given]
        if not names or (len(names) > 1 and purpose != "game"):
            raise DdlabError(f"Give one heading for {purpose}, as in {example}.")
        chosen[purpose] = [str(name) for name in names]
    return chosen


def find_headings(grids: Sequence[Grid], chosen: Chosen, name: str) -> list[Headings]:
    """The headings of each sheet that has offers; there is at least one."""
    tried = [_headings(grid, chosen) for grid in grids if _is_worth_trying(grid)]
    by_sheet: dict[str, Headings] = {}
    for each in sorted(tried, key=lambda each: not each.own):
        if not each.lacking and chosen.keys() <= each.places.keys():
            by_sheet.setdefault(each.grid.name, each)
    if not by_sheet:
        raise _not_found(tried, chosen, name)
    found = list(by_sheet.values())
    _check(found[0], chosen)
    return found


def _is_worth_trying(grid: Grid) -> bool:
    """Thousands of cells in a row are slow to study, and seldom headings."""
    return len(grid.header.cells) <= 500 or "round" in str(grid.header.cells).lower()


def _plain(heading: Cell) -> str:
    return re.sub(r"[\s_-]+", "", as_text(heading)).strip("#\"'").lower()


def _bare(heading: Cell) -> str:
    """Without its unit and punctuation. "Offer (%)" keeps its sign, since it is not the offer."""
    return re.sub(rf"\((?:in )?{CURRENCY}\)|[^\w%]|_", "", as_text(heading)[:200]).lower()


def _first(wanted: str, names: Sequence[str]) -> list[int]:
    return [names.index(each) for each in wanted.split() if each in names][:1]


def _headings(grid: Grid, chosen: Chosen) -> Headings:
    cells = grid.header.cells
    plain = [_plain(cell) for cell in cells]
    places = {
        purpose: [plain.index(_plain(each)) for each in given]
        for purpose, given in chosen.items()
        if all(_plain(each) in plain for each in given)
    }
    own = set(NEEDED) <= set(plain) and not chosen.keys() & {*NEEDED, "amount"}
    taken = {place for each in places.values() for place in each}
    bare = ["" if place in taken else _bare(cell) for place, cell in enumerate(cells)]
    for purpose, usual in _USUAL.items():
        exact = [place for place, each in enumerate(plain) if each == purpose and bare[place]]
        if purpose not in chosen and (found := exact[-1:] or ([] if own else _first(usual, bare))):
            places[purpose] = found
    if "game" not in {*places, *chosen} and (person := _first(_PERSON, bare)):
        places["game"] = person + _first(_DAY, bare)
        if "player" not in chosen:
            places.pop("player", None)
    amounts = [place for place, cell in enumerate(cells) if place not in taken and _is_amount(cell)]
    if len(amounts) < 2 or chosen.keys() & {"remaining", "amount"}:
        amounts = []
    if "amount" in chosen:
        places.pop("remaining", None)
    return Headings(grid, places, amounts, own)


def _is_amount(heading: Cell) -> bool:
    return isinstance(heading, float) or prize(as_text(heading), 0) is not None


def _check(found: Headings, chosen: Chosen) -> None:
    name, (line, cells) = found.grid.name, found.grid.header
    plain = [_plain(cell) for cell in cells]
    for purpose in "game", "round", "remaining", "offer", "amount":
        for place in found.places.get(purpose, []):
            if plain.count(plain[place]) > 1 and (purpose in NEEDED or not found.own):
                raise BadFile(f"two columns are called {plain[place]}. Rename one.", name, line)
    if found.own:
        unread = _first(_USUAL["decision"], [_bare(cell) for cell in cells])
        if unread and "decision" not in found.places:
            mend = f'columns={{"decision": {brief(cells[unread[0]])}}}'
            warn(f"{name} has no column called decision. To read its decisions, give {mend}.")
    elif len(found.amounts) > MOST_CASES:
        raise BadFile(f"over {MOST_CASES} headings are amounts. Remove some columns.", name, line)
    elif found.amounts and "remaining" not in chosen:
        # To pass over a mistyped amount would change every mean.
        for place, cell in enumerate(cells):
            looks_like_one = re.fullmatch(rf"{CURRENCY}?\s*[.,]?\d\S*", as_text(cell))
            if looks_like_one and not _is_amount(cell):
                cause = f"the heading of column {place + 1}, {brief(cell)}, is not an amount."
                raise BadFile(f"{cause} Write it in digits, or rename it in words.", name, line)


def _not_found(tried: Sequence[Headings], chosen: Chosen, name: str) -> BadFile:
    closest = max(tried, key=lambda each: len(each.places), default=None)
    places = closest.places if closest else {}
    if unmet := [each for key in chosen if key not in places for each in chosen[key]]:
        cause = f"no column is called {' or '.join(map(brief, unmet))}. Check columns=."
    else:
        lacking = closest.lacking if closest else NEEDED
        cause = (
            f"no column is called {', '.join(lacking)}. The header must name: {', '.join(NEEDED)}. "
            f'If it has other names for them, give columns={{"{lacking[0]}": "Your heading"}}.'
        )
    if closest and places:
        seen = [brief(as_text(cell)) for cell in closest.grid.header.cells if cell != ""]
        cause += f" Its headings are {', '.join(seen[:15])}{' and more' * (len(seen) > 15)}."
    return BadFile(cause, name)
