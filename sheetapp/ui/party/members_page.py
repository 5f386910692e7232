"""The party's grid, with adding, editing and removing, over the GM's notes."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from sheetapp.files.sources import character_files
from sheetapp.files.stored import CHARACTER_SUFFIX
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.party_table import PartyTable
from sheetapp.rules.creature import Creature
from sheetapp.rules.questions import Text
from sheetapp.systems import GAMES
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.widgets.controls import button, heading, menu_button
from sheetapp.ui.widgets.editors import ProseEditor
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, card, column, row
from sheetapp.ui.widgets.live import Live

_EMPTY = "Add the players' files, or drop them or their folder here.\nThe party follows the files as they change."


class MembersPage(Live):
    def __init__(self, document: PartyDocument, open_file: Callable[[Path], object]) -> None:
        super().__init__(document.changed)
        self._document, self._open_file = document, open_file
        self.table = PartyTable(document, self)
        self.add_button = menu_button("Add characters", self._fill_menu)
        self.creature_button = button("New creature…", self._new_creature)
        self.open_button = button("Open", self._open, "quiet")
        self.duplicate_button = button(
            "Duplicate…", lambda: self._open(copies=2), "quiet", "Make a numbered group of this creature"
        )
        self.remove_button = button("Remove", self._remove, "quiet", "Take out of the party. No file is deleted.")
        self.grid = Grid(self.table, "Party", tall=True, whole_rows=True, empty=_EMPTY)
        self.grid.keeps_mark = True
        self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.grid.setSortingEnabled(True)
        self.notes = ProseEditor(self._notes_question(), document)
        self.notes.setPlaceholderText("Never printed or exported unless you ask.")
        tools = row(
            self.add_button,
            self.creature_button,
            STRETCH,
            self.open_button,
            self.duplicate_button,
            self.remove_button,
            gap=6,
        )
        self.setLayout(column((card(tools, (self.grid, 1), gap=6), 1), card(heading("GM's notes"), self.notes)))
        self.notes.setFixedHeight(self.notes.sizeHint().height())
        self.table.reordered.connect(self.invalidate)
        self.grid.moved.connect(self._offer)
        self.grid.doubleClicked.connect(lambda: self._open())
        self.grid.deleted.connect(self._remove)

    def refresh(self) -> None:
        selected = self._selected()
        self.table.refresh()
        if selected and (keys := [actor.key for actor in self.table.rows]).count(selected.key):
            self.grid.mark(keys.index(selected.key))
        self.notes.ask(self._notes_question())
        self._offer()

    def add_paths(self, paths: Iterable[Path]) -> None:
        """Files, or folders of them."""
        with prompts.reporting(self, "Nothing was added"):
            self._document.add_members(
                file for path in paths for file in (character_files(path) if path.is_dir() else [path])
            )

    def _notes_question(self) -> Text:
        return Text(path=("notes",), label="GM's notes", value=self._document.value.notes)

    def _selected(self) -> Actor | None:
        at = self.grid.current_row
        return self.table.rows[at] if at is not None else None

    def _offer(self) -> None:
        actor = self._selected()
        self.open_button.setText("Edit…" if actor and actor.creature else "Open")
        self.open_button.setEnabled(actor is not None)
        self.remove_button.setEnabled(actor is not None)
        self.duplicate_button.setEnabled(bool(actor and actor.creature))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(
            "Files…",
            lambda: self.add_paths(prompts.files_to_open(self, "Add characters", "Characters", [CHARACTER_SUFFIX])),
        )
        menu.addAction(
            "A folder…", lambda: self.add_paths(filter(None, [prompts.folder(self, "Add a folder of characters")]))
        )

    def _new_creature(self) -> None:
        games = (actor.sheet.system.id for actor in reversed(self._document.actors.values()) if actor.sheet)
        self._edit(Creature(system=next(games, next(iter(GAMES)))), 1)

    def _open(self, copies: int = 1) -> None:
        actor = self._selected()
        if actor and actor.creature:
            self._edit(actor.creature, copies)
        elif actor:
            self._open_file(Path(actor.key))

    def _edit(self, creature: Creature, copies: int) -> None:
        from sheetapp.ui.dialogs.creature import CreatureDialog

        CreatureDialog(self, self._document, creature, copies).open()

    def _remove(self) -> None:
        if actor := self._selected():
            self._document.remove(actor)
