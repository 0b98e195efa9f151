"""Deal or No Deal in a terminal."""

import argparse
import string
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from ddlab._console import deal_screens as screens
from ddlab._console import prompts
from ddlab._console.deal_screens import amount_text
from ddlab._console.deal_setup import keep_saved, set_up, try_saving
from ddlab._core.errors import DdlabError, brief
from ddlab._text.words import counted
from ddlab.deal import Game
from ddlab.deal._board.typed_offer import typed_offer
from ddlab.deal._engine.wording import WAGER_WARNING, offer_arithmetic, times

T = TypeVar("T")
_TURNS = 3


def play_deal(options: argparse.Namespace) -> None:
    game = set_up(options)
    if options.save is not None:
        keep_saved(game, options.save, options.load)
    _play(game)
    question = "Play on, to see what would have happened?"
    if game.round < game.rules.rounds and _confirm(game, question):
        game.play_on()
        _play(game)
    print(f"The seed of this game was {game.seed}.")
    if options.save is not None and try_saving(game, options.save):
        print(f"The game is saved in {options.save}.")
    elif sys.stdin.isatty():  # In a pipe, the next line may not be meant as a file name.
        prompts.save_file("game", game.save)


def _play(game: Game) -> None:
    turns = {
        "choose": _choose,
        "open": _open_round,
        "call": _call,
        "offer": _offer,
        "swap": _swap,
        "wager": _wager,
    }
    while game.phase != "over":
        turns[game.phase](game)
    print(f"\nYou won {amount_text(game, game.winnings)}.")
    print(f"Your case, number {game.case}, held {amount_text(game, game.case_amount)}.")


def _ask(game: Game, question: str, move: Callable[[str], T]) -> T:
    """Like `prompts.ask`, but the answer "save" saves the game and asks again."""

    def understand(answer: str) -> T:
        if answer.lower() == "save":
            prompts.save_file("game", game.save)
            raise DdlabError(
                "Go on now, or leave with Ctrl-C and return with the option --load FILE."
            )
        return move(answer)

    return prompts.ask(question, understand)


def _confirm(game: Game, question: str) -> bool:
    return _ask(game, f"{question} (y/n)", prompts.yes_or_no)


def _ask_case(game: Game, question: str, move: Callable[[int], T]) -> T:
    def understand(answer: str) -> T:
        try:
            case = int(answer)
        except ValueError:
            advice = f"Type one from 1 to {game.rules.cases}."
            raise DdlabError(f"{brief(answer)} is not a case number. {advice}") from None
        return move(case)

    print(f"\n{screens.case_grid(game)}\n")
    return _ask(game, question, understand)


def _choose(game: Game) -> None:
    _ask_case(game, "Please choose your own case:", game.choose)


def _open_round(game: Game) -> None:
    print(f"\nWe are in Round {game.round}.")
    print(f"You must choose {counted(game.to_open, 'case')} in this round.")
    while game.phase == "open":
        amount = _ask_case(game, "Please choose a case:", game.open)
        opened = f"The value of case {list(game.opened)[-1]} is {amount_text(game, amount)}."
        print(f"\n{opened} The unopened cases contain the following values\n")
        print(screens.money_board(game))


def _call(game: Game) -> None:
    """Only a saved game of Be the banker comes here."""
    _ask(
        game,
        "\nYou are the banker. Your offer:",
        lambda text: game.make_offer(typed_offer(text, game.rules.currency)),
    )


def _offer(game: Game) -> None:
    verb = "offers" if game.winnings is None else "would have offered"
    print(f"\nThe banker {verb} {amount_text(game, game.offer)}.")
    print(f"({offer_arithmetic(game, lambda amount: amount_text(game, amount))})")
    if game.winnings is not None:
        game.no_deal()
        return
    moves = dict.fromkeys(["d", "deal"], game.deal)
    moves |= dict.fromkeys(["n", "no", "no deal", "nodeal"], game.no_deal)
    question, advice = "Deal or No Deal? (d/n)", "Type d for Deal or n for No Deal."
    if game.rules.twist:
        print(WAGER_WARNING)
        moves |= dict.fromkeys(["w", "wager"], game.wager)
        question = "Deal, No Deal or Wager? (d/n/w)"
        advice = "Type d for Deal, n for No Deal or w to wager."
    _ask(game, question, lambda answer: prompts.choice(answer, moves, advice)())


def _swap(game: Game) -> None:
    swaps = _confirm(game, f"\nSwap your case {game.case} for case {game.unopened[0]}?")
    (game.swap if swaps else game.keep)()


def _wager(game: Game) -> None:
    print(f"\nThe Banker's Wager: {amount_text(game, game.offer)} is at stake.")
    print(
        f"Each right answer turns the lowest slot of every wheel into ×1.\n\n{screens.wheels(game)}"
    )
    while challenge := game.challenge:
        print(f"\n{challenge.prompt}")
        if challenge.kind == "quiz":
            for letter, answer in zip(string.ascii_uppercase, challenge.choices, strict=False):
                print(f"  {letter}. {answer}")
        elif challenge.kind == "sort":
            print("  " + " ".join(map(str, challenge.choices)))
        marked = _ask(game, "Your answer:", game.answer)
        right = f" The answer is: {marked.solution}." if marked.kind == "quiz" else ""
        print("Right!" if marked.passed else f"Not quite.{right}", marked.explanation)
        if marked.passed or not game.challenge:
            print(f"\n{screens.wheels(game)}")
    multiple = _ask(game, "\nWhich wheel? (steady, bold or wild)", game.spin)
    if sys.stdout.isatty():
        _show_spin(game.wheels[game.moves[-1].argument], game.moves[-1].slot or 0)
    print(f"The wheel stops on {times(multiple)}.")


def _show_spin(slots: tuple[float, ...], stop: int) -> None:
    steps = _TURNS * len(slots) + stop  # From the first slot, so the start gives nothing away.
    for step in range(steps + 1):
        lit = step % len(slots)
        faces = (
            f"[{times(slot)}]" if place == lit else f" {times(slot)} "
            for place, slot in enumerate(slots)
        )
        print("\r  " + "".join(faces), end="", flush=True)
        time.sleep(0.03 + 0.3 * (step / steps) ** 3)
    print()
