"""One editor for each kind of question."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from sheetapp.errors import InputError
from sheetapp.models.respondent import Respondent
from sheetapp.models.typed import typed_number
from sheetapp.rules.questions import Number, Pick, Question, Text, Toggle
from sheetapp.ui.widgets.controls import (
    Button,
    CheckBox,
    LineEdit,
    SpinBox,
    icon,
    is_command,
    is_undo_key,
    literal,
    styled,
)
from sheetapp.ui.widgets.notices import call_out, dismiss_callout


class LineEditor(LineEdit):
    def __init__(self, question: Text, respondent: Respondent) -> None:
        super().__init__(question.label)
        self._question, self._respondent = question, respondent
        self.textEdited.connect(self._store)

    def ask(self, question: Text) -> None:
        self._question = question
        self.setPlaceholderText(question.otherwise)
        if not (self.hasFocus() and self.text().strip() == question.value):
            self.show_text(question.value)

    def _store(self, text: str) -> None:
        self._respondent.answer(f"Edit {self._question.label.lower()}", self._question.path, text, typing=True)


class ProseEditor(QPlainTextEdit):
    def __init__(self, question: Text, respondent: Respondent) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self._question, self._respondent, self._shown = question, respondent, ""
        styled(self, name=question.label).textChanged.connect(self._store)

    def ask(self, question: Text) -> None:
        self._question = question
        if question.value != self._shown:
            self._shown = question.value
            self.blockSignals(True)
            self.setPlainText(question.value)
            self.blockSignals(False)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().lineSpacing() * 4 + 16)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_undo_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _store(self) -> None:
        # toPlainText would turn no-break spaces into plain ones.
        self._shown = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        self._respondent.answer(f"Edit {self._question.label.lower()}", self._question.path, self._shown, typing=True)


class WholeEditor(SpinBox):
    def __init__(self, question: Number, respondent: Respondent) -> None:
        super().__init__(question.label, question.low, question.high, signed=question.signed)
        self._question, self._respondent = question, respondent
        self.valueChanged.connect(self._store)

    def ask(self, question: Number) -> None:
        self._question = question
        self.show_value(int(question.value or 0))

    def _store(self, value: int) -> None:
        self._respondent.answer(f"Set {self._question.label.lower()}", self._question.path, value, typing=True)


class FigureEditor(LineEdit):
    """A number that may have a fraction, or be left out."""

    def __init__(self, question: Number, respondent: Respondent) -> None:
        super().__init__(question.label)
        self._question, self._respondent = question, respondent
        self._typed: float | None = None
        self._before = question.value
        self.textEdited.connect(self._store)

    def ask(self, question: Number) -> None:
        self._question = question
        self.setPlaceholderText(question.otherwise)
        if not self.hasFocus() or (question.value or 0) != (self._typed or 0):
            self.show_text(question.summary)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._before = self._question.value

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_text(self._question.summary)

    def _store(self, text: str) -> None:
        question = self._question
        dismiss_callout(self)
        try:
            self._typed = typed_number(question.label, text, question.low, question.high, question.decimal)
        except InputError as error:
            if text.strip() not in ("+", "-", "."):
                call_out(self, self.rect(), f"{error}.")
            self._typed = self._before  # not the part that could be read, such as the 1 of "1x"
        self._respondent.answer(f"Set {question.label.lower()}", question.path, self._typed, typing=True)


class ToggleEditor(CheckBox):
    def __init__(self, question: Toggle, respondent: Respondent) -> None:
        super().__init__(question.label)
        self._question, self._respondent = question, respondent
        self.clicked.connect(self._store)

    def ask(self, question: Toggle) -> None:
        self._question = question
        self.setChecked(question.value)

    def _store(self) -> None:
        step = f"Switch {'on' if self.isChecked() else 'off'}: {self._question.label}"
        self._respondent.answer(step, self._question.path, self.isChecked())


class PickEditor(Button):
    def __init__(self, question: Pick, respondent: Respondent) -> None:
        super().__init__()
        self._question, self._respondent = question, respondent
        styled(self, "pick", question.label).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: self._open())

    def ask(self, question: Pick) -> None:
        self._question = question
        self.setAccessibleDescription(question.summary)
        self._fit_text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text() if event.text().isalpha() and not is_command(event) else ""
        if letter or event.key() == Qt.Key.Key_Down:
            self._open(letter)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        side = round(self.fontMetrics().height() * 0.9)
        with QPainter(self) as painter:
            icon("down").paint(painter, self.width() - side - 4, (self.height() - side) // 2, side, side)

    def _fit_text(self) -> None:
        text = self._question.summary[:300] or self._question.blank or "Choose…"
        self.setText(
            literal(
                self.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, self.width() - 12 - self.fontMetrics().height()
                )
            )
        )

    def _open(self, typed: str = "") -> None:
        from sheetapp.ui.widgets.picker import Picker

        picker = Picker(self, lambda: self._question, self._respondent)
        picker.open_beside(self, self.rect())
        picker.begin_with(typed)


def editor_type(question: Question) -> Any:
    if isinstance(question, Text):
        return ProseEditor if question.style == "long" else LineEditor
    if isinstance(question, Number):
        return FigureEditor if question.decimal or question.optional else WholeEditor
    return ToggleEditor if isinstance(question, Toggle) else PickEditor
