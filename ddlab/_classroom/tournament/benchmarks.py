"""Strategies to set beside the entries, played on the same deals."""

from typing import Any, NamedTuple

from ddlab._classroom.tournament.playing import GamesPlayed, GamesToPlay
from ddlab._core.errors import DdlabError
from ddlab._vectorise import undisturbed
from ddlab.deal._design.design import design
from ddlab.deal._simulation.simulate import simulate
from ddlab.deal._solver.solve import solve
from ddlab.deal._strategy.utility import UtilityFunction

OPTIMAL = "optimal play"
_MOST_CASES_ASKED_ONE_BY_ONE = 20
_SEARCH_GAMES = 2_000


class Benchmark(NamedTuple):
    """Games by the strategy's name, with notes on them or on why there are none."""

    played: dict[str, GamesPlayed]
    notes: list[str]
    exact: float | None = None


INTERRUPTED = Benchmark({}, ["The tournament was interrupted, so it has no benchmarks."])


def for_players(
    terms: GamesToPlay,
    banker: Any,
    trial: GamesPlayed,
    utility: UtilityFunction | None,
    progress: bool,
) -> Benchmark:
    """Optimal play. `trial` is how a built-in player fared against this banker."""
    try:
        if not trial.is_fast and terms.rules.cases > _MOST_CASES_ASKED_ONE_BY_ONE:
            raise DdlabError(
                "This banker has to be asked one position at a time, which takes too long with "
                f"more than {_MOST_CASES_ASKED_ONE_BY_ONE} cases."
            )
        with undisturbed():
            best = solve(terms.rules, banker=banker, utility=utility, progress=progress)
    except DdlabError as error:
        return Benchmark({}, [f"Optimal play is not shown. {error}"])
    return Benchmark({OPTIMAL: _played(terms, banker, best.player)}, [], best.certainty_equivalent)


def for_bankers(
    terms: GamesToPlay, player: Any, classic: GamesPlayed, least_rounds: float, progress: bool
) -> Benchmark:
    """A designed banker, and the classic one if its shows are long enough."""
    played = {"classic banker": classic} if classic.mean_rounds >= least_rounds else {}
    try:
        if not classic.is_fast:
            raise DdlabError("This player has to be asked game by game, which takes too long.")
        found = design(
            terms.rules,
            player=player,
            least_rounds=least_rounds,
            games=_SEARCH_GAMES,
            seed=terms.seed,
            progress=progress,
        )
    except DdlabError as error:
        return Benchmark(played, [f"No designed banker is shown. {error}"])
    note = (
        "The designed banker is the best that a short search of deal.design found. "
        "It can be beaten, and on these deals its show may fall a little short."
    )
    return Benchmark({"designed banker": _played(terms, found.banker, player), **played}, [note])


def _played(terms: GamesToPlay, banker: Any, player: Any) -> GamesPlayed:
    runs = simulate(
        terms.rules,
        banker=banker,
        player=player,
        games=terms.games,
        seed=terms.seed,
        progress=False,
    )
    if runs.partial:
        raise KeyboardInterrupt
    return GamesPlayed.of(runs)
