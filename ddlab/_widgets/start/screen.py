"""The start screen."""

from collections.abc import Callable
from dataclasses import replace

from ddlab import deal, war
from ddlab._core.errors import DdlabError
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab._widgets.common import choices
from ddlab._widgets.common.choices import BANKER, DEAL, FULL_WAR, OWN_BOARD, WAR
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import AnyGame, Host
from ddlab._widgets.common.kit import Chips, heading, show, tag, typed_seed
from ddlab._widgets.deal.pictures import briefcase
from ddlab._widgets.start.recent import RecentGame, RecentGames
from ddlab._widgets.start.recent_panel import RecentPanel
from ddlab._widgets.start.upload import Upload
from ddlab._widgets.war import card_pictures
from ddlab.deal._engine.record import checked_name
from ddlab.deal._engine.wording import swap_warning
from ddlab.war._full.rules import has_chance

_BLURBS = {
    DEAL: "Keep one case and open the others. After each round "
    "the banker offers to buy yours. Will you sell?",
    WAR: "One pass through the deck: {plays} plays, and the higher card takes the pot. "
    "A tie is a war.",
    FULL_WAR: "Won cards go back under your hand, until one player holds them all. "
    "To play a side yourself, have it pick up “as I choose”.",
    BANKER: "You make the offers, to a contestant whose nerve you must guess. "
    "Pay as little as you can.",
}


