"""Playing cards, drawn as SVG so that they look the same whatever fonts there are."""

import functools

from ddlab._widgets.common.kit import classes, tag
from ddlab.war import Card
from ddlab.war._cards.card import ACE, JOKER_RANK, RANK_NAMES, SUIT_NAMES, SUIT_SIGNS

_SHAPES = {  # Each is about 20 wide, centred on the origin.
    "H": "M0 10C-4 4-10 1-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 1 4 4 0 10Z",
    "D": "M0-11L8 0L0 11L-8 0Z",
    "C": "M-4 11L-1 3A5 5 0 1 1-3.5-2.6A5 5 0 1 1 3.5-2.6A5 5 0 1 1 1 3L4 11Z",
    "S": "M0-11C4-5 10-2 10 3A4.6 4.6 0 0 1 1 4L4 11H-4L-1 4A4.6 4.6 0 0 1-10 3C-10-2-4-5 0-11Z",
}
_RED_SUITS = ("H", "D")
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
_JESTER = (
    # The collar, the face, then the three points of the cap with their bells.
    '<path d="M-12 22L-27 39L-12 36L-11 49L0 39L11 49L12 36L27 39L12 22Z" fill="#5b2a9d"/>'
    '<path d="M-7 24L0 39L7 24Z" fill="#c1121f"/>'
    '<g stroke="#16161d" stroke-width="1.3" stroke-linecap="round">'
    '<ellipse cy="8" rx="17" ry="20" fill="#fde7cf"/>'
    '<path d="M-11 6Q-7 1-3 6M3 6Q7 1 11 6" fill="none"/>'
    '<path d="M-9 15Q0 18 9 15Q0 29-9 15Z" fill="#fff"/></g>'
    '<circle cy="11" r="2.6" fill="#c1121f"/>'
    '<path d="M-11-6Q-13-38 9-50Q3-30 11-6Z" fill="#c1121f"/>'
    '<path d="M-17-3Q-19-20-29-13Q-21-44 1-7ZM17-3Q19-20 29-13Q21-44-1-7Z" fill="#5b2a9d"/>'
    '<g fill="#e9b02a" stroke="#8a6410" stroke-width=".8">'
    '<path d="M-18 0Q0-7 18 0V-6Q0-13-18-6Z"/>'
    '<circle cx="-28" cy="-10" r="3.6"/><circle cx="28" cy="-10" r="3.6"/>'
    '<circle cx="10" cy="-51" r="3.6"/><circle cx="-27" cy="40" r="2.6"/>'
    '<circle cx="27" cy="40" r="2.6"/></g>'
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
    if card.rank == JOKER_RANK:
        word = "".join(_text(letter, -40, -54 + 12 * k, 13) for k, letter in enumerate("JOKER"))
        corners = f'<g fill="#5b2a9d">{word}<g transform="rotate(180)">{word}</g></g>'
        return _svg("joker", _BLANK + _JESTER + corners)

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
    colour = "#c1121f" if is_red(card) else "#16161d"
    name = f"{RANK_NAMES[str(card)[0]]} of {SUIT_NAMES[card.suit]}"
    return _svg(
        name,
        f'{_BLANK}<g fill="{colour}">{middle}{corner}<g transform="rotate(180)">{corner}</g></g>',
    )


def is_red(card: Card | int) -> bool:
    return isinstance(card, Card) and card.suit in _RED_SUITS


def label(card: Card | int) -> str:
    """A card in a few characters."""
    if not isinstance(card, Card) or card.rank == JOKER_RANK:
        return str(card)
    # U+FE0E asks for the plain sign, not the emoji.
    return f"{_rank_text(card)}{SUIT_SIGNS[card.suit][0]}\ufe0e"


def small(card: Card | int) -> str:
    """A card for a row of the record."""
    return tag(classes("dd-pip", red=is_red(card)), label(card), "span")
