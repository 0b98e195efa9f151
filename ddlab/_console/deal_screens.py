"""The text screens of Deal or No Deal."""

from itertools import zip_longest

from ddlab._text.money import plain, with_currency
from ddlab.deal import Game
from ddlab.deal._engine.wording import odds, remaining_flags, times

_CASES_A_ROW, _CASE_WIDTH, _GAP = 5, 7, 4


def amount_text(game: Game, amount: float | None) -> str:
    return with_currency(plain(amount or 0), game.rules.currency)


def case_grid(game: Game) -> str:
    shut = game.unopened
    cells = [f"{case if case in shut else '':>{_CASE_WIDTH}}" for case in range(1, shut[-1] + 1)]
    rows = (cells[first : first + _CASES_A_ROW] for first in range(0, len(cells), _CASES_A_ROW))
    return "\n".join("".join(row).rstrip() for row in rows)


def money_board(game: Game) -> str:
    def column(entries: list[tuple[float, bool]]) -> list[str]:
        width = max(len(amount_text(game, amount)) for amount, _ in entries)
        return [(amount_text(game, each) if left else "").rjust(width) for each, left in entries]

    entries, half = remaining_flags(game), (game.rules.cases + 1) // 2
    rows = zip_longest(column(entries[:half]), column(entries[half:]), fillvalue="")
    return "\n".join((low + " " * _GAP + high).rstrip() for low, high in rows)


def wheels(game: Game) -> str:
    lines = []
    for name, slots in game.wheels.items():
        faces = "".join(f"{times(slot):>5}" for slot in slots)
        chances = ", ".join(f"{slot}: {chance}" for slot, chance in odds(slots))
        lines.append(
            f"  {name:<7}{faces}   mean ×{sum(slots) / len(slots):.2f}\n{'':11}odds: {chances}"
        )
    return "\n".join(lines)
