"""A class's saved games as one table."""

import json
import warnings
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, deal, war
from ddlab._text import saves
from ddlab.deal._engine.saved import saved_text
from tests.support.games import boards, to_offer
from tests.support.handins import packed, written
from tests.support.layouts import BY_HAND, CLASS, LAYOUTS, name_in, path_in

BOARD = deal.Rules([1, 10, 100, 1000, 5000], [1, 1, 1, 1])
RELEASED = Path(__file__).parent.parent / "pins/saves"


def played(*answers, rules=BOARD, seed=1, **options):
    game = deal.Game(rules, seed=seed, **options)
    for answer in answers:
        to_offer(game)
        if game.phase == "call":
            game.make_offer(7)
        getattr(game, answer)()
    return game


def save(*answers, **options):
    return saved_text(played(*answers, **options).record)


@pytest.fixture
def read(tmp_path):
    def from_zip(files, unclear=False, **options):
        written(tmp_path, {"class.zip": packed(files)})
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            table = deal.read_games(tmp_path / "class.zip", **options)
        doubts = [each for each in caught if "students=" in str(each.message)]
        assert len(doubts) == unclear
        others = bool(table.attrs["skipped"]) + ("rules" not in table.attrs)
        assert len(caught) == len(doubts) + others
        return table

    return from_zip


def decisions(table):
    return table.groupby("game", sort=False)["decision"].agg(list).to_dict()


def test_a_game_worked_by_hand(read):
    game = deal.Game(BOARD, contents=BOARD.amounts, name="Red")
    game.choose(3)
    for case, answer in (5, game.no_deal), (1, game.deal):
        game.open(case)
        answer()
    game.play_on()
    game.open(2)
    game.no_deal()
    table = read({"deal-game.json": saved_text(game.record)})
    assert list(table.columns)[-4:] == ["player", "banker", "advised", "winnings"]
    assert table["winnings"].tolist() == [185, 185]
    assert table.iloc[:, :-1].to_numpy().tolist() == [
        [
            "Red, game 1",
            1,
            (1, 10, 100, 1000),
            69.4375,
            "no deal",
            277.75,
            0.25,
            "Red",
            "classic",
            False,
        ],
        ["Red, game 1", 2, (10, 100, 1000), 185, "deal", 370, 0.5, "Red", "classic", False],
    ]
    assert table.attrs == {"skipped": [], "rules": BOARD}
    moves = game.history().query("offer.notna()")["move"]
    assert moves.tolist() == ["no deal", "deal", "go on"]
    pd.testing.assert_frame_equal(game.decisions(), table.iloc[:, :7].assign(game="Red"))
    pd.testing.assert_frame_equal(deal.read_offers(game.decisions()), game.decisions())


@settings(max_examples=25, derandomize=True, deadline=None)
@given(boards(), st.integers(0, 99), st.integers(1, 8))
def test_decisions_are_what_the_player_saw(rules, seed, last):
    game, seen = deal.Game(rules, seed=seed), []
    assert game.decisions().empty
    while to_offer(game).phase == "offer":
        answer = "deal" if game.round == last else "no deal"
        if game.view.mean:
            seen.append(
                [game.round, tuple(game.view.remaining), game.offer, answer, game.view.mean]
            )
        getattr(game, answer.replace(" ", "_"))()
    assert game.decisions().iloc[:, 1:6].to_numpy().tolist() == seen


def test_repeats_count_once_and_different_games_all_count(read):
    finished, played_on = played("no_deal", "deal"), played("no_deal", "deal")
    played_on.play_on()
    early = played("no_deal")
    early.note_advice()
    table = read(
        {
            "Red/deal-game.json": saved_text(early.record),
            "Red/deal-game (1).json": saved_text(finished.record),
            "Red/deal-game (2).json.txt": saved_text(played_on.record),
            "Red/deal-game (3).json": save("no_deal", "deal", seed=2),
            "Red/deal-game (4).json": save("deal"),
            "Blue/deal-game.json": saved_text(finished.record),
            "Green/deal-game.json": save("no_deal"),
        }
    )
    both = ["no deal", "deal"]
    assert decisions(table) == {
        "Blue, game 1": both,
        "Green, game 1": ["no deal"],
        "Red, game 1": both,
        "Red, game 2": both,
        "Red, game 3": ["deal"],
    }
    assert set(table[table["advised"]]["game"]) == {"Red, game 1"}
    same, earlier = table.attrs["skipped"]
    assert same.startswith("Red/deal-game (2).json.txt: it is the same game as Red/deal-game (1)")
    assert earlier.startswith("Red/deal-game.json: it is an earlier save")


