"""Both text programs and the launcher's options, through real processes."""

import dataclasses
import os
import re
import signal
import subprocess
import sys
import time

import pytest

import ddlab
from ddlab import deal, war
from ddlab._console.launcher import jupyter_options
from ddlab._console.main import main
from ddlab.deal._engine.record import challenges_of
from ddlab.war._full.pickups import PICKUPS
from ddlab.war._full.rules import SHORTS
from ddlab.war._wording import result
from tests.support.games import to_offer


@pytest.fixture
def run(tmp_path):
    def program(command, *answers, status=0, encoding="utf-8", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "ddlab", *command.split()],
            input="".join(f"{answer}\n" for answer in answers),
            capture_output=True,
            encoding=encoding,
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": encoding} | environment,
            timeout=120,
        )
        assert done.returncode == status and "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return program


def rows(*lines):
    return "".join("".join(f"{cell:>7}" for cell in line).rstrip() + "\n" for line in lines)


def test_the_screens_of_a_first_pick(run):
    seed = next(seed for seed in range(999) if deal.Game(seed=seed)._contents[12] == 15)
    grid = [list(range(first, first + 5)) for first in range(1, 26, 5)]
    expected = (
        f"We are in Round 1.\nYou must choose 6 cases in this round.\n\n"
        f"{rows(*grid)}\nPlease choose a case: \n"
    )
    expected += "The value of case 13 is 15. The unopened cases contain the following values\n\n"
    amounts = [f"{amount:.0f}" if amount != 15 else "" for amount in deal.Rules.standard().amounts]
    expected += "".join(
        f"{low:>3}{high:>11}\n" for low, high in zip(amounts[:13], amounts[13:], strict=True)
    )
    grid[2][2] = ""
    output = run(f"deal --seed {seed}", 26, 26, 13)
    assert (
        output.startswith("How many cases?")
        and f"{expected}\n{rows(*grid)}\nPlease choose a case:" in output
    )


def test_wrong_answers_are_explained_and_asked_again(run):
    output = run(
        "deal --seed 1 --no-twist",
        17,
        "",
        16,
        "abc",
        1,
        17,
        1,
        16,
        16,
        *range(11, 16),
        "w",
        "DEAL",
        "?",
        "n",
    )
    for message in (
        "'17' is not one of",
        "'abc' is not a case number",
        "no case 17",
        "your own",
        "already open",
        "Type d for Deal or n",
        "Type y or n",
    ):
        assert message in output
    game = to_offer(deal.Game(deal.Rules.standard(16), seed=1))
    assert (
        f"You won {game.offer:.2f}".removesuffix(".00") in output
        and f"held {game._contents[0]:.0f}." in output
    )


def test_a_wager_saved_halfway_then_playing_on(run, tmp_path):
    (tmp_path / "b.txt").write_text("£1\n£20\n£300\n£4000\n\n3\n1\n1\n1\n")
    game = to_offer(deal.Game(deal.Rules.read(tmp_path / "b.txt", twist=True), seed=5))
    game.wager()
    choice, order, _ = (challenge.solution for challenge in challenges_of(game.record))
    first = run(
        "deal --board missing.txt --seed 5", "b.txt", 1, 4, "w", "z", choice, "save", "g.json"
    )
    assert (
        "no such file" in first
        and "Answer A to D" in first
        and "Right!" in first
        and "mean ×1.06" in first
    )
    second = run("deal --load g.json", "1 2", " ".join(map(str, order)), 0, "x", "bold", "y", 3, 2)
    for answer in choice, order, 0:
        game.answer(answer)
    game.spin("bold")
    assert "Not quite." in second and "would have offered" in second and "no wheel 'x'" in second
    assert second.count(f"You won £{game.winnings:.2f}".removesuffix(".00")) == 2


@pytest.mark.parametrize(("encoding", "times"), [("cp1252", "×"), ("cp437", "x"), ("ascii", "x")])
def test_a_wagers_sum_can_be_read_in_an_old_encoding(run, tmp_path, encoding, times):
    games = (to_offer(deal.Game(deal.Rules.standard(16, twist=True), seed=s)) for s in range(99))
    game = next(each for each in games if "−" in challenges_of(each.record)[2].prompt)
    game.wager()
    *earlier, last = challenges_of(game.record)
    for challenge in earlier:
        game.answer(challenge.solution)
    game.save(tmp_path / "g.json")
    output = run("deal --load g.json", last.solution, encoding=encoding)
    one, two, three = map(
        int, re.search(rf"What is (\d+) {times} (\d+) - (\d+)\?", output).groups()
    )
    assert one * two - three == last.solution
    assert not re.search(r"\?\S| \?", output)


def test_an_error_can_be_read_in_an_old_encoding(run):
    assert "invalid choice: 'deja-EUR 5'" in run("déjà–€5", status=2, encoding="ascii")


def test_the_swap(run, tmp_path):
    deal.Rules([1, 20, 300], [1, 1]).save(tmp_path / "b.txt")
    output = run("deal --board b.txt --swap --seed 1", 1, 3, "n", "y", 1)
    assert "Swap your case 1 for case 2?" in output and "Your case, number 2, held" in output


