"""The first pages of a print job, as pictures."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from sheetapp.errors import InputError
from sheetapp.models.timers import delayed
from sheetapp.printing.job import Job
from sheetapp.ui.dialogs.task import Task
from sheetapp.ui.theme import ink
from sheetapp.ui.widgets.controls import styled
from sheetapp.ui.widgets.layouts import STRETCH, column, holder

PREVIEWED_PAGES = 8
_PIXELS_PER_INCH = 120
_SETTLE_MILLISECONDS = 60


class Page(QWidget):
    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image = self._fitted = image
        self.setFixedHeight(image.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self.width() * self._image.height() // self._image.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fitted.width() != (width := round(self.width() * self.devicePixelRatio())):
            self._fitted = self._image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._fitted)
            painter.setPen(ink["edge"])
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class Preview(QScrollArea):
    reported = Signal(str)

    def __init__(self, job: Callable[[], Callable[[Task], Job]]) -> None:
        """`job` reads the options, and gives the function that builds their job on another thread."""
        super().__init__()
        self.setWidgetResizable(True)
        self._job, self._layout = job, column(STRETCH, gap=12, margin=4)
        self._task: Task | None = None
        self.pages: list[Page] = []
        styled(self, "preview", "Print preview").setWidget(holder(self._layout))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._settling = delayed(self, _SETTLE_MILLISECONDS, self._start)

    def renew(self) -> None:
        self.stop()
        self._settling.start()

    def stop(self) -> None:
        self._settling.stop()
        if self._task:
            self._task.requestInterruption()
            self._task = None

    def _start(self) -> None:
        for page in self.pages:
            page.hide()
            page.deleteLater()
        self.pages = []
        self.reported.emit("Setting the pages…")
        self._task = task = Task(partial(_pictures, self._job(), _PIXELS_PER_INCH * self.devicePixelRatio()))
        task.produced.connect(self._add)
        task.succeeded.connect(self._report)
        task.failed.connect(self._report)
        task.start()

    def _add(self, image: QImage) -> None:
        if self.sender() is self._task:
            self.pages.append(Page(image))
            self._layout.insertWidget(self._layout.count() - 1, self.pages[-1])

    def _report(self, outcome: str | Exception) -> None:
        if self.sender() is self._task:
            self._task = None
            self.reported.emit(str(outcome))
            if isinstance(outcome, Exception) and not isinstance(outcome, InputError):
                raise outcome


def _pictures(build: Callable[[Task], Job], ppi: float, task: Task) -> str:
    from sheetapp.printing.render import render_pages

    warnings: list[str] = []
    pages, count = render_pages(build(task), ppi, task.go_on, warnings.append), 0
    for picture in islice(pages, PREVIEWED_PAGES):
        task.produced.emit(QImage.fromData(picture))
        count += 1
    if next(pages, None):
        return f"Showing the first {PREVIEWED_PAGES} pages."
    return " ".join((f"{count} page{'s' * (count != 1)}.", *warnings))
