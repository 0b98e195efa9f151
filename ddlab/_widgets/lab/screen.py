"""The lab: simulations behind controls."""

import asyncio
import base64
import functools
import io
import time
from collections.abc import Callable, Mapping
from html import escape

import ipywidgets
from matplotlib.figure import Figure

from ddlab import deal
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._core.tables import csv_text
from ddlab._core.tasks import Task
from ddlab._widgets.common import choices
from ddlab._widgets.common.choices import DEAL, FULL_WAR, WAR, Choice
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.kit import (
    Chips,
    heading,
    mark,
    show,
    table,
    tag,
    typed_seed,
)
from ddlab._widgets.lab.studies import Findings, deal_study, users_choice, war_study
from ddlab._widgets.war.board import WarBoard

_GAMES = [1_000, 10_000, 100_000, 1_000_000, 10_000_000]
_SETTLE_SECONDS = 0.25  # Several quick changes start only one run.
_WORK_SECONDS = 0.1  # Between chances for a click to be heard.
_OWN_BOARD = "Yours"


class LabScreen(Screen):
    def __init__(
        self,
        frame: Frame,
        rules: deal.Rules | None,
        bankers: Mapping[str, object],
        players: Mapping[str, object],
    ) -> None:
        super().__init__(frame)
        self._board_choices = {
            name: Choice(deal.Rules.standard(board), f"deal.Rules.standard({board!r})")
            for name, board in choices.BOARDS.items()
        } | ({_OWN_BOARD: users_choice(rules, f"deal.{rules!r}")} if rules else {})
        self._banker_choices = _offered(choices.BANKERS, bankers, "my_bankers")
        self._player_choices = _offered(choices.PLAYERS, players, "my_players")
        self._task: Task[Findings] | None = None
        self._done = 0.0
        self._findings: Findings | None = None
        self._stale = False
        self._watching: Frame | None = None

        kit, rerun = self.kit, self.rerun
        self._mode = Chips(kit, [DEAL, WAR, FULL_WAR], [DEAL], rerun)
        self._boards = Chips(kit, self._board_choices, [_OWN_BOARD if rules else "26"], rerun)
        self._bankers = Chips(
            kit, self._banker_choices, ["Classic", "US show", *bankers], rerun, several=True
        )
        self._players = Chips(
            kit,
            self._player_choices,
            ["Mixed audience", "Wants 70%", *players],
            rerun,
            several=True,
        )
        rows = {"Board": self._boards, "Bankers": self._bankers, "Players": self._players}
        self._deal_controls = kit.box(
            "dd-settings",
            *(
                part
                for name, chips in rows.items()
                for part in (kit.html("dd-caption", name), chips.root)
            ),
        )
        self._war_rules = choices.WarRuleControls(kit, rerun)
        self._games = kit.control(
            ipywidgets.SelectionSlider,
            "Games",
            rerun,
            options=[(f"{games:,}", games) for games in _GAMES],
            value=10_000,
            continuous_update=False,
        )
        self._seed = kit.text("Seed", rerun, value="1")
        self._run, self._cancel = (
            kit.button("Run", rerun, "dd-main dd-focus"),
            kit.button("Cancel", self._stop, "dd-focus"),
        )
        self._status = kit.html("dd-status")
        self._charts, self._table, self._code = kit.html(), kit.html(), kit.html("dd-panel")
        self._download = kit.download("Download CSV", self._csv)
        self._notable = [
            kit.button("", functools.partial(self._watch, place)) for place in range(3)
        ]
        self._board_holder = kit.box("dd-column")
        self._results = kit.box(
            "dd-column dd-results",
            self._charts,
            self._table,
            kit.box("dd-row", self._download, *self._notable),
        )
        settings = (
            self._deal_controls,
            self._war_rules.root,
            kit.box("dd-row", self._games, self._seed),
        )
        self.root = kit.box(
            "dd-screen dd-lab dd-column",
            kit.html("", heading("The lab", "Change anything, and the results follow")),
            self._mode.root,
            kit.box("dd-panel dd-column", *settings),
            kit.box("dd-row", self._run, self._cancel, self._status),
            self.message,
            self._results,
            self._board_holder,
            self._code,
        )

    def still(self) -> str:
        return "ddlab's lab: simulations of Deal or No Deal and War, behind controls."

    def close(self) -> None:
        self._stop_watching()
        super().close()

    def rerun(self) -> None:
        """Drop any run under way, and start one with the present settings."""
        self._task, self._stale = None, True
        task = self._study()

        async def work() -> None:
            await asyncio.sleep(_SETTLE_SECONDS)
            while self._task is task and not self.closed:
                self.run(lambda: self._advance(task, self._work_a_while))
                await asyncio.sleep(0.01)
            task.close()

        self.start_task(work)
        self._task, self._done = task, 0.0

    def _study(self) -> Task[Findings]:
        games, seed = self._games.value, resolve_seed(typed_seed(self._seed.value))
        if self._mode.chosen != [DEAL]:
            return war_study(
                self._war_rules.rules() if self._mode.chosen == [FULL_WAR] else None, games, seed
            )
        if not (self._bankers.chosen and self._players.chosen):
            raise DdlabError("Choose at least one banker and one player.")
        bankers = {name: self._banker_choices[name] for name in self._bankers.chosen}
        players = {name: self._player_choices[name] for name in self._players.chosen}
        return deal_study(
            self._board_choices[self._boards.chosen[0]], bankers, players, games, seed
        )

    def _work_a_while(self, task: Task[Findings]) -> None:
        until = time.monotonic() + _WORK_SECONDS
        while time.monotonic() < until:
            self._done = next(task)

    def _stop(self) -> None:
        def interrupt(task: Task[Findings]) -> None:
            self._done = task.throw(KeyboardInterrupt())

        if self._task is not None:
            self._advance(self._task, interrupt)

    def _advance(self, task: Task[Findings], how: Callable[[Task[Findings]], None]) -> None:
        self._task = None  # It stays so if the task ends, however it ends.
        try:
            how(task)
        except StopIteration as end:
            self._present(end.value)
        except KeyboardInterrupt:
            pass  # Cancelled before any game was finished.
        else:
            self._task = task

    def _present(self, findings: Findings) -> None:
        self._findings, self._stale = findings, False
        self._stop_watching()
        self._charts.value = (
            f'<div class="dd-halves">{"".join(map(_picture, findings.charts))}</div>'
        )
        self._table.value = table(findings.shown.columns, findings.shown.itertuples(index=False))
        self._code.value = tag("dd-caption", "The same in Python") + tag("", findings.code, "pre")
        for button, name in zip(self._notable, findings.notable, strict=False):
            button.description = f"Watch the {name}"
        for place, button in enumerate(self._notable):
            show(button, place < len(findings.notable))

    def _csv(self) -> tuple[str, str]:
        if self._findings is None:
            raise DdlabError("There are no results yet. Press Run.")
        # The byte-order mark makes Excel read the file as UTF-8.
        return "ddlab-results.csv", f"\ufeff{csv_text(self._findings.table)}"

    def _watch(self, place: int) -> None:
        if self._findings is not None:
            replay = list(self._findings.notable.values())[place]
            self._stop_watching()
            self._watching = Frame()
            self._watching.show(WarBoard(self._watching, replay().record.restart(), None))
            self._board_holder.children = (self._watching.root,)

    def _stop_watching(self) -> None:
        if self._watching is not None:
            self._board_holder.children = ()
            self._watching.close()
            self._watching = None

    def paint(self) -> None:
        self.game = self._watching and self._watching.screen and self._watching.screen.game
        show(self._deal_controls, self._mode.chosen == [DEAL])
        show(self._war_rules.root, self._mode.chosen == [FULL_WAR])
        show(self._run, self._task is None)
        show(self._cancel, self._task)
        show(self._results, self._findings)
        show(self._code, self._findings and not self._stale)
        mark(self._results, "dd-stale", self._stale)
        if self._task is not None:
            self._status.value = f'<progress value="{self._done:.2f}"></progress> {self._done:.0%}'
        elif self._findings is not None and not self._stale:
            self._status.value = escape(self._findings.headline)
        else:
            self._status.value = "Press Run."


def _offered(
    built_in: Mapping[str, Choice], own: Mapping[str, object], variable: str
) -> dict[str, Choice]:
    return dict(built_in) | {
        name: users_choice(value, f"{variable}[{name!r}]") for name, value in own.items()
    }


def _picture(draw: Callable[..., object]) -> str:
    figure = Figure(figsize=(5.0, 3.6), layout="constrained")  # Not pyplot's, which would keep it.
    ax = figure.add_subplot()
    draw(ax=ax)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=150)
    source = f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return f'<div class="dd-figure"><img alt="{escape(ax.get_title())}" src="{source}"></div>'
