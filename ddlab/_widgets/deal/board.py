"""The board for Deal or No Deal."""

import functools
from collections.abc import Callable

from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import Host
from ddlab._widgets.common.kit import Action, Widget, heading, mark, show
from ddlab._widgets.common.saves import saved_file
from ddlab._widgets.deal import pictures
from ddlab._widgets.deal.adviser_panel import AdviserPanel
from ddlab._widgets.deal.narration import just_spun, prompt_and_stage, warning
from ddlab._widgets.deal.wager_panel import WagerPanel
from ddlab.deal import Game
from ddlab.deal._engine.record import own_quiz

_MOST_CASES_IN_VIEW = 30  # A longer money board runs off a laptop's screen.


class DealBoard(Screen):
    game: Game

    def __init__(self, frame: Frame, game: Game, host: Host) -> None:
        super().__init__(frame)
        self.follow(game)
        self._host, kit = host, self.kit
        self._head, self._prompt = kit.html(), kit.html("dd-prompt")
        self._stage_text = kit.html("dd-stage-text")
        self._left, self._warning = kit.html("dd-left"), kit.html("dd-warning")
        mark(self._left, "dd-needed", game.rules.cases > _MOST_CASES_IN_VIEW)
        self._adviser = AdviserPanel(kit, game, host.preferences)
        self._decisions: dict[Widget, Callable[[], bool]] = {}
        self._add_decisions()
        self._stage = kit.box(
            "dd-stage dd-panel dd-column",
            self._stage_text,
            self._left,
            self._adviser.brief,
            kit.box("dd-row dd-centre dd-after-spin", *self._decisions),
            self._warning,
        )
        self._cases = [
            kit.button(str(case), functools.partial(self._pick, case), "dd-case")
            for case in range(1, game.rules.cases + 1)
        ]
        self._case_box = kit.box("dd-cases dd-focus", *self._cases)
        self._wager = WagerPanel(kit, game) if game.rules.twist else None
        self._money, self._chart = kit.html("dd-in-view"), kit.html("dd-panel")
        self._wheel_advice = kit.box("dd-column dd-centre")
        wager = [self._wager.root, self._wheel_advice] if self._wager else []
        floor = [self._stage, *wager, self._case_box]
        self.root = kit.box(
            "dd-screen dd-column",
            self._head,
            self.message,
            self._prompt,
            kit.box("dd-split", kit.box("dd-column", *floor), self._money),
            kit.box("dd-halves dd-after-spin", self._chart, self._adviser.root),
            kit.box(
                "dd-row dd-tools",
                self._adviser.switch,
                kit.button("Menu", host.menu),
                # A save gives the layout away, so it goes to the browser only when asked for.
                kit.download("Save game", lambda: saved_file(game)),
                kit.upload("a saved game or a board", host.open_file),
            ),
        )

    def _add_decisions(self) -> None:
        game = self.game

        def add(label: str, classes: str, move: Action, applies: Callable[[], bool]) -> None:
            # A click may arrive after the moment has passed.
            button = self.kit.button(label, lambda: applies() and move(), classes)
            self._decisions[button] = applies

        def legal(move: str) -> Callable[[], bool]:
            return lambda: move in game.legal_moves

        add("Deal", "dd-deal", game.deal, legal("deal"))
        add("No Deal", "dd-no-deal", game.no_deal, legal("deal"))
        add("Wager it", "dd-wager", game.wager, legal("wager"))
        add("Keep my case", "dd-main", game.keep, legal("keep"))
        add("Swap", "dd-wager", game.swap, legal("swap"))
        add("Go on", "dd-main", game.no_deal, lambda: game.legal_moves == ("no_deal",))
        add("New game", "dd-main", self._new_game, lambda: game.phase == "over")
        add("Play on", "", game.play_on, legal("play_on"))

    # What the controls do

    def _pick(self, case: int) -> None:
        if self.game.phase == "choose":
            self.game.choose(case)
        elif self.game.phase == "open" and case in self.game.unopened:
            self.game.open(case)

    def _new_game(self) -> None:
        game = self.game
        quiz = (self._host.preferences.quiz or own_quiz(game.record)) if game.rules.twist else None
        self._host.play(Game(game.rules, banker=game.banker, quiz=quiz, name=game.name))

    # Drawing

    def paint(self) -> None:
        game = self.game
        wagering = game.phase == "wager" or just_spun(game)
        # The seed decides the layout, so it is shown only once that no longer matters.
        seed = f" · seed {game.seed}" if game.phase == "over" and not game.record.number else ""
        detail = "".join(f"{part} · " for part in (game.name, game.rules.title) if part)
        self._head.value = heading(
            "Deal or No Deal", f"{detail}Round {game.round} of {game.rules.rounds}{seed}"
        )
        self._prompt.value, self._stage_text.value = prompt_and_stage(game)
        mark(self.root, "dd-spinning", just_spun(game))
        self._paint_cases()
        self._money.value = pictures.money_board(game)
        self._left.value = pictures.amounts_left(game) if game.phase == "offer" else ""
        self._warning.value = warning(game)
        for line in self._left, self._warning:
            show(line, line.value)
        for button, applies in self._decisions.items():
            show(button, applies())
        mark(self._stage, "dd-ringing", game.phase == "offer")
        mark(self._stage, "dd-focus", game.phase not in ("choose", "open"))
        show(self._stage, game.phase != "wager")
        self._wheel_advice.children = [self._adviser.brief] if "spin" in game.legal_moves else []
        show(self._wheel_advice, self._wheel_advice.children)
        show(self._case_box, not wagering)
        if self._wager:
            show(self._wager.root, wagering)
            if wagering:
                self._wager.paint()
        self._chart.value = pictures.offer_chart(game)
        self._adviser.paint()

    def _paint_cases(self) -> None:
        game, opened = self.game, self.game.opened
        mark(self._case_box, "dd-waiting", game.phase not in ("choose", "open"))
        for case, button in enumerate(self._cases, 1):
            with button.hold_sync():
                if case in opened:
                    button.description = f"{case}\n{pictures.case_label(game, opened[case])}"
                    mark(button, "dd-high", pictures.is_high(game, opened[case]))
                else:
                    button.description = f"{case}\nyours" if case == game.case else str(case)
                button.disabled = case in opened or case == game.case
                mark(button, "dd-open", case in opened)
                mark(button, "dd-own", case == game.case)
