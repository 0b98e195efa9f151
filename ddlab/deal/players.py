"""Ready-made players. A player takes a view and an offer, and returns True for Deal.

Pass `never`, `us` and `uk` as they are. The others make a player from your settings:

    deal.simulate(player=deal.players.share(0.7))
"""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Mapping

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal import utilities
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Rules
from ddlab.deal._contestants import shows
from ddlab.deal._contestants.decisions import decisions_in
from ddlab.deal._contestants.fit import fitted_player
from ddlab.deal._contestants.fitted import FittedPlayer
from ddlab.deal._contestants.probit_fit import fit_probit
from ddlab.deal._contestants.utility_fit import fit_utility
from ddlab.deal._model.view import View
from ddlab.deal._strategy.batch_forms import mean_utility, utility_of
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._strategy.player import (
    Player,
    Population,
    Unsolved,
    adapted,
    as_population,
    no_deal,
)
from ddlab.deal._strategy.twins import refuse_twins
from ddlab.deal._strategy.utility import UtilityFunction, check_utility
from ddlab.deal._wager.wheels import WHEELS, one_wheel, richest_wheels

__all__ = [
    "expected_utility",
    "fit",
    "in_round",
    "loss_averse",
    "mixed",
    "never",
    "optimal",
    "share",
    "swapping",
    "target",
    "uk",
    "us",
    "wagering",
]

us: FittedPlayer = shows.US
uk: FittedPlayer = shows.UK

_MOST_MEMBERS = 100
_TIE = 1e-12  # Values closer than this share of their size differ only by rounding.


def never(view: View, offer: float) -> bool:
    """Refuses every offer, and so wins whatever their case holds.

    Args:
        view: The position.
        offer: The banker's offer.

    Example:
        >>> deal.players.never(deal.View([0, 400], round=2, rounds=4), 1_000)
        False
    """
    return False


def in_round(round: int) -> Player:
    """A player who takes the offer of this round, whatever it is.

    Args:
        round: The round, counted from 1.

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> deal.players.in_round(2)(view, 5)
        True
    """
    round = checks.whole_number("round", round, 1)
    return _made(f"in_round({round})", _in_round, round)


def _in_round(round: int, view: View, offer: float) -> bool:
    return view.round >= round


def share(of_mean: float) -> Player:
    """A player who takes the first offer that reaches this share of the mean.

    Args:
        of_mean: The share. 0.7 is 70%.

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> player = deal.players.share(0.7)
        >>> player(view, 139), player(view, 140)
        (False, True)
    """
    of_mean = checks.number("The share (0.7 for 70%)", of_mean, 0, 10)
    return _made(f"share({of_mean:g})", _share, of_mean)


def _share(of_mean: float, view: View, offer: float) -> bool:
    return offer >= of_mean * (1 - _TIE) * view.mean  # So mean × 7 / 10 always counts as 70%.


def target(amount: float) -> Player:
    """A player who takes the first offer that reaches this amount.

    Args:
        amount: What they want to go home with.

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> player = deal.players.target(150)
        >>> player(view, 149), player(view, 150)
        (False, True)
    """
    amount = checks.number("The target", amount)
    return _made(f"target({amount:.15g})", _target, amount)


def _target(amount: float, view: View, offer: float) -> bool:
    return offer >= amount


def expected_utility(utility: UtilityFunction) -> Player:
    """A player who deals when the offer is worth more to them than keeping the case to the end.

    They do not think of later offers. `optimal` does.

    Args:
        utility: A function that says what a sum of money is worth, such as one from
            `deal.utilities`.

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> player = deal.players.expected_utility(lambda x: x**0.5)
        >>> player(view, 99), player(view, 101)
        (False, True)
    """
    check_utility(utility)
    return _made(f"expected_utility({checks.name_of(utility)})", _expected_utility, utility)


def _expected_utility(utility: UtilityFunction, view: View, offer: float) -> object:
    case = mean_utility(utility, view)
    return utility_of(utility, offer) > case + _TIE * abs(case)


