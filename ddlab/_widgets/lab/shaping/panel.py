"""Sliders set the offers, and the banker moves on the frontier as they slide."""

import asyncio
import functools
from contextlib import suppress

import ipywidgets

from ddlab import plot
from ddlab._run.progress import Background
from ddlab._text.money import money
from ddlab._widgets.common.frame import Screen
from ddlab._widgets.common.kit import classes, show, tag
from ddlab._widgets.lab.results_panel import code_panel
from ddlab._widgets.lab.script import StudyScript
from ddlab._widgets.lab.shaping.charts import Point, frontier_chart, offers_chart

_GAMES, _SEED = 2_000, 1  # The same deals at every move, so that only the sliders move the banker.
_FIRST_PERCENTS = {1: 15, 3: 45, 5: 70, 7: 90, 9: 105}  # By round.
_MOST_PERCENT = 120
_EXPLANATION = (
    f"Each banker plays the same {_GAMES:,} games on the US board, against a player fitted to real "
    "US contestants. They were only a few dozen people, so their decisions support a range of "
    "costs (95%), which more games cannot narrow. Any banker above and left of the frontier is "
    "beaten on both counts. Hollow dots made too many unusual offers to count."
)
Percents = tuple[int, ...]


@functools.cache
def _with_rivals() -> StudyScript:
    script = StudyScript(_GAMES, _SEED)
    script.let("rules", "deal.Rules.standard('us')")
    script.let("bankers", "{'US': deal.bankers.us, 'Classic': deal.bankers.classic}")
    script.let("rivals", "deal.compare(rules, bankers=bankers, games=games, seed=seed)")
    return script


def _tried(percents: Percents) -> tuple[StudyScript, list[Point]]:
    """The Python that was run, and the points of this banker, the US one and the classic one."""
    script = _with_rivals().continued()
    script.let("banker", f"deal.bankers.shares({[percent / 100 for percent in percents]})")
    script.let("yours", "deal.compare(rules, bankers={'Yours': banker}, games=games, seed=seed)")
    table = script.let("table", "pd.concat([yours, rivals], ignore_index=True)")
    script.draw(plot.frontier, "table")
    return script, [Point(*row) for row in table[list(Point._fields)].to_numpy().tolist()]


class Shaping:
    def __init__(self, screen: Screen) -> None:
        self._screen, kit = screen, screen.kit
        self._is_playing = False
        self._trail: dict[Percents, Point] = {}  # The latest is last.
        self._best: Percents | None = None
        self._sliders = [
            kit.control(
                ipywidgets.IntSlider, f"Round {round}", self.moved, value=first, max=_MOST_PERCENT
            )
            for round, first in _FIRST_PERCENTS.items()
        ]
        self._offers, self._frontier = kit.html(), kit.html()
        self._figures = kit.html("", "<progress></progress> Playing the first games")
        self._warning, self._goals = kit.html("dd-caveat dd-hidden"), kit.html()
        self._best_text, self._code = kit.html(), kit.html("dd-panel dd-code")
        self._back = kit.button("Back to it", self._back_to_best, "dd-hidden")
        best = kit.box("dd-row dd-best", self._best_text, self._back)
        self.root = kit.box(
            "dd-column dd-shaping",
            kit.box(
                "dd-halves",
                kit.box("dd-column", self._offers, *self._sliders, self._warning),
                kit.box("dd-column", self._figures, self._frontier, self._goals, best),
            ),
            kit.html("dd-note", _EXPLANATION),
            self._code,
        )

    def moved(self) -> None:
        """Play the sliders as they are. Of the moves made meanwhile, only the last is played."""
        if not self._is_playing:
            self._screen.start_task(self._play)
            self._is_playing = True

    def _percents(self) -> Percents:
        return tuple(slider.value for slider in self._sliders)

    def _back_to_best(self) -> None:
        for slider, percent in zip(self._sliders, self._best or (), strict=False):
            slider.value = percent

    async def _play(self) -> None:
        with self._screen.frame.lock:
            percents = self._percents()
        run = Background(lambda: _tried(percents))
        run.start()
        with suppress(Exception):  # It is raised again below, where the screen can show it.
            await asyncio.wrap_future(run.outcome)

        def arrived() -> None:
            self._is_playing = False
            if percents != self._percents():
                self.moved()
            if result := run.outcome.result():
                self._present(percents, *result)

        self._screen.run(arrived)

    def _present(self, percents: Percents, script: StudyScript, points: list[Point]) -> None:
        yours, us, classic = points
        self._trail.pop(percents, None)
        self._trail[percents] = yours
        winners = [tried for tried, point in self._trail.items() if point.beats(us)]
        self._best = min(winners, key=lambda tried: self._trail[tried].winnings, default=None)
        best = None if self._best is None else self._trail[self._best]

        self._offers.value = offers_chart([percent / 100 for percent in percents])
        self._frontier.value = frontier_chart([*self._trail.values()], us, classic, best)
        self._figures.value = _figures(yours)
        self._goals.value = _goals(yours, us, classic)
        self._warning.value = (
            f"<b>This cost is a guess.</b> {yours.outside:.0%} of your offers are unlike any that "
            "real contestants were made, so nobody knows how they would answer. Stay in the band."
        )
        show(self._warning, not yours.is_trusted)
        if best is not None:
            words = f"◆ Your best so far: {_cost(best.winnings)}, in {best.mean_rounds:.1f} rounds"
            self._best_text.value = tag("", words)
        show(self._back, best)
        self._code.value = code_panel("The same in Python", str(script))


def _cost(amount: float, digits: int = -2) -> str:
    return money(round(amount, digits))


def _figures(yours: Point) -> str:
    figures = {
        "You pay": _cost(yours.winnings),
        "It could be": f"{_cost(yours.fit_low, -3)} to {_cost(yours.fit_high, -3)}",
        "Rounds": f"{yours.mean_rounds:.1f}",
    }
    cells = (
        f"<div>{tag('dd-caption', name)}{tag('', x, 'b')}</div>" for name, x in figures.items()
    )
    return f'<div class="dd-figures">{"".join(cells)}</div>'


def _goals(yours: Point, us: Point, classic: Point) -> str:
    goals = {
        "Beat the US banker: pay less, in a longer show": yours.beats(us),
        "Beat the classic banker too": yours.beats(classic),
        "Be sure: get your whole range below Classic": yours.beats(classic)
        and yours.fit_high < classic.winnings,
    }
    return "".join(
        tag(classes("dd-goal", met=is_met), f"{'★' if is_met else '☆'} {goal}")
        for goal, is_met in goals.items()
    )
