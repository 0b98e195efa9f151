"""Plays every entry against one opponent on the same deals, and ranks them."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ddlab._classroom.running.supervisor import Supervisor
from ddlab._classroom.students import Grouping
from ddlab._classroom.tournament import benchmarks
from ddlab._classroom.tournament.contest import Tournament
from ddlab._classroom.tournament.entries import Submission, gathered
from ddlab._classroom.tournament.loading import Role, pickled
from ddlab._classroom.tournament.playing import Failure, GamesPlayed, Terms, play
from ddlab._classroom.tournament.standings import FIGURES, Scored, scored, standings
from ddlab._core import checks
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._run.batches import MOST_ROWS
from ddlab._run.progress import part, report, showing
from ddlab._text.files import FilePath
from ddlab._text.words import counted
from ddlab.deal import Rules, bankers, players, utilities
from ddlab.deal._board.amounts import LARGEST_OFFER
from ddlab.deal._board.rules import describe, resolve_rules
from ddlab.deal._strategy.calling import check_strategy
from ddlab.deal._strategy.utility import Utility, UtilityFunction
from ddlab.deal._wager.wheels import SLOTS

Entries = Mapping[str, Callable[..., object]] | FilePath
_ROLES: tuple[Role, ...] = ("player", "banker")
_LEAST_GAMES, _MOST_GAMES = 100, 1_000_000
_SECONDS_FOR_THE_CONTROL = 60  # At least.
_NOT_PLAYED = Failure("The tournament was interrupted before this entry had played.")
_GAPS = (
    "A gap is real if the paired differences show it at the 5% level, allowing for every pair of "
    "entries. The intervals are 95% for each score alone, and may overlap where a gap is real."
)
_MONEY_ALONE = (
    "Only money counts here, so never dealing wins unless the banker offers more than the mean. "
    "For a contest of judgement, give a utility, such as utility=math.sqrt."
)


def tournament(
    entries: Entries,
    *,
    students: Grouping = None,
    role: Role = "player",
    against: Callable[..., Any] | None = None,
    utility: UtilityFunction | None = None,
    least_rounds: float = 1,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int | None = None,
    seconds: float = 10,
    load_seconds: float = 120,
    megabytes: int = 2_000,
    progress: bool = True,
) -> Tournament:
    """Rank players or bankers on the same games. This runs their code, so use only code you trust.

    Each entry runs in its own process, but that is no sandbox: it can reach your files. An entry
    that fails is listed with its cause, and the rest are ranked. If you interrupt the tournament,
    you get the entries that have played.

    Args:
        entries: A dict from names to functions, or a folder or zip of up to 1,000 .py files and
            notebooks, each of which defines `player` or `banker`. A notebook is run whole.
        students: Whose file is whose, where the paths leave it open: "folder", "file", or a
            function from a file's path to its student's name.
        role: "player" or "banker". A player's score is the sure sum that is as good as their
            winnings (the certainty equivalent). A banker's is the mean payout.
        against: The opponent. By default players face the classic banker, and bankers face
            `players.mixed()`.
        utility: What money is worth to the players. By default only the mean prize counts.
        least_rounds: How many rounds a banker's shows must last, on average.
        rules: The board. The default is the standard 26 cases.
        games: How many games each entry plays, from 100 to a million.
        seed: A whole number that makes the games, and the entries' own random numbers, repeatable.
        seconds: The time that an entry has to play all its games. A .py file loads in it too.
        load_seconds: The time that a notebook has to run. A cell that takes half is left out.
        megabytes: The memory that an entry may take. Only Linux enforces this.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> entries = {"Bold": deal.players.never, "Hasty": deal.players.in_round(1)}
        >>> rules = deal.Rules.standard(16)
        >>> contest = deal.tournament(entries, rules=rules, utility=lambda x: x**0.5, seed=1)
        >>> contest.leaderboard[["name", "rank", "clear_of_next"]]
            name  rank  clear_of_next
        0   Bold     1           True
        1  Hasty     2          False
    """
    role, rules = checks.one_of("role", role, _ROLES), resolve_rules(rules)
    least_rounds = checks.number("least_rounds", least_rounds, 1, rules.rounds)
    against, worth = _checked_sides(role, against, utility, least_rounds, rules)
    terms = Terms(
        role,
        pickled(against, "against="),
        rules,
        checks.whole_number("games", games, _LEAST_GAMES, _MOST_GAMES),
        resolve_seed(seed),
        _time_limit("seconds", seconds),
        checks.whole_number("megabytes", megabytes, 100, 10**7),
    )
    checks.flag("progress", progress)
    submissions = gathered(entries, role, students, _time_limit("load_seconds", load_seconds))
    if len(submissions) * terms.games > MOST_ROWS:
        raise DdlabError(
            f"{len(submissions):,} entries can play at most {MOST_ROWS // len(submissions):,} "
            "games each, since every game is kept to compare them. Ask for fewer."
        )

    with showing("Playing the entries", progress):
        control, outcomes = _play_entries(terms, submissions)
    partial = _NOT_PLAYED in [each for each in outcomes.values() if isinstance(each, Failure)]
    benchmark = benchmarks.INTERRUPTED
    with contextlib.suppress(KeyboardInterrupt):  # The entries' results are still worth having.
        if worth and not partial:
            benchmark = benchmarks.for_players(terms, against, control, utility, progress)
        elif not partial:
            benchmark = benchmarks.for_bankers(terms, against, control, least_rounds, progress)
    figures = {
        name: scored(each, worth, rules.amounts).figures for name, each in benchmark.played.items()
    }

    judged = {
        name: _with_note(_judged(each, terms, worth, least_rounds), submissions[name].note)
        for name, each in outcomes.items()
    }
    board, gaps = standings({name: x for name, x in judged.items() if isinstance(x, Scored)})
    if worth:
        board["optimal"] = figures.get(benchmarks.OPTIMAL, [np.nan])[0]
    failures = [(name, each.cause) for name, each in judged.items() if isinstance(each, Failure)]
    return Tournament(
        board,
        pd.DataFrame(failures, columns=["name", "cause"]),
        gaps,
        pd.DataFrame([[name, *row] for name, row in figures.items()], columns=["name", *FIGURES]),
        benchmark.exact,
        [*benchmark.notes, *[_MONEY_ALONE] * (role == "player" and utility is None), _GAPS],
        _title(terms, against, worth, least_rounds),
        role,
        rules,
        terms.seed,
        partial,
    )


def _checked_sides(
    role: Role, against: Any, utility: UtilityFunction | None, least_rounds: float, rules: Rules
) -> tuple[Any, Utility | None]:
    """The opponent, and the utility that scores the entries if they are players."""
    if role == "banker":
        if utility is not None:
            raise DdlabError("Bankers are scored by their mean payout. Leave utility= out.")
        check_strategy("player", against := players.mixed() if against is None else against)
        return against, None
    if least_rounds > 1:
        raise DdlabError('least_rounds is for bankers. Leave it out, or pass role="banker".')
    check_strategy("banker", against := bankers.classic if against is None else against)
    worth = Utility(utilities.linear if utility is None else utility)
    worth.check_increasing([0.0, *rules.amounts] if rules.twist else rules.amounts)
    return against, worth


def _time_limit(name: str, seconds: float) -> float:
    return checks.number(name, checks.positive(name, seconds), 0, 86_400)


def _play_entries(
    terms: Terms, entries: Mapping[str, Submission]
) -> tuple[GamesPlayed, dict[str, GamesPlayed | Failure]]:
    """A built-in strategy goes first, so that no entry is blamed for a faulty opponent."""
    outcomes: dict[str, GamesPlayed | Failure] = {
        name: code if isinstance(code, Failure) else _NOT_PLAYED
        for name, (code, _) in entries.items()
    }
    with Supervisor() as supervisor:
        seconds = max(terms.seconds, _SECONDS_FOR_THE_CONTROL)
        built_in = pickled(players.never if terms.role == "player" else bankers.classic)
        control = play(supervisor, built_in, terms._replace(seconds=seconds))
        if isinstance(control, Failure):
            raise DdlabError(
                f"against= must be an opponent for a {terms.role}, and it failed against a "
                f"built-in one. {control.cause}"
            )
        try:
            for done, (name, (code, _)) in enumerate(entries.items()):
                if not isinstance(code, Failure):
                    with part(done, len(entries)):
                        outcomes[name] = play(supervisor, code, terms)
                        report(1)
        except KeyboardInterrupt:
            if not any(isinstance(each, GamesPlayed) for each in outcomes.values()):
                raise
    return control, outcomes


def _judged(
    outcome: GamesPlayed | Failure, terms: Terms, utility: Utility | None, least_rounds: float
) -> Scored | Failure:
    if isinstance(outcome, Failure):
        return outcome
    possible = (outcome.winnings >= 0) & (outcome.winnings <= SLOTS.max() * LARGEST_OFFER)
    if possible.shape != (terms.games,) or not possible.all():
        return Failure("Its games came back damaged. Take out any code that changes ddlab.")
    if outcome.mean_rounds < least_rounds:
        return Failure(
            f"Its shows last {counted(outcome.mean_rounds, 'round')} on average, and must last at "
            f"least {least_rounds:g}. Make the early offers less tempting."
        )
    try:
        return scored(outcome, utility, terms.rules.amounts)
    except DdlabError as error:
        return Failure(str(error))


def _with_note(judged: Scored | Failure, note: str) -> Scored | Failure:
    if isinstance(judged, Failure):
        return Failure(f"{judged.cause} {note}".strip())
    return judged._replace(note=f"{note} {judged.note}".strip())


def _title(terms: Terms, against: Any, utility: Utility | None, least_rounds: float) -> str:
    score = (
        f"the certainty equivalent under {utility.name}; higher is better"
        if utility
        else f"the mean payout, for shows of at least {counted(least_rounds, 'round')}; "
        "lower is better"
    )
    return (
        f"{terms.role.capitalize()}s against {checks.name_of(against)}: {describe(terms.rules)}; "
        f"{counted(terms.games, 'game')} each, seed {terms.seed}\nThe score is {score}."
    )
