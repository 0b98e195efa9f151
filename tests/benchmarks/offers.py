"""How long a megabyte of offers takes to read. `python -m tests.benchmarks.offers`"""

import csv
import tempfile
import time
from pathlib import Path

from ddlab import deal
from tests.support.offers import as_cases, as_flags, as_lists, played

GAMES, MOST_SECONDS = 2_000, 1
RULES = deal.Rules.standard("us")


def seconds(work):
    """The least of three runs."""
    taken = []
    for _ in range(3):
        start = time.process_time()
        work()
        taken.append(time.process_time() - start)
    return min(taken)


def report(path):
    assert not deal.read_offers(path, rules=RULES).attrs["skipped"]
    megabytes = path.stat().st_size / 1e6
    taken = seconds(lambda: deal.read_offers(path, rules=RULES))
    plain = seconds(lambda: list(csv.reader(path.read_text().splitlines())))
    verdict = "within" if taken / megabytes < MOST_SECONDS else "OVER"
    print(
        f"{path.stem}, {megabytes:.1f} MB: {taken / megabytes:.2f} s a megabyte, {verdict} "
        f"{MOST_SECONDS} s; {taken / plain:.0f} times as long as only cutting it into cells"
    )


def write_files(folder):
    offers = list(played(RULES, 0, GAMES))
    for layout in as_lists, as_flags, as_cases:
        with Path(folder, f"{layout.__name__}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(layout(offers, RULES))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder)
        for path in sorted(Path(folder).iterdir()):
            report(path)
