"""The basic controls. Users' text stays text in them, and the wheel changes none that lacks focus."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QTextBrowser,
    QWidget,
)

from sheetapp.bundled import resource
from sheetapp.models.explanations import tooltip

W = TypeVar("W", bound=QWidget)

_ANY_LENGTH = 2**31 - 1


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(resource("icons", f"{name}.svg")))


def literal(text: str) -> str:
    """For buttons, tabs and menus, which take "&" for a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def styled(widget: W, role: str = "", name: str = "") -> W:
    """`role` picks its look in the style sheet, and `name` is what a screen reader calls it."""
    if role:
        widget.setProperty("role", role)
    if name:
        widget.setAccessibleName(name)
    return widget


def set_tone(widget: QWidget, tone: str) -> None:
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.setStyleSheet("/**/")  # restyles it, and spares the 7 ms in which PySide would load QStyle


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = styled(QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if wrap:  # a long word must not widen the window
        made.setMinimumWidth(1)
    return made


def show_text(target: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    target.setText(text)
    target.setVisible(bool(text))


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def button(text: str, action: Callable[[], object] | None = None, role: str = "", tip: str = "") -> QPushButton:
    made = styled(Button(literal(text)), role)
    made.setToolTip(tooltip(tip))
    if action:
        made.clicked.connect(lambda: action())
    return made


def icon_button(icon_name: str, name: str, action: Callable[[], object]) -> QPushButton:
    made = styled(button("", action, "icon", name), name=name)
    made.setIcon(icon(icon_name))
    return made


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "") -> QPushButton:
    """`fill` adds the menu's entries each time that it opens."""
    made = button(text, role=role)
    made.setProperty("menu", True)
    made.setMenu(filled_on_demand(QMenu(made), fill))
    return made


def filled_on_demand(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        for action in menu.actions():
            if submenu := action.menu():
                submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def check_box(text: str, action: Callable[[], object]) -> QCheckBox:
    made = CheckBox(text)
    made.clicked.connect(lambda: action())
    return made


def meter(name: str, steps: int = 0) -> QProgressBar:
    """With no steps it only shows that something is going on."""
    made = styled(QProgressBar(), name=name)
    made.setTextVisible(False)
    made.setMaximum(steps)
    return made


def reader(name: str) -> QTextBrowser:
    """For HTML of our own making, in which users' text is escaped."""
    made = styled(QTextBrowser(), name=name)
    made.setOpenLinks(False)
    return made


def is_command(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier))


def is_undo_key(event: QKeyEvent) -> bool:
    """Fields pass these on, so that there is one history: the document's."""
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class Button(QPushButton):
    """Enter presses it, as Space does."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class CheckBox(QCheckBox):
    """Its text gives way when there is no room."""

    def __init__(self, text: str) -> None:
        super().__init__(literal(text))
        self._words = text
        styled(self, name=text).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - round(self.fontMetrics().height() * 1.5)
        self.setText(literal(self.fontMetrics().elidedText(self._words[:300], Qt.TextElideMode.ElideRight, room)))


class ElidedLabel(QLabel):
    """One line that gives way when there is no room, with all of it in the tooltip."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_line(self, text: str) -> None:
        self.setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width())
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), Qt.AlignmentFlag.AlignVCenter, text)


class LineEdit(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", role: str = "") -> None:
        super().__init__()
        styled(self, role, name).setMaxLength(_ANY_LENGTH)
        self.setPlaceholderText(placeholder)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone if the text is already there."""
        if self.text() != text:
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_undo_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class SpinBox(QSpinBox):
    def __init__(self, name: str, low: int, high: int, value: int = 0, signed: bool = False) -> None:
        super().__init__()
        self.signed = signed
        self.lines = 4.2
        """Its width, in lines of text."""
        styled(self, name=name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(low, high)
        self.setValue(value)

    def show_value(self, value: int) -> None:
        """Without a signal."""
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Typing replaces the number, also after a click, which would otherwise put the cursor beside it."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def textFromValue(self, value: int) -> str:
        return f"{value:+d}" if self.signed and value else str(value)

    def sizeHint(self) -> QSize:
        return QSize(int(self.fontMetrics().height() * self.lines), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_undo_key(event):
            event.ignore()
            return
        if event.text().isdigit() and self.text() == self.specialValueText():
            self.selectAll()
        super().keyPressEvent(event)


class ComboBox(QComboBox):
    """Its entries are Python values with names."""

    def __init__(self, name: str, entries: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        styled(self, name=name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(18)
        self._entries: list[tuple[Any, str]] = []
        self.offer(entries or {})

    @property
    def choice(self) -> Any:
        """None if there are no entries."""
        return self._entries[self.currentIndex()][0] if self._entries else None

    def choose(self, value: Hashable) -> None:
        """Without a signal. A value that is not offered gives the first entry."""
        self.blockSignals(True)
        self.setCurrentIndex(next((at for at, entry in enumerate(self._entries) if entry[0] == value), 0))
        self.blockSignals(False)

    def offer(self, entries: Mapping[Any, str]) -> None:
        """Without a signal. The choice stays if it is still offered."""
        if list(entries.items()) != self._entries:
            choice, self._entries = self.choice, list(entries.items())
            self.blockSignals(True)
            self.clear()
            self.addItems([" ".join(name.split()) for name in entries.values()])
            self.choose(choice)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
