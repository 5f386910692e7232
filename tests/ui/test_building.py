"""Characters built from nothing, as a player would."""

import pytest
from PySide6.QtWidgets import QApplication, QToolTip

from sheetapp.files.stored import load_character
from tests.ui import user
from tests.ui.user import cells, click, click_cell, fill_in, find, pick, press, select, tab_to, tiles, words, write

pytestmark = pytest.mark.usefixtures("script")

SAVES = ("save.physical", "save.mental", "save.resilience")


def new(start, game):
    window = start()
    click(find(window, f"New {game} character"))
    return window, window.tab


def type_scores(tab, *scores):
    for row, score in enumerate(scores):
        click_cell(tab.build.scores.grid, row, "Base")
        write(str(score))
        press("Return")


def give_levels(tab, *levels):
    """Each is a class and its typed hit points."""
    grid = tab.build.levels.grid
    for row, (name, hit_points) in enumerate(levels):
        if row:
            click(tab.header.up)
        click_cell(grid, row, "Class")
        pick(name)
        click_cell(grid, row, "HP")
        write(str(hit_points))
        press("Return")


def test_a_niche_character_is_built_rolled_saved_reopened_and_printed(start, script, export_pdf, tmp_path):
    window, tab = new(start, "Niche D20")
    grid = tab.build.levels.grid
    write("Ysolde")
    type_scores(tab, 14, 18)
    for _ in range(3):
        click_cell(grid, 0, "Physical", +1)
    assert (cells(grid, "Physical"), cells(grid, "Left")) == (["2"], ["2"])
    assert "cap" in window.statusBar().currentMessage()
    assert window.statusBar().currentMessage() in words(window)

    for _ in range(4):
        click(tab.header.up)
    assert cells(grid, "Cap") == ["2", "3", "4", "5", "5"]
    for row in range(1, 5):
        click_cell(grid, row, "Physical", +1)
    assert cells(grid, "Physical") == ["2", "1", "1", "1", "0"]
    assert "5" in window.statusBar().currentMessage()
    assert tiles(tab, "save.physical", "save.physical.strength") == ["+9", "+7"]

    click_cell(grid, 1, "Physical", -1)
    assert tiles(tab, "save.physical") == ["+8"]
    assert window.menus.actions["Undo"].text() == "&Undo Remove Physical save point at level 2"
    press("Ctrl+Z")
    assert tiles(tab, "save.physical") == ["+9"]

    roller = tab.roller.checks
    click(tab.header.tiles.buttons["save.physical.strength"])
    fill_in(find(roller, "Their bonus"), 7)
    assert roller.odds.chance.text() == "47.5%"
    assert "19/40" in roller.odds.aim.text()
    user.load_dice(window, 15, 4)
    click(roller.roll_button)
    assert roller.result.verdict.text() == "Saved, 2 degrees"
    assert "15 + 7 = 22 against 4 + 7 = 11" in roller.result.sums.text()
    click(tab.roller.log.copy_button)
    assert "15 + 7 = 22 against 4 + 7 = 11" in QApplication.clipboard().text()

    script.will(tmp_path / "ysolde.d20sheet")
    press("Ctrl+S", "Ctrl+W")
    click_cell(find(window, "Recent files"), 0)
    assert tiles(window.tab, *SAVES) == ["+9", "+0", "+0"]
    assert window.windowHandle().title() == "Ysolde – Sheetapp"
    press("Ctrl+P")
    page = export_pdf()[0]
    assert all(text in page for text in ("Ysolde", "+9", "+7"))


def test_an_early_edit_keeps_later_levels_and_the_error_leads_to_its_field(start, folder):
    tab = start(folder / "brann.d20sheet").tab
    grid, before = tab.build.levels.grid, tab.document.value
    for _ in range(3):
        click(tab.header.down)
    assert tab.document.value.levels == before.levels
    fill_in(tab.header.level, 4)
    press("Return")
    assert tab.document.value == before
    assert not tab.document.modified

    tab.document.answer("Edit by hand", ("levels", 1, "saves"), {"physical": 2})  # 4 by level 2, where the cap is 3
    assert cells(tab.build.problems.grid)[0] == "Error"
    click_cell(tab.build.problems.grid, 0, 1)
    assert grid.hasFocus()
    assert grid.current == (1, user.column_of(grid, "Physical"))
    press("-")
    assert not tab.document.sheet.errors


def test_a_picker_opens_on_the_present_choice(start, folder):
    tab = start(folder / "brann.d20sheet").tab
    click_cell(tab.build.levels.grid, 0, "Class")
    press("Return")
    assert QApplication.activePopupWidget() is None
    assert not tab.document.modified


