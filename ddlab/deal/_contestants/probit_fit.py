"""Maximum likelihood for the probit."""

import numpy as np

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab.deal._contestants import likelihood
from ddlab.deal._contestants.decisions import Decisions
from ddlab.deal._contestants.likelihood import Fit
from ddlab.deal._contestants.probit import NAMES, Probit

_LEAST_SPREAD = 0.02  # Less than this is only the rounding of offers.
_STEPS = 60
_PULL = 0.25  # Towards 0, where the likelihood has no peak: a normal prior with a deviation of 2.
_LEFT_OUT = {
    "round": "Every decision is from one round, so the effect of the round is unknown.",
    "share": (
        "The banker's share of the mean is fixed by the round, so the two cannot be told apart: "
        '"share" is unknown, and "constant" and "round" include its effect. Trust this player only '
        "with offers like these. Games against deal.bankers.noisy() would settle it."
    ),
    "size": 'The mean left hardly differs between games, so the effect of "size" is unknown.',
}


def fit_probit(decisions: Decisions, people: Indexes) -> Fit:
    rows = decisions.rows
    dealt, rounds = rows["dealt"].to_numpy(bool), rows["round"].to_numpy(float)
    share, size = np.log(rows["share"]), np.log(rows["offer"])
    columns = np.column_stack([np.ones(len(rows)), rounds, share, size])
    # A share that varies only from round to round would be told from the round by its curve alone.
    share_varies = (share - share.groupby(rounds).transform("mean")).std(ddof=0) > _LEAST_SPREAD
    kept = [0]
    for column in (1, 2, 3) if share_varies else (1, 3):
        if _adds_something(columns[:, column], columns[:, kept]):
            kept.append(column)
    if NAMES.index("size") in kept:  # Only then is the board's mean needed.
        columns[:, -1] -= np.log(decisions.board.need_mean())
    used = columns[:, kept]
    settings, errors = np.zeros(len(NAMES)), np.full(len(NAMES), np.nan)
    covariance = np.zeros((len(NAMES), len(NAMES)))
    settings[kept], peaked = best_weights(used, dealt)
    z = columns @ settings
    notes = [likelihood.SEPARATED]
    if peaked:
        errors[kept], covariance[np.ix_(kept, kept)] = likelihood.spread(z, dealt, used, people)
        notes = [_LEFT_OUT[name] for index, name in enumerate(NAMES) if index not in kept]
    return Fit(
        Probit(decisions.board.need_rounds()),
        dict(zip(NAMES, settings.tolist(), strict=True)),
        dict(zip(NAMES, errors.tolist(), strict=True)),
        likelihood.draws(settings, covariance),
        z,
        lambda some: used @ best_weights(used[some], dealt[some])[0],
        notes,
    )


def round_alone(rounds: Floats, dealt: Flags, some: Flags) -> Floats:
    """Every decision's z, from a probit on the round that is fitted to only `some`."""
    columns = np.column_stack([np.ones(len(rounds)), rounds])
    return np.asarray(columns @ best_weights(columns[some], dealt[some])[0])


def _adds_something(column: Floats, others: Floats) -> bool:
    unexplained = column - others @ np.linalg.lstsq(others, column, rcond=None)[0]
    return bool(unexplained.std() > _LEAST_SPREAD)


def best_weights(columns: Floats, dealt: Flags) -> tuple[Floats, bool]:
    """The likeliest weights, and True; or if the likelihood has no peak, cautious ones and False.

    The first column is the constant.
    """
    # With every column centred and of one size, one test for a peak and one pull suit them all.
    spread = columns.std(axis=0)
    spread[spread < _LEAST_SPREAD / 2] = 1
    scaling = np.diag(1 / spread)
    scaling[0, 1:] = -columns.mean(axis=0)[1:] / spread[1:]
    scaled = columns @ scaling
    weights = _newton(scaled, dealt, 0.0)
    peaked = likelihood.has_peak(scaled @ weights, dealt, scaled)
    return scaling @ (weights if peaked else _newton(scaled, dealt, _PULL)), peaked


def _newton(columns: Floats, dealt: Flags, pull: float) -> Floats:
    weights = np.zeros(columns.shape[1])
    for _ in range(_STEPS):
        first, second = likelihood.slopes(columns @ weights, dealt)
        bend = columns.T @ (second[:, None] * columns) + pull * np.eye(len(weights))
        step = np.linalg.lstsq(bend, columns.T @ first - pull * weights, rcond=None)[0]
        weights += step
        if np.abs(step).max() < 1e-9:
            break
    return weights
