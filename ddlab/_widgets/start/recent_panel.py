"""The start screen's row of recent games."""

from collections.abc import Callable

from ddlab._widgets.common.kit import Kit, show, tag
from ddlab._widgets.start.recent import Entry, Recent, in_words, is_over


class RecentPanel:
    def __init__(self, kit: Kit, recent: Recent, reopen: Callable[[Entry], None]) -> None:
        self._recent, self._reopen = recent, reopen
        self._entries: list[Entry] = []
        self._list = kit.dropdown("Recent games", {})
        self._open = kit.button("Resume", self._open_chosen, "dd-main")
        download = kit.download("Download all", lambda: ("ddlab-games.json", recent.bundle()))
        self._row = kit.box("dd-row dd-recent", self._list, self._open, download)
        self._warning = kit.html()
        self.root = kit.box("dd-panel dd-column", self._row, self._warning)

    def refresh(self) -> None:
        """List the games afresh, and choose the latest that is unfinished."""
        self._entries = self._recent.entries()
        # Numbered, since a list cannot hold two games that read the same.
        self._list.options = [(f"{k + 1}. {in_words(e)}", k) for k, e in enumerate(self._entries)]
        if self._entries:
            self._list.value = next((k for k, e in enumerate(self._entries) if not is_over(e)), 0)

    def _open_chosen(self) -> None:
        if self._list.value is not None:
            self._reopen(self._entries[self._list.value])

    def paint(self) -> None:
        shelf, chosen = self._recent.shelf, self._list.value
        show(self.root, self._entries)
        if chosen is not None:
            self._open.description = "Reopen" if is_over(self._entries[chosen]) else "Resume"
        words = "These games cannot be kept on this computer. Download them before you leave."
        self._warning.value = tag("dd-note", words)
        show(self._warning, shelf.folder and not shelf.works)
