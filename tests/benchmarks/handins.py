"""How long 1,000 saved games take to read. `python -m tests.benchmarks.handins`"""

import tempfile
import time
from pathlib import Path

from ddlab import deal
from ddlab.deal._engine.saved import saved_text
from tests.support.games import to_offer
from tests.support.handins import zipped

GAMES, MOST_SECONDS = 1_000, 5


def longest_game(seed):
    game = deal.Game(deal.Rules.standard(26, twist=True), seed=seed)
    while to_offer(game).phase == "offer":
        game.no_deal()
    return saved_text(game.record)


if __name__ == "__main__":
    files = {
        f"Seat {seed}_{seed}_assignsubmission_file/deal-game.json": longest_game(seed)
        for seed in range(GAMES)
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "class.zip")).write_bytes(zipped(files))
        start = time.process_time()
        offers = deal.read_games(path)
        taken = time.process_time() - start
    verdict = "within" if taken < MOST_SECONDS else "OVER"
    print(f"{offers['game'].nunique():,} games: {taken:.2f} s, {verdict} {MOST_SECONDS} s")
