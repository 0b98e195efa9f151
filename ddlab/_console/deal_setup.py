"""From the options of `ddlab deal` to a game, and to the file that it is kept in."""

import argparse
import os
from pathlib import Path

from ddlab._console import prompts
from ddlab._core import watchers
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._text import files
from ddlab.deal import Game, Rules, bankers
from ddlab.deal._board.rules import STANDARD_BOARDS
from ddlab.deal._engine.wording import swap_warning


def set_up(options: argparse.Namespace) -> Game:
    game = _new_game(options) if options.load is None else _saved_game(options)
    if game.name and options.name not in ("", game.name):
        print(f"--name is not used: this game already has the name {game.name}.")
    game.name = game.name or options.name
    if game.rules.note:
        print(game.rules.note)
    if warning := swap_warning(game.rules):
        print(warning)
    elif options.swap and not game.rules.swap:
        print("This game has no swap: a saved game keeps the rules that it began with.")
    return game


def _saved_game(options: argparse.Namespace) -> Game:
    game = prompts.read_file("saved game", Game.load, options.load)
    for option in "banker", "board", "quiz", "seed":
        if getattr(options, option) is not None:
            print(f"--{option} is not used: a saved game keeps the {option} that it began with.")
    return game


def _new_game(options: argparse.Namespace) -> Game:
    banker = getattr(bankers, options.banker or "classic")
    if options.banker in ("rho", "wary", "noisy"):
        banker = banker()  # With its usual settings.
    seed = resolve_seed(options.seed)
    rules = _board(options)
    if options.quiz is not None and rules.twist:
        return prompts.read_file(
            "quiz", lambda file: Game(rules, banker=banker, seed=seed, quiz=file), options.quiz
        )
    if options.quiz is not None:
        print("Your quiz will not be asked: only the Banker's Wager asks questions.")
        print("To use it, leave out --no-twist.")
    return Game(rules, banker=banker, seed=seed)


def _board(options: argparse.Namespace) -> Rules:
    extras = {"swap": options.swap, "twist": not options.no_twist}

    def standard(answer: str) -> Rules:
        boards = {board: board for board in STANDARD_BOARDS}
        return Rules.standard(
            prompts.choice(answer, boards, "Type 16, 18, 20, 22, 24, 26, us or uk."), **extras
        )

    if options.board is None:
        _point_out_board_files(*STANDARD_BOARDS)
        return prompts.ask("How many cases? (16, 18, 20, 22, 24 or 26; or us or uk)", standard)
    if options.board.lower() in STANDARD_BOARDS:
        _point_out_board_files(options.board.lower())
        return standard(options.board)
    return prompts.read_file(
        "board", lambda file: Rules.read(file, cases=options.cases, **extras), options.board
    )


def _point_out_board_files(*boards: str) -> None:
    """Someone who keeps a Data16.txt here expects "16" to mean that file."""
    names = {f"data{board}.txt" for board in boards}
    for file in sorted(Path().glob("[Dd][Aa][Tt][Aa]*")):
        if file.name.lower() in names:
            print(
                f"This folder has a {file}, but the standard boards come with ddlab. "
                f"To play yours, add the option --board {file}"
            )


def keep_saved(game: Game, path: str, loaded_from: str | None) -> None:
    """Save after every move, so that leaving early loses nothing."""
    if not (loaded_from and _is_same_file(path, loaded_from)) and not prompts.may_write(path):
        raise DdlabError(f"{path} is unchanged. Give --save another name.")
    game.save(path)  # A name that will not do is reported before the game is played.

    def save() -> None:
        try_saving(game, path)

    watchers.of(game).append(save)


def try_saving(game: Game, path: str) -> bool:
    try:
        game.save(path)
    except DdlabError as error:
        print(f"{error} Type save to do so.")
        return False
    return True


def _is_same_file(one: str, other: str) -> bool:
    return os.path.realpath(files.as_path(one)) == os.path.realpath(files.as_path(other))
