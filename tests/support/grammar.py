"""Writes strategies at random, as source code, for the fast paths to be tested on.

In a rule, <number> stands for any rule under "number". Each program speaks the ordinary dialect
and perhaps others, so that most programs can be fast and every obstacle is met on its own.
"""

import random
import re
import textwrap

PRELUDE = """
import bisect, collections, dataclasses, functools, heapq, itertools, math, random, statistics
import types
import numpy as np
from ddlab import deal

SHARES = [0.15, 0.3, 0.55, 0.7, 0.9, 1.1]
STEPS = (1, 10, 250, 5000)
BY_ROUND = {1: 0.25, 2: 0.5, 3: 0.75}
ARRAY = np.array(SHARES)
GROWN = set()
for each in (17, 3, 40, 9, 24):
    GROWN.add(each)
ROUNDS, FROZEN = {1, 3}, frozenset([8, 16, 0, 24, 1])
SETTINGS = types.SimpleNamespace(share=0.4, floor=np.float64(12.5), steps=np.int64(3))
LOG, HEAP, MEMO, SEEN, RECENT = [], [], {}, set(), collections.deque(maxlen=3)
NESTED = {"log": LOG, "shares": (SHARES,)}
RANDOM, NUMPY_RANDOM = random.Random(1), np.random.default_rng(1)
CHOOSY = deal.players.share(0.8)
calls = 0

class Style:
    share, history = 0.6, []
    def scaled(self, amount):
        return amount * self.share
    def noted(self, amount):
        LOG.append(amount)
        return amount
    @staticmethod
    def halved(amount):
        return amount / 2

class Bold(Style):
    share = 0.9
    def noted(self, amount):
        return super().noted(amount) + 1

@dataclasses.dataclass
class Limit:
    most: float
    seen: list
    @property
    def half(self):
        return self.most / 2
    def __call__(self, amount):
        return amount if amount < self.most else self.most
    def __rmul__(self, amount):
        return amount * self.half

STYLE, LIMIT = Bold(), Limit(300.0, [])

def scaler(share):
    return lambda amount, extra=0: amount * share + extra

def counter():
    count = 0
    def tick():
        nonlocal count
        count += 1
        return count
    return tick

def shrunk(amount, times):
    return amount if times <= 0 else shrunk(amount * 0.9, times - 1)

def doubled(amounts):
    for amount in amounts:
        yield 2 * amount

def remembered(amount, memory=[]):
    memory.append(amount)
    return len(memory)

third, tick, at_least_five = scaler(1 / 3), counter(), functools.partial(max, 5)

def state():
    return repr([
        SHARES, BY_ROUND, ARRAY.tolist(), SETTINGS, LOG, HEAP, MEMO, sorted(SEEN), RECENT, calls,
        Style.history, vars(STYLE), LIMIT, remembered.__defaults__, RANDOM.getstate(),
        NUMPY_RANDOM.bit_generator.state, tick.__closure__[0].cell_contents,
    ])
"""


def _rules(text):
    """Rules are parted by a broken bar, or by the end of a line."""
    return [rule for line in text.strip().splitlines() for rule in line.strip().split(" ¦ ")]


def _blocks(text):
    return textwrap.dedent(text).strip().split("\n\n")


