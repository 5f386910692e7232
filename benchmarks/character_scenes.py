"""What a player does in the window."""

import shutil
from functools import partial
from itertools import count, cycle
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from stopwatch import Action, Stopwatch, painted_after, rest

from sheetapp.models.abilities import BASE
from sheetapp.rules.character import answer
from sheetapp.ui.character.tab import BUILD, ENTRIES, PLAN, PLAY, RULES, CharacterTab
from sheetapp.ui.widgets.editors import ProseEditor, ToggleEditor
from sheetapp.ui.window import Window

_TIMES = 5
_PAIRS = 25


def edit_against_repaint(window: Window, watch: Stopwatch, path: Path) -> None:
    tab = _opened(window, path)
    tab.load("save.resilience")
    edit, move_point = _score_edit(tab), _point_edit(tab)
    for _ in range(_PAIRS):
        watch.time("repaint", window.repaint)
        watch.time("score", edit)
        watch.time("point", move_point)


def everything(window: Window, watch: Stopwatch, path: Path, other: Path) -> None:
    path = Path(shutil.copy(path, "edited.d20sheet"))
    watch.time("Open, first time", partial(window.filing.open, path))
    for _ in range(_TIMES):
        window.filing.close([window.document])
        watch.time("Open again", partial(window.filing.open, path))
    tab = window.character_tab
    _opened(window, other)
    for _ in range(_TIMES):
        window.bring_forward(window.tabs[1].document)
        watch.time("Switch tab", partial(window.bring_forward, tab.document))
    window.filing.close([window.tabs[1].document])
    tab.load("save.resilience")
    _filing(window, tab, watch)
    _building(tab, watch)
    _pages(tab, watch)
    _rolling(tab, watch)
    _long_session(tab, watch)
    _printing(window, watch)


def _opened(window: Window, path: Path) -> CharacterTab:
    window.filing.open(path)
    return window.character_tab


def _changing(tab: CharacterTab, act: Action) -> Action:
    """A refused edit would be quick, and mean nothing."""

    def checked() -> None:
        before = tab.document.value
        act()
        assert tab.document.value is not before, "the edit changed nothing"

    return checked


def _score_edit(tab: CharacterTab) -> Action:
    """Two points of Endurance always change its modifier, and with it hit points and a save."""
    table, scores = tab.build.scores.table, cycle(range(7, 41, 2))
    score = tab.document.value.scores["endurance"]
    others = (other for other in scores if other // 2 != score // 2)
    return _changing(tab, lambda: table.enter("endurance", BASE, str(next(others))))


def _point_edit(tab: CharacterTab) -> Action:
    """Takes back a save point of the last level that has one, then puts it back."""
    levels, steps = tab.build.levels, cycle((-1, 1))
    row, column = max(
        (row, column)
        for row in range(len(levels.table.rows))
        for column, slot in enumerate(levels.table.slots)
        if slot.kind == "point" and levels.table.question(row, column).spent.get(slot.key)
    )
    return _changing(tab, lambda: levels.table.nudge(row, column, next(steps)))


def _filing(window: Window, tab: CharacterTab, watch: Stopwatch) -> None:
    edit = _score_edit(tab)
    for _ in range(_TIMES):
        watch.time("Edit a score", edit)
        watch.time("Undo", _changing(tab, tab.document.history.undo))
        edit()
        watch.time("Save", partial(window.filing.save, tab.document))


def _building(tab: CharacterTab, watch: Stopwatch) -> None:
    document, levels = tab.document, tab.build.levels
    last = document.value.level - 1
    column = next(at for at, it in enumerate(levels.table.columns) if it.title == "Class")
    for _ in range(_TIMES):
        watch.time("Open the class picker", partial(levels.grid.chosen.emit, last, column))
        picker = QApplication.activePopupWidget()
        held = document.value.levels[last].class_id
        row = next(at for at, option in enumerate(picker.grid.table.rows) if option.id not in ("", held))
        watch.time("Preview a class under the pointer", partial(picker.grid.examined.emit, row, 0))
        watch.time("Pick a class", _changing(tab, partial(picker.grid.chosen.emit, row, 0)))
        document.history.undo()
    for _ in range(_TIMES):
        tab.header.down.click()
        watch.time("Level up", _changing(tab, tab.header.up.click))
    emptied = document.value
    for at in range(last + 1):
        emptied = answer(emptied, ("levels", at, "saves"), {})
    menu: QMenu = levels.fill.menu()
    menu.aboutToShow.emit()
    for _ in range(_TIMES):
        document.apply("Empty the save points", emptied)
        watch.time("Fill for me, every level", _changing(tab, menu.actions()[0].trigger))


def _pages(tab: CharacterTab, watch: Stopwatch) -> None:
    edit = _score_edit(tab)
    for page in (PLAY, ENTRIES, PLAN, RULES):
        watch.time(f"{page} page, first time", partial(tab.pages.open, page))
        for _ in range(_TIMES):
            tab.pages.open(BUILD)
            edit()
            watch.time(f"{page} page, after an edit", partial(tab.pages.open, page))
        if page in (PLAY, PLAN):
            watch.time(f"Edit with the {page} page showing", edit, _TIMES)
    notes = tab.pages.open(ENTRIES).sections.open("Notes").findChildren(ProseEditor)[-1]
    watch.time("Type a letter in the notes", _changing(tab, partial(QTest.keyClick, notes, Qt.Key.Key_A)), _TIMES)
    for switch in tab.pages.open(RULES).reveal().findChildren(ToggleEditor)[:_TIMES]:
        watch.time("Flip a house-rule switch", _changing(tab, switch.click))
        tab.document.history.undo()
    tab.pages.open(BUILD)


def _rolling(tab: CharacterTab, watch: Stopwatch) -> None:
    for stat in (*tab.document.sheet.attacks[:2], *(f"save.{key}" for key in tab.document.sheet.rulebook.saves)):
        watch.time("Load a check, with its odds", partial(tab.load, stat))
        watch.time("Roll", tab.roller.roll)
    box, sizes = tab.roller.pages.open("Dice"), count(tab.document.value.level)
    for _ in range(_TIMES):
        box.dice.setText(f"{next(sizes)}d6")
        watch.time("Roll and chart a d6 for each level", box.roll)
    tab.load("save.resilience")


def _long_session(tab: CharacterTab, watch: Stopwatch) -> None:
    """Points do not merge in the history, so it grows by a step each time."""
    edit = _point_edit(tab)
    rest()
    seconds = [painted_after(edit) for _ in range(1050)]
    watch.seconds["Move a save point, first 50 times"] = seconds[:50]
    watch.seconds["Move a save point, after 1,000 times"] = seconds[1000:]


def _printing(window: Window, watch: Stopwatch) -> None:
    for name in ("Print preview's first page, first time", *["Print preview's first page, again"] * 3):
        watch.time_until(name, window.print, lambda: QApplication.activeModalWidget().preview.pages)
        QApplication.activeModalWidget().reject()
        rest(1000)  # the page that was being set is finished first
