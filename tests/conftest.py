import logging
import os

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

matplotlib.use("agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs signals, pipes or links that Windows lacks")


@pytest.fixture(scope="session", autouse=True)
def nobodys_own_games():
    """Boards, also in other processes, must not keep games in the real data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DDLAB_GAMES", "off")
        yield


@pytest.fixture(autouse=True)
def no_figures_left():
    """Tests run in no fixed order, so none may leave its charts open for the next."""
    yield
    plt.close("all")


@pytest.fixture(autouse=True)
def no_hidden_errors(caplog):
    """Jupyter swallows errors in widget callbacks. Boards log theirs, and here they fail."""
    yield
    records = caplog.get_records("call")
    ours = [
        r
        for r in records
        if r.name in ("ddlab", "asyncio", "traitlets") and r.levelno >= logging.WARNING
    ]
    assert not ours
