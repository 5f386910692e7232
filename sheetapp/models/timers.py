"""Timers that belong to an object, and end with it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def delayed(parent: QObject, milliseconds: int, act: Callable[[], object]) -> QTimer:
    """Acts once, this long after it was last started."""
    timer = QTimer(parent)
    timer.setInterval(milliseconds)
    timer.setSingleShot(True)
    timer.timeout.connect(act)
    return timer


def repeating(parent: QObject, milliseconds: int, act: Callable[[], object]) -> QTimer:
    """Already running."""
    timer = delayed(parent, milliseconds, act)
    timer.setSingleShot(False)
    timer.start()
    return timer
