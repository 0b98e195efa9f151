"""Answers that students might give, written apart from the exercises' own solutions and slips.

Each wrong one comes with words from the advice that fits it, or with "" where none does.
"""

import math
import random
import statistics
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, combinations, count, permutations
from math import comb, sqrt
from statistics import fmean, pstdev

import numpy as np
import pandas as pd

RANKS, SUITS = "23456789TJQKA", "HDCS"
NAMES = [rank + suit for suit in SUITS for rank in RANKS]


def removes_in_place(amounts, amount):
    amounts.remove(amount)
    return amounts


def sorts_in_place(pot):
    pot.sort(key=lambda card: card.rank, reverse=any(card.rank > 12 for card in pot))
    return pot


def improves_one_by_one(slots, passes):
    for _ in range(passes):
        slots[slots.index(min(slots))] = 1
    return fmean(slots)


def pair_worth(a, b, share):
    return max(sqrt(share * (a + b) / 2), (sqrt(a) + sqrt(b)) / 2)


def shuffles_backwards(cards):
    for place in range(len(cards) - 1, 0, -1):
        pick = random.randint(0, place)
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def swaps(cards, choices):
    for place in range(len(cards)):
        pick = random.choice(choices(place) or [place])
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def scores(ranks, *, last_pot=0.5, most=52):
    points, start = [0, 0], 0
    for end in range(2, len(ranks) + 1, 2):
        if ranks[end - 2] != ranks[end - 1]:
            points[ranks[end - 2] < ranks[end - 1]] += min(end - start, most)
            start = end
    return [each + last_pot * (len(ranks) - start) for each in points]


def pops_a_round(one, two, face_down, *, order=list, most_wars=9):
    laid = [[one.pop(0)], [two.pop(0)]]
    while laid[0][-1] == laid[1][-1] and (most_wars := most_wars - 1) >= 0:
        for _ in range(face_down + 1):
            laid[0].append(one.pop(0))
            laid[1].append(two.pop(0))
    winner = laid[0][-1] < laid[1][-1]
    (one, two)[winner].extend(order(laid[winner] + laid[not winner]))
    return one, two


def plays_out(one, two, limit, *, position=lambda *hands: str(hands), order=list):
    one, two = deque(one), deque(two)
    seen = [position(one, two)]
    while len(seen) <= limit:
        a, b = one.popleft(), two.popleft()
        (one if a > b else two).extend(order([a, b]))
        if not (one and two):
            return "two" if two else "one"
        if position(one, two) in seen:
            return "cycle"
        seen.append(position(one, two))
    return "capped"


def gaps(first, second):
    return np.subtract(first, second)


