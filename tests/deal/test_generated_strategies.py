"""Strategies written at random, and each operation on its own, held to what plain Python gives.

For a long run, set DDLAB_STRATEGIES to a range of seeds, such as 1000:9000.
"""

import collections
import contextlib
import io
import itertools
import math
import os
import random
import warnings

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab._vectorise import library
from ddlab._vectorise.survey import Survey
from ddlab._vectorise.vector import Vector, floats, kinds_of
from ddlab._vectorise.vectorised import Vectorised
from tests.support import grammar
from tests.support.games import plain_tables, tables
from tests.support.studies import as_shown, corrected

SEEDS = range(*map(int, os.environ.get("DDLAB_STRATEGIES", "0:400").split(":")))
RULES = deal.Rules([0.01, 2.5, 25, 250, 250, 1000], [2, 1, 1, 1], swap=True, twist=True)
GAMES = 10

pytestmark = pytest.mark.filterwarnings("ignore")  # Such as NumPy's, about a strategy's overflow.


def outcome(source, play):
    """What `play` makes of a fresh copy of the program, with the state and the text left behind."""
    variables = grammar.loaded(source)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            result = play(banker=variables["BANKER"], player=variables["PLAYER"])
        except DdlabError:
            return None
    return result, variables["state"](), printed.getvalue()


def check_program(source, seed, counts):
    options = {"games": GAMES, "seed": seed}
    expected = outcome(source, lambda **sides: plain_tables(RULES, **sides, **options))
    counts["programs"] += 1
    counts["that raise"] += expected is None

    def simulated(**sides):
        runs = deal.simulate(RULES, **sides, **options, workers=2 if seed % 3 == 0 else None)
        counts.update(runs.path.values())
        assert runs.replay(GAMES - 1).winnings == runs.games["winnings"].iloc[-1]
        return tables(runs)

    def not_kept(**sides):
        runs = deal.simulate(RULES, **sides, **options, keep_games=False)
        try:
            return tables(runs.head(GAMES))
        except DdlabError:
            # Only a program that has changed something has an excuse.
            assert expected[1] != grammar.loaded(source)["state"]()
            return expected[0]

    def compared(banker, player):
        table = deal.compare(RULES, bankers=[banker], players=[player], **options)
        row, games = table.iloc[0], pd.DataFrame(expected[0][0])
        assert row["mean_rounds"] == as_shown(games["last_round"].mean(), row, "mean_rounds")
        if not games["wagered"].any():
            assert row["winnings"] == as_shown(corrected(RULES, games, seed).mean(), row)
        return expected[0]

    assert outcome(source, simulated) == expected
    assert outcome(source, compared if seed % 2 else not_kept) == expected


def test_generated_strategies_give_what_the_plain_simulator_gives():
    counts, failures = collections.Counter(), {}
    for seed in SEEDS:
        try:
            check_program(grammar.program(seed), seed, counts)
        except Exception as error:
            failures[seed] = error
    print(dict(counts))
    for seed, error in failures.items():
        error.add_note(f"Seeds {list(failures)} failed. The first:\n{grammar.program(seed)}")
        raise error
    assert counts["fast"] > counts["game by game"] > counts["programs"] / 10
    assert counts["programs"] / 50 < counts["that raise"] < counts["programs"] / 4


def test_every_ordinary_rule_is_fast_in_this_python():
    """Each new Python brings new instructions, and one that is not listed makes code slow."""
    for seed in range(300):
        variables = grammar.loaded(source := grammar.program(seed, dialects=False))
        for role in "BANKER", "PLAYER":
            assert Survey(variables[role]).why_not_transparent is None, source


