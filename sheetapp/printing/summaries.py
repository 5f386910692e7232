"""The GM's views of many characters: cut-out cards and the party summary."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from sheetapp.printing import facts
from sheetapp.printing.boxes import AbilityBox, Box, ability_boxes, tile_boxes, unboxed_lists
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


def card(sheet: Sheet, *, brief: bool = False) -> Card:
    """A brief card is a row of the party summary, where a player's own sheet can supply the rest."""
    major, minor = tile_boxes(sheet, major=True), tile_boxes(sheet, major=False)
    attacks = [f"{it.name} {_minus(it.bonus)} {_minus(it.damage)}".strip() for it in facts.strikes(sheet)]
    if sheet.creature or not brief:
        attacks += _other_offense(sheet)
    lines = [
        *_remarks(major),
        *_remarks(minor),
        Named("Attacks", "; ".join(attacks)),
        Named("Best skills", "" if brief else _best_skills(sheet)),
        Named("Notes", facts.notes_of(sheet) if sheet.creature else ""),
        Named(counted(len(sheet.errors), "rule error"), " ".join(facts.error_lines(sheet)[:1])),
    ]
    return Card(heading_for(sheet, "cards"), major, minor, ability_boxes(sheet), [line for line in lines if line.text])


def _remarks(boxes: list[Box]) -> list[Named]:
    shared = facts.shared_remarks([box.remarks for box in boxes])
    own = (Named(box.label, "; ".join(remark for remark in box.remarks if remark not in shared)) for box in boxes)
    return [Named(", ".join(box.label for box in boxes), "; ".join(shared)), *own]


def _other_offense(sheet: Sheet) -> list[str]:
    """What others defend against, besides weapons: spell attacks, DCs and, with no weapon listed, plain attacks."""
    listed = (stat_id for stats in unboxed_lists(sheet) for stat_id in stats.stats if stat_id in sheet.checks)
    offense = (key for key in listed if sheet.checks[key].kind != "plain" and not sheet.checks[key].defends)
    stats = (sheet.stats[key] for key in offense if not any(attack.startswith(f"{key}.") for attack in sheet.attacks))
    return [f"{stat.name} {_minus(stat.text)}" for stat in stats]


def _best_skills(sheet: Sheet) -> str:
    skills = [] if sheet.creature else [stat for stat in sheet.stats.values() if stat.id.startswith("skill.")]
    best = sorted(skills, key=lambda skill: -skill.total)[:_BEST_SKILLS]
    return ", ".join(f"{skill.name} {_minus(skill.text)}" for skill in best)


def _minus(number: str) -> str:
    return number.replace("-", "−")


def troops(sheets: Sequence[Sheet]) -> list[Troop]:
    """`sheets` are in the order of their games."""
    games = groupby(sheets, key=lambda sheet: sheet.system.title)
    return [Troop(game, [card(sheet, brief=True) for sheet in members]) for game, members in games]
