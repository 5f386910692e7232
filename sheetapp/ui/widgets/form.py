"""A form for any list of questions."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QFrame, QWidget

from sheetapp.models.explanations import tooltip
from sheetapp.models.respondent import Respondent
from sheetapp.rules.questions import Question, Rows, Toggle
from sheetapp.rules.schema import Path
from sheetapp.ui.widgets.controls import button, label
from sheetapp.ui.widgets.editors import editor_type
from sheetapp.ui.widgets.layouts import STRETCH, card, column, row

_Key = tuple[type, str, str | int, int]


class Form(QFrame):
    """An editor lives as long as its question is asked, so the focus survives every edit."""

    def __init__(self, respondent: Respondent, spell_out: bool = False) -> None:
        """With `spell_out`, each question's help stands under it rather than in a tooltip."""
        super().__init__()
        self._respondent, self._spell_out = respondent, spell_out
        self._editors: dict[_Key, Any] = {}
        self._questions: dict[_Key, Question] = {}
        self._lines: dict[_Key, list[QWidget]] = {}
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(5)
        self._layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def ask(self, questions: Sequence[Question]) -> None:
        asked: dict[_Key, Question] = {
            (editor_type(it), it.label, it.path[-1], len(it.rows) if isinstance(it, Rows) else -1): it
            for it in questions
        }
        if list(asked) != list(self._questions):
            self._rebuild(asked)
        for key, question in asked.items():
            if self._questions.get(key) != question:
                self._editors[key].ask(question)
        self._questions = asked

    def focus_on(self, path: Path = ()) -> None:
        """The editor that the path leads to, or else the first."""
        found = (key for key, question in self._questions.items() if path[: len(question.path)] == question.path)
        if key := next(found, next(iter(self._questions), None)):
            self._editors[key].setFocus()

    def _rebuild(self, asked: dict[_Key, Question]) -> None:
        focus, refocus = QApplication.focusWidget(), ""
        for key in [key for key in self._editors if key not in asked]:
            refocus = key[1] if focus and self._editors[key].isAncestorOf(focus) else refocus
            for line in self._lines.pop(key):
                self._discard(line)
            del self._editors[key]
        position = 0
        for key, question in asked.items():
            if key not in self._editors:
                self._insert(position, key, question)
            position += len(self._lines[key])
        for key in asked:
            if key[1] == refocus:
                self._editors[key].setFocus()

    def _insert(self, position: int, key: _Key, question: Question) -> None:
        editor = (RowsEditor if isinstance(question, Rows) else key[0])(question, self._respondent)
        self._editors[key], self._lines[key] = editor, [editor]
        if isinstance(question, Toggle | Rows):
            self._layout.insertRow(position, editor)
        else:
            self._layout.insertRow(position, label(question.label, "" if self._spell_out else "dim"), editor)
        if self._spell_out and question.help:
            self._lines[key].append(explained := label(question.help, "dim", wrap=True))
            explained.setContentsMargins(0, 0, 0, 8)
            self._layout.insertRow(position + 1, explained)
        else:
            editor.setToolTip(tooltip(question.help))

    def _discard(self, line: QWidget) -> None:
        # removeRow would delete at once a widget whose signal may still be running.
        position = cast(tuple[int, object], self._layout.getWidgetPosition(line))[0]
        for widget in filter(None, (self._layout.labelForField(line), line)):
            self._layout.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        self._layout.removeRow(position)


class RowsEditor(QFrame):
    """A fixed number of small records. The form makes a new one when that number changes."""

    def __init__(self, question: Rows, respondent: Respondent) -> None:
        super().__init__()
        self._question, self._respondent = question, respondent
        self._forms = [Form(respondent) for _ in question.rows]
        add = button("Add", self._add, "quiet")
        add.setAccessibleName(f"Add to {question.label.lower()}")
        layout = column(row(label(question.label, "dim"), add, STRETCH), gap=4)
        for index, form in enumerate(self._forms):
            layout.addWidget(card(form, row(STRETCH, button("Remove", partial(self._remove, index), "quiet"))))
        self.setLayout(layout)
        self.setFocusProxy(add)

    def ask(self, question: Rows) -> None:
        self._question = question
        for form, questions in zip(self._forms, question.rows, strict=True):
            form.ask(questions)

    def _add(self) -> None:
        question = self._question
        self._respondent.answer(
            f"Add to {question.label.lower()}", (*question.path, len(question.rows)), question.blank
        )

    def _remove(self, index: int) -> None:
        self._respondent.answer(f"Remove from {self._question.label.lower()}", (*self._question.path, index), None)
