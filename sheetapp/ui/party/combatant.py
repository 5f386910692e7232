"""The selected combatant: hit points, the turn's actions, conditions and ongoing effects."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from sheetapp.models.cast import Actor
from sheetapp.models.counters import Counter, CounterTable
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.turn_order import condition_text
from sheetapp.models.workspace import Workspace
from sheetapp.rules import encounter
from sheetapp.rules.character import Play
from sheetapp.rules.paths import answer
from sheetapp.ui.party.ongoing import OngoingList
from sheetapp.ui.widgets.controls import ElidedLabel, SpinBox, button, heading
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, column, row
from sheetapp.ui.widgets.vitality import ConditionChips, HitPoints


def turns_box() -> SpinBox:
    box = SpinBox("Turns that a new condition lasts", 0, 999)
    box.setSpecialValueText("Until removed")
    box.valueChanged.connect(lambda turns: box.setSuffix(" turn" + "s" * (turns != 1)))
    box.setToolTip(box.accessibleName())
    box.lines = 7.6
    return box


class CombatantPane(QFrame):
    def __init__(self, document: PartyDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._actor = document, Actor("", "")
        self._name, self.hit_points = ElidedLabel("title"), HitPoints(self._set_play)
        self.actions_grid = Grid(CounterTable(self._spend), "Actions left this turn", header=False)
        self.actions_grid.fitted_rows = 10
        self.add_ongoing = button("Add…", self._add_ongoing, "quiet")
        self.add_ongoing.setAccessibleName("Add an ongoing effect")
        self.ongoing = OngoingList(document, workspace)
        self.turns, self.conditions = turns_box(), ConditionChips(self._toggle)
        ongoing, timed = (
            row(heading("Ongoing effects"), STRETCH, self.add_ongoing),
            row(heading("Conditions"), STRETCH, self.turns),
        )
        self.setLayout(
            column(
                self._name,
                self.hit_points,
                self.actions_grid,
                ongoing,
                self.ongoing,
                timed,
                self.conditions,
                STRETCH,
                gap=6,
                margin=6,
            )
        )

    def show_actor(self, actor: Actor, position: int) -> None:
        sheet, fight = actor.sheet, self._document.value.encounter
        assert sheet
        self._actor, combatant = actor, fight.combatants[position]
        self._name.set_line(actor.name)
        self.hit_points.show_sheet(sheet)
        spent = combatant.actions
        left = encounter.actions_left(sheet.actions, spent)
        self.actions_grid.table.show(
            [
                Counter(
                    it.id,
                    it.name,
                    max(0, left[it.id]),
                    it.count,
                    spent.get(it.id, 0),
                    encounter.can_spend(sheet.actions, spent, it.id),
                )
                for it in sheet.actions
            ]
        )
        self.actions_grid.setVisible(bool(sheet.actions))
        self.ongoing.show_effects(combatant, sheet, prompting=False)
        held = encounter.afflictions(fight, position)
        self.conditions.show_sheet(sheet, {key: condition_text(sheet, key, turns) for key, turns in held.items()})

    def _set_play(self, step: str, play: Play) -> None:
        self._document.change_combatant(
            f"{self._actor.name}: {step}", self._actor.key, lambda it: replace(it, play=play)
        )

    def _spend(self, step: str, action: str, spent: int) -> None:
        self._document.change_combatant(
            step, self._actor.key, lambda it: answer(it, ("actions", action), spent or None)
        )

    def _toggle(self, condition: str, on: bool) -> None:
        fight, key = self._document.value.encounter, self._actor.key
        if on:
            fight = encounter.with_condition(fight, key, condition, self.turns.value())
        else:
            fight = encounter.without_condition(fight, key, condition)
        self._document.set_encounter(f"{self._actor.name}: {'add' if on else 'remove'} {condition}", fight)

    def _add_ongoing(self) -> None:
        assert self._actor.sheet
        self.ongoing.add(self._actor.key, self._actor.sheet)
