"""What a release promises, read through public names alone.

`python -m tests.pins.observe` adds what is new to `released.json` and `saves/`. It never changes
a pin that is already there.
"""

import contextlib
import hashlib
import inspect
import io
import json
import math
import random
import re
from pathlib import Path

import pandas as pd

import ddlab
from ddlab import deal, exercises, plot, war
from ddlab._console.main import main
from ddlab.deal import bankers, players, utilities

HERE = Path(__file__).parent
SMALL = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
UK = deal.Rules.standard("uk", swap=True, twist=True)
MODULES = [ddlab, deal, bankers, players, utilities, war, plot, exercises]


# Names


def parameters(thing):
    """Each parameter's name and kind, and its default where that is a plain value."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return None

    def default(value):
        if value is inspect.Parameter.empty:
            return "required"
        return getattr(value, "__name__", None) or repr(value)

    found = inspect.signature(thing).parameters.values()
    return [f"{each.name} {each.kind.name} {default(each.default)}" for each in found]


def received():
    """One of each kind of object that a user is handed."""
    best = deal.solve(SMALL)
    with contextlib.redirect_stdout(io.StringIO()):
        board = ddlab.play()
    board.close()
    return {
        "deal.Rules": SMALL,
        "deal.Game": deal.Game(),
        "deal.View": deal.Game().view,
        "a challenge": played(WAGERED).challenge,
        "deal.simulate": deal.simulate(games=2),
        "deal.solve": best,
        "advice": best.advice(deal.Game(SMALL).view),
        "deal.design": deal.design(SMALL, games=9),
        "bankers.fit": bankers.fit(offers_table()),
        "war.Card": war.Card(0),
        "war.Deck": war.Deck(),
        "war.Rules": war.Rules(),
        "war.Game": war.Game(),
        "a play": war.Game().step(),
        "war.FullGame": war.FullGame(),
        "war.simulate": war.simulate(games=2),
        "war.simulate_full": war.simulate_full(games=2),
        "war.check_shuffle": war.check_shuffle(random.shuffle, cards=3, trials=30),
        "exercises.check": exercises.check("banker_offer", None),
        "ddlab.play": board,
        "ddlab.BadFile": ddlab.BadFile("cause"),
    }


def names():
    found = {
        f"{module.__name__}.{name}": parameters(getattr(module, name))
        for module in MODULES
        for name in module.__all__
    }
    for label, thing in received().items():
        for name in dir(thing):
            if not name.startswith("_") and not hasattr(ValueError, name):
                member = getattr(thing, name)
                found[f"{label}: {name}"] = parameters(member) if inspect.ismethod(member) else None
    for command in [], ["deal"], ["war"]:
        with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.suppress(SystemExit):
            main([*command, "--help"])
        for flag in re.findall(r"(?m)^ +(--[a-z-]+)", shown.getvalue()):
            found[" ".join(["ddlab", *command, flag])] = None
    return found


# Seeded results


def exactly(table):
    """A fingerprint of each column, down to its last bit."""
    return {
        str(name): hashlib.sha256(repr(column.tolist()).encode()).hexdigest()[:12]
        for name, column in table.items()
    }


def nearly(table):
    """Each column's values, for figures whose last digits depend on the order of a sum."""
    return {str(name): column.tolist() for name, column in table.items()}


def with_if(view, offer):
    if view.round > 2 and offer > max(view.median, 1.5 * view.last_offer):
        return True
    return view.luck < 0.05


def with_amounts(view):
    return round(min(view.remaining[-2], 0.8 * view.mean) + math.sqrt(view.std) * view.luck, 2)


def offers_table():
    rows = []
    for seed in range(12):
        game = deal.Game(banker=bankers.noisy(bankers.us), seed=seed)
        while to_offer(game).phase == "offer":
            rows.append((seed, game.round, game.view.remaining, game.offer))
            game.no_deal()
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer"])


