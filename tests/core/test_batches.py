import os
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from ddlab import DdlabError, deal, war
from ddlab._core.estimates import Estimate
from ddlab._run import batches, progress

PLAYER = deal.players.share(0.75)
SIMULATIONS = {
    "deal": lambda **options: deal.simulate(
        banker=lambda v: v.mean * v.luck, player=PLAYER, **options
    ),
    "war": war.simulate,
    "full war": war.simulate_full,
}
every_simulation = pytest.mark.parametrize("simulate", SIMULATIONS.values(), ids=SIMULATIONS)


class Lazy(Executor):
    """Runs a batch only when its result is wanted, and can be interrupted while waiting."""

    def __init__(self, interrupt_at=None):
        self.submitted = self.finished = self.most_waiting = 0
        self.interrupt_at = interrupt_at

    def submit(self, work, /, *arguments):
        self.submitted += 1
        self.most_waiting = max(self.most_waiting, self.submitted - self.finished)
        future = Future()

        def result():
            if self.finished == self.interrupt_at:
                raise KeyboardInterrupt
            self.finished += 1
            return work(*arguments)

        future.result = result
        return future


@every_simulation
def test_games_do_not_depend_on_their_number_or_on_threads(simulate):
    whole = simulate(games=70_000, seed=5).games
    assert simulate(games=33, seed=5).games.equals(whole[:33])
    assert simulate(games=70_000, seed=5, workers=3).games.equals(whole)
    with ThreadPoolExecutor(2) as executor:
        assert simulate(games=70_000, seed=5, executor=executor).games.equals(whole)
        assert executor.submit(int).result() == 0  # The user's executor is left running.


def test_a_process_pool_takes_a_lambda():
    simulate = SIMULATIONS["deal"]
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as executor:
        assert simulate(games=70_000, seed=5, executor=executor).games.equals(
            simulate(games=70_000, seed=5).games
        )


def test_dask_gives_the_same_games_when_a_worker_is_lost():
    simulate, options = SIMULATIONS["deal"], {"games": 900_000, "seed": 5}
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )
    with cluster, Client(cluster) as client:
        workers = client.run(os.getpid)

        class LosesAWorker(Executor):
            submitted, real = 0, client.get_executor()

            def submit(self, *arguments):
                self.submitted += 1
                if self.submitted == 20:  # Some batches are done, and others under way.
                    os.kill(next(iter(workers.values())), 9)
                return self.real.submit(*arguments)

        runs = simulate(executor=LosesAWorker(), **options)
        assert next(iter(workers)) not in client.nthreads()
    alone = simulate(**options)
    assert runs.games.equals(alone.games) and runs.offers.equals(alone.offers)


def test_few_batches_are_in_flight():
    executor = Lazy()
    war.simulate(games=2_000_000, executor=executor, keep_games=False)
    assert executor.most_waiting <= 16 < executor.submitted


@every_simulation
@pytest.mark.parametrize("keep_games", [True, False])
def test_an_interrupt_keeps_the_finished_games(simulate, keep_games):
    runs = simulate(games=10**6, seed=2, executor=Lazy(interrupt_at=2), keep_games=keep_games)
    assert runs.partial and 0 < len(runs) < 10**6 and "partial" in repr(runs)
    again = simulate(games=len(runs), seed=2)
    assert not again.partial and runs.summary().equals(again.summary())


def test_an_interrupt_before_any_game_is_finished_goes_on_up():
    with pytest.raises(KeyboardInterrupt):
        war.simulate(executor=Lazy(interrupt_at=0))


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_in_a_terminal_stops_a_run_that_shows_a_bar(workers):
    # The process raises the signal itself, since Windows cannot send Ctrl-C to just one process.
    script = f"""
import signal, threading
from ddlab import war
from ddlab._run import progress

def new_bar(*arguments, real=progress._new_bar):
    bar = real(*arguments)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    return bar

progress._new_bar = new_bar
signal.signal(signal.SIGINT, signal.default_int_handler)
print(war.simulate(games=10**12, keep_games=False, workers={workers}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert b"Simulating" in done.stderr
    assert b"partial" in done.stdout and b"Traceback" not in done.stderr


@every_simulation
@pytest.mark.parametrize("allowed", [0, 2])
@pytest.mark.filterwarnings("error")
def test_where_threads_cannot_start_the_games_are_played_here(
    simulate, allowed, monkeypatch, capsys
):
    def start(thread, real=threading.Thread.start):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        real(thread)

    started = []
    alone = simulate(games=90_000, seed=5, progress=False)
    monkeypatch.setattr(threading.Thread, "start", start)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    assert simulate(games=90_000, seed=5, workers=3).games.equals(alone.games)
    assert "Simulating" in capsys.readouterr().err
    for thread in started:
        thread.join(60)
        assert not thread.is_alive()


def test_a_bar_shows_only_for_long_work_and_only_if_wanted(capsys, monkeypatch):
    def work(is_shown):
        with progress.showing("Working", is_shown):
            time.sleep(0.002)
            progress.report(0.5)

    monkeypatch.setattr(progress, "_QUIET_SECONDS", 3600)
    work(True)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    work(False)
    assert capsys.readouterr().err == ""
    work(True)
    assert "Working  50%" in capsys.readouterr().err


@every_simulation
def test_summaries_alone_equal_those_of_kept_games(simulate):
    kept, lean = simulate(games=40_000, seed=4), simulate(games=40_000, seed=4, keep_games=False)
    assert lean.summary().equals(kept.summary())
    means = [each.distribution() @ each.distribution().index for each in (lean, kept)]
    assert means[0] == pytest.approx(means[1])
    assert lean.replay(39_999).history().equals(kept.replay(39_999).history())
    with pytest.raises(DdlabError, match="keep_games=False"):
        _ = lean.games


@pytest.mark.parametrize("run", [*SIMULATIONS.values(), deal.compare])
def test_memory_stays_flat(run):
    lean = {} if run is deal.compare else {"keep_games": False}

    def peak(games):
        tracemalloc.start()
        run(games=games, seed=1, progress=False, **lean)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    run(games=10, seed=1)
    assert peak(800_000) < 1.3 * peak(100_000)


@every_simulation
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": batches.MOST_ROWS + 1}, "keep_games=False"),
        ({"games": 0}, "games must be"),
        ({"games": "many"}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": 4}, "executor must be"),
        ({"keep_games": "no"}, "True or False"),
    ],
)
def test_bad_options_are_explained(simulate, options, message):
    with pytest.raises(DdlabError, match=message):
        simulate(**options)


@every_simulation
def test_editing_the_table_leaves_the_results_alone(simulate):
    runs, fresh = simulate(games=1e2, seed=1), simulate(games=100, seed=1)
    runs.games.loc[:, runs.games.select_dtypes("number").columns] = 0
    assert runs.summary().equals(fresh.summary())
    with pytest.raises(DdlabError, match="from 0 to 99"):
        runs.replay(100)


def test_estimates_gathered_in_parts_equal_pandas():
    values = np.random.default_rng(0).exponential(size=1000) + 1e9
    total = (
        Estimate.of(values[:1])
        + Estimate()
        + Estimate.of(values[1:300])
        + Estimate.of(values[300:])
    )
    assert total.mean == pytest.approx(values.mean(), rel=1e-15)
    assert total.standard_error == pytest.approx(pd.Series(values).sem(), rel=1e-6)
