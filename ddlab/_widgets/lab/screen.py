"""The lab's controls, and the run that follows every change to them."""

import asyncio
from collections.abc import Mapping
from html import escape

import ipywidgets

from ddlab._core.chance import resolve_seed
from ddlab._run.delays import COMPILING
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.kit import Chips, heading, mark, show, typed_seed
from ddlab._widgets.lab.results_panel import ResultsPanel, code_panel
from ddlab._widgets.lab.run import StudyRun, hear_the_stop_button
from ddlab._widgets.lab.script import StudyScript
from ddlab._widgets.lab.shaping.panel import Shaping
from ddlab._widgets.lab.study import StudyMaker

_SHAPING = "Shape a banker"
_GAMES = [1_000, 10_000, 100_000, 1_000_000, 10_000_000]
_SETTLE_SECONDS = 0.25  # Several quick changes start only one run.
_LOOK_SECONDS = 0.1  # Between looks at how far a run has got.


class LabScreen(Screen):
    def __init__(self, frame: Frame, studies: Mapping[str, StudyMaker]) -> None:
        super().__init__(frame)
        self._current: StudyRun | None = None  # The run for the present settings.
        self._playing: StudyRun | None = None  # The last to start, which may have been dropped.
        self._was_cancelled = False

        kit, rerun = self.kit, self.rerun
        self._studies = {name: make(kit, rerun) for name, make in studies.items()}
        self._shaping = Shaping(self)
        first, *others = studies
        self._mode = Chips(kit, [first, _SHAPING, *others], [first], rerun)
        self._games = {
            name: kit.control(
                ipywidgets.SelectionSlider,
                "Games",
                rerun,
                options=[(f"{games:,}", games) for games in _GAMES],
                value=study.first_games,
                continuous_update=False,
            )
            for name, study in self._studies.items()
        }
        self._seed = kit.text("Seed", rerun, value="1")
        self._run = kit.button("Run", rerun, "dd-main dd-focus")
        self._cancel = kit.button("Cancel", self._stop, "dd-focus")
        self._status = kit.html("dd-status")
        self._why_slow = kit.html("dd-caveat")  # Once said, it stays.
        self._trouble, self._printed = kit.html("dd-caveat"), kit.html("dd-panel dd-printed")
        self._results = ResultsPanel(kit)
        controls = [study.controls for study in self._studies.values()]
        games_and_seed = kit.box("dd-row", *self._games.values(), self._seed)
        self._settings = kit.box(
            "dd-column",
            kit.box("dd-panel dd-column", *controls, games_and_seed),
            kit.box("dd-row", self._run, self._cancel, self._status),
            self._printed,
        )
        self.root = kit.box(
            "dd-screen dd-lab dd-column",
            kit.html("", heading("The lab", "Change anything, and the results follow")),
            self._mode.root,
            self._settings,
            self._shaping.root,
            self._trouble,
            self._why_slow,
            self.message,
            self._results.root,
        )

    def still(self) -> str:
        return "ddlab's lab: simulations of Deal or No Deal and War, behind controls."

    def close(self) -> None:
        self._drop_results()
        super().close()

    def rerun(self) -> None:
        """Drop the results and any run under way, and start one with the present settings."""
        self._drop_results()
        if (name := self._mode.chosen[0]) == _SHAPING:
            self._shaping.moved()
            return
        study = self._studies[name]
        script = StudyScript(self._games[name].value, resolve_seed(typed_seed(self._seed.value)))
        run = StudyRun(lambda: study.run(script))
        self.start_task(lambda: self._follow(run))
        self._current = run

    def _drop_results(self) -> None:
        self._stop()
        self._current, self._was_cancelled = None, False
        self._results.clear()
        self._printed.value = self._trouble.value = ""

    def _stop(self) -> None:
        if self._current is not None:
            self._current.stop()

    async def _follow(self, run: StudyRun) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        hear_the_stop_button()
        while not self._takes_turn(run):
            await asyncio.sleep(_LOOK_SECONDS)
        run.start()
        while not run.is_over:
            await asyncio.sleep(_LOOK_SECONDS)
            run.insist()
            # Not `self.run`: a kernel busy with the browser's reply would miss the stop button.
            with self.frame.lock:
                if run is self._current:
                    self._attempt(self.paint)
        self.run(lambda: self._present(run), keep_message=True)

    def _takes_turn(self, run: StudyRun) -> bool:
        """Two runs at once could upset a strategy that keeps notes."""
        with self.frame.lock:
            if self._playing is None or self._playing.is_over:
                self._playing = run
            return self._playing is run

    def _present(self, run: StudyRun) -> None:
        if run.is_stuck or (run.trouble and run is self._current):
            self._trouble.value = escape(run.trouble)
        if run is not self._current:
            return
        self._current, self._was_cancelled = None, run.is_stopping
        if run.printed:
            self._printed.value = code_panel("The first lines that were printed", run.printed)
        if run.outcome.done() and (findings := run.outcome.result()) is not None:
            self._results.present(findings)

    def paint(self) -> None:
        self.game = self._results.game
        for name, study in self._studies.items():
            show(study.controls, name in self._mode.chosen)
            show(self._games[name], name in self._mode.chosen)
        show(self._settings, _SHAPING not in self._mode.chosen)
        show(self._shaping.root, _SHAPING in self._mode.chosen)
        is_running = self._current is not None and not self._current.is_stopping
        show(self._run, not is_running)
        show(self._cancel, is_running)
        mark(self.root, "dd-running", is_running)
        self._status.value = self._progress()
        if self._current is not None and self._current.why_slow:
            self._why_slow.value = escape(self._current.why_slow)
        for note in self._why_slow, self._trouble, self._printed:
            show(note, note.value)

    def _progress(self) -> str:
        if self._results.findings is not None:
            return escape(self._results.findings.headline)
        if self._current is None:
            stopped = "Cancelled before there were any results. " if self._was_cancelled else ""
            return f"{stopped}Press Run."
        if self._current.is_stopping:
            return "Stopping…"
        if self._current.is_compiling:
            return f"<progress></progress> {COMPILING}"
        if self._current.done >= 1:
            return "<progress></progress> Drawing the charts"
        if done := self._current.done:
            return f'<progress value="{done:.2f}"></progress> {done:.0%}'
        return "<progress></progress> Playing the first games"
