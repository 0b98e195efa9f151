"""Every exercise passes right answers in any style, and fails plausible wrong ones."""

import pytest

from ddlab import exercises
from ddlab.exercises import _BY_NAME
from tests.course.attempts import RIGHT, WRONG


def each(table):
    return [
        pytest.param(name, entry, id=f"{name}-{place}")
        for name, entries in table.items()
        for place, entry in enumerate(entries)
    ]


def test_every_exercise_has_attempts_of_both_kinds():
    for name in {*_BY_NAME, *RIGHT, *WRONG}:
        assert len(RIGHT[name]) >= 2
        assert len(WRONG[name]) >= 3


@pytest.mark.parametrize(("name", "attempt"), each(RIGHT))
def test_a_right_answer_passes(name, attempt):
    verdict = exercises.check(name, attempt)
    assert verdict, verdict.message


@pytest.mark.parametrize(("name", "entry"), each(WRONG))
def test_a_wrong_answer_fails_with_advice_only_if_it_fits(name, entry):
    attempt, words = entry
    verdict = exercises.check(name, attempt)
    assert verdict.status == "wrong"
    advice = [line for line in verdict.message.splitlines()[1:] if "The line was" not in line]
    assert words in " ".join(advice) if words else not advice, verdict.message


def test_the_smallest_failing_input_is_shown():
    failed = []

    def drops_long_tails(amounts, amount):
        if len(amounts) > 4:
            failed.append(len(amounts))
        amounts.remove(amount)
        return amounts[:3]

    shown = exercises.check("cross_off", drops_long_tails).message.partition(" should")[0]
    assert eval(shown, {"cross_off": lambda amounts, amount: len(amounts)}) == 5 < max(failed)


def test_changing_the_arguments_is_remarked_on_and_spoils_no_later_check():
    before = repr(_BY_NAME["cross_off"].inputs)
    assert "on a copy" in exercises.check("cross_off", RIGHT["cross_off"][0]).message
    assert repr(_BY_NAME["cross_off"].inputs) == before
    assert exercises.check("cross_off", RIGHT["cross_off"][1]).message == ""
    assert "must `return`" in exercises.check("cross_off", list.remove).message


def test_a_list_that_lives_on_between_calls_is_pointed_out():
    shut = []

    def shut_at_offers(cases, schedule):
        shut.extend(cases - sum(schedule[:r]) for r in range(1, len(schedule)))
        return shut

    assert "from one call to the next" in exercises.check("shut_at_offers", shut_at_offers).message
