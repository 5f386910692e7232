"""Everything that is open in one window."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from sheetapp.dice.expression import Roller
from sheetapp.files import stored
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.document import Document
from sheetapp.models.roll_log import RollLog
from sheetapp.rules.character import Character


class Workspace(QObject):
    opened = Signal(object)
    closed = Signal(object)
    changed = Signal()
    """A document was opened, closed, edited or saved."""

    def __init__(self, roller: Roller, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.roller = roller
        self.log = RollLog(self)
        self.documents: list[Document[Any]] = []

    @property
    def characters(self) -> list[CharacterDocument]:
        return [document for document in self.documents if isinstance(document, CharacterDocument)]

    def at(self, path: Path) -> Document[Any] | None:
        """The document that is open from a file."""
        real = path.resolve()
        return next((document for document in self.documents if document.path == real), None)

    def open(self, path: Path) -> Document[Any]:
        """A file opens once. Raises InputError."""
        if document := self.at(path):
            return document
        loaded = stored.load(path)
        return self.add(loaded.value, path.resolve(), loaded.digest)

    def add(self, value: stored.Stored, path: Path | None = None, digest: str | None = None) -> Document[Any]:
        document: Document[Any]
        if isinstance(value, Character):
            document = CharacterDocument(value, path, digest)
        else:
            from sheetapp.models.party_document import PartyDocument

            document = PartyDocument(self, value, path, digest)
        document.setParent(self)
        self.documents.append(document)
        document.changed.connect(self.changed)
        document.filed.connect(self.changed)
        self.opened.emit(document)
        self.changed.emit()
        return document

    def close(self, document: Document[Any]) -> None:
        self.documents.remove(document)
        self.closed.emit(document)
        document.history.clear()
        document.deleteLater()
        self.changed.emit()
