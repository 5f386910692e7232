"""An open character or party: its value, its file and its undo history."""

from collections.abc import Hashable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from sheetapp.files import stored
from sheetapp.rules.character import Character
from sheetapp.rules.party import Party

T = TypeVar("T", Character, Party)


class Document(QObject, Generic[T]):
    changed = Signal()
    """The value, or anything derived from it, is new."""
    filed = Signal()
    """The path or the modified mark may be new, though the value is not."""

    suffix = ""

    def __init__(self, value: T, path: Path | None = None, digest: str | None = None) -> None:
        super().__init__()
        self.value: T = value
        self.path, self.digest = path, digest
        """`digest` is of the file as it was last read or written here."""
        self.history = QUndoStack(self)
        self._kept: T | None = value

    @property
    def modified(self) -> bool:
        return self.value != self._kept

    def apply(self, label: str, value: T, run: Hashable = None) -> None:
        """The one way to change a document. Consecutive edits of the same `run` undo as one step."""
        if value != self.value:
            self.history.push(_Edit(self, " ".join(label.split()), value, run))

    def become(self, value: T) -> None:
        """For the undo history alone; all else calls `apply`."""
        self.value = value
        self.changed.emit()

    def save(self, path: Path) -> None:
        """Raises InputError, with the document as it was, if the file cannot be written."""
        self.digest = stored.save(path, self.value)
        self.path = path
        self._mark(self.value)

    def reload(self, value: T, digest: str) -> None:
        """Take what is now in the file, as a step that can be undone."""
        self.digest = digest
        self.apply("Reload from the file", value)
        self._mark(value)

    def mark_unsaved(self) -> None:
        """No file holds this value, so closing must ask."""
        self._mark(None)

    def _mark(self, kept: T | None) -> None:
        self._kept = kept
        self.history.setClean()  # ends a run of merged edits
        self.filed.emit()


class _Edit(QUndoCommand, Generic[T]):
    def __init__(self, document: Document[T], label: str, value: T, run: Hashable) -> None:
        super().__init__(label)
        self._document: Document[T] = document
        self._before: T = document.value
        self._after: T = value
        self._run = run

    def id(self) -> int:
        return -1 if self._run is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._run != self._run:
            return False
        self._after = other._after
        self.setText(other.text())
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._document.become(self._after)

    def undo(self) -> None:
        self._document.become(self._before)
