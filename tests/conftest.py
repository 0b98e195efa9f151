import gc
import logging
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests start hundreds of Pythons. Where bytecode is switched off, as in many containers, each
# would spend seconds compiling pandas and Numba. So the tests keep bytecode, in one folder.
BYTECODE = Path(__file__).parents[1] / ".bytecode_cache"
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(BYTECODE)
    sys.dont_write_bytecode = False
# The workers fill every core already, so NumPy's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import matplotlib.pyplot as plt  # noqa: E402

plt.switch_backend("agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk through all the libraries and tests again.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A file's tests go to one worker. So do all that need the browser, which then starts once."""
    for item in items if config.pluginmanager.hasplugin("xdist") else ():
        group = "browser" if item.get_closest_marker("browser") else item.module.__name__
        item.add_marker(pytest.mark.xdist_group(group))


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


@pytest.fixture(scope="session", autouse=True)
def no_bytecode_of_temporary_files(tmp_path_factory):
    yield
    shutil.rmtree(BYTECODE.joinpath(*tmp_path_factory.getbasetemp().parts[1:]), ignore_errors=True)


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
