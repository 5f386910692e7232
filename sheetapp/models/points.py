"""One level's points of one kind, such as its skill ranks, with a row for each place that they can go."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.table import Cell, Column, Table, Tone
from sheetapp.rules.allocation import Allocation

NAME, POINTS, TOTAL = range(3)
_COLUMNS = (Column("", 8, 1), Column("This level", 5, centered=True), Column("So far", 3.5, centered=True))


def point_cell(allocation: Allocation, key: str, quiet: bool = False) -> Cell:
    """The points that count, and beside them, struck out, any that do not."""
    spent, legal = allocation.spent.get(key, 0), allocation.counted.get(key, 0)
    steps = (bool(spent), not allocation.refusal(key))
    tip = f"{allocation.names[key]}: {allocation.totals.get(key, 0)} in all by level {allocation.level}."
    if spent != legal:
        why = next(problem.message for problem in allocation.problems() if problem.path[-1] == key)
        return Cell(str(legal or ""), "error", why, True, struck=str(spent - legal), steps=steps)
    tone: Tone = "dim" if quiet or not spent else "text"
    return Cell(str(spent), tone, tip, bool(spent), steps=steps)


class PointTable(Table[str]):
    def __init__(self, document: CharacterDocument, ask: Callable[[], Allocation], parent: QObject | None) -> None:
        super().__init__(parent, _COLUMNS)
        self._document, self._ask = document, ask
        self.filter("")

    def filter(self, text: str) -> None:
        self.show([key for key, name in self._ask().names.items() if text.strip().casefold() in name.casefold()])

    def make_cell(self, row: str, column: int) -> Cell:
        allocation = self._ask()
        if column == POINTS:
            return point_cell(allocation, row)
        if column == NAME:
            return Cell(allocation.names[row])
        return Cell(str(allocation.totals.get(row, 0)), "dim")

    def step(self, row: str, column: int, step: int) -> str:
        refusal = self._document.move_point(self._ask(), row, step)
        self.show(self.rows)
        return refusal

    def hint(self, row: int, column: int, step: int = 1) -> str:
        return self._document.preview_point(self._ask(), self.rows[row], step)
