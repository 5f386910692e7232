"""Each number before and after a level-up, for bringing a paper sheet up to date."""

from PySide6.QtWidgets import QApplication

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.changes import Change, changes
from sheetapp.rules.character import resting
from sheetapp.ui.widgets.controls import SpinBox, button, heading, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import GAP, STRETCH, column, row
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.notices import say


class ChangeTable(Table[Change]):
    def __init__(self) -> None:
        super().__init__(None, (Column("Number", 4, 1), Column("Before", 3.8, centered=True), Column("After", 4.6)))

    def make_cell(self, row: Change, column: int) -> Cell:
        cells = (Cell(row.name), Cell(row.before, "dim"), Cell(f"→ {row.after}", bold=True))
        return cells[column]._replace(tip=str(row))


class WhatChanged(Live):
    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document, self._risen = document, (0, 0)
        self.table = ChangeTable()
        self.since = SpinBox("Changes since level", 1, document.sheet.system.max_level)
        copy, close = button("Copy", self._copy, "quiet"), button("Hide", self._dismiss, "quiet")
        self.grid = Grid(self.table, "What changed", header=False, whole_rows=True, empty="No number changed.")
        top = row(heading("Changed since level"), self.since, STRETCH, copy, close, gap=4)
        top.setContentsMargins(6, 0, 0, 0)
        styled(self, "card").setLayout(column(top, (self.grid, 1), gap=0, margin=GAP - 2))
        self.since.valueChanged.connect(self.invalidate)

    def refresh(self) -> None:
        document = self._document
        if self._risen != (risen := (document.risen_from or 1, document.value.level)):
            self._risen = risen
            self.since.show_value(risen[0])
        before = document.sheet.system.at_level(resting(document.value), self.since.value())
        self.table.show(changes(before, document.resting))

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(map(str, self.table.rows)))
        say(self, "The changes are copied.")

    def _dismiss(self) -> None:
        self._document.risen_from = None
        self.hide()
