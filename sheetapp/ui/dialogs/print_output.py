"""Sends a job to a PDF file or a printer. These run on another thread."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPrintSupport import QPrinter

from sheetapp.errors import InputError
from sheetapp.files.safe_write import check_output, write_output
from sheetapp.printing.job import Job
from sheetapp.printing.render import render_pages, render_pdf
from sheetapp.ui.dialogs.task import Task

_PRINTER_PIXELS_PER_INCH = 300


def to_file(path: Path, build: Callable[[Task], Job], task: Task) -> list[str]:
    """Returns what to tell the user: the outcome, then any warnings."""
    check_output(path)
    printed = render_pdf(build(task), task.go_on)
    write_output(path, printed.pdf)
    return [f"Wrote {path}", *printed.warnings]


def to_printer(printer: QPrinter, build: Callable[[Task], Job], task: Task) -> list[str]:
    warnings: list[str] = []
    pages = render_pages(build(task), _PRINTER_PIXELS_PER_INCH, task.go_on, warnings.append)
    painter = QPainter()
    try:
        for picture in islice(pages, max(0, printer.fromPage() - 1), printer.toPage() or None):
            if not (printer.newPage() if painter.isActive() else painter.begin(printer)):
                raise InputError(f"The printer {printer.printerName()} did not take the job.")
            image, paper = QImage.fromData(picture).convertToFormat(QImage.Format.Format_RGB32), painter.viewport()
            place = QRect(paper.topLeft(), image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(paper.center())
            painter.drawImage(place, image)
        if not painter.isActive():
            raise InputError("There are no pages in that range.")
    except BaseException:
        printer.abort()
        raise
    finally:
        if painter.isActive():
            painter.end()
    return [f"Sent to {printer.printerName()}", *warnings]
