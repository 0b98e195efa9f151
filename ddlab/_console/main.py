"""The `ddlab` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import ddlab

_INTERRUPTED = 130  # What a shell reports for Ctrl-C.


def _launcher_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ddlab",
        usage="ddlab [--folder FOLDER] [Jupyter's options]\n       ddlab deal [options]\n"
        "       ddlab war [options]",
        description="Copy the notebooks to a working folder, "
        "and open the first in Jupyter Notebook.",
        epilog="Other options go to Jupyter, such as --port=8890 or --no-browser. `ddlab deal` and "
        "`ddlab war` play in this terminal; each has its own --help.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("ddlab-notebooks"),
        help="where your copies go (default: %(default)s)",
    )
    return parser


def _deal_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ddlab deal",
        description="Play Deal or No Deal in this terminal. "
        "Type save at any question of the game to save it.",
    )
    parser.add_argument("--seed", type=int, help="a whole number that fixes the game")
    parser.add_argument("--board", metavar="FILE", help="a board file, or 16 … 26, us or uk")
    parser.add_argument("--cases", type=int, help="how many amounts the board file has, if unclear")
    parser.add_argument("--no-twist", action="store_true", help="play without the Banker's Wager")
    parser.add_argument("--swap", action="store_true", help="offer the swap at the end")
    parser.add_argument("--quiz", metavar="FILE", help="your own questions for the wager")
    parser.add_argument(
        "--load", metavar="FILE", help="go on with a saved game, under its own rules"
    )
    return parser


def _war_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ddlab war", description="Play War in this terminal.")
    parser.add_argument("--seed", type=int, help="a whole number that fixes the game")
    parser.add_argument("--deck", metavar="FILE", help="a deck file")
    parser.add_argument("--full", action="store_true", help="play until one player has every card")
    full = parser.add_argument_group("options of the full game (each implies --full)")
    full.add_argument(
        "--face-down", type=int, metavar="N", help="cards laid face down in a war (3)"
    )
    full.add_argument("--pickup", help="random (default), winner, seat, alternate or high")
    full.add_argument("--reshuffle", action="store_true", default=None, help="shuffle won cards in")
    full.add_argument(
        "--short", help="too few cards for a war: lose (default), draw, last_card or match"
    )
    full.add_argument("--max-rounds", type=int, metavar="N", help="where to stop (100000)")
    return parser


def _run(arguments: list[str]) -> None:
    program = arguments[0] if arguments[:1] in (["deal"], ["war"]) else ""
    parser = {"deal": _deal_parser, "war": _war_parser, "": _launcher_parser}[program]()
    parser.add_argument("--version", action="version", version=f"ddlab {ddlab.__version__}")
    # Each program is imported only when it runs, which keeps --help quick.
    if program == "deal":
        options = parser.parse_args(arguments[1:])
        from ddlab._console.deal_program import play_deal

        play_deal(options)
    elif program == "war":
        options = parser.parse_args(arguments[1:])
        from ddlab._console.war_program import play_war

        play_war(options)
    else:
        options, for_jupyter = parser.parse_known_args(arguments)
        if arguments and not arguments[0].startswith("-"):
            parser.error(f"there is no command {arguments[0]!r}. Use deal, war, or none at all.")
        from ddlab._console.launcher import launch

        launch(options.folder, for_jupyter)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old terminal may not know × or £.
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
