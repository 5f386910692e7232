"""Hit points and conditions, for a character's Play page and for a combatant alike."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QPushButton

from sheetapp.models.explanations import tooltip
from sheetapp.rules.character import MAX_HIT_POINTS, Play
from sheetapp.rules.play import damaged, healed
from sheetapp.rules.sheet import Sheet
from sheetapp.ui.widgets.controls import ElidedLabel, SpinBox, button, label, literal, meter, set_tone
from sheetapp.ui.widgets.layouts import Flow, column, row

_BAR_STEPS = 1000


class HitPoints(QFrame):
    def __init__(self, store: Callable[[str, Play], None]) -> None:
        """`store` takes a label for the step and the new state."""
        super().__init__()
        self._store, self._play = store, Play()
        self.current, self._rest = label("", "figure"), ElidedLabel("dim")
        self._bar = meter("Hit points left", _BAR_STEPS)
        self.amount = SpinBox("Amount of damage, healing or temporary hit points", 0, MAX_HIT_POINTS, 1)
        self.damage_button, self.heal_button = button("Damage", self._damage), button("Heal", self._heal)
        self.temporary_button = button(
            "Temp", self._set_temporary, tip="Set temporary hit points, which are lost first"
        )
        actions = row(self.amount, self.damage_button, self.heal_button, self.temporary_button, gap=4)
        self.setLayout(column(row(self.current, (self._rest, 1)), self._bar, actions, gap=6))

    def show_sheet(self, sheet: Sheet) -> None:
        self._play, most = sheet.character.play, sheet.stats["hp"]
        self.current.setText(str(sheet.hit_points))
        self.current.setToolTip(tooltip(most))
        set_tone(self.current, "error" if sheet.hit_points <= 0 < self._play.damage else "")
        temporary = f", +{self._play.temporary} temporary" * bool(self._play.temporary)
        self._rest.set_line(f"of {most.total} hit points{temporary}")
        self._bar.setValue(max(0, sheet.hit_points) * _BAR_STEPS // max(1, most.total))

    def _damage(self) -> None:
        self._store(f"Take {self.amount.value()} damage", damaged(self._play, self.amount.value()))

    def _heal(self) -> None:
        self._store(f"Heal {self.amount.value()}", healed(self._play, self.amount.value()))

    def _set_temporary(self) -> None:
        self._store(
            f"Set {self.amount.value()} temporary hit points", replace(self._play, temporary=self.amount.value())
        )


class ConditionChips(QFrame):
    def __init__(self, toggle: Callable[[str, bool], None]) -> None:
        """`toggle` takes a condition's id and whether it is to be on."""
        super().__init__()
        self._toggle, self._flow = toggle, Flow()
        self.chips: dict[str, QPushButton] = {}
        self.setLayout(self._flow)

    def show_sheet(self, sheet: Sheet, names: Mapping[str, str] | None = None) -> None:
        """`names` replace those of some conditions."""
        table = dict(sorted(sheet.rulebook.conditions.items(), key=lambda pair: pair[1].name.casefold()))
        if list(table) != list(self.chips):
            self._rebuild(list(table))
        for key, chip in self.chips.items():
            on = key in sheet.character.conditions
            name, implied = (names or {}).get(key, table[key].name), key in sheet.conditions and not on
            chip.setChecked(on)
            chip.setText(literal(f"{name} (implied)" if implied else name))
            chip.setToolTip(tooltip(table[key].describe()))

    def _rebuild(self, keys: list[str]) -> None:
        for chip in self.chips.values():
            self._flow.removeWidget(chip)
            chip.deleteLater()
        self.chips = {key: button("", partial(self._clicked, key), "chip") for key in keys}
        for chip in self.chips.values():
            chip.setCheckable(True)
            self._flow.addWidget(chip)

    def _clicked(self, key: str) -> None:
        self._toggle(key, self.chips[key].isChecked())
