"""Whether offers fit a board."""

from collections.abc import Sequence

from ddlab._core.money import money
from ddlab._core.words import counted
from ddlab.deal._board.rules import Rules


def misfit(rules: Rules, round: int, remaining: Sequence[float]) -> str | None:
    """Why no offer could be made on this board with these amounts left, if that is so."""
    if (amount := stranger(sorted(remaining), rules.amounts)) is not None:
        return f"the board has no case left for {money(amount, rules.currency)}"
    if not 1 <= round < rules.rounds:
        return f"the board has no offer in round {round}"
    if len(remaining) != (due := cases_left(rules, round)):
        return (
            f"round {round} has {counted(len(remaining), 'case')} left, where the board has {due}"
        )
    return None


def cases_left(rules: Rules, round: int) -> int:
    return rules.cases - sum(rules.schedule[:round])


def stranger(amounts: Sequence[float], among: Sequence[float]) -> float | None:
    """The first of some amounts that is not among others. Both are in rising order."""
    unused = iter(among)
    return next((amount for amount in amounts if amount not in unused), None)