def deal_simulations():
    best = deal.solve(deal.Rules.standard(16), utility=utilities.log(), skill=0.6)
    wagers = players.wagering(players.mixed(), skill=0.5, when=lambda view, offer: view.luck < 0.1)
    pairs = {
        "defaults": (None, None, None),
        "us, share": ("us", bankers.us, players.share(0.7)),
        "uk, target": ("uk", bankers.uk, players.target(12_000)),
        "fair, in_round": (18, bankers.fair, players.in_round(3)),
        "shares, loss_averse": (20, bankers.shares([0.2, 0.5, 0.95]), players.loss_averse()),
        "rho, mixed": (26, bankers.rho(), players.mixed()),
        "wary, cara": (22, bankers.wary(), players.expected_utility(utilities.cara(1e-5))),
        "own functions": (24, with_amounts, with_if),
        "noisy, wagers and swaps": (UK, bankers.noisy(), players.swapping(wagers)),
        "optimal": (best.rules, None, best.player),
    }
    for label, (board, banker, player) in pairs.items():
        rules = deal.Rules.standard(board) if isinstance(board, int | str) else board
        runs = deal.simulate(rules, banker=banker, player=player, games=2_000, seed=1)
        yield f"deal.simulate {label}: games", exactly(runs.games)
        yield f"deal.simulate {label}: offers", exactly(runs.offers)
        for row in 0, 7, 1_999:
            yield f"deal.simulate {label}: replay {row}", exactly(runs.replay(row).history())
    lean = deal.simulate(player=players.mixed(), games=40_000, seed=2, keep_games=False)
    yield "deal.simulate without rows", nearly(lean.summary().reset_index())
    yield "deal.simulate without rows: percentiles", nearly(lean.offer_percentiles())


def deal_studies():
    sides = {"bankers": [bankers.us, with_amounts], "players": [players.mixed(), with_if]}
    yield "deal.compare", nearly(deal.compare(**sides, games=1_500, seed=3).drop(columns="path"))
    found = deal.design(deal.Rules.standard(16), least_rounds=3, step=0.1, games=500, seed=4)
    yield "deal.design", {"shares": found.shares, **nearly(found.report.drop(columns="path"))}
    yield "deal.design: curve", nearly(found.curve.drop(columns="shares"))
    best = deal.solve(deal.Rules.standard(16), banker=bankers.us, utility=math.sqrt, skill=0.3)
    advice = best.advice(to_offer(deal.Game(best.rules, banker=bankers.us, seed=5)).view)
    figures = {
        "values": [best.certainty_equivalent, best.expected_winnings],
        "chances": [*best.deal_chances, *best.wager_chances],
        "advice": [advice.action, advice.offer, advice.break_even],
    }
    yield "deal.solve", figures
    offers = offers_table()
    yield "deal.score", nearly(deal.score(bankers.classic, offers))
    shares, rho = bankers.fit(offers), bankers.fit(offers, model="rho")
    yield "bankers.fit", {**shares.parameters, "error": [shares.error]}
    yield "bankers.fit rho", {name: [round(v, 4)] for name, v in rho.parameters.items()}


def war_simulations():
    decks = [war.Deck.shuffled(seed) for seed in range(3)]
    yield "war.Deck", {"cards": [str(deck) for deck in decks]}
    yield "war.Game", exactly(war.Game(seed=3).finish().history())
    yield "war.FullGame", exactly(war.FullGame(seed=3).finish().history())
    hands = war.FullGame.from_hands([14, 2, 9, 9], ["9H", "3C", "KD"], seed=3)
    yield "war.FullGame.from_hands", exactly(hands.finish().history())
    simulations = {
        "war.simulate": war.simulate(games=2_000, seed=1),
        "war.simulate decks": war.simulate(decks=decks, seed=1),
        "war.simulate_full decks": war.simulate_full(decks=decks, games=30, seed=1),
        "war.simulate_full hands": war.simulate_full(
            hands=([14] * 4, [*range(2, 14)] * 4), games=300, seed=1
        ),
    }
    for options in (
        {},
        *({"pickup": pickup} for pickup in ("winner", "seat", "alternate", "high")),
        *({"short": short} for short in ("draw", "last_card", "match")),
        {"face_down": 0},
        {"face_down": 1, "reshuffle": True},
        {"max_rounds": 100},
    ):
        rules = war.Rules(**{"max_rounds": 5_000, **options})
        simulations[f"war.simulate_full {options}"] = war.simulate_full(rules, games=300, seed=1)
    for label, runs in simulations.items():
        yield label, exactly(runs.games)
        yield f"{label}: replay", exactly(runs.replay(2).history())
    check = war.check_shuffle(lambda cards: cards[::-1], cards=5, trials=50, seed=1)
    yield "war.check_shuffle", {"figures": [check.statistic, check.expected, check.passed]}


