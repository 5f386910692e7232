"""The few numbers that a player needs most. Each explains itself, and loads into the roller."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from sheetapp.models.explanations import in_a_line, tooltip
from sheetapp.rules.sheet import Sheet, Tile
from sheetapp.rules.stats import Stat
from sheetapp.ui.theme import ink, scaled
from sheetapp.ui.widgets.controls import Button, styled
from sheetapp.ui.widgets.layouts import card, row
from sheetapp.ui.widgets.notices import say, unsay

_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_CENTER = Qt.AlignmentFlag.AlignCenter


class StatButton(Button):
    def __init__(self, caption: str, size: float, stacked: bool) -> None:
        """The number is `size` times the usual text. It stands under its caption if `stacked`, or else beside it."""
        super().__init__()
        self._caption, self._size, self._stacked = caption, size, stacked
        styled(self, "stat")
        self.stat: Stat | None = None
        self.number, self._tone = "", "text"
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred if stacked else QSizePolicy.Policy.Fixed
        )

    def show_stat(self, stat: Stat, number: str, tone: str) -> None:
        if (stat, number, tone) == (self.stat, self.number, self._tone):
            return
        said = unsay(self, self.accessibleDescription())
        resized = len(number) != len(self.number)
        self.stat, self.number, self._tone = stat, number, tone
        self.setAccessibleName(f"{stat.name} {number}")
        self.setAccessibleDescription(in_a_line(stat))
        self.setToolTip(tooltip(stat))
        self.update()
        if said:
            say(self, self.accessibleDescription())
        if resized:
            self.updateGeometry()

    def explanation(self) -> tuple[QPoint, str]:
        return self.mapToGlobal(self.rect().bottomLeft()), self.toolTip()

    def sizeHint(self) -> QSize:
        caption, number = (QFontMetrics(font) for font in self._fonts())
        widths = (caption.horizontalAdvance(self._words), number.horizontalAdvance(self.number))
        if self._stacked:
            return QSize(max(widths) + 8, caption.height() + number.ascent() + 4)
        return QSize(sum(widths) + 10, number.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def enterEvent(self, event: QEnterEvent) -> None:
        say(self, self.accessibleDescription())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        unsay(self, self.accessibleDescription())
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        say(self, self.accessibleDescription())
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        caption, number = self._fonts()
        if self._stacked:
            split = QFontMetrics(caption).height() + 2
            areas = (QRect(0, 2, self.width(), split), self.rect().adjusted(0, split, 0, 0))
        else:
            widths = (
                QFontMetrics(caption).horizontalAdvance(self._words) + 4,
                QFontMetrics(number).horizontalAdvance(self.number),
            )
            left = (self.width() - sum(widths)) // 2
            areas = (
                QRect(left - 2, 0, widths[0], self.height()),
                QRect(left + widths[0] - 2, 0, widths[1] + 4, self.height()),
            )
        with QPainter(self) as painter:
            if self.hasFocus() or self.underMouse():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(ink["accent" if self.hasFocus() else "hover"])
                painter.setBrush(ink["soft" if self.hasFocus() else "hover"])
                painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            for area, font, tone, text in zip(
                areas, (caption, number), ("dim", self._tone), (self._words, self.number), strict=True
            ):
                painter.setFont(font)
                painter.setPen(ink[tone])
                painter.drawText(area, _CENTER | Qt.TextFlag.TextDontClip, text)

    @property
    def _words(self) -> str:
        """A star marks a number that has situational bonuses."""
        return (
            self._caption.upper() + " *" * bool(self.stat and self.stat.situational) if self._stacked else self._caption
        )

    def _fonts(self) -> tuple[QFont, QFont]:
        large = self._stacked
        caption = scaled(self.font(), 0.88 if large else 0.92, QFont.Weight.DemiBold if large else QFont.Weight.Normal)
        return caption, scaled(self.font(), self._size, QFont.Weight.Bold if large else QFont.Weight.DemiBold)


class TileStrip(QFrame):
    chosen = Signal(str)

    def __init__(self, tiles: tuple[Tile, ...]) -> None:
        super().__init__()
        self._major = {tile.stat for tile in tiles if tile.major}
        self.buttons: dict[str, StatButton] = {}
        layout = row()
        for tile in tiles:
            main = self._button(tile.stat, tile.label, 2.2 if tile.major else 1.7, True)
            size = 1.3 if len(tile.parts) == 1 else 1
            parts = row(*(self._button(stat_id, caption, size, False) for caption, stat_id in tile.parts), gap=0)
            layout.addWidget(card((main, 1), parts, gap=0, margin=3), 3 if tile.major or tile.parts else 2)
        self.setLayout(layout)
        # The strip is one stop for the Tab key, and the arrow keys move within it.
        for later in list(self.buttons.values())[1:]:
            later.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        buttons = list(self.buttons.values())
        if step := _ARROWS.get(event.key()):
            at = next((at for at, button in enumerate(buttons) if button.hasFocus()), 0)
            buttons[(at + step) % len(buttons)].setFocus()
        else:
            super().keyPressEvent(event)

    def show_sheet(self, sheet: Sheet, resting: Sheet) -> None:
        """Numbers that differ from the `resting` sheet's are marked."""
        for stat_id, shown in self.buttons.items():
            stat = sheet.stats[stat_id]
            shift = stat.total - resting.stats[stat_id].total
            number = stat.text + ("↑" if shift > 0 else "↓" if shift else "")
            tone = "good" if shift > 0 else "error" if shift else "accent" if stat_id in self._major else "text"
            if stat_id == "hp" and sheet.character.play.damage:
                number, tone = f"{sheet.hit_points}/{stat.total}", "todo" if sheet.hit_points > 0 else "error"
            shown.show_stat(stat, number, tone)

    def _button(self, stat_id: str, caption: str, size: float, stacked: bool) -> StatButton:
        made = self.buttons[stat_id] = StatButton(caption, size, stacked)
        made.clicked.connect(partial(self._choose, stat_id))
        return made

    def _choose(self, stat_id: str, checked: bool = False) -> None:
        self.chosen.emit(stat_id)
