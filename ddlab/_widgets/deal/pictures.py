"""The drawn parts of Deal or No Deal. They use only what a contestant can see."""

import math
from collections.abc import Sequence

from ddlab._text.money import is_word, money, plain, short_money, short_number
from ddlab._widgets.common.kit import classes, tag
from ddlab._widgets.common.line_chart import ChartLine, line_chart, round_step
from ddlab.deal import Game
from ddlab.deal._engine.wording import odds, remaining_flags, times

_TURNS = 5


def briefcase(label: object, *, gold: bool = False) -> str:
    return tag(classes("dd-briefcase", gold=gold), label, "span")


def is_high(game: Game, amount: float) -> bool:
    """Whether an amount is on the right-hand side of the money board."""
    return amount >= game.rules.amounts[(game.rules.cases + 1) // 2]


def _word_is_too_long(game: Game) -> bool:
    """Whether "500 house points" would burst a case or a row of the money board."""
    currency = game.rules.currency
    widest = max(len(money(amount, currency)) for amount in game.rules.amounts)
    return is_word(currency) and (len(currency) > 7 or widest > 12)


def case_label(game: Game, amount: float) -> str:
    if _word_is_too_long(game):
        return short_number(amount)
    return short_money(amount, game.rules.currency)


def money_board(game: Game, owner: str = "Your case") -> str:
    """The player's case, set aside above the two columns of amounts."""
    currency, half = game.rules.currency, (game.rules.cases + 1) // 2
    held = game.case_amount
    inside = (
        "not chosen yet" if game.case is None else "shut" if held is None else money(held, currency)
    )
    podium = (
        f"{briefcase(game.case or '?', gold=True)}"
        f"<div>{tag('dd-caption', owner)}{tag('', inside, 'b')}</div>"
    )
    is_bare = _word_is_too_long(game)
    caption = tag("dd-caption", f"In {currency}") if is_bare else ""
    latest = list(game.opened.values())[-1:]
    amounts = "".join(
        tag(
            classes(
                "dd-amount", high=place >= half, gone=not left, just=not left and amount in latest
            ),
            plain(amount, ",") if is_bare else money(amount, currency),
        )
        for place, (amount, left) in enumerate(remaining_flags(game))
    )
    rows = f"grid-template-rows:repeat({half},auto)"
    return (
        f'<div class="dd-podium">{podium}</div>{caption}'
        f'<div class="dd-money" style="{rows}">{amounts}</div>'
    )


def amounts_left(game: Game) -> str:
    """Just the amounts in play, for where the money board does not fit beside a decision."""
    return "".join(
        tag(classes("dd-amount", high=is_high(game, amount)), money(amount, game.rules.currency))
        for amount, left in remaining_flags(game)
        if left
    )


def offer_chart(game: Game) -> str:
    offers = game.offers
    means = {0: game.rules.mean} | {m.round: m.mean for m in game.moves if m.name == "open"}
    called = game.round if game.phase == "call" else len(offers)
    finished = [(number, mean) for number, mean in means.items() if number <= called]
    top = max([*offers, *(mean for _, mean in finished)])
    step = round_step(top, 4)
    ticks = [step * k for k in range(max(math.ceil(top / step), 1) + 1)]
    lines = [
        ChartLine("mean left", "var(--one)", finished, dashed=True),
        ChartLine("offer", "var(--gold)", list(enumerate(offers, 1))),
    ]
    last = game.rules.rounds - 1
    currency = game.rules.currency
    if is_word(currency):  # The ticks have no room for it.
        return line_chart(f"Offers, in {currency}", lines, "Round", last, ticks, short_number)
    return line_chart("Offers", lines, "Round", last, ticks, lambda v: short_money(v, currency))


def _slot_colour(multiple: float) -> str:
    return {0.0: "#141833", 1.0: "#dfe4f2"}.get(multiple) or (
        "#f5c84c" if multiple > 1 else "#4a5fae"
    )


def wheel(name: str, slots: Sequence[float], passes: int, stop: int | None = None) -> str:
    """A wheel with its odds. Given the slot where it stops, it spins there."""
    # Good and bad slots alternate round the rim, which makes the last moments worth watching.
    order = (0, 4, 1, 6, 2, 5, 3, 7)
    angle = 360 / len(slots)
    across, up = 92 * math.sin(math.radians(angle / 2)), -92 * math.cos(math.radians(angle / 2))
    wedge = f"M0 0L{-across:.1f} {up:.1f}A92 92 0 0 1 {across:.1f} {up:.1f}Z"
    parts = []
    for place, slot in enumerate(order):
        multiple = slots[slot]
        fill = "#7fe3a5" if slot < passes else _slot_colour(multiple)
        parts.append(
            f'<g transform="rotate({place * angle})"><path d="{wedge}" fill="{fill}" '
            f'stroke="#8f97b8"/>'
            f'<text y="-60" text-anchor="middle" font-size="19" font-weight="700" '
            f'fill="{"#15182b" if multiple >= 1 else "#fff"}">{times(multiple)}</text></g>'
        )
    turn = 0 if stop is None else 360 * _TURNS - order.index(stop) * angle
    chances = "".join(f"<span><b>{slot}:</b> {chance}</span>" for slot, chance in odds(slots))
    return (
        f'<div class="{"" if stop is None else "dd-spun dd-centre"}">{tag("dd-caption", name)}'
        f'<svg class="dd-wheel" viewBox="-100 -106 200 206" role="img" '
        f'aria-label="The {name} wheel">'
        f'<g class="dd-disc" style="--turn:{turn}deg">{"".join(parts)}</g>'
        '<circle r="94" fill="none" stroke="#e9b02a" stroke-width="4"/>'
        '<circle r="10" fill="#e9b02a"/>'
        '<path d="M-10 -105H10L0 -82Z" fill="#fff" stroke="#15182b"/></svg>'
        f"<div><b>mean ×{sum(slots) / len(slots):.2f}</b></div>"
        f'<div class="dd-odds">{chances}</div></div>'
    )
