"""Keeps text readable in a terminal or file whose encoding lacks some of our signs.

Output that is redirected on Windows is in cp1252, which has no minus sign: 6 × 7 − 5 must not
become 6 × 7 ? 5.
"""

import codecs
import io
import sys
import unicodedata

_HANDLER = "ddlab.stand_in"
_STAND_INS = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”", '"'),
    "×": "x",
    "÷": "/",
    "¼": ".25",
    "½": ".5",
    "¾": ".75",
    "£": "GBP ",
    "€": "EUR ",
    "¥": "JPY ",
    "₹": "INR ",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    sign = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _STAND_INS.get(sign) or unaccented or "?", error.start + 1


def use_stand_ins() -> None:
    codecs.register_error(_HANDLER, _stand_in)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, _HANDLER), (sys.stderr, _HANDLER):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
