"""What a release promises, read through public names alone.

`python -m tests.pins.observe` adds what is new to `released.json`, `saves/` and `files/`. It never
changes a pin that is already there.
"""

import contextlib
import functools
import hashlib
import inspect
import io
import json
import math
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd

import ddlab
from ddlab import deal, exercises, war
from ddlab._console.main import main
from ddlab.deal import bankers, players, utilities
from tests import reference
from tests.support.screens import Screen

HERE = Path(__file__).parent
SMALL = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
UK = deal.Rules.standard("uk", swap=True, twist=True)
PACKS = war.Pack(ranks=8), war.Pack(jokers=2), war.Pack(suits=8)
# The defaults of a study are choices of method, which may improve.
STUDIES = {"deal.compare", "deal.design"}


# Names


def parameters(thing, *, defaults=True):
    """Such as ["path", "*", "cases=None"]. A default that is not a plain value is "..."."""
    found = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in found:
            found.append("*")
        is_plain = defaults and isinstance(each.default, int | float | str | tuple | None)
        default = f"={each.default!r}" if is_plain else "=..."
        found.append(each.name + ("" if each.default is each.empty else default))
    return found


@functools.cache
def received():
    """One of each kind of object that a user is handed, by the name of its class."""
    best = deal.solve(SMALL)
    with contextlib.redirect_stdout(io.StringIO()):
        board = ddlab.play()
    board.close()
    game, cards, full = played(WAGERED), war.Game(), war.FullGame()
    entries = {"Bold": players.never, "Hasty": players.in_round(1)}
    return {
        "ddlab.BadFile": ddlab.BadFile("cause"),
        "ddlab.Board": board,
        "ddlab.ExecutorFailed": failure(),
        "deal.Advice": best.advice(deal.Game(SMALL).view),
        "deal.Banker": bankers.rho(),
        "deal.Challenge": game.challenge,
        "deal.Design": deal.design(SMALL, games=9),
        "deal.FittedBanker": bankers.fit(offers_table()),
        "deal.FittedPlayer": players.fit(decisions_table()),
        "deal.Game": deal.Game(),
        "deal.GameRecord": game.record,
        "deal.Move": game.moves[0],
        "deal.Player": players.swapping(),
        "deal.Population": players.mixed(),
        "deal.Question": deal.Question(1, "Why?", "So.", ("No.",), ""),
        "deal.Results": deal.simulate(games=2),
        "deal.Rules": SMALL,
        "deal.Solution": best,
        "deal.Tournament": deal.tournament(entries, rules=SMALL, games=100, seed=1),
        "deal.View": game.view,
        "war.Battle": full.finish().record.battles[0],
        "war.Card": war.Card(0),
        "war.Deck": war.Deck(),
        "war.FullGame": full,
        "war.FullRecord": full.record,
        "war.FullResults": war.simulate_full(games=2),
        "war.Game": cards,
        "war.Pack": war.Pack(),
        "war.Play": cards.step(),
        "war.Record": cards.record,
        "war.Results": war.simulate(games=2),
        "war.Rules": war.Rules(),
        "war.ShuffleCheck": war.check_shuffle(random.shuffle, cards=3, trials=30),
        "exercises.Verdict": exercises.check("banker_offer", None),
    }


def failure():
    (closed := ThreadPoolExecutor()).shutdown()
    try:
        return war.simulate(executor=closed)
    except ddlab.ExecutorFailed as error:
        return error


def look_up(name):
    """What a name such as "deal.Game.load" stands for. A member is that of a real object."""
    owner, _, member = name.rpartition(".")
    if owner in received():
        assert isinstance(received()[owner], look_up(owner))
        return getattr(received()[owner], member)
    return functools.reduce(getattr, name.removeprefix("ddlab.").split("."), ddlab)


def names():
    """The names on the API page, with the parameters of those that a user calls."""
    found = {}
    for module in reference.MODULES:
        for name, thing in reference.public(module).items():
            found[name] = None
            if reference.parameters(thing) is not None:
                found[name] = parameters(thing, defaults=name not in STUDIES)
            if inspect.isclass(thing):
                found |= dict(members(name, thing))
    return found


def members(name, kind):
    parts = reference.sections(kind)
    # A game's rules keep the options that they were made with.
    attributes = parts.get("Args" if name.endswith(".Rules") else "Attributes", "")
    for member in re.findall(r"\w+", " ".join(reference.entries(attributes))):
        yield f"{name}.{member}", None
    for member, declared in reference.members(kind).items():
        is_method = callable(declared)
        yield f"{name}.{member}", parameters(look_up(f"{name}.{member}")) if is_method else None


