"""Keeps recovery copies of unsaved work, and follows files that something else changes."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from sheetapp.errors import InputError
from sheetapp.files import stored
from sheetapp.models.document import Document
from sheetapp.models.file_stamps import POLL_MILLISECONDS, Stamp, stamp_of
from sheetapp.models.timers import delayed, repeating
from sheetapp.models.workspace import Workspace

if TYPE_CHECKING:
    from sheetapp.files.recovery import Orphan, Recovery

_KEEP_AFTER_MILLISECONDS = 500


class Safekeeper(QObject):
    noticed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._copies: dict[Document[Any], tuple[object, ...]] = {}
        self._stamps: dict[Document[Any], Stamp] = {}
        self._adrift: dict[Document[Any], object] = {}
        """The values of documents that count as modified only because their file would not open."""
        self._keeping = delayed(self, _KEEP_AFTER_MILLISECONDS, self.keep)
        self._polling = repeating(self, POLL_MILLISECONDS, self.follow_files)
        workspace.changed.connect(self._keep_soon)
        workspace.closed.connect(self._forget)

    @cached_property
    def recovery(self) -> "Recovery":
        from sheetapp.files.recovery import Recovery

        return Recovery()

    def keep(self) -> None:
        """Bring the recovery copies up to date."""
        for document in self._workspace.documents:
            state = (document.value, document.path, document.digest)
            if not document.modified:
                self._drop(document)
            elif self._copies.get(document) != state:
                try:
                    self.recovery.keep(id(document), *state)
                    self._copies[document] = state
                except InputError as error:
                    self.noticed.emit(f"There is no recovery copy of your latest edits, so save soon. {error}")

    def restore(self, orphan: "Orphan") -> Document[Any]:
        """Reopen what a crash left behind. The old copy goes only once there is a new one."""
        document = self._workspace.at(orphan.path) if orphan.path else None
        if document and not document.modified and type(document.value) is type(orphan.value):
            document.apply("Recover unsaved changes", orphan.value)
            document.digest = orphan.digest
        else:
            document = self._workspace.add(orphan.value, *((None, None) if document else (orphan.path, orphan.digest)))
            document.mark_unsaved()
        self.keep()
        if document in self._copies or not document.modified:
            self.recovery.release(orphan)
        return document

    def follow_files(self) -> None:
        """A file with no edits here is reloaded. With edits it is left, and saving will ask."""
        for document in self._workspace.documents:
            if document.path is None or (document.modified and self._adrift.get(document) != document.value):
                continue
            stamp = stamp_of(document.path)
            if document not in self._stamps or self._stamps[document] != stamp:
                self._stamps[document] = stamp
                self._follow(document)

    def close(self) -> None:
        self._keeping.stop()
        self._polling.stop()
        self.recovery.close()

    def _follow(self, document: Document[Any]) -> None:
        assert document.path
        if document not in self._adrift and stored.digest_on_disk(document.path) == document.digest:
            return
        try:
            loaded = stored.load(document.path)
            if type(loaded.value) is not type(document.value):
                raise InputError(f"{document.path}: it now holds another game or kind of file")
        except InputError as error:
            self._adrift[document] = document.value
            document.mark_unsaved()
            self.noticed.emit(f"{error}. The window still has {document.value.title}: save to keep it.")
            return
        self._adrift.pop(document, None)
        if loaded.value != document.value:
            self.noticed.emit(f"{document.path.name} was changed by something else, and has been reloaded.")
        document.reload(loaded.value, loaded.digest)

    def _keep_soon(self) -> None:
        # Restarting the timer would let steady typing put the copy off for ever.
        if not self._keeping.isActive():
            self._keeping.start()

    def _forget(self, document: Document[Any]) -> None:
        self._drop(document)
        self._stamps.pop(document, None)
        self._adrift.pop(document, None)

    def _drop(self, document: Document[Any]) -> None:
        if self._copies.pop(document, None):
            self.recovery.drop(id(document))
