"""Strategies to set beside the entries, played on the same deals."""

from typing import Any, NamedTuple

from ddlab._classroom.tournament.playing import GamesPlayed, Terms
from ddlab._core.errors import DdlabError
from ddlab._vectorise import undisturbed
from ddlab.deal import design, solve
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
    terms: Terms, banker: Any, control: GamesPlayed, utility: UtilityFunction | None, progress: bool
) -> Benchmark:
    """Optimal play. `control` is how a built-in player fared against this banker."""
    try:
        if not control.is_fast and terms.rules.cases > _MOST_CASES_ASKED_ONE_BY_ONE:
            raise DdlabError(
                "This banker has to be asked one position at a time, which takes too long with "
                f"more than {_MOST_CASES_ASKED_ONE_BY_ONE} cases."
            )
        with undisturbed():
            best = solve(terms.rules, banker=banker, utility=utility, progress=progress)
    except DdlabError as error:
        return Benchmark({}, [f"Optimal play is not shown. {error}"])
    return Benchmark({OPTIMAL: terms.simulate(banker, best.player)}, [], best.certainty_equivalent)


def for_bankers(
    terms: Terms, player: Any, classic: GamesPlayed, least_rounds: float, progress: bool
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
    return Benchmark({"designed banker": terms.simulate(found.banker, player), **played}, [note])
