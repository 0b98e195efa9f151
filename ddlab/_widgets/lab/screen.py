"""The lab's controls, and the run that follows every change to them."""

import asyncio
from collections.abc import Mapping
from html import escape

import ipywidgets

from ddlab._core.chance import resolve_seed
from ddlab._run.delays import COMPILING
from ddlab._run.tasks import Background
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.kit import Chips, heading, mark, show, typed_seed
from ddlab._widgets.lab.results_panel import ResultsPanel
from ddlab._widgets.lab.script import StudyScript
from ddlab._widgets.lab.study import Findings, StudyMaker

_GAMES = [1_000, 10_000, 100_000, 1_000_000, 10_000_000]
_SETTLE_SECONDS = 0.25  # Several quick changes start only one run.
_LOOK_SECONDS = 0.1  # Between looks at how far a run has got.


class LabScreen(Screen):
    def __init__(self, frame: Frame, studies: Mapping[str, StudyMaker]) -> None:
        super().__init__(frame)
        self._current: Background[Findings] | None = None  # The run for the present settings.
        self._turn = asyncio.Lock()  # Two runs at once could upset a strategy that keeps notes.
        self._was_cancelled = False

        kit, rerun = self.kit, self.rerun
        self._studies = {name: make(kit, rerun) for name, make in studies.items()}
        self._mode = Chips(kit, studies, list(studies)[:1], rerun)
        self._games = kit.control(
            ipywidgets.SelectionSlider,
            "Games",
            rerun,
            options=[(f"{games:,}", games) for games in _GAMES],
            value=10_000,
            continuous_update=False,
        )
        self._seed = kit.text("Seed", rerun, value="1")
        self._run = kit.button("Run", rerun, "dd-main dd-focus")
        self._cancel = kit.button("Cancel", self._stop, "dd-focus")
        self._status = kit.html("dd-status")
        self._why_slow = kit.html("dd-caveat")  # Once said, it stays.
        self._results = ResultsPanel(kit)
        controls = [study.controls for study in self._studies.values()]
        self.root = kit.box(
            "dd-screen dd-lab dd-column",
            kit.html("", heading("The lab", "Change anything, and the results follow")),
            self._mode.root,
            kit.box("dd-panel dd-column", *controls, kit.box("dd-row", self._games, self._seed)),
            kit.box("dd-row", self._run, self._cancel, self._status),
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
        study = self._studies[self._mode.chosen[0]]
        script = StudyScript(self._games.value, resolve_seed(typed_seed(self._seed.value)))
        run = Background(lambda: study.run(script))
        self.start_task(lambda: self._follow(run))
        self._current = run

    def _drop_results(self) -> None:
        self._stop()
        self._current, self._was_cancelled = None, False
        self._results.clear()

    def _stop(self) -> None:
        if self._current is not None:
            self._current.stop()
            self._was_cancelled = True

    async def _follow(self, run: Background[Findings]) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        async with self._turn:
            run.start()
            while not run.outcome.done():
                await asyncio.sleep(_LOOK_SECONDS)
                if run is self._current:
                    self.run(lambda: None, keep_message=True)
        with self.frame.lock:
            if run is self._current:
                self.run(lambda: self._present(run))

    def _present(self, run: Background[Findings]) -> None:
        self._current = None
        if (findings := run.outcome.result()) is not None:
            self._results.present(findings)

    def paint(self) -> None:
        self.game = self._results.game
        for name, study in self._studies.items():
            show(study.controls, name in self._mode.chosen)
        is_running = self._current is not None and not self._was_cancelled
        show(self._run, not is_running)
        show(self._cancel, is_running)
        mark(self.root, "dd-running", is_running)
        self._status.value = self._progress()
        if self._current is not None and self._current.why_slow:
            self._why_slow.value = escape(self._current.why_slow)
        show(self._why_slow, bool(self._why_slow.value))

    def _progress(self) -> str:
        if self._results.findings is not None:
            return escape(self._results.findings.headline)
        if self._current is None:
            stopped = "Cancelled before there were any results. " if self._was_cancelled else ""
            return f"{stopped}Press Run."
        if self._was_cancelled:
            return "Cancelled."
        if self._current.is_compiling:
            return f"<progress></progress> {COMPILING}"
        if self._current.done >= 1:
            return "<progress></progress> Drawing the charts"
        if done := self._current.done:
            return f'<progress value="{done:.2f}"></progress> {done:.0%}'
        return "<progress></progress> Playing the first games"
