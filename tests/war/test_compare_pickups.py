"""Pick-ups head to head, against a separate simulation of each pair."""

import pytest
from scipy.stats import binomtest

from ddlab import DdlabError, war
from ddlab._run.progress import Background

COUNTS = ["one_wins", "two_wins", "draw", "cycle", "capped"]
SMALL = war.Pack(ranks=4)


def backwards(pot):
    return pot[::-1]


def test_each_row_is_that_pairs_simulation():
    rules, options = war.Rules(face_down=1, max_rounds=60), {"games": 90, "seed": 2, "pack": SMALL}
    table = war.compare_pickups(rules, one=["low", backwards], two=["random", "high"], **options)
    assert table["one"].tolist() == ["low", "backwards"] * 2
    assert table.attrs == {"seed": 2, "partial": False} and table["capped"].any()
    for one, row in zip(["low", backwards] * 2, table.itertuples(), strict=True):
        rules = war.Rules(face_down=1, max_rounds=60, pickup=(one, row.two))
        outcomes = war.simulate_full(rules, **options).games["outcome"]
        counts = [(outcomes == name.removesuffix("_wins")).sum() for name in COUNTS]
        assert [getattr(row, name) for name in COUNTS] == counts and row.games == 90
        won = binomtest(counts[0], counts[0] + counts[1])
        expected = [won.statistic, *won.proportion_ci(method="wilson")]
        assert [row.one_share, row.low, row.high] == pytest.approx(expected)


def test_a_player_who_is_given_none_picks_up_as_the_rules_say():
    table = war.compare_pickups(war.Rules(pickup=("seat", "high")), one="low", games=5, pack=SMALL)
    assert table[["one", "two"]].to_numpy().tolist() == [["low", "high"]]


@pytest.mark.parametrize(
    ("one", "words"),
    [
        ([], "one is empty"),
        (["high", "higher"], "pickup must be one of"),
        ("person", "cannot wait"),
        ([lambda pot: pot, lambda pot: pot[::-1]], "the same name"),
        (["high"] * 13, "12"),
        (3, "list"),
    ],
)
def test_what_cannot_be_compared_is_refused(one, words):
    with pytest.raises(DdlabError, match=words):
        war.compare_pickups(one=one, games=5)


@pytest.mark.parametrize(("stop_at", "games"), [(0.1, 150), (0.5, 200), (0.6, 200)])
def test_an_interrupt_keeps_only_pairs_that_played_the_same_deals(stop_at, games, monkeypatch):
    def report(run, done, real=Background._report):
        if done >= stop_at:
            run.stop()
        real(run, done)

    monkeypatch.setattr("ddlab.war._full.simulate._Dealer.batch_size", lambda table: 150)
    monkeypatch.setattr(Background, "_report", report)
    run = Background(lambda: war.compare_pickups(one=["high", "low"], games=200, seed=1))
    run.start()
    table = run.outcome.result(120)
    assert table.attrs["partial"]
    assert table.equals(war.compare_pickups(one="high", games=games, seed=1))
