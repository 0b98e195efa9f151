"""Random prizes and schedules, from which several notebooks' exercises draw their inputs."""

from random import Random

_PRIZES = (1, 5, 10, 20, 50, 75, 100, 0.5, 400, 750, 0.01, 1_000, 12.25, 5_000, 75_000, 1_000_000)


def prizes(random: Random, count: int) -> list[float]:
    """Amounts in no order. Some have cents, and some come twice."""
    pool = random.sample(_PRIZES, min(count + 1, len(_PRIZES)))
    return random.choices(pool, k=count) if random.random() < 0.4 else random.sample(pool, count)


def board(random: Random, rounds: int) -> tuple[int, list[int]]:
    """A number of cases, and a schedule that leaves at least the player's own shut."""
    schedule = [random.choice((1, 1, 1, 2, 2, 3, 4, 6)) for _ in range(rounds)]
    if rounds < 4 and random.random() < 0.2:
        schedule[0] = random.randint(10, 12)
    return sum(schedule) + random.choice((1, 1, 1, 2, 4)), schedule
