"""Small pieces of English."""

import re

_SINGULAR_ENDINGS = (  # The first that fits.
    (r"\b((?:cook|brown|smart|mov|vegg|freeb|zomb|smooth|calor|self|p|t)ie)s", r"\1"),
    (r"(.)ies", r"\1y"),
    (r"(ch|sh|x|ss|tato|mato|mango|bonus)es", r"\1"),
    (r"\b(lea|loa|hal)ves", r"\1f"),
    (r"\b(li)ves", r"\1fe"),
    (r"(?<![su])s", ""),
)


def singular(plural: str) -> str:
    """Sweet, gold star or piece of candy, from their plurals. Other words stay as they are."""
    noun, of, rest = plural.partition(" of ")
    for ending, instead in _SINGULAR_ENDINGS:
        changed, count = re.subn(f"(?i){ending}$", instead, noun)
        if count:
            return changed + of + rest
    return plural


def counted(count: float, noun: str) -> str:
    """1 round, 6.5 rounds or 2,500 rounds."""
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"
