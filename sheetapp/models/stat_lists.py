"""A sheet's numbers as rows under headings."""

from collections.abc import Iterable

from PySide6.QtCore import QObject

from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules.sheet import Held, Sheet, StatList
from sheetapp.rules.sides import as_check

NAME, VALUE, ROLL = range(3)
Row = StatList | str | Held
"""A heading, a stat's id, or something with no number."""


def every_list(sheet: Sheet) -> list[StatList]:
    """Saves, defenses and the character's own attacks, then the game's lists without those."""
    first = (StatList("Saves and defenses", sheet.vitals), StatList("Weapons and attacks", sheet.attacks))
    shown = {*sheet.vitals, *sheet.attacks}
    rest = (StatList(it.title, tuple(key for key in it.stats if key not in shown)) for it in sheet.lists)
    return [listed for listed in (*first, *rest) if listed.stats]


def can_roll(sheet: Sheet, stat_id: str) -> bool:
    return as_check(sheet, stat_id)[0] in sheet.checks


def with_headings(lists: Iterable[StatList]) -> list[Row]:
    rows: list[Row] = []
    for listed in lists:
        rows += (listed, *listed.stats)
    return rows


def holdings(sheet: Sheet) -> list[Row]:
    """Feats, traits and spells, under their headings."""
    spells = sorted(sheet.character.spells, key=lambda spell: spell.level)
    known = [Held(spell.name or "Spell", f"Level {spell.level}. {spell.note}") for spell in spells]
    rows: list[Row] = []
    for title, held in (("Feats and traits", list(sheet.held)), ("Spells", known)):
        rows += (StatList(title, ()), *held) if held else ()
    return rows


def name_cell(sheet: Sheet, stat_id: str) -> Cell:
    stat, check = sheet.stats[stat_id], sheet.checks.get(stat_id)
    damage = check.damage if check else None
    hits = (str(damage.normal), damage.note and f"critical {damage.note}") if damage else ()
    return Cell(stat.name, tip=stat, note=", ".join(filter(None, (*hits, *stat.situational))))


def attack_cell(sheet: Sheet, stat_id: str) -> Cell:
    cell = name_cell(sheet, stat_id)
    return cell._replace(bold=True, note=f"{sheet.stats[stat_id].text} to hit · {cell.note or 'no damage dice yet'}")


class StatTable(Table[Row]):
    def __init__(self, sheet: Sheet, parent: QObject | None = None) -> None:
        super().__init__(parent, (Column("Name", 6, 1), Column("Total", 2.8, centered=True), Column("Roll", 1.8)))
        self._sheet = self._resting = sheet

    def show_stats(self, sheet: Sheet, resting: Sheet, rows: list[Row]) -> None:
        """Numbers that differ from the `resting` sheet's are marked."""
        self._sheet, self._resting = sheet, resting
        self.show(rows)

    def make_cell(self, row: Row, column: int) -> Cell:
        if isinstance(row, StatList):
            return Cell(row.title if column == NAME else "", heading=True, spans=True)
        if isinstance(row, Held):
            return (
                Cell(row.name, tip=f"{row.name}\n{row.note}".strip(), note=row.note, spans=True)
                if column == NAME
                else Cell()
            )
        if row not in self._sheet.stats:  # views read a row once more as it is removed
            return Cell()
        stat = self._sheet.stats[row]
        if column == NAME:
            return name_cell(self._sheet, row)
        if column == ROLL:
            return Cell(icon="die", tip=f"Roll {stat.name} now") if can_roll(self._sheet, row) else Cell()
        shift = stat.total - self._resting.stats.get(row, stat).total
        if shift:
            return Cell(f"{stat.text}{'↑' if shift > 0 else '↓'}", "good" if shift > 0 else "error", stat, True)
        return Cell(stat.text, tip=stat, bold=True)
