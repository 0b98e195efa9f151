"""What the card table shows at one moment of each kind of War."""

from dataclasses import dataclass
from typing import NamedTuple

from ddlab._text.words import counted
from ddlab._widgets.common.choices import pack_in_words, war_rules_in_words
from ddlab._widgets.common.line_chart import ChartLine, line_chart, round_step
from ddlab._widgets.war import card_pictures as cards
from ddlab._widgets.war.picking import people
from ddlab.war import Card, FullGame, FullRecord, Game, Record
from ddlab.war._outcomes import PLAYERS, Player, higher

_LAST_BATTLES = 17


class RecordRow(NamedTuple):
    card_one: Card | int
    card_two: Card | int
    one: int
    two: int
    tie: bool


@dataclass(frozen=True)
class Scene:
    title: str
    detail: str
    names: tuple[str, ...]  # Over the seats.
    scores: tuple[int, int]
    unit: str
    pot: int  # Cards on the table that count for neither player.
    piles: tuple[list[str], list[str]]  # Pictures of the cards that each has laid in this pot.
    can_play: tuple[bool, bool]
    winner: Player | None  # Of the pot.
    commentary: str
    record_title: str
    rows: list[RecordRow]
    chart: str


def one_pass_scene(game: Game) -> Scene:
    record = game.record
    rows = [
        RecordRow(
            p.card_one, p.card_two, p.points_one, p.points_two, p.card_one.rank == p.card_two.rank
        )
        for p in record.plays
    ]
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
        winner = higher(record.plays[-1].card_one.rank, record.plays[-1].card_two.rank)
        commentary = _takes(winner, 2 * len(pot), after_war=len(pot) > 1)
    leads = [0, *(row.one - row.two for row in rows)]
    step = round_step(max(10, *map(abs, leads)), 2)
    line = ChartLine("one's points less two's", "var(--gold)", list(enumerate(leads)))
    return Scene(
        title="War",
        detail=_joined(
            pack_in_words(game.deck.pack),
            f"Play {game.plays} of {len(game.deck) // 2}",
            _origin(record),
        ),
        names=tuple(f"Player {player}" for player in PLAYERS),
        scores=game.points,
        unit="point",
        pot=len(game.pot),
        piles=(
            [cards.face(row.card_one) for row in pot],
            [cards.face(row.card_two) for row in pot],
        ),
        can_play=(True, True),
        winner=winner,
        commentary=commentary,
        record_title="The record",
        rows=rows,
        chart=line_chart(
            "The lead", [line], "Play", len(game.deck) // 2, [step * k for k in range(-2, 3)]
        ),
    )


def full_scene(game: FullGame) -> Scene:
    record = game.record
    battles, held = record.battles, (len(game.hands[0]), len(game.hands[1]))
    this_round = [b for b in battles[-500:] if b.round == battles[-1].round]
    piles: tuple[list[str], list[str]] = ([], [])
    for battle in this_round:
        piles[0].extend([*[cards.BACK] * battle.down_one, cards.face(battle.card_one)])
        piles[1].extend([*[cards.BACK] * battle.down_two, cards.face(battle.card_two)])
    winner = battles[-1].winner if battles else None
    if winner:  # A pot is its winner's, even while it waits to be picked up.
        held = battles[-1].held_one, battles[-1].held_two
    elif battles:  # More may have been laid, in a war for which a player ran out.
        piles[0].extend([cards.BACK] * (battles[-1].held_one - held[0]))
        piles[1].extend([cards.BACK] * (battles[-1].held_two - held[1]))
    you = sides[0] if len(sides := people(game)) == 1 else None
    if not battles:
        commentary = "Win every card to win the game. Press Next battle."
    elif winner is None:
        commentary = f"War! Each lays {game.rules.face_down} face down and turns up one more."
    elif game.picking and not game.rules.reshuffle:
        who = "You win" if you else f"Player {winner} wins"
        how = "Which goes under first?" if len(game.pot) == 2 else "Click them in order."
        commentary = f"{who} {len(game.pot)} cards. {how}"
    else:
        commentary = _takes(winner, sum(map(len, piles)), after_war=len(this_round) > 1)
    start = [len(hand) for hand in record.hands]
    marks = [*range(0, len(battles), len(battles) // 400 + 1), len(battles) - 1] if battles else []
    ones = [(0, start[0]), *((k + 1, battles[k].held_one) for k in marks)]
    twos = [(0, start[1]), *((k + 1, battles[k].held_two) for k in marks)]
    lines = [
        ChartLine("one", "var(--one)", ones),
        ChartLine("two", "var(--two)", twos, dashed=True),
    ]
    total = max(sum(start), 1)
    ticks = sorted({round(total * k / 4) for k in range(5)})
    details = (
        pack_in_words(game.deck.pack) if game.deck else "",
        war_rules_in_words(game.rules),
        counted(game.rounds, "round"),
        counted(game.wars, "war"),
        _origin(record),
    )
    return Scene(
        title="Full War",
        detail=_joined(*details),
        names=tuple(f"Player {player}{' (you)' * (player == you)}" for player in PLAYERS),
        scores=held,
        unit="card",
        pot=0 if winner else len(game.pot),
        piles=piles,
        can_play=(held[0] > 0, held[1] > 0),
        winner=winner,
        commentary=commentary,
        record_title="The latest battles",
        rows=[
            RecordRow(b.card_one, b.card_two, b.held_one, b.held_two, b.winner is None)
            for b in battles[-_LAST_BATTLES:]
        ],
        chart=line_chart("Cards held", lines, "Battle", max(len(battles), 50), ticks),
    )


def _takes(winner: Player | None, count: int, *, after_war: bool) -> str:
    return f"Player {winner} {'wins the war and takes' if after_war else 'takes'} {count} cards."


def _origin(record: Record | FullRecord) -> str:
    """What someone would need to play this game again."""
    if record.seed is None:
        return ""
    return f"game {record.number} of seed {record.seed}" if record.number else f"seed {record.seed}"


def _joined(*details: str) -> str:
    return " · ".join(filter(None, details))
