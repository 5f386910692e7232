"""Things that are used up one at a time: pools, and a turn's actions."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.stats import Stat

NAME, LEFT = range(2)


class Counter(NamedTuple):
    id: str
    name: str
    left: int
    size: int
    spent: int
    can_spend: bool
    tip: Stat | str = ""


class CounterTable(Table[Counter]):
    def __init__(self, store: Callable[[str, str, int], None], parent: QObject | None = None) -> None:
        """`store` takes a label for the step, a counter's id, and how many are now spent."""
        super().__init__(parent, (Column("Name", 5, 1), Column("Left", 4.4, centered=True), Column("Of", 2.8)))
        self._store = store

    def make_cell(self, row: Counter, column: int) -> Cell:
        if column == LEFT:
            return Cell(
                str(row.left), "text" if row.left else "dim", row.tip, True, steps=(row.can_spend, row.spent > 0)
            )
        return Cell(row.name, tip=row.tip) if column == NAME else Cell(f"of {row.size}", "dim", row.tip)

    def step(self, row: Counter, column: int, step: int) -> str:
        if step < 0 and not row.can_spend:
            return f"{row.name}: none left."
        if step > 0 and not row.spent:
            return f"{row.name}: none was spent."
        self._store(f"{'Spend' if step < 0 else 'Regain'} {row.name}", row.id, row.spent - step)
        return ""
