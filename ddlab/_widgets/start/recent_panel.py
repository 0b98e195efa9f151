"""The start screen's row of recent games."""

from collections.abc import Callable

from ddlab._text import saves
from ddlab._text.words import counted
from ddlab._widgets.common.kit import Kit, show, tag
from ddlab._widgets.start.recent import RecentGame, RecentGames
from ddlab.deal._engine.record import checked_name


class RecentPanel:
    def __init__(self, kit: Kit, recent: RecentGames, reopen: Callable[[RecentGame], None]) -> None:
        self._recent, self._reopen = recent, reopen
        self._list = kit.dropdown("Recent games", {})
        self._open = kit.button("Resume", self._open_chosen, "dd-main")
        download = kit.download("Download all", self._bundle)
        self._forget = kit.button("Forget mine", self._ask_or_forget)
        self._row = kit.box("dd-row dd-recent", self._list, self._open, download, self._forget)
        self._note = kit.html("dd-note")
        self._to_say = ""
        self._to_forget: list[RecentGame] = []  # Asked about, and awaiting a second press.
        words = "These games cannot be kept on this computer. Download them before you leave."
        self._warning = kit.html("", tag("dd-note", words))
        self.root = kit.box("dd-panel dd-column", self._row, self._note, self._warning)

    def refresh(self) -> None:
        """List the games afresh, and choose the latest that is unfinished."""
        games = self._recent.newest_first()
        # Numbered, since a list cannot hold two games that read the same.
        self._list.options = [(f"{k}. {each.in_words()}", each) for k, each in enumerate(games, 1)]
        if games:
            self._list.value = next((each for each in games if not each.summary.is_over), games[0])

    def _open_chosen(self) -> None:
        if self._list.value is not None:
            self._reopen(self._list.value)

    def _bundle(self) -> tuple[str, str]:
        mine, self._to_forget = self._recent.mine(), []
        text = saves.bundled((each.text for each in mine), checked_name(self._recent.player()))
        if others := len(self._recent.newest_first()) - len(mine):
            yours = counted(len(mine), "game")
            self._to_say = f"Downloaded your {yours}, and left out {others} not in your Name."
        return "ddlab-games.json", text

    def _ask_or_forget(self) -> None:
        mine = self._recent.mine()
        if mine == self._to_forget:
            self._recent.forget(mine)
            self.refresh()
            self._to_say = (
                "Your games are deleted. Open a file brings back any that you downloaded."
            )
        else:
            self._to_forget = mine
            self._to_say = (
                f"Press again to delete your {counted(len(mine), 'game')} from this computer."
            )

    def paint(self) -> None:
        if not self._to_say:
            self._to_forget = []
        self._note.value, self._to_say = self._to_say, ""
        show(self._note, self._note.value)
        shelf, chosen = self._recent.shelf, self._list.value
        show(self._row, self._list.options)
        show(self.root, self._list.options or self._note.value)
        if chosen is not None:
            self._open.description = "Reopen" if chosen.summary.is_over else "Resume"
        show(self._warning, shelf.folder and not shelf.works)
