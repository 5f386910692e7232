"""The GM's grid of members and creatures."""

import re

from PySide6.QtCore import QObject, Qt, Signal

from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.names import counted
from sheetapp.rules.play import hit_point_text
from sheetapp.rules.sheet import Sheet

_FIRST_SYLLABLE = re.compile(r"([^aeiouy]*[aeiouy]+[^aeiouy]*).*")
_BEFORE = (Column("Name", 10, 5), Column("HP", 4.5, centered=True, tip="Hit points"))
_AFTER = (Column("Conditions", 5, 5), Column("Errors", 5, 3, tip="Rule errors, and house rules unlike the party's"))


class PartyTable(Table[Actor]):
    reordered = Signal()
    """The next refresh will put the rows in another order."""

    def __init__(self, document: PartyDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._vitals: list[str] = []
        self._order = (-1, False)
        self.refresh()

    def refresh(self) -> None:
        actors = list(self._document.actors.values())
        games = {actor.sheet.system.id: actor.sheet for actor in actors if actor.sheet}
        names = {key: sheet.stats[key].name for sheet in games.values() for key in sheet.vitals}
        self._vitals = list(names)
        tiles = {tile.stat: tile.label for sheet in games.values() for tile in sheet.tiles if len(tile.label) <= 3}
        vitals = (Column(tiles.get(key) or _heading(name), 2.8, 1, True, name) for key, name in names.items())
        columns = (*_BEFORE, *vitals, *_AFTER)
        column, descending = self._order
        if 0 <= column < len(columns):
            actors.sort(key=lambda actor: self._sort_key(actor, column), reverse=descending)
            actors.sort(key=lambda actor: column > 0 and not self.make_cell(actor, column).text)
        self.show(actors, columns)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order == Qt.SortOrder.DescendingOrder)
        self.reordered.emit()

    def make_cell(self, row: Actor, column: int) -> Cell:
        sheet, vital = row.sheet, column - len(_BEFORE)
        if column == 0:
            return name_cell(row)
        if sheet is None:
            return Cell()
        if column == 1:
            return hit_point_cell(sheet)
        if vital < len(self._vitals):
            key = self._vitals[vital]
            return Cell(sheet.stats[key].text, tip=sheet.stats[key], bold=True) if key in sheet.vitals else Cell()
        if vital == len(self._vitals):
            return Cell(", ".join(sheet.rulebook.conditions[key].name for key in sheet.conditions), "todo")
        differs = "Rules differ" if self._document.plays_by_other_rules(sheet) else ""
        if sheet.errors:
            tip = "\n".join(problem.text for problem in sheet.errors)
            return Cell(counted(len(sheet.errors), "error"), "error", tip, True, differs)
        return Cell(differs, "todo", f"{row.name}'s house rules differ from the party's." if differs else "")

    def _sort_key(self, actor: Actor, column: int) -> tuple[int, str]:
        cell = self.make_cell(actor, column)
        if actor.sheet and column == 1:
            return actor.sheet.hit_points, ""
        return (0, cell.text.casefold()) if isinstance(cell.tip, str) else (cell.tip.total, "")


def name_cell(actor: Actor) -> Cell:
    if actor.sheet is None:
        cause = actor.fault.removeprefix(f"{actor.key}: ")
        return Cell(f"! {actor.name}", "error", actor.fault, True, cause) if cause else Cell(actor.name, "dim")
    sheet = actor.sheet
    note = (
        f"{sheet.system.title} creature" if actor.creature else f"{sheet.system.title} · level {sheet.character.level}"
    )
    about = actor.creature.notes if actor.creature else f"{sheet.subtitle}\n{actor.key}"
    return Cell(actor.name, tip=f"{actor.name}\n{about}".strip(), bold=True, note=note)


def hit_point_cell(sheet: Sheet) -> Cell:
    hurt = sheet.character.play.damage > 0
    return Cell(
        hit_point_text(sheet), "text" if not hurt else "todo" if sheet.hit_points > 0 else "error", sheet.stats["hp"]
    )


def _heading(name: str) -> str:
    """Two short lines, such as "Fort." over "save"."""
    return "\n".join(_FIRST_SYLLABLE.sub(r"\1.", word) if len(word) > 6 else word for word in name.split()[:2])
