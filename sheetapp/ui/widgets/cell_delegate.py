"""Draws the cells of every table."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from sheetapp.models.table import CENTER, LEFT, Cell, Index
from sheetapp.ui.theme import ink, scaled
from sheetapp.ui.widgets.controls import LineEdit, icon

if TYPE_CHECKING:
    from sheetapp.ui.widgets.grid import Grid

PADDING = 6
_ELIDE, _NO_PEN, _SMOOTH = Qt.TextElideMode.ElideRight, Qt.PenStyle.NoPen, QPainter.RenderHint.Antialiasing
_LEFT, _CENTER = int(LEFT), int(CENTER)
_MAX_DRAWN = 400


def step_areas(cell: QRect, line: int) -> tuple[QRect, QRect]:
    """Where a cell's minus and plus are."""
    width = min(int(line * 1.45), cell.width() // 3 + 1)
    inset = max(0, (cell.width() - int(line * 4.3)) // 2)
    minus = QRect(cell.left() + inset, cell.top(), width, cell.height())
    return minus, QRect(cell.right() + 1 - inset - width, cell.top(), width, cell.height())


class CellDelegate(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid
        self.take_font(grid.font())

    def take_font(self, font: QFont) -> None:
        heavy = QFont.Weight.DemiBold
        fonts = {
            "plain": font,
            "bold": scaled(font, 1, heavy),
            "small": scaled(font, 0.92),
            "heading": scaled(font, 0.9, heavy),
        }
        self._fonts = {name: (made, QFontMetrics(made)) for name, made in fonts.items()}
        self._line = QFontMetrics(font).height()

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor = LineEdit(self._grid.table.columns[index.column()].title)
        editor.setParent(parent)
        editor.setAlignment(CENTER)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        editor.setGeometry(option.rect)

    def draw(self, painter: QPainter, row: int, column: int, area: QRect) -> None:
        """The grid calls this for its cells in one loop, which is faster than a `paint` call from Qt for each."""
        grid = self._grid
        cell = grid.table.cell(row, column)
        if row == grid.current[0] and (grid.focused or grid.keeps_mark):
            painter.fillRect(area, ink["soft"])
        elif row == grid.pointed[0] and not cell.heading:
            painter.fillRect(area, ink["hover"])
        if cell.steps:
            self._steppers(painter, area, cell.steps, grid.pointed[2] if grid.pointed[:2] == (row, column) else 0)
        if cell.icon:
            side = self._line
            icon(cell.icon).paint(painter, area.center().x() - side // 2, area.center().y() - side // 2 + 1, side, side)
        if cell.checked is not None:
            area = self._tick(painter, area, cell.checked)
        if cell.text or cell.note or cell.struck:
            if cell.spans:
                area.setRight(grid.viewport().width() - PADDING)
            self._words(painter, area, cell, grid.table.columns[column].centered)

    def outline(self, painter: QPainter, area: QRect) -> None:
        """Shows where the keyboard is."""
        self._box(painter, QRectF(area).adjusted(0.75, 0.75, -0.75, -0.75), "accent", None)

    def _words(self, painter: QPainter, area: QRect, cell: Cell, centered: bool) -> None:
        font, tone = "bold" if cell.bold else "plain", cell.tone
        if cell.heading:
            self._write(painter, area.adjusted(PADDING, 4, 0, 0), cell.text.upper(), "heading", "dim", _LEFT)
        elif cell.struck:
            text = f"{cell.text} {cell.struck}".strip()
            metrics = self._fonts[font][1]
            self._write(painter, area, text, font, tone, _CENTER)
            end, middle = area.center().x() + metrics.horizontalAdvance(text) // 2 + 2, area.center().y() + 1
            painter.fillRect(
                QRect(
                    end - metrics.horizontalAdvance(cell.struck) - 3,
                    middle,
                    metrics.horizontalAdvance(cell.struck) + 4,
                    2,
                ),
                ink[tone],
            )
        elif centered:
            self._write(painter, area, cell.text or cell.note, font, tone, _CENTER)
        elif cell.note and self._grid.tall:
            area, half = area.adjusted(PADDING, 3, -2, -3), area.height() // 2 - 3
            self._write(painter, area.adjusted(0, 0, 0, -half), cell.text, font, tone, _LEFT)
            self._write(painter, area.adjusted(0, half, 0, 0), cell.note, "small", "dim", _LEFT)
        else:
            area = area.adjusted(PADDING, 0, -2, 0)
            self._write(painter, area, cell.text, font, tone, _LEFT)
            if cell.note:
                used = self._fonts[font][1].horizontalAdvance(cell.text[:_MAX_DRAWN]) + PADDING
                self._write(painter, area.adjusted(used, 0, 0, 0), cell.note, "small", "dim", _LEFT)

    def _write(self, painter: QPainter, area: QRect, text: str, font: str, tone: str, alignment: int) -> None:
        made, metrics = self._fonts[font]
        painter.setFont(made)
        painter.setPen(ink[tone])
        if len(text) > 3:
            text = metrics.elidedText(" ".join(text[:_MAX_DRAWN].split()), _ELIDE, area.width())
        painter.drawText(area, alignment, text)

    def _steppers(self, painter: QPainter, area: QRect, steps: tuple[bool, bool], pointed: int) -> None:
        arm = max(3, self._line // 4)
        for place, works, step in zip(step_areas(area, self._line), steps, (-1, 1), strict=True):
            if pointed == step:
                self._box(painter, QRectF(place).adjusted(1, 2, -1, -2), None, "line")
            color, middle = ink["accent" if works else "edge"], place.center()
            painter.fillRect(middle.x() - arm + 1, middle.y(), 2 * arm, 2, color)
            if step > 0:
                painter.fillRect(middle.x(), middle.y() - arm + 1, 2, 2 * arm, color)

    def _tick(self, painter: QPainter, area: QRect, checked: bool) -> QRect:
        side = self._line - 2
        box = QRect(area.left() + PADDING, area.center().y() - side // 2 + 1, side, side)
        self._box(
            painter,
            QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5),
            None if checked else "dim",
            "accent" if checked else None,
        )
        if checked:
            icon("tick-light" if ink["on_accent"].lightness() > 128 else "tick-dark").paint(painter, box)
        return area.adjusted(side + PADDING, 0, 0, 0)

    @staticmethod
    def _box(painter: QPainter, area: QRectF, edge: str | None, fill: str | None) -> None:
        painter.save()
        painter.setRenderHint(_SMOOTH)
        painter.setPen(QPen(ink[edge], 1.2) if edge else _NO_PEN)
        painter.setBrush(ink[fill] if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, 4, 4)
        painter.restore()
