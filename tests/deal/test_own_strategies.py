"""Strategies as users write them. Each must give exactly what the plain simulator gives."""

import bisect
import dataclasses
import functools
import heapq
import importlib
import math
import pickle
import random
import statistics
import sys
import types
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from ddlab import DdlabError, ExecutorFailed, deal, plot
from ddlab.deal import bankers, players
from tests.support.games import TINY, plain_tables, tables, to_offer
from tests.support.studies import as_shown, corrected

RULES = deal.Rules.standard(26)
SHARES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
BY_ROUND = dict(enumerate(SHARES, 1))
ARRAY = np.array(SHARES)
SETTINGS = types.SimpleNamespace(share=0.4)


def in_place(view):
    offer = view.mean
    offer *= 0.5
    return offer + view.mean / 10


def with_a_list_of_its_own(view):
    parts = []
    parts.append(view.mean * SHARES[0])
    return sum(parts)


def counts_big_amounts(view):
    count = 0
    for amount in view.remaining:
        if amount > 50_000:
            count += 1
    return view.mean * SHARES[count]


def guards_its_division(view):
    if view.last_offer == 0 or view.high == 1_000_000:
        return 7
    return view.last_offer / (1_000_000 - view.high)


def forgiving(view):
    try:
        return view.mean / (view.high - 1_000_000) ** 2
    except:  # noqa: E722
        return 5


def matches_on_type(view):
    match view.mean:
        case float():
            return view.mean
    return 0


@dataclasses.dataclass(frozen=True)
class Tuned:
    share: float

    @property
    def generous(self):
        return self.share * 1.1

    def __call__(self, view):
        return view.mean * (self.generous if view.luck > 0.5 else self.share)


FAST = [
    lambda v: 0.9 * v.mean - 0.1 * v.std + v.median / v.cases_left + v.low / v.high,
    lambda v: np.where(v.mean > 1e5, np.sqrt(v.high), np.clip(v.luck * 9, 2, None)),
    lambda v: np.maximum(v.last_offer, np.round(v.mean / 2, -3)) + np.log(v.mean) ** 2,
    lambda v: 1.0 * ((v.mean > 1e5) + (v.high > 5e5)),
    lambda v: v.mean if v.high > 5e5 and not v.low > 5 else v.last_offer,
    lambda v: min(v.mean * SHARES[v.round - 1], 250_000),
    lambda v: v.mean * BY_ROUND[v.round] * ARRAY[v.round - 1] * SETTINGS.share,
    lambda v: math.sqrt(v.mean) * math.log(max(v.std, 1)) + v.mean**0.37 + math.exp(v.luck),
    lambda v: round(v.mean, -2) + round(v.std, 2) + round(v.median) + round(v.low / 8, 2),
    lambda v: int(v.mean) // 1000 * 1000 + math.floor(v.std) % 7,
    lambda v: sum(v.remaining) / len(v.remaining) + v.remaining[-2] + sum(v.remaining[:2]) / 3,
    lambda v: sum(a / 7 for a in v.remaining if a > 1000) + max(v.remaining),
    lambda v: SHARES[int(v.luck * 9)] * sorted(v.remaining, reverse=True)[1],
    lambda v: 9 * any(a > 9e5 for a in v.remaining) + all([a > 1 for a in v.remaining]),  # noqa: C419
    lambda v: max(v.offers, default=0) + sum(v.means) / v.board_mean + v.opens_next,
    lambda v: bankers.us(v) * np.interp(v.round, [1, 9], [1, 2]) + v.game_luck / RULES.mean,
    functools.partial(lambda share, v: share * v.mean, 0.5),
    bankers.noisy(in_place),
    in_place,
    with_a_list_of_its_own,
    counts_big_amounts,
    guards_its_division,
    Tuned(0.6),
    Tuned(0.6).__call__,
]
SLOW = {
    "uses `try`": forgiving,
    "uses `match`": matches_on_type,
    "uses `is`": lambda v: 5 if (v.mean > 1e5) is True else 0,
    "uses `isinstance`": lambda v: v.mean if isinstance(v.mean, (int, float)) else 0,
    "uses `hasattr`": lambda v: v.mean if hasattr(v.mean, "hex") else 0,
    "uses `type`": lambda v: v.mean if type(v.mean) == float else 0,  # noqa: E721
    "uses `np.max`": lambda v: np.max(v.high),
    "uses `statistics.mean`": lambda v: statistics.mean(v.remaining),
    "huge whole number": lambda v: (v.mean > 1e5) * 10**18 * 100,
    "NumPy's True and False": lambda v: 1.0 * ((np.sqrt(v.mean) > 300) + (np.log(v.high) > 13)),
    "into text": lambda v: len(f"{v.mean}"),
    "a set or a dict": lambda v: {1_000_000: 5}.get(v.high, 0),
    "ways through": lambda v: sum(1 for a in v.remaining if a * v.luck % 2 > 1),
}


