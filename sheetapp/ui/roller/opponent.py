"""The inputs for what a roll is made against: a typed number, or someone's check."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from sheetapp.rules.checks import Check, Opposition
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Side, Stance, side_of, typed_side
from sheetapp.ui.widgets.controls import ComboBox, SpinBox, label
from sheetapp.ui.widgets.layouts import column, row


def with_total(sheet: Sheet, stat_id: str) -> str:
    return f"{sheet.stats[stat_id].name} {sheet.stats[stat_id].text}"


class OpponentInputs(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.who, self.their_check = ComboBox("Against"), ComboBox("Their check")
        self.numbers = {
            "roll": SpinBox("Their bonus", -999, 999, signed=True),
            "fixed": SpinBox("Number to reach", -999, 999, 15),
        }
        self.sheet: Sheet | None = None
        """The opponent's, unless a number is typed."""
        self._usual: object = None
        against = row(label("against", "dim"), (self.who, 1), *self.numbers.values(), gap=6)
        self.setLayout(column(against, self.their_check, gap=5))
        for box in (self.who, self.their_check):
            box.currentIndexChanged.connect(self.changed)
        for number in self.numbers.values():
            number.valueChanged.connect(self.changed)

    @property
    def check(self) -> Check | None:
        return self.sheet.checks[self.their_check.choice] if self.sheet else None

    @property
    def rolls(self) -> bool:
        return self.check.rolls if self.check else self.who.choice == "roll"

    def offer(self, checks: list[Check], others: Mapping[Any, Sheet]) -> None:
        """`checks` are the ones to be opposed: one, or the same one in several games."""
        kinds = {key: _typed_name(check, key) for check in checks for key in check.against}
        able = {key: sheet for key, sheet in others.items() if any(map(checks[0].meets, sheet.checks.values()))}
        self.who.offer({**kinds, **{key: sheet.character.title for key, sheet in able.items()}})
        if self._usual != (usual := next(iter(kinds), None)) and self.who.choice in kinds:
            self.who.choose(usual)
        self._usual, self.sheet = usual, able.get(self.who.choice)
        sheet = self.sheet
        fitting = (
            {key: with_total(sheet, key) for key, it in sheet.checks.items() if checks[0].meets(it)} if sheet else {}
        )
        own = sheet.system.creature_numbers if sheet and sheet.creature else ()
        self.their_check.offer(dict(sorted(fitting.items(), key=lambda pair: pair[0] not in own)))
        self.their_check.setVisible(bool(sheet))
        for key, number in self.numbers.items():
            number.setVisible(key == self.who.choice)

    def side(self, facing: Side, stance: Stance) -> Side:
        """Raises InputError if the game has no such roll."""
        if self.sheet:
            return side_of(self.sheet, self.their_check.choice, stance)
        return typed_side(facing, self.who.choice, self.numbers[self.who.choice].value(), stance)


def _typed_name(check: Check, opposition: Opposition) -> str:
    if opposition == "roll":
        return "An attack bonus" if check.defends else "An opponent's bonus"
    return "A fixed DC" if check.defends or check.kind != "attack" else "A fixed defense"
