"""A list of sections at the side, and the chosen one beside it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QFrame

from sheetapp.models.table import Cell, Column, Lines
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import Sized, column, row
from sheetapp.ui.widgets.live import Builders, Deck


class Sections(QFrame):
    def __init__(self, name: str, builders: Builders) -> None:
        super().__init__()
        self._lines = Lines(self, (Column("Section", 5, 1), Column("Entries", 2, centered=True)))
        self.list = Grid(self._lines, name, header=False, whole_rows=True)
        self.list.keeps_mark = True
        self._deck = Deck(builders, self.list)
        self.setLayout(row(Sized(11, column(self.list, margin=6), "card"), (self._deck, 1)))
        self.show_counts({})
        self.list.moved.connect(self._turn)
        self.list.go_to(0)

    def show_counts(self, counts: Mapping[str, int]) -> None:
        self._lines.show([(Cell(title), Cell(str(counts.get(title) or ""), "dim")) for title in self._deck.keys])

    def open(self, title: str) -> Any:
        self.list.go_to(self._deck.keys.index(title))
        return self._deck.current

    def _turn(self) -> None:
        self._deck.turn_to(self.list.current_row or 0)
