"""Heritages, gear, perks and conditions, against the tables of the rules."""

import pytest

from sheetapp.rules.creature import Creature
from sheetapp.rules.sides import Stance, side_of, situations_of
from sheetapp.systems.niche import SYSTEM
from tests.systems.builds import build, shifts, totals

ACS = ("ac", "ac.touch", "ac.flat_footed")
HERITAGES = """
feral-born Str Agi Int 0 35; mountain-born Str End Agi -1 40; myth-born Str Foc End -1 40;
plainsrunner Agi Psy End -1 40; mountain-dwarf End Foc Psy 0 20; runetouched-dwarf End Int Foc 0 20;
dusk-elf Agi Psy End 0 30; high-elf Agi Int End 0 30; wood-elf Agi Foc End 0 30;
ash-skin-giant Str Psy Agi -1 30; reef-giant Str Foc Psy -1 30; sasquatch Str Foc Agi -1 30;
stone-eater-giant Str End Agi -1 30; tundra-giant Str Int Agi -1 30; goblin Agi End Str 1 30;
hobgoblin End Foc Psy 0 30; orc Str End Int 0 30; fleetfoot-halfling Agi Psy Str 1 30;
shireling-halfling Agi End Str 1 20; kheldzean End Int Psy 0 30; cursed-object End Psy Foc 0 0;
dancing-weapon Str Agi Int 0 0; sapient-implement Int Foc End 0 0; cambion Str Psy Foc 0 30;
cragborn Str End Agi 0 20; ifrit Agi Psy Foc 0 30; nephilim Foc Psy End 0 30;
sylph Agi Int Str 0 35; undine Agi Foc End 0 30; kobold Agi Int Str 1 30;
lizardfolk Str End Int 0 30; serpentfolk Str Psy Foc -1 25
"""
RACIAL = {
    "high-elf": {"skill.perception": 4, "skill.concentration": 4},
    "dusk-elf": {"skill.stealth": 4},
    "wood-elf": {"skill.survival": 4},
    "goblin": {"skill.stealth": 4, "skill.sleight-of-hand": 4},
    "fleetfoot-halfling": {"skill.bluff": 4},
    "runetouched-dwarf": {"skill.use-magic-device": 4},
    "myth-born": {"skill.concentration": 2, "skill.knowledge-arcana": 2, "skill.acrobatics": 2},
    "plainsrunner": {"skill.athletics": 2},
    "sasquatch": {"ac": 2, "ac.flat_footed": 2},
    "cragborn": {"ac": 1, "ac.flat_footed": 1},
    "ifrit": {"initiative": 2},
}
LIGHT = (
    "padded-shirt 1 0; leather-armor 2 0; studded-leather 2 0; hide-armor 4 2; chain-shirt 4 1; spider-silk-suit 4 0"
)
LIGHT += "; breastplate 6 4; armored-coat 6 3"
HEAVY = "lamellar 8 5; chainmail 8 5; banded-mail 8 6; tatami-do 8 4; full-plate 10 6; fortress-plate 13 9"
SHIELDS = "buckler 1 0; light-shield 2 1; heavy-shield 3 2; tower-shield 5 4"
# With a Strength modifier of +3: damage, threat and critical damage.
WEAPONS = """
dagger 1d4+3 19 2d4+3; short-sword 1d6+3 19 2d6+3; handaxe 1d6+3 20 3d6+3; light-mace 1d6+3 20 3d6+3;
longsword 1d8+3 19 2d8+3; rapier 1d6+3 18 2d6+3; scimitar 1d6+3 18 2d6+3; battleaxe 1d8+3 20 3d8+3;
warhammer 1d8+3 20 3d8+3; heavy-mace 1d8+3 20 3d8+3; club 1d8+3 20 3d8+3; greatsword 2d6+4 19 4d6+4;
greataxe 2d6+4 20 6d6+4; halberd 1d10+4 20 3d10+4; spear 1d8+4 20 3d8+4; shortbow 1d6+3 19 2d6+3;
longbow 1d8+3 20 3d8+3; light-crossbow 1d8 19 2d8; heavy-crossbow 1d10 19 2d10
"""


def table(text):
    return [row.split() for row in text.split(";")]


def niche(*levels, scores=None, conditions=(), attacks=(), bonuses=(), **choices):
    rest = {"conditions": list(conditions), "attacks": list(attacks), "bonuses": list(bonuses)}
    return build("niche", levels, scores=scores, choices=choices, **rest)


