"""Long work on another thread, so that the window stays alive and the work can be cancelled."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QThread, Signal

# The window waits this long for a worker after each call into Qt or the disk. Python's own 5 ms adds up to a second.
_TURN_SECONDS = 0.0002


class Task(QThread):
    progressed = Signal(int, int)
    produced = Signal(object)
    """A part of the result, ahead of the end."""
    succeeded = Signal(object)
    failed = Signal(object)
    """Carries the exception."""

    def __init__(self, work: Callable[["Task"], Any]) -> None:
        """It belongs to the application: a cancelled task may outlive the dialog that started it."""
        application = QCoreApplication.instance()
        assert application
        super().__init__(application)
        self._work = work
        sys.setswitchinterval(_TURN_SECONDS)
        self.finished.connect(self.deleteLater)

    def go_on(self, done: int, total: int) -> bool:
        """For the work to report its progress. False once it is cancelled."""
        self.progressed.emit(done, total)
        return not self.isInterruptionRequested()

    def run(self) -> None:
        try:
            result = self._work(self)
        except Exception:
            if not self.isInterruptionRequested():
                self.failed.emit(sys.exception())
        else:
            self.succeeded.emit(result)
