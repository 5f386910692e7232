"""The GM's views of many characters: cut-out cards and the party summary."""

from collections.abc import Sequence

from msgspec import Struct

from sheetapp.printing import facts
from sheetapp.printing.boxes import AbilityBox, Box, ability_boxes, tile_boxes
from sheetapp.printing.facts import Named
from sheetapp.printing.heading import Heading, heading_for
from sheetapp.rules.names import counted
from sheetapp.rules.sheet import Sheet

_BEST_SKILLS = 5


class Card(Struct, frozen=True):
    heading: Heading
    major: list[Box]
    minor: list[Box]
    abilities: list[AbilityBox]
    lines: list[Named]


class Troop(Struct, frozen=True):
    """Those of a party who play one game, and so share columns."""

    game: str
    members: list[Card]


def card(sheet: Sheet) -> Card:
    major, minor = tile_boxes(sheet, major=True), tile_boxes(sheet, major=False)
    lines = [
        *(Named(box.label, ", ".join(box.remarks)) for box in (*major, *minor)),
        Named("Attacks", "; ".join(f"{it.name} {it.bonus} {it.damage}".strip() for it in facts.strikes(sheet))),
        Named("Best skills", _best_skills(sheet)),
        Named("Notes", facts.notes_of(sheet) if sheet.creature else ""),
        Named(counted(len(sheet.errors), "rule error"), " ".join(facts.error_lines(sheet)[:1])),
    ]
    return Card(heading_for(sheet, "cards"), major, minor, ability_boxes(sheet), [line for line in lines if line.text])


def _best_skills(sheet: Sheet) -> str:
    skills = [] if sheet.creature else [stat for stat in sheet.stats.values() if stat.id.startswith("skill.")]
    best = sorted(skills, key=lambda skill: -skill.total)[:_BEST_SKILLS]
    return ", ".join(f"{skill.name} {skill.text}" for skill in best)


def troops(sheets: Sequence[Sheet]) -> list[Troop]:
    """The games in the order in which they first appear."""
    found: dict[tuple[object, ...], Troop] = {}
    for sheet in sheets:
        columns = (sheet.system.id, *(tile.label for tile in sheet.tiles))
        found.setdefault(columns, Troop(sheet.system.title, [])).members.append(card(sheet))
    return list(found.values())