@pytest.mark.parametrize(
    ("names", "players", "unclear"),
    [
        ({"Red/a.json": "Typed"}, ["Typed"], False),
        ({"red.json": "", "red (1).json": "", "blue.json": ""}, ["blue", "red"], False),
        ({"Red/a.json": "Same", "Blue/a.json": "Same"}, ["Same (Blue)", "Same (Red)"], True),
        ({"Red A.json": "Red", "Red B.json": "red"}, ["Red (Red A)", "red (Red B)"], True),
        ({"late/Red.json": "Typed", "late/Blue.json": ""}, ["Blue", "Typed"], False),
        ({"Red.json": "Red", "Red (1).json": "Red Fox"}, ["Red Fox"], False),
        ({"Red.json": "A", "late/Blue.json": "B", "late/Grey.json": "C"}, ["A", "B", "C"], False),
        ({"Red.json": "A", "late/Blue.json": ""}, ["A", "late/Blue"], True),
        ({"deal-game.json": "A", "deal-game (1).json": "B"}, ["A", "B"], False),
        ({"deal-game.json": "A", "deal-game (1).json": ""}, ["A", "deal-game (1)"], True),
        ({"deal-game.json": "", "deal-game (1).json": ""}, ["deal-game"], False),
        ({"red_1_5_deal-game.json": "", "red_2_6_a.json": ""}, ["red (1)", "red (2)"], False),
        ({"red_1_5_a.json": "Blue", "blue_2_6_a.json": "Blue"}, ["blue", "red"], False),
    ],
)
def test_who_played_one_seed_alike(read, names, players, unclear):
    table = read({path: save("deal", name=name) for path, name in names.items()}, unclear)
    assert sorted(table["player"]) == players
    assert len(table.attrs["skipped"]) == len(names) - len(players)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_each_layout_a_game_counts_once_for_its_student(read, layout):
    files = {}
    for student in CLASS:
        games = [save("deal", seed=seed) for seed in (1, 10 + student.number)]
        files[path_in(layout, student, "deal-game.json")] = games[0]
        files[path_in(layout, student, "ddlab-games.json", 2)] = saves.bundled(games)
    played = read(files).groupby("player")["game"].nunique()
    assert played.to_dict() == {name_in(layout, student): 2 for student in CLASS}


def test_a_classmates_games_from_a_shared_computer_are_not_credited(read):
    red, blue, other = (save("deal", name=x, seed=len(x)) for x in ("Red", "Blue", "Grey Seal"))
    files = {
        path_in("Moodle", CLASS[0], "ddlab-games.json"): saves.bundled([red, blue, other]),
        path_in("Moodle", CLASS[1], "deal-game.json"): blue,
    }
    assert list(read(files)["player"]) == ["Blue Jay", "Red Fox", "Grey Seal (Red Fox)"]


def test_the_teachers_grouping_is_obeyed(read):
    files = {
        f"{task}/{name}.json": save("deal", seed=seed, name=typed)
        for seed, task, typed in [(1, "hw1", "Typed"), (2, "hw2", "")]
        for name in ("Red", "Blue")
    }
    assert read(files, unclear=True)["player"].nunique() == 4
    assert sorted(read(files, students="file")["player"]) == ["Blue", "Blue", "Red", "Red"]


@settings(max_examples=60)
@given(st.data(), st.sampled_from([*LAYOUTS, *BY_HAND, None, None, None]))
def test_no_row_holds_two_people_and_no_typed_name_spreads(tmp_path_factory, data, layout):
    """Each student's offers are their number, so the table shows whose games a player has."""
    loose = ["deal-game ({n}).json", "late/deal-game ({n}).json", "hw{k}/{s.name}.json"]
    loose += ["late/{s.name} ({k}).json", "{s.name}/game {k}.json"]
    files, typists = {}, {}
    for student in CLASS:
        for k in range(1, data.draw(st.integers(2, 3))):
            way = data.draw(st.sampled_from(loose)).format(s=student, k=k, n=len(files))
            path = path_in(layout, student, f"deal-game ({k}).json", k) if layout else way
            typed = data.draw(st.sampled_from(["", "Same", f"Typed{student.number}"]))
            typists[f"Typed{student.number}"] = student.number
            files[path] = save("deal", name=typed, seed=k, banker=lambda _, s=student: s.number)
    folder = written(tmp_path_factory.mktemp("class"), {"class.zip": packed(files)})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        table = deal.read_games(folder / "class.zip")
    assert len(table) == len(files)
    for player, offers in table.groupby("player")["offer"]:
        assert offers.nunique() == 1
        assert all(number == offers.iloc[0] for name, number in typists.items() if name in player)


