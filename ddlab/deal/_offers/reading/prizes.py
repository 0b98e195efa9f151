"""What counts as an amount in a table of offers."""

from ddlab._core.money import is_word
from ddlab.deal._board.numerals import Numeral, numeral
from ddlab.deal._board.typed.amount import amount


def prize(text: str, line: int, unit: str = "") -> Numeral | None:
    """Money as on a board, such as 50p or £5K, or a count of the board's `unit`; not "1 car"."""
    if found := numeral(text, line):
        return found
    found = amount(text, line)
    if found and is_word(found.currency) and _singular(found.currency) != _singular(unit):
        return None
    return found


def _singular(word: str) -> str:
    return word.lower().removesuffix("s")
