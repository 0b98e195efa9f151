"""Tells a board that has no schedule from one whose schedule is broken."""

from collections.abc import Collection, Sequence
from itertools import pairwise


def ends_in_a_schedule(
    values: Sequence[float], is_bare: Sequence[bool], breaks: Collection[int]
) -> bool:
    """Whether the last numbers were meant as a schedule, right or wrong.

    They were if they are small and stand out from the amounts, by a gap or by breaking their order.
    `is_bare` marks the numbers that have no sign or unit, and `breaks` those that follow a gap.
    """
    if all(a <= b for a, b in pairwise(values)) and not breaks:
        return False
    if all(a < b for a, b in pairwise(values)):
        return False
    is_falling = all(a > b for a, b in pairwise(values))
    for cases in range(2, len(values)):
        tail = values[cases:]
        small = sum(value.is_integer() and 1 <= value <= cases for value in tail)
        if not all(is_bare[cases:]):
            # A spreadsheet may show a whole column as money, schedule and all.
            is_schedule = cases in breaks and small == len(tail) and not is_falling
        elif cases in breaks:
            is_schedule = 2 * small >= len(tail)
        else:
            stands_out = len(tail) > 1 or list(values[:cases]) == sorted(values[:cases])
            after_signs = not any(is_bare[:cases])
            is_schedule = 2 * small > len(tail) and (after_signs or (stands_out and not is_falling))
        if is_schedule:
            return True
    return False
