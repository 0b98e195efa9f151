"""The three wheels of the Banker's Wager, and what they are worth."""

import math
from collections.abc import Callable

import numpy as np

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab._core.chance import Keys
from ddlab.deal._model.streams import Stream

CHALLENGES = 3
WHEELS = {
    "steady": (0.5, 0.75, 0.75, 0.75, 1.0, 1.25, 1.25, 1.5),
    "bold": (0.0, 0.0, 0.5, 0.5, 1.0, 1.5, 2.0, 2.0),
    "wild": (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.5, 5.0),
}


def wheels_after(passes: int) -> dict[str, tuple[float, ...]]:
    """Each pass turns the lowest slot not yet changed into ×1."""
    return {name: (1.0,) * passes + slots[passes:] for name, slots in WHEELS.items()}


SLOTS = np.array([list(wheels_after(passes).values()) for passes in range(CHALLENGES + 1)])
_MULTIPLES = {slot for slots in WHEELS.values() for slot in slots}


def passed_challenges(keys: Keys, skill: float) -> Flags:
    """Whether a simulated player passes, by challenge and game."""
    return np.array([Stream.SKILL.draw(keys, number) < skill for number in range(CHALLENGES)])


def stopping_slots(keys: Keys) -> Indexes:
    """Where the wheel stops in each game."""
    return np.array(Stream.SPIN.draw(keys, 0) * SLOTS.shape[-1], np.intp)


def pass_chances(skill: float) -> Floats:
    """The chance of passing 0, 1, 2 and 3 challenges."""
    return np.array(
        [
            math.comb(CHALLENGES, passes) * skill**passes * (1 - skill) ** (CHALLENGES - passes)
            for passes in range(CHALLENGES + 1)
        ]
    )


def wheel_values(offers: Floats, utility: Callable[[Floats], Floats]) -> Floats:
    """The expected utility of a spin, by passes, wheel and offer."""
    eighths = {multiple: utility(offers * multiple) / SLOTS.shape[-1] for multiple in _MULTIPLES}
    values = np.empty((CHALLENGES + 1, len(WHEELS), len(offers)))
    for wheel, slots in enumerate(WHEELS.values()):
        unchanged = sum(eighths[slot] for slot in slots[CHALLENGES:])
        for passes in range(CHALLENGES, -1, -1):
            values[passes, wheel] = unchanged + passes * eighths[1]
            if passes:
                unchanged += eighths[slots[passes - 1]]
    return values


def best_wheels(values: Floats) -> Indexes:
    """The wheel to pick, by passes and offer. Of wheels as good as each other, the steadiest."""
    best = values.max(axis=1, keepdims=True)
    wheels: Indexes = (values >= best - 1e-12 * np.abs(best)).argmax(axis=1)
    return wheels


def richest_wheels(offers: Floats) -> Indexes:
    """The wheel with the highest mean, by passes and offer."""
    return np.repeat(best_wheels(wheel_values(np.ones(1), np.asarray)), len(offers), axis=1)


def one_wheel(name: str, offers: Floats) -> Indexes:
    return np.full((CHALLENGES + 1, len(offers)), list(WHEELS).index(name))


def mean_payouts(
    offers: Floats, wagers: Flags, wheels: Callable[[Floats], Indexes], skill: float
) -> Floats:
    """What each offer pays on average if it is wagered, or else taken."""
    if not wagers.any():
        return offers
    means = np.take_along_axis(SLOTS.mean(axis=2), wheels(offers[wagers]), axis=1)
    paid = offers.copy()
    # Not `@`, whose threads cost more than they save here.
    paid[wagers] *= np.einsum("p,pn", pass_chances(skill), means)
    return paid