def damage_of(sheet):
    return sheet.checks[sheet.attacks[0]].damage


@pytest.mark.parametrize(("name", "first", "second", "lowered", "size", "speed"), table(HERITAGES))
def test_heritages(name, first, second, lowered, size, speed):
    sheet, size = niche(heritage=name), int(size)
    scores = {it.short: sheet.stats[f"score.{key}"].total for key, it in sheet.rulebook.abilities.items()}
    assert {key: score for key, score in scores.items() if score != 10} == {first: 12, second: 12, lowered: 8}
    strength, agility = totals(sheet, "modifier.strength", "modifier.agility")
    assert totals(sheet, "speed", "attack.melee", "maneuver") == (int(speed), strength + size, strength - size)
    stealth = agility + 4 * size + RACIAL.get(name, {}).get("skill.stealth", 0)
    assert totals(sheet, "ac.touch", "skill.stealth") == (agility + size, stealth)
    racial = {
        key: it.amount for key, stat in sheet.stats.items() for it in stat.terms if it.type == "racial" and it.counted
    }
    assert racial == RACIAL.get(name, {})


@pytest.mark.parametrize("name", ["human", "beastkin"])
def test_a_chosen_heritage_bonus(name):
    assert totals(niche(heritage=name, heritage_ability="psyche"), "score.psyche", "score.focus") == (12, 10)
    assert totals(niche(heritage="orc", heritage_ability="psyche"), "score.psyche") == (10,)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("mountain-dwarf", {"+2 against poison, disease and spells"}),
        ("hobgoblin", {"+1 against maneuvers"}),
        ("cragborn", {"+2 against reposition"}),
        ("serpentfolk", {"+4 against reposition", "+1 against maneuvers"}),
        ("kobold", {"-1 against maneuvers"}),
    ],
)
def test_situational_saves(name, shown):
    assert set(niche(heritage=name).stats["save.physical"].situational) == shown


@pytest.mark.parametrize(
    ("slot", "rows", "agility"), [("armor", LIGHT, 2), ("armor", HEAVY, 0), ("shield", SHIELDS, 2)]
)
def test_armor_and_shields(slot, rows, agility):
    for name, bonus, rating in table(rows):
        sheet = niche(scores={"agility": 14}, **{slot: name})
        assert totals(sheet, *ACS, "attack.melee") == (int(bonus) + agility, agility, int(bonus), -int(rating)), name


def test_an_unmet_strength_rating():
    scores = {"strength": 12}
    found = shifts(niche(scores=scores), niche(scores=scores, armor="hide-armor", shield="light-shield"))
    skills = "athletics acrobatics disable-device escape-artist ride sleight-of-hand stealth tenacity"
    rolls = "attack.melee attack.ranged maneuver save.physical save.physical.strength save.physical.agility"
    hindered = [*rolls.split(), *(f"skill.{name}" for name in skills.split())]
    assert found == {**dict.fromkeys(hindered, -2), "speed": -10, "ac": 6, "ac.flat_footed": 6}


def test_a_rating_of_0_binds_only_when_something_is_worn():
    assert totals(niche(scores={"strength": 8}), "attack.ranged") == (0,)
    assert totals(niche(scores={"strength": 8}, shield="buckler"), "attack.ranged", "speed") == (-1, 25)


@pytest.mark.parametrize(
    ("heritage", "speed"),
    [("human", 5), ("mountain-dwarf", 20), ("runetouched-dwarf", 20), ("cragborn", 20), ("cursed-object", 0)],
)
def test_armor_never_slows_below_5_feet_or_the_steady(heritage, speed):
    assert totals(niche(heritage=heritage, armor="fortress-plate"), "speed") == (speed,)


def test_without_proficiency():
    assert totals(niche(armor="hide-armor", armor_proficient=False), "ac", "attack.melee") == (3, -4)
    assert totals(niche(shield="buckler", shield_proficient=False), "ac", "attack.melee") == (0, -1)


def test_the_three_armor_checks():
    bonuses = [
        {"to": "ac", "amount": n, "type": kind} for kind, n in (("dodge", 1), ("Natural Armor", 2), ("armor", 1))
    ]
    sheet = niche(*["fighter"] * 8, scores={"agility": 16}, armor="leather-armor", bonuses=bonuses)
    assert totals(sheet, *ACS) == (2 + 3 + 2 + 1 + 2, 2 + 3 + 1, 2 + 2)
    assert totals(niche(scores={"agility": 6, "strength": 20}, armor="lamellar"), *ACS) == (6, -2, 6)


