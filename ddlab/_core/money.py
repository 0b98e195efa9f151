"""Amounts of money as text. Screens round to cents; games never round."""

DEFAULT_SIGN = "$"  # Boards and charts show this when a board names no currency.


def plain(amount: float, grouping: str = "") -> str:
    """1000 or 0.50: cents only where there are some."""
    return f"{amount:{grouping}.2f}".removesuffix(".00")


def money(amount: float, currency: str = "") -> str:
    """$1,000 or £0.50."""
    digits = plain(abs(amount), ",")
    minus = "−" if amount < 0 and digits != "0" else ""
    return f"{minus}{currency or DEFAULT_SIGN}{digits}"


def rounded(amount: float) -> float:
    """Without its cents if it is 100 or more in size, for where space is short."""
    return round(amount) if abs(amount) >= 100 else amount


def short_money(amount: float, currency: str = "") -> str:
    """$250k or $1.5M, for the ticks of a chart."""
    if 1e5 <= abs(amount) < 1e6 and round(amount) % 10:
        return money(round(amount), currency)  # $123,456 is no longer than $123.46k.
    shown = float(f"{abs(amount):.5g}")  # Rounded first, since that may reach the next unit.
    for size, suffix in (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"):
        if shown >= size:
            minus = "−" if amount < 0 else ""
            return f"{minus}{currency or DEFAULT_SIGN}{shown / size:,.15g}{suffix}"
    return money(amount, currency)
