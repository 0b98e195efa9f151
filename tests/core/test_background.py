"""A library call on a background thread reports to whoever watches, and is stopped by them."""

from ddlab import war
from ddlab._run import progress
from ddlab._run.progress import Background, report, showing


def outcome(run):
    run.start()
    return run.outcome.result(120)


def test_a_call_reports_to_its_watcher_and_shows_no_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    run = Background(lambda: war.simulate(games=100_000, seed=1))
    assert len(outcome(run)) == 100_000 and run.done == 1
    assert capsys.readouterr().err == ""


def test_no_call_starts_after_stop():
    def work():
        run.stop()
        return war.simulate(games=10, seed=1)

    run = Background(work)
    assert outcome(run) is None and run.done == 0


def test_a_call_inside_another_is_neither_reported_nor_cut_short():
    @showing("", True)
    def outer():
        run.stop()
        inner = war.simulate(games=100_000, seed=1, progress=False)
        try:
            report(0.25)
        except KeyboardInterrupt:
            return len(inner)

    run = Background(outer)
    assert outcome(run) == 100_000 and run.done == 0.25
