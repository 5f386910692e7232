"""Small charts: lines that are named at their ends, or bars."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from sheetapp.models.progress import Series
from sheetapp.ui.theme import ink, scaled
from sheetapp.ui.widgets.controls import styled

_TONES = ("accent", "good", "todo", "error")
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DotLine)
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Chart(QWidget):
    """Pointing at it, or the arrow keys, read out its values."""

    def __init__(self, name: str, bars: bool = False, unit: str = "") -> None:
        super().__init__()
        self._bars, self._unit = bars, unit
        self.series: Sequence[Series] = ()
        self._first, self._marked = 0, 0
        self._pointed: int | None = None
        self._caption: Callable[[int], str] = str
        styled(self, name=name).setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def plot(self, series: Sequence[Series], first: int, marked: int, caption: Callable[[int], str]) -> None:
        """The values stand at whole numbers from `first` on. `caption` words what is at one of them."""
        self.series, self._first, self._marked, self._caption = series, first, marked, caption
        self._point(None)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 10, self.fontMetrics().height() * 8)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.series:
            area = self._area()
            self._point(self._first + math.floor((event.position().x() - area.left()) / area.width() * self._count))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Right) - (event.key() == Qt.Key.Key_Left)
        if step and self.series:
            self._point(self._shown + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.series:
            return
        area, line = self._area(), self.fontMetrics().height()
        values = [value for series in self.series for value in series.values]
        step = _round_step(
            (max(*values, 0) - min(*values, 0)) / max(2, min(5, area.height() // (line * 1.6))), not self._bars
        )
        low = math.floor(min(*values, 0) / step)
        high = max(low + 1, math.ceil(max(values) / step))

        def place(index: int, value: float) -> QPointF:
            x = area.left() + (index + 0.5) * area.width() / self._count
            return QPointF(x, area.bottom() - (value / step - low) / (high - low) * area.height())

        with QPainter(self) as painter:
            painter.setFont(scaled(self.font(), 0.88))
            self._draw_axes(painter, area, place, [tick * step for tick in range(low, high + 1)])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            (self._draw_bars if self._bars else self._draw_lines)(painter, area, place)
            painter.setPen(ink["accent" if self.hasFocus() else "text"])
            caption = painter.fontMetrics().elidedText(
                self._caption(self._shown), Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(QRectF(0, 0, self.width(), line), _MIDDLE, caption)

    @property
    def _count(self) -> int:
        return len(self.series[0].values)

    @property
    def _shown(self) -> int:
        wanted = self._marked if self._pointed is None else self._pointed
        return max(self._first, min(wanted, self._first + self._count - 1))

    def _point(self, at: int | None) -> None:
        self._pointed = at
        self._pointed = None if at is None else self._shown
        self.setAccessibleDescription(self._caption(self._shown) if self.series else "")
        self.update()

    def _area(self) -> QRectF:
        metrics = self.fontMetrics()
        names = max(metrics.horizontalAdvance(series.name) for series in self.series)
        line = metrics.height()
        return QRectF(self.rect()).adjusted(line * 2.5, line * 1.8, -names - 6, -line * 1.2)

    def _draw_axes(
        self, painter: QPainter, area: QRectF, place: Callable[[int, float], QPointF], ticks: list[float]
    ) -> None:
        line = self.fontMetrics().height()
        painter.setPen(ink["dim"])
        for tick in ticks:
            y = round(place(0, tick).y())
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), ink["line"])
            words = QRectF(0, y - line / 2, area.left() - 5, line)
            painter.drawText(words, Qt.AlignmentFlag.AlignRight | _MIDDLE, f"{tick:g}{self._unit}")
        every = int(_round_step(self._count / max(1, area.width() // (line * 2.2)), True))
        for index in range(-self._first % every, self._count, every):
            words = QRectF(place(index, 0).x() - 2 * line, area.bottom() + 2, 4 * line, line)
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, str(self._first + index))

    def _draw_bars(self, painter: QPainter, area: QRectF, place: Callable[[int, float], QPointF]) -> None:
        width = max(1.0, area.width() / self._count * 0.8)
        bars = list(enumerate(self.series[0].values))
        for index, value in (*bars, bars[self._shown - self._first]):
            top, tone = place(index, value), "accent" if self._first + index == self._shown else "edge"
            painter.fillRect(QRectF(top.x() - width / 2, top.y(), width, area.bottom() - top.y()), ink[tone])

    def _draw_lines(self, painter: QPainter, area: QRectF, place: Callable[[int, float], QPointF]) -> None:
        line, at = painter.fontMetrics().height(), self._shown - self._first
        painter.fillRect(QRectF(round(place(at, 0).x()), area.top(), 1, area.height()), ink["edge"])
        floor = area.bottom() + line
        # From the lowest end up, so that each name can make room for the next.
        for number, series in sorted(enumerate(self.series), key=lambda pair: pair[1].values[-1]):
            points = [place(index, value) for index, value in enumerate(series.values)]
            color = ink["dim" if series.limit else _TONES[number % len(_TONES)]]
            painter.setPen(QPen(color, 1) if series.limit else QPen(color, 2, _DASHES[number % len(_DASHES)]))
            painter.drawPolyline(points)
            painter.setPen(color)
            painter.setBrush(color)
            painter.drawEllipse(points[at], 2.5, 2.5)
            floor = min(points[-1].y(), floor - line)
            painter.drawText(QRectF(area.right() + 4, floor - line / 2, self.width(), line), _MIDDLE, series.name)


def _round_step(least: float, whole: bool) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or of their fractions, that is at least this."""
    least = max(least, 1 if whole else 1e-9)
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
