"""The view of every table: steps by click or key, says why one is stopped, and explains the cell at hand."""

from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from sheetapp.models.table import Index, Table
from sheetapp.models.timers import delayed
from sheetapp.ui.theme import ink
from sheetapp.ui.widgets.cell_delegate import CellDelegate, step_areas
from sheetapp.ui.widgets.controls import is_command, styled
from sheetapp.ui.widgets.notices import call_out, dismiss_callout, say, unsay

_HINT_MILLISECONDS = 90
_Hint = CellDelegate.EndEditHint
_STEPS_AFTER_EDITING = {_Hint.SubmitModelCache: 1, _Hint.EditNextItem: 1, _Hint.EditPreviousItem: -1}
_NOWHERE = (-1, -1, 0)
STEP_KEYS = {"+": 1, "=": 1, "-": -1, "−": -1}


class Grid(QTableView):
    chosen = Signal(int, int)
    """A cell was clicked, or Enter or Space was pressed on it."""
    typed = Signal(int, int, str)
    """A letter was typed on a cell that has no editor."""
    moved = Signal()
    """The current cell is another one."""
    deleted = Signal(int)
    hinted = Signal(str)
    examined = Signal(int, int)
    """The pointer or the keyboard has rested on a cell."""

    def __init__(
        self,
        table: Table[Any],
        name: str,
        header: bool = True,
        tall: bool = False,
        whole_rows: bool = False,
        empty: str = "",
    ) -> None:
        """`tall` rows have two lines. `empty` is shown while there are no rows."""
        super().__init__()
        self.setViewport(QWidget())  # to wrap Qt's own, PySide would load every widget class, at 10 ms
        self.table, self.tall, self.whole_rows, self.empty = table, tall, whole_rows, empty
        self.keeps_mark = False
        """The current row stays marked without the focus, because something else shows it."""
        self.fitted_rows = 0
        """If set, the view is as high as its rows, up to this many."""
        self.current, self.pointed, self.focused = (-1, -1), _NOWHERE, False
        self._hint_at, self._said, self._refused = _NOWHERE, "", False
        self._delegate = CellDelegate(self)
        self._hinting = delayed(self, _HINT_MILLISECONDS, self._hint)
        if table.parent() is None:
            table.setParent(self)
        styled(self, name=name).setModel(table)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed | QTableView.EditTrigger.AnyKeyPressed)
        self.verticalHeader().hide()
        self.horizontalHeader().setVisible(header)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        table.refused.connect(self.refuse)
        table.dataChanged.connect(self._renew_hint)
        table.modelReset.connect(self._fit)
        table.rowsInserted.connect(self._follow_rows)
        table.rowsRemoved.connect(self._follow_rows)
        self._fit()

    @property
    def current_row(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    def go_to(self, row: int, column: int = 0) -> None:
        index = self.table.index(row, column)
        self.setCurrentIndex(index)
        self.scrollTo(index)

    def mark(self, row: int) -> None:
        """As `go_to`, but the view stays where it is scrolled to."""
        self.setAutoScroll(False)
        self.setCurrentIndex(self.table.index(row, max(0, self.current[1])))
        self.setAutoScroll(True)

    def cell_area(self, row: int, column: int) -> QRect:
        """In the viewport's coordinates."""
        return self.visualRect(self.table.index(row, column))

    def refuse(self, row: int, column: int, why: str) -> None:
        self._refused = True
        self._hinting.stop()
        call_out(self.viewport(), self.cell_area(row, column), why)

    def nudge(self, row: int, column: int, step: int) -> None:
        self._hint_soon(row, column, step)
        self.table.nudge(row, column, step)

    def explanation(self) -> tuple[QPoint, str]:
        """Where the current cell is on the screen, and its tooltip."""
        index = self.currentIndex()
        place = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
        return place, index.data(Qt.ItemDataRole.ToolTipRole) or ""

    def commit_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        rows = min(self.fitted_rows, max(1, len(self.table.rows))) if self.fitted_rows else 3
        header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().sizeHint().height()
        width = sum(round(column.width * line) for column in self.table.columns)
        return QSize(width, header + rows * self.verticalHeader().defaultSectionSize())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 8, self.sizeHint().height() if self.fitted_rows else 40)

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.current = (current.row(), current.column())
        super().currentChanged(current, previous)
        self._update_rows(current.row(), previous.row())
        if not previous.isValid():  # the outline was around the whole view
            self.viewport().update()
        if self.focused or self.focusPolicy() == Qt.FocusPolicy.NoFocus:  # a popup's list is worked from its filter
            self._hint_soon(*self.current)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        dismiss_callout(self)
        index, key = self.currentIndex(), event.key()
        cell = self.table.cell(index.row(), index.column()) if index.isValid() else None
        if cell is None or is_command(event) or self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif cell.steps and event.text() in STEP_KEYS:
            self.nudge(*self.current, STEP_KEYS[event.text()])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(index, 1 if cell.steps and not cell.editable else 0)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit(index.row())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        if self.whole_rows:
            super().keyboardSearch(search)
        elif search.isalpha() and self.currentIndex().isValid():
            self.typed.emit(*self.current, search)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dismiss_callout(self)
        row, column, step = self._under(event)
        super().mousePressEvent(event)
        if step and event.button() == Qt.MouseButton.LeftButton:
            self.nudge(row, column, step)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._under(event)[2]:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row, column, step = self._under(event)
        super().mouseReleaseEvent(event)
        if not step and (row, column) == self.current and row >= 0 and event.button() == Qt.MouseButton.LeftButton:
            self._activate(self.currentIndex(), 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._under(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(_NOWHERE)
        unsay(self, self._said)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused = True
        super().focusInEvent(event)
        self.viewport().update()
        self._hint_soon(*self.current)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.focused = False
        super().focusOutEvent(event)
        self.viewport().update()
        unsay(self, self._said)

    def closeEditor(self, editor: QWidget, hint: CellDelegate.EndEditHint) -> None:
        """Enter and Tab go on down the column being filled in, unless what was typed was refused."""
        step = _STEPS_AFTER_EDITING.get(hint, 0)
        super().closeEditor(editor, _Hint.NoHint if step else hint)
        if step and not self._refused and 0 <= self.current[0] + step < len(self.table.rows):
            self.go_to(self.current[0] + step, self.current[1])

    def commitData(self, editor: QWidget) -> None:
        self._refused = False
        super().commitData(editor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        if event.size().height() != event.oldSize().height() and self.currentIndex().isValid():
            self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._delegate.take_font(self.font())
            self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        dirty, height = event.rect(), self.verticalHeader().defaultSectionSize()
        columns = [(at, self.columnViewportPosition(at), self.columnWidth(at)) for at in range(len(self.table.columns))]
        # The first column comes last, and always, since its text may run on over the others.
        columns = [it for it in reversed(columns) if not it[0] or dirty.left() - it[2] < it[1] <= dirty.right()]
        top = self.rowViewportPosition(0)
        last = min(self.table.rowCount() - 1, (dirty.bottom() - top) // height)
        with QPainter(self.viewport()) as painter:
            for row in range(max(0, (dirty.top() - top) // height), last + 1):
                for column, left, width in columns:
                    self._delegate.draw(painter, row, column, QRect(left, top + row * height, width, height))
            if self.focused:
                row, column = self.current
                whole = self.viewport().rect()
                if row >= 0:
                    whole.setRect(0, top + row * height, whole.width(), height)
                self._delegate.outline(painter, whole if self.whole_rows or row < 0 else self.cell_area(row, column))
            if not self.table.rows:
                painter.setPen(ink["dim"])
                wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), wrapped, self.empty)

    def _activate(self, index: QModelIndex, step: int) -> None:
        if step:
            self.nudge(index.row(), index.column(), step)
        elif self.table.cell(index.row(), index.column()).editable:
            if self.state() != QTableView.State.EditingState:
                self.edit(index)
        else:
            self.chosen.emit(index.row(), index.column())

    def _under(self, event: QMouseEvent) -> tuple[int, int, int]:
        """The row and column under the pointer, and the step if it is on a minus or a plus."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        if not index.isValid():
            return _NOWHERE
        minus, plus = step_areas(self.visualRect(index), self.fontMetrics().height())
        steps = self.table.cell(index.row(), index.column()).steps
        return index.row(), index.column(), plus.contains(point) - minus.contains(point) if steps else 0

    def _point(self, place: tuple[int, int, int]) -> None:
        if place != self.pointed:
            self._update_rows(self.pointed[0], place[0])
            self.pointed = place
            self._hint_soon(*place)

    def _hint_soon(self, row: int, column: int, step: int = 0) -> None:
        """A preview derives a whole sheet, so it waits until the user rests."""
        self._hint_at = (row, column, step or 1)
        self._hinting.start()

    def _hint(self) -> None:
        row, column, step = self._hint_at
        if 0 <= row < len(self.table.rows) and 0 <= column < len(self.table.columns) and self.isVisible():
            text = self.table.hint(row, column, step)
            say(self, text)
            self._said = text
            self.hinted.emit(text)
            self.examined.emit(row, column)

    def _renew_hint(self) -> None:
        if unsay(self, self._said) and not self._hinting.isActive():
            self._hinting.start()

    def _update_rows(self, *rows: int) -> None:
        for row in rows:
            if row >= 0:
                self.viewport().update(0, self.rowViewportPosition(row), self.width(), self.rowHeight(row))

    def _follow_rows(self) -> None:
        self.current = (self.currentIndex().row(), self.currentIndex().column())
        if self.fitted_rows:
            self.updateGeometry()

    def _fit(self) -> None:
        line, columns = self.fontMetrics().height(), self.table.columns
        self.current = (self.currentIndex().row(), self.currentIndex().column())
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(round(line * (2.5 if self.tall else 1.55)))
        widths = [round(column.width * line) for column in columns]
        spare, shares = max(0, self.viewport().width() - sum(widths)), sum(column.grow for column in columns) or 1
        for index, column in enumerate(columns):
            self.setColumnWidth(index, widths[index] + spare * column.grow // shares)
