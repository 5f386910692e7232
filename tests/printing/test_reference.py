import pytest

from sheetapp.printing.job import PAPERS
from sheetapp.printing.reference import reference_for
from sheetapp.rules.schema import fields
from sheetapp.systems import GAMES, system_for
from tests.printing.paper import page_texts, printed, sheet_of

# Game, switch, another value, what the reference says by default, and what it says then.
SWITCHES = [
    ("niche", "attacker_wins_ties", False, "tie goes to the attacker", "tie goes to the defender"),
    ("niche", "static_defenses", True, "each roll a d20 and add", "defender's die always counts as 10"),
    ("niche", "first_save_points", 6, "You get 4 at level 1", "You get 6 at level 1"),
    ("niche", "later_save_points", 3, "2 at every later level", "3 at every later level"),
    ("defenses", "improved_negates", False, "never lands", "still lands in full"),
    ("defenses", "perfect_ignores_blocking", False, "perfect tier still works", "Neither does the perfect tier"),
    ("defenses", "blocked_keeps_defense", False, "You keep the bonus", "loses its bonus"),
    ("nightfall", "natural_1_misses", True, "still hits", "always misses"),
    ("nightfall", "every_class_gives_save", True, "Only your first class", "Each of your classes"),
    ("nightfall", "increase_points", 1, "each time: 2", "each time: 1"),
]


def written_rules(sheet):
    topics = (topic for topic in reference_for(sheet) if not topic.title.startswith("House rules"))
    return " ".join(text for topic in topics for _, text in topic.entries)


@pytest.mark.parametrize(("game", "switch", "value", "usual", "changed"), SWITCHES)
def test_the_reference_follows_a_switch(game, switch, value, usual, changed):
    before = written_rules(sheet_of(game))
    after = written_rules(sheet_of(game, house_rules={"switches": {switch: value}}))
    assert (usual in before, changed in before) == (True, False)
    assert (usual in after, changed in after) == (False, True)


@pytest.mark.parametrize("game", GAMES)
def test_no_switch_is_forgotten(game):
    """The point-buy budget is the only one that no written entry mentions."""
    switches = set(fields(type(system_for(game).built_in.switches)))
    assert switches - {"point_buy"} == {switch for owner, switch, *_ in SWITCHES if owner == game}


def test_house_rules_come_first_and_replace_a_condition():
    house = {"name": "Thursday", "conditions": {"prone": {"note": "Crawl only."}}}
    topics = reference_for(sheet_of("nightfall", house_rules=house))
    assert topics[0] == ("House rules: Thursday", (("Prone", "(conditions) Crawl only."),))
    assert ("Prone", "Crawl only.") in topics[-1].entries


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_the_handout_has_every_entry_on_one_page(game, paper):
    sheet = sheet_of(game)
    (page,) = page_texts(printed(sheet, sheet, layout="reference", paper=paper))
    for topic in reference_for(sheet):
        for term, text in topic.entries:
            assert _letters(term + text) in _letters(page)


def test_tables_with_different_house_rules_each_get_a_handout():
    sheets = sheet_of("defenses"), sheet_of("defenses", house_rules={"switches": {"improved_negates": False}})
    usual, changed = page_texts(printed(*sheets, layout="reference"))
    assert ("House rules" in usual, "House rules" in changed) == (False, True)


def test_a_handout_with_many_house_rules_flows_on():
    feats = {f"Knack {number}": {"note": f"Does trick {number} well."} for number in range(150)}
    text = " ".join(page_texts(printed(sheet_of("niche", house_rules={"feats": feats}), layout="reference")))
    assert all(feat["note"] in text for feat in feats.values())
    assert "Unlucky" in text


def _letters(text):
    """A hyphen at a line's end reads back as another character."""
    return "".join(filter(str.isalnum, text))
