"""What the Deal or No Deal board says: the line on what to do next, and the stage below it."""

from html import escape

from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab._widgets.common.kit import tag
from ddlab.deal import Game
from ddlab.deal._engine.wording import WAGER_WARNING, offer_arithmetic, swap_warning, times


def just_spun(game: Game) -> bool:
    return bool(game.moves) and game.moves[-1].name == "spin"


def prompt_and_stage(game: Game) -> tuple[str, str]:
    """Both as HTML. After a spin, the style sheet holds the result back until the wheel stops."""
    prompt, stage = escape(_next_step(game)), _stage(game)
    if just_spun(game):
        stake = announcement("At stake", _money(game, game.offer))
        return _once_stopped("The wheel is spinning…", prompt), _once_stopped(stake, stage)
    return prompt, stage


def warning(game: Game) -> str:
    """What the player should know before the next move, as HTML."""
    lines = [WAGER_WARNING] if "wager" in game.legal_moves else []
    is_last_offer = "deal" in game.legal_moves and game.round == game.rules.rounds - 1
    if game.phase == "choose":
        lines.append(game.rules.note)
    if game.phase == "choose" or is_last_offer:
        lines.append(swap_warning(game.rules))
    return "".join(tag("", line) for line in lines if line)


def announcement(caption: str, headline: str, note: str = "") -> str:
    return tag("dd-caption", caption) + tag("dd-big dd-pop", headline) + tag("dd-note", note)


def _once_stopped(before: str, after: str) -> str:
    return f'<div class="dd-early">{before}</div><div class="dd-late">{after}</div>'


def _money(game: Game, amount: float | None) -> str:
    return money(amount or 0, game.rules.currency)


def _next_step(game: Game) -> str:
    settled = game.winnings is not None
    match game.phase:
        case "choose":
            return "Choose a case to keep as your own."
        case "open":
            count = f"Open {counted(game.to_open, 'more case')}"
            return f"{count}, to see what would have happened." if settled else f"{count}."
        case "offer" if settled:
            return f"You keep your {_money(game, game.winnings)}. Press Go on."
        case "offer":
            return "Deal, no deal, or wager the offer?" if game.rules.twist else "Deal or no deal?"
        case "swap":
            return f"Keep case {game.case}, or swap it for case {game.unopened[0]}?"
        case "wager" if game.challenge:
            return f"{_money(game, game.offer)} is at stake. Each right answer improves the wheels."
        case "wager":
            return f"{_money(game, game.offer)} is at stake. Pick a wheel to multiply it."
    if game.round < game.rules.rounds:
        return "The game is over. Start a new game, or play on to see what would have happened."
    return "The game is over. Start a new game."


def _stage(game: Game) -> str:
    view, last = game.view, game.moves[-1] if game.moves else None
    if game.phase == "over":
        note = f"Your case, number {game.case}, held {_money(game, game.case_amount)}."
        if last and just_spun(game):
            slot, stake = (
                times(game.wheels[last.argument][last.slot or 0]),
                _money(game, game.offer),
            )
            note = f"The wheel stopped on {slot}, for a stake of {stake}. {note}"
        return announcement("You won", _money(game, game.winnings), note)
    if game.phase == "swap":
        both = f"{_money(game, view.low)} or {_money(game, view.high)}"
        return announcement("Your case holds", both)
    left = f"{view.cases_left} amounts are in play, with a mean of {_money(game, view.mean)}."
    if last is None or last.name != "open":
        return announcement("The top prize in play", _money(game, view.high), left)
    held, amount = f"Case {last.argument} held", _money(game, last.amount)
    if game.phase != "offer":
        return announcement(held, amount, left)
    verb = "offers" if game.winnings is None else "would have offered"
    arithmetic = offer_arithmetic(game, lambda figure: _money(game, figure))
    return announcement(
        f"{held} {amount} · The banker {verb}", _money(game, game.offer), arithmetic
    )
