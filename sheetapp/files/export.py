"""The party grid as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from sheetapp.rules.sheet import Sheet

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Where lists are written with semicolons, a spreadsheet starts a new cell after one, even inside quotes.
_CELL_START = "(^|;)"
_FORMULA = '(?=[ "]*[-=+@＝＋－＠])'


def export_csv(sheets: Iterable[Sheet]) -> bytes:
    """One row for each sheet, in UTF-8 with a BOM. Games may be mixed: a row leaves the others' columns empty."""
    rows = []
    vitals: dict[str, None] = {}
    for sheet in sheets:
        numbers = {_heading(sheet, key): sheet.stats[key].total for key in sheet.vitals if key != "hp"}
        vitals |= dict.fromkeys(numbers)
        rows.append({**_facts(sheet), **numbers})
    text = io.StringIO()
    columns = ["Name", "System", "Level", "Class", *vitals, "HP", "Rule errors", "To-dos"]
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def unguarded(cell: str) -> str:
    """An exported cell's text, without the apostrophes that keep it from being a formula."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell)


def _guarded(text: str) -> str:
    """One line, with an apostrophe before whatever a spreadsheet would take for a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", _CONTROLS.sub(" ", text).strip())


def _heading(sheet: Sheet, stat_id: str) -> str:
    """A save's column always says "save": a roster would take its bare name for the base."""
    name = sheet.stats[stat_id].name
    return _guarded(f"{name.removesuffix(' save')} save" if stat_id.startswith("save.") else name)


def _facts(sheet: Sheet) -> dict[str, str | int]:
    character, classes = sheet.character, sheet.rulebook.classes
    taken = [row.class_id for row in character.levels[: character.level] if row.class_id in classes]
    return {
        "Name": _guarded(character.title),
        "System": sheet.system.title,
        "Level": character.level,
        "Class": _guarded(", ".join(f"{classes[key].name} {taken.count(key)}" for key in dict.fromkeys(taken))),
        "HP": sheet.stats["hp"].total,
        "Rule errors": len(sheet.errors),
        "To-dos": len(sheet.problems) - len(sheet.errors),
    }
