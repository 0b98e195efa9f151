"""The offer of a person who plays the banker, read as an amount on a board is."""

import re

from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._text.amounts import decimal_mark, parse_amount
from ddlab._text.money import is_word
from ddlab._text.words import singular
from ddlab.deal._board.amounts import LARGEST_AMOUNT


def typed_offer(text: str, currency: str = "$") -> float:
    digits = text.strip()
    if is_word(currency):
        own_word = f"(?i){re.escape(currency)}|{re.escape(singular(currency))}"
        digits = re.sub(own_word, "", digits).strip()
    written = parse_amount(digits)
    # Money is not an offer of sweets, nor the other way round.
    if written and not (written.currency and (is_word(currency) or is_word(written.currency))):
        try:
            mark = decimal_mark([(0, written)], "", points_group=currency == "€")
        except BadFile as error:
            raise DdlabError(error.cause[0].upper() + error.cause[1:]) from None
        offer = written.values[mark]
        # Three decimals or more are a slip, such as 10,0000 for 100,000.
        is_slip = re.search(rf"[{mark}]\d{{3,}}\W*$", digits)
        if round(offer, 2) == offer and not is_slip and 0 <= offer <= LARGEST_AMOUNT:
            return offer
    raise DdlabError(f"{brief(text)} is not an offer. Type an amount like 25,000.")
