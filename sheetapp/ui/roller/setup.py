"""The inputs that describe a roll. The contest is built from them anew each time, so nothing stale can linger."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.stat_lists import every_list
from sheetapp.models.workspace import Workspace
from sheetapp.rules.checks import Check
from sheetapp.rules.contest import Contest
from sheetapp.rules.lexicon import Option
from sheetapp.rules.questions import Pick
from sheetapp.rules.schema import Path
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import as_check, side_of
from sheetapp.ui.roller.effect import EffectInputs
from sheetapp.ui.roller.opponent import OpponentInputs, with_total
from sheetapp.ui.roller.stance import StanceInputs
from sheetapp.ui.widgets.controls import check_box, heading, label
from sheetapp.ui.widgets.editors import PickEditor
from sheetapp.ui.widgets.layouts import column

_ROWS = {"ability": "Ability", "modifier": "Modifier", "extra": "Extra dice", "die": "Real die"}


class RollSetup(QFrame):
    changed = Signal()

    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        self.stat_id = ""
        self.check = PickEditor(Pick(path=("roll",), label="What to roll", options=(), chosen=()), self)
        self.opponent = OpponentInputs()
        self.mine, self.theirs = StanceInputs(self, "Your"), StanceInputs(self, "Their", "For them: ")
        self.effect = EffectInputs()
        self.willing = check_box("The save is failed willingly", self.changed.emit)
        self._row_labels = {key: label(text, "dim") for key, text in _ROWS.items()}
        sides = QGridLayout()
        sides.setSpacing(4)
        for side, (inputs, title) in enumerate(((self.mine, "You"), (self.theirs, "Them")), 1):
            sides.addWidget(heading(title), 0, side)
            sides.setColumnStretch(side, 1)
            for line, key in enumerate(_ROWS, 1):
                sides.addWidget(getattr(inputs, key), line, side)
        for line, row_label in enumerate(self._row_labels.values(), 1):
            sides.addWidget(row_label, line, 0)
        ticks = column(self.mine.situations, self.theirs.situations, self.willing, gap=0)
        self.setLayout(column(self.check, self.opponent, sides, self.effect, ticks, gap=5))
        for part in (self.opponent, self.mine, self.theirs, self.effect):
            part.changed.connect(self.changed)

    @property
    def rival(self) -> CharacterDocument | None:
        choice = self.opponent.who.choice
        return choice if isinstance(choice, CharacterDocument) else None

    def load(self, stat_id: str) -> None:
        """What was set for another check is cleared."""
        stat_id, stance = as_check(self._document.sheet, stat_id)
        if stat_id != self.stat_id:
            self.mine.reset()
            self.theirs.reset()
            self.willing.setChecked(False)
        checks = self._document.sheet.checks
        if self.stat_id in checks and not _alike(checks[self.stat_id], checks[stat_id]):
            self.effect.reset()
        self.stat_id = stat_id
        self._offer()
        self.mine.ability.choose((stance.ability, stance.forced))
        self.changed.emit()

    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        self.load(value)

    def preview(self, path: Path, value: Any) -> str:
        return self._document.sheet.stats[value].explain()

    def contest(self) -> Contest:
        """Brings the inputs in line with the sheets first. Raises InputError for inputs that cannot be rolled."""
        self._offer()
        mine = side_of(self._document.sheet, self.stat_id, self.mine.stance)
        theirs = self.opponent.side(mine, self.theirs.stance)
        return Contest(mine, theirs, *self.effect.read(), self.willing.isChecked())

    def _offer(self) -> None:
        sheet = self._document.sheet
        rollable = _rollable(sheet)
        if self.stat_id not in sheet.checks:
            self.stat_id = next(iter(rollable))
            self.mine.reset()
        check = sheet.checks[self.stat_id]
        options = tuple(Option(key, name) for key, name in rollable.items())
        self.check.ask(Pick(path=("roll",), label="What to roll", options=options, chosen=(self.stat_id,), blank=""))
        others = (other for other in self._workspace.characters if other is not self._document)
        self.opponent.offer([check], {other: other.sheet for other in others if other.sheet.system is sheet.system})
        theirs = self.opponent.check
        self.mine.offer(sheet, self.stat_id, check.rolls)
        self.theirs.offer(self.opponent.sheet, self.opponent.their_check.choice, self.opponent.rolls)
        for key, row_label in self._row_labels.items():
            row_label.setVisible(not all(getattr(side, key).isHidden() for side in (self.mine, self.theirs)))
        attacker, defender = (theirs, check) if check.defends else (check, theirs)
        self.effect.offer(check, bool(attacker and attacker.damage))
        may_yield = bool(defender and defender.may_yield)
        self.willing.setVisible(may_yield)
        self.willing.setChecked(may_yield and self.willing.isChecked())


def _alike(first: Check, second: Check) -> bool:
    """One effect may call for either."""
    return (first.kind, first.defends) == (second.kind, second.defends)


def _rollable(sheet: Sheet) -> dict[str, str]:
    """Every check with its total, in the order of the Play page."""
    listed = (key for it in every_list(sheet) for key in it.stats if key in sheet.checks)
    return {key: with_total(sheet, key) for key in (*listed, *sheet.checks)}
