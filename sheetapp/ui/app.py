"""Starts the application."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QObject, QThread, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from sheetapp.dice.expression import random_roller
from sheetapp.errors import refuse_window
from sheetapp.ui.mishaps import MishapReporter
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.theme import apply_theme
from sheetapp.ui.widgets.controls import icon
from sheetapp.ui.window import Window

_AFTER_FIRST_PAINT_MILLISECONDS = 150
_BAD_DISPLAY = "the display cannot be used, or a system library for it is missing"


def run(paths: list[Path]) -> int:
    qInstallMessageHandler(_refuse_without_display)
    app = QApplication(["Sheetapp", "-style", "Fusion"])
    qInstallMessageHandler(None)
    if app.platformName() == "offscreen" and "offscreen" not in os.environ.get("QT_QPA_PLATFORM", ""):
        return refuse_window(_BAD_DISPLAY)  # some builds of Qt fall back to a window that nobody can see
    app.setDesktopFileName("sheetapp")
    window = open_window(paths)
    gc.freeze()
    gc.enable()
    sys.excepthook = MishapReporter(window)
    signal.signal(signal.SIGINT, lambda *_: window.later(window.close))
    if sys.platform == "darwin":
        app.installEventFilter(_FileOpener(window))
    status = app.exec()
    thread: QThread
    for thread in app.findChildren(QThread):  # one that still ran at exit would abort the program
        thread.requestInterruption()
        thread.wait()
    return status


def open_window(paths: list[Path]) -> Window:
    preferences = Preferences()
    style_sheet = apply_theme(preferences.theme, preferences.text_size)
    window = Window(preferences, random_roller())
    QApplication.styleHints().colorSchemeChanged.connect(window.follow_system_theme)
    failures = window.filing.open_quietly(paths)
    if not window.tabs:
        window.show_welcome()
    window.setStyleSheet(style_sheet)
    window.show()

    def settle() -> None:
        QApplication.setWindowIcon(icon("app"))
        window.filing.report(failures)
        window.filing.offer_recovery()

    QTimer.singleShot(_AFTER_FIRST_PAINT_MILLISECONDS, window, settle)
    return window


def _refuse_without_display(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt would abort with a page of advice about plugins."""
    if kind == QtMsgType.QtFatalMsg:
        os._exit(refuse_window(_BAD_DISPLAY))


class _FileOpener(QObject):
    """macOS delivers a double-clicked file as an event."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.filing.open(Path(event.file()))
        return isinstance(event, QFileOpenEvent)
