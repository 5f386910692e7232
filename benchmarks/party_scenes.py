"""What a GM does in the window."""

from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication
from stopwatch import Stopwatch, rest

from sheetapp.ui.window import Window

OPEN = "Open a party, until every row is read"
ODDS = "Odds and expected damage for all"
_TIMES = 5


def open_and_aim(window: Window, watch: Stopwatch, path: Path) -> None:
    def all_read() -> bool:
        return all(actor.sheet for actor in window.tab.members.table.rows)

    watch.time_until(OPEN, partial(window.filing.open, path), all_read, "Longest stall while a party opens")
    volley = window.tab.volley
    everyone = next(it for it in volley.findChildren(QAbstractButton) if it.text() == "Characters")

    def aim() -> None:
        """The window works out only the rows in view, so the others are asked for here."""
        volley.effect.dice.setText("8d6")
        everyone.click()
        for row in range(len(volley.table.rows)):
            for column in range(len(volley.table.columns)):
                volley.table.cell(row, column)

    watch.time(ODDS, aim)
    assert len(volley.table.contests()) == len(window.document.value.members)


def everything(window: Window, watch: Stopwatch, path: Path) -> None:
    open_and_aim(window, watch, path)
    tab = window.tab
    for column in range(3):
        watch.time("Sort the party", partial(tab.members.grid.sortByColumn, column, Qt.SortOrder.DescendingOrder))
    for _ in range(3):
        watch.time("Roll an effect against all", tab.volley.roll_button.click)
        assert tab.volley.apply_button.isEnabled()
        watch.time("Apply it to all", tab.volley.apply_button.click)
    watch.time("Encounter page, first time", partial(tab.pages.open, "Encounter"))
    watch.time("Roll initiative for all", tab.pages.current.roll_button.click, 3)
    watch.time("Next turn", tab.pages.current.next_button.click, _TIMES)
    assert tab.document.value.encounter.round
    _printing(window, watch)


def _printing(window: Window, watch: Stopwatch) -> None:
    dialog, output = QApplication.activeModalWidget, Path("packet.pdf").resolve()
    watch.time_until("Party's print preview, first page", window.print, lambda: dialog().preview.pages)
    while dialog().status.text().endswith("…"):
        rest()
    with patch("sheetapp.ui.dialogs.prompts.file_to_save", return_value=output):
        save = dialog().buttons["Save as PDF…"].click
        watch.time_until("Save a party as PDF", save, output.exists, "Longest stall while it prints")
