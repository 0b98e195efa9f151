"""Exercises for "Build the game": the small jobs that a game of Deal or No Deal is made of."""

from random import Random

from ddlab.exercises._draws import board, prizes
from ddlab.exercises._exercise import Arguments, Exercise


def read_schedule(text: str, cases: int) -> list[int]:
    """How many cases to open in each round, from the text of a board file."""
    words = text.split()
    # Step over the amounts, and then over the number of rounds.
    return [int(word) for word in words[cases + 1 :]]


def _keeps_the_number_of_rounds(text: str, cases: int) -> list[int]:
    return [int(word) for word in text.split()[cases:]]


def _needs_a_final_newline(text: str, cases: int) -> list[int]:
    return read_schedule("\n".join(text.split("\n")[:-1]), cases)


def _leaves_text(text: str, cases: int) -> list[str]:
    return text.split()[cases + 1 :]


def _not_whole(_arguments: Arguments, schedule: list[float]) -> str | None:
    if any(isinstance(count, float) for count in schedule):
        return "gave floats, which cannot slice a list.\nUse int() on each word, not float()."
    return None


def banker_offer(own: float, others: list[float], round_number: int, rounds: int) -> float:
    """The offer, when your case holds `own` and the other shut cases hold `others`."""
    left = [own, *others]
    return sum(left) / len(left) * round_number / rounds


def _forgets_the_own_case(own: float, others: list[float], round_number: int, rounds: int) -> float:
    return sum(others) / len(others) * round_number / rounds


def _floors_the_mean(own: float, others: list[float], round_number: int, rounds: int) -> float:
    return (own + sum(others)) // (len(others) + 1) * round_number / rounds


def _floors_the_offer(own: float, others: list[float], round_number: int, rounds: int) -> float:
    return (own + sum(others)) / (len(others) + 1) * round_number // rounds


def _offers_the_mean(own: float, others: list[float], round_number: int, rounds: int) -> float:
    return (own + sum(others)) / (len(others) + 1)


def can_open(case: int, cases: int, own: int, opened: list[int]) -> bool:
    """Whether this case may be opened, on a board numbered from 1 to `cases`."""
    return 1 <= case <= cases and case != own and case not in opened


def _refuses_the_last(case: int, cases: int, own: int, opened: list[int]) -> bool:
    return case in range(1, cases) and case != own and case not in opened


def _has_no_lower_limit(case: int, cases: int, own: int, opened: list[int]) -> bool:
    return case <= cases and case != own and case not in opened


def _opens_the_own_case(case: int, cases: int, own: int, opened: list[int]) -> bool:
    return 1 <= case <= cases and case not in opened


def _opens_a_case_twice(case: int, cases: int, own: int, opened: list[int]) -> bool:
    return 1 <= case <= cases and case != own


def cross_off(amounts: list[float], amount: float) -> list[float]:
    """The amounts, in the same order, without the first that equals `amount`."""
    left = list(amounts)  # A copy, so that the caller's list stays as it was.
    left.remove(amount)
    return left


def _crosses_off_twins(amounts: list[float], amount: float) -> list[float]:
    return [each for each in amounts if each != amount]


def _sorts_the_amounts(amounts: list[float], amount: float) -> list[float]:
    return sorted(cross_off(amounts, amount))


def _crosses_off_the_last(amounts: list[float], amount: float) -> list[float]:
    return cross_off(amounts[::-1], amount)[::-1]


def _drops_the_cents(amounts: list[float], amount: float) -> list[float]:
    return cross_off(amounts, int(amount)) if int(amount) in amounts else amounts


def shut_at_offers(cases: int, schedule: list[int]) -> list[int]:
    """How many cases are shut at each offer, the player's own included."""
    shut = []
    for count in schedule[:-1]:  # The last round has no offer.
        cases -= count
        shut.append(cases)
    return shut


def _skips_the_last_offer(cases: int, schedule: list[int]) -> list[int]:
    return shut_at_offers(cases, schedule)[:-1]


def _offers_after_the_end(cases: int, schedule: list[int]) -> list[int]:
    return [*shut_at_offers(cases, schedule), cases - sum(schedule)]


def _counts_only_the_others(cases: int, schedule: list[int]) -> list[int]:
    return shut_at_offers(cases - 1, schedule)


def _draw_file(random: Random, size: int) -> Arguments:
    cases, schedule = board(random, size)
    amounts = sorted(random.choice(prizes(random, 2)) for _ in range(cases))
    lines = [*amounts, *[""] * random.randint(1, 2), len(schedule), *schedule]
    lines += [""] * random.randint(0, 2)
    return random.choice(("\n", "\n", "\r\n")).join(map(str, lines)), cases


