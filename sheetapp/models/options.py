"""The entries of a pick list, filtered as the user types."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from sheetapp.models.table import Cell, Column, Table, Tone
from sheetapp.rules.lexicon import Option
from sheetapp.rules.names import fold
from sheetapp.rules.questions import Pick

_NO_MATCH = 5


class OptionTable(Table[Option]):
    def __init__(self, ask: Callable[[], Pick], parent: QObject | None = None) -> None:
        super().__init__(parent, (Column("", 10, 1),))
        self._ask = ask
        self.filter("")

    def filter(self, text: str) -> None:
        """The best matches come first: a whole name, its start, the start of a word, any part, and last a note."""
        pick, wanted = self._ask(), text.strip().casefold()
        listed = {option.id for option in pick.options}
        options = [*(Option(key, pick.name_of(key)) for key in pick.chosen if key not in listed), *pick.options]
        if pick.blank and not pick.many:
            options.insert(0, Option("", pick.blank))

        def rank(option: Option) -> int:
            names = [name.casefold() for name in (option.name, *option.aliases)]
            exact = bool(wanted) and wanted in (option.id, *names)
            tests = (
                exact,
                names[0].startswith(wanted),
                f" {wanted}" in names[0],
                any(wanted in name for name in names),
            )
            return (*tests, wanted in option.note.casefold(), True).index(True)

        found = sorted((option for option in options if rank(option) < _NO_MATCH), key=rank)
        if pick.open and wanted and all(fold(option.name) != fold(text) for option in found):
            found.append(Option(text.strip(), f"Add “{text.strip()}”", "Your own, by name"))
        self.show(found)

    def refusal(self, option: Option) -> str:
        pick = self._ask()
        return "" if option.id in pick.chosen else pick.refusal(option.id)

    def make_cell(self, row: Option, column: int) -> Cell:
        pick = self._ask()
        held = row.id in (pick.chosen or ("",))
        tone: Tone = "accent" if held else "dim" if self.refusal(row) else "text"
        return Cell(row.name, tone, bold=held, note=row.note, checked=held if pick.many else None)
