"""What each column is for, from its heading or from `columns=`."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._text.money import SIGN
from ddlab._text.sheets import Table, plain_heading
from ddlab.deal._offers.reading.amounts import prize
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
    "decision": "decision verdict dealnodeal dealornodeal deal accepted response answer choice "
    "nodeal",
    "amount": "amount value caseamount casevalue boxamount boxvalue amountopened prize money",
    "case": "case caseno casenumber caseopened box boxno boxnumber boxopened briefcase",
    "player": "player",
}
_PERSON = "player contestant name playername contestantname student"
_DAY = "date broadcastdate airdate"
_WORKED_OUT = ("mean", "share")


def checked_columns(columns: object) -> Chosen:
    example = 'columns={"offer": "Bid", "game": ["Player", "Date"], "age": "Age"}'
    if not isinstance(columns, Mapping):
        raise DdlabError(f"columns must be a dict, as in {example}, not {brief(columns)}.")
    chosen = {}
    for key, given in columns.items():
        headings = list(map(str, given if isinstance(given, list | tuple) else [given]))
        if not headings or (len(headings) > 1 and key != "game"):
            raise DdlabError(f"Give one heading for {key}, as in {example}.")
        if key not in _USUAL and (meant := _meant(str(key), headings[0])):
            raise DdlabError(
                f"columns has the key {brief(key)}, which is too like ddlab's own {meant!r}. Its "
                f"keys may be {', '.join(_USUAL)}, or a different name for a further column. Its "
                f"values are your headings, as in {example}."
            )
        chosen[str(key)] = headings
    return chosen


def _meant(key: str, heading: str) -> str | None:
    """Which of our columns a key may be a slip for, or has changed places with."""
    name = bare(key)
    alike = [purpose for purpose, usual in _USUAL.items() if name in usual.split()]
    if name != "name":  # It is one letter from "game", but seldom a slip.
        alike += get_close_matches(name, [*_USUAL, *_WORKED_OUT], cutoff=0.75)
    return next(iter(alike), heading if heading in NEEDED else None)


def bare(heading: str) -> str:
    """Without its unit and punctuation. "Offer (%)" keeps its sign, since it is not the offer."""
    return plain_heading(re.sub(rf"\((?:in )?{SIGN}\)", "", heading[:200])).replace(" ", "")


class Columns:
    """Of the table's columns, `places` has those with a purpose, and `prizes` those of amounts."""

    def __init__(self, table: Table, chosen: Chosen, unit: str) -> None:
        self.table, self._chosen, self.unit = table, chosen, unit
        self.headings = table.header.cells
        self.names = list(map(bare, self.headings))
        self.places = {
            key: list(map(self._place, headings))
            for key, headings in chosen.items()
            if all(bare(each) in self.names for each in headings)
        }
        self._taken = [place for key in _USUAL for place in self.places.get(key, [])]
        for purpose, usual in _USUAL.items():
            if purpose not in chosen and (found := self._first(usual)):
                self.places[purpose] = found
        if "game" not in {*self.places, *chosen} and (person := self._first(_PERSON)):
            self.places["game"] = person + self._first(_DAY)
            if "player" not in chosen:
                self.places.pop("player", None)
        if "amount" in chosen:
            self.places.pop("remaining", None)
        self.prizes: list[int] = []
        if "round" in self.places and not chosen.keys() & {"remaining", "amount"}:
            found = [place for place in self.unused() if prize(self.headings[place], unit)]
            self.prizes = found if len(found) > 1 else []

    def _place(self, heading: str) -> int:
        is_exact = heading in self.headings
        return self.headings.index(heading) if is_exact else self.names.index(bare(heading))

    def _first(self, wanted: str) -> list[int]:
        found = (self.names.index(each) for each in wanted.split() if each in self.names)
        return [place for place in found if place not in self._taken][:1]

    def unused(self) -> list[int]:
        used = set(self.prizes).union(*self.places.values())
        return [place for place in range(len(self.names)) if place not in used]

    @property
    def by_case(self) -> bool:
        return "amount" in self.places and "remaining" not in self.places and not self.prizes

    @property
    def is_saved(self) -> bool:
        """Whether this is a table that ddlab made."""
        return {*NEEDED, *_WORKED_OUT} <= set(self.headings)

    def further(self) -> dict[str, int]:
        """The columns to carry along: those asked for, and whatever a saved table had."""
        others = {self.headings[place]: place for place in self.unused() if self.is_saved}
        return {
            heading: place
            for heading, place in others.items()
            if heading not in ("", "Unnamed: 0", "decision", *NEEDED, *_WORKED_OUT)
        } | {key: self.places[key][0] for key in self._chosen if key not in _USUAL}

    def lacking(self) -> list[str]:
        needed = dict.fromkeys([*self._chosen, *NEEDED])
        implied = ["remaining", "offer"] if self.by_case else ["remaining"] if self.prizes else []
        found = {*self.places, *(key for key in implied if key not in self._chosen)}
        return [key for key in needed if key not in found]

    def check(self) -> None:
        if lacking := self.lacking():
            if headings := self._chosen.get(lacking[0]):
                cause = f"no column is called {' or '.join(map(brief, headings))}. Check columns=."
            else:
                cause = (
                    f"no column is called {', '.join(lacking)}. If yours have other names, give "
                    f'columns={{"{lacking[0]}": "Your heading"}}.'
                )
            seen = ", ".join(brief(str(each)) for each in self.headings[:15] if each)
            raise BadFile(f"{cause} Its headings are {seen or 'missing'}.", self.table.sheet.name)
        for key, (place, *_) in self.places.items():
            twins = self.headings if key in self._chosen else self.names
            if twins.count(twins[place]) > 1:
                raise self.refusal(f"two columns are called {twins[place]}. Rename one.")

    def refusal(self, cause: str) -> BadFile:
        line = self.table.header.line
        return BadFile(cause, self.table.sheet.name, line if line > 0 else None)
