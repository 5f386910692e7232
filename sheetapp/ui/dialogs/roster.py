"""Importing a spreadsheet of pregenerated characters."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from sheetapp.files import stored
from sheetapp.files.rosters import Imported, import_roster
from sheetapp.rules.names import counted
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.dialogs.task import Task
from sheetapp.ui.widgets.controls import LineEdit, button, check_box, label, meter
from sheetapp.ui.widgets.layouts import row

ROSTER_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
IMPORT = "Import"


class RosterDialog(prompts.Dialog):
    def __init__(self, parent: QWidget, roster: Path, take: Callable[[list[Path]], None]) -> None:
        """`take` is given the new files, to put in a party."""
        super().__init__(parent, f"Import {roster.name}")
        self._roster, self._take, self._busy = roster, take, False
        self.folder, self.rules = LineEdit("Folder for the new files"), LineEdit("House rules file", "None")
        self.folder.setText(str(roster.with_name(f"{roster.stem} characters")))
        self.keep_others = check_box(
            "Put other columns into each character's notes (players will see them)", lambda: None
        )
        self._progress = meter("Importing")
        form = QFormLayout()
        form.addRow("Into folder", row(self.folder, button("Choose…", self._choose_folder)))
        form.addRow("House rules", row(self.rules, button("Choose…", self._choose_rules)))
        about = label(
            "Each row becomes a character file, and joins the party. No file is written over.", "dim", wrap=True
        )
        self.arrange(
            [about, form, self.keep_others, self._progress], {IMPORT: self._import, prompts.CANCEL: self.reject}, 38
        )
        self._progress.hide()

    def reject(self) -> None:
        if not self._busy:
            super().reject()

    def _choose_folder(self) -> None:
        if chosen := prompts.folder(self, "Folder for the new files"):
            self.folder.setText(str(chosen))

    def _choose_rules(self) -> None:
        for chosen in prompts.files_to_open(self, "House rules", "House rules", [stored.RULES_SUFFIX], many=False):
            self.rules.setText(str(chosen))

    def _import(self) -> None:
        folder, rules = (
            self._roster.parent / Path(box.text().strip()).expanduser() for box in (self.folder, self.rules)
        )
        task = Task(
            partial(
                _work, self._roster, folder, rules if self.rules.text().strip() else None, self.keep_others.isChecked()
            )
        )
        task.succeeded.connect(self._finish)
        task.failed.connect(self._fail)
        self._set_busy(True)
        task.start()

    def _set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._progress.setVisible(busy)
        for shown in self.buttons.values():
            shown.setEnabled(not busy)

    def _finish(self, imported: Imported) -> None:
        self._set_busy(False)
        others = "Columns put into the notes" if self.keep_others.isChecked() else "Columns skipped"
        lists = {
            "Not imported": imported.rejected,
            others: imported.skipped_columns,
            "New files": map(str, imported.written),
        }
        prompts.review(self, f"Imported {counted(len(imported.written), 'character')}", lists)
        if imported.written:
            self._take(imported.written)
        self.accept()

    def _fail(self, error: Exception) -> None:
        self._set_busy(False)
        with prompts.reporting(self, "Nothing was imported"):
            raise error


def _work(roster: Path, folder: Path, rules: Path | None, keep_others: bool, task: Task) -> Imported:
    return import_roster(roster, folder, stored.load_rules(rules) if rules else None, keep_others)