RIGHT = {
    "read_schedule": [
        lambda text, n: [
            int(line) for line in text.splitlines() if line.strip() and "." not in line
        ][-int(text.split()[n]) :],
        lambda text, n: np.array(text.split(), float)[n + 1 :].astype(int),
        lambda text, n: tuple(map(int, text.split()[n + 1 :])),
    ],
    "banker_offer": [
        lambda own, others, r, n: r / n * fmean([*others, own]),
        lambda own, others, r, n: np.mean([own, *others]) * r / n,
        lambda own, others, r, n: Decimal(own + sum(others)) * r / (n * (len(others) + 1)),
    ],
    "can_open": [
        lambda case, n, own, opened: case in set(range(1, n + 1)) - {own, *opened},
        lambda case, n, own, opened: not (case < 1 or case > n or case in [own, *opened]),
        lambda case, n, own, opened: np.isin(case, np.setdiff1d(np.arange(n) + 1, [own, *opened])),
    ],
    "cross_off": [
        removes_in_place,
        lambda xs, x: xs[: xs.index(x)] + xs[xs.index(x) + 1 :],
        lambda xs, x: np.delete(xs, xs.index(x)),
    ],
    "shut_at_offers": [
        lambda n, opens: [n - gone for gone in accumulate(opens)][:-1],
        lambda n, opens: n - np.cumsum(opens)[:-1],
        lambda n, opens: [n - sum(opens[:r]) for r in range(1, len(opens))],
    ],
    "expected_prize": [
        np.dot,
        lambda xs, ps: np.average(xs, weights=ps),
        lambda xs, ps: sum(xs[i] * ps[i] for i in range(len(xs))),
    ],
    "top_prize_chance": [
        lambda n, opens, r: 1 - sum(opens[:r]) / n,
        lambda n, opens, r: Fraction(n - sum(opens[:r]), n),
        lambda n, opens, r: comb(n - 1, sum(opens[:r])) / comb(n, sum(opens[:r])),
    ],
    "offer_spread": [pstdev, np.std, lambda xs: sqrt(fmean(x * x for x in xs) - fmean(xs) ** 2)],
    "games_needed": [
        lambda s, m: next(n for n in count(1) if 2 * s / sqrt(n) <= m),
        lambda s, m: np.ceil(4 * s**2 / m**2),
        lambda s, m: math.ceil(4 * (s / m) ** 2),
    ],
    "sure_sum": [
        lambda xs, w: np.sqrt(np.add(xs, w)).mean() ** 2 - w,
        lambda xs, w: sum((w + x) ** 0.5 / len(xs) for x in xs) ** 2 - w,
        lambda xs, w: fmean(sqrt((w + x) * (w + y)) - w for x in xs for y in xs),
    ],
    "playing_on": [
        lambda xs, s: fmean(pair_worth(xs[i - 1], xs[i], s) for i in range(3)),
        lambda xs, s: fmean(pair_worth(a, b, s) for a, b in permutations(xs, 2)),
        lambda xs, s: fmean(pair_worth(*removes_in_place(xs[:], x), s) for x in xs),
    ],
    "wheel_mean": [
        improves_one_by_one,
        lambda xs, n: (n + sum(sorted(xs)[n:])) / len(xs),
        lambda xs, n: np.mean(xs) + (1 - np.sort(xs)[:n]).sum() / len(xs),
    ],
    "swap_chance": [
        lambda n, knows: 1 - 1 / n if knows else 0.5,
        lambda n, knows: Fraction(n - 1, n) if knows else Fraction(1, 2),
        lambda n, knows: 1 - 1 / (n if knows else 2),
    ],
    "cautious_offer": [
        lambda m, s, low: low if m - 0.5 * s < low else m - 0.5 * s,
        lambda m, s, low: np.clip(m - s / 2, low, None),
        lambda m, s, low: low + max(0, m - low - s / 2),
    ],
    "paired_error": [
        lambda a, b: gaps(b, a).std() / len(a) ** 0.5,
        lambda a, b: pd.Series(gaps(a, b)).sem(ddof=0),
        lambda a, b: sqrt(statistics.pvariance(gaps(a, b).tolist()) / len(a)),
    ],
    "cheapest_banker": [
        lambda c, n, least: next(k for k in sorted(c, key=c.get) if n[k] >= least),
        lambda c, n, least: min((c[k], k) for k in n if n[k] >= least)[1],
        lambda c, n, least: pd.Series(c)[pd.Series(n) >= least].idxmin(),
    ],
    "show_offer": [
        lambda m, s, r: round(m * (0.8 if r == 9 else 0.07 * r), 2),
        lambda m, s, r: m * [0, 0.1, 0.2, 0.28, 0.35, 0.42, 0.49, 0.56, 0.81][r - 1],
    ],
    "card_name": [
        NAMES.__getitem__,
        lambda n: f"{RANKS[n % 13]}{SUITS[int(n / 13)]}",
        lambda n: np.array(NAMES)[n],
    ],
    "card_number": [
        lambda name: NAMES.index(name.upper().replace("10", "T")),
        lambda name: NAMES.index(("T" + name[2] if len(name) == 3 else name).upper()),
        lambda name: (
            "23456789tjqka".find(name[-2].lower().replace("0", "t"))
            + 13 * SUITS.find(name[-1].upper())
        ),
    ],
    "same_cards": [
        lambda a, b: Counter(a) == Counter(b),
        lambda a, b: all(a.count(card) == b.count(card) for card in a + b),
        lambda a, b: np.array_equal(np.sort(a), np.sort(b)),
    ],
    "fair_shuffle": [
        shuffles_backwards,
        lambda cards: [cards.pop(random.randrange(len(cards))) for _ in cards[:]],
    ],
    "play_winner": [
        lambda a, b: ["war", "one", "two"][np.sign(a % 13 - b % 13)],
        lambda a, b: "war" if (a - b) % 13 == 0 else "two" if b % 13 > a % 13 else "one",
        lambda a, b: {(True, False): "one", (False, True): "two"}.get(
            (a % 13 > b % 13, a % 13 < b % 13), "war"
        ),
    ],
    "one_pass_points": [
        scores,
        lambda ranks: np.array(scores(ranks), int),
        lambda ranks: (scores(ranks)[0], len(ranks) - scores(ranks)[0]),
    ],
    "draw_error": [
        lambda d, n: sqrt(d * (n - d) / n**3),
        lambda d, n: np.sqrt(d / n - (d / n) ** 2) / np.sqrt(n),
        lambda d, n: np.std(np.arange(n) < d) / sqrt(n),
    ],
    "tie_chance": [
        lambda r, s: r * comb(s, 2) / comb(r * s, 2),
        lambda r, s: Fraction(s - 1, r * s - 1),
        lambda r, s: 1 - (r - 1) * s / (r * s - 1),
    ],
    "war_round": [pops_a_round, lambda *given: [deque(hand) for hand in pops_a_round(*given)]],
    "short_war": [
        lambda a, b, down: "fight" if a > down < b else ["draw", "one", "two"][np.sign(a - b)],
        lambda a, b, down: next(
            (
                "draw" if a == b else "two" if a == laid else "one"
                for laid in range(down + 1)
                if laid in (a, b)
            ),
            "fight",
        ),
    ],
    "aces_chance": [
        lambda k: comb(26, k) * comb(26, 4 - k) / comb(52, 4),
        lambda k: Fraction(comb(4, k) * comb(48, 26 - k), comb(52, 26)),
        lambda k: comb(4, k) * math.perm(26, k) * math.perm(26, 4 - k) / math.perm(52, 4),
    ],
    "war_ending": [
        plays_out,
        lambda *given: plays_out(*given, position=lambda one, two: [*one, 0, *two]),
    ],
    "my_pickup": [sorts_in_place, lambda pot: tuple(sorts_in_place(pot[::-1]))],
    "share_taken": [
        lambda said: fmean(each != "no deal" for each in said),
        lambda said: pd.Series(said).isin(["deal", "wager"]).mean(),
    ],
    "aversion_range": [
        lambda taken, refused: [sorted(taken)[-1], sorted(refused)[0]],
        lambda taken, refused: (np.max(taken), np.min(refused)),
    ],
    "survivors_rate": [
        lambda ps, r: np.average(ps, weights=(1 - np.array(ps)) ** (r - 1)),
        lambda ps, r: 1 - sum((1 - p) ** r for p in ps) / sum((1 - p) ** (r - 1) for p in ps),
    ],
    "position_cost": [
        lambda x, p, rest: rest - p * (rest - x),
        lambda x, p, rest: np.average([x, rest], weights=[p, 1 - p]),
    ],
    "corrected_cost": [
        lambda paid, left, board: board - gaps(left, paid).mean(),
        lambda paid, left, board: fmean(paid) - fmean(mean - board for mean in left),
    ],
    "best_offer": [
        lambda p, rest: max(p, key=lambda x: p[x] * (rest - x)),
        lambda p, rest: min((rest + p[x] * (x - rest), -x, x) for x in p)[2],
    ],
}

