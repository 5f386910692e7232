"""A GM's evening."""

import threading

import pytest
from PySide6.QtWidgets import QApplication

from sheetapp.files.stored import load_character
from sheetapp.printing import render
from sheetapp.printing.job import LAYOUTS
from sheetapp.ui.dialogs import print_output
from tests.ui import user
from tests.ui.user import cells, click, click_cell, click_row, fill_in, find, pick, press, select, write

pytestmark = pytest.mark.usefixtures("script")

HEROES = ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"]


def by_name(grid, column):
    return dict(zip(cells(grid, "Name"), cells(grid, column), strict=True))


def test_an_evening_from_roster_to_packet(start, script, qtbot, export_pdf, tmp_path):
    # Level-2 scouts: a base Reflex of 3, and Dexterity from +0 to +5.
    rows = [f"{name};Defenses;2;scout;{10 + 2 * at};20;a spy" for at, name in enumerate(HEROES)]
    roster = tmp_path / "pregens.csv"
    roster.write_text("\n".join(["Name;System;Level;Class;Dex;HP;Secret", *rows, "Gorse;chess;1;;;;"]))
    window = start()
    script.will([roster], "OK")
    click(find(window, "Import a roster…"))
    click(user.dialog().buttons["Import"])
    qtbot.waitUntil(lambda: window.tab is not None and len(cells(window.tab.members.grid)) == 6)
    user.settle()
    assert all(text in script.asked[-1] for text in ("Imported 6 characters", "chess", "Secret"))
    tab = window.tab

    click(tab.members.creature_button)
    making = user.dialog()
    write("Ghoul")
    fill_in(find(making, "Hit points"), 13)
    fill_in(making.copies, 4)
    press("Return")
    assert cells(tab.members.grid) == [*HEROES, "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"]
    click(tab.members.notes)
    write("The butler did it")

    fight = user.turn_to(tab.pages, "Encounter")
    window.workspace.roller = lambda sides: min(sides, 10)
    click(fight.roll_button)
    assert cells(fight.grid, "Name")[:6] == HEROES[::-1]
    assert cells(fight.grid, "Init")[:6] == ["16", "15", "14", "13", "12", "11"]
    click(fight.next_button)
    assert fight.round.text() == "Round 1 · Fir"

    volley = tab.volley
    select(volley.check, "Reflex save")
    fill_in(find(volley, "Number to reach"), 15)
    select(volley.effect.kind, "Save for half")
    fill_in(volley.effect.dice, "2d6")
    for name in HEROES[:5]:
        click_row(volley.grid, name)
    assert cells(volley.grid, "Odds")[:5] == ["45%", "50%", "55%", "60%", "65%"]
    assert cells(volley.grid, "Avg")[1] == "5.1"  # (7 + 3.25) / 2
    damage = [4, 5]
    window.workspace.roller = lambda sides: 10 if sides == 20 else damage.pop()
    click(volley.roll_button)
    verdicts = ["Failed (13)", "Failed (14)", "Saved (15)", "Saved (16)", "Saved (17)", ""]
    assert cells(volley.grid, "Result")[:6] == verdicts
    select(volley.condition, "Prone")
    fill_in(volley.turns, 1)
    click(volley.apply_button)
    hurt = ["11 / 20", "11 / 20", "16 / 20", "16 / 20", "16 / 20", "20 / 20"]
    assert [by_name(fight.grid, "HP")[name] for name in HEROES] == hurt
    assert [by_name(fight.grid, "Effects")[name] for name in HEROES[1:3]] == ["Prone (1 turn)", ""]
    press("Ctrl+Z")
    assert (by_name(fight.grid, "HP")["Ash"], by_name(fight.grid, "Effects")["Ash"]) == ("20 / 20", "")
    press("Ctrl+Y")

    click_cell(fight.grid, 1, "Name")
    click(fight.pane.add_ongoing)
    burning = user.dialog()
    write("Fire")
    fill_in(find(burning, "Damage each turn"), "1d6")
    click(find(burning, "Ended by"))
    pick("Reflex save")
    click(burning.buttons["OK"])
    click(fight.next_button)
    user.load_dice(window, 3, 7)
    click(find(fight.prompts, "Take 1d6"))
    click(find(fight.prompts, "Roll to end it (65%)"))
    assert not fight.prompts.isVisible()

    party = tmp_path / "evening.d20party"
    script.will("Save", party)
    press("Ctrl+Q")
    window = start(party)
    tab = window.tab
    fight = user.turn_to(tab.pages, "Encounter")
    assert fight.round.text() == "Round 1 · Elm"
    for _ in range(10):
        click(fight.next_button)
    assert fight.round.text() == "Round 2 · Elm"
    user.load_dice(window, 2, 8)
    click(find(fight.prompts, "Take 1d6"))
    click(find(fight.prompts, "Roll to end it"))
    assert by_name(fight.grid, "HP")["Elm"] == "11 / 20"
    assert set(cells(fight.grid, "Effects")) == {""}

    elm = tmp_path / "pregens characters" / "Elm.d20sheet"
    assert load_character(elm).play.damage == 0
    script.will("Write back")
    click(fight.write_button)
    assert load_character(elm).play.damage == 9

    for layout, title in LAYOUTS.items():
        click(find(tab, "Print packet…"))
        select(user.dialog().layout_box, title)
        text = " ".join(export_pdf())
        assert [name in text for name in HEROES] == [layout not in ("blank", "reference")] * 6, layout
        assert "Reflex" in text.title(), layout
        assert not any(secret in text for secret in ("Ghoul", "butler", "spy")), layout
    press("Ctrl+P")
    click(find(user.dialog(), "All"))
    click(user.dialog().with_notes)
    select(user.dialog().layout_box, "Party summary")
    text = " ".join(export_pdf())
    assert all(secret in text for secret in ("Ghoul 4", "butler"))

    click(fight.reset_button)
    assert (cells(fight.grid), fight.round.text()) == ([], "Not started")


