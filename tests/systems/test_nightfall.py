from fractions import Fraction

import pytest

from tests.systems.builds import build, contest, errors, shifts, todos, totals

SAVES = ("save.fortitude", "save.reflex", "save.will")
CLASSES = {
    "wizard": ("will", "intelligence"),
    "cleric": ("will", "wisdom"),
    "druid": ("will", "wisdom"),
    "bard": ("reflex", "charisma"),
    "warlock": ("fortitude", "charisma"),
    "artificer": ("fortitude", "intelligence"),
    "fighter": ("fortitude", None),
    "barbarian": ("fortitude", None),
    "paladin": ("will", None),
    "ranger": ("reflex", None),
    "rogue": ("reflex", None),
    "monk": ("reflex", None),
}


def nightfall(*levels, **rest):
    return build("nightfall", levels, **rest)


def levels_with(sheet, key, attribute):
    return [row.level for row in sheet.levels for it in row.questions if it.path[-1] == key and getattr(it, attribute)]


@pytest.mark.parametrize("name", CLASSES)
def test_classes(name):
    save, ability = CLASSES[name]
    assert totals(nightfall(name), *SAVES) == tuple(4 * (key == f"save.{save}") for key in SAVES)
    sheet = nightfall(*[name] * 20, scores={ability or "strength": 16})
    assert levels_with(sheet, "abilities", "budget") == ([4, 8, 12, 16, 20] if ability else [3, 7, 11, 15, 19])
    assert levels_with(sheet, "feats", "slots") == [1, *range(2, 21, 2)]
    if ability:
        found = totals(sheet, f"attack.spell.{name}", f"spell_dc.{name}", "concentration", "dispel", "attacks")
        assert found == (17, 23, 13, 13, 1)
    else:
        assert "dispel" not in sheet.stats
        assert totals(sheet, "attacks") == (5,)


def test_spell_levels_and_extra_attacks_at_every_level():
    spells = [totals(nightfall(*["bard"] * n), "spell_level.bard")[0] for n in range(1, 21)]
    attacks = [totals(nightfall(*["monk"] * n), "attacks")[0] for n in range(1, 21)]
    assert spells == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 9, 9]
    assert attacks == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4 + [5] * 4


def test_multiclassing_follows_the_levels_in_each_class():
    sheet = nightfall(*["wizard"] * 3, *["monk"] * 5, *["fighter"] * 5, "cleric", scores={"wisdom": 18})
    assert levels_with(sheet, "feats", "slots") == [1, 2, 5, 7, 10, 12]
    assert levels_with(sheet, "abilities", "budget") == [6, 11]
    assert totals(sheet, "feat_slots", "attacks", "spell_level.wizard", "spell_level.cleric") == (6, 2, 2, 1)
    assert totals(sheet, "spell_dc.wizard", "spell_dc.cleric", "dispel") == (17, 21, 11)
    assert [text.split(":")[0] for text in todos(sheet) if "signature" in text] == [
        f"Level {level}" for level in (1, 2, 4, 5, 9, 10, 14)
    ]


def test_a_bonus_to_feat_slots_opens_one():
    slot = {"to": "feat_slots", "amount": 1, "from_level": 3}
    sheet = nightfall("monk", "monk", {"class": "monk", "feats": ["iron-will"]}, bonuses=[slot])
    assert (totals(sheet, "feat_slots"), errors(sheet)) == ((3,), [])


def test_only_the_first_class_gives_a_save_unless_switched():
    assert totals(nightfall("rogue", "cleric"), *SAVES) == (1, 5, 1)
    sheet = nightfall("rogue", "cleric", "monk", house_rules={"switches": {"every_class_gives_save": True}})
    assert totals(sheet, *SAVES) == (1, 5, 5)
    assert [sheet.stats[key].terms[-1].house for key in SAVES[1:]] == [False, True]


def test_ability_increases():
    levels = ["monk", {"class": "monk", "abilities": {"wisdom": 1}}, {"class": "monk", "abilities": {"wisdom": 3}}]
    assert (totals(nightfall(*levels), "score.wisdom"), len(errors(nightfall(*levels)))) == ((12,), 2)
    assert totals(nightfall(*levels, house_rules={"switches": {"increase_points": 3}}), "score.wisdom") == (13,)


@pytest.mark.parametrize(
    ("feat", "stat_id"),
    [
        ("great-fortitude", "save.fortitude"),
        ("lightning-reflexes", "save.reflex"),
        ("iron-will", "save.will"),
        ("improved-initiative", "initiative"),
        ("combat-casting", "concentration"),
    ],
)
def test_a_feat_gives_proficiency_once(feat, stat_id):
    assert shifts(nightfall(), nightfall({"feats": [feat]})) == {stat_id: 4}
    assert shifts(nightfall(), nightfall({"feats": [feat]}, choices={"proficient": [stat_id]})) == {stat_id: 4}


def test_another_ability_keeps_proficiency():
    scores = {"wisdom": 18, "charisma": 12, "constitution": 8}
    sheet = nightfall({"class": "cleric", "feats": ["combat-casting"]}, scores=scores)
    assert contest(sheet, "save.will", 10, ability="charisma").mine.stat.total == 5
    assert contest(sheet, "concentration", 10, ability="constitution").mine.stat.total == 3


