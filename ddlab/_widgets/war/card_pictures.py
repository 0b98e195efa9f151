"""Playing cards, drawn as SVG so that they look the same whatever fonts there are."""

import functools

from ddlab._widgets.common.kit import tag
from ddlab.war import Card
from ddlab.war._cards.card import ACE, RANK_NAMES, SUIT_NAMES, SUIT_SIGNS

_SHAPES = {  # Each is about 20 wide, centred on the origin.
    "H": "M0 10C-4 4-10 1-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 1 4 4 0 10Z",
    "D": "M0-11L8 0L0 11L-8 0Z",
    "C": "M-4 11L-1 3A5 5 0 1 1-3.5-2.6A5 5 0 1 1 3.5-2.6A5 5 0 1 1 1 3L4 11Z",
    "S": "M0-11C4-5 10-2 10 3A4.6 4.6 0 0 1 1 4L4 11H-4L-1 4A4.6 4.6 0 0 1-10 3C-10-2-4-5 0-11Z",
}
_RED_SUITS = "HD"
_PIPS = {  # By rank: the heights of the pips in the two side columns, and in the middle one.
    2: ((), (-40, 40)),
    3: ((), (-40, 0, 40)),
    4: ((-40, 40), ()),
    5: ((-40, 40), (0,)),
    6: ((-40, 0, 40), ()),
    7: ((-40, 0, 40), (-20,)),
    8: ((-40, 0, 40), (-20, 20)),
    9: ((-42, -14, 14, 42), (0,)),
    10: ((-42, -14, 14, 42), (-28, 28)),
}
_CROWNS = {
    11: "M-14-16L-10-30H10L14-16Z",
    12: "M-14-16L-18-30L-9-24L-6-35L0-25L6-35L9-24L18-30L14-16Z",
    13: "M-15-16L-17-35L-7-26L0-38L7-26L17-35L15-16Z",
}
_BLANK = '<rect x="-49.5" y="-69.5" width="99" height="139" rx="8" fill="#fff" stroke="#999"/>'


def _svg(name: str, body: str) -> str:
    return (
        f'<svg class="dd-card" viewBox="-50 -70 100 140" role="img" aria-label="{name}">'
        f"{body}</svg>"
    )


BACK = _svg(
    "a face-down card",
    f'{_BLANK}<rect x="-43" y="-63" width="86" height="126" rx="4" fill="#a31f2b"/>'
    '<path d="M0-54L36 0L0 54L-36 0ZM0-36L24 0L0 36L-24 0ZM0-18L12 0L0 18L-12 0Z" '
    'fill="none" stroke="#f6d9a8" stroke-width="2"/>',
)
SPACE = _svg(
    "no card",
    '<rect x="-48" y="-68" width="96" height="136" rx="8" fill="none" stroke="#fff6" '
    'stroke-width="2" stroke-dasharray="7 6"/>',
)


def _rank_text(card: Card) -> str:
    return str(card)[0].replace("T", "10")


def _text(words: object, x: int, y: int, size: int) -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="middle" '
        f'font-size="{size}" font-weight="700">{words}</text>'
    )


@functools.lru_cache(maxsize=128)
def face(card: Card | int) -> str:
    """A card, or a plain numbered one for a bare rank."""
    if not isinstance(card, Card):
        size = min(48, 130 // len(str(card)))
        return _svg(
            f"rank {card}", f'{_BLANK}<g fill="#16161d">{_text(card, 0, size // 3, size)}</g>'
        )

    def pip(x: int, y: int, size: float, upside_down: bool = False) -> str:
        flip = -size if upside_down else size
        return (
            f'<path transform="translate({x} {y}) scale({size} {flip})" d="{_SHAPES[card.suit]}"/>'
        )

    if card.rank == ACE:
        middle = pip(0, 0, 2.4)
    elif card.rank in _CROWNS:
        middle = (
            '<rect x="-26" y="-48" width="52" height="96" rx="3" fill="#fbf1d3" stroke="#c79a2a"/>'
            f'<path d="{_CROWNS[card.rank]}" fill="#d9a520"/>'
            f"{_text(_rank_text(card), 0, 14, 34)}{pip(0, 33, 0.9)}"
        )
    else:
        sides, centre = _PIPS[card.rank]
        places = [(x, y) for x in (-17, 17) for y in sides] + [(0, y) for y in centre]
        middle = "".join(pip(x, y, 0.92, y > 0) for x, y in places)
    corner = _text(_rank_text(card), -38, -51, 16) + pip(-38, -40, 0.55)
    colour = "#c1121f" if card.suit in _RED_SUITS else "#16161d"
    name = f"{RANK_NAMES[str(card)[0]]} of {SUIT_NAMES[card.suit]}"
    return _svg(
        name,
        f'{_BLANK}<g fill="{colour}">{middle}{corner}<g transform="rotate(180)">{corner}</g></g>',
    )


def small(card: Card | int) -> str:
    """A card for a row of the record."""
    if not isinstance(card, Card):
        return tag("dd-pip", card, "span")
    # U+FE0E asks for the plain sign, not the emoji.
    return tag(
        "dd-pip dd-red" if card.suit in _RED_SUITS else "dd-pip",
        f"{_rank_text(card)}{SUIT_SIGNS[card.suit][0]}\ufe0e",
        "span",
    )
