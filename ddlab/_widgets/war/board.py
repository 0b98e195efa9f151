"""The card table, for one-pass and full War."""

import asyncio
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from ddlab._core import watchers
from ddlab._core.errors import DdlabError
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import Host, replays
from ddlab._widgets.common.kit import heading, show, tag
from ddlab._widgets.common.saves import saved_file
from ddlab._widgets.war import card_pictures as cards
from ddlab._widgets.war.picking import PickingPanel, habits, people
from ddlab._widgets.war.scenes import Scene, full_scene, one_pass_scene
from ddlab.war import Deck, FullGame, FullRecord, Game
from ddlab.war._cards.deck_file import pack_line
from ddlab.war._outcomes import PLAYERS
from ddlab.war._wording import result

_MOST_CARDS_DRAWN = 13


class _Speed(NamedTuple):
    pause: float
    steps: int


_SPEEDS = {
    "Slow": _Speed(1.4, 1),
    "Normal": _Speed(0.6, 1),
    "Fast": _Speed(0.12, 1),
    "Very fast": _Speed(0.1, 10),
}


class WarBoard(Screen):
    game: Game | FullGame

    def __init__(self, frame: Frame, game: Game | FullGame, host: Host | None) -> None:
        super().__init__(frame)
        self.follow(game)
        self._host, kit, is_full = host, self.kit, isinstance(game, FullGame)
        self._playing: object = None  # Stands for the current stretch of auto-play.
        self._head, self._prompt = kit.html(), kit.html("dd-prompt dd-felt-prompt")
        self._seats = kit.html()
        self._record, self._chart = kit.html("dd-panel"), kit.html("dd-panel")
        self._auto = kit.button("Auto-play", self._toggle_auto, "dd-auto dd-repeat")
        self._speed = kit.dropdown("Speed", _SPEEDS)
        self._speed.label = "Normal"
        self._next = kit.button(
            "Next battle" if is_full else "Next play", self._step, "dd-main dd-repeat"
        )
        self._skip = kit.button("Skip to the end" if is_full else "Finish", self._skip_ahead)
        self._during = kit.box(
            "dd-row dd-centre dd-focus", self._next, self._auto, self._speed, self._skip
        )
        self._picking: PickingPanel | None = None
        controls, endings = [self._during], [kit.button("Watch again", self._watch_again)]
        if isinstance(game, FullGame) and people(game) and not game.rules.reshuffle:
            self._picking = PickingPanel(kit, game)
            controls = [self._picking.pot, self._during, self._picking.ways]
            endings.append(kit.button("Try this deal again", self._try_again))
        self._after = kit.box(
            "dd-stage dd-row dd-centre dd-focus dd-slim",
            kit.button("New game", self._new_game, "dd-main"),
            *endings,
        )
        tools = [kit.download("Save game", lambda: saved_file(game))]
        if (deck := game.deck) is not None:
            tools.append(kit.download("Download the deck", lambda: _deck_file(deck)))
        if host:
            upload = kit.upload("a saved game or a deck", host.open_file)
            tools = [kit.button("Menu", host.menu), *tools, upload]
        table = kit.box("dd-column", self._seats, self._prompt, *controls, self._after, self._chart)
        self.root = kit.box(
            "dd-screen dd-felt dd-column",
            self._head,
            kit.box("dd-split", table, self._record),
            self.message,
            kit.box("dd-row dd-tools", *tools),
        )

    @property
    def _is_waiting(self) -> bool:
        """Whether a person has a pot to put in order."""
        return bool(self._picking and isinstance(self.game, FullGame) and self.game.picking)

    def _step(self, steps: int = 1) -> None:
        with watchers.as_one_move(self.game):
            for _ in range(steps):
                self._move(self.game.step)

    def _skip_ahead(self) -> None:
        with watchers.as_one_move(self.game):
            while not self.game.outcome and not self._is_waiting:
                self._move(self.game.finish)

    def _move(self, move: Callable[[], object]) -> None:
        self._pick_up_unasked()
        if self.game.outcome or self._is_waiting:
            return
        try:
            move()
        except Exception as error:
            self._playing = None
            if notes := getattr(error, "__notes__", None):  # It came from a user's function.
                raise DdlabError(f"{' '.join(notes)} {type(error).__name__}: {error}") from error
            raise
        self._pick_up_unasked()

    def _pick_up_unasked(self) -> None:
        if self._picking:
            self._picking.keep_habit()
        elif isinstance(self.game, FullGame) and self.game.picking:
            self.game.pick_up(self.game.pot)  # The reshuffle would undo any order.

    def _toggle_auto(self) -> None:
        if self._playing:
            self._playing = None
            return
        stretch = object()

        async def play() -> None:
            while self._playing is stretch and not self.closed and not self.game.outcome:
                if self._is_waiting:
                    await asyncio.sleep(0.1)
                    continue
                if self.frame.is_behind:  # Pictures that queued up would play on after Pause.
                    await asyncio.sleep(0.02)
                    continue
                self.run(lambda: self._step(self._speed.value.steps), keep_message=True)
                await asyncio.sleep(self._speed.value.pause)

        self.start_task(play)
        self._playing = stretch

    def _new_game(self) -> None:
        old = self.game
        pack = old.deck.pack if old.deck else None
        if isinstance(old, Game):
            self._show(Game(pack=pack))
            return
        game = FullGame(None, old.rules, pack=pack)
        if old in habits:
            habits[game] = habits[old]
        self._show(game)

    def _try_again(self) -> None:
        self._show(self.game.record.restart())

    def _watch_again(self) -> None:
        was = self.game.record
        game: Game | FullGame
        if isinstance(was, FullRecord):
            hands, chosen = None if was.deck else was.hands, was.choices
            game = FullGame(
                was.deck, was.rules, seed=was.seed, number=was.number, hands=hands, choices=chosen
            )
        else:
            game = was.restart()
        replays.add(game)
        self._show(game)

    def _show(self, game: Game | FullGame) -> None:
        if self._host:
            self._host.play(game)
        else:
            self.frame.show(WarBoard(self.frame, game, None))

    def paint(self) -> None:
        game = self.game
        scene = full_scene(game) if isinstance(game, FullGame) else one_pass_scene(game)
        self._head.value = heading(scene.title, scene.detail)
        pot = tag("dd-pot", f"{scene.pot} in the pot") if scene.pot else ""
        self._seats.value = f'<div class="dd-seats">{_seat(scene, 0)}{_seat(scene, 1)}{pot}</div>'
        self._prompt.value = escape(result(game) if game.outcome else scene.commentary)
        self._auto.description = "Pause" if self._playing else "Auto-play"
        if self._picking:
            self._picking.paint()
            self._next.disabled = self._skip.disabled = self._is_waiting
            self._skip.description = "Skip to my pot" if self._picking.asks else "Skip to the end"
        show(self._during, not game.outcome)
        show(self._after, game.outcome)
        self._record.value = _record(scene)
        self._chart.value = scene.chart


