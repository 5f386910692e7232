"""The Help menu's dialogs."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from sheetapp import __version__
from sheetapp.files.folders import log_file
from sheetapp.models.table import Cell, Column, Lines
from sheetapp.systems import GAMES
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.widgets.grid import Grid

_IN_TABLES = {
    "Move between controls": "Tab",
    "Move in a table": "Arrow keys",
    "Add or take back a point": "+ and −",
    "Pick, edit, or load into the roller": "Enter",
    "Clear a cell, or remove an entry": "Delete",
    "Close a list": "Esc",
}


def list_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keys = _IN_TABLES | {
        it.iconText(): it.shortcut().toString(native) for it in actions if it.shortcuts() and it.isVisible()
    }
    table = Lines(None, (Column("To", 10, 1), Column("Press", 9)))
    table.show([(Cell(what), Cell(key, bold=True)) for what, key in keys.items()])
    prompts.choose(parent, "Keyboard shortcuts", Grid(table, "Shortcuts", whole_rows=True), ["Close"])


def tell_about(parent: QWidget) -> None:
    games = ", ".join(game.title for game in GAMES.values())
    paragraphs = (
        f"An offline character sheet, roller and printer. It plays {games}, which are the work of their own authors.",
        "Free under the MIT license. Built on Qt (LGPL) and Typst; the file NOTICES.md has every credit and license.",
        f"Unexpected errors are logged in {log_file()}",
    )
    prompts.tell(parent, f"Sheetapp {__version__}", "\n\n".join(paragraphs))
