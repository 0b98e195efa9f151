"""Maximum likelihood for the utility models."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab._core.errors import DdlabError
from ddlab.deal._batch.examined import Examined
from ddlab.deal._contestants import likelihood, next_offer, utility_models
from ddlab.deal._contestants.decisions import Decisions
from ddlab.deal._contestants.likelihood import Fit
from ddlab.deal._contestants.utility_models import Gambles, UtilityModel
from ddlab.deal._offers.fit import rho_settings
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._strategy.imitation import US_RHO

_MOST_STEPS = 40
_WIDEST_ERROR = 0.5  # On the scale of the search. Past this, a likelihood is far from a bell.
_AT_THE_EDGE = 0.02


class _Search:
    """A point holds the logarithm of each positive setting, and each other one in its unit."""

    def __init__(self, model: UtilityModel, gambles: Gambles, dealt: Flags) -> None:
        self._model, self._gambles, self._dealt = model, gambles, dealt
        _, lows, highs, units = zip(*model.parameters, strict=True)
        self._by_ratio, self._units = np.array(lows) > 0, np.array(units)
        self.low, self.high = self.point(lows), self.point(highs)

    def point(self, values: tuple[float, ...]) -> Floats:
        return np.log(values, out=np.array(values, float), where=self._by_ratio)

    def settings(self, point: Floats) -> Floats:
        return np.asarray(np.where(self._by_ratio, np.exp(point), point) * self._units)

    def errors(self, point: Floats, errors_of_point: Floats) -> Floats:
        return errors_of_point * np.where(self._by_ratio, self.settings(point), self._units)

    def z(self, point: Floats) -> Floats:
        return self._model.z(self._gambles, self.settings(point).tolist())

    def gradients(self, point: Floats, step: float) -> Floats:
        steps = step * np.eye(len(point))
        return np.column_stack([self.z(point + h) - self.z(point - h) for h in steps]) / (2 * step)

    def cost(self, point: Floats) -> float:
        return -float(likelihood.log_chances(self.z(point), self._dealt).sum())

    def climb(self, start: Floats, some: Flags) -> Floats:
        """The squares of these residuals add up to -2 × the log-likelihood of `some`."""
        from scipy.optimize import least_squares

        def residuals(point: Floats) -> Floats:
            return np.sqrt(-2 * likelihood.log_chances(self.z(point), self._dealt)[some])

        bounds = self.low, self.high
        found = least_squares(residuals, start, bounds=bounds, ftol=1e-6, max_nfev=_MOST_STEPS)
        return np.asarray(found.x)

    def best(self) -> Floats:
        from scipy.optimize import minimize

        everyone = np.ones(len(self._dealt), bool)
        peaks = [self.climb(self.point(start), everyone) for start in self._model.starts]
        start = min(peaks, key=self.cost)
        # A climb stalls at a kink. This search uses no slopes, and so gets past.
        towards_middle = np.where(start > (self.low + self.high) / 2, -0.05, 0.05)
        simplex = np.vstack([start, start + np.diag(towards_middle)])
        options: Any = {"initial_simplex": simplex, "xatol": 1e-3, "fatol": 1e-4, "maxfev": 400}
        bounds = list(zip(self.low, self.high, strict=True))
        found = minimize(self.cost, start, method="Nelder-Mead", bounds=bounds, options=options)
        return np.asarray(found.x)


def fit_utility(
    name: str, wealth: float, banker: BankerFunction | None, decisions: Decisions, people: Indexes
) -> Fit:
    if not (rules := decisions.board.rules):
        raise DdlabError(
            f"The {name} model needs to know how many cases each round opens. Give the board that "
            "was played as rules=."
        )
    models: dict[str, Callable[[], UtilityModel]] = {
        "crra": lambda: utility_models.crra(wealth),
        "cara": lambda: utility_models.cara(rules.mean),
        "prospect": utility_models.prospect,
    }
    model, dealt, notes = models[name](), decisions.rows["dealt"].to_numpy(bool), []
    if banker:
        expected = Bound(
            next_offer.by_banker, Examined(banker, checks.name_of(banker)), rules.schedule
        )
    else:
        expected = Bound(next_offer.by_rho, rho := _rho_of(decisions))
        notes.append(
            f"People are taken to expect the next offer of the rho model, with rho = {rho:.3f}. "
            "If you know their banker, give it as banker=."
        )
    search = _Search(model, _gambles(decisions, expected), dealt)
    point = search.best()
    names, settings = [each.name for each in model.parameters], search.settings(point).tolist()
    errors, covariance, doubts = _errors(search, point, names, dealt, people)
    return Fit(
        utility_models.LookAhead(model, expected),
        dict(zip(names, settings, strict=True)),
        dict(zip(names, search.errors(point, errors).tolist(), strict=True)),
        search.settings(np.clip(likelihood.draws(point, covariance), search.low, search.high)),
        search.z(point),
        lambda some: search.z(search.climb(point, some)),
        doubts + notes,
    )


def _gambles(decisions: Decisions, expected: next_offer.Expected) -> Gambles:
    views = decisions.views()
    try:
        return Gambles(views, decisions.rows["offer"].tolist(), expected)
    except DdlabError:
        if lacking := [view.missed[0] for view in views if view.missed]:
            mend = "Leave such games out, or leave out banker=."
            raise DdlabError(f"The banker uses {lacking[0]}. {mend}") from None
        raise


def _rho_of(decisions: Decisions) -> float:
    last = decisions.board.need_rounds() - 1
    try:
        return round(rho_settings(decisions.offers, last)["rho"], 3)
    except DdlabError:  # No two offers follow each other.
        return US_RHO


def _errors(
    search: _Search, point: Floats, names: list[str], dealt: Flags, people: Indexes
) -> tuple[Floats, Floats, list[str]]:
    """The point's standard errors, NaN where there is none, its covariance, and any doubts."""
    errors, z = np.full(len(point), np.nan), search.z(point)
    covariance = np.zeros((len(point), len(point)))
    free = (point > search.low + _AT_THE_EDGE) & (point < search.high - _AT_THE_EDGE)
    if np.array_equal(z > 0, dealt) or point[-1] <= search.low[-1] + _AT_THE_EDGE:
        return errors, covariance, [likelihood.SEPARATED]
    if not free[-1]:
        return (
            errors,
            covariance,
            ["This model explains the decisions no better than a coin. Try the probit."],
        )
    gradients = search.gradients(point, 0.02)[:, free]  # A wide step looks past the kinks.
    if not likelihood.has_peak(z, dealt, gradients):
        return (
            errors,
            covariance,
            ["Very different settings fit these decisions equally well. Try the probit."],
        )
    errors[free], covariance[np.ix_(free, free)] = likelihood.spread(z, dealt, gradients, people)
    notes = [
        f'The fit keeps improving as "{name}" runs to the end of its range, so it is unknown, and '
        "the other estimates are doubtful."
        for name, is_free in zip(names, free, strict=True)
        if not is_free
    ]
    if loose := [f'"{n}"' for n, error in zip(names, errors, strict=True) if error > _WIDEST_ERROR]:
        notes.append(f"The data say little about {' and '.join(loose)}: even the error is rough.")
    return errors, covariance, notes
