"""Fits a model to decisions, tests it on games left out, and withholds what is not known."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab._core.errors import DdlabError, warn
from ddlab._text.words import counted
from ddlab.deal._contestants.decisions import Decisions
from ddlab.deal._contestants.fitted import Evidence, FittedPlayer
from ddlab.deal._contestants.likelihood import Fit, log_chances
from ddlab.deal._contestants.probit_fit import round_alone
from ddlab.deal._offers.fit import refuse_freaks

_FOLDS = 10
_FEWEST_PEOPLE = 10
_FEWEST_OF_EACH = 5  # Deals, and refusals.


def fitted_player(
    name: str, model: Callable[[Decisions, Indexes], Fit], decisions: Decisions
) -> FittedPlayer:
    refuse_freaks(decisions.rows)
    decisions, notes = _real_choices(decisions)
    rows = decisions.rows
    dealt, rounds = rows["dealt"].to_numpy(bool), rows["round"].to_numpy(float)
    people = rows["person"].nunique()
    groups = pd.factorize(rows["person" if people > 1 else "game"])[0]
    if groups.max() == 0:
        raise DdlabError("A fit needs at least two games, so that one can be left out to test it.")
    if people == 1:
        notes.append("One person played every game, so the fit describes only them.")
    fit = model(decisions, groups)
    if shortage := _shortage(dealt, int(groups.max()) + 1, "people" if people > 1 else "games"):
        fit = replace(fit, errors=dict.fromkeys(fit.errors, math.nan), notes=[shortage])
    if all(map(math.isnan, fit.errors.values())):
        fit.notes.append("No estimate is given, and the player is only a rough guess.")
        warn(" ".join(fit.notes))
    evidence = Evidence(
        decisions=len(rows),
        deals=int(dealt.sum()),
        people=people,
        rounds=decisions.board.need_rounds(),
        shares={int(round): _range(rows["share"][rounds == round]) for round in np.unique(rounds)},
        log_likelihood=float(log_chances(fit.z, dealt).mean()),
        left_out=_left_out(fit.z_from, dealt, groups),
        round_alone=_left_out(lambda some: round_alone(rounds, dealt, some), dealt, groups),
        notes=[*fit.notes, *notes],
    )
    return FittedPlayer(name, fit.model, fit.settings, fit.errors, fit.draws, evidence)


def _real_choices(decisions: Decisions) -> tuple[Decisions, list[str]]:
    rows = decisions.rows
    real = rows["offer"].between(rows["remaining"].map(min), rows["remaining"].map(max), "neither")
    cause = "the offer was not between the lowest and highest amounts left"
    if not real.any():
        raise DdlabError(f"There is nothing to fit: in every decision {cause}.")
    notes = [f"The fit leaves out {counted(int((~real).sum()), 'decision')} in which {cause}."]
    return replace(decisions, rows=rows[real]), [] if real.all() else notes


def _shortage(dealt: Flags, groups: int, called: str) -> str | None:
    deals, refusals = int(dealt.sum()), int((~dealt).sum())
    if not deals:
        return "Nobody dealt, so the data cannot say what it would take. Try a kinder banker."
    if not refusals:
        return (
            "Everyone dealt at once, so the data cannot say what they would refuse. "
            "Try a meaner banker."
        )
    if groups < _FEWEST_PEOPLE:
        return (
            f"{groups} {called} are too few to tell how far off a fit might be. "
            f"It takes at least {_FEWEST_PEOPLE}."
        )
    if min(deals, refusals) < _FEWEST_OF_EACH:
        return (
            f"{counted(deals, 'deal')} and {counted(refusals, 'refusal')} are too little to go on. "
            f"It takes at least {_FEWEST_OF_EACH} of each."
        )
    return None


def _range(shares: "pd.Series[float]") -> tuple[float, float]:
    """Without the most extreme 1% at each end, or one joke offer of a penny would stretch it."""
    ordered, extreme = sorted(shares), len(shares) // 100
    return ordered[extreme], ordered[-1 - extreme]


def _left_out(z_from: Callable[[Flags], Floats], dealt: Flags, groups: Indexes) -> float:
    """A person's games are left out together, because they resemble each other."""
    z, folds = np.empty(len(dealt)), groups % _FOLDS
    for fold in np.unique(folds):
        z[folds == fold] = z_from(folds != fold)[folds == fold]
    return float(log_chances(z, dealt).mean())
