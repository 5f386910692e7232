"""The roll log."""

from PySide6.QtWidgets import QApplication, QFrame

from sheetapp.models.roll_log import RollLog
from sheetapp.ui.widgets.controls import button, heading
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, column, row
from sheetapp.ui.widgets.notices import say


class LogView(QFrame):
    def __init__(self, log: RollLog) -> None:
        super().__init__()
        self._log = log
        self.copy_button = button("Copy", self._copy, "quiet", "Copy every roll as text")
        self.grid = Grid(log, "Roll log", header=False, tall=True, whole_rows=True, empty="Rolls are listed here.")
        self.setLayout(column(row(heading("Log"), STRETCH, self.copy_button), (self.grid, 1), gap=0))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._log.text())
        say(self, "The log is copied.")
