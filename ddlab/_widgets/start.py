"""The start screen, and the way from any game to its board."""

from dataclasses import replace

from ddlab import deal, war
from ddlab._core.errors import BadFile
from ddlab._widgets.common import choices
from ddlab._widgets.common.choices import DEAL, FULL_WAR, WAR
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.kit import Action, Chips, heading, show, tag, typed_seed
from ddlab._widgets.common.uploads import Quiz, deal_upload, deck_upload
from ddlab._widgets.deal.banker_board import BankerBoard
from ddlab._widgets.deal.board import DealBoard
from ddlab._widgets.deal.pictures import briefcase
from ddlab._widgets.war import card_pictures
from ddlab._widgets.war.board import WarBoard
from ddlab.deal._board.rules import describe

AnyGame = deal.Game | war.Game | war.FullGame
BANKER = "Be the banker"
_BLURBS = {
    DEAL: "Keep one case and open the others. After each round "
    "the banker offers to buy yours. Will you sell?",
    WAR: "One pass through the deck: 26 plays, and the higher card takes the pot. A tie is a war.",
    FULL_WAR: "Won cards go back under your hand, until one player holds them all. "
    "It may take a while.",
    BANKER: "You make the offers, to a contestant whose nerve you must guess. "
    "Pay as little as you can.",
}


def board_for(frame: Frame, game: AnyGame) -> Screen:
    if isinstance(game, deal.Game):
        board = DealBoard if callable(game.banker) else BankerBoard
        return board(frame, game, _menu(frame))
    return WarBoard(frame, game, _menu(frame))


def show_menu(frame: Frame) -> None:
    left, frame.menu = frame.screen, frame.menu or StartScreen(frame)
    # A look at the menu must not lose the game. The banker's board has none to go back to.
    frame.menu.game = None if left is None or isinstance(left, BankerBoard) else left.game
    frame.show(frame.menu)


def _menu(frame: Frame) -> Action:
    return lambda: show_menu(frame)


class StartScreen(Screen):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        kit = self.kit
        self._rules: deal.Rules | None = None
        self._deck: war.Deck | None = None
        self._quiz: Quiz | None = None
        self._games = Chips(kit, _BLURBS, [DEAL], classes="dd-games dd-focus")
        self._poster, self._files = kit.html(), kit.html("dd-note dd-files")
        self._boards = Chips(kit, choices.BOARDS, ["26"], self._forget_board)
        self._board_row = kit.box("dd-row", kit.html("dd-caption", "Cases"), self._boards.root)
        self._banker = kit.dropdown("Banker", choices.BANKERS)
        self._twist = kit.checkbox("The Banker's Wager", True)
        self._swap = kit.checkbox("Swap at the end", False)
        self._adviser = kit.checkbox("Adviser", False)
        self._deal_row = kit.box("dd-row", self._banker, self._twist, self._swap, self._adviser)
        self._war_rules = choices.WarRuleControls(kit)
        self._seed = kit.text("Seed", placeholder="optional")
        self._back = kit.button("Back to the game", lambda: frame.show(board_for(frame, self.game)))
        self._forget = kit.button("Forget my files", self._forget_files)
        upload = kit.upload("a board, deck, quiz or saved game", self._uploaded)
        self.root = kit.box(
            "dd-screen dd-column dd-form",
            kit.html("", heading("ddlab", "Choose a game")),
            self._games.root,
            self._poster,
            kit.box(
                "dd-panel dd-column",
                self._board_row,
                self._deal_row,
                self._war_rules.root,
                kit.box("dd-row", self._seed, upload, self._forget),
                self._files,
            ),
            self.message,
            kit.box(
                "dd-row dd-centre",
                kit.button("Start", self._start, "dd-main dd-submit"),
                self._back,
            ),
        )

    def still(self) -> str:
        return "ddlab's start screen: Deal or No Deal, War, Full War, or Be the banker."

    @property
    def _chosen(self) -> str:
        return self._games.chosen[0]

    def _forget_board(self) -> None:
        self._rules = None

    def _forget_files(self) -> None:
        self._rules = self._deck = self._quiz = None
        self._boards.choose(self._boards.chosen or ["26"])

    def _uploaded(self, name: str, content: bytes) -> None:
        """Read the file as the chosen game's, or failing that as the other's."""
        first, second = self._take_deal_file, self._take_deck
        if self._chosen in (WAR, FULL_WAR):
            first, second = second, first
        try:
            first(name, content)
        except BadFile as error:
            try:
                second(name, content)
            except BadFile:
                raise error from None

    def _take_deck(self, name: str, content: bytes) -> None:
        self._deck = deck_upload(name, content)
        self._games.choose([FULL_WAR if self._chosen == FULL_WAR else WAR])

    def _take_deal_file(self, name: str, content: bytes) -> None:
        found = deal_upload(name, content)
        if isinstance(found, deal.Game):
            self.frame.show(board_for(self.frame, found))
            return
        self._games.choose([BANKER if self._chosen == BANKER else DEAL])
        if isinstance(found, Quiz):
            self._quiz = found
        else:
            self._rules = found
            self._boards.choose([])

    def _start(self) -> None:
        frame, seed = self.frame, typed_seed(self._seed.value)
        rules = self._rules or deal.Rules.standard(choices.BOARDS[self._boards.chosen[0]])
        if self._chosen == DEAL:
            rules = replace(rules, twist=self._twist.value, swap=self._swap.value)
            quiz = self._quiz.questions if self._quiz else None
            game = deal.Game(rules, banker=self._banker.value.value, seed=seed, quiz=quiz)
            frame.show(DealBoard(frame, game, _menu(frame), adviser=self._adviser.value))
        elif self._chosen == BANKER:
            frame.show(board_for(frame, deal.Game(rules, banker="person", seed=seed)))
        elif self._chosen == WAR:
            frame.show(board_for(frame, war.Game(self._deck or war.Deck.shuffled(seed))))
        else:
            frame.show(
                board_for(frame, war.FullGame(self._deck, self._war_rules.rules(), seed=seed))
            )

    def paint(self) -> None:
        with_cases = self._chosen in (DEAL, BANKER)
        files: list[object]
        if with_cases:
            picture = briefcase(7) + briefcase("?", gold=True) + briefcase(16)
            files = [
                self._rules and _preview(self._rules),
                self._quiz and f"Your quiz is ready (questions: {len(self._quiz.questions)}).",
            ]
        else:
            picture = "".join(card_pictures.face(war.Card(name)) for name in ("AS", "KH", "7C"))
            files = [
                self._deck and f"Your deck is ready: it starts {self._deck[0]} {self._deck[1]}."
            ]
        blurb = tag("", _BLURBS[self._chosen], "p")
        self._poster.value = (
            f'<div class="dd-poster"><div class="dd-fan">{picture}</div>{blurb}</div>'
        )
        ready = " ".join(str(each) for each in files if each)
        self._files.value = (
            tag("dd-pass", ready) if ready else tag("", "The same seed gives the same game.")
        )
        show(self._back, self.game)
        show(self._forget, ready)
        show(self._board_row, with_cases)
        show(self._deal_row, self._chosen == DEAL)
        show(self._war_rules.root, self._chosen == FULL_WAR)


def _preview(rules: deal.Rules) -> str:
    """Enough of an uploaded board to notice a slip in its file."""
    shut, counts = rules.cases - sum(rules.schedule), ", ".join(map(str, rules.schedule))
    left = f", which leaves {shut} of its {rules.cases} cases shut at the end" if shut > 1 else ""
    return f"Your board is ready: {describe(rules)}. Its rounds open {counts}{left}."
