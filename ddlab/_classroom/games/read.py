"""`read_games`: from a class's saved games to the offers table."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import pandas as pd

from ddlab._classroom.games.players import CreditedGames, doubt_about, names_of, with_players
from ddlab._classroom.games.repeats import without_repeats
from ddlab._classroom.games.saves import HandedInGame, games_in
from ddlab._classroom.handins import read_handins
from ddlab._classroom.students import Grouping, register
from ddlab._core import checks
from ddlab._core.errors import BadFile, warn
from ddlab._text import saves
from ddlab._text.files import FilePath
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab.deal import Game, Rules
from ddlab.deal._board.rules import describe, standard_boards
from ddlab.deal._engine.record import PERSON, decisions_of
from ddlab.deal._engine.tables import DecisionRow, decision_rows, offers_table

_MOST_BOARDS_NAMED = 5


def read_games(
    path: FilePath, *, rules: Rules | None = None, students: Grouping = None
) -> pd.DataFrame:
    """Read a class's saved games into one table, with a row for each offer that was decided on.

    The table has the columns of `read_offers`, and also `player`, `banker`, `advised` and
    `winnings`. The winnings stand on every row of their game, and are empty (NaN) if it is
    unfinished or the student was the banker.

    A player is named by your course website, or else by the name typed in their games, or else by
    their folder or file. A game that one student handed in twice counts once. No banker's code is
    needed, and none is run. A warning counts what cannot be used, and the table's
    `attrs["skipped"]` gives each cause.

    Args:
        path: A folder, a zip, one saved game, or a board's file of recent games.
        rules: The board that the class was to play. Games on other boards are skipped. By default
            all games are read, with a warning if their boards differ.
        students: "folder" or "file", if that part of each path names its student, or a function
            from the path to the name. By default, files that may be two people's are kept apart.

    Example:
        >>> game = deal.Game(deal.Rules([1, 10, 100], [1, 1]), contents=[1, 10, 100], name="Seat 4")
        >>> game.choose(3)
        >>> game.open(2)
        10.0
        >>> game.deal()
        >>> game.save("mine.json")
        >>> deal.read_games("mine.json")[["player", "remaining", "offer", "decision", "advised"]]
           player     remaining  offer decision  advised
        0  Seat 4  (1.0, 100.0)  25.25     deal    False
    """
    if rules is not None:
        checks.instance("rules", rules, Rules, "deal.Rules.standard(26)")
    handed_in, skipped = read_handins(path, most_bytes=saves.MOST_BYTES)
    found = list(games_in(handed_in, skipped))
    who = register(list(dict.fromkeys(game.path for game in found)), students)
    games: CreditedGames = []
    for person, game in without_repeats(with_players(found, who), skipped):
        if cause := _why_not(game, rules):
            skipped.append(BadFile(cause, game.place))
            continue
        games.append((person, game))
        if _student_was_banker(game):
            cause = (
                "its offers are kept, but not its decisions: a person made the offers, as in Be "
                "the banker, where the computer decides."
            )
            skipped.append(BadFile(cause, game.place))
    messages = [str(error) for error in sorted(skipped, key=lambda error: error.file)]
    if not games:
        first = f"The first cause is: {messages[0]}" if messages else "Check the name."
        raise BadFile(f"it has no saved game that can be used. {first}", str(path))

    table = _table(games)
    table.attrs["skipped"] = messages
    if messages:
        warn(
            f"Read {counted(len(games), 'game')}, but skipped {counted(len(messages), 'item')}. "
            f'The table\'s attrs["skipped"] gives the cause for each. The first is: {messages[0]}'
        )
    if doubt := doubt_about(games, who):
        warn(doubt)
    if board := rules or _shared_board(games):
        table.attrs["rules"] = board
    return table


def _why_not(game: HandedInGame, rules: Rules | None) -> str:
    record = game.saved.record
    if rules and _board(record.rules) != _board(rules):
        return f"it was played on another board than rules= ({_in_words(record.rules)})."
    if not decisions_of(record):
        return "it was saved before any offer was answered. Ask for the finished game."
    return ""


def _student_was_banker(game: HandedInGame) -> bool:
    return not game.saved.is_custom and game.saved.record.banker == PERSON


def _table(games: CreditedGames) -> pd.DataFrame:
    rows: list[DecisionRow] = []
    extras = []
    names, played = names_of(games), Counter[str]()
    for person, game in games:
        player, record = names[person.key], game.saved.record
        played[player] += 1
        own = decision_rows(record, f"{player}, game {played[player]}")
        if _student_was_banker(game):
            own, won = [row._replace(decision=None) for row in own], None
        else:
            won = Game.from_record(replace(record, banker=PERSON)).winnings  # Asks no banker.
        rows += own
        extras += [(player, game.saved.banker_name, record.advised, won)] * len(own)
    more = pd.DataFrame(extras, columns=["player", "banker", "advised", "winnings"])
    return offers_table(rows).join(more.astype({"advised": "boolean", "winnings": float}))


def _board(rules: Rules) -> Rules:
    """The swap and the wager change neither the amounts nor when the banker calls."""
    return Rules(rules.amounts, rules.schedule, currency=rules.currency)


def _in_code(rules: Rules) -> str:
    """How to ask for this board, if it is a standard one."""
    board = _board(rules)
    name = next((name for name, each in standard_boards().items() if each == board), "")
    return name and f"deal.Rules.standard({name if name.isdecimal() else repr(name)})"


def _in_words(rules: Rules) -> str:
    lowest, counts = money(rules.amounts[0], rules.currency), ", ".join(map(str, rules.schedule))
    return _in_code(rules) or f"{describe(rules)}, lowest {lowest}, opening {counts}"


def _shared_board(games: CreditedGames) -> Rules | None:
    """The rules that most games had, or None and a warning if their boards differ."""
    played = Counter(game.saved.record.rules for _, game in games)
    boards = Counter(map(_board, played.elements()))
    if len(boards) == 1:
        return played.most_common(1)[0][0]
    listed = "; ".join(
        f"{counted(count, 'game')} on {_in_words(board)}"
        for board, count in boards.most_common(_MOST_BOARDS_NAMED)
    )
    commonest = _in_code(boards.most_common(1)[0][0]) or "deal.Rules.read('board.txt')"
    warn(
        f"These games were played on {len(boards)} different boards, so their rounds and offers "
        f"do not compare. The commonest are: {listed}. To read one board's games, name it, as in "
        f"read_games(path, rules={commonest})."
    )
    return None