@pytest.mark.parametrize("banker", FAST)
def test_ordinary_code_is_fast_and_exactly_right(banker):
    runs = deal.simulate(banker=banker, games=2_000, seed=5)
    assert (runs.path["banker"], runs.note) == ("fast", "")
    assert tables(runs.head(40)) == plain_tables(RULES, banker, games=40, seed=5)
    # The last bit of a power or a logarithm goes wrong only now and then, so look at more games.
    slowly = deal.simulate(banker=lambda view: banker(view) + 0 * id(view), games=2_000, seed=5)
    assert slowly.path["banker"] == "game by game" and tables(slowly) == tables(runs)


@pytest.mark.parametrize(("reason", "banker"), SLOW.items(), ids=SLOW)
def test_other_code_is_right_and_says_what_made_it_slow(reason, banker):
    runs = deal.simulate(banker=banker, games=2_000, seed=5)
    assert runs.path == {"banker": "game by game", "player": "fast"}
    assert reason in runs.note and runs.note in repr(runs) and "\n" not in runs.note
    assert tables(runs.head(40)) == plain_tables(RULES, banker, games=40, seed=5)
    assert reason in deal.compare(bankers=banker, games=2_000, seed=5)["note"][0]


def with_a_table():
    log = pd.DataFrame(columns=["round", "offer"])

    def player(view, offer):
        log.loc[len(log)] = [view.round, offer]
        return offer > 100_000

    return bankers.classic, player, lambda: log.to_numpy().tolist()


def with_a_heap():
    heap = []

    def player(view, offer):
        heapq.heappush(heap, -offer)
        return len(heap) > 50

    return bankers.classic, player, heap.copy


