"""Finds strategies that were meant to differ, and cannot, since they share a loop's variable."""

import functools
from collections.abc import Hashable, Iterable
from types import FunctionType

from ddlab._core.errors import DdlabError
from ddlab.deal._strategy.banker import Banker
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.player import Player, Population


def refuse_twins(role: str, named: Iterable[tuple[str, object]]) -> None:
    """Functions made in a loop have the same code, and all read its variable's last value."""
    seen: dict[Hashable, tuple[str, list[object]]] = {}
    for name, strategy in named:
        functions: list[object] = []
        first, its_functions = seen.setdefault(_essence(strategy, functions), (name, functions))
        if its_functions != functions:
            arguments = "view" if role == "banker" else "view, offer"
            raise DdlabError(
                f'The {role}s "{first}" and "{name}" are the same. Functions made in a loop all '
                "use the last value of its variable. To try many values, use deal.sweep. Or keep "
                f"each value as a default, as in lambda {arguments}, share=share: ..."
            )


def _essence(thing: object, functions: list[object]) -> Hashable:
    """Equal for two things only if they must act alike. Notes the functions that read variables."""
    match thing:
        case FunctionType() if not vars(thing):
            code, cells = thing.__code__, thing.__closure__ or ()
            if cells or thing.__globals__.keys() & set(code.co_names):
                functions.append(thing)
            given = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
            return id(code), id(thing.__globals__), *map(id, [*cells, *given])
        case Banker():
            parts: object = [thing.kind, thing.settings]
        case Player():
            parts = [thing.deals, thing.wagers, thing.skill, thing.wheels, thing.swaps]
        case Population():
            parts = [thing.members, thing.weights]
        case Bound():
            parts = thing.made_of
        case functools.partial():
            parts = [thing.func, thing.args, thing.keywords]
        case dict() if len(thing) < 100:
            parts = [*thing.items()]
        case list() | tuple() if len(thing) <= 100:
            return tuple(_essence(each, functions) for each in thing)
        case _:
            return thing if isinstance(thing, int | float | str) else f"object {id(thing)}"
    return _essence(parts, functions)
