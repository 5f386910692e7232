"""Nothing is lost, whatever happens and whatever the file holds."""

import errno
import os
import sys

import pytest
from PySide6.QtGui import Qt, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QTextBrowser, QWidget

from sheetapp.files.folders import log_file, recovery_folder
from sheetapp.files.stored import load, load_character
from sheetapp.ui.mishaps import MishapReporter
from sheetapp.ui.widgets.grid import Grid
from tests.files.material import PASTED, raw_of, write_json
from tests.ui import user
from tests.ui.user import cells, click, click_cell, fill_in, find, press, write

MARKUP = "<i>Zq</i> &Xv [*] <img src=x>"


@pytest.fixture
def brann(folder):
    return folder / "brann.d20sheet"


def copies():
    return list(recovery_folder().glob("*.json"))


def crash(window):
    """As far as the disk can tell: its locks are gone, and nothing was tidied."""
    window.safekeeper.close()
    window.hide()


def rename_on_disk(path, name):
    write_json(path, raw_of(path) | {"name": name})


def test_a_crash_offers_back_a_never_saved_character_and_an_edited_party(start, script, qtbot, folder):
    window = start(folder / "ferry.d20party")
    fill_in(window.tab.header.name, "Ford")
    press("Ctrl+N")
    click(find(window, "New Nightfall character"))
    write("Mayfly")
    qtbot.waitUntil(lambda: sum(b"Mayfly" in it.read_bytes() or b"Ford" in it.read_bytes() for it in copies()) == 2)
    crash(window)

    script.will("Ask next time", "Restore")
    for asked in (1, 2):
        window = start()
        qtbot.waitUntil(lambda asked=asked: len(script.asked) == asked)
        assert "Mayfly" in script.asked[-1]
        if asked == 1:
            crash(window)
    restored = {tab.document.value.name: tab.document for tab in window.tabs}
    assert (restored["Mayfly"].path, restored["Ford"].path) == (None, folder / "ferry.d20party")
    assert all(document.modified for document in restored.values())
    script.will("Don't save", "Don't save")
    press("Ctrl+Q")
    assert copies() == []


