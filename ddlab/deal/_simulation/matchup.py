"""One banker against one player: how each is to be asked, and where their games can be played."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.chance import game_keys
from ddlab._core.errors import DdlabError, warn
from ddlab._run.batches import SLOW_BATCH, Columns, Options, batch_size
from ddlab.deal._batch.examined import Examined
from ddlab.deal._board.rules import Rules
from ddlab.deal._model.actions import ActionCodes
from ddlab.deal._simulation import batched
from ddlab.deal._simulation.batched import ExaminedMix, MustGoLive
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._solver.meeting import Meetings
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy

_OFFERS_A_BATCH = 320_000  # Enough to hide Python's overhead, few enough to stay in cache.
_MOST_TRIED = 25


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

    def play_layouts(self, layouts: Layouts) -> tuple[Floats, ActionCodes]:
        try:
            return batched.play(layouts, self.banker, self.mix)
        except (MustGoLive, DdlabError):
            # A copy may also have failed for want of what the other side would have stored.
            if any(each.live for each in self._all) or all(each.is_pure for each in self._all):
                raise
            self._go_live()
        return batched.play(layouts, self.banker, self.mix)

    @property
    def notes(self) -> dict[str, str]:
        """A sentence for each side that goes game by game."""
        banker = (self.banker.name, self.banker.obstacle) if self.banker.obstacle else None
        return {
            role: f"The {role} {slow[0]} went game by game, because it {slow[1]}."
            for role, slow in {"banker": banker, "player": self.mix.why_slow}.items()
            if slow
        }

    def play(self, first: int, count: int) -> Columns:
        layouts = Layouts(self.rules, game_keys(self.seed, first, count))
        offers, actions = self.play_layouts(layouts)
        return {
            "offers": offers,
            **vars(self.mix.endings(layouts, offers, actions)),
            **{role: np.array(note) for role, note in self.notes.items()},
        }


class Matchmaker:
    """Makes matchups on one board. A strategy that is in several is examined only once."""

    def __init__(self, rules: Rules, seed: int, *, by_chance: bool = False) -> None:
        self._rules, self._seed, self._by_chance = rules, seed, by_chance
        self._meetings = Meetings(rules)
        self._bankers: dict[tuple[int, str], tuple[object, Examined]] = {}
        self._mixes: dict[tuple[int, str], tuple[object, ExaminedMix]] = {}

    def matchup(
        self, banker: BankerFunction, player: PlayerFunction, banker_name: str, player_name: str
    ) -> Matchup:
        check_strategy("banker", banker)
        player = self._meetings.facing(player, banker)
        # Each is kept beside its id, which could otherwise pass to another strategy.
        if (one := (id(banker), banker_name)) not in self._bankers:
            self._bankers[one] = banker, Examined(banker, banker_name)
        if (other := (id(player), player_name)) not in self._mixes:
            mix = ExaminedMix(player, self._rules, player_name, by_chance=self._by_chance)
            self._mixes[other] = player, mix
        return Matchup(self._rules, self._bankers[one][1], self._mixes[other][1], self._seed)


def matchup_of(rules: Rules, banker: BankerFunction, player: PlayerFunction, seed: int) -> Matchup:
    names = checks.name_of(banker), checks.name_of(player)
    return Matchmaker(rules, seed).matchup(banker, player, *names)


def best_batch_size(matchups: Sequence[Matchup]) -> int:
    """Large if every function is vectorised, and else small enough to stop promptly.

    To find out, frozen copies try a few deals. No real function is called.
    """
    rules = matchups[0].rules
    layouts = Layouts(rules, game_keys(0, 0, SLOW_BATCH // 4))
    tried = matchups[:: max(len(matchups) // _MOST_TRIED, 1)]
    if not any(each.notes for each in matchups) and all(
        batched.tries_out(layouts, each.banker, each.mix) for each in tried
    ):
        return batch_size(_OFFERS_A_BATCH // max(rules.rounds, 10))
    return SLOW_BATCH


def allowed_options(options: Options, matchups: Iterable[Matchup]) -> Options:
    """Copies on other workers would repeat each other's random numbers and lose their memory."""
    unused = "executor=" if options.executor else "workers=" if (options.workers or 1) > 1 else ""
    sides = (side for matchup in matchups for side in matchup.functions.items())
    for role, each in ((role, each) for role, functions in sides for each in functions):
        if unused and not each.is_pure:
            warn(
                f"{unused} is not used, because the {role} {each.name} "
                f"{each.survey.why_not_pure}. Only functions that are known to change and draw "
                "nothing can be shared out, so these games are played here, in order."
            )
            return replace(options, workers=None, executor=None)
    return options
