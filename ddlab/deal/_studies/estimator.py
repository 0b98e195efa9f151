"""A banker's cost from far fewer games than a plain mean of winnings would need.

*Conditional Monte Carlo* puts a mean in place of each draw whose mean is known: the player's own
case, a wager's spin, and a fitted player's decisions. A *control variate* takes out the luck of the
cases: whatever the strategies, the mean left when a game stops averages the board's mean.
"""

from typing import NamedTuple

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._model.actions import DEAL, WAGER, ActionCodes
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.batched import ExaminedMix, Member, first_yes
from ddlab.deal._simulation.layouts import Layouts

_GAMES_FOR_THE_FIT, _DRAWN_FROM = 256, 2_048


class Expected(NamedTuple):
    """For each game, given its cases and offers."""

    paid: Floats
    luck: Floats  # The mean left when it stops, less the board's mean. This averages 0.
    last_round: Floats
    dealt: Floats
    asked: Floats  # How many offers a fitted player is made.
    outside: Floats  # How many of those are unlike any that it learned from.


def expected(mix: ExaminedMix, layouts: Layouts, offers: Floats, actions: ActionCodes) -> Expected:
    figures = np.zeros((len(Expected._fields), layouts.count))
    for member, games, theirs in mix.shares(layouts):
        if member.by_chance:
            figures[:, games] = _by_chance(member, theirs, offers[:, games])
        else:
            figures[:4, games] = _as_decided(member, theirs, offers[:, games], actions[:, games])
    return Expected(*figures)


def _as_decided(
    member: Member, layouts: Layouts, offers: Floats, actions: ActionCodes
) -> tuple[Floats, ...]:
    stakes, action, last_round = first_yes(actions, offers, layouts.last_mean)
    left, _, _ = first_yes(actions, layouts.means, layouts.last_mean)
    paid = member.payouts(stakes, action == WAGER)
    return paid, left - layouts.rules.mean, last_round.astype(float), (action == DEAL).astype(float)


def _by_chance(
    member: Member, layouts: Layouts, offers: Floats, draws: Floats | None = None
) -> Expected:
    """Each round counts by the chance of stopping there. With `draws`, each has a row of games."""
    assert member.by_chance
    playing = np.ones(layouts.count if draws is None else (len(draws), layouts.count))
    paid, left, asked, outside = np.zeros((4, *playing.shape))
    for index, (stage, offer) in enumerate(zip(layouts.stages, offers, strict=True)):
        positions = layouts.positions(index, Stream.PLAYER, offers.__getitem__)
        stops = playing * member.by_chance.chances(positions, offer, draws)
        paid += stops * member.payouts(offer, np.full(len(offer), bool(member.wheels)))
        left += stops * positions["mean"]
        asked += playing
        if draws is None:
            outside += playing * member.by_chance.is_outside(stage, positions["mean"], offer)
        playing -= stops
    case = playing * layouts.last_mean
    dealt = (1 - playing) * (not member.wheels)
    luck = left + case - layouts.rules.mean
    return Expected(paid + case, luck, asked + playing, dealt, asked, outside)


def fit_shifts(mix: ExaminedMix, layouts: Layouts, offers: Floats) -> Floats | None:
    """How far the cost moves under each of the other settings that the players' data allow.

    Each is a difference on the same few games, which are spread evenly from poor to rich.
    """
    fitted = [member for member in mix.members if member.by_chance and member.weight]
    if not fitted:
        return None
    by_wealth = np.argsort(layouts.means[:, :_DRAWN_FROM].sum(axis=0), kind="stable")
    step = max(len(by_wealth) // _GAMES_FOR_THE_FIT, 1)
    games = by_wealth[step // 2 :: step]
    some, shifts = layouts.only(games), []
    for member in fitted:
        if member.by_chance is None or member.by_chance.draws is None:
            return None
        usual = _by_chance(member, some, offers[:, games])
        drawn = _by_chance(member, some, offers[:, games], member.by_chance.draws)
        shifts.append(member.weight * controlled(drawn.paid - usual.paid, drawn.luck - usual.luck))
    return np.asarray(np.sum(shifts, axis=0))


def controlled(values: Floats, luck: Floats) -> Floats:
    """The mean along the last axis, less the part that is explained by luck, which averages 0."""
    centred = luck - luck.mean(axis=-1, keepdims=True)
    variation = np.maximum(np.square(centred).sum(axis=-1), np.finfo(float).tiny)
    slope = (centred * values).sum(axis=-1) / variation
    return np.asarray(values.mean(axis=-1) - slope * luck.mean(axis=-1))
