"""The Play page, the user's own entries, portraits and the roller."""

import io
import json
import re

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from sheetapp.bundled import resource
from sheetapp.files.portraits import portrait_image
from sheetapp.files.stored import load_character
from sheetapp.systems import GAMES, system_for
from tests import fourth_game
from tests.files.material import NUMBERS
from tests.ui import user
from tests.ui.user import cells, click, click_cell, click_row, fill_in, find, pick, press, select, tiles, write

pytestmark = pytest.mark.usefixtures("script")


@pytest.mark.parametrize("path", NUMBERS, ids=lambda path: path.stem)
def test_the_tiles_show_the_numbers_of_the_rules(start, folder, path):
    tab = start(folder / path.name).tab
    expected = {key: total for key, total in NUMBERS[path].items() if key in tab.header.tiles.buttons}
    assert len(expected) >= 5
    assert [int(text.rpartition("/")[2]) for text in tiles(tab, *expected)] == list(expected.values())
    assert not tab.document.modified


@pytest.mark.parametrize("game", [*GAMES, "tide"])
def test_every_game_works_in_the_window(start, script, monkeypatch, tmp_path, game):
    fourth_game.register(monkeypatch)
    system, window = system_for(game), start()
    click(find(window, f"New {system.title} character"))
    tab = window.tab
    write("Any")
    click_cell(tab.build.levels.grid, 0, "Class")
    press("Return")
    click(tab.header.up)
    assert len(list(user.every_page(tab))) >= 18
    built = tab.document.value
    assert (built.name, built.level) == ("Any", 2)
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert tab.document.value == system.blank
    press("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")

    path = tmp_path / "any.d20sheet"
    script.will(path, [path])
    press("Ctrl+S", "Ctrl+W", "Ctrl+O")
    tab = window.tab
    assert tab.document.value == built
    for stat_id in tab.document.sheet.checks:
        tab.load(stat_id, roll=True)
    assert len(cells(tab.roller.log.grid)) == len(tab.document.sheet.checks)
    press("Ctrl+Shift+C")
    assert "Any" in QApplication.clipboard().text()


@pytest.mark.parametrize("path", sorted(resource("samples").iterdir()), ids=lambda path: path.stem)
def test_a_sample_is_complete_and_opens_as_a_copy(start, path):
    window = start()
    click(find(window, path.stem.partition("-")[2].title()))
    assert "Complete" in window.tab.header.status.text()
    assert window.document.path is None


def test_conditions_change_the_right_numbers_say_why_and_stay_off_paper(start, folder, export_pdf):
    tab = start(folder / "brann.d20sheet").tab
    play = user.turn_to(tab.pages, "Play")
    click(play.conditions.chips["prone"])
    click(play.conditions.chips["shaken"])
    # Prone costs Agility saves 4, which leaves Strength the better ability.
    assert tiles(tab, "save.physical", "save.physical.agility", "save.mental") == ["+6↓", "+4↓", "+4↓"]
    assert tiles(tab, "ac", "initiative") == ["+6", "+4"]
    why = tab.header.tiles.buttons["save.physical.agility"].toolTip()
    assert re.search(r"-4\b.{0,80}Prone", why)
    assert re.search(r"-2\b.{0,80}Shaken", why)
    press("Ctrl+P")
    paper = export_pdf()
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+P")
    assert export_pdf() == paper


def test_hit_points_and_pools(start, folder):
    tab = start(folder / "brann.d20sheet").tab
    play = user.turn_to(tab.pages, "Play")
    points = play.hit_points
    for amount, action in ((4, points.temporary_button), (14, points.damage_button), (3, points.heal_button)):
        fill_in(points.amount, amount)
        click(action)
    assert points.current.text() == str(38 - 5 - 10 + 3)
    stamina = cells(play.pools).index("Stamina")
    for _ in range(5):
        click_cell(play.pools, stamina, "Left", -1)
    assert cells(play.pools, "Left")[stamina] == "0"
    click(play.rest_button)
    assert (points.current.text(), cells(play.pools, "Left")[stamina]) == (str(26 + 4 + 1), str(3 + 1))


def test_gear_counts_while_it_is_equipped(start, folder):
    tab = start(folder / "pell.d20sheet").tab
    page = user.turn_to(tab.pages, "Gear and notes")
    click(find(page, "Add to Gear"))
    write("Warding cloak")
    fill_in(find(page, "Quantity"), 3)
    fill_in(find(page, "Weight each"), "1.5")
    click(find(page, "Add to bonuses"))
    click(find(page, "Applies to"))
    write("ac")
    press("Return", "Esc")
    fill_in(find(page, "Amount"), -2)
    fill_in(find(page, "Gold"), 250)
    assert tiles(tab, "ac") == ["15"]
    assert "4.5" in user.words(page)
    click(find(page, "Equipped"))
    assert tiles(tab, "ac") == ["17"]
    assert (tab.document.value.gear[0].name, tab.document.value.money.gold) == ("Warding cloak", 250)


def test_the_form_follows_the_selected_entry(start, folder):
    tab = start(folder / "brann.d20sheet").tab
    page = user.turn_to(tab.pages, "Gear and notes")
    click_row(page.sections.list, "Bonuses")
    shelf = page.sections.open("Bonuses")
    click_row(shelf.list, "Wolf pelt")
    fill_in(find(shelf, "Amount"), 3)
    assert [bonus.amount for bonus in tab.document.value.bonuses] == [1, 3]
    click_row(shelf.list, "Lucky coin")
    click(shelf.remove_button)
    assert (cells(shelf.list), find(shelf, "Amount").value()) == (["Wolf pelt"], 3)
    click(shelf.remove_button)
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not tab.document.modified


