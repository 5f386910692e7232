"""The base of every item model: rows of any kind, shown as cells that one delegate can draw."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from sheetapp.models.explanations import in_a_line, tooltip
from sheetapp.rules.stats import Stat

Index = QModelIndex | QPersistentModelIndex
Tone = Literal["text", "dim", "accent", "error", "todo", "good"]
R = TypeVar("R")

# Looking up Qt's enums costs more than the rest of `data`.
_ROLE = Qt.ItemDataRole
_TEXT_ROLES = {int(_ROLE.DisplayRole), int(_ROLE.EditRole)}
_DISPLAY, _TOOLTIP, _CHECK = int(_ROLE.DisplayRole), int(_ROLE.ToolTipRole), int(_ROLE.CheckStateRole)
_SPOKEN, _DESCRIPTION, _ALIGNMENT = (
    int(_ROLE.AccessibleTextRole),
    int(_ROLE.AccessibleDescriptionRole),
    int(_ROLE.TextAlignmentRole),
)
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _PLAIN | Qt.ItemFlag.ItemIsEditable
_HORIZONTAL = Qt.Orientation.Horizontal
LEFT, CENTER = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignCenter
ROOT = QModelIndex()


class Column(NamedTuple):
    title: str
    width: float
    """The least, in lines of text, so that it follows the text size."""
    grow: int = 0
    """Its share of the spare width."""
    centered: bool = False
    tip: str = ""


class Cell(NamedTuple):
    text: str = ""
    tone: Tone = "text"
    tip: Stat | str = ""
    bold: bool = False
    note: str = ""
    """Dimmed, after the text or in a tall row under it."""
    struck: str = ""
    """Struck out, after the text."""
    steps: tuple[bool, bool] | None = None
    """Gives it minus and plus buttons, and says which of them would work."""
    checked: bool | None = None
    editable: bool = False
    icon: str = ""
    heading: bool = False
    spans: bool = False
    """Its text runs on over the empty cells beside it. Only for the first column."""


class Table(QAbstractTableModel, Generic[R]):
    refused = Signal(int, int, str)
    """An edit at this row and column was stopped, and why."""

    def __init__(self, parent: QObject | None = None, columns: Sequence[Column] = ()) -> None:
        super().__init__(parent)
        self.rows: Sequence[R] = ()
        self.columns = tuple(columns)
        self._count = 0
        self._cells: dict[tuple[int, int], Cell] = {}

    def make_cell(self, row: R, column: int) -> Cell:
        raise NotImplementedError

    def step(self, row: R, column: int, step: int) -> str:
        """Act on a cell's minus or plus. Returns why not, if it is stopped."""
        return ""

    def enter(self, row: R, column: int, text: str) -> str:
        """Act on text typed into an editable cell. Returns why not, if it is stopped."""
        return ""

    def hint(self, row: int, column: int, step: int = 1) -> str:
        """A line on the cell under the pointer or the keyboard: its sum, or what a step would change."""
        return in_a_line(self.cell(row, column).tip)

    def cell(self, row: int, column: int) -> Cell:
        cell = self._cells.get((row, column))
        if cell is None:
            cell = self._cells[row, column] = self.make_cell(self.rows[row], column)
        return cell

    def show(self, rows: Sequence[R], columns: Sequence[Column] | None = None) -> None:
        """Take new rows. Only new columns reset the model, so focus and scrolling survive an edit."""
        if columns is not None and tuple(columns) != self.columns:
            self.beginResetModel()
            self.rows, self.columns, self._count, self._cells = rows, tuple(columns), len(rows), {}
            self.endResetModel()
            return
        # Rows come and go at the end. Meanwhile those that stay keep their cells, which are compared after.
        if len(rows) < self._count:
            self.beginRemoveRows(ROOT, len(rows), self._count - 1)
            self.rows, self._count = rows, len(rows)
            self.endRemoveRows()
        elif len(rows) > self._count:
            self.beginInsertRows(ROOT, self._count, len(rows) - 1)
            self.rows, self._count = rows, len(rows)
            self.endInsertRows()
        read, self._cells, self.rows = self._cells, {}, rows  # a cell that was never read needs no signal
        stale = [at for at, cell in read.items() if at[0] < len(rows) and self.cell(*at) != cell]
        if stale:
            down, across = zip(*stale, strict=True)
            self.dataChanged.emit(self.index(min(down), min(across)), self.index(max(down), max(across)))

    def nudge(self, row: int, column: int, step: int) -> None:
        if self.cell(row, column).steps and (why := self.step(self.rows[row], column, step)):
            self.refused.emit(row, column, why)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.cell(index.row(), index.column()).editable else _PLAIN

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role in _TEXT_ROLES:
            return cell.text
        if role == _TOOLTIP:
            return tooltip(cell.tip or f"{cell.text}\n{cell.note}".strip())
        if role == _SPOKEN:
            return f"{self.columns[index.column()].title} {cell.text} {cell.note}".strip()
        if role == _DESCRIPTION:
            return in_a_line(cell.tip)
        if role == _CHECK and cell.checked is not None:
            return Qt.CheckState.Checked if cell.checked else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = _DISPLAY) -> bool:
        if not index.isValid() or not self.cell(index.row(), index.column()).editable:
            return False
        if why := self.enter(self.rows[index.row()], index.column(), str(value)):
            self.refused.emit(index.row(), index.column(), why)
        return not why

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != _HORIZONTAL or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            return CENTER if column.centered else LEFT
        if role == _DISPLAY:  # an en space lines a title up with its cells
            return column.title if column.centered else "\u2002" + column.title.replace("\n", "\n\u2002")
        return tooltip(column.tip) if role == _TOOLTIP else None


class Lines(Table[Sequence[Cell]]):
    """A table whose rows are ready-made cells."""

    def make_cell(self, row: Sequence[Cell], column: int) -> Cell:
        return row[column] if column < len(row) else Cell()
