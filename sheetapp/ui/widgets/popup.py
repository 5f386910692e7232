"""Small windows that open beside a control and close on Escape, Enter or a click elsewhere."""

from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from sheetapp.models.table import Table
from sheetapp.ui.widgets.controls import LineEdit, button, label, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import GAP, column, row, tab_as_laid_out

_LIST_KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
)


class Popup(QFrame):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        styled(self, "popup", name).setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_as_laid_out(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()
        else:
            super().keyPressEvent(event)

    def open_at(self, anchor: QWidget, area: QRect, lines_wide: float, lines_high: float = 0) -> None:
        """Under an area of the anchor, or beside it if there is no room, and always inside the screen."""
        line, screen = self.fontMetrics().height(), anchor.screen().availableGeometry()
        width = max(round(line * lines_wide), area.width())
        height = round(line * lines_high) or max(self.heightForWidth(width), self.sizeHint().height())
        self.resize(min(width, screen.width()), min(height, screen.height()))
        place = QRect(anchor.mapToGlobal(area.topLeft()), area.size())
        left, top = place.left(), place.bottom() + 2
        if top + self.height() > screen.bottom():
            left = (
                place.right() + 4 if place.right() + self.width() < screen.right() else place.left() - self.width() - 4
            )
            top = place.top()
        left = min(left, screen.right() + 1 - self.width())
        self.move(QPoint(max(screen.left(), left), max(screen.top(), min(top, screen.bottom() + 1 - self.height()))))
        self.show()

    def begin_with(self, typed: str) -> None:
        """The letter that opened it is the first of what is being typed."""
        if typed and isinstance(field := self.focusWidget(), LineEdit):
            field.selectAll()
            field.insert(typed)


class ListPopup(Popup):
    """A list that is filtered as one types. The keys that move in it work from the filter field."""

    def __init__(self, parent: QWidget, name: str, table: Table[Any], tall: bool = False, header: bool = False) -> None:
        super().__init__(parent, name)
        self.title = label(name, "title", wrap=True)
        self.filter = _Filter(self)
        self.grid = Grid(table, name, header=header, tall=tall, whole_rows=True, empty="Nothing matches.")
        self.grid.keeps_mark = True
        self.grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.detail = label("", "dim", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        done = button("Done", self.close, "quiet")
        self.setLayout(column(row((self.title, 1), done), self.filter, (self.grid, 1), self.detail, gap=6, margin=GAP))
        self.filter.setFocus()

    def takes_key(self, event: QKeyEvent) -> bool:
        """Acts on a key that is meant for the list rather than the filter."""
        if event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.grid, event)
            event.accept()
        return event.key() in _LIST_KEYS


class _Filter(LineEdit):
    def __init__(self, popup: ListPopup) -> None:
        super().__init__("Filter", "Type to filter")
        self._popup = popup

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._popup.takes_key(event):
            super().keyPressEvent(event)
