"""The print dialog: who, which layout and which paper, beside a preview."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QFormLayout, QWidget

from sheetapp.errors import InputError
from sheetapp.models.table import Cell, Column, Lines
from sheetapp.printing.job import LAYOUTS, PAPERS, Job, default_paper
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import GAMES, system_for
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.dialogs.preview import PREVIEWED_PAGES, Preview
from sheetapp.ui.dialogs.task import Task
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.widgets.controls import ComboBox, SpinBox, button, check_box, heading, label, meter
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, Sized, card, column, row
from sheetapp.ui.widgets.notices import say

_OF_A_GAME = ("blank", "reference")
_CARDS_ON_A_PAGE = 12
PRINT, EXPORT, CLOSE = "Print…", "Save as PDF…", "Close"


class Subject(NamedTuple):
    sheet: Sheet
    ticked: bool


class PrintDialog(prompts.Dialog):
    def __init__(
        self, parent: QWidget, subjects: Sequence[Subject], title: str, notes: str = "", level: int | None = None
    ) -> None:
        super().__init__(parent, "Print")
        self._subjects, self._title, self._notes = list(subjects), title, notes
        self._task: Task | None = None
        self.layout_box = ComboBox(
            "Layout", {key: name for key, name in LAYOUTS.items() if subjects or key in _OF_A_GAME}
        )
        self.game = ComboBox("Game", {key: game.title for key, game in GAMES.items()})
        self.game.choose(subjects[0].sheet.system.id if subjects else None)
        self.paper = ComboBox("Paper", PAPERS)
        self.paper.choose(Preferences().text("paper", default_paper()))
        self.level = SpinBox("At level", 0, max((it.sheet.system.max_level for it in subjects), default=0), level or 0)
        self.level.setSpecialValueText("Their own")
        self.preview = Preview(partial(self._job, PREVIEWED_PAGES * _CARDS_ON_A_PAGE))
        self.duplex = check_box("Start each on a front side (duplex)", self._renew)
        self.with_notes = check_box("Include the GM's notes", self._renew)
        self.who = Grid(Lines(self, (Column("Who", 5, 1),)), "Who to print", header=False, whole_rows=True)
        everyone = row(
            heading("Who"),
            STRETCH,
            button("All", partial(self._tick_all, True), "quiet"),
            button("None", partial(self._tick_all, False), "quiet"),
            gap=0,
        )
        self._who_card = card(everyone, (self.who, 1))
        self.status, self.progress = (
            label("", "dim", wrap=True),
            meter("Progress"),
        )
        self._form = QFormLayout()
        for box in (self.layout_box, self.game, self.paper, self.level):
            self._form.addRow(box.accessibleName(), box)
        self._options = Sized(19, column(self._form, self.duplex, self.with_notes, (self._who_card, 99), STRETCH))
        body = row(column((self._options, 1), self.status, self.progress), (self.preview, 1), gap=16)
        self.arrange([(body, 1)], {PRINT: self._print, EXPORT: self._export, CLOSE: self.reject}, 70, 48)
        self.progress.hide()
        self.with_notes.setVisible(bool(notes.strip()))
        for signal in (
            *(box.currentIndexChanged for box in (self.layout_box, self.game, self.paper)),
            self.level.valueChanged,
        ):
            signal.connect(self._renew)
        self.who.chosen.connect(self._tick)
        self.preview.reported.connect(self.status.setText)
        self._renew()

    def reject(self) -> None:
        """While a job runs, this cancels it instead."""
        if self._task:
            self._task.requestInterruption()
            self._idle("Cancelled.")
        else:
            super().reject()

    def done(self, result: int) -> None:
        self.preview.stop()
        super().done(result)

    def _tick(self, at: int) -> None:
        self._subjects[at] = self._subjects[at]._replace(ticked=not self._subjects[at].ticked)
        self._renew()

    def _tick_all(self, ticked: bool) -> None:
        self._subjects = [subject._replace(ticked=ticked) for subject in self._subjects]
        self._renew()

    def _renew(self) -> None:
        of_a_game = self.layout_box.choice in _OF_A_GAME
        self._form.setRowVisible(self.game, of_a_game)
        self._form.setRowVisible(self.level, not of_a_game)
        self._who_card.setVisible(not of_a_game)
        self.who.table.show(
            [
                (Cell(it.sheet.character.title, checked=it.ticked, note="creature" * bool(it.sheet.creature)),)
                for it in self._subjects
            ]
        )
        self.preview.renew()

    def _job(self, most: int | None = None) -> Callable[[Task], Job]:
        """Reads the options here, and leaves the deriving to the task. `most` is enough sheets for a preview."""
        layout, level = self.layout_box.choice, self.level.value() or None
        sheets = [subject.sheet for subject in self._subjects if subject.ticked][:most]
        if layout in _OF_A_GAME:
            system, level = system_for(self.game.choice), None
            sheets = [sheet for sheet in sheets if sheet.system is system][:1] or [system.derive(system.blank)]
        job = Job(
            (),
            layout,
            self.paper.choice,
            self.duplex.isChecked(),
            self._title,
            self._notes * self.with_notes.isChecked(),
        )
        return partial(_with_sheets, job, sheets, level)

    def _export(self) -> None:
        from sheetapp.ui.dialogs.print_output import to_file

        name = self._title + f", level {self.level.value()}" * bool(self.level.value())
        if self.layout_box.choice in _OF_A_GAME:
            name = f"{self.game.currentText()} {self.layout_box.currentText().lower()}"
        if path := prompts.file_to_save(self, "Save as PDF", "PDF", ".pdf", name):
            self._start(partial(to_file, path, self._job()))

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from sheetapp.ui.dialogs.print_output import to_file, to_printer

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(
            QPageSize(QPageSize.PageSizeId.A4 if self.paper.choice == "a4" else QPageSize.PageSizeId.Letter)
        )
        printer.setFullPage(True)
        printer.setDocName(self._title or "Sheetapp")
        if self.duplex.isChecked():
            printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
        dialog = QPrintDialog(printer, self)
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted:  # "print to file" goes to the typesetter, whose PDF has real text
            output = (
                partial(to_file, Path(printer.outputFileName()))
                if printer.outputFileName()
                else partial(to_printer, printer)
            )
            self._start(partial(output, self._job()))

    def _start(self, work: Callable[[Task], list[str]]) -> None:
        Preferences().set("paper", self.paper.choice)
        self._task = task = Task(work)
        task.progressed.connect(self._advance)
        task.succeeded.connect(self._finish)
        task.failed.connect(self._fail)
        self.progress.setRange(0, 0)
        self._show_busy(True, "Working…")
        task.start()

    def _advance(self, done: int, total: int) -> None:
        if self.sender() is self._task:
            self.progress.setRange(0, total)
            self.progress.setValue(done)
            self.status.setText(f"{done} of {total} done…")

    def _finish(self, told: list[str]) -> None:
        if self.sender() is self._task:
            self._idle(told[0])
            say(self, told[0])
            if told[1:]:
                prompts.tell(self, "Done, with a warning", "\n".join(told[1:]))
            self.accept()

    def _fail(self, error: Exception) -> None:
        if self.sender() is self._task:
            self._idle("")
            with prompts.reporting(self, "Nothing was printed"):
                raise error

    def _idle(self, status: str) -> None:
        self._task = None
        self._show_busy(False, status)

    def _show_busy(self, busy: bool, status: str) -> None:
        self.status.setText(status)
        self.progress.setVisible(busy)
        self.buttons[CLOSE].setText(prompts.CANCEL if busy else CLOSE)
        for control in (self._options, self.buttons[PRINT], self.buttons[EXPORT]):
            control.setEnabled(not busy)


def _with_sheets(job: Job, sheets: Sequence[Sheet], level: int | None, task: Task) -> Job:
    if not sheets:
        raise InputError("Tick at least one character.")
    return replace(job, sheets=tuple(sheet.at_rest(level) for sheet in sheets))
