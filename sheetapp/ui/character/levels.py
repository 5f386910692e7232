"""The level grid, with planning and "Fill for me"."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QMenu

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.levels import LevelTable, extras_of
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.questions import Pick, Problem
from sheetapp.rules.sheet import LevelRow
from sheetapp.ui.widgets.controls import button, heading, menu_button, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import GAP, STRETCH, column, row
from sheetapp.ui.widgets.notices import say


class LevelsCard(QFrame):
    def __init__(self, document: CharacterDocument) -> None:
        super().__init__()
        self._document, self._level = document, 0
        self.table = LevelTable(document, self)
        self.repeat = button(
            "Repeat class", self.table.repeat_class, "quiet", "Give each level with no class the class before it"
        )
        self.fill = menu_button("Fill for me", self._fill_menu, "quiet")
        self.plan = button(
            "Plan ahead", self._toggle_plan, "quiet", "Show every level to the last, to fill in as a plan"
        )
        self.plan.setCheckable(True)
        self.grid = Grid(self.table, "Levels")
        top = row(heading("Levels"), STRETCH, self.repeat, self.fill, self.plan, gap=2)
        top.setContentsMargins(6, 0, 0, 0)
        styled(self, "card").setLayout(column(top, (self.grid, 1), gap=0, margin=GAP - 2))
        self.fill.setVisible(any(slot.kind == "point" for slot in self.table.slots))
        self.grid.chosen.connect(self._edit)
        self.grid.typed.connect(self._edit)
        self.grid.deleted.connect(self._clear)

    def refresh(self) -> None:
        self.table.refresh()
        self.plan.setChecked(self._document.planning)
        if self._level != self._document.value.level:
            self._level = self._document.value.level
            self.grid.go_to(self._level - 1, max(1, self.grid.current[1]))

    def reveal(self, problem: Problem) -> None:
        self.grid.go_to((problem.level or 1) - 1, self.table.column_of(problem))
        self.grid.setFocus()

    def _toggle_plan(self) -> None:
        self._document.set_planning(self.plan.isChecked())

    def _edit(self, at: int, across: int, typed: str = "") -> None:
        from sheetapp.ui.character.level_popups import ExtrasPopup, PointsPopup
        from sheetapp.ui.widgets.picker import Picker

        slot, row_now = self.table.slots[across], self._following(at)
        question = row_now().questions[slot.question]

        def ask() -> Any:
            return row_now().questions[slot.question]

        popup: Picker | PointsPopup | ExtrasPopup
        if slot.kind == "answer" and isinstance(question, Pick):
            popup = Picker(self, ask, self._document, f" at level {at + 1}")
        elif slot.kind == "answer" and isinstance(question, Allocation):
            popup = PointsPopup(self, self._document, ask)
        elif slot.kind == "more":
            popup = ExtrasPopup(self, self._document, at + 1, lambda: extras_of(row_now()))
        elif slot.kind == "answer":
            popup = ExtrasPopup(self, self._document, at + 1, lambda: (ask(),))
        else:
            return
        popup.open_beside(self.grid.viewport(), self.grid.cell_area(at, across))
        popup.begin_with(typed)

    def _following(self, at: int) -> Callable[[], LevelRow]:
        """A level's row as it now stands. Emptying the last planned level takes its row away, but not its popup."""
        document = self._document

        def row_now() -> LevelRow:
            sheet = document.sheet
            return (sheet if at < len(sheet.levels) else sheet.system.derive(document.value, horizon=at + 1)).levels[at]

        return row_now

    def _clear(self, at: int) -> None:
        slot, question = self.table.slots[self.grid.current[1]], self.table.question(*self.grid.current)
        if slot.kind == "point":
            self.grid.nudge(*self.grid.current, -1)
        elif slot.kind == "answer" and not isinstance(question, Allocation):
            self._document.answer(f"Clear {question.label.lower()} at level {at + 1}", question.path, None)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction("Even base saves", partial(self._fill, "even"))
        menu.addAction("Raise the weakest total", partial(self._fill, "weakest"))
        for key, save in self._document.sheet.rulebook.saves.items():
            menu.addAction(f"Favor {save.name}", partial(self._fill, "favor", key))
        menu.addSeparator()
        menu.addAction("Reach totals at a level…", self._reach)

    def _fill(self, aim: Any, favored: str = "") -> None:
        from sheetapp.rules.fill import fill

        document = self._document
        filled = fill(document.sheet, aim, favored, len(document.sheet.levels) if document.planning else None)
        if filled == document.value:
            say(self, "There are no open save points. Level up, or choose Plan ahead, to get more.")
        document.apply("Fill save points", filled)

    def _reach(self) -> None:
        from sheetapp.ui.dialogs.reach import ReachDialog

        ReachDialog(self, self._document).open()
