"""A limit allows the value at its edge, and refuses the next one."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

from ddlab import DdlabError, deal, plot, war
from ddlab.deal import bankers, players, utilities
from ddlab.deal._advice.adviser import outlook
from ddlab.deal._board.typed_offer import typed_offer
from tests.support.games import TINY, to_offer

OFFERS = pd.DataFrame({"game": [1, 2], "round": 1, "remaining": [(0, 200)] * 2, "offer": 50})


def runs():
    return deal.simulate(TINY, games=3, seed=1)


def axes():
    return Figure().add_subplot()


def advice(cases_left, banker=bankers.classic):
    game = deal.Game(deal.Rules(range(cases_left + 1), [1, 1, 1]), banker=banker, seed=1)
    return outlook(to_offer(game).record, 1, 1)


def game_by_game(view):
    return float(f"{view.mean / 2:.0f}")


def design(**options):
    return deal.design(TINY, player=players.never, **{"games": 5, "step": 0.5, "seed": 1} | options)


# What to try, the values at its edges, and the values just beyond them.
LIMITS = {
    "seed": (lambda n: deal.Game(seed=n), [0, 2**128 - 1], [-1, 2**128]),
    "number": (lambda n: deal.Game(number=n), [0, 10**12], [-1, 10**12 + 1]),
    "cases": (lambda n: deal.Rules(range(n), [1]), [2, 100], [1, 101]),
    "amount": (lambda n: deal.Rules([5, n], [1]), [0, 10**15], [-0.01, 10**15 + 1]),
    "round": (lambda n: deal.View([1, 2], round=n, rounds=3), [1, 3], [0, 4]),
    "typed offer": (typed_offer, ["0", "0.01", str(10**15)], ["-0.01", "0.001", str(10**15 + 1)]),
    "games": (lambda n: deal.simulate(TINY, games=n), [1], [0]),
    "workers": (lambda n: deal.simulate(TINY, games=1, workers=n), [1, 256], [0, 257]),
    "replay": (lambda n: runs().replay(n), [0, 2], [-1, 3]),
    "head": (lambda n: runs().head(n), [1], [0]),
    "percent": (lambda n: runs().offer_percentiles([n]), [0, 100], [-0.01, 100.01]),
    "compared": (lambda n: deal.compare(TINY, bankers=[bankers.us] * n, games=2), [1, 50], [0, 51]),
    "policy": (lambda n: deal.solve(TINY).policy(n), [1, 10**6], [0, 10**6 + 1]),
    "adviser": (advice, [22], [23]),
    "adviser, game by game": (lambda n: advice(n, game_by_game), [20], [21]),
    "real offer": (lambda n: deal.score(bankers.us, OFFERS.assign(offer=[50, n])), [0], [-0.01]),
    "real amounts": (
        lambda n: deal.score(bankers.us, OFFERS.assign(remaining=[(0, n)] * 2)),
        [0.01],
        [0],
    ),
    "scored rounds": (lambda n: deal.score(bankers.us, OFFERS, rounds=n), [2], [1]),
    "least_rounds": (lambda n: design(least_rounds=n), [1, 3], [0.99, 3.01]),
    "step": (lambda n: design(step=n), [1], [0.009, 1.01]),
    "searched games": (lambda n: design(games=n), [1], [0, 200_001]),
    "shares": (lambda n: bankers.shares([n]), [0, 10], [-0.01, 10.01]),
    "rho": (bankers.rho, [0, 1], [-0.01, 1.01]),
    "first": (lambda n: bankers.rho(first=n), [0, 1], [-0.01, 1.01]),
    "spread": (lambda n: bankers.noisy(spread=n), [0, 1], [-0.01, 1.01]),
    "in_round": (players.in_round, [1], [0]),
    "share": (players.share, [0, 10], [-0.01, 10.01]),
    "mixed": (lambda n: players.mixed([players.never] * n), [1, 100], [0, 101]),
    "skill": (lambda n: players.wagering(players.never, skill=n), [0, 1], [-0.01, 1.01]),
    "crra": (utilities.crra, [-10, 20], [-10.01, 20.01]),
    "cara": (utilities.cara, [0, 1_000], [-0.01, 1_000.01]),
    "face_down": (lambda n: war.Rules(face_down=n), [0], [-1]),
    "max_rounds": (lambda n: war.Rules(max_rounds=n), [1], [0]),
    "sample offers": (
        lambda n: plot.offer_curves(runs(), samples=n, ax=axes()),
        [0, 1_000],
        [-1, 1_001],
    ),
    "sample leads": (
        lambda n: plot.lead(war.simulate(games=2, seed=1), samples=n, ax=axes()),
        [1, 500],
        [0, 501],
    ),
}


@pytest.mark.parametrize(("attempt", "edges", "beyond"), LIMITS.values(), ids=LIMITS)
def test_the_edge_is_allowed_and_the_next_value_is_refused(attempt, edges, beyond):
    for value in edges:
        attempt(value)
    for value in beyond:
        with pytest.raises(DdlabError):
            attempt(value)


def test_a_file_of_offers_has_rounds_from_1_to_99(tmp_path):
    def read(number):
        (path := tmp_path / "offers.csv").write_text(
            f"game,round,remaining,offer\nA,{number},1 9,2"
        )
        return deal.read_offers(path)["round"][0]

    assert (read(1), read(99)) == (1, 99)
    for number in 0, 100:
        with pytest.raises(DdlabError, match="from 1 to 99"):
            read(number)
