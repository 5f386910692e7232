"""What an empty window shows: the ways to start."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from sheetapp.bundled import resource
from sheetapp.models.table import Cell, Column, Lines
from sheetapp.rules.names import title
from sheetapp.systems import GAMES
from sheetapp.ui.filing import Filing
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.widgets.controls import button, heading, icon, label, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, Sized, card, column, holder, row, scrolling


def samples(game: str) -> dict[str, Path]:
    """By the character's first name."""
    return {title(path.stem.removeprefix(f"{game}-")): path for path in sorted(resource("samples").glob(f"{game}-*"))}


class Welcome(QFrame):
    def __init__(self, filing: Filing, preferences: Preferences) -> None:
        super().__init__()
        self._filing, self._preferences = filing, preferences
        self._recent: list[Path] = []
        mark = label()
        mark.setPixmap(icon("app").pixmap(72))
        words = column(
            label("Sheetapp", "banner"),
            label("Build a character, see the odds, roll, and print a sheet to be proud of.", "dim"),
            gap=0,
        )
        games = row(*((self._game(key), 1) for key in GAMES), gap=12)
        others = column(
            button("Open a file…", filing.choose_files),
            button("New party, for a GM", filing.new_party),
            button("Import a roster…", filing.import_roster),
            button("Print blank sheets…", filing.print_blank),
            STRETCH,
        )
        self.recent = Grid(
            Lines(self, (Column("File", 8, 1),)),
            "Recent files",
            header=False,
            whole_rows=True,
            empty="Files that you open or save are listed here.",
        )
        self.recent.setMinimumHeight(self.fontMetrics().height() * 9)
        self.recent.chosen.connect(lambda at: filing.open(self._recent[at]))
        lower = row(
            (card(heading("Recent files"), (self.recent, 1), margin=14), 2),
            (card(heading("More"), others, gap=8, margin=14), 1),
            gap=12,
        )
        page = Sized(56, column(row(mark, words, STRETCH, gap=16), games, lower, gap=18))
        self.setLayout(column(scrolling(holder(column(STRETCH, row(STRETCH, page, STRETCH), STRETCH, margin=12)))))

    def showEvent(self, event: QShowEvent) -> None:
        self._recent = self._preferences.recent
        self.recent.table.show(
            [(Cell(path.stem, tip=str(path), bold=True, note=str(path.parent)),) for path in self._recent]
        )

    def _game(self, key: str) -> QWidget:
        game = GAMES[key]
        pitch = label(game.pitch, "dim", wrap=True)
        pitch.setAlignment(Qt.AlignmentFlag.AlignTop)
        new = styled(
            button("New character", partial(self._filing.new_character, key), "primary"),
            name=f"New {game.title} character",
        )
        tries = (
            button(name, partial(self._filing.open_sample, path), "quiet", f"Open a copy of {name}")
            for name, path in samples(key).items()
        )
        return card(
            label(game.title, "figure"),
            (pitch, 1),
            new,
            row(label("Samples", "dim"), *tries, STRETCH, gap=2),
            gap=8,
            margin=14,
        )