def test_members_come_by_picker_drop_and_folder_and_sort(start, script, folder):
    window = start()
    press("Ctrl+Shift+N")
    members = window.tab.members
    script.will([folder / "pell.d20sheet"], folder)
    user.from_menu(members.add_button, "Files")
    user.drop(window, folder / "odile.d20sheet")
    (folder / "torn.d20sheet").write_text("{")
    user.from_menu(members.add_button, "A folder")
    assert cells(members.grid) == ["Pell Quickwater", "Odile Marsh", "Brann Oakhollow", "! torn"]
    header = members.grid.horizontalHeader()
    place = header.rect().center()
    place.setX(header.sectionViewportPosition(1) + 20)
    click(header.viewport(), place)
    assert cells(members.grid, "HP") == ["28 / 28", "33 / 38", "36 / 36", ""]

    click_row(members.grid, "Odile Marsh")
    click(members.open_button)
    fill_in(window.tab.header.name, "Odile the Bold")
    press("Ctrl+PgUp")
    assert "Odile the Bold" in cells(members.grid)


def test_sorting_keeps_the_selected_member(start, folder):
    members = user.turn_to(start(folder / "ferry.d20party").tab.pages, "Party")
    click_row(members.grid, "Brann Oakhollow")
    header = members.grid.horizontalHeader()
    place = header.rect().center()
    place.setX(header.sectionViewportPosition(1) + 20)
    click(header.viewport(), place)
    click(members.remove_button)
    assert sorted(cells(members.grid)) == ["Odile Marsh", "Pell Quickwater", "River Hag"]


def test_a_niche_creature_takes_hit_dice_and_attacks_the_party(start, folder):
    window = start(folder / "ferry.d20party")
    tab = window.tab
    click(user.turn_to(tab.pages, "Party").creature_button)
    making = user.dialog()
    write("Wight")
    fill_in(find(making, "Hit dice"), 8)
    fill_in(find(making, "Endurance"), 14)
    click(find(making, "Bad save"))
    pick("Mental")
    click(making.buttons["OK"])
    assert [by_name(tab.members.grid, save)["Wight"] for save in (2, 3, 4)] == ["+8", "+5", "+10"]

    volley = tab.volley
    select(volley.check, "Mental")
    select(find(volley, "Against"), "Wight")
    select(find(volley, "Their check"), "Creature ability")
    click(find(volley, "Characters"))
    assert cells(volley.grid, "Odds")[:3] == ["52.5%", "–", "–"]  # +6 against +6, and this party gives ties to Brann
    fill_in(volley.die, 9)
    user.load_dice(window, 9)
    click(volley.roll_button)
    others = [f"Other game: {game} has no Mental save." for game in ("Defenses", "Nightfall")]
    assert cells(volley.grid, "Result")[:3] == ["Saved (15)", *others]


