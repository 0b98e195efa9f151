"""From the options of `ddlab deal` to a game, and to the file that it is kept in."""

import argparse
import os
from pathlib import Path

from ddlab._console import prompts
from ddlab._core import watchers
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._text import files
from ddlab.deal import Game, Rules
from ddlab.deal._board.rules import STANDARD_BOARDS
from ddlab.deal._engine.recipes import from_recipe
from ddlab.deal._engine.record import checked_name
from ddlab.deal._engine.wording import swap_warning
from ddlab.deal._wager.quiz import read_quiz


def set_up(options: argparse.Namespace) -> Game:
    name = checked_name(options.name)
    game = _new_game(options, name) if options.load is None else _saved_game(options, name)
    if game.rules.note:
        print(game.rules.note)
    if warning := swap_warning(game.rules):
        print(warning)
    elif options.swap and not game.rules.swap:
        print("This game has no swap: a saved game keeps the rules that it began with.")
    return game


def _saved_game(options: argparse.Namespace, name: str) -> Game:
    game = prompts.read_file("saved game", Game.load, options.load)
    for option in "banker", "board", "quiz", "seed":
        if getattr(options, option) is not None:
            print(f"--{option} is not used: a saved game keeps the {option} that it began with.")
    if game.name and name not in ("", game.name):
        print(f"--name is not used: this game already has the name {game.name}.")
    game.name = game.name or name
    return game


def _new_game(options: argparse.Namespace, name: str) -> Game:
    seed, extras = resolve_seed(options.seed), {"swap": options.swap, "twist": not options.no_twist}

    def standard(answer: str) -> Rules:
        boards = {board: board for board in STANDARD_BOARDS}
        return Rules.standard(
            prompts.choice(answer, boards, "Type 16, 18, 20, 22, 24, 26, us or uk."), **extras
        )

    if options.board is None:
        _point_out_board_files(*STANDARD_BOARDS)
        rules = prompts.ask("How many cases? (16, 18, 20, 22, 24 or 26; or us or uk)", standard)
    elif options.board.lower() in STANDARD_BOARDS:
        _point_out_board_files(options.board.lower())
        rules = standard(options.board)
    else:
        rules = prompts.read_file(
            "board", lambda file: Rules.read(file, cases=options.cases, **extras), options.board
        )
    quiz = None if options.quiz is None else prompts.read_file("quiz", read_quiz, options.quiz)
    if quiz and not rules.twist:
        print("Your quiz will not be asked: only the Banker's Wager asks questions.")
        print("To use it, leave out --no-twist.")
        quiz = None
    banker = from_recipe({"kind": options.banker or "classic"})
    return Game(rules, banker=banker, seed=seed, quiz=quiz, name=name)


def _point_out_board_files(*boards: str) -> None:
    """Someone who keeps a Data16.txt here expects "16" to mean that file."""
    names = {f"data{board}.txt" for board in boards}
    for file in sorted(Path().glob("[Dd][Aa][Tt][Aa]*")):
        if file.name.lower() in names:
            print(
                f"This folder has a {file}, but the standard boards come with ddlab. "
                f"To play yours, add the option --board {file}"
            )


class Autosave:
    """Saves after every move, so that leaving early loses nothing."""

    def __init__(self, game: Game, path: str, loaded_from: str | None) -> None:
        self._game, self._path, self.works = game, path, True
        if not (loaded_from and _is_same_file(path, loaded_from)) and not prompts.may_write(path):
            raise DdlabError(f"{path} is unchanged. Give --save another name.")
        game.save(path)  # A name that will not do is reported before the game is played.
        watchers.of(game).append(self._save)

    def _save(self) -> None:
        try:
            self._game.save(self._path)
        except DdlabError as error:
            print(f"{error} Type save to do so.")
            self.works = False
        else:
            self.works = True


def _is_same_file(one: str, other: str) -> bool:
    return os.path.realpath(files.as_path(one)) == os.path.realpath(files.as_path(other))
