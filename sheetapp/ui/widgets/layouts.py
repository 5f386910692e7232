"""Rows, columns, cards and scrolling."""

from collections.abc import Iterator
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from sheetapp.ui.widgets.controls import styled

GAP = 8
STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or a layout, alone or with its share of the spare room, or STRETCH."""
L = TypeVar("L", bound=QBoxLayout)


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def _filled(layout: L, parts: tuple[Part, ...], gap: int, margin: int) -> L:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        held, share = part if isinstance(part, tuple) else (part, 0)
        if held is None:
            layout.addStretch(1)
        elif isinstance(held, QWidget):
            layout.addWidget(held, share)
        else:
            layout.addLayout(held, share)
    return layout


def holder(layout: QLayout, role: str = "") -> QFrame:
    made = styled(QFrame(), role)
    made.setLayout(layout)
    return made


def card(*parts: Part, gap: int = 4, margin: int = GAP) -> QFrame:
    return holder(column(*parts, gap=gap, margin=margin), "card")


def scrolling(content: QWidget, role: str = "") -> QScrollArea:
    area = styled(QScrollArea(), role)
    area.setViewport(QWidget())  # as in Grid
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def tab_as_laid_out(root: QWidget, forward: bool) -> bool:
    """Moves the focus for the Tab key. Qt's own order is that of creation, and pages and forms are made as needed."""
    order = list(_reading_order(root))[:: 1 if forward else -1]
    focused: QWidget | None = root.window().focusWidget()
    while focused is not None and focused not in order:
        focused = focused.parentWidget()
    start = order.index(focused) + 1 if focused else 0
    for widget in order[start:] + order[:start]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled() and not widget.focusProxy():
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _reading_order(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None or widget.isHidden():
        return
    yield widget
    if isinstance(widget, QScrollArea):
        yield from _reading_order(widget.widget())
    elif layout := widget.layout():
        for child in _laid_out(layout):
            yield from _reading_order(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    items = [item for index in range(layout.count()) if (item := layout.itemAt(index)) is not None]
    if isinstance(layout, QFormLayout):  # it lists its items as they were added
        items.sort(key=lambda item: item.geometry().top())
    for item in items:
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)


class Sized(QFrame):
    """A frame whose width is given in lines of text, so that it follows the text size."""

    def __init__(self, lines: float, layout: QLayout, role: str = "") -> None:
        super().__init__()
        self._lines = lines
        styled(self, role).setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(round(self.fontMetrics().height() * self._lines), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), super().minimumSizeHint().height())


class Flow(QLayout):
    """Lays widgets out like words on lines."""

    def __init__(self, gap: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(gap)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem:
        return self._items[index] if 0 <= index < len(self._items) else None  # type: ignore[return-value]

    def takeAt(self, index: int) -> QLayoutItem:
        return self._items.pop(index) if 0 <= index < len(self._items) else None  # type: ignore[return-value]

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places, x, y = [], 0, 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, item.sizeHint().height()))
            if x and x + size.width() > width:
                x, y = 0, y + size.height() + self.spacing()
            places.append(QRect(QPoint(x, y), size))
            x += size.width() + self.spacing()
        return places
