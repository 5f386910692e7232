"""The rolls made in this window, the newest first."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from sheetapp.models.table import Cell, Column, Table, Tone
from sheetapp.rules.rolling import Result

_KEPT_ROLLS = 2000


class Logged(NamedTuple):
    headline: str
    detail: str
    text: str
    """All of it, for copying."""
    tone: Tone = "text"


class RollLog(Table[Logged]):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent, (Column("Roll", 8, 1),))

    def add(self, entry: Logged) -> None:
        self.show([entry, *self.rows[: _KEPT_ROLLS - 1]])

    def add_result(self, result: Result) -> None:
        mine, theirs = result.contest.mine, result.contest.theirs
        about = f"{result.sums} · {mine.stat.name}" + f" against {theirs.name}" * bool(theirs.sheet)
        self.add(Logged(f"{result.headline} · {mine.name}", about, str(result), tone_of(result)))

    def text(self) -> str:
        """In the order rolled."""
        return "\n".join(entry.text for entry in reversed(self.rows))

    def make_cell(self, row: Logged, column: int) -> Cell:
        return Cell(row.headline, row.tone, row.text, note=row.detail)


def tone_of(result: Result) -> Tone:
    return "good" if result.outcome.success else "error"