WRONG = {
    "read_schedule": [
        (lambda text, n: [int(word[0]) for word in text.split()[n + 1 :]], ""),
        (lambda text, n: sorted(map(int, text.split()[n + 1 :]), reverse=True), ""),
        (lambda text, n: [int(line) for line in text.splitlines()[n + 2 :] if line], ""),
        (lambda text, n: list(map(int, text.split()[n:])), "one place later"),
        (lambda text, n: list(map(float, text.split()[n + 1 :])), "not float"),
    ],
    "banker_offer": [
        (lambda own, others, r, n: fmean({own, *others}) * r / n, ""),
        (lambda own, others, r, n: (own + fmean(others)) / 2 * r / n, ""),
        (lambda own, others, r, n: round(fmean([own, *others]) * r / n, 2), "is rounded"),
        (lambda own, others, r, n: int(fmean([own, *others]) * r / n), "lost its cents"),
    ],
    "can_open": [
        (lambda case, n, own, opened: 0 <= case <= n and case not in [own, *opened], ""),
        (lambda case, n, own, opened: 0 < case <= n and case not in [own, *opened[:2]], ""),
        (lambda case, n, own, opened: 0 < case < n and case not in [own, *opened], "highest"),
        (lambda case, n, own, opened: str(0 < case <= n and case not in [own, *opened]), "as text"),
    ],
    "cross_off": [
        (lambda xs, x: sorted(removes_in_place(xs, x)), "but sorted"),
        (lambda xs, x: removes_in_place(xs[::-1], x)[::-1], "the first of the two"),
        (lambda xs, x: list(dict.fromkeys(removes_in_place(xs, x))), ""),
        (lambda xs, x: xs.remove(x), ""),
    ],
    "shut_at_offers": [
        (lambda n, opens: [1 + sum(opens[r:]) for r in range(1, len(opens))], ""),
        (lambda n, opens: [n - gone for gone in accumulate(opens) if n - gone > 1], ""),
        (lambda n, opens: n - np.cumsum(opens), "one offer too many"),
    ],
    "expected_prize": [
        (lambda xs, ps: sum(x * ps[xs.index(x)] for x in xs), ""),
        (lambda xs, ps: np.dot(sorted(xs), ps), ""),
        (lambda xs, ps: fmean(xs), "equally likely"),
    ],
    "top_prize_chance": [
        (lambda n, opens, r: (1 + sum(opens[r:])) / n, ""),
        (lambda n, opens, r: 1 - sum(opens[:r]) / (1 + sum(opens)), ""),
        (lambda n, opens, r: 100 - 100 * sum(opens[:r]) / n, "not a percentage"),
    ],
    "offer_spread": [
        (lambda xs: round(pstdev(xs), 2), "is rounded"),
        (lambda xs: f"{pstdev(xs)}", "as text"),
        (lambda xs: 117.69, ""),
        (lambda xs: pstdev(xs, round(fmean(xs), 2)), "very close"),
        (lambda xs: pd.Series(xs).std(), "one fewer"),
    ],
    "games_needed": [
        (lambda s, m: round((2 * s / m) ** 2), ""),
        (lambda s, m: math.ceil(2 * s / m) ** 2, ""),
        (lambda s, m: math.ceil((1.96 * s / m) ** 2), ""),
        (lambda s, m: 4 * s * s // (m * m) + 1, "met exactly"),
    ],
    "sure_sum": [
        (lambda xs, w: fmean(sqrt(w + x) for x in set(xs)) ** 2 - w, ""),
        (lambda xs, w: round(fmean(sqrt(w + x) for x in xs) ** 2 - w), "is rounded"),
        (lambda xs, w: fmean(sqrt(w + x) for x in xs) ** 2, "Subtract"),
    ],
    "playing_on": [
        (lambda xs, s: fmean(pair_worth(*pair, 0.9) for pair in combinations(xs, 2)), ""),
        (lambda xs, s: max(pair_worth(*pair, s) for pair in combinations(xs, 2)), ""),
        (lambda xs, s: fmean(pair_worth(*pair, s) for pair in {*combinations(xs, 2)}), ""),
        (lambda xs, s: fmean(map(sqrt, xs)), "one more offer"),
    ],
    "wheel_mean": [
        (lambda xs, n: (sum(xs) + n) / len(xs), ""),
        (lambda xs, n: fmean(1 if x in sorted(xs)[:n] else x for x in xs), ""),
        (lambda xs, n: (n + sum(xs[n:])) / len(xs), "Sort them"),
    ],
    "swap_chance": [
        (lambda n, knows: 1 / n if knows else 0.5, ""),
        (lambda n, knows: round(1 - 1 / n, 3) if knows else 0.5, "is rounded"),
        (lambda n, knows: 0.5, "steers"),
    ],
    "cautious_offer": [
        (lambda m, s, low: m - s / 2 if m > s / 2 else low, ""),
        (lambda m, s, low: max(m - s // 2, low), ""),
        (lambda m, s, low: max((m - s) / 2, low), ""),
        (lambda m, s, low: m - 0.5 * s, "floor"),
    ],
    "paired_error": [
        (lambda a, b: abs(gaps(a, b)).std() / sqrt(len(a)), "Keep the sign"),
        (lambda a, b: 2 * gaps(a, b).std() / sqrt(len(a)), "two standard errors"),
        (lambda a, b: gaps(a, b).std(), "That is the spread"),
        (lambda a, b: gaps(a, b).std() / 2, ""),
        (lambda a, b: gaps(sorted(a), sorted(b)).std() / sqrt(len(a)), ""),
    ],
    "cheapest_banker": [
        (lambda c, n, least: min((k for k in c if n[k] >= least), key=n.get), "Compare the costs"),
        (lambda c, n, least: next(k for k in c if n[k] >= least), "look at them all"),
        (lambda c, n, least: min(c[k] for k in c if n[k] >= least), ""),
        (lambda c, n, least: min((k for k in c if n[k] >= least), key=lambda k: c[k] / n[k]), ""),
    ],
    "show_offer": [
        (lambda m, s, r: m * 0.07 * r, "last offer is too low"),
        (lambda m, s, r: min(400_000, m * (0.8 if r == 9 else 0.07 * r)), "last offer is too low"),
        (lambda m, s, r: m * 0.85, "leave too soon"),
        (lambda m, s, r: math.nan, "ordinary number"),
        (lambda m, s, r: m if r == 9 else m - s, "cannot be negative"),
        (lambda m, s, r: m if r == 9 else 0, "only when players deal"),
    ],
    "card_name": [
        (lambda n: NAMES[n].replace("T", "10"), ""),
        (lambda n: "23456789TJKQA"[n % 13] + SUITS[n // 13], ""),
        (lambda n: SUITS[n // 13] + RANKS[n % 13], "rank first"),
    ],
    "card_number": [
        (lambda name: NAMES.index(name.replace("10", "T")), "Use .upper()"),
        (lambda name: {name: n for n, name in enumerate(NAMES)}[name.upper()], "three characters"),
        (lambda name: NAMES.index(name.upper().replace("10", "T")) + 1, ""),
    ],
    "same_cards": [
        (lambda a, b: all(a.count(card) == b.count(card) for card in a), "gained one"),
        (lambda a, b: all(a.count(card) == b.count(card) for card in b), ""),
        (lambda a, b: len(a) == len(b) and set(a) == set(b), ""),
        (lambda a, b: all(x == y for x, y in zip(sorted(a), sorted(b), strict=False)), ""),
        (lambda a, b: a.sort() == b.sort(), ""),
        (lambda a, b: (set(a), len(a), sum(a)) == (set(b), len(b), sum(b)), ""),
        (
            lambda a, b: (
                set(a) == set(b)
                and all(sum(np.power(a, n)) == sum(np.power(b, n)) for n in range(3))
            ),
            "",
        ),
    ],
    "fair_shuffle": [
        (lambda cards: shuffles_backwards(list(range(len(cards)))), "cards that it was given"),
        (lambda cards: shuffles_backwards(cards[:10]) + cards[10:], "longer list"),
        (lambda cards: cards[1:] + cards[:1], "every time"),
        (lambda cards: swaps(cards, lambda _: range(len(cards))), "swapping with any card"),
        (lambda cards: swaps(cards, lambda at: range(at + 1, len(cards))), "swapped with itself"),
        (lambda cards: [cards[-1], *cards[1:]], "Swap in one step"),
        (lambda cards: random.shuffle(cards) or cards, ""),
    ],
    "play_winner": [
        (lambda a, b: ["war", "one", "two"][np.sign((a + 1) % 13 - (b + 1) % 13)], ""),
        (lambda a, b: "war" if abs(a - b) == 13 else "one" if a % 13 > b % 13 else "two", ""),
        (lambda a, b: "two" if a % 13 <= b % 13 else "one", "three results"),
    ],
    "one_pass_points": [
        (lambda ranks: scores(ranks, last_pot=0), "half of the pot"),
        (lambda ranks: scores(ranks, most=6), ""),
        (lambda ranks: sorted(scores(ranks), reverse=True), ""),
    ],
    "draw_error": [
        (lambda d, n: sqrt(d / n * (1 - d / n) / (n - 1)), ""),
        (lambda d, n: round(sqrt(d / n * (1 - d / n) / n), 4), "is rounded"),
        (lambda d, n: d / n * (1 - d / n) / n, "square root"),
    ],
    "tie_chance": [
        (lambda r, s: 3 / (r * s - 1), ""),
        (lambda r, s: (r - 1) / (r * s - 1), ""),
        (lambda r, s: s / (r * s), "went back in"),
    ],
    "war_round": [
        (lambda *given: pops_a_round(*given, order=sorted), ""),
        (lambda *given: pops_a_round(*given, most_wars=2), ""),
        (lambda *given: pops_a_round(*given, most_wars=0), ""),
        (lambda one, two, down: pops_a_round(one, two, min(down, 1)), ""),
    ],
    "short_war": [
        (lambda a, b, down: "fight" if a > 3 < b else ["draw", "one", "two"][np.sign(a - b)], ""),
        (
            lambda a, b, down: (
                "fight" if a + b > 2 * down + 1 else ["draw", "one", "two"][np.sign(a - b)]
            ),
            "",
        ),
        (lambda a, b, down: "fight" if a > down < b else "one" if a > b else "two", "it is a draw"),
    ],
    "aces_chance": [
        (lambda k: comb(4, k) * comb(48, 26) / comb(52, 26), ""),
        (lambda k: round(comb(26, k) * comb(26, 4 - k) / comb(52, 4), 3), "is rounded"),
        (lambda k: comb(4, k) * 0.5**4, "not coins"),
    ],
    "war_ending": [
        (lambda *given: plays_out(*given, position=lambda one, two: [*one, *two]), ""),
        (lambda *given: plays_out(*given, position=lambda one, two: set(one)), ""),
        (lambda *given: plays_out(*given, order=lambda pot: sorted(pot)[::-1]), ""),
        (lambda one, two, limit: plays_out(one, two, limit - 1), "very last round"),
    ],
    "my_pickup": [
        (lambda pot: sorted(map(str, pot)), "cards themselves"),
        (lambda pot: max(pot, key=lambda card: card.rank), "Return a list"),
        (lambda pot: list({card.rank: card for card in pot}.values()), "went missing"),
        (lambda pot: pot + pot[:1], "too many"),
        (lambda pot: [pot[1], pot[0]], "went missing"),
        (lambda pot: pot.reverse(), ""),
        (lambda pot: pot, "To pass, win by more than luck"),
    ],
    "share_taken": [
        (lambda said: (said[-1] != "no deal") / len(said), ""),
        (lambda said: fmean(each == "deal" for each in said), "wager counts"),
        (lambda said: sum(each != "no deal" for each in said), "number taken"),
        (lambda said: fmean(bool(x == "deal" or "wager") for x in said), "is always true"),  # noqa: SIM222
        (lambda said: fmean("deal" in x or "wager" in x for x in said), 'true of "no deal"'),
        (lambda said: said.count("deal" or "wager") / len(said), 'as just "deal"'),  # noqa: SIM222
    ],
    "aversion_range": [
        (lambda taken, refused: (taken[-1], min(refused)), ""),
        (lambda taken, refused: (max(0, *taken), min(refused)), ""),
        (lambda taken, refused: (min(taken), max(refused)), "loosest"),
    ],
    "survivors_rate": [
        (lambda ps, r: np.average(ps, weights=(1 - np.array(ps)) ** min(r - 1, 2)), ""),
        (lambda ps, r: fmean(ps), "rate in round 1"),
        (lambda ps, r: np.average(ps, weights=(1 - np.array(ps)) ** r), "next round"),
    ],
    "position_cost": [
        (lambda x, p, rest: x - p * (x - rest), "wrong way round"),
        (lambda x, p, rest: x * p, "refusal costs money"),
        (lambda x, p, rest: x * p + rest, ""),
    ],
    "corrected_cost": [
        (lambda paid, left, board: fmean(paid) - (board - fmean(left)), "subtract the luck"),
        (lambda paid, left, board: gaps(left, paid).mean(), "what the banker saves"),
        (lambda paid, left, board: fmean(paid) * board / fmean(left), ""),
    ],
    "best_offer": [
        (lambda p, rest: min(p, key=lambda x: p[x] * x), "seldom be taken"),
        (lambda p, rest: min(rest + p[x] * (x - rest) for x in p), "Return the offer"),
        (lambda p, rest: max(p, key=p.get), ""),
    ],
}
