"""What the card table shows at one moment of each kind of War."""

from dataclasses import dataclass
from typing import NamedTuple

from ddlab._widgets.common.line_chart import Line, line_chart, round_step
from ddlab._widgets.war import card_pictures as cards
from ddlab.war import Card, FullGame, Game
from ddlab.war._full.rules import changed_options
from ddlab.war._one_pass.game import PLAYS

_LAST_BATTLES = 17


class Row(NamedTuple):
    card_one: Card | int
    card_two: Card | int
    one: int
    two: int
    tie: bool


@dataclass(frozen=True)
class Scene:
    title: str
    detail: str
    scores: tuple[int, int]
    unit: str
    piles: tuple[list[str], list[str]]  # Pictures of the cards that each has laid in this pot.
    can_play: tuple[bool, bool]
    winner: str | None  # Of the pot.
    commentary: str
    record_title: str
    rows: list[Row]
    chart: str


def one_pass_scene(game: Game) -> Scene:
    rows = [Row(*play, play.card_one.rank == play.card_two.rank) for play in game._record]
    first = max(len(rows) - 1, 0)
    while first and rows[first - 1].tie:
        first -= 1
    pot, winner = rows[first:], None
    if not pot:
        commentary = "The higher card takes the pot. Press Next play."
    elif pot[-1].tie:
        commentary = (
            f"War! {2 * len(pot)} cards stay in the pot, "
            f"so the next win is worth {2 * len(pot) + 2}."
        )
    else:
        winner = "one" if game._record[-1].card_one.rank > game._record[-1].card_two.rank else "two"
        commentary = (
            f"Player {winner} {'wins the war and ' * (len(pot) > 1)}takes {2 * len(pot)} cards."
        )
    leads = [0, *(row.one - row.two for row in rows)]
    step = round_step(max(10, *map(abs, leads)), 2)
    line = Line("one's points less two's", "var(--gold)", list(enumerate(leads)))
    return Scene(
        title="War",
        detail=f"Play {game.plays} of {PLAYS}" + f" · seed {game.seed}" * (game.seed is not None),
        scores=game.points,
        unit="point",
        piles=(
            [cards.face(row.card_one) for row in pot],
            [cards.face(row.card_two) for row in pot],
        ),
        can_play=(True, True),
        winner=winner,
        commentary=commentary,
        record_title="The record",
        rows=rows,
        chart=line_chart("The lead", [line], "Play", PLAYS, [step * k for k in range(-2, 3)]),
    )


def full_scene(game: FullGame) -> Scene:
    battles, held = game._battles, (len(game.hands[0]), len(game.hands[1]))
    this_round = [b for b in battles[-500:] if b.round == battles[-1].round]
    piles: tuple[list[str], list[str]] = ([], [])
    for battle in this_round:
        piles[0].extend([*[cards.BACK] * battle.down_one, cards.face(battle.card_one)])
        piles[1].extend([*[cards.BACK] * battle.down_two, cards.face(battle.card_two)])
    for pile, laid in zip(piles, game._laid, strict=True):  # Laid by a player who then ran out.
        pile.extend([cards.BACK] * (len(laid) - len(pile)))
    winner = battles[-1].winner if battles else None
    if not battles:
        commentary = "Win every card to win the game. Press Next battle."
    elif winner is None:
        commentary = f"War! Each lays {game.rules.face_down} face down and turns up one more."
    else:
        commentary = (
            f"Player {winner} {'wins the war and ' * (len(this_round) > 1)}"
            f"takes {sum(map(len, piles))} cards."
        )
    start = len(game._start[0]), len(game._start[1])
    marks = [
        *range(0, len(battles), len(battles) // 400 + 1),
        *([len(battles) - 1] * bool(battles)),
    ]
    lines = [
        Line("one", "var(--one)", [(0, start[0]), *((k + 1, battles[k].held_one) for k in marks)]),
        Line(
            "two",
            "var(--two)",
            [(0, start[1]), *((k + 1, battles[k].held_two) for k in marks)],
            dashed=True,
        ),
    ]
    total = max(sum(start), 1)
    ticks = sorted({round(total * k / 4) for k in range(5)})
    details = (
        changed_options(game.rules),
        f"{game.rounds:,} rounds",
        f"{game.wars:,} wars",
        f"seed {game.seed}",
    )
    return Scene(
        title="Full War",
        detail=" · ".join(filter(None, details)),
        scores=held,
        unit="card",
        piles=piles,
        can_play=(held[0] > 0, held[1] > 0),
        winner=winner,
        commentary=commentary,
        record_title="The latest battles",
        rows=[
            Row(b.card_one, b.card_two, b.held_one, b.held_two, b.winner is None)
            for b in battles[-_LAST_BATTLES:]
        ],
        chart=line_chart("Cards held", lines, "Battle", max(len(battles), 50), ticks),
    )
