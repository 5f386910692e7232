"""The level grid: a row for each level, and columns from the questions that the game asks."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QObject

from sheetapp.errors import InputError
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.points import point_cell
from sheetapp.models.table import Cell, Column, Table, Tone
from sheetapp.models.typed import typed_number
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import answer
from sheetapp.rules.questions import Number, Pick, Problem, Question
from sheetapp.rules.sheet import LevelRow

_FEW_PLACES = 6


class Slot(NamedTuple):
    """What a column shows."""

    kind: Literal["level", "answer", "point", "left", "cap", "more"]
    question: int = 0
    key: str = ""


class LevelTable(Table[LevelRow]):
    def __init__(self, document: CharacterDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.slots: list[Slot] = []
        self._problems: dict[int | None, list[Problem]] = {}
        self.refresh()

    def refresh(self) -> None:
        sheet = self._document.sheet
        self._problems = {}
        for problem in sheet.problems:
            self._problems.setdefault(problem.level, []).append(problem)
        layout = _layout(sheet.levels[0])
        self.slots = list(layout)
        self.show(sheet.levels, list(layout.values()))

    def question(self, row: int, column: int) -> Question:
        return self.rows[row].questions[self.slots[column].question]

    def column_of(self, problem: Problem) -> int:
        row = self.rows[(problem.level or 1) - 1]
        asked = [index for index, question in enumerate(row.questions) if _concerns(problem, question)]
        for column, slot in enumerate(self.slots):
            if slot.kind == "more" and asked:
                return column
            placed = slot.kind == "answer" or (slot.kind == "point" and problem.path[3:] in ((), (slot.key,)))
            if placed and slot.question in asked:
                return column
        return 0

    def make_cell(self, row: LevelRow, column: int) -> Cell:
        slot, quiet = self.slots[column], row.planned
        problems = self._problems.get(row.level, [])
        question = row.questions[slot.question]
        if slot.kind == "level":
            errors = "\n".join(problem.message for problem in problems if problem.severity == "error")
            current = row.level == self._document.value.level
            tip = errors or ("Planned: kept and checked, but not counted yet." if quiet else "")
            tone: Tone = "error" if errors else "dim" if quiet else "accent" if current else "text"
            return Cell(f"{row.level}{' !' * bool(errors)}", tone, tip, bold=not quiet)
        if slot.kind == "more":
            extras = extras_of(row)
            mine = [problem for problem in problems if any(_concerns(problem, extra) for extra in extras)]
            said = "\n".join(f"{extra.label}: {extra.summary or 'none'}" for extra in extras)
            given = any(extra.summary not in ("", "0", "No") for extra in extras)
            return _flagged(Cell("•••", "accent" if given else "dim", said), mine)
        mine = [problem for problem in problems if _concerns(problem, question)]
        if isinstance(question, Allocation) and slot.kind == "point":
            return point_cell(question, slot.key, quiet)
        if isinstance(question, Allocation) and slot.kind == "left":
            tip = f"{question.left} of this level's {question.budget} {question.noun}s are unspent."
            return Cell(str(question.left), "todo" if question.left and not quiet else "dim", tip, bool(question.left))
        if isinstance(question, Allocation) and slot.kind == "cap":
            held = ", ".join(f"{name} {question.totals.get(key, 0)}" for key, name in question.names.items())
            return Cell(str(question.cap), "dim", f"At most {question.cap} in each by level {row.level}. Now {held}.")
        return _flagged(_answer_cell(question, quiet), mine)

    def step(self, row: LevelRow, column: int, step: int) -> str:
        slot = self.slots[column]
        allocation = row.questions[slot.question]
        assert isinstance(allocation, Allocation)
        return self._document.move_point(allocation, slot.key, step)

    def enter(self, row: LevelRow, column: int, text: str) -> str:
        question = row.questions[self.slots[column].question]
        assert isinstance(question, Number)
        try:
            number = typed_number(question.label, text, question.low, question.high)
        except InputError as error:
            return f"{error}."
        self._document.answer(f"Set {question.label.lower()} at level {row.level}", question.path, number)
        return ""

    def hint(self, row: int, column: int, step: int = 1) -> str:
        slot, question = self.slots[column], self.question(row, column)
        if slot.kind == "point" and isinstance(question, Allocation):
            return self._document.preview_point(question, slot.key, step)
        return super().hint(row, column)

    def repeat_class(self) -> None:
        """Give each level with no class the class of the level before."""
        character, previous = self._document.value, ""
        for index in range(len(self.rows)):
            own = character.levels[index].class_id if index < len(character.levels) else ""
            previous = own or previous
            if previous != own:
                character = answer(character, ("levels", index, "class"), previous)
        self._document.apply("Repeat the class", character)


def extras_of(row: LevelRow) -> tuple[Question, ...]:
    """The questions that have no column."""
    return tuple(question for question in row.questions if not question.column)


def _layout(row: LevelRow) -> dict[Slot, Column]:
    layout = {Slot("level"): Column("Lv", 2.2, centered=True, tip="Level")}
    for index, question in enumerate(row.questions):
        if isinstance(question, Allocation) and question.inline:
            for key, name in question.names.items():
                tip = f"{name}: this level's {question.noun}s"
                layout[Slot("point", index, key)] = Column(name, 4.2, centered=True, tip=tip)
            layout[Slot("left", index)] = Column("Left", 2.1, centered=True, tip=f"Unspent {question.noun}s")
            layout[Slot("cap", index)] = Column("Cap", 2.1, centered=True, tip="The most in one by this level")
        elif isinstance(question, Number) and question.column:
            layout[Slot("answer", index)] = Column(question.column, 3.5, centered=True, tip=question.label)
        elif question.column:
            wide, title = isinstance(question, Pick), question.column.replace(" ", "\n", 1)
            layout[Slot("answer", index)] = Column(title, 4.6 if wide else 3.6, 3 if wide else 1, tip=question.label)
    if extras_of(row):
        layout[Slot("more")] = Column("", 1.9, centered=True, tip="This level's other choices")
    return layout


def _answer_cell(question: Question, quiet: bool) -> Cell:
    tone: Tone = "dim" if quiet else "text"
    tip = "\n".join(filter(None, (f"{question.label}: {question.summary or 'none'}", question.help)))
    if isinstance(question, Allocation):
        if not question.budget and not question.spent:
            return Cell("", tip=f"Level {question.level} gives no {question.noun}s.")
        text = ", ".join(question.names[key][:3] + f" {n:+d}" * (n != 1) for key, n in question.spent.items())
        if len(question.names) > _FEW_PLACES:
            text = f"{sum(question.spent.values())} of {question.budget}"
        return Cell(f"{question.left} left" if question.left else text, tone, tip)
    if isinstance(question, Pick) and (free := (question.slots or 0) - len(question.chosen)) > 0:
        return Cell(f"{free} left", tone, tip, note=question.summary)
    if isinstance(question, Pick) and not question.chosen:
        return Cell("" if question.slots == 0 else "Add…" if question.many else "Choose…", "dim", tip)
    return Cell(question.summary, tone, tip, editable=isinstance(question, Number))


def _flagged(cell: Cell, problems: list[Problem]) -> Cell:
    """`problems` come errors first."""
    if not problems:
        return cell
    tip = "\n".join((*(problem.message for problem in problems), str(cell.tip)))
    if problems[0].severity == "error":
        return cell._replace(text=cell.text if cell.editable else f"! {cell.text}", tone="error", tip=tip)
    return cell._replace(tone="todo", tip=tip, bold=True, note=cell.note if cell.text else "?")


def _concerns(problem: Problem, question: Question) -> bool:
    return problem.path[: len(question.path)] == question.path and problem.label in ("", question.label)