@pytest.mark.parametrize(("focus", "level", "reactions"), [(4, 1, 1), (10, 4, 1), (16, 5, 5), (4, 10, 3)])
def test_the_turn(focus, level, reactions):
    sheet = niche(*[""] * level, scores={"focus": focus, "agility": 12})
    assert [action.count for action in sheet.actions] == [5, reactions]
    assert totals(sheet, "initiative") == (1 + level // 5,)


@pytest.mark.parametrize(("name", "normal", "threat", "critical"), table(WEAPONS))
def test_weapons(name, normal, threat, critical):
    sheet = niche(scores={"strength": 16, "agility": 12}, attacks=[{"weapon": name}])
    damage = damage_of(sheet)
    assert (str(damage.normal), damage.threat, str(damage.critical)) == (normal, int(threat), critical)
    assert totals(sheet, *sheet.attacks) == (1 if name.endswith("bow") else 3,)


@pytest.mark.parametrize(
    ("attack", "strength", "bonus", "normal", "critical"),
    [
        ({"weapon": "longsword", "use": "two-handed"}, 20, 5, "1d8+7", "2d8+7"),
        ({"weapon": "dagger", "use": "two-handed"}, 20, 5, "1d4+5", "2d4+5"),
        ({"weapon": "greatsword"}, 6, -2, "2d6-2", "4d6-2"),
        ({"weapon": "spear", "use": "thrown"}, 18, 0, "1d8+4", "3d8+4"),
        ({"weapon": "battleaxe", "enhancement": 2}, 12, 3, "1d8+3", "3d8+7"),
        ({"weapon": "club", "dice": "2d6", "multiplier": 4}, 10, 0, "2d6", "8d6"),
    ],
)
def test_how_a_weapon_is_used(attack, strength, bonus, normal, critical):
    sheet = niche(scores={"strength": strength}, attacks=[attack])
    assert totals(sheet, *sheet.attacks) == (bonus,)
    assert (str(damage_of(sheet).normal), str(damage_of(sheet).critical)) == (normal, critical)


@pytest.mark.parametrize(
    ("perk", "ability", "changed"),
    [
        ("force-of-personality", "psyche", "save.mental save.mental.intelligence"),
        ("mental-alacrity", "intelligence", "ac ac.touch"),
        ("perceptive-precognition", "focus", "initiative"),
        ("canny-defense", "intelligence", "ac ac.touch ac.flat_footed"),
        ("insightful-dodge", "focus", "ac ac.touch ac.flat_footed"),
        ("steel-body", "endurance", "ac ac.touch ac.flat_footed"),
        ("supernatural-fortification", "psyche", "ac ac.touch ac.flat_footed"),
        ("weapon-finesse", "agility", "attack.melee.dagger attack.melee.rapier"),
        ("agile-strike", "agility", "damage.dagger damage.rapier"),
        ("martial-focus", "focus", "pool.stamina"),
        ("combat-reflexes", "agility", "reactions"),
    ],
)
def test_perks_change_just_their_stats(perk, ability, changed):
    same = {"scores": {ability: 16}, "attacks": [{"weapon": name} for name in ("dagger", "rapier", "club")]}
    assert shifts(niche("rogue", **same), niche("rogue", perks=[perk], **same)) == dict.fromkeys(changed.split(), 3)


def test_a_worse_ability_does_not_stand_in():
    assert totals(niche(scores={"agility": 16}, perks=["mental-alacrity"]), "ac") == (3,)


@pytest.mark.parametrize(
    ("worn", "touch"), [({"shield": "buckler"}, 3), ({"shield": "light-shield"}, 0), ({"armor": "padded-shirt"}, 0)]
)
def test_unarmored_perks(worn, touch):
    assert totals(niche(scores={"focus": 16}, perks=["insightful-dodge"], **worn), "ac.touch") == (touch,)


def test_situational_perks_count_when_ticked():
    def total(sheet, stat_id, *situations, ability=""):
        assert set(situations) <= set(situations_of(sheet, stat_id))
        return side_of(sheet, stat_id, Stance(ability, bool(ability), situations=frozenset(situations))).stat.total

    same = {"scores": {"strength": 12, "agility": 22}, "perks": ["undaunted", "agile-maneuvers"]}
    sheet, prone = niche(**same), niche(conditions=["prone"], **same)
    assert (total(sheet, "save.mental"), total(sheet, "save.mental", "against fear")) == (0, 1)
    assert total(sheet, "save.physical", ability="strength") == 1
    assert total(sheet, "save.physical", "against maneuvers", ability="strength") == 6
    assert total(prone, "save.physical", "against maneuvers", ability="strength") == 2


@pytest.mark.parametrize(
    ("feat", "stat_id", "gain"),
    [
        ("lightning-reflexes", "save.physical.agility", 2),
        ("steel-mind", "save.mental.focus", 2),
        ("great-fortitude", "save.resilience.psyche", 2),
        ("improved-initiative", "initiative", 4),
        ("toughness", "hp", 3 + 4),
    ],
)
def test_feats(feat, stat_id, gain):
    assert shifts(niche("rogue"), niche({"class": "rogue", "feats": [feat]}))[stat_id] == gain


WATCHED = "attack.melee attack.ranged maneuver save.physical.strength save.physical.agility save.mental"
WATCHED += " skill.acrobatics check.focus initiative ac ac.touch ac.flat_footed speed reactions save_attack.magus"


@pytest.mark.parametrize(
    ("conditions", "changes"),
    [
        ("shaken", (-2, -2, -2, -2, -2, -2, -2, -2, 0, 0, 0, 0, 0, 0, -2)),
        ("frightened panicked shaken", (-2, -2, -2, -2, -2, -2, -2, -2, 0, 0, 0, 0, 0, 0, -2)),
        ("unbalanced", (0, 0, 0, -2, -2, 0, -2, 0, 0, -2, -2, -2, 0, 0, 0)),
        ("prone", (-4, -4, 0, 0, -4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)),
        ("fatigued", (-1, -1, -1, -1, -1, 0, -1, 0, -1, -1, -1, 0, 0, 0, 0)),
        ("fatigued exhausted", (-3, -3, -3, -3, -3, 0, -3, 0, -3, -3, -3, 0, -15, 0, 0)),
        ("entangled", (-2, -4, 0, 0, -2, 0, -2, 0, -2, -2, -2, 0, -15, 0, 0)),
        ("entangled exhausted", (-5, -7, -3, -3, -5, 0, -5, 0, -5, -5, -5, -2, -15, 0, 0)),
        ("grappled", (-2, -4, 0, 0, -2, 0, -2, 0, -2, -2, -2, 0, -30, 0, 0)),
        ("flat-footed", (0, 0, 0, 0, 0, 0, 0, 0, 0, -4, -4, 0, 0, -1, 0)),
        ("flanked", (0, 0, 0, 0, 0, 0, 0, 0, 0, -2, -2, -2, 0, 0, 0)),
        ("stunned", (0, 0, 0, 0, 0, 0, 0, 0, 0, -6, -6, -2, 0, -1, 0)),
        ("stunned cowering", (0, 0, 0, 0, 0, 0, 0, 0, 0, -8, -8, -4, 0, -1, 0)),
        ("helpless", (0, -8, 0, 0, -8, 0, -8, 0, -8, -8, -8, -5, 0, 0, 0)),
        ("paralyzed unconscious", (0, -8, 0, 0, -8, 0, -8, 0, -8, -8, -8, -5, 0, 0, 0)),
    ],
)
def test_conditions(conditions, changes):
    levels, scores = ["magus"] * 4, {"agility": 16}
    found = shifts(niche(*levels, scores=scores), niche(*levels, scores=scores, conditions=conditions.split()))
    assert tuple(found.get(key, 0) for key in WATCHED.split()) == changes


def test_prone_is_situational_for_ac_and_nothing_to_serpentfolk():
    assert niche(conditions=["prone"]).stats["ac"].situational == (
        "+4 against ranged attacks",
        "-4 against melee attacks",
    )
    assert not shifts(niche(heritage="serpentfolk"), niche(heritage="serpentfolk", conditions=["prone"]))


def test_a_creature_from_hit_dice():
    creature = Creature(hit_dice=9, scores={"endurance": 16, "agility": 12}, bad_save="mental")
    sheet = SYSTEM.derive_creature(creature, {})
    assert totals(sheet, "save.physical", "save.mental", "save.resilience", "save_attack.creature") == (9, 5, 11, 7)
