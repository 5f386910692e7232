"""The abilities table."""

from PySide6.QtCore import QObject

from sheetapp.errors import InputError
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.table import Cell, Column, Table
from sheetapp.models.typed import typed_number
from sheetapp.rules.character import DEFAULT_SCORE, MAX_SCORE

NAME, BASE, TOTAL, MODIFIER = range(4)
_COLUMNS = (
    Column("Ability", 5.6, 1),
    Column("Base", 4.6, centered=True, tip="The score before heritage, points and bonuses"),
    Column("Total", 2.8, centered=True),
    Column("Mod", 2.8, centered=True, tip="The modifier"),
)


class AbilityTable(Table[str]):
    def __init__(self, document: CharacterDocument, parent: QObject | None = None) -> None:
        super().__init__(parent, _COLUMNS)
        self._document = document
        self.refresh()

    def refresh(self) -> None:
        self.show(list(self._document.sheet.base_scores.scores))

    def make_cell(self, row: str, column: int) -> Cell:
        sheet = self._document.sheet
        if column == NAME:
            ability = sheet.rulebook.abilities[row]
            return Cell(ability.name, tip=ability.note)
        if column == BASE:
            score, refusal = sheet.base_scores.scores[row], sheet.base_scores.refusal
            wrong = next((problem.message for problem in sheet.errors if problem.path == ("scores", row)), "")
            steps = (not refusal(row, score - 1), not refusal(row, score + 1))
            return Cell(str(score), "error" if wrong else "text", wrong, steps=steps, editable=True)
        stat = sheet.stats[f"{'score' if column == TOTAL else 'modifier'}.{row}"]
        return Cell(stat.text, "text" if column == TOTAL else "accent", stat, bold=column == MODIFIER)

    def step(self, row: str, column: int, step: int) -> str:
        return self._set(row, self._document.sheet.base_scores.scores[row] + step)

    def enter(self, row: str, column: int, text: str) -> str:
        try:
            score = typed_number("Base score", text, 0, MAX_SCORE)
        except InputError as error:
            return f"{error}."
        return self._set(row, DEFAULT_SCORE if score is None else score)

    def hint(self, row: int, column: int, step: int = 1) -> str:
        if column != BASE:
            return super().hint(row, column)
        base, key = self._document.sheet.base_scores, self.rows[row]
        score = base.scores[key] + step
        return base.refusal(key, score) or f"At {score}: {self._document.preview(('scores', key), score)}"

    def swap(self, row: int, other: int) -> None:
        """Trade two base scores, to arrange an array or a rolled set."""
        scores, first, second = self._document.sheet.base_scores.scores, self.rows[row], self.rows[other]
        swapped = {**self._document.value.scores, first: scores[second], second: scores[first]}
        self._document.answer("Swap scores", ("scores",), swapped)

    def _set(self, ability: str, score: int) -> str:
        sheet = self._document.sheet
        refusal = sheet.base_scores.refusal(ability, score)
        if not refusal:
            label = f"Set {sheet.rulebook.abilities[ability].name} to {score}"
            self._document.answer(label, ("scores", ability), score, typing=True)
        return refusal
