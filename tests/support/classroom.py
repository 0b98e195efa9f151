"""What a class hands in, as a course website exports it."""

import random
import zipfile

from ddlab import deal


def played(game, takes):
    """The game, played to its end by someone who deals when `takes(view, offer)`."""
    game.choose(1)
    while game.phase != "over":
        if game.phase == "open":
            game.open(game.unopened[0])
        elif takes(game.view, game.offer):
            game.deal()
        else:
            game.no_deal()
    return game


def class_games(students, rules=None, banker=deal.bankers.us):
    """A game for each student. They deal late, which keeps their aversions quick to find."""
    rules, moods = rules or deal.Rules.standard("us"), random.Random(students)
    return [
        played(
            deal.Game(rules, banker=banker, seed=100 + number),
            lambda view, offer: len(view.remaining) <= 6 and moods.random() < 0.35,
        )
        for number in range(students)
    ]


def zip_games(path, games):
    """Save the games in a zip, with a folder for each student."""
    save = path.with_suffix(".json")
    with zipfile.ZipFile(path, "w") as archive:
        for number, game in enumerate(games):
            game.save(save)
            folder = f"Student {number}_{7000 + number}_assignsubmission_file_"
            archive.write(save, f"{folder}/deal-game.json")
    save.unlink()
