"""Shows a study's findings: their settings, charts, table, games to watch and code."""

import functools
from typing import Any

from ddlab._core.errors import DdlabError
from ddlab._text.safe_csv import csv_text
from ddlab._widgets.common.choices import evaluated
from ddlab._widgets.common.frame import Frame
from ddlab._widgets.common.kit import Kit, show, table, tag
from ddlab._widgets.lab.pictures import pictures
from ddlab._widgets.lab.study import Findings
from ddlab._widgets.war.board import WarBoard

_MOST_NOTABLE = 3


class ResultsPanel:
    def __init__(self, kit: Kit) -> None:
        self.findings: Findings | None = None
        self._watching: Frame | None = None
        self._summary, self._table = kit.html(), kit.html("dd-long")
        self._code, self._game_code = kit.html("dd-panel dd-code"), kit.html("dd-panel")
        self._notable = [
            kit.box(
                "dd-row dd-notable",
                kit.button("", functools.partial(self._watch, place)),
                kit.html(),
            )
            for place in range(_MOST_NOTABLE)
        ]
        self._board_holder = kit.box("dd-column dd-hidden")
        self.root = kit.box(
            "dd-column dd-results dd-hidden",
            self._summary,
            self._table,
            kit.box("dd-row", kit.download("Download CSV", self._csv)),
            *self._notable,
            self._board_holder,
            self._code,
        )

    @property
    def game(self) -> Any:
        """The game that is being watched, or None."""
        return self._watching and self._watching.game

    def clear(self) -> None:
        self.findings = None
        self._stop_watching()
        show(self.root, False)

    def present(self, findings: Findings) -> None:
        self._summary.value = (
            tag("dd-settings-used", f"{findings.settings}: {findings.headline}")
            + "".join(tag("dd-caveat", note) for note in findings.notes)
            + pictures(findings.script.charts)
        )
        self._table.value = table(findings.shown.columns, findings.shown.itertuples(index=False))
        self._code.value = code_panel("The same in Python", str(findings.script))
        for row, game in zip(self._notable, findings.notable, strict=False):
            button, detail = row.children
            button.description, detail.value = f"Watch the {game.name}", tag("", game.detail)
        for place, row in enumerate(self._notable):
            show(row, place < len(findings.notable))
        self.findings = findings
        show(self.root, True)

    def _current(self) -> Findings:
        if self.findings is None:  # The click was on its way when a setting changed.
            raise DdlabError("There are no results for these settings yet.")
        return self.findings

    def _csv(self) -> tuple[str, str]:
        # The byte-order mark makes Excel read the file as UTF-8.
        return "ddlab-results.csv", f"\ufeff{csv_text(self._current().labelled_table())}"

    def _watch(self, place: int) -> None:
        game = self._current().notable[place]
        self._stop_watching()
        self._watching = Frame()
        self._watching.show(WarBoard(self._watching, evaluated(game.code), None))
        self._game_code.value = code_panel(
            f"To play the {game.name} again",
            f"import ddlab\nddlab.play({game.code.replace('war.', 'ddlab.war.')})",
        )
        self._board_holder.children = (self._watching.root, self._game_code)
        show(self._board_holder, True)

    def _stop_watching(self) -> None:
        if self._watching is not None:
            self._board_holder.children = ()
            show(self._board_holder, False)
            self._watching.close()
            self._watching = None


def code_panel(caption: str, code: str) -> str:
    return tag("dd-caption", caption) + tag("", code, "pre")
