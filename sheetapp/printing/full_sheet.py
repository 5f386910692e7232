"""A character's whole sheet. The pencil sheet and the blank sheet are the same page with less ink."""

from msgspec import Struct

from sheetapp.printing import facts, sections
from sheetapp.printing.arrangement import FULL, HALF, Arrangement, Contents, arrange
from sheetapp.printing.boxes import AbilityBox, Box, ability_boxes, tile_boxes, unboxed_lists
from sheetapp.printing.forms import Figures, Prose, Section, Table
from sheetapp.printing.heading import Heading, heading_for
from sheetapp.printing.levels import level_tables
from sheetapp.rules.sheet import Sheet

# Heights in points, as sheet.typ sets them.
_BODY = {"a4": 776, "letter": 726}
_HEADING_AND_BOXES, _CHECK_LINE, _TERM_LINE, _PENCIL_TERM_LINE, _PENCIL_BOXES = 212, 10, 9, 12, 20
_TIGHTEST_CELL = 50
"""Text of the widest letters wraps in a level's cell as ordinary text does at this width."""
_ERRORS_ON_TOP = 3
_ERRORS = "All rule errors"


class FullSheet(Struct, frozen=True):
    heading: Heading
    errors: list[str]
    major: list[Box]
    abilities: list[AbilityBox]
    minor: list[Box]
    body: Arrangement
    levels: list[Table]
    levels_whole: bool
    """The table is sure to fit a page, so it moves to the next one rather than break."""
    notes: str


def full_sheet(sheet: Sheet, layout: str, paper: str) -> FullSheet:
    blank, pencil = layout == "blank", layout != "sheet"
    errors = facts.error_lines(sheet)
    if len(errors) > _ERRORS_ON_TOP:
        errors = [f"There are {len(errors)}, listed under “{_ERRORS}” further on."]
    major, abilities = tile_boxes(sheet, major=True, blank=blank), ability_boxes(sheet, pencil=pencil)
    levels = [] if sheet.creature else level_tables(sheet, 3 if pencil else 1, blank=blank)
    notes = Prose(facts.notes_of(sheet), title="Notes")

    closing = max((table.height(HALF if len(levels) > 1 else FULL) for table in levels), default=0)
    closing += notes.height(FULL) if notes.text else 0
    sums = max((len(box.terms) + len(box.remarks) for box in major), default=0)
    top = _HEADING_AND_BOXES + (_PENCIL_BOXES + sums * _PENCIL_TERM_LINE if pencil else sums * _TERM_LINE)
    top += _CHECK_LINE * any(ability.check for ability in abilities)
    top += int(Prose("\n".join(errors), title="").height(FULL)) if errors else 0
    return FullSheet(
        heading=heading_for(sheet, layout),
        errors=errors,
        major=major,
        abilities=abilities,
        minor=tile_boxes(sheet, major=False, blank=blank),
        body=arrange(_contents(sheet, layout, closing), _BODY[paper] - top, _BODY[paper]),
        levels=levels,
        levels_whole=all(table.height(_TIGHTEST_CELL) < _BODY[paper] for table in levels),
        notes=notes.text,
    )


def _contents(sheet: Sheet, layout: str, closing: float) -> Contents:
    blank = layout == "blank"
    traits, feats, features = sections.held(sheet)
    attacks, pools = sections.attacks(sheet), sections.pools(sheet)
    spells, gear = sections.spells(sheet), sections.gear(sheet)
    description = Prose(sheet.character.description.strip(), title="Description", grows=True, fits_narrow=True)

    def used(*candidates: Section) -> list[Section]:
        """An empty section is left out, or if a player is sure to need it, is given lines to write on."""
        needed = (attacks, feats, gear, *((pools, features, spells, description) if blank else ()))
        kept = (section for section in candidates if section.texts() or section in needed)
        return [section if section.texts() else section.with_spare(2 if blank else 1) for section in kept]

    lists = [sections.figures(sheet, listed, pencil=layout != "sheet") for listed in unboxed_lists(sheet)]
    if blank:
        lists += [] if sheet.rulebook.skills else [Figures([], title="Skills", spare=4)]
        lists = [listed.with_spare(2) for listed in lists]
    front = used(pools, *(() if blank else (traits,)), feats, features, spells)
    back = used(gear, sections.money(sheet), sections.bonuses(sheet), description, sections.house_rules(sheet))
    if len(sheet.errors) > _ERRORS_ON_TOP:
        back.append(Prose("\n".join(facts.error_lines(sheet)), title=_ERRORS))
    return Contents(lists, used(attacks)[0], front, back, closing)
