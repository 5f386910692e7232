"""Lists a file's earlier versions, and opens one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sheetapp.errors import InputError
from sheetapp.files.history import Version, open_version, versions
from sheetapp.files.stored import Stored
from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.character import Character
from sheetapp.rules.names import counted
from sheetapp.ui.dialogs.prompts import CANCEL, Dialog, reporting
from sheetapp.ui.widgets.controls import label
from sheetapp.ui.widgets.grid import Grid


class VersionTable(Table[Version]):
    def __init__(self, path: Path) -> None:
        super().__init__(None, (Column("Saved", 11), Column("Holds", 8, 1)))
        self._path = path
        self.show(versions(path))

    def make_cell(self, row: Version, column: int) -> Cell:
        if column == 0:
            return Cell(f"{row.saved:%Y-%m-%d  %H:%M:%S}")
        try:
            value = open_version(row, self._path)
        except InputError as error:
            return Cell("Cannot be opened", "error", str(error))
        size = f"level {value.level}" if isinstance(value, Character) else counted(len(value.members), "member")
        return Cell(value.title, note=size)


class VersionsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, restore: Callable[[Stored], None]) -> None:
        super().__init__(parent, f"Earlier versions of {path.name}")
        self._path, self._restore, self._versions = path, restore, VersionTable(path)
        self.grid = Grid(self._versions, "Versions", whole_rows=True, empty="None yet. Each save keeps one.")
        self.grid.keeps_mark = True
        about = label(
            "Restoring is a step that you can undo. The file stays as it is until you save.", "dim", wrap=True
        )
        self.arrange([about, (self.grid, 1)], {"Restore": self._finish, CANCEL: self.reject}, 32, 26)
        self.buttons["Restore"].setEnabled(bool(self._versions.rows))
        self.grid.go_to(min(1, len(self._versions.rows) - 1))

    def _finish(self) -> None:
        with reporting(self, "This version cannot be opened"):
            self._restore(open_version(self._versions.rows[self.grid.current_row or 0], self._path))
            self.accept()