ORDINARY = {
    "field": _rules("""
        view.mean ¦ view.median ¦ view.std ¦ view.low ¦ view.high ¦ view.last_offer ¦ view.luck
        view.game_luck ¦ view.board_mean ¦ view.remaining[-1] ¦ view.remaining[1] ¦ offer ¦ a ¦ b
    """),
    "constant": _rules("""
        2 ¦ 7 ¦ 100 ¦ 0.1 ¦ 0.5 ¦ 2.5 ¦ 333.3 ¦ math.pi ¦ view.round ¦ view.rounds ¦ view.cases_left
        SHARES[view.round] ¦ BY_ROUND.get(view.round, 1) ¦ SETTINGS.share ¦ Style.share ¦ LIMIT.half
        NESTED["shares"][0][0] ¦ (view.opens_next + 1) ¦ (len(LOG) + 1) ¦ (calls + 1)
    """),
    "leaf": ["<field>", "<field>", "<constant>"],
    "positive": ["(abs(<number>) + 1)", "<constant>", "view.high"],
    "index": _rules("""
        view.round - 1 ¦ int(view.luck * 3) ¦ int(<condition>) ¦ round(<number>) % 3 ¦ -1
        bisect.bisect_left(STEPS[:2], <number>) ¦ bisect.bisect_right(STEPS[:2], <number>)
    """),
    "number": _rules("""
        <leaf> ¦ (<number> + <number>) ¦ (<number> - <number>) ¦ (<number> * <leaf>) ¦ (-<number>)
        (<number> / <positive>) ¦ (<number> // <positive>) ¦ (<number> % <positive>) ¦ (+<number>)
        (<positive> ** 0.37) ¦ (<leaf> ** 2) ¦ pow(<positive>, -1) ¦ abs(<number>) ¦ float(<number>)
        (<number> if <condition> else <number>) ¦ (<number> or <number>) ¦ (<number> and <number>)
        (<condition> * <number>) ¦ min(<number>, <number>) ¦ max(<number>, <number>, <leaf>)
        max(<amounts>, default=0) ¦ min([<leaf>, *<amounts>]) ¦ max(<leaf>, <leaf>, key=abs)
        sum(<amounts>) ¦ sum(view.remaining, <constant>) ¦ len(<amounts>) ¦ int(<number>)
        round(<number>) ¦ round(<number>, <digits>) ¦ math.floor(<number>) ¦ math.ceil(<number>)
        math.sqrt(<positive>) ¦ math.log(<positive>) ¦ math.exp(-<positive>) ¦ math.tanh(<number>)
        SHARES[<index>] ¦ STEPS[<index>] ¦ next(iter(<amounts>), 0) ¦ {"k": <number>}["k"]
        third(<number>, extra=<leaf>) ¦ scaler(<leaf>)(<number>) ¦ at_least_five(<number>)
        STYLE.scaled(<number>) ¦ Style.halved(<number>) ¦ LIMIT(<number>) ¦ shrunk(<number>, 2)
        (lambda x, *rest: x - rest[0])(<number>, *STEPS) ¦ deal.bankers.us(view) ¦ helper(view, a)
    """),
    "digits": ["-2", "-1", "0", "1", "2"],
    "order": ["<", "<=", ">", ">=", ">", "<", "==", "!="],
    "condition": _rules("""
        (<number> <order> <number>) ¦ (<field> <order> <leaf>) ¦ (<leaf> < <number> <= <field>)
        (<condition> and <condition>) ¦ (<condition> or <condition>) ¦ (not <condition>)
        (<condition> & <condition>) ¦ (<condition> | <condition>) ¦ (<condition> ^ <condition>)
        (view.luck < 0.03) ¦ (view.game_luck > 0.9) ¦ (view.round in ROUNDS) ¦ bool(<number>)
        (1000 in view.remaining) ¦ (view.low not in STEPS) ¦ (BY_ROUND.get(view.round) is None)
        any(x > <leaf> for x in <amounts>) ¦ all([x > <leaf> for x in <amounts>])
        math.isclose(<number>, <number>) ¦ ((<leaf>, <leaf>) < (<leaf>, <leaf>))
        CHOOSY(view, offer)
    """),
    "amounts": _rules("""
        view.remaining ¦ view.offers ¦ view.means ¦ view.remaining[:2] ¦ view.remaining[::-1]
        SHARES ¦ [<number>, <number>] ¦ [x * <leaf> for x in <amounts>] ¦ list(doubled(<amounts>))
        [x for x in view.remaining if x > <leaf>] ¦ sorted([<leaf>, <leaf>, <leaf>])
        tuple(x / 3 for x in <amounts>) ¦ list(map(third, <amounts>)) ¦ list(reversed(<amounts>))
        [x * y for x, y in zip(<amounts>, SHARES)] ¦ [k * x for k, x in enumerate(<amounts>)]
        list(filter(None, view.offers)) ¦ list(itertools.accumulate(<amounts>))
        [y - x for x, y in itertools.pairwise(<amounts>)] ¦ list(range(<index>))
        [x + y for x, y in itertools.combinations(view.remaining[:3], 2)]
        list({k: k * <leaf> for k in BY_ROUND}.values()) ¦ list(dict(x=<number>).values())
    """),
    "name": ["a", "b"],
    "statement": _blocks("""
        <name> = <number>

        <name> += <number>

        <name> *= <constant>

        <name> -= <leaf>; <name> /= <positive>; <name> //= 0.25; <name> %= 977

        a, b = b, <number>

        a, *rest, b = view.remaining

        if <condition>:
            <statement>

        if <condition>:
            <statement>
        elif (a := <number>) > b:
            <statement>
        else:
            <statement>

        if <condition>:
            return <answer>

        for item in <amounts>:
            <name> += item
            <statement>

        for item in view.remaining:
            if item < <leaf>:
                continue
            <name> = item
            break
        else:
            <statement>

        turns = 0
        while a > 50 and turns < 3:
            a, turns = a / 4, turns + 1

        own = [<number>]
        alias = own
        alias += [<number>]
        alias.append(<leaf>)
        own[0] *= 2
        <name> = own.pop() + alias[0] - own[-1]

        table = {"x": <number>}
        table["x"] += <leaf>
        <name> = table.setdefault("y", <leaf>) + table["x"]

        def inner(x: float = <leaf>) -> float:
            nonlocal a
            a = a + x
            return a * 0.5
        b = inner() + inner(<leaf>)

        match view.round:
            case 1 | 2:
                <statement>
            case _ if <condition>:
                <statement>

        assert view.high >= view.low, f"{view.round:>3} {view.rounds!r}"
    """),
}
DIALECTS = {
    "numpy": {
        "constant": ["ARRAY[view.round]", "SETTINGS.floor", "SETTINGS.steps", "ARRAY.mean()"],
        "number": _rules("""
            np.where(<condition>, <number>, <number>) ¦ np.clip(<number>, <leaf>, 900)
            np.maximum(<number>, <number>) ¦ np.minimum(<number>, <leaf>) ¦ np.sqrt(<positive>)
            np.log(<positive>) ¦ np.exp(-<positive>) ¦ np.round(<field>, <digits>) ¦ ARRAY[<index>]
            np.abs(<number>) ¦ np.floor(<number>) ¦ np.sign(<number>) ¦ np.square(<leaf>)
            np.interp(view.round, [1, 4], [0.2, 0.9]) ¦ np.mean(SHARES) ¦ np.add(<number>, <leaf>)
        """),
        "condition": ["np.logical_and(<condition>, <number>)", "np.logical_not(<condition>)"],
    },
    "awkward": {
        "constant": _rules("0 ¦ 0.0 ¦ (-1) ¦ (-2.5) ¦ True ¦ 1e308 ¦ (2**53 + 1) ¦ math.inf"),
        "positive": ["<number>"],
        "index": ["<number>", "<condition>"],
        "answer": ["<number>", "<condition>", "None"],
        "number": _rules("""
            (<number> ** <digits>) ¦ (~<condition>) ¦ (int(<leaf>) << 2) ¦ (int(<leaf>) & 6)
            divmod(<number>, <positive>)[1] ¦ (<number> * LIMIT) ¦ next(iter(GROWN))
            list(FROZEN)[1] ¦ statistics.mean(view.remaining) ¦ np.max(view.remaining)
            math.fsum(<amounts>) ¦ len(set(<amounts>)) ¦ {1000: 5}.get(<field>, 1)
        """),
        "statement": ["if <condition>:\n    raise ValueError(a)", "del a", "a = math.nan"],
    },
    "revealing": {
        "condition": _rules("""
            (<condition> is True) ¦ isinstance(<number>, float) ¦ (type(<number>) is int)
            hasattr(<number>, "hex") ¦ isinstance(STYLE, Style) ¦ ("5" in f"{<field>:.1f}")
            (NESTED["log"] is LOG) ¦ (len(str(abs(<number>))) > 5) ¦ float(<number>).is_integer()
        """),
        "statement": _blocks("""
            try:
                <name> = <number> / view.last_offer
                <statement>
            except:
                <statement>

            try:
                <name> = view.offers[-2] if <condition> else math.log(<number>)
            except (IndexError, ValueError):
                return <answer>
            finally:
                <statement>

            match <number>:
                case int():
                    <statement>
                case float(x) if x > 100:
                    <statement>

            match view.offers:
                case [*_, a]:
                    <statement>

            match STYLE:
                case Style(share=b):
                    <statement>

            match <condition>:
                case True:
                    <statement>
        """),
    },
    "state": {
        "number": _rules("""
            tick() ¦ remembered(<leaf>) ¦ STYLE.noted(<number>) ¦ sum(RECENT) ¦ len(SEEN)
            MEMO.setdefault(view.round, <number>) ¦ len(LIMIT.seen) ¦ len(Style.history)
            Limit(<leaf>, []).half
        """),
        "statement": [
            "<change>",
            "<change>",
            "if view.luck < 0.05:\n    <change>",
            "match LIMIT:\n    case Limit(seen=kept):\n        kept.append(a)",
        ],
        "change": _rules("""
            LOG.append((view.round, <number>)) ¦ NESTED["log"].append(view) ¦ calls += 1
            kept = LOG; kept += [a] ¦ SHARES[0] = view.luck ¦ SHARES.reverse() ¦ SHARES.sort()
            BY_ROUND[view.round] = view.luck ¦ kept = BY_ROUND; kept |= {1: view.round}
            ARRAY[view.round] += 0.5 ¦ kept = ARRAY; kept *= 1.01 ¦ np.add(ARRAY, 1, out=ARRAY)
            SETTINGS.share = view.luck ¦ STYLE.share = view.luck ¦ Style.history.append(a)
            LIMIT.seen.extend(<amounts>) ¦ heapq.heappush(HEAP, view.mean) ¦ SEEN.add(view.round)
            RECENT.append(view.mean) ¦ list.append(LOG, 1) ¦ list(map(LOG.append, STEPS))
            del LOG[:1] ¦ print(view.round, <field>)
        """),
    },
    "chance": {
        "number": ["RANDOM.random()", "RANDOM.choice(view.remaining)", "NUMPY_RANDOM.normal()"],
        "statement": ["RANDOM.shuffle(SHARES)", "NUMPY_RANDOM.shuffle(SHARES)"],
    },
}
_SHORTEST = {
    "number": ["<leaf>"],
    "positive": ["view.high"],
    "index": ["-1"],
    "condition": ["(<field> <order> <leaf>)"],
    "amounts": ["view.remaining"],
    "statement": ["<name> += <leaf>"],
}
_BODY = """
    global calls
    a, b = view.mean, view.low
    <statement>
    <statement>
    return <answer>
"""
_WRAPPERS = {
    "banker": [*["banker"] * 8, "deal.bankers.noisy(banker)", "functools.partial(banker)"],
    "player": [
        *["player"] * 7,
        "deal.players.mixed([player, deal.players.share(0.8)])",
        "deal.players.swapping(player)",
        "deal.players.wagering(player, skill=0.5)",
    ],
}