RARITIES = [
    "return view.mean if isinstance(STYLE, Style) else 1",
    "return STYLE.noted(view.mean)",
    "return Tidy().scaled(view.mean) + TIDY.noted(1)",
    "match LIMIT:\n        case Limit(seen=kept):\n            kept.append(1)\n    return 5",
    "return sum(place * each for place, each in enumerate(GROWN))",
    "own = 1\n    own += 1\n    return sum(place * each for place, each in enumerate(GROWN))",
    "RANDOM.shuffle(SHARES)\n    return view.mean",
    "shuffle(SHARES)\n    return view.mean",
    "assert view.mean < 300, view.mean\n    return 1",
    "return (TIDY if view.round < 3 else math).log(view.high)",
    "return SIDEWAYS.sum() + SIDEWAYS.std()",
    "return sum([amount / 7 for amount in view.remaining], 1000)",
    "return len(round.__name__) + TIDY.larger(view.low, 7)",
    "return TIDY.fresh().share",
]
FOR_RARITIES = """
class Tidy(Bold):
    larger = max
    def __init__(self):
        LOG.append("made")
    def noted(self, amount):
        return super(Tidy, self).noted(amount) * 2
    def log(self, amount):
        LOG.append(amount)
        return 1
    @classmethod
    def fresh(cls):
        return cls()

TIDY, SIDEWAYS, shuffle = Tidy(), NUMPY_RANDOM.random((40, 50)).T, RANDOM.shuffle
PLAYER = lambda view, offer: SHARES[0] + len(LOG) % 2 > 0.8
"""


@pytest.mark.parametrize("body", RARITIES)
def test_what_the_grammar_seldom_writes(body):
    for seed in 0, 1:
        check_program(f"{FOR_RARITIES}def BANKER(view):\n    {body}", seed, collections.Counter())


# Each operation on its own

OF_ONE = [
    *("-a", "+a", "abs(a)", "not a", "bool(a)", "int(a)", "float(a)", "round(a)", "a ** 2"),
    *("a ** 0.5", "a ** -1", "2 ** a", "math.floor(a)", "math.ceil(a)", "np.around(a)"),
    *(f"round(a, {digits})" for digits in (-22, -3, -1, 0, 1, 2, 5, 15, 22)),
    *(f"np.round(a, {digits})" for digits in (-2, 0, 2)),
    *(f"math.{name}(a)" for name in ["erf", "exp", "expm1", "fabs", "log", "log10", "log1p"]),
    *(f"math.{name}(a)" for name in ["log2", "sqrt", "tanh"]),
    *(f"np.{name}(a)" for name in ["abs", "ceil", "exp", "floor", "log", "log10", "log1p", "log2"]),
    *(f"np.{name}(a)" for name in ["logical_not", "sign", "sqrt", "square", "tanh"]),
]
OF_TWO = [
    *(f"a {sign} b" for sign in ["+", "-", "*", "/", "//", "%", "**", "&", "|", "^"]),
    *(f"a {sign} b" for sign in ["<", "<=", "==", "!=", ">=", ">", "and", "or"]),
    *(f"{name}(a, b)" for name in ["max", "min", "pow", "math.isclose", "math.log", "math.pow"]),
    *(f"np.{name}(a, b)" for name in ["add", "subtract", "multiply", "divide", "maximum"]),
    *(f"np.{name}(a, b)" for name in ["minimum", "logical_and", "logical_or"]),
    *("np.where(a > b, a, b)", "np.where(a, b, 2)", "np.clip(a, b, 100)", "np.clip(a, None, b)"),
    *("sum([a, b, a, 0.1])", "sum([a, a, b])", "sum([a, 0.1, a], b)", "sum([b, a / 3, -b], 7)"),
    *("max(a, b) // 2", "min(a, b) ** 2", "round(max(a, b), -1)", "sorted([a, b])[0]"),
]
AWKWARD = [0.0, -0.0, 1.0, -1.0, 0.5, 2.675, 5e-324, 1e15 + 0.5, 2.0**53, 1e308, math.inf, math.nan]
MAKERS = [float, int, bool, np.float64, np.int64, np.bool_, np.array]


