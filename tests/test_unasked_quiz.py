"""A quiz given without the twist is pointed out once, where it is given."""

import io
import warnings

import pytest

from ddlab import deal
from ddlab._console.main import main

QUIZ = "question,right,wrong1\nMine?,yes,no"
pytestmark = pytest.mark.filterwarnings("error:Your quiz")


@pytest.fixture
def quiz(tmp_path):
    (path := tmp_path / "mine.csv").write_text(QUIZ)
    return path


def test_a_game_warns_at_the_users_line_and_its_copies_do_not(quiz, tmp_path):
    with pytest.warns(UserWarning, match="will not be asked.*twist=True") as caught:
        game = deal.Game(quiz=quiz)
    assert [each.filename for each in caught] == [__file__]
    game.save(tmp_path / "game.json")
    with warnings.catch_warnings(action="error"):
        assert deal.Game.from_record(game.record).record == game.record
        deal.Game.load(tmp_path / "game.json")
        deal.Game(deal.Rules.standard(twist=True), quiz=quiz)


@pytest.mark.parametrize(("flags", "times"), [([], 0), (["--no-twist"], 1)])
def test_the_text_program_names_the_flag(quiz, flags, times, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    main(["deal", "--board", "16", "--quiz", str(quiz), *flags])
    assert capsys.readouterr().out.count("leave out --no-twist") == times