def test_tab_after_typing_goes_to_the_next_score(start):
    _, tab = new(start, "Defenses")
    click_cell(tab.build.scores.grid, 0, "Base")
    for score, key in (("16", "Tab"), ("14", "Tab"), ("12", "Shift+Backtab"), ("13", "Return")):
        write(score)
        press(key)
    assert cells(tab.build.scores.grid, "Base")[:4] == ["16", "13", "12", "10"]


def test_typing_on_a_cell_or_a_list_loses_no_letter(start):
    window, tab = new(start, "Nightfall")
    grid = tab.build.levels.grid
    give_levels(tab, ("Fighter", 8), ("Fighter", 8))
    click_cell(grid, 0, "Feature")
    for name in ("Strong", "Second Wind"):
        write(name)
        press("Return", "Down")
    assert cells(grid, "Feature") == ["Strong", "Second Wind"]
    tab_to(find(tab.build.choices, "Proficient in"))
    write("stea")
    press("Return", "Tab", "Return")
    assert user.front() is window
    assert find(tab.build.choices, "Proficient in").text() == "Stealth"


def test_a_number_explains_itself_by_keyboard(start, folder):
    tab = start(folder / "brann.d20sheet").tab
    tab_to(tab.header.tiles.buttons["save.physical"])
    press("F1")
    assert all(part in QToolTip.text() for part in ("+10", "Base", "+5", "Agility", "+4"))
    QToolTip.hideText()


def test_scores_are_bought_and_taken_from_the_array(start):
    window, tab = new(start, "Niche D20")
    scores = tab.build.scores
    user.from_menu(scores.method, "Buy with 20")
    type_scores(tab, 18, 14)
    assert cells(scores.grid, "Base")[:2] == ["18", "10"]  # 17 + 5 is past the budget
    assert scores.left.text() == "3/20 left"
    user.load_dice(window, *[6, 5, 1, 4] * 6)
    user.from_menu(scores.method, "Roll 4d6")
    assert cells(scores.grid, "Base") == ["15"] * 6


def test_a_niche_character_reaches_level_5_and_plays_by_keyboard_alone(start, script, tmp_path):
    window = start()
    tab_to(find(window, "New Niche D20 character"))
    press("Return")
    tab = window.tab
    write("Keyes")

    def choose(*names):
        press("Return")
        for name in names:
            write(name)
            press("Return")
        if QApplication.activePopupWidget():
            press("Esc")

    def next_to_do(text):
        assert text in tab.document.sheet.problems[0].text
        press("F8")

    next_to_do("ability scores")
    write("10")
    press("Return")
    next_to_do("heritage")
    choose("orc")  # Strength and Endurance 12, Intelligence 8
    next_to_do("perks")
    choose("mental alac", "combat refl", "undaunted")
    feats = (["toughness", "A", "B"], ["C"], ["steel mind"], ["D", "E"], ["F", "G"])
    abilities = (["str"], ["end", "agi"], ["str"], ["end", "agi"], ["str"])
    for level in range(1, 6):
        if level > 1:
            press("Ctrl+L")
        next_to_do(f"Level {level}: Choose a class")
        choose("fighter")
        next_to_do("save point")
        press(*(["+", "+", "Right", "+", "Right", "+"] if level == 1 else ["Right", "+", "Right", "+"]))
        next_to_do("ability point")
        choose(*abilities[level - 1])
        next_to_do("physical skill")
        choose(*["athletics", "ride"][: 1 + (level >= 3)])
        next_to_do("mental skill")
        choose("perception")
        next_to_do("feat")
        choose(*(name if name[1:] else f"Own trick {name}" for name in feats[level - 1]))
    assert "Complete" in tab.header.status.text()
    assert cells(tab.build.problems.grid) == []
    # Bases of 2, 5 and 5. Strength 15, Endurance 14; Steel Mind; five whole d12s for Toughness.
    assert tiles(tab, *SAVES, "hp") == ["+4", "+7", "+7", str(10 + 5 * 12 + 5 * 2 + 3)]

    press("Ctrl+3")
    entries = tab.pages.current
    tab_to(entries.sections.list)
    press("Down")
    tab_to(find(entries, "Add to Attacks"))
    press("Return")
    tab_to(find(entries, "Weapon"))
    choose("longsword")

    press("Ctrl+2")
    play, roller = tab.pages.current, tab.roller.checks
    tab_to(play.lists[0])
    press(*["Down"] * cells(play.lists[0]).index("Longsword"), "Return")
    user.load_dice(window, 12, 9, 5)
    press("Ctrl+R")
    assert "12 + 4 = 16 against 9 + 0 = 9" in roller.result.sums.text()
    assert "7 damage" in roller.result.reason.text()

    tab_to(tab.header.tiles.buttons["save.physical"])
    press(*["Right"] * list(tab.header.tiles.buttons).index("save.resilience"), "Return", "F6")
    tab_to(roller.setup.effect.dice)
    write("3d6")
    user.load_dice(window, 2, 18, 4, 5, 6)
    tab_to(roller.roll_button)
    press("Return")
    tab_to(roller.result.apply)
    press("Return")
    assert tiles(tab, "hp") == ["68/83"]
    tab_to(play.rest_button)
    press("Return")
    assert tiles(tab, "hp") == [f"{68 + 5 + 2}/83"]

    script.will(tmp_path / "keyes.d20sheet")
    press("Ctrl+S", "Ctrl+P")
    assert load_character(tmp_path / "keyes.d20sheet").play.damage == 8
    tab_to(user.dialog().buttons["Print…"])
    press("Esc")


