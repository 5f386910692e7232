"""The encounter's combatants in the order of their turns."""

from msgspec.structs import replace
from PySide6.QtCore import QObject

from sheetapp.dice.expression import Roller
from sheetapp.errors import InputError
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.party_table import hit_point_cell, name_cell
from sheetapp.models.table import Cell, Column, Table
from sheetapp.models.typed import typed_number
from sheetapp.rules import encounter
from sheetapp.rules.names import counted, title
from sheetapp.rules.party import Combatant, Encounter
from sheetapp.rules.rolling import dice_of
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import side_of

TURN, INITIATIVE, NAME, HIT_POINTS, EFFECTS = range(5)
_COLUMNS = (
    Column("", 1.5, centered=True, tip="Whose turn it is"),
    Column("Init", 2.6, centered=True, tip="Initiative: roll it for all, or type it here"),
    Column("Name", 8, 2),
    Column("HP", 4.6, centered=True),
    Column("Effects", 5, 2),
)


class TurnOrder(Table[int]):
    """Its rows are positions in the encounter."""

    def __init__(self, document: PartyDocument, parent: QObject | None = None) -> None:
        super().__init__(parent, _COLUMNS)
        self._document = document
        self._fight = document.value.encounter
        self.refresh()

    def refresh(self) -> None:
        self._fight = self._document.value.encounter
        self.show(range(len(self._fight.combatants)))

    @property
    def all_have_initiative(self) -> bool:
        rolling = (it for at, it in enumerate(self._fight.combatants) if not self.actor(at).fault)
        return all(combatant.initiative is not None for combatant in rolling)

    def actor(self, position: int) -> Actor:
        key = self._fight.combatants[position].key
        return self._document.actors.get(key) or Actor(key, key, fault="No longer in the party")

    def make_cell(self, row: int, column: int) -> Cell:
        if row >= len(self._fight.combatants):  # views read a row once more as it is removed
            return Cell()
        combatant, actor = self._fight.combatants[row], self.actor(row)
        if column == TURN:
            return Cell("▶" if combatant is encounter.acting(self._fight) else "", "accent")
        if column == INITIATIVE:
            tip = actor.sheet.stats["initiative"] if actor.sheet else ""
            return Cell("" if combatant.initiative is None else str(combatant.initiative), tip=tip, editable=True)
        if column == NAME:
            return name_cell(actor)
        if actor.sheet is None:
            return Cell()
        if column == HIT_POINTS:
            return hit_point_cell(actor.sheet)
        held = (condition_text(actor.sheet, *timed) for timed in encounter.afflictions(self._fight, row).items())
        return Cell(", ".join((*held, *(effect.name or "Ongoing effect" for effect in combatant.ongoing))), "todo")

    def enter(self, row: int, column: int, text: str) -> str:
        try:
            initiative = typed_number("Initiative", text, -9999, 9999)
        except InputError as error:
            return f"{error}."
        key = self._fight.combatants[row].key
        typed = encounter.with_changed(self._fight, key, lambda it: replace(it, initiative=initiative))
        self._document.set_encounter(f"Set {self.actor(row).name}'s initiative", self._sorted(typed))
        return ""

    def roll_initiative(self, roller: Roller) -> None:
        """For those who have none, or if all have, for all. An empty encounter takes in the whole party first.

        A new order for all cannot go on with a round that is under way, so the next one begins.
        """
        actors = {actor.key: actor for actor in self._document.every_actor()}
        fight = self._fight if self._fight.combatants else self._document.joined_by(list(actors.values()))
        again = self.all_have_initiative

        def rolled(combatant: Combatant) -> Combatant:
            sheet = actors[combatant.key].sheet if combatant.key in actors else None
            if sheet is None or (combatant.initiative is not None and not again):
                return combatant
            side = side_of(sheet, "initiative")
            return replace(combatant, initiative=dice_of(side, roller)[0] + side.stat.total)

        fight = replace(fight, combatants=tuple(map(rolled, fight.combatants)))
        fight = self._sorted(fight, roller)
        self._document.set_encounter("Roll initiative", encounter.next_round(fight) if again and fight.round else fight)

    def move(self, position: int, other: int) -> None:
        order = list(self._fight.combatants)
        order.insert(other, order.pop(position))
        self._document.set_encounter(f"Move {self.actor(position).name}", encounter.in_order(self._fight, order))

    def withdraw(self, position: int) -> None:
        staying = [it for index, it in enumerate(self._fight.combatants) if index != position]
        label = f"Take {self.actor(position).name} out of the encounter"
        self._document.set_encounter(label, encounter.in_order(self._fight, staying))

    def _sorted(self, fight: Encounter, roller: Roller | None = None) -> Encounter:
        modifiers = {it.key: it.sheet.stats["initiative"].total for it in self._document.every_actor() if it.sheet}
        return encounter.by_initiative(fight, modifiers, roller)


def condition_text(sheet: Sheet, condition: str, turns: int | None) -> str:
    known = sheet.rulebook.conditions.get(condition)
    return (known.name if known else title(condition)) + (f" ({counted(turns, 'turn')})" if turns else "")