@pytest.mark.parametrize("name", CLASSES)
def test_four_classes_specialize(name):
    sheet = nightfall(name, choices={"proficient": ["Stealth"], "specialized": ["Stealth"]})
    allowed = name in ("rogue", "ranger", "bard", "artificer")
    assert (totals(sheet, "skill.stealth"), len(errors(sheet))) == (((8,), 0) if allowed else ((4,), 1))


@pytest.mark.parametrize(("stat_id", "total"), [("save.reflex", 4), ("attack.melee", 4), ("skill.arcana", 0)])
def test_no_specializing_in_saves_attacks_or_without_proficiency(stat_id, total):
    sheet = nightfall("rogue", choices={"specialized": [stat_id]})
    assert (totals(sheet, stat_id), len(errors(sheet))) == ((total,), 1)


def test_a_specialization_waits_for_a_planned_class():
    sheet = nightfall("monk", "rogue", level=1, choices={"proficient": ["Stealth"], "specialized": ["Stealth"]})
    assert (totals(sheet, "skill.stealth"), errors(sheet)) == ((4,), [])


@pytest.mark.parametrize("stat_id", ["ac", "skill", "skill.stelth"])
def test_proficiency_in_what_is_no_check_is_an_error(stat_id):
    sheet = nightfall(choices={"proficient": [stat_id]})
    assert (shifts(nightfall(), sheet), len(errors(sheet))) == ({}, 1)


@pytest.mark.parametrize(
    ("attack", "strength", "bonus", "normal", "critical"),
    [
        ({"weapon": "unarmed"}, 12, 5, "2", "2"),
        ({"weapon": "dagger"}, 12, 7, "1d4+1", "5"),
        ({"weapon": "dagger"}, 20, 9, "1d4+5", "9"),
        ({"weapon": "dagger", "use": "thrown"}, 20, 9, "1d4+5", "9"),
        ({"weapon": "battleaxe"}, 12, 5, "1d8+1", "9"),
        ({"weapon": "longsword", "proficient": False}, 12, 1, "1d8+1", "9"),
        ({"weapon": "greatsword"}, 12, 5, "1d12+1", "13"),
        ({"weapon": "great-hammer"}, 12, 5, "1d12+1", "13"),
        ({"use": "ranged", "dice": "2d6", "damage_ability": "dexterity"}, 20, 7, "2d6+3", "15"),
    ],
)
def test_weapons(attack, strength, bonus, normal, critical):
    sheet = nightfall(scores={"strength": strength, "dexterity": 16}, attacks=[attack])
    damage = sheet.checks[sheet.attacks[0]].damage
    assert (totals(sheet, *sheet.attacks), str(damage.normal), str(damage.critical)) == ((bonus,), normal, critical)


@pytest.mark.parametrize(
    ("stat_id", "number", "ways"),
    [
        *[("attack.melee", ac, ways) for ac, ways in ((5, 20), (15, 10), (40, 1))],
        *[("save.reflex", dc, ways) for dc, ways in ((1, 20), (11, 10), (21, 0))],
        ("skill.arcana", 21, 0),
        ("ac", 0, 9),
        ("ac", -40, 19),
        ("spell_dc.wizard", 0, 9),
    ],
)
def test_only_an_attacks_20_is_automatic(stat_id, number, ways):
    odds = contest(nightfall("wizard"), stat_id, number).odds()
    assert odds.success == Fraction(ways, 20)
    assert odds.critical == Fraction(stat_id in ("attack.melee", "ac"), 20)


def test_the_natural_1_switch():
    sheet = nightfall(house_rules={"switches": {"natural_1_misses": True}})
    assert contest(sheet, "attack.melee", 5).odds().success == Fraction(19, 20)
    assert contest(sheet, "save.will", 1).odds().success == 1


@pytest.mark.parametrize(("extra", "odds"), [(1, Fraction(3, 4)), (3, Fraction(3, 4)), (-2, Fraction(1, 4))])
def test_advantage_does_not_stack(extra, odds):
    assert contest(nightfall(), "save.will", 11, extra=extra).odds().success == odds


def test_armor_class_takes_the_best_of_each_type():
    bonuses = [{"to": "ac", "amount": n, "type": kind} for kind, n in (("armor", 4), ("armor", 2), ("shield", 1))]
    assert totals(nightfall(level=5, scores={"dexterity": 14}, bonuses=bonuses), "ac") == (19,)


def test_the_words_of_the_translation_are_understood():
    sheet = nightfall(
        "Sorcerer", scores={"charm": 14, "agility": 12}, bonuses=[{"to": "spell_dc.sorcerer", "amount": 1}]
    )
    assert (totals(sheet, "spell_dc.warlock", "initiative"), errors(sheet)) == ((13, 1), [])


def test_a_turn():
    actions = [(action.id, action.count, action.paid_by) for action in nightfall().actions]
    assert actions == [("standard", 1, ""), ("move", 1, "standard"), ("minor", 1, "standard"), ("reaction", 1, "")]
