"""Small boards, and plain ways to play them, that the fast paths are checked against."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import strategies as st

from ddlab import deal
from ddlab.deal._engine.record import challenges_of, decisions_of
from ddlab.deal._simulation import plain

TINY = deal.Rules([1, 10, 100, 1000], [1, 1, 1])
seeds = st.integers(0, 2**64)
amounts = st.one_of(st.integers(0, 10**6), st.integers(0, 10**6).map(lambda cents: cents / 100))


@st.composite
def boards(draw, most=8, amounts=amounts):
    values = draw(st.lists(amounts, min_size=2, max_size=most))
    opened = draw(st.integers(1, len(values) - 1))
    cuts = [0, *sorted(draw(st.sets(st.integers(1, opened))) - {opened}), opened]
    schedule = [end - start for start, end in pairwise(cuts)]
    return deal.Rules(values, schedule, swap=draw(st.booleans()), twist=draw(st.booleans()))


def known(**options):
    return deal.Game(replace(TINY, **options), contents=[100, 1, 1000, 10], seed=1)


to_offer = plain.open_cases


def solution(game):
    answered = sum(each.name == "answer" for each in game.moves)
    return challenges_of(game.record)[answered].solution


def plain_tables(rules, banker=deal.bankers.classic, player=deal.players.never, *, games, seed):
    """What `runs.games` and `runs.offers` must be, from the plain simulator."""
    rows, offers = [], []
    for game in plain.simulate(rules, banker, player, games, seed):
        taken = [each for each in decisions_of(game.record) if each[2] != "no deal"]
        last_round, _, action = taken[0] if taken else (rules.rounds, None, None)
        row = {
            "winnings": game.winnings,
            "dealt": action == "deal",
            "last_round": last_round,
            "case_amount": game.case_amount,
        }
        rows.append(row | {"wagered": action == "wager"} if rules.twist else row)
        offers.append(list(game.offers))
    return rows, offers


def tables(runs):
    return runs.games.to_dict("records"), runs.offers.to_numpy().tolist()


def legal_moves(game):
    """Every move that the rules allow now, as a method's name and its arguments."""
    live = game.winnings is None
    if game.challenge:
        kind, choices = game.challenge.kind, game.challenge.choices
        return [("answer", solution(game)), ("answer", {"quiz": "B", "sort": choices}.get(kind, 0))]
    return {
        "choose": [("choose", case) for case in game.unopened],
        "open": [("open", case) for case in game.unopened],
        "offer": [("no_deal",), *[("deal",)] * live, *[("wager",)] * (live and game.rules.twist)],
        "swap": [("swap",), ("keep",)],
        "wager": [("spin", wheel) for wheel in game.wheels],
        "over": [("play_on",)] * (game.round < game.rules.rounds),
    }[game.phase]


def move(game, name, *arguments):
    return getattr(game, name)(*arguments)


def state(game):
    seen = (game.phase, game.round, game.case, game.opened, game.offer, game.winnings, game.wheels)
    return (*seen, game.challenge, game.case_amount, game.view, game.moves, game.offers)
