"""Small pieces of English."""


def counted(count: int, noun: str) -> str:
    """1 round, or 2,500 rounds."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
