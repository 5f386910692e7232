from fractions import Fraction

import pytest

from sheetapp.rules.creature import Creature
from sheetapp.systems.defenses import SYSTEM
from tests.systems.builds import build, contest, errors, shifts, todos, totals

CATEGORIES = ("fortitude", "reflex", "will", "determination")
TRACKS = {
    "good": [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12],
    "medium": [1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9],
    "poor": [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6],
    "steady": [1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10, 11, 11, 12, 12],
}
# Unconscious and paralyzed characters are helpless.
FAMILIES = {
    "grit": ("fortitude", "unconscious"),
    "evasion": ("reflex", "helpless prone unconscious paralyzed"),
    "mettle": ("will", "dazed stunned confused dominated"),
    "tenacity": ("determination", "cowering frightened helpless panicked shaken unconscious paralyzed"),
}
CONDITIONS = sorted({name for _, names in FAMILIES.values() for name in names.split()})
# "Made/failed" for effects of the kinds half, partial and negates.
UNGUARDED = "half/full partial/full none/full"
TIERS = {
    "": (2, "none/full none/full none/full"),
    "improved-": (5, "none/half none/partial none/none"),
    "perfect-": (10, "none/none none/none none/none"),
}


def defenses(*levels, **rest):
    return build("defenses", levels, **rest)


def suffered(sheet, category):
    saves = (contest(sheet, f"save.{category}", 10, effect=effect) for effect in ("half", "partial", "negates"))
    return " ".join(f"{save.judge(0, 20).suffers}/{save.judge(0, 1).suffers}" for save in saves)


@pytest.mark.parametrize(
    ("name", "tracks"),
    [
        ("hero", "steady steady steady steady"),
        ("warrior", "good poor poor medium"),
        ("scout", "medium good poor poor"),
        ("mage", "poor medium good poor"),
        ("leader", "poor poor medium good"),
    ],
)
def test_base_at_every_level(name, tracks):
    for level in range(1, 21):
        found = totals(defenses(*[name] * level), *(f"base.{key}" for key in CATEGORIES))
        assert found == tuple(TRACKS[track][level - 1] for track in tracks.split())


def test_classes_are_looked_up_apart_and_added():
    assert totals(defenses("scout", "warrior", "scout", "warrior"), "base.fortitude", "base.will") == (2 + 3, 0)


@pytest.mark.parametrize(
    ("category", "abilities"),
    [
        ("fortitude", "strength constitution"),
        ("reflex", "dexterity perception"),
        ("will", "intelligence wisdom"),
        ("determination", "bravery charisma"),
    ],
)
def test_the_better_ability_counts(category, abilities):
    for scores in ((16, 12), (12, 16)):
        sheet = defenses(scores=dict(zip(abilities.split(), scores, strict=True)))
        assert totals(sheet, f"save.{category}", f"defense.{category}") == (3, 13)


@pytest.mark.parametrize(("proficient", "will", "reflex"), [(True, 6, 3), (False, 3, 0)])
def test_armor(proficient, will, reflex):
    sheet = defenses(choices={"armor": {"primary": "will", "secondary": "reflex", "proficient": proficient}})
    found = totals(sheet, "save.will", "defense.will", "save.reflex", "defense.reflex", "save.fortitude")
    assert found == (will, 10 + will, reflex, 10 + reflex, 0)


def test_armor_needs_two_different_categories():
    sheet = defenses(choices={"armor": {"primary": "will", "secondary": "will"}})
    assert (totals(sheet, "save.will"), len(errors(sheet))) == ((6,), 1)


def test_a_bonus_names_the_save_the_defense_or_both():
    bonuses = [{"to": "save.will", "amount": 1}, {"to": "Reflex defense, Reflex save", "amount": 2}]
    assert shifts(defenses(), defenses(bonuses=bonuses)) == {"save.will": 1, "save.reflex": 2, "defense.reflex": 2}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("family", FAMILIES)
def test_every_cell_of_the_tier_table_under_every_condition(family, tier):
    (category, blockers), (bonus, guarded) = FAMILIES[family], TIERS[tier]
    for condition in ("", *CONDITIONS):
        sheet = defenses({"feats": [tier + family]}, conditions=[condition])
        blocked = condition in blockers.split() and tier != "perfect-"
        assert not errors(sheet)
        assert shifts(defenses(), sheet) == {f"defense.{category}": bonus}
        for key in CATEGORIES:
            assert suffered(sheet, key) == (guarded if key == category and not blocked else UNGUARDED), condition
        assert bool(sheet.checks[f"save.{category}"].guard.off) == blocked