def test_an_undone_effect_can_be_applied_again_but_never_twice(start, folder):
    window = start(folder / "ferry.d20party")
    volley = window.tab.volley
    fill_in(volley.effect.dice, "5")
    click(find(volley, "Creatures"))
    user.load_dice(window, 20, 1)
    click(volley.roll_button)
    click(volley.apply_button)
    assert not volley.apply_button.isEnabled()
    press("Ctrl+Z")
    click(volley.apply_button)
    assert by_name(window.tab.pages.current.grid, "HP")["River Hag"] == "36 / 50"


def test_initiative_is_typed_and_actions_trade_down(start, folder):
    fight = user.turn_to(start(folder / "ferry.d20party").tab.pages, "Encounter")
    user.from_menu(fight.join_button, "Pell")
    click_cell(fight.grid, 2, "Init")
    write("15")
    press("Return")
    assert cells(fight.grid, "Name") == ["River Hag", "Pell Quickwater", "Brann Oakhollow"]
    assert fight.round.text() == "Round 2 · Brann Oakhollow"
    click_cell(fight.grid, 1, "Name")
    actions = fight.pane.actions_grid
    for _ in range(3):
        click_cell(actions, cells(actions).index("Move"), "Left", -1)
    assert by_name(actions, "Left") == {"Standard": "0", "Move": "0", "Minor": "1", "Reaction": "1"}
    click(find(fight, "Move later"))
    click(fight.next_button)
    assert fight.round.text() == "Round 2 · Pell Quickwater"
    assert set(cells(actions, "Left")) == {"1"}


def test_the_export_leaves_creatures_out_unless_asked(start, script, folder):
    tab = start(folder / "ferry.d20party").tab
    for answer, wanted in (("Characters only", False), ("Creatures too", True)):
        script.will(answer, folder / "grid.csv")
        click(find(tab, "Export CSV…"))
        text = (folder / "grid.csv").read_text("utf-8-sig")
        assert ("Pell Quickwater" in text, "River Hag" in text, "traitor" in text) == (True, wanted, False)


def test_a_long_job_shows_progress_and_can_be_cancelled(start, script, qtbot, folder, monkeypatch):
    cancelled, ended = threading.Event(), threading.Event()

    def slowly(job, progress):
        def wait_for_the_click(done, total):
            progress(done, total)
            cancelled.wait(10)
            return progress(done, total)

        try:
            return render.render_pdf(job, wait_for_the_click)
        finally:
            ended.set()

    monkeypatch.setattr(print_output, "render_pdf", slowly)
    start(folder / "ferry.d20party")
    press("Ctrl+P")
    printing = user.dialog()
    qtbot.waitUntil(lambda: "page" in printing.status.text() and bool(printing.preview.pages), timeout=20_000)
    script.will(folder / "packet.pdf")
    click(printing.buttons["Save as PDF…"])
    qtbot.waitUntil(lambda: printing.progress.maximum() == 3)
    click(find(printing, "Cancel"))
    cancelled.set()
    qtbot.waitUntil(ended.is_set)
    user.settle()
    assert not (folder / "packet.pdf").exists()
    assert printing.buttons["Save as PDF…"].isEnabled()
    press("Esc")
    assert QApplication.activeModalWidget() is None


def test_a_due_effect_is_not_passed_over_unasked(start, script, folder):
    window = start(folder / "ferry.d20party")
    fight = window.tab.pages.current
    click(fight.pane.add_ongoing)
    write("Acid")
    fill_in(find(user.dialog(), "Damage each turn"), "1d6")
    press("Return")
    click(fight.previous_button)
    click(fight.next_button)
    script.will("Cancel")
    click(fight.next_button)
    assert fight.round.text() == "Round 2 · Brann Oakhollow"
    script.will("Roll it now")
    user.load_dice(window, 4, 2, 19)  # the damage, and a failed save
    click(fight.next_button)
    assert fight.round.text() == "Round 3 · River Hag"
    assert window.document.value.encounter.combatants[1].play.damage == 4


def test_rolling_initiative_in_mid_fight_asks_and_starts_the_next_round(start, script, folder):
    window = start(folder / "ferry.d20party")
    fight = window.tab.pages.current
    window.workspace.roller = lambda sides: 10
    script.will("Cancel", "Roll again")
    click(fight.roll_button)
    assert fight.round.text() == "Round 2 · Brann Oakhollow"
    click(fight.roll_button)
    assert fight.round.text() == f"Round 3 · {cells(fight.grid, 'Name')[0]}"