def flags():
    """The options that --help shows for each command."""
    for command in [], ["deal"], ["war"], ["mark"]:
        with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.suppress(SystemExit):
            main([*command, "--help"])
        yield " ".join(["ddlab", *command]), re.findall(r"(?m)^ +(--[a-z-]+)", shown.getvalue())


def solutions():
    return {name: exercise.source for name, exercise in exercises._BY_NAME.items()}


def columns():
    """The columns of the tables whose figures are not pinned under `results`."""
    contest, fitted = received()["deal.Tournament"], received()["deal.FittedPlayer"]
    tables = {
        "deal.aversion_bounds": deal.aversion_bounds(decisions_table(), rules=SMALL),
        "deal.compare": deal.compare(SMALL, games=9),
        "deal.read_games": deal.read_games(HERE / "saves/over-dealt.json"),
        "deal.read_offers": deal.read_offers(decisions_table()),
        "deal.FittedPlayer.parameters": fitted.parameters,
        "deal.FittedPlayer.shares": fitted.shares,
        "deal.Game.decisions": load("over-dealt").decisions(),
        "deal.Solution.policy": received()["deal.Solution"].policy(),
        "deal.Tournament.failures": contest.failures,
        "deal.Tournament.gaps": contest.gaps,
        "deal.Tournament.leaderboard": contest.leaderboard,
    }
    return {name: list(table.columns) for name, table in tables.items()}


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


def decisions_table():
    runs = deal.simulate(SMALL, banker=bankers.fair, player=by_luck, games=30, seed=6)
    tables = [runs.replay(row).decisions().assign(game=row) for row in range(len(runs))]
    return pd.concat(tables, ignore_index=True)


def by_luck(view, offer):
    return view.luck < view.round / 6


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
    """The figures of `compare` and `design` are estimates, whose method may improve."""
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
    yield (
        "deal.score_player",
        nearly(deal.score_player(by_luck, decisions_table())[["dealt", "predicted"]]),
    )
    scores = received()["deal.Tournament"].leaderboard.sort_values("name")
    yield "deal.tournament", nearly(scores[["name", "winnings", "mean_rounds"]])


def deal_luck():
    for number in 0, 5:
        views = [to_offer(game := deal.Game(seed=8, number=number)).view]
        game.no_deal()
        views.append(to_offer(game).view)
        seen = {name: [getattr(view, name) for view in views] for name in ("luck", "game_luck")}
        yield f"deal.Game number {number}", {"opened": [*game.opened.values()], **seen}


def cards_of(cards):
    return [str(card) for card in cards]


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
    for pack in PACKS:
        label = f"of {len(pack)} cards"
        yield f"war.Deck {label}", {"cards": cards_of(war.Deck.shuffled(3, number=2, pack=pack))}
        simulations[f"war.simulate {label}"] = war.simulate(games=300, seed=1, pack=pack)
        simulations[f"war.simulate_full {label}"] = war.simulate_full(games=30, seed=1, pack=pack)
    for options in (
        {},
        *({"pickup": pickup} for pickup in ("winner", "seat", "alternate", "high")),
        *({"short": short} for short in ("draw", "last_card", "match")),
        {"face_down": 0},
        {"face_down": 1, "reshuffle": True},
        {"max_rounds": 100},
        {"pickup": "low"},
        {"pickup": ("high", "random")},
    ):
        rules = war.Rules(**{"max_rounds": 5_000, **options})
        simulations[f"war.simulate_full {options}"] = war.simulate_full(rules, games=300, seed=1)
    for label, runs in simulations.items():
        yield label, exactly(runs.games)
        yield f"{label}: replay", exactly(runs.replay(2).history())
    check = war.check_shuffle(lambda cards: cards[::-1], cards=5, trials=50, seed=1)
    yield "war.check_shuffle", {"figures": [check.statistic, check.expected, check.passed]}


def results():
    return dict([*deal_simulations(), *deal_studies(), *deal_luck(), *war_simulations()])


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
    elif game.phase == "call":
        game.make_offer(game.view.low)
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


# Other files, in a folder for each release that wrote them

BOARDS = {
    "board-plain.txt": ([1, 2, 3], [1, 1], "", ""),
    "board-titled.txt": ([0, 1, 2, 3, 4, 5], [2, 2, 1], "", "Top 6 prizes"),
    "board-pounds.csv": ([0.01, 0.5, 750, 250_000], [2, 1], "£", "Year 9, set 2"),
    "board-kroner.txt": ([0.125, 5, 1234.5], [1, 1], "kr", ""),
    "board-cases-line.txt": ([1, 5, 9], [1, 1], "$", "2024"),
    "board-sweets.txt": ([1, 5, 10, 50], [2, 1], "sweets", "Friday"),
}
RECENT = "ddlab-games.json"


