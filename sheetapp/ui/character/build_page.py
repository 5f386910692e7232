"""Where a character is built: scores, choices, levels, and what is left to do."""

from PySide6.QtWidgets import QWidget

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.workspace import Workspace
from sheetapp.rules.questions import Problem
from sheetapp.ui.character.levels import LevelsCard
from sheetapp.ui.character.problems import ProblemsCard
from sheetapp.ui.character.scores import ScoresCard
from sheetapp.ui.widgets.controls import heading
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.layouts import STRETCH, Sized, card, column, holder, row, scrolling
from sheetapp.ui.widgets.live import Live


class BuildPage(Live):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__(document.changed)
        self._document = document
        self.scores, self.choices = ScoresCard(document, workspace), Form(document)
        self.levels, self.problems = LevelsCard(document), ProblemsCard(document)
        self.changed_card: QWidget | None = None
        choices = card(
            (scrolling(holder(column(heading("Choices"), self.choices, STRETCH, margin=6)), "choices"), 1), margin=6
        )
        self._lower = row((self.problems, 1))
        self.setLayout(
            row(Sized(17.5, column(self.scores, (choices, 1))), (column((self.levels, 7), (self._lower, 3)), 1))
        )

    def refresh(self) -> None:
        self.scores.refresh()
        self.choices.ask(self._document.sheet.choices)
        self.levels.refresh()
        self.problems.refresh()
        risen = self._document.risen_from is not None
        if risen and not self.changed_card:
            from sheetapp.ui.character.what_changed import WhatChanged

            self.changed_card = WhatChanged(self._document)
            self._lower.addWidget(self.changed_card, 1)
        if self.changed_card:
            self.changed_card.setVisible(risen)

    def reveal(self, problem: Problem) -> None:
        self.catch_up()
        section, rest = problem.path[:1], problem.path[1:]
        if problem.level and not problem.removable:
            self.levels.reveal(problem)
        elif section == ("scores",) and not problem.removable:
            self.scores.reveal(str(rest[0]) if rest else "")
        elif any(problem.path[: len(it.path)] == it.path for it in self._document.sheet.choices):
            self.choices.focus_on(problem.path)
        elif problem.level and self.levels.table.column_of(problem):
            self.levels.reveal(problem)
        else:  # it has no field, and can only be removed
            self.problems.grid.go_to(self.problems.table.rows.index(problem))
            self.problems.grid.setFocus()