def program(seed, *, dialects=True):
    """Source code that, after `PRELUDE`, defines `BANKER` and `PLAYER`."""
    chance = random.Random(seed)

    def written(text, answer):
        spoken = [each for each in DIALECTS.values() if dialects and chance.random() < 0.08]
        ordinary = ORDINARY | {"answer": [answer]}
        return _expanded(text, ordinary, spoken, chance, chance.choice([4, 5, 7]))

    no_recursion = [rule for rule in ORDINARY["number"] if "helper" not in rule]
    helper = "def helper(view, offer):\n    a = b = offer\n    return <leaf> - <positive>\n"
    return "\n".join(
        [
            _expanded(helper, ORDINARY | {"number": no_recursion}, [], chance, 2),
            written(f"def banker(view, offer=40.0):{_BODY}", "abs(a / 3 + <number> - b / 7)"),
            written(f"def player(view, offer):{_BODY}", "<condition> and a + offer > 2 * b"),
            *(f"{role.upper()} = {chance.choice(ways)}" for role, ways in _WRAPPERS.items()),
        ]
    )


def _expanded(text, ordinary, spoken, chance, depth):
    def expansion(match):
        symbol = match[1]
        rules = ordinary.get(symbol)
        foreign = [rule for dialect in spoken for rule in dialect.get(symbol, [])]
        if depth <= 0 and symbol in _SHORTEST:
            rules = _SHORTEST[symbol]
        elif not rules or (foreign and chance.random() < (0.6 if symbol == "statement" else 0.25)):
            rules = foreign
        deeper = depth - chance.choice([1, 1, 2])
        made = _expanded(chance.choice(rules), ordinary, spoken, chance, deeper)
        indent = text[: match.start()].rpartition("\n")[2]
        return made.replace("\n", "\n" + indent)

    return re.sub(r"<([a-z]+)>", expansion, text)


def loaded(source):
    """The variables of a fresh run of a program."""
    variables = {"__name__": "__main__"}
    exec(_COMPILED_PRELUDE, variables)
    exec(source, variables)
    return variables


_COMPILED_PRELUDE = compile(PRELUDE, "<prelude>", "exec")