def after(steps, game):
    for _ in range(steps):
        if getattr(game, "picking", None):
            game.pick_up(game.pot[::-1])
        else:
            game.step()
    return game


def things_to_save():
    for name, (amounts, schedule, currency, title) in BOARDS.items():
        yield name, deal.Rules(amounts, schedule, currency=currency, title=title)
    yield "deck-usual.txt", war.Deck.shuffled(3)
    for pack in PACKS:
        yield f"deck-of-{len(pack)}.txt", war.Deck.shuffled(3, pack=pack)

    named, advised = played(WAGERED), to_offer(deal.Game(banker=bankers.us, seed=4))
    named.name = "Zoë, seat 4"
    advised.note_advice()
    advised.deal()
    person = to_offer(deal.Game(SMALL, banker="person", seed=5))
    person.make_offer(123.45)
    person.no_deal()
    yield "deal-named.json", named
    yield "deal-advised.json", advised
    yield "deal-person.json", to_offer(person)

    yield "war-usual.json", after(9, war.Game(seed=3))
    yield "war-jokers.json", after(9, war.Game(seed=3, pack=war.Pack(jokers=2)))
    yield "full-usual.json", after(30, war.FullGame(seed=3, number=2))
    yield "full-over.json", war.FullGame(seed=3).finish()
    yield "full-hands.json", after(2, war.FullGame.from_hands([14, 2, 9], ["9H", "3C"], seed=3))
    yield "full-pack.json", after(30, war.FullGame(seed=3, pack=war.Pack(ranks=8)))
    for name, options in {
        "options": {"face_down": 1, "reshuffle": True, "short": "match"},
        "low": {"pickup": "low"},
        "pair": {"pickup": ("high", "random")},
        "person": {"pickup": "person"},
    }.items():
        rules = war.Rules(max_rounds=200, **options)
        yield f"full-{name}.json", after(31, war.FullGame(rules=rules, seed=3))


def opened(path):
    kind = path.name.split("-")[0]
    readers = {"board": deal.Rules.read, "deck": war.Deck.read, "deal": deal.Game.load}
    return (readers | {"war": war.Game.load, "full": war.FullGame.load})[kind](path)


def contents(thing):
    """All that a file must keep of a board, a deck or a game. A game is played to its end."""
    if isinstance(thing, deal.Rules):
        return [[*thing.amounts], [*thing.schedule], thing.currency, thing.title]
    if isinstance(thing, war.Deck):
        return [" ".join(cards_of(thing)), " ".join(cards_of(thing.pack.cards))]
    if isinstance(thing, deal.Game):
        return [thing.name, thing.record.advised, *contents(thing.rules), *course_of(thing)]
    now = [thing.seed, thing.plays, cards_of(thing.pot), thing.outcome]
    while thing.outcome is None:
        after(1, thing)
    return [*now, thing.outcome, exactly(thing.history().astype(object).map(str))]


@contextlib.contextmanager
def start_screen(*files):
    """The start screen, after each of these files has been opened on it."""
    with contextlib.redirect_stdout(io.StringIO()):
        screen = Screen(ddlab.play(autosave=False))
    try:
        for path in files:
            screen.upload(path.name, path.read_bytes())
            if screen.has("Menu"):
                screen.click("Menu")
        yield screen
    finally:
        screen.board.close()


def write_files(folder):
    folder.mkdir(parents=True)
    for name, thing in things_to_save():
        thing.save(folder / name)
    games = "deal-named.json", "deal-advised.json", "war-jokers.json", "full-pair.json"
    with start_screen(*(folder / name for name in games)) as screen:
        (folder / RECENT).write_text(screen.download("Download all"), encoding="utf-8")


def files():
    """What was saved in each file, taken from the thing itself and not from reading it back."""
    if not (folder := HERE / "files" / ddlab.__version__).exists():
        write_files(folder)
    return {name: contents(thing) for name, thing in things_to_save()}


def everything():
    return {
        "names": names(),
        "flags": dict(flags()),
        "exercises": solutions(),
        "columns": columns(),
        "results": results(),
        "saves": dict(saves()),
        "files": files(),
    }


if __name__ == "__main__":
    path = HERE / "released.json"
    old = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    sections = []
    for section, now in everything().items():
        pins = now | old.get(section, {})
        lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(pins[key])}" for key in pins)
        sections.append(f'"{section}": {{\n{lines}\n}}')
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