def test_only_the_highest_tier_counts():
    sheet = defenses({"feats": ["improved-evasion"]}, {"feats": ["evasion"]}, conditions=["prone"])
    assert totals(sheet, "defense.reflex") == (15,)
    assert sheet.checks["save.reflex"].guard.off == "Improved Evasion is off: prone."


@pytest.mark.parametrize(
    ("switches", "feat", "conditions", "defense", "outcomes"),
    [
        (["improved_negates"], "improved-grit", [], 15, "none/half none/partial none/full"),
        (["perfect_ignores_blocking"], "perfect-grit", ["unconscious"], 20, UNGUARDED),
        (["blocked_keeps_defense"], "grit", ["unconscious"], 10, UNGUARDED),
        (["blocked_keeps_defense"], "perfect-grit", ["unconscious"], 20, TIERS["perfect-"][1]),
        (["blocked_keeps_defense", "perfect_ignores_blocking"], "perfect-grit", ["unconscious"], 10, UNGUARDED),
    ],
)
def test_switches_turned_off(switches, feat, conditions, defense, outcomes):
    house = {"switches": dict.fromkeys(switches, False)}
    sheet = defenses({"feats": [feat]}, conditions=conditions, house_rules=house)
    assert (totals(sheet, "defense.fortitude"), suffered(sheet, "fortitude")) == ((defense,), outcomes)


@pytest.mark.parametrize(
    ("stat_id", "number", "ways"),
    [
        *[("save.will", dc, ways) for dc, ways in ((-9, 19), (11, 10), (40, 1))],
        *[("defense.will", bonus, ways) for bonus, ways in ((-40, 19), (0, 9), (3, 6), (40, 1))],
        *[("attack.melee.fist", defense, ways) for defense, ways in ((-9, 19), (10, 11), (40, 1))],
    ],
)
def test_odds(stat_id, number, ways):
    odds = contest(defenses(attacks=[{"name": "Fist"}]), stat_id, number).odds()
    assert (odds.success, odds.critical) == (Fraction(ways, 20), 0)


def test_a_perfect_tier_skips_the_save_but_not_a_defense_check():
    sheet = defenses({"feats": ["perfect-mettle"]})
    assert contest(sheet, "save.will", 99).odds().success == 1
    assert contest(sheet, "defense.will", 99).odds().suffers["full"] == Fraction(19, 20)


def test_other_checks_are_half_the_level_and_an_ability():
    attack = {"name": "Bow", "ranged": True, "dice": "1d8", "damage_ability": "wisdom"}
    own = {"attacks": [attack], "skills": [{"name": "Lore", "ability": "wisdom"}]}
    sheet = defenses(level=7, scores={"dexterity": 14, "wisdom": 8}, **own)
    assert totals(sheet, "initiative", "attack.ranged.bow", "skill.lore", "check.bravery") == (5, 5, 2, 3)
    assert str(sheet.checks["attack.ranged.bow"].damage.normal) == "1d8-1"


def test_hit_points_are_typed():
    sheet = defenses({"class": "hero", "hp": 12}, "hero", {"class": "hero", "hp": 0}, {"hp": 9}, level=3)
    assert totals(sheet, "hp") == (12,)
    assert todos(sheet)[1:] == ["Level 2: Type the hit points that this level adds."]


def test_a_house_class():
    sheet = defenses(*["Witch"] * 4, house_rules={"classes": {"Witch": {"will": "Good", "reflex": "steady"}}})
    assert totals(sheet, *(f"base.{key}" for key in CATEGORIES)) == (1, 3, 4, 1)
    assert sheet.stats["save.will"].terms[0].name == "Base (house rule)"


def test_a_creature_gets_the_other_half_of_a_typed_category():
    creature = Creature(numbers={"save.reflex": 7, "defense.will": 19}, scores={"wisdom": 14}, feats=("mettle",))
    sheet = SYSTEM.derive_creature(creature, {})
    assert totals(sheet, "save.reflex", "defense.reflex", "save.will", "defense.will") == (7, 17, 7, 19)
