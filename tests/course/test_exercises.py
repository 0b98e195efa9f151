import pytest

from ddlab import DdlabError, exercises
from ddlab.exercises import _BY_NAME

every_exercise = pytest.mark.parametrize("exercise", _BY_NAME.values(), ids=_BY_NAME)
SLIPS = [(exercise, slip) for exercise in _BY_NAME.values() for slip in exercise.slips]


@every_exercise
def test_the_printed_solution_passes_when_pasted_into_a_cell(exercise, capsys):
    exercises.solution(exercise.name)
    cell = {"__name__": "__main__"}
    exec(capsys.readouterr().out, cell)
    assert exercises.check(exercise.name, cell[exercise.name]).status == "correct"


@every_exercise
def test_a_blank_is_not_attempted(exercise):
    def dots(*arguments):
        """Only a docstring."""

    for attempt in dots, lambda *arguments: ..., ..., None:
        assert exercises.check(exercise.name, attempt).status == "not attempted"


@every_exercise
def test_a_failure_quotes_its_input(exercise):
    def prints(*arguments):
        print("42")

    for attempt in prints, lambda *arguments: 1 / 0:
        verdict = exercises.check(exercise.name, attempt)
        assert verdict.status == "wrong"
        assert verdict.message.startswith(f"{exercise.name}(")
    assert not exercises.check(exercise.name, lambda *arguments: "<b>42</b>")


@every_exercise
def test_it_has_a_hint_and_knows_a_slip(exercise, capsys):
    exercises.hint(exercise.name)
    assert len(capsys.readouterr().out.split()) > 5
    assert bool(exercise.slips) != bool(exercise.judge)  # A judge gives its own advice.


@pytest.mark.parametrize(
    ("exercise", "slip"), SLIPS, ids=[f"{e.name}-{s.__name__}" for e, s in SLIPS]
)
def test_each_usual_slip_fails_and_is_recognised(exercise, slip):
    verdict = exercises.check(exercise.name, slip)
    assert verdict.status == "wrong"
    assert exercise.slips[slip] in verdict.message


def test_an_unknown_name_gets_the_nearest_real_one():
    with pytest.raises(DdlabError, match="offer_spread"):
        exercises.hint("offer_sprad")


def test_slips_that_could_happen_in_any_exercise():
    percent = exercises.check(
        "top_prize_chance", lambda n, opens, r: 100 - 100 * sum(opens[:r]) / n
    )
    assert "not a percentage" in percent.message
    assert "Powers are written" in exercises.check("offer_spread", lambda offers: 0.5 ^ 2).message


def test_a_students_text_stays_text():
    verdict = exercises.check(next(iter(_BY_NAME)), lambda *arguments: "<b>42</b>")
    assert "&lt;b&gt;42" in verdict._repr_html_()


def test_the_model_banker_is_never_spiteful():
    shares = [_BY_NAME["show_offer"].solution(1, 0, number) for number in range(1, 10)]
    assert shares == sorted(shares) and shares[0] >= 0.1
