"""The user's own board, bankers and players, kept as they were when the lab opened."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ddlab import deal
from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief, warn
from ddlab._vectorise import Survey, detached
from ddlab._widgets.common import choices
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import as_population, questions_for

_kept: dict[str, list[Any]] = {}  # By name, oldest first.


class OwnChoices(NamedTuple):
    """The Python that fetches each, by its name in the lab."""

    boards: dict[str, str]
    bankers: dict[str, str]
    players: dict[str, str]
    warnings: dict[str, str]  # By a choice's code: why it may not play the same way twice.


def from_lab(name: str, version: int = 1) -> Any:
    """Return a board, banker or player of yours, as it was when you gave it to `ddlab.lab`.

    You will meet this in the code that the lab shows. It makes that code give the same table even
    if your function has no name, or has changed since.

    Args:
        name: Its name in the lab.
        version: Which one, if several have had this name since Python started. The first is 1.

    Example:
        >>> ddlab.lab(bankers={"a third": lambda view: view.mean / 3}).close()
        ddlab's lab: ...
        >>> len(deal.simulate(banker=ddlab.from_lab("a third"), games=100))
        100
    """
    versions = _kept.get(checks.instance("name", name, str, '"mine"'))
    if not versions:
        raise DdlabError(
            f"No lab has been given {brief(name)} since the kernel started. "
            "Run the cell with ddlab.lab(...) first."
        )
    if checks.whole_number("version", version, 1, 10**9) > len(versions):
        warn(f"Version {version} of {brief(name)} is gone, so the lab's latest is used instead.")
        return versions[-1]
    return versions[version - 1]


def own_choices(
    rules: deal.Rules | None,
    bankers: Mapping[str, BankerFunction],
    players: Mapping[str, PlayerFunction],
) -> OwnChoices:
    functions: list[tuple[object, Callable[..., Any]]] = [(each, each) for each in bankers.values()]
    for player in players.values():
        for member in as_population(player).members:
            functions += [(player, ask) for ask in questions_for(member).values()]
    surveys = [(strategy, Survey(function)) for strategy, function in functions]
    impure = {id(each): why for each, survey in surveys if (why := survey.why_not_pure)}
    # A copy would not see what another strategy stores for it.
    can_copy = not any(survey.may_change_things for _, survey in surveys)
    warnings = {}

    def offered(own: Mapping[str, Any], built_in: Mapping[str, str]) -> dict[str, str]:
        result: dict[str, str] = {}
        for name, strategy in own.items():
            while name in built_in or name in result:
                name += " (yours)"
            survey = Survey(strategy)
            is_copied = can_copy and not survey.why_not_pure
            result[name] = _keep(name, detached(survey) if is_copied else strategy)
            if id(strategy) in impure:
                warnings[result[name]] = f"“{name}” {impure[id(strategy)]}"
            elif not is_copied and not survey.sealed:
                warnings[result[name]] = f"“{name}” reads your variables as they are now"
        return result

    boards = {} if rules is None else {choices.OWN_BOARD: _keep(choices.OWN_BOARD, rules)}
    return OwnChoices(
        boards, offered(bankers, choices.BANKERS), offered(players, choices.PLAYERS), warnings
    )


def _keep(name: str, value: object) -> str:
    versions = _kept.setdefault(name, [])
    versions.append(value)
    version = f", version={len(versions)}" if versions[1:] else ""
    return f"from_lab({name!r}{version})"
