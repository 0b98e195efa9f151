"""Every answer in the quiz is worked out again here."""

import ast
import csv
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import factorial, perm
from statistics import harmonic_mean, mean, median, pstdev

import pytest

from ddlab._text.resources import shipped
from ddlab.deal._wager.quiz import standard_quiz

DECK = range(52)
PYTHON = "In Python, what is "


def rolls(dice, faces=6):
    return list(product(range(1, faces + 1), repeat=dice))


def chance(outcomes, holds):
    outcomes = list(outcomes)
    return Fraction(sum(map(holds, outcomes)), len(outcomes))


# By the question's opening words.
WORKED_OUT = {
    "A fair coin is tossed twice.": chance(rolls(2, 2), lambda t: sum(t) == 4),
    "What is the chance of rolling": chance(rolls(1), lambda t: t[0] % 2 == 0),
    "You draw one card from 52. What is the chance of an": chance(DECK, lambda c: c % 13 == 12),
    "A bag has 3 red balls": chance("RRRBB", lambda b: b == "B"),
    "One case holds 10 and": mean([10, 90]),
    "A fair coin has landed": chance(
        [t for t in rolls(4, 2) if t[:3] == (1, 1, 1)], lambda t: t[3] == 1
    ),
    "What is the chance of not": chance(rolls(1), lambda t: t[0] != 6),
    "What is 15% of 200?": Fraction(15, 100) * 200,
    "What is 7 × 8?": 7 * 8,
    "What is the mean of": mean([2, 4, 9]),
    "What is three quarters": Fraction(3, 4) * 60,
    "What is 2 + 3 × 4?": 2 + 3 * 4,
    "What is the median": median([1, 100, 7]),
    "What is 1000 − 387?": 1000 - 387,
    "Two dice are rolled.": chance(rolls(2), lambda t: sum(t) == 7),
    "A fair coin is tossed three": chance(rolls(3, 2), lambda t: 1 in t),
    "What is the mean roll": mean(range(1, 7)),
    "Two cards are dealt": chance(permutations(DECK, 2), lambda t: t[0] % 13 == t[1] % 13),
    "In how many orders": len(list(permutations(range(4)))),
    "A ticket pays 50 one": mean([50] + [0] * 9),
    "You draw one card from 52. What is the chance of a heart": chance(
        DECK, lambda c: c // 13 == 0 or c % 13 == 11
    ),
    "A price of 80 rises": 80 * Fraction(5, 4) * Fraction(3, 4),
    "What is 1/3 + 1/4?": Fraction(1, 3) + Fraction(1, 4),
    "What is 1 + 2 + 3 +": sum(range(1, 21)),
    "The mean left is 120000": 120000 * 3 / 10,
    "What is the square": 1764**0.5,
    "Four numbers have a": mean([10] * 4 + [20]),
    "What is 2 to the power": 2**10,
    "Two coins are tossed,": chance([t for t in rolls(2, 2) if 1 in t], lambda t: t == (1, 1)),
    "You pick one of three": chance(rolls(2, 3), lambda t: t[0] != t[1]),
    "Of 26 cases you keep": chance([top for top in range(26) if top < 2], lambda top: top == 0),
    "What is the fewest": next(n for n in range(366) if perm(365, n) * 2 < 365**n),
    "One person in 100 is": 1 / (1 + Fraction(99, 11)),
    "A fair coin is tossed four": chance(rolls(4, 2), lambda t: t.count(1) == 2),
    "How many times as many": next(k for k in range(1, 2000) if k**0.5 >= 10),
    "In how many ways can": len(list(combinations(range(10), 3))),
    "How many zeros does": len(str(factorial(25))) - len(str(factorial(25)).rstrip("0")),
    "What is the standard": pstdev([1, 1, 7, 7]),
    "What is the last digit": 7**100 % 10,
    "You drive somewhere": harmonic_mean([30, 60]),
    "Your utility is the": mean([0**0.5, 400**0.5]) ** 2,
    "What is 101 in binary": int(format(0b101 + 0b11, "b")),
}


@pytest.mark.parametrize("question", standard_quiz(), ids=lambda question: question.text[:40])
def test_the_right_answer_is_right_and_the_wrong_ones_are_wrong(question):
    if question.text.startswith(PYTHON):
        truth, value = eval(question.text.removeprefix(PYTHON)[:-1]), ast.literal_eval
    else:
        (truth,) = [v for start, v in WORKED_OUT.items() if question.text.startswith(start)]
        value = Fraction
    assert value(question.right) == truth
    assert truth not in map(value, question.wrong)
    assert question.explanation.endswith(".") and "\n" not in question.explanation


def test_each_level_has_each_topic():
    with (shipped("data") / "quiz.csv").open(encoding="utf-8") as file:
        counts = Counter((row["level"], row["topic"]) for row in csv.DictReader(file))
    assert set(counts) == set(product("123", ["probability", "arithmetic", "programming"]))
    assert counts.total() == len(standard_quiz()) >= 60
