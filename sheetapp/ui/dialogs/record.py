"""A dialog that edits a copy of one record."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from sheetapp.errors import InputError
from sheetapp.rules.paths import answer
from sheetapp.rules.questions import Question
from sheetapp.rules.schema import Path, Record
from sheetapp.ui.dialogs.prompts import CANCEL, Dialog
from sheetapp.ui.widgets.controls import label
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.layouts import STRETCH, Part, column, holder, row, scrolling

R = TypeVar("R", bound=Record)


class RecordDialog(Dialog, Generic[R]):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        record: R,
        ask: Callable[[R], Sequence[Sequence[Question]]],
        keep: Callable[[R], None],
        footer: Part = STRETCH,
        high: float = 0,
    ) -> None:
        """`ask` gives the questions, column by column. `keep` may raise InputError, which leaves the dialog open."""
        super().__init__(parent, title)
        self.record, self._ask, self._keep = record, ask, keep
        self.forms = [Form(self) for _ in ask(record)]
        self.fault = label("", "error", wrap=True)
        self._refresh()
        columns = holder(row(*((column(form, STRETCH), 1) for form in self.forms), gap=20))
        body: list[Part] = [(scrolling(columns) if high else columns, 1), row((self.fault, 9), footer)]
        self.arrange(body, {"OK": self._finish, CANCEL: self.reject}, 23 * len(self.forms), high)
        self.forms[0].focus_on()

    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        self.record = answer(self.record, path, value)
        self._refresh()

    def preview(self, path: Path, value: Any) -> str:
        return ""

    def _refresh(self) -> None:
        for form, questions in zip(self.forms, self._ask(self.record), strict=True):
            form.ask(questions)

    def _finish(self) -> None:
        try:
            self._keep(self.record)
        except InputError as error:
            self.fault.setText(str(error))
        else:
            self.accept()