def with_a_sorted_list():
    seen = []

    def player(view, offer):
        bisect.insort(seen, offer)
        return offer > 3 * seen[len(seen) // 2]

    return bankers.classic, player, seen.copy


def with_a_default():
    def player(view, offer, seen=[]):  # noqa: B006
        seen += [(view, type(offer))]
        return len(seen) % 7 == 0

    return bankers.us, player, player.__defaults__[0].copy


def with_a_rare_change():
    jackpots = []

    def banker(view):
        if view.low > 5_000 and view.cases_left == 3:
            jackpots.append(view.low)
        return view.mean / (1 + len(jackpots))

    return banker, lambda view, offer: offer > 90_000 * (1 + len(jackpots)), jackpots.copy


def with_a_shared_variable():
    mood = {"refusals": 0}

    def player(view, offer):
        mood["refusals"] = view.round
        return offer > 150_000

    return lambda view: view.mean * mood["refusals"] / 9, player, mood.copy


def with_a_banker_who_needs_the_players_notes():
    refused = []

    def player(view, offer):
        refused.append(offer)
        return False

    return lambda view: refused[-1] + 1 if view.round > 1 else view.mean, player, refused.copy


def with_one_generator():
    generator = random.Random(1)
    crowd = players.mixed([lambda view, offer: generator.random() < 0.1, players.share(0.9)])
    return lambda view: view.mean * generator.random(), crowd, generator.getstate


@pytest.mark.parametrize(
    "make",
    [
        *(with_a_table, with_a_heap, with_a_sorted_list, with_a_default),
        *(with_a_rare_change, with_a_shared_variable, with_one_generator),
        with_a_banker_who_needs_the_players_notes,
    ],
)
def test_state_ends_as_it_would_after_the_plain_simulator(make, monkeypatch):
    monkeypatch.setattr("ddlab.deal._simulation.matchup._OFFERS_A_BATCH", 70)
    monkeypatch.setattr("ddlab.deal._simulation.matchup.SLOW_BATCH", 7)
    banker, player, state = make()
    start = state()
    rows, offers = plain_tables(RULES, banker, player, games=60, seed=3)
    expected = state()
    banker, player, state = make()
    runs = deal.simulate(banker=banker, player=player, games=60, seed=3)
    assert tables(runs) == (rows, offers) and state() == expected != start
    assert runs.replay(59).winnings == rows[59]["winnings"] and state() == expected
    banker, player, state = make()
    row = deal.compare(bankers=[banker], players=[player], games=60, seed=3).iloc[0]
    assert row["winnings"] == as_shown(corrected(RULES, runs.games, 3).mean(), row)
    assert state() == expected


def test_a_player_with_a_memory_meets_each_banker_in_turn_in_each_batch():
    sides = [bankers.us, bankers.fair]
    _, player, _ = with_a_sorted_list()
    runs = [deal.simulate(banker=b, player=player, games=400, seed=1).games for b in sides]
    _, player, _ = with_a_sorted_list()
    table = deal.compare(bankers=sides, players=[player, players.never], games=400, seed=1)
    for games, (_, row) in zip(runs, table[::2].iterrows(), strict=True):
        assert row["winnings"] == as_shown(corrected(RULES, games, 1).mean(), row)
    assert table["path"].tolist() == ["game by game", "fast"] * 2 and not table.attrs["partial"]


@pytest.mark.parametrize(
    "broken", [lambda view, offer: 1 / 0, lambda view, offer: print(view.x), 5]
)
def test_an_error_in_a_comparison_names_the_entry(broken):
    with pytest.raises(DdlabError, match='"bob"'):
        deal.compare(players={"ann": players.never, "bob": broken}, games=10)


def test_a_design_suits_a_player_who_remembers_the_game():
    class Patient:
        def __call__(self, view, offer):
            self.best = offer if view.round == 1 else self.best
            return view.round > 1 and offer > 2 * self.best + 50

    def from_the_view(view, offer):
        return view.round > 1 and offer > 2 * view.offers[0] + 50

    def with_a_log(view, offer):
        log.append(offer)
        return from_the_view(view, offer)

    log, options = [], {"step": 0.25, "games": 200, "seed": 1, "least_rounds": 2}
    rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
    expected = deal.design(rules, player=from_the_view, **options)
    with pytest.warns(UserWarning, match="whole games"):
        remembering = deal.design(rules, player=Patient(), **options)
    for found in remembering, deal.design(rules, player=with_a_log, **options):
        assert found.shares == expected.shares
        assert found.report["winnings"].tolist() == pytest.approx(
            expected.report["winnings"].tolist()
        )


# History


def test_the_view_has_the_games_history():
    game = deal.Game(TINY, banker=lambda view: view.round * 10, contents=[100, 1, 1000, 10])
    first = to_offer(game).view
    game.no_deal()
    second = to_offer(game).view
    assert (first.offers, first.means, first.board_mean, first.opens_next) == ((), (), 277.75, 1)
    assert (second.offers, second.means, second.last_offer) == ((10,), (367,), 10)
    assert to_offer(deal.Game(seed=1)).view.opens_next == 5
    made = deal.View([1, 3], round=3, rounds=4, offers=[5, 6], means=[7, 8], board_mean=9)
    assert (made.last_offer, made.means, made.board_mean) == (6, (7, 8), 9)
    with pytest.raises(DdlabError, match="last of offers"):
        deal.View([1, 3], round=3, rounds=4, offers=[5, 6], last_offer=5)


def historian(view):
    return sum(view.offers) / 9 + sum(view.means) / 99 + view.board_mean / view.opens_next


def real_offers(banker, rules):
    rows = []
    for seed in range(4):
        game = deal.Game(rules, banker=banker, seed=seed)
        while to_offer(game).phase == "offer":
            rows.append((seed, game.round, game.view.remaining, game.offer))
            game.no_deal()
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer"])


def test_a_score_gives_the_banker_the_real_history():
    uk = real_offers(historian, deal.Rules.standard("uk"))
    assert deal.score(historian, uk).loc["all"].tolist() == [24, 0, 0]
    own = real_offers(historian, TINY)
    assert deal.score(historian, own, rules=TINY).loc["all"].tolist() == [8, 0, 0]
    with pytest.raises(DdlabError, match=r"view\.board_mean.*rules="):
        deal.score(historian, own)


def test_a_missing_round_is_not_passed_off_as_another():
    def follower(view):
        try:
            return view.last_offer + 1
        except Exception:
            return 0

    for banker, lost in (follower, 1), (historian, 3):
        offers = real_offers(banker, deal.Rules.standard("uk")).drop(index=2)
        with pytest.warns(UserWarning, match=f"leaves out {lost} offer"):
            assert deal.score(banker, offers).loc["all"].tolist() == [23 - lost, 0, 0]
    assert deal.score(bankers.fair, offers).loc["all", "offers"] == 23


# Games that were not kept


def drawn(chart, runs):
    return chart(runs, ax=Figure().add_subplot())


def test_a_changed_global_is_noticed(monkeypatch):
    banker = lambda view: view.mean * SHARES[view.round - 1]  # noqa: E731
    lean, kept = (
        deal.simulate(banker=banker, games=900, seed=1, keep_games=k) for k in (False, True)
    )
    offers = tuple(kept.offers.loc[899])
    assert lean.replay(899).offers == offers
    monkeypatch.setitem(globals(), "SHARES", [0.1, *SHARES[1:]])
    assert kept.replay(899).offers == offers
    with pytest.raises(DdlabError, match="`SHARES` has changed since the run"):
        lean.replay(899)
    for chart in plot.offer_curves, plot.convergence:
        with pytest.warns(UserWarning, match="`SHARES` has changed"):
            ax = drawn(chart, lean)
        assert "not shown" in ax.texts[0].get_text() and len(ax.lines) <= 2
    monkeypatch.undo()
    assert lean.replay(899).offers == offers


def test_results_can_be_pickled():
    runs = deal.simulate(banker=counts_big_amounts, games=50, seed=1, keep_games=False)
    assert pickle.loads(pickle.dumps(runs)).replay(9).offers == runs.replay(9).offers


def test_games_are_played_again_unless_they_are_seen_to_differ():
    banker, player, log = with_a_table()
    runs = deal.simulate(banker=banker, player=player, games=9, seed=1, keep_games=False)
    logged, same = log(), deal.simulate(player=players.target(100_001), games=9, seed=1)
    assert runs.replay(8).moves == same.replay(8).moves and log() == logged
    for make in with_a_heap, with_one_generator:
        banker, player, _ = make()
        runs = deal.simulate(banker=banker, player=player, games=40, seed=1, keep_games=False)
        with pytest.raises(DdlabError, match="cannot be played again as they were"):
            runs.replay(0)


# Workers


def test_workers_are_used_or_a_warning_says_why_not():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *arguments):
            self.submitted += 1
            return super().submit(*arguments)

    with Counting(2) as executor:
        deal.simulate(banker=forgiving, games=1_500, executor=executor)
        assert executor.submitted == 3
        _, player, _ = with_a_heap()
        with pytest.warns(UserWarning, match=r"executor= is not used.*heapq\.heappush") as caught:
            deal.simulate(player=player, games=9, executor=executor)
        assert executor.submitted == 3 and caught[0].filename == __file__
    with pytest.warns(UserWarning, match='workers= is not used.*"dice" draws its own random'):
        deal.compare(bankers={"dice": lambda view: random.random()}, games=9, workers=2)