def numbers(make, count, chance):
    """Numbers of one type: small, huge, negative, and at or near a tie for `round`."""
    ways = [
        lambda: chance.uniform(-3, 3),
        lambda: float(chance.randint(-5, 30)),
        lambda: chance.choice([-1, 1, 1]) * 10 ** chance.uniform(-6, 15.9),
        lambda: (chance.randint(-2_000, 2_000) + 0.5) / 10 ** chance.randint(0, 5),
        lambda: (chance.randint(-2_000, 2_000) + 0.5) * 10 ** chance.randint(1, 3),
        lambda: chance.choice(AWKWARD),
    ]
    values = [chance.choice(ways)() for _ in range(count)]
    if make in (int, np.int64):
        values = [int(value) if abs(value) < 2**53 else 2**53 - 1 for value in values]
    return [make(value > 1 if make in (bool, np.bool_) else value) for value in values]


def alone(function, row):
    """Python's answer, or None if it has none that a vector could hold."""
    try:
        answer = function(*row)
        return answer if np.isrealobj(answer) and float(answer) is not None else None
    except (ArithmeticError, TypeError, ValueError):
        return None


def agrees(vectorised, rows, expected):
    """False if the batch is refused. If it is not, every value and type must be Python's."""
    kinds = set()

    def read(given):
        kinds.update(kinds_of(given))
        return floats(given)

    class Lazily:  # A vector can be made only while a call is under way.
        def __iter__(self):
            for column in zip(*rows, strict=True):
                yield Vector(np.array(column, float), kinds_of(column[0]))

    vectorised.obstacle = None
    answers = vectorised(Lazily(), np.ones(len(rows), bool), read)
    if answers is None:
        return False
    for row, answer, wanted in zip(rows, answers.tolist(), expected, strict=True):
        assert wanted is not None, row
        assert answer == float(wanted) or (math.isnan(answer) and math.isnan(wanted)), row
        assert kinds_of(wanted) <= kinds, row
        assert kinds != {int} or repr(float(answer)) != "-0.0", row
    return True


@pytest.mark.parametrize("code", OF_ONE + OF_TWO)
def test_an_operation_gives_pythons_answer_or_refuses(code):
    chance, names = random.Random(f"{code} {SEEDS}"), "a" if code in OF_ONE else "ab"
    function = eval(f"lambda {', '.join(names)}: {code}", {"math": math, "np": np})
    vectorised, checked = Vectorised(Survey(function)), 0
    for makers in itertools.product(MAKERS, repeat=len(names)):
        count = 4_000 if {*makers} == {float} else 400 if names == "a" else 40
        rows = list(zip(*(numbers(make, count, chance) for make in makers), strict=True))
        if "**" in code or code.startswith("pow"):  # Python would take years over 9 ** 10**15.
            rows = [row for row in rows if type(row[-1]) is not int or abs(row[-1]) < 99]
        usual, unusual = [], []
        with warnings.catch_warnings(action="ignore"):
            for row in rows:
                answer = alone(function, row)
                is_usual = answer is not None and all(abs(float(x)) < 2**53 for x in (*row, answer))
                (usual if is_usual else unusual).append((row, answer))
        if usual and agrees(vectorised, *zip(*usual, strict=True)):
            checked += len(usual)
        for row, answer in unusual[: count // 10]:  # One refusal would hide all the others.
            agrees(vectorised, [row], [answer])
    assert checked >= (100 if code[2:3] in ("&", "|", "^") else 1_000)


def test_every_function_with_a_form_for_vectors_is_tested():
    codes = OF_ONE + OF_TWO
    for module, prefix in (math, "math."), (np, "np."):
        for name, function in vars(module).items():
            if id(function) in library.BATCH_FORMS:
                is_tested = any(
                    code.startswith(f"{prefix}{alias}(")
                    for alias, other in vars(module).items()
                    if other is function
                    for code in codes
                )
                for count in () if is_tested else (1, 2, 3):
                    untested = Vectorised(Survey(lambda *args, f=function: f(*args)))
                    assert not agrees(untested, [(2.0,) * count], [None]), name
