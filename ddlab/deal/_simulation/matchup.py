"""One banker against one player: how each is to be asked, and where their games can be played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.chance import game_keys
from ddlab._core.errors import DdlabError, warn
from ddlab._run.batches import SLOW_BATCH, Columns, Options, batch_size
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation import batched
from ddlab.deal._simulation.batched import Endings, ExaminedMix, MustGoLive
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._strategy.examined import Examined

_OFFERS_A_BATCH = 320_000  # Enough to hide Python's overhead, few enough to stay in cache.


class Setting(NamedTuple):
    """What results need to know about how they were played."""

    rules: Rules
    seed: int
    banker: str
    player: str
    variables: dict[str, str]  # The user's variables that the strategies read, as they were.


class Matchup:
    def __init__(self, rules: Rules, banker: Examined, mix: ExaminedMix, seed: int) -> None:
        self.rules, self.banker, self.mix, self.seed = rules, banker, mix, seed
        self.functions = {"banker": [banker], "player": mix.functions}
        self._all = [banker, *mix.functions]
        if any(each.obstacle and not each.is_pure for each in self._all):
            self._go_live()

    def _go_live(self) -> None:
        """One function's calls may now change what another returns, so their order counts."""
        changer = next((each for each in self._all if each.survey.may_change_things), None)
        for each in self._all:
            if reason := each.survey.why_not_pure:
                each.go_live(reason)
            elif changer and not each.survey.sealed:
                each.go_live(f"reads variables that {changer.name} might change")

    def setting(self) -> Setting:
        pure = [each.survey for each in self._all if each.is_pure]
        variables = {name: text for survey in pure for name, text in survey.settings.items()}
        return Setting(self.rules, self.seed, self.banker.name, self.mix.name, variables)

    def play_layouts(self, layouts: Layouts) -> tuple[Floats, Endings]:
        try:
            return batched.play(layouts, self.banker, self.mix)
        except (MustGoLive, DdlabError):
            # A copy may also have failed for want of what the other side would have stored.
            if any(each.live for each in self._all) or all(each.is_pure for each in self._all):
                raise
            self._go_live()
        return batched.play(layouts, self.banker, self.mix)

    def play(self, first: int, count: int) -> Columns:
        offers, endings = self.play_layouts(Layouts(self.rules, game_keys(self.seed, first, count)))
        notes = {role: why_slow(role, functions) for role, functions in self.functions.items()}
        return {
            "offers": offers,
            **vars(endings),
            **{role: np.array(note) for role, note in notes.items() if note},
        }


def matchup_of(rules: Rules, banker: BankerFunction, player: PlayerFunction, seed: int) -> Matchup:
    check_strategy("banker", banker)
    mix = ExaminedMix(player, rules, checks.name_of(player))
    return Matchup(rules, Examined(banker, checks.name_of(banker)), mix, seed)


def why_slow(role: str, functions: Iterable[Examined]) -> str:
    """One sentence, or "" if all of these functions are vectorised."""
    for each in functions:
        if each.obstacle:
            return f"The {role} {each.name} went game by game, because it {each.obstacle}."
    return ""


def best_batch_size(rules: Rules, bankers: Sequence[Examined], mixes: Sequence[ExaminedMix]) -> int:
    """Large if every function is vectorised, and else small enough to stop promptly.

    To find out, frozen copies try a few deals. No real function is called.
    """
    layouts = Layouts(rules, game_keys(0, 0, SLOW_BATCH // 4))
    if all(batched.tries_out(layouts, banker, mixes[0]) for banker in bankers) and all(
        batched.tries_out(layouts, bankers[0], mix) for mix in mixes[1:]
    ):
        return batch_size(_OFFERS_A_BATCH // max(rules.rounds, 10))
    return SLOW_BATCH


def allowed_options(options: Options, functions: Mapping[str, Iterable[Examined]]) -> Options:
    """Copies on other workers would repeat each other's random numbers and lose their memory."""
    unused = "executor=" if options.executor else "workers=" if (options.workers or 1) > 1 else ""
    for role, examined in functions.items():
        for each in examined:
            if unused and not each.is_pure:
                warn(
                    f"{unused} is not used, because the {role} {each.name} "
                    f"{each.survey.why_not_pure}. Only functions that are known to change and draw "
                    "nothing can be shared out, so these games are played here, in order."
                )
                return replace(options, workers=None, executor=None)
    return options
