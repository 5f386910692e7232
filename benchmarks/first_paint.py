"""Starts Sheetapp on a file, or with none the bare window, and reports the clock and peak memory once it is painted."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

_event_loop = QApplication.exec


class PaintWatcher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, _report)  # by then the children are painted, and input is being taken
        return False


def _watched_event_loop(app: QApplication) -> int:
    (window,) = (widget for widget in app.topLevelWidgets() if isinstance(widget, QMainWindow))
    if sys.argv[1:] and not window.character_tab:
        sys.exit(f"{sys.argv[1]} did not open")
    window.installEventFilter(PaintWatcher(window))
    return _event_loop()


def _report() -> None:
    now = time.monotonic()
    with open("/proc/self/status", "rb") as status:
        kibibytes = next(int(line.split()[1]) for line in status if line.startswith(b"VmHWM"))
    print(now, kibibytes / 1024, flush=True)
    os._exit(0)


if __name__ == "__main__":
    QApplication.exec = _watched_event_loop
    if sys.argv[1:]:
        from sheetapp.cli.main import main
    else:
        from bare_window import main
    sys.exit(main())
