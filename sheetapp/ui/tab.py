"""What the window asks of any document's tab."""

from pathlib import Path
from typing import Any

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QFrame

from sheetapp.models.document import Document
from sheetapp.ui.roller.panel import RollerPanel
from sheetapp.ui.widgets.layouts import column, holder, row, scrolling
from sheetapp.ui.widgets.live import Pages


class Tab(QFrame):
    document: Document[Any]
    header: Any
    pages: Pages
    roller: RollerPanel

    def arrange(self) -> None:
        """The header over the pages, with the roller beside them. With large text they scroll rather than clip."""
        sheet = column(self.header, (self.pages, 1), gap=2)
        sheet.setContentsMargins(12, 6, 12, 2)
        self.setLayout(row((scrolling(holder(sheet)), 1), self.roller, gap=0))

    def take_focus(self) -> None:
        """A new document starts at its name."""
        (self.pages.bar if self.document.value.name else self.header.name).setFocus()

    def history_for(self, step: int) -> QUndoStack:
        """Where an undo (-1) or a redo (1) acts."""
        return self.document.history

    def print(self) -> None:
        raise NotImplementedError

    def take_file(self, path: Path) -> bool:
        """Use a dropped file, if it is of a kind that this tab takes."""
        raise NotImplementedError
