"""Telling the user something without a dialog."""

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QLabel, QMainWindow, QStatusBar, QWidget

from sheetapp.ui.widgets.controls import label

_SHOWN_MILLISECONDS = 4500
_CALLOUT = "callout"


def say(source: QWidget, text: str) -> None:
    """Put a line in the status bar of the window that the widget belongs to."""
    bar = _status_bar(source)
    if bar and bar.currentMessage() != text:
        bar.showMessage(text)


def unsay(source: QWidget, text: str) -> bool:
    """Take a line back, if it is still there."""
    bar = _status_bar(source)
    if not (text and bar and bar.currentMessage() == text):
        return False
    bar.clearMessage()
    return True


def _status_bar(widget: QWidget | None) -> QStatusBar | None:
    while widget is not None and not isinstance(widget, QMainWindow):
        widget = widget.parentWidget()
    return widget.statusBar() if widget else None


def call_out(source: QWidget, area: QRect, text: str) -> None:
    """Say, right beside an area of a widget, why something was stopped."""
    from PySide6.QtGui import QAccessible, QAccessibleEvent

    window = source.window()
    dismiss_callout(window)
    bubble = label(text, "callout")
    bubble.setObjectName(_CALLOUT)
    bubble.setParent(window)
    bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    bubble.ensurePolished()
    width = min(bubble.sizeHint().width(), window.width() - 16, bubble.fontMetrics().height() * 30)
    bubble.setWordWrap(True)
    bubble.resize(width, bubble.heightForWidth(width))
    place = QRect(window.mapFromGlobal(source.mapToGlobal(area.topLeft())), area.size())
    below = place.bottom() + 4 + bubble.height() < window.height()
    x = max(8, min(place.center().x() - width // 2, window.width() - width - 8))
    bubble.move(QPoint(x, place.bottom() + 4 if below else place.top() - bubble.height() - 4))
    bubble.show()
    QTimer.singleShot(_SHOWN_MILLISECONDS, bubble, bubble.deleteLater)
    QAccessible.updateAccessibility(QAccessibleEvent(bubble, QAccessible.Event.Alert))
    say(source, text)


def dismiss_callout(source: QWidget) -> None:
    bubble = source.window().findChild(QLabel, _CALLOUT, Qt.FindChildOption.FindDirectChildrenOnly)
    if isinstance(bubble, QLabel):
        bubble.setObjectName("")
        bubble.hide()
        bubble.deleteLater()