def test_another_process_gets_a_modules_settings_as_they_are_now(tmp_path, monkeypatch):
    source = "SHARE = 0.1\ndef banker(view):\n    return round(view.mean * SHARE)\n"
    (tmp_path / "my_bankers.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    mine = importlib.import_module("my_bankers")
    mine.SHARE = 0.8
    player = players.mixed([lambda view, offer: offer > mine.SHARE * 2e5, players.loss_averse()])
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as executor:
        for banker in mine.banker, Tuned(0.5):
            runs = deal.simulate(banker=banker, player=player, games=30, seed=1, executor=executor)
            assert tables(runs) == plain_tables(RULES, banker, player, games=30, seed=1)
            assert runs.note == ""
    del sys.modules["my_bankers"]


@pytest.mark.parametrize("fails_to_submit", [False, True])
@pytest.mark.parametrize("run", [deal.simulate, deal.compare])
def test_a_failed_executor_leaves_the_finished_games(run, fails_to_submit):
    class Breaking(Executor):
        submitted = 0

        def submit(self, work, /, *arguments):
            self.submitted, future = self.submitted + 1, Future()
            if self.submitted <= 2:
                future.set_result(work(*arguments))
            elif fails_to_submit:
                raise RuntimeError("worker lost")
            else:
                future.set_exception(RuntimeError("worker lost"))
            return future

    with pytest.raises(ExecutorFailed, match=r"worker lost.*`results`") as raised:
        run(games=10**6, seed=1, executor=Breaking())
    kept = raised.value.results
    if run is deal.simulate:
        assert kept.partial and kept.games.equals(run(games=len(kept), seed=1).games)
    else:
        assert kept.attrs["partial"] and kept.equals(run(games=kept["games"][0], seed=1))