def test_a_portrait_is_scaled_down_stored_and_stripped_of_camera_notes(start, script, folder):
    window = start(folder / "brann.d20sheet")
    notes = Image.Exif()
    notes[0x010E], notes[0x0112] = "Taken at home", 6  # a description, and a quarter turn
    Image.new("RGB", (2000, 1000), "red").save(folder / "photo.JPG", exif=notes)
    user.drop(window, folder / "photo.JPG")
    press("Ctrl+S")
    stored = portrait_image(load_character(folder / "brann.d20sheet"))
    assert Image.open(io.BytesIO(stored)).size == (256, 512)
    assert b"Taken at home" not in stored

    (folder / "fake.png").write_text("words")
    script.will([folder / "fake.png"], "OK")
    user.from_menu(window.tab.header.portrait, "Choose")
    assert "fake.png" in script.asked[-1]
    assert not window.document.modified
    user.from_menu(window.tab.header.portrait, "Remove")
    assert window.document.value.portrait == ""


def test_two_open_characters_roll_against_each_other(start, folder):
    (folder / "twin.d20sheet").write_text(
        (folder / "brann.d20sheet").read_text("utf-8").replace("Brann", "Twin"), "utf-8"
    )
    window = start(folder / "twin.d20sheet", folder / "brann.d20sheet", folder / "pell.d20sheet")
    press("Ctrl+PgUp")
    twin, brann, _ = window.tabs
    roller, play = brann.roller.checks, user.turn_to(brann.pages, "Play")
    click_row(play.lists[0], "Yew bow")
    select(find(roller, "Against"), "Twin")
    assert find(roller, "Against").findText("Pell Quickwater") < 0
    assert roller.odds.sides.text() == "d20+5 against d20+6"
    user.load_dice(window, 20, 3, 1, 2, 3)
    click_row(play.lists[0], "Yew bow", "Roll")
    assert roller.result.verdict.text().startswith("Critical hit")
    click(roller.result.apply)
    assert (twin.document.value.play.damage, brann.document.value.play.damage) == (5 + 6 + 2, 5)

    twin.document.history.undo()
    window.filing.close([twin.document])
    user.settle()
    assert roller.odds.sides.text() == "d20+5 against d20+0"
    assert not roller.result.apply.isVisible()


def test_the_roller_keeps_no_old_mode(start, folder):
    window = start(folder / "pell.d20sheet", folder / "brann.d20sheet")
    pell, brann = window.tabs
    roller = brann.roller.checks
    fill_in(roller.setup.mine.extra, 2)
    fill_in(roller.setup.theirs.extra, -1)
    fill_in(roller.setup.mine.modifier, 3)
    assert roller.odds.sides.text() == "best of 3 d20+13 against worst of 2 d20+0"
    fill_in(roller.setup.theirs.die, 20)
    select(find(roller, "Against"), "A fixed DC")
    assert roller.odds.sides.text() == "best of 3 d20+13 against 15"
    assert "(7999/8000)" in roller.odds.aim.text()
    unused = user.load_dice(window, 1, 2, 1)
    click(roller.roll_button)
    assert (unused, roller.result.verdict.text()[:5]) == ([], "Saved")
    click(roller.setup.willing)
    assert roller.odds.chance.text() == "0%"

    click(brann.header.tiles.buttons["save.resilience"])
    assert (roller.odds.sides.text(), roller.odds.chance.text()) == ("d20+7 against 15", "65%")
    click(find(roller, "Against cold"))
    assert roller.odds.chance.text() == "75%"
    fill_in(roller.setup.mine.die, 6)
    press("Ctrl+R")
    assert "6 + 9 = 15" in roller.result.sums.text()
    user.load_dice(window, 5)
    press("Ctrl+R")
    assert "5 + 9 = 14" in roller.result.sums.text()

    press("Ctrl+PgDown")
    assert (pell.roller.checks.odds.sides.text(), pell.roller.checks.odds.chance.text()) == ("d20+3 against 15", "45%")


def test_damage_typed_for_one_check_does_not_follow_to_an_attack(start, folder):
    tab = start(folder / "pell.d20sheet").tab
    roller = tab.roller.checks
    fill_in(roller.setup.effect.dice, "8d6")
    assert "damage expected" in roller.odds.detail.text()
    click(roller.setup.check)
    pick("Melee attack +5")
    assert "damage" not in roller.odds.detail.text()


def test_the_dice_box_shows_every_die_and_points_at_a_fault(start, folder):
    window = start(folder / "pell.d20sheet")
    box = user.turn_to(window.tab.roller.pages, "Dice")
    fill_in(box.dice, "2D6 + 3")
    user.load_dice(window, 2, 6)
    press("Return")
    assert box.total.text() == "11"
    assert "2, 6" in box.faces.text()
    assert box.about.text() == "From 5 to 15, on average 10."
    fill_in(box.dice, "2d6+x")
    assert "2d6+▸x" in box.about.text()
    assert not box.roll_button.isEnabled()


def test_a_renamed_attack_keeps_its_bonus(start, tmp_path):
    path = tmp_path / "axe.d20sheet"
    axe = {"system": "defenses", "attacks": [{"name": "Axe"}], "bonuses": [{"to": "damage.axe", "amount": 2}]}
    path.write_text(json.dumps({"format": 1, **axe}))
    tab = start(path).tab
    page = user.turn_to(tab.pages, "Gear and notes")
    click_row(page.sections.list, "Attacks")
    fill_in(find(page, "Name"), "Old axe")
    assert tab.document.sheet.stats["damage.old-axe"].total == 2
    press("Ctrl+Z")
    assert not tab.document.modified
