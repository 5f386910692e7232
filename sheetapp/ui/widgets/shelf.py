"""A list of records beside a form for the selected one."""

from collections.abc import Callable

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from sheetapp.models.respondent import Respondent
from sheetapp.models.shelves import ShelfTable, Shelved
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.schema import Path
from sheetapp.ui.widgets.controls import button, label, styled
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row, scrolling
from sheetapp.ui.widgets.live import Live


class Shelf(Live):
    def __init__(
        self,
        changed: SignalInstance,
        title: str,
        about: str,
        respondent: Respondent,
        listing: Callable[[], tuple[list[Shelved], Lexicon]],
        add: Callable[["Shelf"], object],
        footer: QWidget | None = None,
    ) -> None:
        super().__init__(changed)
        self._respondent, self._listing = respondent, listing
        self.table = ShelfTable(self)
        self.add_button = styled(button("Add", lambda: add(self), "primary"), name=f"Add to {title}")
        self.remove_button = button("Remove", self._remove)
        self.list = Grid(self.table, title, header=False, tall=True, whole_rows=True, empty="Nothing here yet.")
        self.list.keeps_mark = True
        self.form = Form(respondent)
        top = row(label(title, "title"), STRETCH, self.add_button, self.remove_button)
        self._form_area = scrolling(holder(column(self.form, STRETCH, margin=4)))
        body = row((self.list, 1), (self._form_area, 1), gap=12)
        layout = column(top, label(about, "dim", wrap=True), (body, 1), gap=6, margin=12)
        if footer:
            layout.addWidget(footer)
        styled(self, "card").setLayout(layout)
        self.list.moved.connect(self._ask)
        self.list.deleted.connect(self._remove)

    def refresh(self) -> None:
        rows, self.table.lexicon = self._listing()
        self.table.show(rows)
        self._form_area.setVisible(bool(rows))
        if rows and self.list.current_row is None:
            self.list.go_to(0)
        self._ask()

    def reveal(self, path: Path) -> None:
        self.catch_up()
        for at, shelved in enumerate(self.table.rows):
            if path[: len(shelved.path)] == shelved.path:
                self.list.go_to(at)
                self.form.focus_on(path)

    def _selected(self) -> Shelved | None:
        at = self.list.current_row
        return self.table.rows[at] if at is not None and at < len(self.table.rows) else None

    def _ask(self) -> None:
        selected = self._selected()
        self.form.ask(self.table.questions(selected) if selected else ())
        self.remove_button.setEnabled(selected is not None)

    def _remove(self) -> None:
        if selected := self._selected():
            self._respondent.answer(f"Remove {self.table.make_cell(selected, 0).text[:40]}", selected.path, None)
