"""Editors for what does not fit a cell of the level grid."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.points import POINTS, PointTable
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.questions import Question
from sheetapp.ui.widgets.controls import button, label
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.grid import STEP_KEYS
from sheetapp.ui.widgets.layouts import STRETCH, column, row
from sheetapp.ui.widgets.notices import dismiss_callout
from sheetapp.ui.widgets.popup import ListPopup, Popup

_KEY_STEPS = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}


class PointsPopup(ListPopup):
    def __init__(self, parent: QWidget, document: CharacterDocument, ask: Callable[[], Allocation]) -> None:
        self._points = PointTable(document, ask, None)
        super().__init__(parent, ask().label, self._points, header=True)
        self._ask = ask
        self.filter.setPlaceholderText("Type to filter · Enter or + adds · − takes back")
        self.filter.textChanged.connect(self._filter)
        self.grid.hinted.connect(self.detail.setText)
        document.changed.connect(self._count)
        self._count()

    def open_beside(self, anchor: QWidget, area: QRect) -> None:
        self.open_at(anchor, area, 23, 13 + 1.55 * min(len(self._points.rows), 12))
        self.grid.go_to(0, POINTS)

    def takes_key(self, event: QKeyEvent) -> bool:
        step, at = STEP_KEYS.get(event.text()) or _KEY_STEPS.get(Qt.Key(event.key())), self.grid.current_row
        if not step:
            return super().takes_key(event)
        dismiss_callout(self)
        if at is not None:
            self.grid.nudge(at, POINTS, step)
            self.filter.selectAll()
        return True

    def _filter(self, text: str) -> None:
        self._points.filter(text)
        self.grid.go_to(0, POINTS)

    def _count(self) -> None:
        points = self._ask()
        self.title.setText(f"{points.label}, level {points.level}: {points.left} of {points.budget} left")


class ExtrasPopup(Popup):
    """The questions of a level that have no column."""

    def __init__(
        self, parent: QWidget, document: CharacterDocument, level: int, ask: Callable[[], Sequence[Question]]
    ) -> None:
        super().__init__(parent, f"Level {level}")
        self._ask, self.form = ask, Form(document, spell_out=True)
        self.setLayout(
            column(
                label(f"Level {level}", "title"),
                self.form,
                row(STRETCH, button("Done", self.close, "quiet")),
                margin=12,
            )
        )
        document.changed.connect(self._refresh)
        self._refresh()

    def open_beside(self, anchor: QWidget, area: QRect) -> None:
        self.open_at(anchor, area, 23)
        self.form.focus_on()

    def _refresh(self) -> None:
        self.form.ask(self._ask())
