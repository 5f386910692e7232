"""The full sheet, the pencil sheet and the blank sheet."""

import re

import pytest

from sheetapp.printing.job import LAYOUTS, PAPERS
from sheetapp.systems import GAMES
from tests import fourth_game
from tests.printing.paper import SAMPLES, letters, page_texts, printed, sample, sheet_of, squeezed, text_of

DUELIST = {
    "name": "Sela Quill",
    "player": "Game night",
    "level": 2,
    "scores": {"strength": 16, "agility": 12, "psyche": 7},
    "choices": {"armor": "leather-armor"},
    "levels": [
        {"class": "fighter", "saves": {"physical": 2, "mental": 2}, "skills": {"athletics": 1}},
        {"class": "fighter", "saves": {"physical": 1, "resilience": 1}, "feats": ["lightning-reflexes"]},
        {"class": "wizard", "feats": ["toughness"]},
    ],
    "bonuses": [
        {"label": "Wool scarf", "to": "save.resilience", "amount": 2, "when": "against cold"},
        {"label": "Spent potion", "to": "save", "amount": 5, "enabled": False},
    ],
    "attacks": [{"weapon": "longsword"}],
    "gear": [{"name": "Torch", "quantity": 3, "weight": 1.5, "note": "Burns an hour"}],
    "money": {"gold": 1234},
    "spells": [{"name": "Glimmer", "level": 1, "note": "A pale light"}],
    "features": [{"name": "Riposte", "note": "Strike back"}],
    "description": "Tall and scarred.",
    "notes": "Owes the ferryman.",
}


@pytest.mark.parametrize(
    "expected",
    [
        "Sela Quill",
        "Fighter 2",
        "Niche D20",
        "Played by Game night",
        "Base +3 Strength +3 Lightning Reflexes +2",
        "Str +8",
        "Agi +6",
        "Psy -1",
        "+2 against cold",
        "16 +3",
        "7 -2",
        "Athletics Str, 1 rank +6",
        "Longsword +4 1d8+3 19–20/×2: 2d8+3",
        "Leather Armor",
        "Torch Burns an hour 3 4.5",
        "Gold 1,234",
        "Glimmer A pale light 1",
        "Riposte Strike back",
        "2 Fighter +1 +1 Lightning Reflexes",
        "Tall and scarred.",
        "Owes the ferryman.",
    ],
)
def test_the_sheet_shows(expected):
    assert expected in text_of(sheet_of("niche", **DUELIST))


def test_planned_levels_and_idle_bonuses_stay_off_the_page():
    text = text_of(sheet_of("niche", **DUELIST))
    assert not re.search("Wizard|Toughness|Spent potion", text)


def test_a_save_box_shows_its_defense_and_its_guard():
    sheet = sheet_of("defenses", scores={"dexterity": 16}, levels=[{"class": "scout", "feats": ["evasion"]}])
    assert "Reflex +5 Save 17 Defense Base +2 Dexterity +3 Evasion" in text_of(sheet)


def test_a_bonus_to_only_one_number_of_a_box_names_it():
    bonus = {"label": "Cloak", "to": "defense.will", "amount": 2, "when": "at night"}
    assert "Defense: +2 at night" in text_of(sheet_of("defenses", bonuses=[bonus]))


def test_rule_errors_and_house_rules_are_named():
    house = {"name": "Thursday", "switches": {"attacker_wins_ties": False}, "feats": {"Brave": {"note": "No fear."}}}
    pages = page_texts(printed(sheet_of("niche", house_rules=house, levels=[{"saves": {"physical": 3}}])))
    assert "House rules: Thursday" in pages[0]
    assert "Rule errors Level 1: Physical: 1 save point over the cap of 2" in pages[0]
    assert "The attacker wins ties No." in " ".join(pages)
    assert "Brave (feats) No fear." in " ".join(pages)
    assert "+2 of 3" in " ".join(pages)