def optimal(utility: UtilityFunction, *, skill: float | None = None) -> Player:
    """A player who knows the banker, and plays as `deal.solve` would against each that they meet.

    Give them to `deal.simulate`, `deal.compare`, `deal.sweep` or `deal.exact`, with bankers whose
    offers depend only on the position.

    Args:
        utility: A function that says what a sum of money is worth to them.
        skill: Their chance of passing each challenge, if the rules have the wager. By default 0.

    Example:
        >>> knowing = deal.players.optimal(lambda x: x**0.5)
        >>> table = deal.compare(deal.Rules.standard(16), players=knowing, seed=1)
        >>> table["winnings"].round(-3).tolist()
        [183000.0]
    """
    check_utility(utility)
    skill = None if skill is None else checks.number("skill", skill, 0, 1)
    return Player(f"optimal({checks.name_of(utility)})", Unsolved(utility, skill))


def loss_averse(pain: float = 2.25) -> Player:
    """A player who fears losses more than they enjoy gains.

    They compare each amount left with the offer, and deal when the losses outweigh the gains.

    Args:
        pain: How many times as much a loss counts as a gain. The default is the estimate of Tversky
            and Kahneman (1992).

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> player = deal.players.loss_averse(3)
        >>> player(view, 99), player(view, 101)
        (False, True)
    """
    pain = checks.positive("pain", pain)
    return _made(f"loss_averse({pain:g})", _loss_averse, pain)


def _loss_averse(pain: float, view: View, offer: float) -> object:
    loss = mean_of([max(offer - amount, 0.0) for amount in view.remaining])
    gain = view.mean - offer + loss
    return pain * loss > gain + _TIE * view.mean


def mixed(
    players: Iterable[PlayerFunction] | None = None,
    *,
    weights: Iterable[float] | None = None,
) -> Population:
    """A mix of players. One is drawn for each game, with chances in proportion to `weights`.

    With no arguments it is an invented mix of five equally likely players: `loss_averse()`,
    `share(0.9)`, and `expected_utility` with each of `log(10_000)`, `log(100_000)` and `crra(0.5)`.
    This mix deals far too soon: against the US banker it wins about 75,000 in 4.8 rounds, where
    real contestants won 117,000 in 7.7. For real behaviour, use `us` or `uk`.

    Args:
        players: Up to 100 players, as a list.
        weights: A number for each player. By default all are equally likely.

    Example:
        >>> deal.players.mixed([deal.players.never, deal.players.target(500)]).weights
        (0.5, 0.5)
    """
    if isinstance(players, Mapping):
        raise DdlabError("Give the players as a list, and their weights as weights=[...].")
    listed = _audience() if players is None else checks.listed("players", players, _MOST_MEMBERS)
    given = (
        [1] * len(listed) if weights is None else checks.listed("weights", weights, _MOST_MEMBERS)
    )
    sizes = [checks.number("Each weight", weight, 0, 1e15) for weight in given]
    if len(sizes) != len(listed) or not sum(sizes):
        raise DdlabError("mixed needs some players, one weight for each, and a weight above 0.")
    refuse_twins("player", ((f"number {k}", each) for k, each in enumerate(listed, 1)))
    mixes = [as_population(player) for player in listed]
    return Population(
        "mixed",
        [member for mix in mixes for member in mix.members],
        [size * weight for size, mix in zip(sizes, mixes, strict=True) for weight in mix.weights],
    )


