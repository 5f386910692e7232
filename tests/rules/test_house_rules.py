import pytest

from sheetapp.rules import house_rules
from sheetapp.systems.niche import SYSTEM
from tests.systems.builds import build, contest, errors, totals

HOUSE = {
    "name": "Thursday",
    "classes": {"Witch": {"type": "magic", "hit_die": 6, "casting_abilities": ["Psyche"], "free_rank": "Brewing"}},
    "skills": {"Brewing": {"ability": "focus"}},
    "heritages": {"Gnome": {"raises": ["psyche"], "size": "small", "speed": 25}},
    "armor": {"Bark Coat": {"bonus": 3}},
    "weapons": {"Broom": {"dice": "1d3", "use": "two-handed", "threat": 17}},
    "feats": {"Evil Eye": {"bonuses": [{"to": "save_attack.spell", "amount": 1}]}},
    "conditions": {"Hexed": {"extra_dice": -1, "implies": ["shaken"]}},
}


def witch(house):
    levels, choices = [{"class": "Witch", "feats": ["evil eye"]}, "witch"], {"heritage": "GNOME", "armor": "Bark Coat"}
    return build("niche", levels, choices=choices, attacks=[{"weapon": "Broom"}], house_rules=house)


def test_new_entries_work_like_built_in_ones():
    sheet = witch(HOUSE)
    assert not errors(sheet)
    assert totals(sheet, "hp", "save_attack.spell", "skill.brewing", "ac", "speed") == (18, 3, 4, 4, 25)
    assert sheet.checks["attack.melee.broom"].damage.threat == 17
    assert sheet.subtitle.endswith("Thursday")


@pytest.mark.parametrize("stat_id", ["hp", "ac", "score.psyche", "speed", "save_attack.spell"])
def test_a_term_from_a_house_rule_says_so(stat_id):
    assert "(house rule)" in witch(HOUSE).stats[stat_id].explain()


def test_a_house_condition():
    save = contest(build("niche", conditions=["hexed"], house_rules=HOUSE), "save.mental", 0).mine
    assert (save.extra, save.stat.total) == (-1, -2)


def test_a_canceled_condition_brings_nothing_with_it():
    house = {"feats": {"Unshakable": {"ignores": ["stunned"]}}}
    assert build("niche", [{"feats": ["unshakable"]}], conditions=["stunned"], house_rules=house).conditions == ()


def test_a_changed_entry_keeps_the_rest_and_leaves_other_characters_alone():
    choices = {"armor": "chain-shirt"}
    changed = build("niche", choices=choices, house_rules={"armor": {"Chain Shirt": {"bonus": 5}}})
    assert totals(changed, "ac", "attack.melee") == (5, -1)
    assert totals(build("niche", choices=choices), "ac") == (4,)


def test_applying_rules_later_turns_names_into_ids():
    before = witch({})
    assert errors(before)
    assert SYSTEM.derive(SYSTEM.with_house_rules(before.character, HOUSE)).stats == witch(HOUSE).stats


@pytest.mark.parametrize(
    ("house", "named"),
    [
        ({"clases": {}}, '"classes"'),
        ({"classes": 3}, "classes"),
        ({"classes": {"Witch": {"hit_die": "big"}}}, "Witch > hit_die"),
        ({"classes": {"Witch": {"hit_dice": 6}}}, '"hit_die"'),
        ({"classes": {"Witch": {"type": "magic"}}}, "Witch"),
        ({"skills": {"Brewing": {}}}, "Brewing"),
        ({"classes": {" ": {}}}, "needs a name"),
        ({"feats": {"Hex": {"bonuses": [{"amount": 1}]}}}, "Hex"),
        ({"perks": {"Sly": {"stand_ins": [{"to": "ac", "ability": "psyche"}]}}}, "Sly"),
        ({"weapons": {"Broom": {"dice": "1d"}}}, "broom > dice"),
        ({"feats": {"Hex": {"bonuses": [{"to": "sav", "amount": 1}]}}}, '"save"'),
        ({"switches": {"static_defense": True}}, '"static_defenses"'),
        ({"switches": {"first_save_points": -1}}, "first_save_points"),
        ({"abilities": {"luck": {}}}, '"abilities"'),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_still_apply(house, named):
    sheet = build("niche", choices={"shield": "lid"}, house_rules={**house, "shields": {"Lid": {"bonus": 2}}})
    assert totals(sheet, "ac") == (2,)
    assert [named in text for text in errors(sheet)] == [True]


def test_setting_and_removing_one_rule():
    base = SYSTEM.built_in
    house = house_rules.with_rule({"Switches": {"Static Defenses": "no"}}, base, "switches", "static_defenses", True)
    assert house_rules.describe(SYSTEM.rules(house)[0]) == ["Static defenses: yes"]
    assert house_rules.with_rule(house, base, "switches", "static_defenses", None) == {}


def test_the_order_of_entries_changes_no_number():
    skills = {"Zither": {"ability": "focus"}, "Brewing": {"ability": "focus"}}
    overspent = [{"skills": {"zither": 1, "brewing": 1}}]
    typed, saved = (
        build("niche", overspent, house_rules={"skills": it}) for it in (skills, dict(sorted(skills.items())))
    )
    assert totals(typed, "skill.zither", "skill.brewing") == totals(saved, "skill.zither", "skill.brewing") == (0, 3)
