"""What the window asks of any document's tab."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent, QUndoStack
from PySide6.QtWidgets import QFrame

from sheetapp.models.document import Document
from sheetapp.ui.roller.panel import RollerPanel
from sheetapp.ui.widgets.controls import button
from sheetapp.ui.widgets.layouts import column, holder, row, scrolling
from sheetapp.ui.widgets.live import Pages

_LINES_FOR_BOTH = 68


class Tab(QFrame):
    document: Document[Any]
    header: Any
    pages: Pages
    roller: RollerPanel

    def arrange(self) -> None:
        """The header over the pages, with the roller beside them. With large text they scroll rather than clip."""
        self._narrow = False
        self._show_button = button("Show the roller", self.toggle_roller, "quiet")
        self._hide_button = button("Hide", self.toggle_roller, "quiet")
        self.pages.beside_tabs.addWidget(self._show_button)
        self.roller.pages.beside_tabs.addWidget(self._hide_button)
        self._show_button.hide()
        self._hide_button.hide()
        sheet = column(self.header, (self.pages, 1), gap=2)
        sheet.setContentsMargins(12, 6, 12, 2)
        self.setLayout(row((scrolling(holder(sheet)), 1), self.roller, gap=0))

    def toggle_roller(self) -> None:
        self.show_roller(self.roller.isHidden())

    def show_roller(self, shown: bool = True) -> None:
        self.roller.setVisible(shown)
        self._show_button.setVisible(not shown)
        self._hide_button.setVisible(self._narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._make_room()

    def _make_room(self) -> None:
        """Where the sheet and the roller do not both fit, the roller waits until it is asked for."""
        narrow = self.width() < self.fontMetrics().height() * _LINES_FOR_BOTH
        if narrow != self._narrow:
            self._narrow = narrow
            self.show_roller(not narrow)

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
