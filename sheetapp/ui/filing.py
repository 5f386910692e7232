"""New, open, save and close, with every question that keeps work from being lost."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QAbstractSpinBox, QApplication

from sheetapp.errors import InputError
from sheetapp.files import stored
from sheetapp.models.document import Document
from sheetapp.rules.party import Party
from sheetapp.systems import system_for
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.notices import say

if TYPE_CHECKING:
    from sheetapp.ui.window import Window

SAVE, DISCARD, OVERWRITE, SAVE_COPY = "Save", "Don't save", "Overwrite", "Save as…"


class Filing:
    def __init__(self, window: "Window") -> None:
        self._window, self._workspace = window, window.workspace

    def new_character(self, game: str) -> None:
        self._workspace.add(system_for(game).blank)

    def new_party(self) -> None:
        self._workspace.add(Party())

    def open_sample(self, path: Path) -> None:
        self._workspace.add(stored.load_character(path))

    def choose_files(self) -> None:
        suffixes = (stored.CHARACTER_SUFFIX, stored.PARTY_SUFFIX)
        self.open(*prompts.files_to_open(self._window, "Open", "Characters and parties", suffixes))

    def open(self, *paths: Path) -> None:
        """The good ones open first. Then each bad one is named. A folder opens as a party."""
        self.report(self.open_quietly(paths))

    def open_quietly(self, paths: Iterable[Path]) -> list[tuple[Path, InputError]]:
        """Returns those that would not open."""
        failures = []
        for path in paths:
            try:
                self._open(path)
            except InputError as error:
                failures.append((path, error))
        return failures

    def report(self, failures: list[tuple[Path, InputError]]) -> None:
        for path, error in failures:
            self._offer_last_good(path, error)

    def save(self, document: Document[Any], choose_path: bool = False) -> bool:
        commit_typing(self._window)
        path = None if choose_path else document.path
        if path and stored.digest_on_disk(path) not in (None, document.digest):
            about = (
                f"{path} is no longer as you opened it. Overwriting keeps that version under Restore earlier version."
            )
            answer = prompts.choose(
                self._window, "Something else changed this file", about, [SAVE_COPY, OVERWRITE, prompts.CANCEL]
            )
            if answer == prompts.CANCEL:
                return False
            path = path if answer == OVERWRITE else None
        path = path or prompts.file_to_save(
            self._window, "Save", "Sheetapp file", document.suffix, document.value.title
        )
        if path is None:
            return False
        try:
            if self._workspace.at(path) not in (None, document):
                raise InputError(f"{path} is open in another tab. Close that first, or choose another name")
            document.save(path.resolve())
        except InputError as error:
            prompts.tell(
                self._window,
                "Not saved",
                f"{error}.\n\nYour edits are still here, and the file is as it was. Try Save as.",
            )
            return False
        self._window.safekeeper.keep()
        self._window.preferences.remember(path.resolve())
        say(self._window, f"Saved {path}")
        return True

    def close(self, documents: Iterable[Document[Any]]) -> bool:
        """Closes none unless the user lets all go."""
        commit_typing(self._window)
        closing = list(documents)
        for document in closing:
            if document.modified:
                self._window.bring_forward(document)
                title = f"Save the changes to {document.value.title}?"
                answer = prompts.choose(
                    self._window, title, "If you don't save, they are lost.", [SAVE, DISCARD, prompts.CANCEL]
                )
                if answer == prompts.CANCEL or (answer == SAVE and not self.save(document)):
                    return False
        for document in closing:
            self._workspace.close(document)
        return True

    def restore_version(self, document: Document[Any]) -> None:
        from sheetapp.ui.dialogs.versions import VersionsDialog

        def restore(value: stored.Stored) -> None:
            if type(value) is type(document.value):
                document.apply("Restore an earlier version", value)
            else:
                self._workspace.add(value)

        assert document.path
        VersionsDialog(self._window, document.path, restore).open()

    def offer_recovery(self) -> None:
        keeper = self._window.safekeeper
        orphans = keeper.recovery.orphans()
        if keeper.recovery.damaged:
            prompts.tell(self._window, "Some unsaved work could not be recovered", "\n".join(keeper.recovery.damaged))
        if not orphans:
            return
        listed = "\n".join(f"{orphan.value.title[:80]}, edited {orphan.when:%Y-%m-%d at %H:%M}" for orphan in orphans)
        about = f"Sheetapp stopped before this was saved:\n\n{listed}"
        answer = prompts.choose(
            self._window, "Restore your unsaved work?", about, ["Restore", "Discard", "Ask next time"]
        )
        for orphan in orphans:
            if answer == "Restore":
                self._window.bring_forward(keeper.restore(orphan))
            elif answer == "Discard":
                keeper.recovery.release(orphan)

    def import_roster(self, roster: Path | None = None) -> None:
        from sheetapp.ui.dialogs.roster import ROSTER_SUFFIXES, RosterDialog

        for path in (
            [roster]
            if roster
            else prompts.files_to_open(self._window, "Import a roster", "Rosters", ROSTER_SUFFIXES, many=False)
        ):
            RosterDialog(self._window, path, self._gather).open()

    def print_blank(self) -> None:
        from sheetapp.ui.dialogs.printing import PrintDialog

        PrintDialog(self._window, [], "").open()

    def _open(self, path: Path) -> None:
        if path.is_dir():
            self._gather([path], Party(name=path.resolve().name))
        else:
            self._window.bring_forward(self._workspace.open(path))
            self._window.preferences.remember(path.resolve())

    def _gather(self, paths: list[Path], party: Party | None = None) -> None:
        """Into the given new party, or else the one at hand, or else an empty new one."""
        tab: Any = self._window.tab
        if party or not (tab and isinstance(tab.document.value, Party)):
            self._workspace.add(party or Party())
            tab = self._window.tab
        tab.members.add_paths(paths)

    def _offer_last_good(self, path: Path, error: InputError) -> None:
        from sheetapp.files.history import last_good, open_version

        version = None if isinstance(error, stored.NewerFormatError) else last_good(path)
        title = "A file cannot be opened"
        if version is None:
            prompts.tell(self._window, title, str(error))
            return
        about = (
            f"{error}\n\nA good version from {version.saved:%Y-%m-%d at %H:%M} is kept. It opens as an unsaved copy."
        )
        if prompts.choose(self._window, title, about, ["Open that version", prompts.CANCEL]) != prompts.CANCEL:
            self._workspace.add(open_version(version, path)).mark_unsaved()


def commit_typing(window: "Window") -> None:
    """Fields store each keystroke, but a cell's editor and the level box wait for Enter."""
    focus = window.focusWidget() or QApplication.focusWidget()
    if isinstance(focus, QAbstractSpinBox):
        focus.interpretText()
    grid: Grid
    for grid in window.findChildren(Grid):
        grid.commit_typing()
