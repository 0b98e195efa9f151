"""What Shift+Tab and the API page say about each public name."""

import asyncio
import doctest
import inspect

import matplotlib.pyplot as plt
import pytest

import ddlab
from ddlab import deal, exercises, plot, war
from ddlab._vectorise import Trusted
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.by_chance import ByChance
from tests import reference
from tests.pins.observe import received

PUBLIC = {name: each for m in reference.MODULES for name, each in reference.public(m).items()}
MEMBERS = {
    f"{name}.{member_name}": member
    for name, kind in PUBLIC.items()
    if inspect.isclass(kind)
    for member_name, member in reference.members(kind).items()
}
EVERYTHING = PUBLIC | MEMBERS


@pytest.mark.parametrize("name", EVERYTHING)
def test_a_docstring_explains_each_parameter_and_the_signature_is_readable(name):
    thing = EVERYTHING[name]
    parts = reference.sections(thing)
    assert len(parts["About"]) > 15
    if (parameters := reference.parameters(thing)) is not None:
        assert [*reference.entries(parts.get("Args", ""))] == [each.name for each in parameters]
        signature = str(inspect.signature(thing))
        assert "ddlab." not in signature and "._" not in signature and len(signature) < 400


@pytest.mark.parametrize("name", [name for name in EVERYTHING if ">>>" in EVERYTHING[name].__doc__])
def test_the_example_runs_and_prints_what_it_says(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"ddlab": ddlab, "deal": deal, "war": war, "plot": plot, "exercises": exercises}
    text = inspect.getdoc(EVERYTHING[name])
    session = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)

    async def as_in_a_notebook():
        return runner.run(session)

    assert asyncio.run(as_in_a_notebook()).failed == 0
    plt.close("all")


def test_every_function_and_class_has_an_example():
    assert [name for name, thing in PUBLIC.items() if ">>>" not in thing.__doc__] == []


FUNCTIONS = (Bound, ByChance, Trusted)  # To a user, that is all that they are.


def test_whatever_a_user_receives_can_be_imported_and_is_documented():
    def check(thing):
        kind = type(thing)
        if isinstance(thing, tuple | list) and thing:
            check(thing[0])
        if not kind.__module__.startswith("ddlab") or kind in seen or kind in FUNCTIONS:
            return
        seen.add(kind)
        assert kind in PUBLIC.values() and " object at 0x" not in repr(thing)
        explained = " ".join(reference.entries(inspect.getdoc(kind).replace("\n    ", "\n")))
        explained += " ".join(inspect.getdoc(each) or "" for each in kind.__mro__[1:])
        for name in dir(thing):
            if not name.startswith("_") and not hasattr(ValueError, name):
                inherited = any(hasattr(base, name) for base in (tuple, list))
                assert name in reference.members(kind) or name in explained or inherited, name
                check(getattr(thing, name))

    seen = set()
    quiz = (deal.Question(1, "Why?", "So.", ("No.",), ""),)
    games = deal.simulate(games=1).replay(0), war.FullGame().finish(), war.Game().finish()
    asked = deal.Game(deal.Rules.standard(twist=True), quiz=quiz).record.quiz
    for thing in *games, *received().values(), asked:
        check(thing)
    check(deal.players.mixed())
    assert {deal.Move, deal.GameRecord, deal.Player, war.Battle, exercises.Verdict} <= seen


def test_the_api_page_is_up_to_date():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(), "Run `python -m tests.reference`."
