"""Plans and house rules."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.files.material import write_json
from tests.ui import user
from tests.ui.user import cells, click, click_cell, click_row, fill_in, find, pick, press, tiles, write

pytestmark = pytest.mark.usefixtures("script")

SAVES = ("save.physical", "save.mental", "save.resilience")


def test_a_plan_to_20_prints_at_5_and_12_and_the_file_is_unchanged(start, export_pdf, tmp_path):
    raw = {"format": 1, "system": "niche", "name": "Planner", "level": 3, "levels": [{"class": "fighter"}]}
    path = write_json(tmp_path / "planner.d20sheet", raw)
    tab = start(path).tab
    levels = tab.build.levels
    click(levels.plan)
    click(levels.repeat)
    user.from_menu(levels.fill, "Favor Mental")
    assert cells(levels.grid, "Class")[:20] == ["Fighter"] * 20
    assert tiles(tab, "save.mental", "hp") == ["+4", "31"]
    press("Ctrl+S")
    saved = path.read_bytes()

    page = user.turn_to(tab.pages, "Plan")
    for level, mental in ((5, "+5"), (12, "+11")):
        fill_in(page.level, level)
        numbers = find(page, "Numbers at the viewed level")
        assert dict(zip(cells(numbers), cells(numbers, "Viewed"), strict=True))["Hit points"] == f"{10 + 7 * level}↑"
        click(page.print_button)
        text = export_pdf()[0]
        assert all(part in text for part in (f"Fighter {level}", mental, str(10 + 7 * level)))
    assert path.read_bytes() == saved
    assert not tab.document.modified

    user.turn_to(tab.pages, "Build")
    press("Ctrl+L")
    click(find(tab.build.changed_card, "Copy"))
    assert "Hit points 31 → 38" in QApplication.clipboard().text()
    assert tiles(tab, "save.mental") == ["+5"]


def test_the_chart_draws_the_cap_and_follows_an_edit(start, qtbot, tmp_path):
    levels = [{"saves": {"mental": 2}}, {"saves": {"mental": 1}}]
    tab = start(write_json(tmp_path / "a.d20sheet", {"format": 1, "system": "niche", "levels": levels})).tab
    chart = user.turn_to(tab.pages, "Plan").charts["Base saves"]

    def line(name):
        return next(series.values for series in chart.series if series.name == name)

    assert (line("Cap"), line("Mental")) == ((2, 3, 4, 5, 5, 6, 7, 8, 8, 9), (2, *[3] * 9))
    tab.document.answer("Plan a point", ("levels", 3, "saves"), {"mental": 2})
    qtbot.waitUntil(lambda: line("Mental") == (2, 3, 3, *[5] * 7))


def test_a_level_20_characters_saves_are_filled_in_one_step(start):
    window = start()
    click(find(window, "New Niche D20 character"))
    tab = window.tab
    fill_in(tab.header.level, 20)
    press("Return")
    user.from_menu(tab.build.levels.fill, "Even")
    assert tiles(tab, *SAVES) == ["+14"] * 3
    press("Ctrl+Z")
    assert (tiles(tab, *SAVES), tab.document.value.level) == (["+0"] * 3, 20)

    user.from_menu(tab.build.levels.fill, "Reach")
    asking = user.dialog()
    fill_in(asking.totals["mental"], 18)
    click(asking.buttons["Fill"])
    assert "the cap at level 20 is 17" in asking.verdict.text()
    fill_in(asking.totals["mental"], 17)
    press("Return")
    assert tiles(tab, *SAVES) == ["+0", "+17", "+0"]


def test_a_choice_is_previewed_before_it_is_made(start, qtbot, folder):
    window = start(folder / "brann.d20sheet")
    tab = window.tab
    click(find(tab.build.choices, "Armor"))
    write("chain sh")
    assert "Armor Check +6 → +8" in QApplication.activePopupWidget().detail.text()
    press("Esc")
    user.tab_to(tab.build.scores.grid)
    press("Down")

    def previewed():
        assert "+10 → +11" in window.statusBar().currentMessage()

    qtbot.waitUntil(previewed)
    assert not tab.document.modified


def test_the_curve_shows_on_request(start, folder):
    odds = start(folder / "brann.d20sheet").tab.roller.checks.odds
    fill_in(find(odds.parentWidget(), "Their bonus"), 10)
    click(odds.curve_button)
    assert odds.curve.isVisible()
    assert "Against +10: 47.5%" in odds.curve.accessibleDescription()


def test_house_rules_from_the_forms_give_the_same_numbers_in_a_clean_profile(start, folder, monkeypatch, tmp_path):
    paths = (folder / "odile.d20sheet", folder / "brann.d20sheet")
    window = start(*paths)
    odile, brann = window.tabs
    roller = brann.roller.checks
    fill_in(find(roller, "Their bonus"), 10)
    assert "(19/40)" in roller.odds.aim.text()
    rules = user.turn_to(brann.pages, "Rules")
    click_row(rules.sections.list, "House rules")
    click(find(rules, "The attacker wins ties"))
    assert "(21/40)" in roller.odds.aim.text()
    press("Ctrl+S", "Ctrl+PgUp")

    rules = user.turn_to(odile.pages, "Rules")
    click_row(rules.sections.list, "Own classes")
    click(find(rules, "Add to Own classes"))
    write("Zealot")
    press("Return")
    click(find(rules, "Determination"))
    pick("Good")
    user.turn_to(odile.pages, "Build")
    for row in (4, 5):
        click_cell(odile.build.levels.grid, row, "Class")
        pick("Zealot")
    assert tiles(odile, "save.determination") == ["+4"]  # scout 4 is poor, 1; zealot 2 is good, 3
    press("Ctrl+S", "Ctrl+Q")

    monkeypatch.setenv("SHEETAPP_HOME", str(tmp_path / "clean"))
    odile, brann = start(*paths).tabs
    fill_in(find(brann.roller, "Their bonus"), 10)
    assert "(21/40)" in brann.roller.checks.odds.aim.text()
    press("Ctrl+PgUp")
    assert tiles(odile, "save.determination") == ["+4"]


def test_rules_are_applied_after_a_review_exported_and_undone(start, script, folder):
    window = start(folder / "pell.d20sheet", folder / "brann.d20sheet")
    tab = window.tab
    script.will("Cancel", "Apply")
    user.drop(window, folder / "marsh.d20rules")
    assert "Armor Check +6 → +7" in script.asked[-1]
    assert not tab.document.modified
    user.drop(window, folder / "marsh.d20rules")
    assert tiles(tab, "ac") == ["+7"]
    assert "Marsh rules" in user.words(tab.header)

    script.will(folder / "again.d20rules")
    click(find(tab, "Export…"))
    press("Ctrl+Z")
    assert tiles(tab, "ac") == ["+6"]
    script.will([folder / "again.d20rules"], "Apply")
    click(find(tab, "Apply a file…"))
    assert tiles(tab, "ac") == ["+7"]

    press("Ctrl+PgUp")
    script.will("OK")
    user.drop(window, folder / "again.d20rules")
    assert "for Niche D20, not Nightfall" in script.asked[-1]
    assert not window.document.modified


@pytest.mark.parametrize("name", ["brann", "odile", "pell"])
def test_every_kind_of_entry_can_be_added_saved_and_removed(start, folder, name):
    window = start(folder / f"{name}.d20sheet")
    tab, before = window.tab, window.document.value
    for page in user.every_page(tab):
        if page.startswith(("Gear and notes", "Rules Own")) and not page.endswith("Notes"):
            shelf = tab.pages.current.sections.open(page.removeprefix("Gear and notes ").removeprefix("Rules "))
            count = len(cells(shelf.list))
            click(shelf.add_button)
            write("Novelty")
            press("Return", "Ctrl+S")
            assert len(cells(shelf.list)) == count + 1, page
            assert not tab.document.modified, page
            click(shelf.remove_button)
            assert tab.document.value == before, page
