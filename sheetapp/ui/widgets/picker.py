"""Picking one or many from a long list, with what each entry does and what it would change."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from sheetapp.models.options import OptionTable
from sheetapp.models.respondent import Respondent
from sheetapp.rules.questions import Pick
from sheetapp.ui.widgets.popup import ListPopup

_NOTE_LENGTH = 500


class Picker(ListPopup):
    def __init__(self, parent: QWidget, ask: Callable[[], Pick], respondent: Respondent, where: str = "") -> None:
        """`ask` gives the question as it now stands. `where` ends its title and undo steps, as in " at level 3"."""
        self._options = OptionTable(ask)
        super().__init__(parent, ask().label + where, self._options, tall=any(it.note for it in ask().options))
        self._ask, self._respondent, self._where = ask, respondent, where
        if ask().open:
            self.filter.setPlaceholderText("Type to filter, or to add your own")
        self.filter.textChanged.connect(self._filter)
        self.grid.chosen.connect(self._choose)
        self.grid.examined.connect(self._describe)
        self.detail.setText(ask().help)
        self._count()

    def open_beside(self, anchor: QWidget, area: QRect) -> None:
        rows = min(len(self._options.rows) + self._ask().open, 8 if self.grid.tall else 12)
        self.open_at(anchor, area, 27, 11.5 + max(rows, 2) * (2.5 if self.grid.tall else 1.55))
        chosen = self._ask().chosen
        self.grid.go_to(next((at for at, option in enumerate(self._options.rows) if option.id in chosen), 0))

    def _count(self) -> None:
        pick = self._ask()
        free = "" if pick.slots is None else f": {max(0, pick.slots - len(pick.chosen))} of {pick.slots} left"
        self.title.setText(pick.label + self._where + free)

    def _filter(self, text: str) -> None:
        self._options.filter(text)
        self.grid.go_to(0)
        self._describe(0)

    def _describe(self, row: int) -> None:
        if row >= len(self._options.rows):
            return
        pick, option = self._ask(), self._options.rows[row]
        change = self._options.refusal(option)
        if not change and (pick.many or option.id not in (pick.chosen or ("",))):
            change = self._respondent.preview(pick.path, pick.toggled(option.id))
            change = f"Without it: {change}" if change and option.id in pick.chosen else change
        clipped = self.fontMetrics().horizontalAdvance(option.note[:200]) > self.grid.width() - 30
        self.detail.setText("\n".join(filter(None, (option.note[:_NOTE_LENGTH] * clipped, change, pick.help))))

    def _choose(self, row: int) -> None:
        pick, option = self._ask(), self._options.rows[row]
        if refusal := self._options.refusal(option):
            self._describe(row)
            self.grid.refuse(row, 0, refusal)
            return
        dropping = pick.many and option.id in pick.chosen
        name = pick.name_of(option.id) or pick.blank
        step = f"{'Remove' if dropping else 'Add'} {name}" if pick.many else f"Set {pick.label.lower()} to {name}"
        self._respondent.answer(step + self._where, pick.path, pick.toggled(option.id))
        self._count()
        if not pick.many or (not dropping and len(pick.chosen) + 1 == pick.slots):
            self.close()
        elif self.filter.text():
            self.filter.clear()
        else:
            self._options.filter("")
            self._describe(row)
