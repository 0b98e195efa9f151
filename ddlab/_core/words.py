"""Small pieces of English."""


def counted(count: float, noun: str) -> str:
    """1 round, 6.5 rounds or 2,500 rounds."""
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"
