"""The panel beside the sheet: checks or free dice, over the log."""

from PySide6.QtWidgets import QWidget

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.workspace import Workspace
from sheetapp.ui.roller.check_roller import CheckRoller
from sheetapp.ui.roller.log_view import LogView
from sheetapp.ui.widgets.layouts import Sized, column, holder, scrolling
from sheetapp.ui.widgets.live import Pages


class RollerPanel(Sized):
    def __init__(self, lines: float, title: str, roller: QWidget, workspace: Workspace) -> None:
        """`roller` has a `roll` method."""
        self._title, self._workspace = title, workspace
        self.pages = Pages("Roller", {title: lambda: roller, "Dice": self._dice_box}, top=8)
        self.log = LogView(workspace.log)
        content = column(self.pages, (self.log, 1), gap=4)
        content.setContentsMargins(12, 2, 12, 4)
        self._scroller = scrolling(holder(content))
        super().__init__(lines, column(self._scroller), "side")

    def roll(self) -> None:
        self.pages.current.roll()

    def _dice_box(self) -> QWidget:
        from sheetapp.ui.roller.dice_box import DiceBox

        return DiceBox(self._workspace)


class CharacterRoller(RollerPanel):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        self.checks = CheckRoller(document, workspace)
        super().__init__(20, "Check", self.checks, workspace)

    def load(self, stat_id: str, roll: bool = False) -> None:
        self.pages.open(self._title)
        self.checks.setup.load(stat_id)
        if roll:
            self.checks.roll()
