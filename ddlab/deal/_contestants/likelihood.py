"""What all the models share: the chance of a deal is Φ(z), and only z differs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab.deal._model.view import View

Chance = Callable[[View, float], Any]
_FLAT = 1e-7  # With less curvature than this, the likelihood has no peak.

SEPARATED = (
    "A sharp line divides the deals from the refusals, so the data cannot say how gradually "
    "people change their minds. More games would settle it."
)


@dataclass
class Fit:
    """One model, fitted. An error is NaN where the data do not pin that setting down."""

    chance: Chance
    settings: dict[str, float]
    errors: dict[str, float]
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


def standard_errors(z: Floats, dealt: Flags, gradients: Floats, people: Indexes) -> Floats:
    """Sandwich errors, clustered by person, and never below those of independent decisions.

    The sandwich is itself a noisy estimate, and with a class's few people it is often too small.
    """
    count = int(people.max()) + 1
    by_person = np.zeros((count, gradients.shape[1]))
    np.add.at(by_person, people, slopes(z, dealt)[0][:, None] * gradients)
    independent = np.linalg.inv(curvature(z, dealt, gradients))
    clustered = np.square(by_person @ independent).sum(axis=0) * count / max(count - 1, 1)
    return np.asarray(np.sqrt(np.maximum(clustered, independent.diagonal())))
