"""The list of errors and to-dos."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.questions import Problem
from sheetapp.ui.widgets.controls import heading, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import GAP, column

KIND, MESSAGE, REMOVE = range(3)


class ProblemTable(Table[Problem]):
    def make_cell(self, row: Problem, column: int) -> Cell:
        if column == KIND:
            return Cell("Error" if row.severity == "error" else "To do", row.severity, row.text, bold=True)
        if column == MESSAGE:
            return Cell(row.text, tip=row.text)
        return Cell(icon="close", tip="Remove this from the character") if row.removable else Cell()


class ProblemsCard(QFrame):
    chosen = Signal(object)

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__()
        self._document = document
        self.table = ProblemTable(self, (Column("Kind", 3.2), Column("Problem", 4, 1), Column("Remove", 1.6)))
        self.grid = Grid(
            self.table,
            "Errors and to-dos",
            header=False,
            whole_rows=True,
            empty="Nothing to do, and no rule is broken.",
        )
        title = heading("Errors and to-dos")
        title.setContentsMargins(6, 2, 0, 2)
        styled(self, "card").setLayout(column(title, (self.grid, 1), gap=0, margin=GAP - 2))
        self.grid.chosen.connect(self._choose)
        self.grid.deleted.connect(self._remove)

    def refresh(self) -> None:
        self.table.show(self._document.sheet.problems)

    def _choose(self, at: int, across: int) -> None:
        if across == REMOVE and self.table.rows[at].removable:
            self._remove(at)
        else:
            self.chosen.emit(self.table.rows[at])

    def _remove(self, at: int) -> None:
        problem = self.table.rows[at]
        if problem.removable:
            self._document.answer("Remove an unknown entry", problem.path, None)
