"""The top of a character's tab: portrait, name, level and the tiles."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSpinBox

from sheetapp.models.character_document import CharacterDocument
from sheetapp.rules.names import counted
from sheetapp.ui.character.portrait import Portrait
from sheetapp.ui.character.tiles import TileStrip
from sheetapp.ui.widgets.controls import ElidedLabel, LineEdit, SpinBox, button, icon_button, label
from sheetapp.ui.widgets.layouts import column, row
from sheetapp.ui.widgets.live import Live


class Header(Live):
    problems_wanted = Signal()

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document = document
        self.portrait = Portrait(document)
        self.name, self._subtitle = LineEdit("Name", "Name your character", "name"), ElidedLabel("dim")
        self._subtitle.setContentsMargins(5, 0, 0, 0)
        self.down = icon_button("minus", "Level down", lambda: self.step_level(-1))
        self.level = SpinBox("Level", 1, document.sheet.system.max_level)
        self.level.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.level.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.level.setKeyboardTracking(False)
        self.up = icon_button("plus", "Level up", lambda: self.step_level(1))
        self.status = button("", self.problems_wanted.emit, "quiet", "Go to the next thing to do")
        self.tiles = TileStrip(document.sheet.tiles)
        leveling = row(label("Level", "dim"), self.down, self.level, self.up, gap=4)
        top = row(self.portrait, (column(self.name, self._subtitle, gap=0), 1), self.status, leveling, gap=10)
        self.setLayout(column(top, self.tiles))
        self.name.textEdited.connect(self._rename)
        self.level.valueChanged.connect(document.set_level)

    def refresh(self) -> None:
        sheet = self._document.sheet
        self.portrait.refresh()
        self.name.show_text(sheet.character.name)
        held = ", ".join(sheet.rulebook.conditions[key].name for key in sheet.conditions)
        self._subtitle.set_line(sheet.subtitle + f" · {held}" * bool(held))
        self.level.show_value(sheet.character.level)
        errors, todos = len(sheet.errors), len(sheet.problems) - len(sheet.errors)
        counts = (counted(errors, "error") * bool(errors), f"{todos} to do" * bool(todos))
        self.status.setText(", ".join(filter(None, counts)) or "✓ Complete")
        self.tiles.show_sheet(sheet, self._document.resting)

    def step_level(self, step: int) -> None:
        self.level.setValue(self._document.value.level + step)

    def _rename(self, name: str) -> None:
        self._document.answer("Edit name", ("name",), name, typing=True)