def test_what_cannot_be_used_is_listed_and_never_counted(read):
    good = save("no_deal", "deal")
    bad = {
        "edited.json": (good.replace('["deal"]', '["no_deal"]'), "changed since"),
        "renamed.json": (good.replace('"name": ""', '"name": "Blue"'), "changed since"),
        "advised.json": (good.replace('"advised": false', '"advised": true'), "changed since"),
        "cut.json": (good[:-40], "cut short"),
        "newer.json": (good.replace('"version": 2', '"version": 3'), "newer ddlab"),
        "empty.json": ("", "empty"),
        "essay.pdf": ("%PDF-1.4", "not a saved game"),
        "work.ipynb": ('{"cells": []}', "not a saved game"),
        "unplayed.json": (save(), "before any offer"),
        "none.json": (saves.bundled([]), "has none"),
    }
    clutter = {"__MACOSX/Stats/._red.json": "x", "Stats/.DS_Store": "x"}
    files = {path: text for path, (text, _) in bad.items()}
    table = read({"Stats/red.json": good.encode("utf-16"), **files, **clutter})
    assert table["decision"].tolist() == ["no deal", "deal"]
    listed = dict(message.split(": ", 1) for message in table.attrs["skipped"])
    assert len(listed) == len(bad)
    for place, cause in listed.items():
        assert bad[place.split(",")[0]][1] in cause
    with pytest.raises(BadFile, match=r"no saved game that can be used.*advised\.json"):
        read(files)


def test_a_file_of_recent_games(read, tmp_path):
    def mine(view):
        return 3

    war.Game(seed=1).save(tmp_path / "war.json")
    games = [
        save("deal", banker=mine),
        (tmp_path / "war.json").read_text(),
        save("deal", banker="person"),
        save("deal", seed=5).replace('"5"', '"6"'),
    ]
    table = read({"Red/ddlab-games.json": saves.bundled(games)})
    assert table[["player", "banker", "offer"]].to_numpy().tolist() == [
        ["Red", "mine", 3],
        ["Red", "person", 7],
    ]
    assert table["decision"].isna().tolist() == [False, True]
    causes = [
        "game 2: it is a saved game of War",
        "game 3: its offers are kept",
        "game 4: the save",
    ]
    assert all(cause in each for cause, each in zip(causes, table.attrs["skipped"], strict=True))


def test_different_boards_are_pointed_out_and_one_can_be_chosen(read, tmp_path):
    files = {
        "red.json": save("deal"),
        "blue.json": save("wager", rules=deal.Rules(BOARD.amounts, BOARD.schedule, twist=True)),
        "green.json": save("deal", rules=deal.Rules(BOARD.amounts, [2, 1, 1])),
    }
    assert "rules" not in read(files).attrs
    with pytest.warns(UserWarning, match="2 different boards.*2 games on .*1 game on"):
        deal.read_games(tmp_path / "class.zip")
    table = read(files, rules=BOARD)
    assert decisions(table) == {"blue, game 1": ["wager"], "red, game 1": ["deal"]}
    assert "green.json: it was played on another board" in table.attrs["skipped"][0]


@pytest.mark.parametrize("name", ["over-dealt", "playing-on", "over-kept"])
def test_version_1_has_no_name_and_does_not_know_of_advice(name, tmp_path):
    old = RELEASED / f"{name}.json"
    game = deal.Game.load(old)
    game.save(new := tmp_path / old.name)
    assert [json.loads(path.read_text())["version"] for path in (old, new)] == [1, 2]
    assert (game.name, deal.Game.load(new).record.advised) == ("", None)
    table = deal.read_games(old)
    assert set(table["player"]) == {name}
    assert table["advised"].isna().all()
    pd.testing.assert_frame_equal(table, deal.read_games(new))


def test_a_name_and_advice_outlast_a_save(tmp_path):
    game = played("no_deal", name="  Siège\n<b>12</b> 学生 ")
    game.note_advice()
    game.save(tmp_path / "game.json")
    loaded = deal.Game.load(tmp_path / "game.json")
    assert (loaded.name, loaded.record.advised) == ("Siège <b>12</b> 学生", True)


@pytest.mark.parametrize(("name", "cause"), [(12, "text"), ("x" * 101, "100"), ("a\0", "Retype")])
def test_a_bad_name_is_explained(name, cause):
    with pytest.raises(ValueError, match=cause):
        deal.Game(name=name)


def test_boards_that_look_alike_are_told_apart_and_the_commonest_is_suggested(tmp_path):
    for seed, name in enumerate([26, "us", "us"]):
        game = to_offer(deal.Game(deal.Rules.standard(name), seed=seed))
        game.deal()
        game.save(tmp_path / f"seat {seed}.json")
    with pytest.warns(UserWarning) as said:
        deal.read_games(tmp_path)
    us, other = "deal.Rules.standard('us')", "deal.Rules.standard(26)"
    assert f"2 games on {us}; 1 game on {other}." in str(said[0].message)
    assert str(said[0].message).endswith(f"rules={us}).")