def test_closing_asks_with_the_real_dialogs(start, tmp_path):
    window = start()
    window.preferences.set("folder", str(tmp_path))
    click(find(window, "New Defenses character"))
    write("Dr. Who")
    user.when_asked(lambda _: press("Esc"))
    press("Ctrl+Q")
    assert window.isVisible()

    def name_the_file(chooser):
        assert isinstance(chooser, QFileDialog)
        chooser.findChild(QLineEdit, "fileNameEdit").setText("Dr. Who")
        chooser.accept()

    def save(question):
        assert "Dr. Who" in user.words(question)
        user.when_asked(name_the_file)
        click(question.buttons["Save"])

    user.when_asked(save)
    press("Ctrl+W")
    assert window.tabs == []
    assert load_character(tmp_path / "Dr. Who.d20sheet").name == "Dr. Who"

    def open_it(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText("Dr. Who.d20sheet")
        chooser.accept()

    user.when_asked(open_it)
    press("Ctrl+O")
    assert window.document.value.name == "Dr. Who"


@pytest.mark.parametrize(("entry", "text"), [("Keyboard shortcuts", "Keyboard"), ("About Sheetapp", "sheetapp.log")])
def test_the_help_dialogs_open(start, brann, entry, text):
    window, seen = start(brann), []
    user.when_asked(lambda shown: (seen.append(user.words(shown)), press("Return")))
    window.menus.actions[entry].trigger()
    assert text in seen[0]


def test_cancelling_one_question_closes_nothing(start, script, folder, brann):
    window = start(brann, folder / "pell.d20sheet")
    press("Ctrl+L", "Ctrl+PgUp", "Ctrl+L")
    script.will("Don't save", "Cancel")
    press("Ctrl+Q")
    assert [tab.document.value.level for tab in window.tabs] == [5, 6]


@pytest.mark.parametrize("damage", [b"", b"\0" * 900, b'{"format": 1, "sys'], ids=["empty", "zeros", "cut off"])
def test_a_damaged_file_offers_its_last_good_version_and_is_left_alone(start, script, qtbot, folder, brann, damage):
    start(brann)
    press("Ctrl+L", "Ctrl+S", "Ctrl+Q")
    brann.write_bytes(damage)
    script.will("Open that version")
    window = start(brann, folder / "pell.d20sheet")
    qtbot.waitUntil(lambda: len(window.tabs) == 2)
    assert "brann.d20sheet" in script.asked[0]
    assert (window.document.value.level, window.document.modified) == (5, True)
    assert brann.read_bytes() == damage


def test_a_newer_file_is_refused_and_never_written_over(start, script, brann):
    window = start(brann)
    press("Ctrl+L")
    newer = write_json(brann, raw_of(brann) | {"format": 2}).read_bytes()
    script.will("Overwrite", "OK", "Don't save", [brann], "OK")
    press("Ctrl+S", "Ctrl+W", "Ctrl+O")
    assert "newer" in script.asked[-1]
    assert (window.tabs, brann.read_bytes()) == ([], newer)


def test_an_earlier_version_is_restored_as_a_step(start, script, brann):
    window = start(brann)
    press("Ctrl+L", "Ctrl+S", "Ctrl+L", "Ctrl+S")
    window.menus.actions["Restore earlier version…"].trigger()
    listing = user.dialog()
    assert len(cells(listing.grid)) == 3
    click_cell(listing.grid, 2)
    click(listing.buttons["Restore"])
    assert (window.document.value.level, load_character(brann).level) == (4, 6)
    press("Ctrl+Z")
    assert not window.document.modified


def test_a_failed_save_keeps_the_file_the_edits_and_the_tab(start, script, brann, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    window, before = start(brann), brann.read_bytes()
    press("Ctrl+L")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        script.will("Save", "OK")
        press("Ctrl+W")
    assert all(text in script.asked[-1] for text in ("brann.d20sheet", "Your edits are still here"))
    assert (brann.read_bytes(), window.document.value.level, window.isWindowModified()) == (before, 5, True)
    press("Ctrl+S")
    assert (load_character(brann).level, window.isWindowModified()) == (5, False)


def test_saving_as_a_file_that_is_open_in_another_tab_is_refused(start, script, folder, brann):
    start(brann, folder / "pell.d20sheet")
    script.will(brann, "OK")
    press("Ctrl+Shift+S")
    assert load_character(brann).name == "Brann Oakhollow"


def test_a_file_changed_elsewhere_is_reloaded_when_there_are_no_edits(start, script, qtbot, brann):
    window = start(brann)
    rename_on_disk(brann, "Synced")
    qtbot.waitUntil(lambda: window.tab.header.name.text() == "Synced")
    assert "reloaded" in window.statusBar().currentMessage()
    assert not window.isWindowModified()


def test_a_file_changed_elsewhere_is_not_overwritten_without_asking(start, script, folder, brann):
    window = start(brann)
    press("Ctrl+L")
    rename_on_disk(brann, "Synced")
    window.safekeeper.follow_files()
    script.will("Cancel", "Save as…", None)
    press("Ctrl+S", "Ctrl+S")
    assert (load_character(brann).name, window.document.value.level) == ("Synced", 5)
    script.will("Overwrite")
    press("Ctrl+S")
    assert load_character(brann).name == "Brann Oakhollow"
    window.menus.actions["Restore earlier version…"].trigger()
    assert "Synced" in cells(user.dialog().grid, "Holds")


def test_text_still_being_typed_is_saved(start, script, folder):
    path = folder / "pell.d20sheet"
    tab = start(path).tab
    click_cell(tab.build.scores.grid, 0, "Base")
    write("17")
    press("Ctrl+S")
    assert load_character(path).scores["strength"] == 17
    fill_in(tab.header.level, 12)
    press("Ctrl+S")
    assert load_character(path).level == 12
    user.turn_to(tab.pages, "Gear and notes").sections.open("Notes")
    click(find(tab, "Description"))
    write("Half a sent")
    press("Ctrl+S")
    assert load_character(path).description == "Half a sent"


def test_text_still_being_typed_makes_closing_ask(start, script, brann):
    window = start(brann)
    click_cell(window.tab.build.scores.grid, 0, "Base")
    write("17")
    script.will("Cancel")
    window.close()
    assert window.isVisible()


def test_an_open_cell_editor_never_writes_into_another_row(start, script, folder):
    fight = user.turn_to(start(folder / "ferry.d20party").tab.pages, "Encounter")
    click_cell(fight.grid, 1, "Init")
    write("30")
    click_cell(fight.grid, 0, "Init")
    press("Return")
    assert list(zip(cells(fight.grid, "Name"), cells(fight.grid, "Init"), strict=True)) == [
        ("Brann Oakhollow", "30"),
        ("River Hag", "17"),
    ]


def test_an_unexpected_error_is_logged_and_shown_and_the_work_survives(start, script, brann, monkeypatch):
    window = start(brann)
    press("Ctrl+L")
    window.workspace.roller = lambda sides: 1 // 0
    script.will("OK")
    with monkeypatch.context() as hooked:
        hooked.setattr(sys, "excepthook", MishapReporter(window))
        click(window.tab.roller.checks.roll_button)
    assert str(log_file()) in script.asked[0]
    assert "ZeroDivisionError" in log_file().read_text()
    assert len(copies()) == 1
    press("Ctrl+S")
    assert load_character(brann).level == 5


def test_unknown_data_survives_a_save_and_can_be_removed(start, script, brann):
    write_json(brann, raw_of(brann) | {"notse": "kept"})
    tab = start(brann).tab
    press("Ctrl+L", "Ctrl+S")
    assert raw_of(brann)["notse"] == "kept"
    assert "notes" in cells(tab.build.problems.grid, 1)[0]
    click_cell(tab.build.problems.grid, 0, "Remove")
    press("Ctrl+S")
    assert "notse" not in raw_of(brann)


def filled_with(folder, text):
    """A character and a party with the text in every place that takes any."""
    brann, party = folder / "brann.d20sheet", folder / "ferry.d20party"
    bonus = {"label": text, "to": "save", "amount": 1, "type": text}
    raw = raw_of(brann) | dict.fromkeys(("name", "player", "notes", "description"), text)
    raw |= {key: [{"name": text}] for key in ("gear", "attacks", "features", "spells", "skills", "pools")}
    raw |= {"bonuses": [bonus, bonus | {"when": text}], "conditions": ["odd"], text: 1}
    raw["house_rules"] = {"name": text, **{key: {"odd": {"name": text}} for key in ("conditions", "classes", "armor")}}
    raw["levels"][0] |= {"class": "odd", "feats": [text]}
    raw["choices"] |= {"armor": "odd", "perks": [text]}
    fight = raw_of(party) | {"name": text, "notes": text}
    fight["creatures"][0] |= {"name": text, "notes": text}
    fight["encounter"]["combatants"][1]["ongoing"] = [{"name": text, "save": "save.mental", "damage": "1"}]
    return write_json(brann, raw), write_json(party, fight)


def as_read(text, rich=None):
    """What a tooltip or a label shows for its text."""
    guessed = Qt.mightBeRichText(text) if rich is None else rich
    return QTextDocumentFragment.fromHtml(text).toPlainText() if guessed else text


def all_that_is_shown(window):
    for widget in window.findChildren(QWidget):
        if not widget.isVisible():
            continue
        yield as_read(widget.toolTip())
        if isinstance(widget, QLabel):
            yield as_read(widget.text(), False if widget.textFormat() == Qt.TextFormat.PlainText else None)
        elif isinstance(widget, QAbstractButton):
            assert widget.shortcut().isEmpty(), widget.text()
        elif isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
        elif isinstance(widget, Grid):
            for row in range(widget.table.rowCount()):
                for column in range(widget.table.columnCount()):
                    yield as_read(widget.table.index(row, column).data(Qt.ItemDataRole.ToolTipRole))


def test_markup_stays_text(start, script, folder):
    window, whole = start(*filled_with(folder, MARKUP)), 0
    for tab in window.tabs:
        window.bring_forward(tab.document)
        press("Ctrl+R")
        for page in user.every_page(tab):
            for shown in all_that_is_shown(window):
                assert shown.count("Zq") == shown.count("<i>Zq</i>"), f"{page}: {shown}"
                whole += MARKUP in shown
        assert window.windowHandle().title() == f"{MARKUP} – Sheetapp"
        assert "&&Xv" in window.bar.tabText(window.bar.currentIndex())
    assert whole > 50
    assert MARKUP in window.workspace.log.text()
    user.turn_to(window.tab.pages, "Party")
    user.click_row(window.tab.members.grid, MARKUP)
    click(window.tab.members.remove_button)
    assert "<i>Zq</i> &&Xv" in window.menus.actions["Undo"].text()


def test_any_text_is_shown_and_survives_untouched(start, script, folder):
    paths = filled_with(folder, PASTED)
    window = start(*paths)
    for tab, path in zip(window.tabs, paths, strict=True):
        before = load(path).value
        window.bring_forward(tab.document)
        press("Ctrl+R")
        for page in user.every_page(tab):
            assert not tab.document.modified, page
        press("Ctrl+S")
        assert load(path).value == before


def test_pasted_text_saves_and_reopens(start, script, brann):
    tab = start(brann).tab
    QApplication.clipboard().setText('A\x1b[31m\r\n\t<b>"🎲" Жанна\u00a0李')
    user.turn_to(tab.pages, "Gear and notes").sections.open("Notes")
    for field in (tab.header.name, find(tab, "Player"), find(tab, "Description")):
        click(field)
        press("Ctrl+A", "Ctrl+V")
    press("Ctrl+S")
    saved = load_character(brann)
    assert saved == tab.document.value
    assert all('<b>"🎲" Жанна\u00a0李' in text for text in (saved.name, saved.player, saved.description))
