"""What a student sees in the terminal while Jupyter runs."""

import sys
import urllib.error
import urllib.request

import pytest

from tests.support import jupyter

DDLAB = (sys.executable, "-m", "ddlab")
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def terminal_after_a_visit(home, *options):
    with jupyter.serve(home, (*DDLAB, *options)) as server:
        direct.open(server.start_url).close()
        with pytest.raises(urllib.error.HTTPError, match="404") as missing:
            direct.open(f"{server.address}/api/contents/none?token={server.token}")
        missing.value.close()
        direct.open(server.start_url).close()  # By now the 404 has been logged, if it is to be.
        return (home / "jupyter.log").read_text()


def test_the_news_the_address_and_the_way_to_stop_stay_in_view(tmp_path):
    lines = terminal_after_a_visit(tmp_path).splitlines()
    assert lines[0].startswith("Your notebooks are in") and "Ctrl-C" in lines[1]
    assert "/notebooks/00-start-here.ipynb?token=" in lines[-1] and len(lines) <= 10


@pytest.mark.parametrize("option", ["--log-level=INFO", "--debug"])
def test_the_users_own_level_of_logging_wins(tmp_path, option):
    terminal = terminal_after_a_visit(tmp_path, option)
    assert "[I " in terminal and "404 GET" in terminal


def test_a_mistyped_option_is_reported_and_an_own_token_still_gives_an_address(tmp_path):
    with jupyter.running(tmp_path, [*DDLAB, "--IdentityProvider.token=mine", "--prot=1"], "Ctrl-C"):
        terminal = (tmp_path / "jupyter.log").read_text()
    assert "'prot'" in terminal and "Jupyter is at http://127.0.0.1:" in terminal
