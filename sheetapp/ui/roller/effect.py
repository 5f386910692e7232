"""The inputs for an effect's kind and its damage."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from sheetapp.dice.expression import DiceError, Expression, parse
from sheetapp.errors import InputError
from sheetapp.rules.checks import EFFECT_NAMES, Check, EffectKind
from sheetapp.ui.widgets.controls import ComboBox, LineEdit
from sheetapp.ui.widgets.layouts import row


def pointing_at(error: DiceError, text: str) -> str:
    """The message, and the expression with an arrow at the fault."""
    return f"{error}: {text[max(0, error.position - 20) : error.position]}▸{text[error.position : error.position + 20]}"


class EffectInputs(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kind = ComboBox("Kind of effect", EFFECT_NAMES)
        self.dice = LineEdit("Damage dice", "Damage dice")
        self.setLayout(row((self.kind, 5), (self.dice, 4), gap=6))
        self.reset()
        self.kind.currentIndexChanged.connect(self.changed)
        self.dice.textChanged.connect(self.changed)

    def reset(self) -> None:
        self.kind.choose("negates")
        self.dice.blockSignals(True)
        self.dice.clear()
        self.dice.blockSignals(False)

    def offer(self, check: Check, has_weapon: bool) -> None:
        self.kind.setVisible(check.kind == "save")
        self.dice.setVisible(check.kind != "plain" and not has_weapon)
        self.setVisible(not (self.kind.isHidden() and self.dice.isHidden()))

    def read(self) -> tuple[EffectKind | None, Expression | None]:
        """Raises InputError for dice that cannot be read."""
        text = "" if self.dice.isHidden() else self.dice.text()
        try:
            return None if self.kind.isHidden() else self.kind.choice, parse(text) if text.strip() else None
        except DiceError as error:
            raise InputError(pointing_at(error, text)) from error