def results():
    return dict([*deal_simulations(), *deal_studies(), *war_simulations()])


# Saved games


def to_offer(game):
    if game.phase == "choose":
        game.choose(1)
    while game.phase == "open":
        game.open(game.unopened[-1])
    return game


def next_move(game):
    """A dull way to finish any game."""
    if game.challenge:
        game.answer(
            {"quiz": "A", "sort": sorted(game.challenge.choices)}.get(game.challenge.kind, 1)
        )
    elif game.phase == "wager":
        game.spin("bold")
    elif game.phase == "offer":
        game.no_deal()
    elif game.phase == "swap":
        game.swap()
    else:
        to_offer(game)


WAGERED = [to_offer, deal.Game.no_deal, to_offer, deal.Game.wager]
PHASES = {
    "choose": [],
    "open": [lambda game: game.choose(9), lambda game: game.open(2)],
    "offer": [to_offer],
    "wager-quiz": WAGERED,
    "wager-sort": [*WAGERED, next_move],
    "wager-arithmetic": [*WAGERED, *[next_move] * 2],
    "wager-spin": [*WAGERED, *[next_move] * 3],
    "swap": [next_move] * 12,
    "over-spun": [*WAGERED, *[next_move] * 4],
    "over-dealt": [to_offer, deal.Game.deal],
    "over-kept": [*[next_move] * 12, deal.Game.keep, to_offer],
    "playing-on": [to_offer, deal.Game.deal, deal.Game.play_on, to_offer],
}


def played(steps):
    game = deal.Game(UK, banker=bankers.noisy(bankers.uk), seed=11)
    for step in steps:
        step(game)
    return game


def games_to_save():
    yield from ((name, played(steps)) for name, steps in PHASES.items())
    yield "row-of-a-simulation", deal.simulate(player=players.in_round(4), seed=2).replay(77)
    yield "known-layout", to_offer(deal.Game(SMALL, contents=[400, 1, 1000, 20, 100], seed=0))
    yield "own-banker", to_offer(deal.Game(banker=with_amounts, seed=3))


def load(name, folder=HERE / "saves"):
    return deal.Game.load(folder / f"{name}.json", banker={"own-banker": with_amounts}.get(name))


def course_of(game):
    """What the game shows now, and after each move from here to its end."""
    seen = []
    while True:
        task = game.challenge and [game.challenge.prompt, *game.challenge.choices]
        state = game.phase, game.round, game.case, game.opened, game.offer, game.winnings
        seen.append(repr([*state, game.case_amount, game.view.luck, task, game.wheels["bold"]]))
        if game.phase == "over":
            return [seen[0], hashlib.sha256(repr(seen).encode()).hexdigest()[:12]]
        next_move(game)


def saves():
    for name, game in games_to_save():
        if not (HERE / f"saves/{name}.json").exists():
            game.save(HERE / f"saves/{name}.json")
        yield name, course_of(load(name))


if __name__ == "__main__":
    path = HERE / "released.json"
    old = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    sections = []
    for section, now in {"names": names(), "results": results(), "saves": dict(saves())}.items():
        pins = now | old.get(section, {})
        lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(pins[key])}" for key in pins)
        sections.append(f'"{section}": {{\n{lines}\n}}')
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