def test_war_prints_the_deck_the_record_and_the_result_then_saves(run, tmp_path):
    game = war.Game(seed=3).finish()
    (tmp_path / "old.txt").write_text("precious")
    output = run("war --seed 3", "maybe", "n", "no/folder.txt", "old.txt", "n", "new.txt")
    places = [
        output.index(text)
        for text in (
            "(y/n)",
            str(game.deck),
            "One's card",
            result(game),
            "cannot be written",
            "Replace it?",
        )
    ]
    assert places == sorted(places)
    record = [line.split() for line in output[places[2] : places[3]].strip().split("\n")[1:]]
    assert record == game.history().astype(str).to_numpy().tolist()
    assert (tmp_path / "old.txt").read_text() == "precious" and war.Deck.read(
        tmp_path / "new.txt"
    ) == game.deck
    output = run("war", "y", "old.txt", '"new.txt"', "old.txt", "y")
    assert (
        "no cards" in output
        and result(game) in output
        and war.Deck.read(tmp_path / "old.txt") == game.deck
    )


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--full", {}),
        ("--pickup seat --face-down 1", {"pickup": "seat", "face_down": 1}),
        ("--pickup high,random", {"pickup": ("high", "random")}),
    ],
)
def test_full_war(run, tmp_path, flags, options):
    (deck := war.Deck.shuffled(8)).save(tmp_path / "d.txt")
    output = run(f"war --deck d.txt --seed 2 {flags}", "")
    assert (
        result(war.FullGame(deck, war.Rules(**options), seed=2).finish()) in output
        and "not saved" in output
    )


def test_war_with_another_pack_saves_a_deck_that_names_it(run):
    deck = war.Deck.shuffled(2, pack=war.Pack(ranks=8, suits=2, jokers=2))
    output = run("war --seed 2 --ranks 8 --suits 2 --jokers 2", "n", "d.txt")
    assert str(deck) in output and result(war.Game(deck).finish()) in output
    assert result(war.FullGame(deck, seed=2).finish()) in run(
        "war --deck d.txt --seed 2 --full", ""
    )


@pytest.mark.parametrize("program", ["deal", "war"])
def test_leaving_early(run, program):
    assert run(program).endswith("Goodbye.\n")


@pytest.mark.posix
@pytest.mark.parametrize("program", ["deal", "war"])
def test_ctrl_c_leaves_quietly(program):
    with subprocess.Popen(
        [sys.executable, "-m", "ddlab", program], stdin=-1, stdout=-1, stderr=-1
    ) as process:
        process.stdout.read(5)
        time.sleep(1)  # Python misses a signal that comes between the prompt and the wait.
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and process.stderr.read() == b""


def test_help_and_version(run):
    for program in "", "deal", "war":
        assert "usage: ddlab" in run(f"{program} --help")
        assert run(f"{program} --version") == f"ddlab {ddlab.__version__}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal --seed -1", "seed must be"),
        ("war --pickup mine", "pickup must be"),
        ("war --pickup high,person", "pickup must be"),
        ("war --pickup high,low,seat", "pickup must be"),
        ("dael", "invalid choice: 'dael'"),
        ("war --port 8890", "unrecognized arguments: --port"),
    ],
)
def test_a_bad_flag_is_explained(line, cause, capsys):
    with pytest.raises(SystemExit) as leaving:
        sys.exit(main(line.split()))
    assert leaving.value.code == 2 and cause in capsys.readouterr().err


def test_help_names_every_war_rule(run):
    words = re.findall(r"[\w-]+", run("war --help"))
    flags = [f"--{option.name.replace('_', '-')}" for option in dataclasses.fields(war.Rules)]
    assert {*flags, *PICKUPS, *SHORTS} <= set(words)


@pytest.mark.parametrize("command", ["", "deal", "war"])
def test_help_loads_no_heavy_library(run, command):
    imports = run(f"{command} --help", PYTHONPROFILEIMPORTTIME="1")
    assert "argparse" in imports and "numpy" not in imports


@pytest.mark.parametrize(
    ("line", "folder", "for_jupyter"),
    [
        ("", "ddlab-notebooks", ""),
        ("--port 8890", "ddlab-notebooks", "--port 8890"),
        ("--no-browser --folder war --port=8890", "war", "--no-browser --port=8890"),
        ("--folder=deal --fold x", "deal", "--fold x"),
    ],
)
def test_unknown_options_go_to_jupyter(line, folder, for_jupyter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launched = []
    monkeypatch.setattr("ddlab._console.launcher.launch", lambda *given: launched.append(given))
    assert main(line.split()) == 0
    assert [(where.absolute(), rest) for where, rest in launched] == [
        (tmp_path / folder, for_jupyter.split())
    ]


def test_the_users_jupyter_options_win(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in jupyter_options(tmp_path, [])
    assert [each for each in jupyter_options(tmp_path, ["--ip=localhost"]) if "ip=" in each] == [
        "--ip=localhost"
    ]


def test_yes_or_no_is_not_taken_for_a_files_name(run):
    output = run("war --seed 2", "n", "y", "N")
    assert "Type a name for the deck's file." in output and "The deck was not saved." in output
