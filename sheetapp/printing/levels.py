"""The record of what a character took at each level."""

from collections.abc import Iterator

from sheetapp.printing.facts import Named
from sheetapp.printing.sections import Column, Table
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.questions import Number, Question
from sheetapp.rules.sheet import Sheet

# With no more columns than this, two halves of the table fit side by side.
_NARROW = 5


def level_tables(sheet: Sheet, spare: int, *, answers: bool = True) -> list[Table]:
    """The levels reached and `spare` empty ones, as one table or as two halves. Planned levels are left out."""
    reached = [row for row in sheet.levels if not row.planned]
    columns = (Column("Lv", strong=True), *(column for asked in reached[0].questions for column in _columns(asked)))
    rows: list[tuple[str | Named, ...]] = [
        (str(row.level), *(cell for question in row.questions for cell in _cells(question)))
        for row in reached
        if answers
    ]
    last = min(len(rows) + spare, sheet.system.max_level)
    rows += [(str(level), *[""] * (len(columns) - 1)) for level in range(len(rows) + 1, last + 1)]
    if len(columns) > _NARROW or len(rows) < 2:
        return [Table("Levels", columns, rows)]
    half = (len(rows) + 1) // 2
    return [Table("Levels", columns, rows[:half]), Table("", columns, rows[half:])]


def _columns(question: Question) -> Iterator[Column]:
    if isinstance(question, Allocation) and question.inline:
        yield from map(Column, question.names.values())
    else:
        yield Column(question.column or question.label, 0 if isinstance(question, Number) else 1)


def _cells(question: Question) -> Iterator[str]:
    if not isinstance(question, Allocation):
        yield question.summary
    elif question.inline:
        yield from (_points(question, key) for key in question.names)
    else:
        yield ", ".join(f"{question.names[key]} {_points(question, key)}" for key in question.spent)


def _points(allocation: Allocation, key: str) -> str:
    spent, counted = allocation.spent.get(key, 0), allocation.counted.get(key, 0)
    if spent != counted:
        return f"{counted:+d} of {spent}"
    return f"{spent:+d}" if spent else ""
