"""Whose file is this?"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import DdlabError
from ddlab._classroom.students import register
from tests.support.course import NOTEBOOKS
from tests.support.layouts import BY_HAND, CLASS, LAYOUTS, Student, name_in, path_in

MOODLE, BLACKBOARD = "_assignsubmission_file", "_attempt_2026-03-14-09-05-33_"
OURS = ["deal-game.json", "deal-game (1).json", "ddlab-games.json", "02-offer-curves.ipynb"]
KNOWN = {
    "Moodle, with a zip in it": {
        f"Élève O'Two_99{MOODLE}_/deal-game.json": "Élève O'Two",
        f"Élève O'Two_99{MOODLE}_/saves.zip/old/red_1_2_other.json": "Élève O'Two",
    },
    "Moodle, with namesakes": {
        f"Same Name_1{MOODLE}/a.json": "Same Name (1)",
        f"Same Name_2{MOODLE}/a.json": "Same Name (2)",
    },
    "Moodle, and a file sent by mail": {f"Red_1{MOODLE}/a.json": "Red", "Blue.json": "Blue"},
    "Canvas, with a zip and a quiz": {
        "red_1_11_work.zip/a.json": "red",
        "red_1_11_work.zip/b.json": "red",
        "blue_2_question_7_12_a.json": "blue",
    },
    "Canvas's anonymous ids, whose case counts": {
        "anon_aB_1_a.json": "anon_aB (aB)",
        "anon_Ab_2_a.json": "anon_Ab (Ab)",
    },
    "Blackboard, for one student": {f"Week_3 game_red_fox{BLACKBOARD}a.json": "red_fox"},
    "Blackboard, with no spaces": {
        f"Game_1_red_fox{BLACKBOARD}a.json": "red_fox",
        f"Game_1_grey_fox{BLACKBOARD}a.json": "grey_fox",
    },
    "a title beside the name": {
        "Risk/Red - Banker task.ipynb": "Red",
        "Risk/Banker task - Blue.ipynb": "Blue",
    },
    "case, _ and copy marks": {
        "Stats/Red Fox.json": "Red Fox",
        "Stats/red_fox (1).json.txt": "Red Fox",
        "Stats/RED FOX - Copy.json": "Red Fox",
        "Stats/Copy of blue.json": "blue",
        "Stats/blue-Copy1.json": "blue",
        "Stats/blue v2.json": "blue",
        "Stats/Élève.json": "Élève",
        "Stats/élève copy 2.json": "Élève",
        "Stats/seat 12.json": "seat 12",
        "Stats/seat 1.json": "seat 1",
    },
    "ddlab's names beside a student's": {
        "02-offer-curves-Red.ipynb": "Red",
        "Red_03-deal-or-no-deal.ipynb": "Red",
        "06-war-by-the-numbers (1) - Blue.ipynb": "Blue",
        "deal-game (Blue).json": "Blue",
        "02-offer-curves/Green.ipynb": "Green",
        "deal-game 20260017.json": "20260017",
        "deal-game 7.json": "deal-game 7",
    },
    "the whole course in each folder": {
        f"{name}/ddlab-notebooks/{path.name}": name
        for name in ("Red", "Blue")
        for path in NOTEBOOKS
    },
    "one name for the assignment": {"Red/entry.py": "Red", "Blue/entry (1).py": "Blue"},
    "the name twice": {"Red.zip/Red/deal-game.json": "Red", "Blue/blue.json": "Blue"},
    "one file each, in the assignment's folder": {"Red/hw/a.py": "Red", "Blue/hw/b.py": "Blue"},
    "words that are no names elsewhere": {"Monday/a.py": "Monday", "Week/a.py": "Week"},
    "one file": {"Red/deal-game.json": "Red"},
    "dates that look like Canvas": {
        "hw_2026_1001_red.py": "hw_2026_1001_red",
        "hw_2026_1002_blue.py": "hw_2026_1002_blue",
    },
    "a zip that looks like Canvas": {
        "hw_1_2_all.zip/Red.py": "Red",
        "hw_1_2_all.zip/Blue.py": "Blue",
    },
    "a month that looks like Brightspace": {
        "2026-10 - Homework - Red.py": "Red",
        "2026-10 - Homework - Blue.py": "Blue",
    },
    "an unknown code page": {
        name.encode(page).decode("cp437") + ".py": name.encode(page).decode("cp437")
        for name, page in [("Аня", "cp866"), ("Зня", "cp866"), ("アキ", "sjis"), ("チキ", "sjis")]
    },
}
UNKNOWN = [
    {"Red.ipynb": "Red", "late/Blue.ipynb": "late/Blue", "late/Grey.ipynb": "late/Grey"},
    {
        f"{task}/{name}.ipynb": f"{task}/{name}"
        for task in ("hw1", "hw2")
        for name in ("Red", "Blue")
    },
    {"Set A/Red Fox.json": "Set A/Red Fox", "Set B/Red Fox.json": "Set B/Red Fox"},
    {"deal-game.json": "deal-game", "deal-game (1).json": "deal-game (1)"},
    {
        "Red.json": "Red",
        "late/deal-game.json": "late (deal-game)",
        "late/deal-game (1).json": "late (deal-game (1))",
    },
    {f"submitted/{folder}/player.py": folder for folder in ("late/Red", "late/Blue", "early/Grey")},
]


@pytest.mark.parametrize("kind", KNOWN)
def test_students_are_named_by_their_paths(kind):
    who = register(list(KNOWN[kind]), None)
    assert (who.names, who.doubt) == (KNOWN[kind], "")


@pytest.mark.parametrize("names", UNKNOWN)
def test_unclear_paths_stay_apart_with_a_message(names):
    who = register(list(names), None)
    assert who.names == names
    assert "students=" in who.doubt


def test_the_message_shows_what_each_choice_gives():
    doubt = register(list(UNKNOWN[1]), None).doubt
    assert '"folder" calls that student "hw1". students="file" calls that student "Red"' in doubt


@pytest.mark.parametrize(
    ("students", "names"),
    [
        ("folder", ["hw1", "hw1", "hw2", "Grey"]),
        ("file", ["Red", "Blue", "Red", "Grey"]),
        (lambda path: path[-6:-3], ["Red", "lue", "Red", "rey"]),
    ],
)
def test_the_teacher_can_say(students, names):
    who = register(["c/hw1/Red.py", "c/hw1/Blue.py", "c/hw2/more/red.py", "c/Grey.py"], students)
    assert (list(who.names.values()), who.doubt) == (names, "")


def test_a_chosen_level_still_reads_as_its_website_wrote_it():
    paths = ["hw1/red_1_11_a.py", "hw2/red_1_12_b.py", "hw2/blue_2_13_b.py"]
    assert list(register(paths, "file").names.values()) == ["red", "red", "blue"]
    assert list(register(paths, "folder").names.values()) == ["hw1", "hw2", "hw2"]


@pytest.mark.parametrize("students", ["folders", 1, lambda path: None, lambda path: path[99]])
def test_a_bad_grouping_is_explained(students):
    with pytest.raises(DdlabError, match="students"):
        register(["a.py"], students)


def test_a_stray_file_is_named_only_by_a_website():
    who = register(["Red.py"], None, strays=[f"Blue_2{MOODLE}/essay.pdf", "notes.pdf"])
    assert sorted(who.names.values()) == ["Blue", "Red"]


@pytest.mark.parametrize(
    "in_order",
    [
        *([path_in(each, CLASS[0], "a.py", n) for n in (1, 2, 3)] for each in ("Canvas", "Teams")),
        [f"Game_red_attempt_2026-{day}-10-11-12_{day[0]}.py" for day in ("09-30", "10-01")],
        [f"1-2 - Red - Oct 9, 2026 {time} - a.py" for time in ("1201 AM", "105 AM", "1004 AM")],
        ["Red.py", "Red (2).py", "Red (10).py"],
        ["Red/Version 9/player.py", "Red/Version 10/player.py"],
    ],
)
def test_the_latest_replaces_the_others(in_order):
    paths = [*sorted(in_order), *["Blue/player.py"] * in_order[0].startswith("Red/")]
    assert register(paths, None).superseded(paths) == dict.fromkeys(in_order[:-1], in_order[-1])


def test_nothing_is_replaced_where_the_path_does_not_tell():
    paths = [f"Red_1{MOODLE}/{file}" for file in ("bold.py", "timid (1).py")]
    assert register(paths, None).superseded(paths) == {}


WORDS = st.sampled_from(["Red", "Blue", "Grey", "Late", "Game", "Fox", "Jay", "Érable", "学生"])
classes = st.lists(st.tuples(WORDS, WORDS), min_size=2, max_size=6, unique_by=lambda x: x[0]).map(
    lambda names: [Student(*name, number) for number, name in enumerate(names, 1)]
)


def handed_in(data, students, layout, files):
    return {
        path_in(layout, student, file, n): student
        for student in students
        for n, file in enumerate(data.draw(st.lists(files, min_size=1, max_size=3, unique=True)), 1)
    }


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(st.data(), classes, st.sampled_from(["", "Stats 101/", "all.zip/week 2/"]))
def test_each_layout_gives_one_student_a_person(layout, data, students, wrapper):
    own_names = [] if layout in BY_HAND else ["mine.py", "Red Fox.json", "game_1_2_final.json"]
    paths = handed_in(data, students, layout, st.sampled_from(OURS + own_names))
    who = register([wrapper + path for path in paths], None)
    assert who.names == {wrapper + path: name_in(layout, each) for path, each in paths.items()}
    assert not who.doubt


@settings(max_examples=300)
@given(st.data(), classes)
def test_no_name_holds_two_people_however_they_mix_their_ways(data, students):
    """Each student puts their name somewhere, and the teacher may sort the files into folders."""
    ways = ["{s.name}.json", "{s.name}/{file}", "{s.name}/hw/{file}", "{s.first}.zip/{file}"]
    groups = st.sampled_from(["", "late/", "Set A/", "Set A/hw1/", "hw1/", "submitted/"])
    files = st.sampled_from([*OURS, "mine.py", "hw.ipynb", "Version 2/player.py"])
    paths = {}
    for student in students:
        for _ in range(data.draw(st.integers(1, 2))):
            way = data.draw(st.sampled_from(ways))
            paths[data.draw(groups) + way.format(s=student, file=data.draw(files))] = student
    people = {}
    for path, name in register(list(paths), None).names.items():
        assert people.setdefault(name, paths[path]) == paths[path]