def test_many_rule_errors_are_all_listed_without_pushing_the_saves_down():
    text = text_of(sheet_of("niche", level=9, levels=[{"saves": {"physical": -1}}] * 9))
    assert text.index("There are 9") < text.index("Skills") < text.index("Level 1: Physical")
    assert all(f"Level {level}: Physical" in text for level in range(1, 10))


def test_a_situation_that_helps_every_skill_is_said_once():
    text = text_of(sheet_of("niche", bonuses=[{"label": "Song", "to": "skill", "amount": 2, "when": "if inspired"}]))
    assert text.count("+2 if inspired") == 1


def test_a_legal_character_has_no_box_of_errors():
    assert "Rule errors" not in text_of(sample(SAMPLES[0]))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("layout", ["sheet", "pencil", "blank"])
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_niche_sample_takes_two_pages_and_any_other_one(path, layout, paper):
    sheet = sample(path)
    assert len(printed(sheet, layout=layout, paper=paper)) == (2 if sheet.system.id == "niche" else 1)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_niche_character_of_level_20_takes_two_pages(paper):
    feats = [
        {"name": f"Talent {number}", "note": "Once a day, do something that takes a line to say."}
        for number in range(30)
    ]
    levels = [{"class": "magus", "feats": [feat["name"]]} for feat in feats[:20]]
    sheet = sheet_of("niche", **DUELIST | {"level": 20, "levels": levels, "features": feats})
    first, second = page_texts(printed(sheet, paper=paper))
    assert all(f"{feat['name']} Once" in first + second for feat in feats)


def test_feats_that_outgrow_the_first_page_go_on_overleaf():
    feats = [{"name": f"Talent {number}", "note": "Does a thing."} for number in range(45)]
    levels = [{"feats": [feat["name"] for feat in feats]}]
    first, *later = page_texts(printed(sheet_of("niche", features=feats, levels=levels)))
    assert "Talent 0 Does" in first
    assert "Feats, continued" in later[0]
    assert all(" ".join((first, *later)).count(f"{feat['name']} Does") == 1 for feat in feats)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_legible_and_inside_the_margins(layout, paper, size):
    document = printed(*map(sample, SAMPLES[::2]), layout=layout, paper=paper)
    assert {tuple(map(round, page.get_size())) for page in document} == {size}
    _, sizes, clearances = zip(*letters(document), strict=True)
    assert min(sizes) >= 8
    assert min(clearances) >= 18, "printers leave a quarter inch"


def test_the_pencil_sheet_keeps_names_and_leaves_changing_numbers_empty():
    text = text_of(sheet_of("niche", **DUELIST), layout="pencil")
    for kept in ("Sela Quill", "Fighter ___", "Base Strength Lightning Reflexes", "Longsword", "Torch", "Glimmer"):
        assert kept in text
    for emptied in ("+8", "+6", "16", "1d8+3", "1,234", "4.5", "1 rank"):
        assert emptied not in text


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_says_nothing_of_the_character_that_it_was_asked_with(game):
    sheet = sheet_of(game, name="Sela Quill", notes="Owes the ferryman.", gear=[{"name": "Torch"}])
    text = text_of(sheet, layout="blank")
    assert not re.search(r"Sela|ferryman|Torch|Unnamed|[+-]\d", text)
    for entry in (*sheet.rulebook.abilities.values(), *sheet.rulebook.saves.values(), *sheet.rulebook.skills.values()):
        assert squeezed(entry.name) in squeezed(text)
    assert GAMES[game].title in text


def test_a_blank_sheet_prints_once_for_each_game():
    assert len(printed(sheet_of("defenses"), sheet_of("nightfall"), sheet_of("defenses"), layout="blank")) == 2


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_game_that_the_templates_have_never_seen_prints(layout, monkeypatch):
    system = fourth_game.register(monkeypatch)
    text = text_of(system.derive(system.blank), layout=layout)
    assert system.title in text
    assert ("Seasick" if layout == "reference" else "Nerve") in text
