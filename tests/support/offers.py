"""Played games, as the rows of a file of offers in each layout."""

from collections import Counter

from ddlab import deal
from tests.support.games import to_offer


def played(rules, seed, games=3):
    """The offers of some games, each with the amounts that were opened just before it."""
    for number in range(games):
        game, before = deal.Game(rules, seed=seed + number), rules.amounts
        while to_offer(game).phase == "offer":
            left = tuple(game.view.remaining)
            opened = [*(Counter(before) - Counter(left)).elements()]
            decision = "deal" if game.round == number % rules.rounds + 1 else "no deal"
            yield f"G{number}", game.round, left, round(game.offer, 2), decision, opened
            if decision == "deal":
                break
            game.no_deal()
            before = left


def as_lists(offers, _):
    yield ["Episode", "Round", "Amounts left", "Banker's offer", "Deal?"]
    for game, round, left, offer, decision, _ in offers:
        yield [game, round, " ".join(map(str, left)), offer, decision]


def as_flags(offers, rules):
    yield ["ID", "ROUND", "Deal / No Deal", "Bank Offer", *rules.amounts]
    for game, round, left, offer, decision, _ in offers:
        flags = [
            int(rules.amounts[:k].count(a) < left.count(a)) for k, a in enumerate(rules.amounts)
        ]
        yield [game, round, decision, offer, *flags]


def as_cases(offers, _):
    yield ["Case", "Value", "Verdict", "Round", "Contestant"]
    for game, round, _, offer, decision, opened in offers:
        yield from ([case, amount, None, round, game] for case, amount in enumerate(opened, 1))
        yield ["Offer", offer, decision, round, game]


def as_cases_beside_offers(offers, _):
    yield ["Game", "Round", "Amount", "Offer", "Decision"]
    for game, round, _, offer, decision, opened in offers:
        for count, amount in enumerate(opened, 1):
            yield [game, round, amount, offer, decision if count == len(opened) else None]


LAYOUTS = [as_lists, as_flags, as_cases, as_cases_beside_offers]
