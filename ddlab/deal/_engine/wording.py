"""Sentences that the board and the text program share."""

from collections import Counter
from collections.abc import Callable, Sequence

from ddlab.deal._board.rules import Rules, offers_swap
from ddlab.deal._engine.game import Game
from ddlab.deal.bankers import classic

_FRACTIONS = {0.0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}
WAGER_WARNING = "A wager is final and can pay nothing: the offer is staked on one spin of a wheel."


def swap_warning(rules: Rules) -> str:
    """Why a swap that was asked for will not come. Empty if there is nothing to say."""
    if not rules.swap or offers_swap(rules):
        return ""
    return "This board has no swap: that needs a last offer with just two cases shut."


def offer_arithmetic(game: Game, written: Callable[[float], str]) -> str:
    """How the offer on the table relates to the amounts left."""
    view = game.view
    mean = f"mean of the {view.cases_left} amounts left"
    offer = game.offer or 0.0
    if game.banker is classic:
        sum_text = f"{written(view.mean)} × {view.round} / {view.rounds}"
        return f"{mean} × round / rounds = {sum_text}"
    share = f"{offer / view.mean:.1%} of " if view.mean else ""
    return f"{share}{written(view.mean)}, the {mean}"


def times(multiple: float) -> str:
    """A slot of a wheel, such as ×1¼."""
    whole, fraction = divmod(multiple, 1)
    return f"×{int(whole) if whole or not fraction else ''}{_FRACTIONS[fraction]}"


def odds(slots: Sequence[float]) -> list[tuple[str, str]]:
    """Each different slot of a wheel, with its chance."""
    counts = sorted(Counter(slots).items())
    return [(times(multiple), f"{count}/{len(slots)}") for multiple, count in counts]


def remaining_flags(game: Game) -> list[tuple[float, bool]]:
    """Each amount on the board, and whether it is still in play. Equal amounts go one by one."""
    gone = Counter(game.opened.values())
    flags = []
    for amount in game.rules.amounts:
        flags.append((amount, gone[amount] <= 0))
        gone[amount] -= 1
    return flags
