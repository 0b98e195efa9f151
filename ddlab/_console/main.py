"""The `ddlab` command."""

import argparse
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

import ddlab
from ddlab._console.terminal import use_stand_ins

_INTERRUPTED = 130  # What a shell reports for Ctrl-C.
_BANKERS = ("classic", "us", "uk", "fair", "rho", "wary", "noisy")
_USAGE = """ddlab [--folder FOLDER] [Jupyter's options]
       ddlab deal [options]
       ddlab war [options]
       ddlab mark FOLDER --csv FILE"""


def _launcher_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ddlab",
        usage=_USAGE,
        description="Copy the notebooks to a working folder, "
        "and open the first in Jupyter Notebook.",
        epilog="Other options go to Jupyter, such as --port=8890 or --no-browser. `ddlab deal` and "
        "`ddlab war` play in this terminal, and `ddlab mark` marks a class's notebooks; each has "
        "its own --help.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        help="where your copies go (default: ddlab-notebooks, or the course that you are in)",
    )
    _add_version(parser)
    return parser


def _commands_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ddlab", usage=_USAGE, add_help=False)
    commands = parser.add_subparsers(prog="ddlab", metavar="command", required=True)
    _add_deal(commands.add_parser("deal"))
    _add_war(commands.add_parser("war"))
    _add_mark(commands.add_parser("mark"))
    return parser


def _add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"ddlab {ddlab.__version__}")


def _add_deal(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Play Deal or No Deal in this terminal. Type save at any question of the game to save it."
    )
    parser.add_argument("--seed", type=int, help="a whole number that fixes the game")
    parser.add_argument("--board", metavar="FILE", help="a board file, or 16 … 26, us or uk")
    parser.add_argument("--cases", type=int, help="how many amounts the board file has, if unclear")
    parser.add_argument("--name", default="", help="who is playing; it is kept in the saved game")
    parser.add_argument(
        "--banker", type=str.lower, choices=_BANKERS, help="who makes the offers (default: classic)"
    )
    parser.add_argument("--save", metavar="FILE", help="keep the game in this file as it is played")
    parser.add_argument("--no-twist", action="store_true", help="play without the Banker's Wager")
    parser.add_argument("--swap", action="store_true", help="offer the swap at the end")
    parser.add_argument("--quiz", metavar="FILE", help="your own questions for the wager")
    parser.add_argument(
        "--load", metavar="FILE", help="go on with a saved game, under its own rules"
    )
    _add_version(parser)
    parser.set_defaults(program="ddlab._console.deal_program:play_deal")


def _add_war(parser: argparse.ArgumentParser) -> None:
    parser.description = "Play War in this terminal."
    parser.add_argument("--seed", type=int, help="a whole number that fixes the game")
    parser.add_argument("--deck", metavar="FILE", help="a deck file")
    parser.add_argument("--full", action="store_true", help="play until one player has every card")
    pack = parser.add_argument_group("options of the pack (an even number of cards, up to 250)")
    pack.add_argument("--ranks", type=int, metavar="N", help="ranks, from the ace down (13)")
    pack.add_argument("--suits", type=int, metavar="N", help="cards of each rank (4)")
    pack.add_argument("--jokers", type=int, metavar="N", help="jokers, which beat aces (0)")
    full = parser.add_argument_group("options of the full game (each implies --full)")
    full.add_argument(
        "--face-down", type=int, metavar="N", help="cards laid face down in a war (3)"
    )
    full.add_argument(
        "--pickup",
        help="random (default), winner, seat, alternate, high or low; "
        "or one for each player, like high,random",
    )
    full.add_argument("--reshuffle", action="store_true", default=None, help="shuffle won cards in")
    full.add_argument(
        "--short", help="too few cards for a war: lose (default), draw, last_card or match"
    )
    full.add_argument("--max-rounds", type=int, metavar="N", help="where to stop (100000)")
    _add_version(parser)
    parser.set_defaults(program="ddlab._console.war_program:play_war")


def _add_mark(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Run handed-in notebooks, and write a row for each student and a column for each exercise. "
        "This runs the students' code with your permissions: it is no sandbox."
    )
    parser.add_argument("folder", metavar="FOLDER", help="a folder or zip of notebooks")
    parser.add_argument("--csv", metavar="FILE", required=True, help="where the marks go")
    parser.add_argument(
        "--students",
        choices=("folder", "file"),
        help="whether each folder or each file is one student's, where the paths leave it open",
    )
    for flag, default, what in ("--cell-seconds", 60, "cell"), ("--seconds", 600, "notebook"):
        limit = f"the time limit for one {what} ({default})"
        parser.add_argument(flag, type=int, default=default, metavar="N", help=limit)
    parser.set_defaults(program="ddlab._classroom.marking.program:mark_class")


def _run(arguments: list[str]) -> None:
    # The launcher has its own parser: one with commands would take the 8890 of --port 8890 for one.
    if arguments and not arguments[0].startswith("-"):
        options = _commands_parser().parse_args(arguments)
        pkgutil.resolve_name(options.program)(options)  # A late import keeps --help quick.
    else:
        options, for_jupyter = _launcher_parser().parse_known_args(arguments)
        from ddlab._console.course import find_course
        from ddlab._console.launcher import launch

        launch(options.folder or find_course(Path.cwd()), for_jupyter)


def main(arguments: Sequence[str] | None = None) -> int:
    use_stand_ins()
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except ddlab.DdlabError as error:
        print(f"ddlab: {error}", file=sys.stderr)
        return 2
    except (EOFError, KeyboardInterrupt) as leaving:
        print("\nGoodbye.")
        return _INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else 0
    except BrokenPipeError:  # As after `ddlab war | head`. Python would complain again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
