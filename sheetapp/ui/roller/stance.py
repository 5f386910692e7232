"""The inputs for what one side decides at the moment of rolling."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox

from sheetapp.dice.d20 import MAX_EXTRA_DICE
from sheetapp.models.explanations import tooltip
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Stance, situations_of
from sheetapp.ui.widgets.controls import ComboBox, SpinBox, check_box
from sheetapp.ui.widgets.layouts import column, holder


def ability_choices(sheet: Sheet, stat_id: str) -> dict[tuple[str, bool], str]:
    """Each is an ability and whether the effect forces it. Empty if the check has no choice."""
    abilities, names = sheet.checks[stat_id].abilities, sheet.rulebook.abilities
    forcible = [key for key in abilities if f"{stat_id}.{key}" in sheet.stats]
    choices = {(key, False): names[key].name for key in abilities}
    choices |= {(key, True): f"{names[key].short}, forced" for key in forcible}
    return {("", False): "Best" if forcible else "Usual", **choices} if choices else {}


def extra_dice_box(name: str) -> SpinBox:
    box = SpinBox(name, -MAX_EXTRA_DICE, MAX_EXTRA_DICE, signed=True)
    box.setToolTip(tooltip("+1 is advantage: the best die is kept. -1 is disadvantage: the worst is kept."))
    return box


def real_die_box(name: str) -> SpinBox:
    box = SpinBox(name, 0, 20)
    box.setSpecialValueText("–")
    box.setToolTip(tooltip("Rolled a real d20? Type what it shows."))
    return box


class StanceInputs(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, whose: str, tick_prefix: str = "") -> None:
        super().__init__(parent)
        self._tick_prefix = tick_prefix
        self.ability = ComboBox(f"{whose} ability")
        self.modifier = SpinBox(f"{whose} modifier", -999, 999, signed=True)
        self.extra = extra_dice_box(f"{whose} extra dice")
        self.die = real_die_box(f"{whose} real die")
        self._tick_layout = column(gap=0)
        self.situations = holder(self._tick_layout)
        self._ticks: dict[str, QCheckBox] = {}
        for signal in (self.ability.currentIndexChanged, self.modifier.valueChanged, self.extra.valueChanged):
            signal.connect(self.changed)

    @property
    def stance(self) -> Stance:
        ability, forced = self.ability.choice or ("", False)
        ticked = frozenset(when for when, tick in self._ticks.items() if tick.isChecked())
        return Stance(ability, forced, self.modifier.value(), self.extra.value(), ticked)

    def reset(self) -> None:
        self.ability.choose(None)
        for box in (self.modifier, self.extra, self.die):
            box.show_value(0)
        for tick in self._ticks.values():
            tick.setChecked(False)

    def offer(self, sheet: Sheet | None, stat_id: str, rolls: bool) -> None:
        """Shows what applies to a character's check, or with no sheet to a typed number, and clears the rest."""
        self.ability.offer(ability_choices(sheet, stat_id) if sheet else {})
        self.ability.setVisible(bool(self.ability.count()))
        for box in (self.extra, self.die):
            box.setVisible(rolls)
            box.show_value(box.value() * rolls)
        situations = situations_of(sheet, stat_id) if sheet else []
        if situations != list(self._ticks):
            self._offer_ticks(situations)
        self.situations.setVisible(bool(situations))

    def _offer_ticks(self, situations: list[str]) -> None:
        ticked = self.stance.situations
        for tick in self._ticks.values():
            tick.hide()
            tick.deleteLater()
        self._ticks = {}
        for when in situations:
            tick = self._ticks[when] = check_box(f"{self._tick_prefix}{when}".capitalize(), self.changed.emit)
            tick.setToolTip(tooltip(when))
            tick.setChecked(when in ticked)
            self._tick_layout.addWidget(tick)
