"""Arranges a character's whole sheet. The pencil sheet and the blank sheet are the same page with less ink."""

from msgspec import Struct

from sheetapp.printing import facts, sections
from sheetapp.printing.boxes import AbilityBox, Box, ability_boxes, tile_boxes, unboxed_lists
from sheetapp.printing.heading import Heading, heading_for
from sheetapp.printing.levels import level_tables
from sheetapp.printing.sections import Entries, Prose, Section, Table
from sheetapp.rules.sheet import Sheet

# The widths of the columns in letters, and the lines that the first page has under its boxes.
_NARROW, _WIDE, _HALF = 42, 88, 64
_FIRST_PAGE_LINES = 36


class FullSheet(Struct, frozen=True):
    heading: Heading
    errors: list[str]
    major: list[Box]
    abilities: list[AbilityBox]
    minor: list[Box]
    narrow: list[Section]
    wide: list[list[Section]]
    """Rows of one or two sections, beside the narrow column."""
    halves: tuple[list[Section], list[Section]]
    """What the first page has no room for, in two equal columns."""
    levels: list[Table]
    notes: str


def full_sheet(sheet: Sheet, layout: str) -> FullSheet:
    blank, pencil = layout == "blank", layout != "sheet"
    spare = 5 if blank else 2 if pencil else 1
    lists = [sections.stat_table(sheet, listed) for listed in unboxed_lists(sheet)]
    longest = max(lists, key=lambda table: len(table.rows), default=None)
    narrow: list[Section] = [longest] if longest else []
    wide: list[list[Section]] = [[sections.attacks(sheet, spare)]]
    small: list[Section] = [*(table for table in lists if table is not longest), sections.pools(sheet, 3 * blank)]
    large: list[Section] = [*sections.held(sheet, spare)]
    if blank:
        large += [Entries("Features", [], spare)]
    large += [sections.spells(sheet, spare * blank), sections.gear(sheet, spare + 1)]
    last: list[Section] = [
        sections.money(sheet),
        sections.bonuses(sheet),
        Prose("Description", sheet.character.description.strip(), 3 * blank),
        sections.house_rules(sheet),
    ]
    left_over = _fill_first_page(narrow, wide, _used(small), _used(large), _used(last))
    return FullSheet(
        heading=heading_for(sheet, layout),
        errors=[] if blank else facts.error_lines(sheet),
        major=tile_boxes(sheet, major=True, blank=blank),
        abilities=ability_boxes(sheet, pencil=pencil),
        minor=tile_boxes(sheet, major=False, blank=blank),
        narrow=narrow,
        wide=wide,
        halves=_halves(left_over),
        levels=level_tables(sheet, 20 if blank else 4 * pencil, answers=not blank),
        notes=facts.notes_of(sheet),
    )


def _used(candidates: list[Section]) -> list[Section]:
    return [section for section in candidates if not sections.is_empty(section)]


def _fill_first_page(
    narrow: list[Section], wide: list[list[Section]], small: list[Section], large: list[Section], last: list[Section]
) -> list[Section]:
    """Adds to the two columns what they have room for, and returns the rest. Small sections may pair up."""

    def narrow_lines(*more: Section) -> int:
        return sum(section.lines(_NARROW) for section in (*narrow, *more))

    def wide_lines(*more: Section) -> int:
        rows = (*wide, *([section] for section in more))
        return sum(max(section.lines(_WIDE // len(row)) for section in row) for row in rows)

    unpaired = []
    for section in small:
        if narrow_lines(section) <= _FIRST_PAGE_LINES * 2 // 3:
            narrow.append(section)
        else:
            unpaired.append(section)
    wide += [unpaired[start : start + 2] for start in range(0, len(unpaired), 2)]
    left_over = []
    for section in (*large, *last):
        if section in last and narrow_lines(section) <= min(wide_lines(section), _FIRST_PAGE_LINES):
            narrow.append(section)
        elif wide_lines(section) <= _FIRST_PAGE_LINES:
            wide.append([section])
        else:
            left_over.append(section)
    return left_over


def _halves(left_over: list[Section]) -> tuple[list[Section], list[Section]]:
    halves: tuple[list[Section], list[Section]] = ([], [])
    for section in left_over:
        min(halves, key=lambda half: sum(placed.lines(_HALF) for placed in half)).append(section)
    return halves
