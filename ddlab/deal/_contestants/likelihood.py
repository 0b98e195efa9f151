"""What all the models share: the chance of a deal is Φ(z), and only z differs."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab.deal._strategy.by_chance import Model

_DRAWS = 256
_FLAT = 1e-7  # With less curvature than this, the likelihood has no peak.

SEPARATED = (
    "A sharp line divides the deals from the refusals, so the data cannot say how gradually "
    "people change their minds. More games would settle it."
)


@dataclass
class Fit:
    """One model, fitted. An error is NaN where the data do not pin that setting down."""

    model: Model
    settings: dict[str, float]
    errors: dict[str, float]
    draws: Floats  # Other settings that the data allow, a row for each.
    z: Floats
    z_from: Callable[[Flags], Floats]  # Every decision's z, from a fit to only these decisions.
    notes: list[str] = field(default_factory=list)


def log_chances(z: Floats, dealt: Flags) -> Floats:
    """The logarithm of the chance of what each person did."""
    from scipy.special import log_ndtr

    return np.asarray(log_ndtr(np.where(dealt, z, -z)))


def slopes(z: Floats, dealt: Flags) -> tuple[Floats, Floats]:
    """The first derivative of `log_chances` in z, and the second with its sign turned."""
    ratio = np.exp(-z * z / 2 - log_chances(z, dealt)) / np.sqrt(2 * np.pi)
    first = np.where(dealt, ratio, -ratio)
    return first, np.clip(first * (first + z), 0, 1)


def curvature(z: Floats, dealt: Flags, gradients: Floats) -> Floats:
    """How sharply the likelihood peaks. `gradients` holds z's, by decision and parameter."""
    return gradients.T @ (slopes(z, dealt)[1][:, None] * gradients)


def has_peak(z: Floats, dealt: Flags, gradients: Floats) -> bool:
    return bool(np.linalg.eigvalsh(curvature(z, dealt, gradients))[0] > _FLAT)


def spread(z: Floats, dealt: Flags, gradients: Floats, people: Indexes) -> tuple[Floats, Floats]:
    """The estimates' standard errors and covariance: a sandwich, clustered by person.

    The sandwich is itself a noisy estimate, and with a class's few people it is often too small.
    So neither is let fall, in any direction, below what independent decisions would give.
    """
    count = int(people.max()) + 1
    by_person = np.zeros((count, gradients.shape[1]))
    np.add.at(by_person, people, slopes(z, dealt)[0][:, None] * gradients)
    independent = np.linalg.inv(curvature(z, dealt, gradients))
    scores = by_person.T @ by_person * count / max(count - 1, 1)
    variances = np.maximum((independent @ scores @ independent).diagonal(), independent.diagonal())
    root = _square_root(independent)
    ratios, directions = np.linalg.eigh(root @ scores @ root)
    return np.sqrt(variances), root @ (directions * np.maximum(ratios, 1)) @ directions.T @ root


def draws(estimates: Floats, covariance: Floats) -> Floats:
    """Normal draws with exactly this mean and covariance. One fit always gets the same."""
    seed = zlib.crc32(" ".join(f"{each:.2g}" for each in estimates).encode())
    half = np.random.RandomState(seed).standard_normal((_DRAWS // 2, len(estimates)))
    half = half @ np.linalg.inv(_square_root(half.T @ half / len(half)))
    return estimates + np.vstack([half, -half]) @ _square_root(covariance)


def _square_root(matrix: NDArray[Any]) -> Floats:
    sizes, directions = np.linalg.eigh(matrix)
    return np.asarray((directions * np.sqrt(np.maximum(sizes, 0))) @ directions.T)
