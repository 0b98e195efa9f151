"""Tells whether an uploaded file is a quiz, a deck or a board, and reads it."""

from collections.abc import Sequence
from contextlib import suppress

from ddlab import deal, war
from ddlab._core.errors import BadFile
from ddlab._text.sheets import Sheet
from ddlab._widgets.common.choices import PACKS
from ddlab.deal._board.rules import rules_from
from ddlab.deal._wager.quiz import is_quiz, quiz_from
from ddlab.war._cards.deck import deck_from
from ddlab.war._cards.deck_file import named_pack

Upload = deal.Rules | tuple[deal.Question, ...] | war.Deck


def read_upload(sheets: Sequence[Sheet], pack: war.Pack, *, is_at_war: bool) -> Upload:
    """If it is none of them, the error is about the chosen game's files."""
    if any(map(is_quiz, sheets)):
        return quiz_from(sheets)
    named = named_pack(sheets)
    try:
        return deck_from(sheets, named or pack)  # Exactly a pack's cards are nothing else.
    except BadFile as error:
        no_deck = error
    if named:
        raise no_deck
    if fitting := _fitting_pack(sheets):
        raise BadFile(
            "its cards are of another pack than the one in use. "
            f"On the start screen, set War's Pack to “{fitting}” and open it again.",
            sheets[0].name,
        )
    try:
        rules = rules_from(sheets)
    except BadFile as no_board:
        raise (no_deck if is_at_war else no_board) from None
    # Cards written as numbers, with a slip among them, also read as a board.
    if is_at_war and rules.amounts[-1] <= len(war.Pack()) + 2 and rules.cases > len(pack) / 2:
        raise no_deck
    return rules


def _fitting_pack(sheets: Sequence[Sheet]) -> str | None:
    for label, pack in PACKS.items():
        with suppress(BadFile):
            deck_from(sheets, pack)
            return label
    return None