def fit(
    offers: pd.DataFrame,
    *,
    model: str = "probit",
    rules: Rules | None = None,
    wealth: float = 10_000,
    banker: BankerFunction | None = None,
) -> FittedPlayer:
    """Make a player who decides as the people in a table of offers did. Print it to see the fit.

    Like every fitted player, it refuses an offer at or below the lowest amount left, and takes one
    at or above the highest. A wager counts as a deal. A setting that the data cannot settle
    is shown as "unknown", with the reason.

    Args:
        offers: A table from `deal.read_offers`, with decisions.
        model: "probit" predicts a deal from the round, the offer's share of the mean, and the
            offer's size. The other models compare the offer with the next one, and are far slower
            to simulate. "crra" and "cara" use the utilities of those names, and "prospect" thinks
            in gains and losses.
        rules: The board that was played. By default it is worked out from the offers.
        wealth: For "crra", what each person owns before the game.
        banker: The banker whose next offer people expect. "probit" does not use it. By default they
            expect this game's share of the mean to rise as in `deal.bankers.rho`.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame({"game": range(40), "round": 1, "offer": range(41, 121, 2)})
        >>> offers["remaining"] = [(0, 200)] * 40
        >>> offers["decision"] = ["no deal"] * 10 + ["deal", "no deal"] * 10 + ["deal"] * 10
        >>> crowd = deal.players.fit(offers)
        >>> round(crowd.chance(deal.View([0, 200], round=1, rounds=2), 100), 1)
        0.8
    """
    model = checks.one_of("model", model, ["probit", "crra", "cara", "prospect"])
    wealth = checks.positive("wealth", wealth)
    if banker is not None:
        check_strategy("banker", banker)
    by_utility = functools.partial(fit_utility, model, wealth, banker)
    name = f"fit({model}, wealth={wealth:g})" if model == "crra" else f"fit({model})"
    decisions = decisions_in(offers, rules)
    return fitted_player(name, fit_probit if model == "probit" else by_utility, decisions)


def wagering(
    player: PlayerFunction,
    *,
    skill: float,
    when: PlayerFunction | None = None,
    wheel: str | None = None,
) -> Player | Population:
    """A player who wagers each offer that `player` would take. The rules need `twist=True`.

    Args:
        player: Any player, or a mix.
        skill: Their chance of passing each challenge.
        when: A function that takes a view and an offer. If you give one, they wager when it returns
            True, and otherwise answer as `player` does.
        wheel: "steady", "bold" or "wild". The default is the one with the best mean.

    Example:
        >>> view = deal.View([0, 400], round=2, rounds=4)
        >>> deal.players.wagering(deal.players.target(150), skill=0.6)(view, 160)
        'wager'
    """
    skill = checks.number("skill", skill, 0, 1)
    if when is not None:
        check_strategy("player", when)
    if isinstance(when, FittedPlayer):  # Its own answer tells the studies its chances.
        when = when.deals
    wheels = (
        richest_wheels if wheel is None else Bound(one_wheel, checks.one_of("wheel", wheel, WHEELS))
    )

    def change(member: Player) -> Player:
        return Player(
            f"wagering({member.__name__}, skill={skill:g})",
            no_deal if when is None else member.deals,
            wagers=member.deals if when is None else when,
            skill=skill,
            wheels=wheels,
            swaps=member.swaps,
        )

    return adapted(player, "wagering", change)


def swapping(player: PlayerFunction = never) -> Player | Population:
    """A player who acts like `player`, and always takes the swap. The rules need `swap=True`.

    Args:
        player: Any player, or a mix.

    Example:
        >>> deal.players.swapping(deal.players.share(0.9))
        <player swapping(share(0.9))>
    """

    def change(member: Player) -> Player:
        changed = copy.copy(member)
        changed.__name__, changed.swaps = f"swapping({member.__name__})", True
        return changed

    return adapted(player, "swapping", change)


def _made(name: str, rule: Callable[..., object], setting: object) -> Player:
    return Player(name, Bound(rule, setting, name=name))


def _audience() -> list[PlayerFunction]:
    return [
        expected_utility(utilities.log(10_000)),
        expected_utility(utilities.log(100_000)),
        expected_utility(utilities.crra(0.5)),
        loss_averse(),
        share(0.9),
    ]


def __dir__() -> list[str]:
    return __all__  # Tab completion offers only what is meant for users.
