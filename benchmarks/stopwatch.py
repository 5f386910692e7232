"""Times actions in a running window."""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

Action = Callable[[], object]

_REST_MILLISECONDS = 120
_TICK_MILLISECONDS = 2
_PATIENCE_SECONDS = 300


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)

    def time(self, name: str, act: Action, times: int = 1) -> None:
        """Until the result is on the screen."""
        for _ in range(times):
            rest()
            self.seconds[name].append(painted_after(act))

    def time_until(self, name: str, act: Action, done: Action, stall: str = "") -> None:
        """For work that goes on in the background. `stall` names the longest time that input would have waited."""
        rest()
        loop, timer, ticks = QEventLoop(), QTimer(), [time.perf_counter()]

        def tick() -> None:
            ticks.append(time.perf_counter())
            if ticks[-1] - ticks[0] > _PATIENCE_SECONDS:
                raise TimeoutError(name)
            if done():
                timer.stop()
                loop.quit()

        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        act()
        timer.start(_TICK_MILLISECONDS)
        loop.exec()
        _paint()
        ticks.append(time.perf_counter())
        self.seconds[name].append(ticks[-1] - ticks[0])
        if stall:
            self.seconds[stall].append(max(later - earlier for earlier, later in pairwise(ticks)))


def painted_after(act: Action) -> float:
    start = time.perf_counter()
    act()
    _paint()
    return time.perf_counter() - start


def rest(milliseconds: int = _REST_MILLISECONDS) -> None:
    """Lets what the last action put off, such as a hint, happen outside the next one's time."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def fail_on_errors() -> None:
    """Qt carries on after an exception in a slot, which would give a time for work that was not done."""

    def stop(*error: object) -> None:
        sys.__excepthook__(*error)
        os._exit(1)

    sys.excepthook = stop


def _paint() -> None:
    """The first round lays out, the second paints; `sync` also waits for the X server."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.sync()