def _draw_offer(random: Random, size: int) -> Arguments:
    own, *others = prizes(random, size + 1)
    rounds = random.randint(2, size + 3)
    return own, others, random.randint(1, rounds - 1), rounds


def _draw_pick(random: Random, size: int) -> Arguments:
    cases = random.randint(size + 2, 4 * size)
    own, *opened = random.sample(range(1, cases + 1), random.randint(1, size + 1))
    picks = [-1, 0, 1, cases, cases + 1, own, *opened[-1:], *random.sample(range(1, cases + 1), 3)]
    return random.choice(picks), cases, own, opened


def _draw_display(random: Random, size: int) -> Arguments:
    amounts = prizes(random, size + 1)
    return amounts, random.choice(amounts)


EXERCISES: list[Exercise] = [
    Exercise(
        read_schedule,
        "text.split() gives every number as a word. The first `cases` words are amounts, and the "
        "next is the number of rounds. Slice off the rest, and turn each into an int.",
        [
            ("90\n180\n630\n2700\n\n3\n1\n1\n1\n", 4),
            ("1\n5\n10\n50\n100\n500\n\n2\n3\n2", 6),
            ("0.01\r\n1\r\n5\r\n10\r\n\r\n\r\n2\r\n2\r\n1\r\n", 4),
        ],
        {
            _keeps_the_number_of_rounds: "The number after the amounts says how many rounds there "
            "are. The schedule starts one place later.",
            _needs_a_final_newline: "The last line of a file need not end in a newline, and then "
            "you lose a round. text.split() copes either way.",
            _leaves_text: "Those are the right words, but they are still text. Use int() on each.",
        },
        draw=_draw_file,
        objection=_not_whole,
    ),
    Exercise(
        banker_offer,
        "Put your own amount and the others in one list. Take its mean, multiply by the round's "
        "number, and divide by the number of rounds.",
        [(630, [90, 2700], 1, 3), (1, [10], 9, 10), (0.01, [5, 5, 750], 7, 10)],
        {
            _forgets_the_own_case: "Your own case is still shut, so it belongs in the mean too.",
            _floors_the_mean: "The mean has lost its fraction. Divide with / and not with //.",
            _floors_the_offer: "The offer has lost its cents. Use /, without // or int().",
            _offers_the_mean: "That is the whole mean. Now scale it by round_number / rounds.",
        },
        draw=_draw_offer,
    ),
    Exercise(
        can_open,
        "Three things must all be true: the number is on the board, it is not your own, and it is "
        "not in the opened list. Join them with `and`.",
        [(case, 26, 7, [3, 12]) for case in (5, 1, 26, 27, 0, -1, 7, 3, 12)] + [(17, 16, 1, [])],
        {
            _refuses_the_last: "The highest number is a case too. Both range(1, cases) and "
            "`case < cases` stop one short of it.",
            _has_no_lower_limit: "The cases start at 1, so refuse anything lower.",
            _opens_the_own_case: "The player's own case stays shut until the game is over.",
            _opens_a_case_twice: "A case opens only once. Look for it in `opened`.",
        },
        draw=_draw_pick,
    ),
    Exercise(
        cross_off,
        "Copy the list, call the copy's remove method, and then return the copy. The method itself "
        "returns None.",
        [([90, 180, 630, 2700], 180), ([5, 5, 100], 5), ([0.01, 0.5, 1], 0.5), ([1, 10], 10)],
        {
            _crosses_off_twins: "Two cases can hold the same amount, and only one was opened. "
            "Cross off just one.",
            _sorts_the_amounts: "Those are the right amounts, but sorted. Keep them in the order "
            "that they came in.",
            _crosses_off_the_last: "When an amount comes twice, cross off the first of the two.",
            _drops_the_cents: "Amounts can have cents. Compare them as they are, without int().",
        },
        draw=_draw_display,
    ),
    Exercise(
        shut_at_offers,
        "Keep a running count of shut cases. For every round but the last, subtract that round's "
        "number and append what is left to a list.",
        [(4, [1, 1, 1]), (16, [6, 5, 3, 1]), (10, [4, 2]), (2, [1])],
        {
            _skips_the_last_offer: "The final offer is missing. Only the very last round goes "
            "without one.",
            _offers_after_the_end: "That is one offer too many: after the last round the player "
            "simply wins their case.",
            _counts_only_the_others: "Each count is one short. The player's own case is shut too.",
        },
        draw=board,
    ),
]
