"""Strategies to set beside the entries, played on the same deals."""

from typing import Any, NamedTuple

from ddlab._core.errors import DdlabError
from ddlab._core.functions.generators import undisturbed
from ddlab.deal._design.design import design
from ddlab.deal._simulation.simulate import simulate
from ddlab.deal._solver.solve import solve
from ddlab.deal._strategy.utility import UtilityFunction
from ddlab.deal._tournament.heat import Finish, Heat, finish_of

OPTIMAL = "optimal play"
_MOST_CASES_ASKED_ONE_BY_ONE = 20
_SEARCH_GAMES = 2_000


class Benchmark(NamedTuple):
    """Its games by name, or else a note of why there are none."""

    finishes: dict[str, Finish]
    notes: list[str]
    exact: float | None = None


def optimal_play(
    heat: Heat, banker: Any, is_fast: bool, utility: UtilityFunction, progress: bool
) -> Benchmark:
    try:
        if not is_fast and heat.rules.cases > _MOST_CASES_ASKED_ONE_BY_ONE:
            raise DdlabError(
                "This banker has to be asked one position at a time, which takes too long with "
                f"more than {_MOST_CASES_ASKED_ONE_BY_ONE} cases."
            )
        with undisturbed():
            best = solve(heat.rules, banker=banker, utility=utility, progress=progress)
    except DdlabError as error:
        return Benchmark({}, [f"Optimal play is not shown. {error}"])
    return Benchmark({OPTIMAL: _played(heat, banker, best.player)}, [], best.certainty_equivalent)


def designed_banker(
    heat: Heat, player: Any, is_fast: bool, least_rounds: float, progress: bool
) -> Benchmark:
    try:
        if not is_fast:
            raise DdlabError("This player has to be asked game by game, which takes too long.")
        found = design(
            heat.rules,
            player=player,
            least_rounds=least_rounds,
            games=_SEARCH_GAMES,
            seed=heat.seed,
            progress=progress,
        )
    except DdlabError as error:
        return Benchmark({}, [f"No designed banker is shown. {error}"])
    note = (
        "The designed banker is the best that a short search of deal.design found. "
        "It can be beaten, and on these deals its show may fall a little short."
    )
    return Benchmark({"designed banker": _played(heat, found.banker, player)}, [note])


def _played(heat: Heat, banker: Any, player: Any) -> Finish:
    runs = simulate(
        heat.rules, banker=banker, player=player, games=heat.games, seed=heat.seed, progress=False
    )
    if runs.partial:
        raise KeyboardInterrupt
    return finish_of(runs)
