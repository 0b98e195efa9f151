"""What Deal or No Deal says beforehand, on the board and in a terminal."""

import io

import pytest

from ddlab import deal
from ddlab._console.main import main

FINAL, NO_SWAP = "A wager is final and can pay nothing", "This board has no swap"
AMOUNTS = [1, 20, 300, 4000, 50000]
SCHEDULES = pytest.mark.parametrize(("schedule", "warns"), [([1, 1], True), ([3, 1], False)])


@pytest.fixture
def terminal(monkeypatch, capsys, tmp_path):
    def play(schedule, *options):
        """Everything that is printed in a game that takes the first offer."""
        deal.Rules(AMOUNTS, schedule).save(tmp_path / "board.txt")
        answers = [*range(1, schedule[0] + 2), "d", "n"]
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        main(["deal", "--board", str(tmp_path / "board.txt"), *options])
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize("twist", [True, False])
def test_a_wager_is_called_final_before_it_is_made(show, terminal, twist):
    screen = show(deal.Game(deal.Rules(AMOUNTS, [3, 1], twist=twist), seed=1))
    assert FINAL not in screen.text
    screen.open_round()
    assert (FINAL in screen.text) == twist
    printed = terminal([3, 1], *([] if twist else ["--no-twist"]))
    assert (FINAL in printed.partition("(d/n")[0]) == twist


@SCHEDULES
def test_the_board_and_the_terminal_say_when_no_swap_can_come(show, terminal, schedule, warns):
    screen = show(deal.Game(deal.Rules(AMOUNTS, schedule, swap=True), seed=1))
    assert (NO_SWAP in screen.text) == warns
    screen.open_round()
    assert (NO_SWAP in screen.text) == warns
    assert (NO_SWAP in terminal(schedule, "--swap")) == warns
    assert NO_SWAP not in terminal(schedule)


@SCHEDULES
def test_the_start_screen_says_when_no_swap_can_come(show, tmp_path, schedule, warns):
    deal.Rules(AMOUNTS, schedule).save(tmp_path / "board.txt")
    screen = show()
    screen.upload("board.txt", (tmp_path / "board.txt").read_bytes())
    assert NO_SWAP not in screen.text
    screen.set("Swap at the end", True)
    assert (NO_SWAP in screen.text) == warns