def _deck_file(deck: Deck) -> tuple[str, str]:
    return "deck.txt", f"{pack_line(deck.pack)}{deck}\n"


def _seat(scene: Scene, player: int) -> str:
    name = PLAYERS[player]
    pile: Sequence[str] = scene.piles[player][-_MOST_CARDS_DRAWN:] or [
        cards.BACK if scene.can_play[player] else cards.SPACE
    ]
    score = scene.scores[player]
    unit = scene.unit if score == 1 else f"{scene.unit}s"
    return (
        f'<div class="dd-seat dd-{name}">{tag("dd-caption", scene.names[player])}'
        f"<div>{tag('dd-big', score, 'span')} {unit}</div>"
        f'<div class="dd-pile{" dd-won" if scene.winner == name else ""}">'
        f"{''.join(f'<span>{card}</span>' for card in pile)}</div></div>"
    )


def _record(scene: Scene) -> str:
    head = "".join(
        tag("", name, "th")
        for name in ("One's card", "Two's card", f"One's {scene.unit}s", f"Two's {scene.unit}s")
    )
    rows = "".join(
        f'<tr class="{"dd-tie" if row.tie else ""}"><td>{cards.small(row.card_one)}</td>'
        f"<td>{cards.small(row.card_two)}</td>"
        f"<td>{row.one}</td><td>{row.two}</td></tr>"
        for row in scene.rows
    )
    table = f'<table class="dd-table"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    # The reversed column keeps the newest row in sight.
    return f'{tag("dd-caption", scene.record_title)}<div class="dd-record"><div>{table}</div></div>'
