"""A game in words, for its own messages, the board and the text program."""

from collections import Counter
from collections.abc import Callable, Sequence

from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab.deal._board.rules import Rules, offers_swap
from ddlab.deal._engine.state import State
from ddlab.deal.bankers import classic

_MOVES_IN_WORDS = {
    "choose": "choose a case",
    "open": "open a case",
    "make_offer": "make an offer",
    "no_deal": "refuse an offer",
    "swap": "swap cases",
    "keep": "turn a swap down",
    "answer": "answer a challenge",
    "spin": "spin a wheel",
}
_FRACTIONS = {0.0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}
WAGER_WARNING = "A wager is final and can pay nothing: the offer is staked on one spin of a wheel."


def next_step(game: State) -> str:
    currency = game.rules.currency
    match game.phase:
        case "choose":
            return "Choose your own case."
        case "open":
            return f"Open {counted(game.to_open, 'more case')}."
        case "call":
            return "The banker is to make an offer."
        case "offer" if game.winnings is not None:
            return "Your winnings are settled, so no_deal() is the only way on."
        case "offer":
            return f"The banker offers {money(game.offers[-1], currency)}: deal or no deal?"
        case "swap":
            return "Swap your case or keep it."
        case "wager":
            return "Answer the challenge." if game.challenge else "Spin a wheel."
    return f"The game is over, and you won {money(game.winnings or 0, currency)}."


def refusal(game: State, move: str) -> str:
    """Why a move is not legal now."""
    if move == "wager" and not game.rules.twist:
        return "This game has no wager. Play with Rules.standard(26, twist=True)."
    if move == "play_on":
        return f"You can play on only after taking an offer. {next_step(game)}"
    return f"You cannot {_MOVES_IN_WORDS.get(move, move)} now. {next_step(game)}"


def swap_warning(rules: Rules) -> str:
    """Why a swap that was asked for will not come. Empty if there is nothing to say."""
    if not rules.swap or offers_swap(rules):
        return ""
    return "This board has no swap: that needs a last offer with just two cases shut."


def offer_arithmetic(game: State, written: Callable[[float], str]) -> str:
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


def remaining_flags(game: State) -> list[tuple[float, bool]]:
    """Each amount on the board, and whether it is still in play. Equal amounts go one by one."""
    gone = Counter(game.opened.values())
    flags = []
    for amount in game.rules.amounts:
        flags.append((amount, gone[amount] <= 0))
        gone[amount] -= 1
    return flags
