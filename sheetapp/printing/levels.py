"""The record of what a character took at each level."""

from collections.abc import Iterator

from sheetapp.printing.facts import Named
from sheetapp.printing.forms import Column, Table
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.questions import Number, Question
from sheetapp.rules.sheet import Sheet

# With no more columns than this, two halves of the table fit side by side.
_NARROW = 5
# A folded table shares a blank sheet's only page; a wide one has a second page to fill.
_BLANK_LEVELS = {True: 10, False: 20}


def skill_ranks(sheet: Sheet) -> dict[str, int]:
    """The ranks held at the current level, by stat id. They print beside the skills rather than level by level."""
    questions = sheet.levels[sheet.character.level - 1].questions
    purses = (question for question in questions if isinstance(question, Allocation) and _buys_skills(question))
    return {f"skill.{key}": ranks for purse in purses for key, ranks in purse.totals.items()}


def _buys_skills(question: Question) -> bool:
    return question.path[-1] == "skills"


def level_tables(sheet: Sheet, spare: int, *, blank: bool) -> list[Table]:
    """The levels reached and up to `spare` empty ones, as one table or as two halves. Planned levels are left out."""
    by_question = zip(*(row.questions for row in sheet.levels if not row.planned), strict=True)
    shown = [answers for answers in by_question if _is_worth_a_column(answers)]
    apart = [answers for answers in shown if _stands_apart(answers[0])]
    merged = [answers for answers in shown if not _stands_apart(answers[0])]
    gains = ", ".join(answers[0].column or answers[0].label for answers in merged).capitalize()
    columns = (
        Column("", strong=True),
        *(column for answers in apart for column in _columns(answers[0])),
        Column(gains, 3),
    )
    rows: list[tuple[str | Named, ...]] = [
        (
            str(level + 1),
            *(cell for answers in apart for cell in _cells(answers[level])),
            ", ".join(filter(None, (cell for answers in merged for cell in _cells(answers[level])))),
        )
        for level in range(0 if blank else sheet.character.level)
    ]
    folded = len(columns) <= _NARROW
    last = _BLANK_LEVELS[folded] if blank else len(rows) + spare
    last = min(last - last % 2 if folded else last, sheet.system.max_level)
    rows += [(str(level), *[""] * (len(columns) - 1)) for level in range(len(rows) + 1, last + 1)]
    half = (len(rows) + 1) // 2 if folded else len(rows)
    return [Table(columns, part, title="Level") for part in (rows[:half], rows[half:]) if part]


def _is_worth_a_column(answers: tuple[Question, ...]) -> bool:
    if _buys_skills(answers[0]):
        return False
    return bool(answers[0].column) or any(answer.summary not in ("", "0") for answer in answers)


def _stands_apart(question: Question) -> bool:
    """Classes and numbers have columns of their own. All else that a level gives shares the last one."""
    inline = isinstance(question, Allocation) and question.inline
    return inline or isinstance(question, Number) or question.path[-1] == "class"


def _columns(question: Question) -> Iterator[Column]:
    if isinstance(question, Allocation):
        yield from map(Column, question.names.values())
    else:
        yield Column(question.column or question.label, 0 if isinstance(question, Number) else 1)


def _cells(question: Question) -> Iterator[str]:
    if not isinstance(question, Allocation):
        yield question.summary
    elif question.inline:
        yield from (_points(question, key) for key in question.names)
    else:
        yield ", ".join(f"{question.names[key][:3]} {_points(question, key)}" for key in question.spent)


def _points(allocation: Allocation, key: str) -> str:
    spent, counted = allocation.spent.get(key, 0), allocation.counted.get(key, 0)
    if spent != counted:
        return f"{counted:+d} of {spent}"
    return f"{spent:+d}" if spent else ""
