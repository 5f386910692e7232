"""The inputs that describe a roll. The contest is built from them anew each time, so nothing stale can linger."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.stat_lists import every_list
from sheetapp.models.workspace import Workspace
from sheetapp.rules.checks import Check, Opposition
from sheetapp.rules.contest import Contest
from sheetapp.rules.lexicon import Option
from sheetapp.rules.questions import Pick
from sheetapp.rules.schema import Path
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import as_check, side_of, typed_side
from sheetapp.ui.roller.effect import EffectInputs
from sheetapp.ui.roller.stance import StanceInputs
from sheetapp.ui.widgets.controls import ComboBox, SpinBox, check_box, heading, label
from sheetapp.ui.widgets.editors import PickEditor
from sheetapp.ui.widgets.layouts import column, row, tab_in_order

_ROWS = {"ability": "Ability", "modifier": "Modifier", "extra": "Extra dice", "die": "Real die"}


def opposition_names(check: Check) -> dict[Opposition, str]:
    roller = "An attack bonus" if check.defends else "An opponent's bonus"
    names = {"roll": roller, "fixed": "A fixed DC" if check.defends or check.kind != "attack" else "A fixed defense"}
    return {key: names[key] for key in check.against}


class RollSetup(QFrame):
    changed = Signal()

    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        self.stat_id = ""
        self.check = PickEditor(Pick(path=("roll",), label="What to roll", options=(), chosen=()), self)
        self.opponent, self.their_check = ComboBox("Against"), ComboBox("Their check")
        self.numbers = {
            "roll": SpinBox("Their bonus", -999, 999, signed=True),
            "fixed": SpinBox("Number to reach", -999, 999, 15),
        }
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
        against = row(label("against", "dim"), (self.opponent, 1), *self.numbers.values(), gap=6)
        ticks = column(self.mine.situations, self.theirs.situations, self.willing, gap=0)
        self.setLayout(column(self.check, against, self.their_check, sides, self.effect, ticks, gap=5))
        for signal in (
            *(box.valueChanged for box in self.numbers.values()),
            *(box.currentIndexChanged for box in (self.opponent, self.their_check)),
            *(part.changed for part in (self.mine, self.theirs, self.effect)),
        ):
            signal.connect(self.changed)
        tab_in_order(self.check, self.opponent, *self.numbers.values(), self.their_check)

    @property
    def rival(self) -> CharacterDocument | None:
        choice = self.opponent.choice
        return choice if isinstance(choice, CharacterDocument) else None

    def load(self, stat_id: str) -> None:
        """What was set for another check is cleared."""
        stat_id, stance = as_check(self._document.sheet, stat_id)
        if stat_id != self.stat_id:
            self.mine.reset()
            self.theirs.reset()
            self.willing.setChecked(False)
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
        if self.rival:
            theirs = side_of(self.rival.sheet, self.their_check.choice, self.theirs.stance)
        else:
            opposition = self.opponent.choice
            theirs = typed_side(mine, opposition, self.numbers[opposition].value(), self.theirs.stance)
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
        rivals = {
            other: other.value.title
            for other in self._workspace.characters
            if other is not self._document
            and other.sheet.system is sheet.system
            and answering_checks(other.sheet, check)
        }
        self.opponent.offer({**opposition_names(check), **rivals})
        rival = self.rival.sheet if self.rival else None
        self.their_check.offer(answering_checks(rival, check) if rival else {})
        self.their_check.setVisible(bool(rival))
        for key, box in self.numbers.items():
            box.setVisible(key == self.opponent.choice)
        theirs = rival.checks[self.their_check.choice] if rival else None
        self.mine.offer(sheet, self.stat_id, check.rolls)
        self.theirs.offer(rival, self.their_check.choice, theirs.rolls if theirs else self.opponent.choice == "roll")
        for key, row_label in self._row_labels.items():
            row_label.setVisible(not all(getattr(side, key).isHidden() for side in (self.mine, self.theirs)))
        attacker, defender = (theirs, check) if check.defends else (check, theirs)
        self.effect.offer(check, bool(attacker and attacker.damage))
        may_yield = bool(defender and defender.may_yield)
        self.willing.setVisible(may_yield)
        self.willing.setChecked(may_yield and self.willing.isChecked())


def _rollable(sheet: Sheet) -> dict[str, str]:
    """Every check with its total, in the order of the Play page."""
    listed = (key for it in every_list(sheet) for key in it.stats if key in sheet.checks)
    return {key: _with_total(sheet, key) for key in (*listed, *sheet.checks)}


def answering_checks(sheet: Sheet, check: Check) -> dict[str, str]:
    """A rival's checks that can be rolled against this one."""
    return {key: _with_total(sheet, key) for key, other in sheet.checks.items() if check.meets(other)}


def _with_total(sheet: Sheet, stat_id: str) -> str:
    return f"{sheet.stats[stat_id].name} {sheet.stats[stat_id].text}"
