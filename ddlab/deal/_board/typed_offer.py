"""The offer of a person who plays the banker, read as an amount on a board is."""

import re

from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab.deal._board.amounts import LARGEST_AMOUNT
from ddlab.deal._board.numerals import decimal_mark, numeral


def typed_offer(text: str, currency: str = "$") -> float:
    if written := numeral(text, 0):
        try:
            mark = decimal_mark([written], "", points_group=currency == "€")
        except BadFile as error:
            raise DdlabError(error.cause[0].upper() + error.cause[1:]) from None
        offer = written.values[mark]
        # Three decimals or more are a slip, such as 10,0000 for 100,000.
        is_money = round(offer, 2) == offer and not re.search(rf"[{mark}]\d{{3}}", text)
        if is_money and 0 <= offer <= LARGEST_AMOUNT:
            return offer
    raise DdlabError(f"{brief(text)} is not an offer. Type an amount like 25,000.")
