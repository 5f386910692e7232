"""Asks for the save totals to reach at a level."""

from PySide6.QtWidgets import QFormLayout, QWidget

from sheetapp.errors import InputError
from sheetapp.models.character_document import CharacterDocument
from sheetapp.rules.character import resting
from sheetapp.rules.fill import reach_totals
from sheetapp.ui.dialogs.prompts import CANCEL, Dialog
from sheetapp.ui.widgets.controls import SpinBox, label


class ReachDialog(Dialog):
    def __init__(self, parent: QWidget, document: CharacterDocument) -> None:
        super().__init__(parent, "Reach save totals")
        self._document, sheet = document, document.sheet
        self.level = SpinBox("By level", 1, sheet.system.max_level, sheet.character.level)
        self.totals = {key: SpinBox(save.name, -99, 999, signed=True) for key, save in sheet.rulebook.saves.items()}
        self.verdict = label("", "error", wrap=True)
        self.verdict.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        form = QFormLayout()
        for box in (self.level, *self.totals.values()):
            form.addRow(box.accessibleName(), box)
        there = sheet.system.derive(resting(sheet.character))
        for key, box in self.totals.items():
            box.setValue(there.stats[f"save.{key}"].total)
        about = label("Spends just the open points needed for at least these totals.", "dim", wrap=True)
        self.arrange([about, form, self.verdict], {"Fill": self._fill, CANCEL: self.reject}, 24)

    def _fill(self) -> None:
        totals = {key: box.value() for key, box in self.totals.items()}
        try:
            self._document.apply("Fill save points", reach_totals(self._document.sheet, totals, self.level.value()))
        except InputError as error:
            self.verdict.setText(str(error))
        else:
            self.accept()
