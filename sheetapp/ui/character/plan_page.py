"""The character at any level, and its saves across them all. Nothing here changes the file."""

import math
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.progress import Progression, Series
from sheetapp.models.stat_lists import Row, StatTable, every_list, holdings, with_headings
from sheetapp.models.table import Cell, Column
from sheetapp.rules.character import resting
from sheetapp.rules.sheet import Sheet, StatList
from sheetapp.ui.widgets.charts import Chart
from sheetapp.ui.widgets.controls import ElidedLabel, SpinBox, button, heading, label, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import card, column, row
from sheetapp.ui.widgets.live import Live

_NOW = 2
_CHART_STEP = 10


class ComparisonTable(StatTable):
    """A sheet's numbers at another level, beside those of now."""

    def compare(self, viewed: Sheet, now: Sheet) -> None:
        scores = StatList("Abilities", tuple(f"score.{key}" for key in viewed.rulebook.abilities))
        first, *rest = every_list(viewed)
        tiled = StatList(first.title, tuple(dict.fromkeys((*first.stats, "hp"))))
        self._sheet, self._resting = viewed, now
        self.show([*with_headings([tiled, scores, *rest]), *holdings(viewed)], _COLUMNS)

    def make_cell(self, row: Row, column: int) -> Cell:
        if column != _NOW:
            return super().make_cell(row, column)
        stat = self._resting.stats.get(row) if isinstance(row, str) else None
        return Cell(stat.text, "dim", stat) if stat else Cell()


_COLUMNS = (Column("", 6, 1), Column("Viewed", 3.8, centered=True), Column("Now", 3.2, centered=True))


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PlanPage(Live):
    print_wanted = Signal(int)

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document = document
        self._progression = Progression(self)
        self._progression.charted.connect(self._plot)
        self.level = SpinBox("Level to view", 1, document.sheet.system.max_level, document.value.level)
        slider = styled(_Slider(Qt.Orientation.Horizontal), name="Level to view")
        slider.setRange(1, self.level.maximum())
        slider.setValue(self.level.value())
        self._about = ElidedLabel("dim")
        self.print_button = button("Print this level…", lambda: self.print_wanted.emit(self.level.value()))
        self.table = ComparisonTable(document.sheet)
        self.charts: dict[str, Chart] = {}
        self._chart_layout = column()
        top = row(label("View at level"), self.level, (slider, 2), (self._about, 3), self.print_button, gap=12)
        numbers = card(Grid(self.table, "Numbers at the viewed level", whole_rows=True), margin=6)
        self.setLayout(column(card(top), (row((self._chart_layout, 3), (numbers, 2)), 1)))
        slider.valueChanged.connect(self.level.setValue)
        self.level.valueChanged.connect(slider.setValue)
        self.level.valueChanged.connect(self.invalidate)

    def refresh(self) -> None:
        document, level = self._document, self.level.value()
        viewed = document.sheet.system.at_level(resting(document.value), level)
        self.table.compare(viewed, document.resting)
        unmade = sum(problem.severity == "todo" for problem in viewed.problems)
        advice = f"{unmade} choices not made" * bool(unmade)
        self._about.set_line(" · ".join(filter(None, (viewed.summary, advice))))
        last = min(self.level.maximum(), _CHART_STEP * math.ceil(max(level, len(document.sheet.levels)) / _CHART_STEP))
        self._progression.follow(document.value, last)
        self._plot()

    def _plot(self) -> None:
        for title, series in self._progression.series.items():
            if title not in self.charts:
                self.charts[title] = Chart(f"{title} by level")
                self._chart_layout.addWidget(card(heading(f"{title} by level"), (self.charts[title], 1), margin=10), 1)
            level = min(self.level.value(), len(series[0].values))
            self.charts[title].plot(series, 1, level, partial(_caption, series))


def _caption(lines: list[Series], level: int) -> str:
    return f"Level {level}: " + ", ".join(f"{line.name} {line.values[level - 1]:g}" for line in lines)