class StartScreen(Screen):
    def __init__(
        self, frame: Frame, host: Host, recent: RecentGames, reopen: Callable[[RecentGame], None]
    ) -> None:
        super().__init__(frame)
        self._host, kit = host, self.kit
        self._rules: deal.Rules | None = None
        self._deck: war.Deck | None = None
        self._notice = ""
        self._recent = RecentPanel(kit, recent, reopen)
        self._games = Chips(kit, _BLURBS, [DEAL], classes="dd-games dd-focus")
        self._poster, self._files = kit.html(), kit.html("dd-note dd-files")
        self._boards = Chips(kit, [*choices.BOARDS, OWN_BOARD], ["26"])
        self._board_row = kit.box("dd-row", kit.html("dd-caption", "Cases"), self._boards.root)
        self._banker = kit.dropdown("Banker", choices.BANKERS)
        self._twist = kit.checkbox("The Banker's Wager", True)
        self._swap = kit.checkbox("Swap at the end", False)
        self._adviser = kit.checkbox("Adviser", False, self._set_adviser)
        self._no_swap = kit.html("dd-warning")
        self._deal_row = kit.box(
            "dd-row", self._banker, self._twist, self._swap, self._adviser, self._no_swap
        )
        self._war_rules = choices.WarRuleControls(kit, person=True)
        self._pack = kit.dropdown("Pack", choices.PACKS)
        self._seed = kit.text("Seed", placeholder="optional")
        self._name = kit.text("Name", placeholder="kept in your saves")
        self._name.add_class("dd-form")  # A form of its own, so that Enter here starts no game.
        self._named: deal.Game | None = None  # The game whose name that box shows, to correct.
        self._back = kit.button("Back to the game", lambda: host.play(self.game))
        self._claim = kit.button("Put my name on it", self._claim_game)
        self._forget = kit.button("Forget my files", self._forget_files)
        upload = kit.upload("a board, deck, quiz or saved game", host.open_file)
        start = kit.button("Start", self._start, "dd-main dd-submit")
        self.root = kit.box(
            "dd-screen dd-column dd-form dd-start",
            kit.html("", heading("ddlab", "Choose a game")),
            self._games.root,
            kit.box(
                "dd-launch",
                self._poster,
                kit.box("dd-row dd-centre", start, self._back, self._claim),
            ),
            self.message,
            kit.box(
                "dd-panel dd-column",
                self._board_row,
                self._deal_row,
                self._war_rules.root,
                kit.box("dd-row", self._name, self._pack, self._seed, upload, self._forget),
                self._files,
            ),
            self._recent.root,
        )

    def still(self) -> str:
        return "ddlab's start screen: Deal or No Deal, War, Full War, or Be the banker."

    def welcome(self, game: AnyGame | None) -> None:
        """Get ready to be shown. `game` is the one that was being played."""
        self.game, self._notice = game, ""
        self._adviser.value = self._host.preferences.adviser
        if isinstance(game, deal.Game) and not self._name.value:
            self._name.value = game.name
        self._named = None if self._left_anothers_game else self.game
        self._recent.refresh()

    def sign(self, game: deal.Game) -> str:
        """Give the typed name to a game that is not someone else's, and say what was done."""
        name, old = checked_name(self._name.value), game.name
        is_corrected, self._named = game is self._named, None
        if name in ("", old):
            return ""
        if old and game.moves and not is_corrected:
            return f"This game is {old}'s. If it is yours, press Menu, then “Put my name on it”."
        game.name = name
        if not game.moves:
            return ""
        return f"This game is now saved as {name}'s" + (f", and no longer {old}'s." if old else ".")

    def take(self, file: Upload) -> None:
        """Have an uploaded board, quiz or deck ready for the next game."""
        if isinstance(file, war.Deck):
            self._deck = file
            if file.pack not in choices.PACKS.values():
                own = choices.pack_in_words(file.pack), file.pack
                self._pack.options = [*choices.PACKS.items(), own]
            self._pack.value = file.pack
            is_full = self._chosen == FULL_WAR or isinstance(self.game, war.FullGame)
            self._games.choose([FULL_WAR if is_full and self._chosen != WAR else WAR])
        elif isinstance(file, deal.Rules):
            self._rules = file
            self._boards.choose([OWN_BOARD])
            self._games.choose([BANKER if self._chosen == BANKER else DEAL])
        else:
            self._host.preferences.quiz, self._twist.value = file, True
            self._games.choose([DEAL])

    def announce(self, notice: str) -> None:
        self._notice = notice
        self.run(lambda: None)

    @property
    def is_at_war(self) -> bool:
        return self._chosen in (WAR, FULL_WAR)

    @property
    def player(self) -> str:
        return str(self._name.value).strip()

    @property
    def pack(self) -> war.Pack:
        pack: war.Pack = self._pack.value
        return pack

    @property
    def _own_deck(self) -> war.Deck | None:
        """The uploaded deck, while its pack is the chosen one."""
        return self._deck if self._deck and self._deck.pack == self.pack else None

    @property
    def _chosen(self) -> str:
        return self._games.chosen[0]

    def _set_adviser(self) -> None:
        self._host.preferences.adviser = self._adviser.value

    @property
    def _left_anothers_game(self) -> bool:
        typed = " ".join(self.player.split())
        return isinstance(self.game, deal.Game) and self.game.name not in ("", typed)

    def _claim_game(self) -> None:
        self._named = self.game
        self._host.play(self.game)

    def _forget_files(self) -> None:
        self._rules = self._deck = self._host.preferences.quiz = None
        if self._boards.chosen == [OWN_BOARD]:
            self._boards.choose(["26"])

    def _board(self) -> deal.Rules:
        (name,) = self._boards.chosen
        own = self._rules if name == OWN_BOARD else None
        return own or choices.evaluated(choices.BOARDS[name])

    def _deal_rules(self) -> deal.Rules:
        return replace(self._board(), twist=self._twist.value, swap=self._swap.value)

    def _start(self) -> None:
        seed, name = typed_seed(self._seed.value), self._name.value
        has_luck = self._chosen == FULL_WAR and has_chance(self._war_rules.rules())
        if seed is not None and self.is_at_war and self._own_deck and not has_luck:
            raise DdlabError(
                "Your deck leaves nothing for a seed to decide. Empty the Seed box to play your "
                "deck, or press Forget my files to shuffle with that seed."
            )
        game: AnyGame
        if self._chosen == DEAL:
            banker = choices.evaluated(self._banker.value)
            quiz = self._host.preferences.quiz if self._twist.value else None
            game = deal.Game(self._deal_rules(), banker=banker, seed=seed, quiz=quiz, name=name)
        elif self._chosen == BANKER:
            game = deal.Game(self._board(), banker="person", seed=seed, name=name)
        elif self._chosen == WAR:
            game = war.Game(self._own_deck or war.Deck.shuffled(seed, pack=self.pack))
        else:
            game = war.FullGame(self._own_deck, self._war_rules.rules(), seed=seed, pack=self.pack)
        self._host.play(game)

    def paint(self) -> None:
        has_files: object
        if self.is_at_war:
            names = "AS", "KH", "joker" if self.pack.jokers else "7C"
            picture = "".join(card_pictures.face(war.Card(name)) for name in names)
            notes, has_files = self._war_notes(), self._deck
        else:
            picture = briefcase(7) + briefcase("?", gold=True) + briefcase(16)
            notes, has_files = self._deal_notes(), self._rules or self._host.preferences.quiz
        blurb = tag("", _BLURBS[self._chosen].format(plays=len(self.pack) // 2), "p")
        self._poster.value = (
            f'<div class="dd-poster"><div class="dd-fan">{picture}</div>{blurb}</div>'
        )
        said = " ".join([*notes, self._notice]).strip()
        self._files.value = (
            tag("dd-pass", said) if said else tag("", "The same seed gives the same game.")
        )
        self._no_swap.value = swap_warning(self._deal_rules())
        show(self._no_swap, self._no_swap.value)
        self._boards.offer(OWN_BOARD, self._rules)
        self._recent.paint()
        show(self._back, self.game)
        show(self._claim, self._name.value and self._left_anothers_game and not self._named)
        show(self._forget, has_files)
        show(self._board_row, not self.is_at_war)
        show(self._pack, self.is_at_war)
        show(self._deal_row, self._chosen == DEAL)
        show(self._war_rules.root, self._chosen == FULL_WAR)

    def _deal_notes(self) -> list[str]:
        notes, rules, quiz = [], self._deal_rules(), self._host.preferences.quiz
        if self._boards.chosen == [OWN_BOARD]:
            notes.append(_preview(rules))
        if self._chosen == DEAL and quiz:
            needs = "" if rules.twist else ", but only the Banker's Wager asks them"
            size = f"with {counted(len(quiz), 'question')}{needs}."
            if isinstance(self.game, deal.Game) and self.game.record.quiz != quiz:
                notes.append(f"Start begins a new game on your quiz, {size}")
                notes.append("The game that you left does not use it.")
            else:
                notes.append(f"Your quiz is ready, {size}")
        return notes

    def _war_notes(self) -> list[str]:
        if self._deck is None:
            return []
        if self._own_deck is None:
            return [f"Your deck of {len(self._deck)} cards is of another pack, so it is set aside."]
        notes = [f"Your deck is ready: it starts {self._deck[0]} {self._deck[1]}."]
        if self._chosen == FULL_WAR and has_chance(self._war_rules.rules()):
            notes.append(
                "These rules leave more to chance, so the same game needs the same seed too."
            )
        return notes


def _preview(rules: deal.Rules) -> str:
    """Enough of an uploaded board to notice a slip in its file."""
    lowest, top = (money(rules.amounts[end], rules.currency) for end in (0, -1))
    title = f"{rules.title}, with " if rules.title else ""
    shut, counts = rules.cases - sum(rules.schedule), ", ".join(map(str, rules.schedule))
    left = f", which leaves {shut} of its {rules.cases} cases shut at the end" if shut > 1 else ""
    schedule = rules.note or f"Its rounds open {counts}{left}."
    return f"Your board is ready: {title}{rules.cases} cases, from {lowest} to {top}. {schedule}"