def test_a_level_7_defenses_multiclass_is_built_by_clicks(start):
    window, tab = new(start, "Defenses")
    type_scores(tab, 14, 12, 16, 10, 10, 13, 8, 10)
    give_levels(tab, *[("Scout", 7)] * 4, *[("Warrior", 9)] * 3)
    for label, category in (("Armor, primary", "Reflex"), ("Armor, secondary", "Will")):
        click(find(tab.build, label))
        pick(category)
    click_cell(tab.build.levels.grid, 5, "Feats")
    pick("Improved Evasion")
    # Scout 4 gives 2, 4, 1 and 1, and warrior 3 gives 3, 1, 1 and 2.
    assert tiles(tab, "save.fortitude", "save.reflex", "save.will", "save.determination") == ["+7", "+14", "+6", "+3"]
    assert tiles(tab, "defense.reflex", "hp") == [str(10 + 14 + 5), "55"]
    assert "Complete" in tab.header.status.text()

    roller = tab.roller.checks
    click(tab.header.tiles.buttons["defense.fortitude"])
    fill_in(find(roller, "Their bonus"), 7)
    assert "(9/20)" in roller.odds.aim.text()  # 1 to 9 fall short of 17
    user.load_dice(window, 10)
    click(roller.roll_button)
    assert roller.result.verdict.text() == "Hit"

    click(tab.header.tiles.buttons["save.reflex"])
    fill_in(find(roller, "Number to reach"), 25)
    select(roller.setup.effect.kind, "Save for half")
    fill_in(roller.setup.effect.dice, "4d6")
    user.load_dice(window, 3, 6, 6, 6, 5)
    click(roller.roll_button)
    assert "Failed, but Improved Evasion: half of 23 is 11" in roller.result.reason.text()
    click(roller.result.apply)
    assert tiles(tab, "hp") == ["44/55"]
    click(roller.result.apply)
    assert tiles(tab, "hp") == ["55"]
    click(user.turn_to(tab.pages, "Play").conditions.chips["prone"])
    assert "Evasion is off: prone" in roller.odds.detail.text()


def test_a_level_7_nightfall_multiclass_is_built_by_clicks(start):
    window, tab = new(start, "Nightfall")
    grid = tab.build.levels.grid
    user.from_menu(tab.build.scores.method, "Take the array")
    give_levels(tab, *[("Fighter", 8)] * 5, *[("Wizard", 4)] * 2)
    click_cell(grid, 2, "Abilities")
    popup = QApplication.activePopupWidget()
    for row in (0, 2):
        click_cell(popup.grid, row, 1, +1)
    click(find(popup, "Done"))
    for row, feat in ((0, "Iron Will"), (1, "Improved Initiative"), (3, "Combat Casting"), (6, "Lightning Reflexes")):
        click_cell(grid, row, "Feats")
        pick(feat)
    for row in (0, 1, 5, 6):
        click_cell(grid, row, "Feature")
        write(f"Signature {row}")
        click(find(QApplication.activePopupWidget(), "Done"))
    fill_in(find(tab.build.choices, "Speed"), 30)
    # Half the level is 3. Strength 16, Dexterity 14, Constitution 14, Wisdom 10.
    assert tiles(tab, "save.fortitude", "save.reflex", "save.will", "ac", "hp") == ["+9", "+9", "+7", "15", "48"]
    assert cells(tab.build.problems.grid, 1) == []

    roller = tab.roller.checks
    click(roller.setup.check)
    pick("Melee attack +10")
    fill_in(find(roller, "Number to reach"), 21)
    fill_in(roller.setup.mine.extra, 1)
    assert "(3/4)" in roller.odds.aim.text()
    user.load_dice(window, 4, 11)
    click(roller.roll_button)
    assert roller.result.verdict.text() == "Hit"
    assert "11 (4) + 10 = 21" in roller.result.sums.text()
