from pathlib import Path

import pytest

from tests.files.material import ODILE, raw_of, write_json

PHYSICAL = "brann.d20sheet save.physical"
REFLEX = "odile.d20sheet save.reflex --dc 26"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        # Brann's Physical is +10, or +8 with Strength. At equal bonuses the defender saves in 190 of 400 cases.
        (f"{PHYSICAL} --against 10 --die 9 --their-die 9", {"odds": "19/40", "result": "failure", "degrees": 0}),
        (f"{PHYSICAL} --against +10 --die 15 --their-die 4", {"odds": "19/40", "result": "success", "degrees": 2}),
        (f"{PHYSICAL} --against 8 --ability Str", {"odds": "19/40", "bonus": 8}),
        (f"{PHYSICAL}.strength --against 8", {"odds": "19/40"}),
        ("brann.d20sheet PHYSICAL --against -99", {"odds": "363/400"}),
        (f"{PHYSICAL} --dc 21 --extra 1", {"odds": "3/4"}),
        (f"{PHYSICAL} --dc 21 --extra -1", {"odds": "1/4"}),
        (f"{PHYSICAL} --against 0 --willing", {"odds": "0", "result": "failure", "degrees": 0}),
        (f"{PHYSICAL} --dc 21 --die 11 --effect half --damage 23", {"suffers": "half", "damage": 11}),
        # Odile's Reflex is +15 with Improved Evasion, and its defense 30.
        (f"{REFLEX} --die 10 --effect half", {"odds": "1/2", "result": "failure", "suffers": "half"}),
        (f"{REFLEX} --die 11 --effect half", {"odds": "1/2", "result": "success", "suffers": "none"}),
        ("odile.d20sheet defense.reflex --against 15 --their-die 14", {"odds": "7/10", "result": "success"}),
        ("odile.d20sheet defense.reflex --against 15 --their-extra 1", {"odds": "49/100"}),
        # Pell's melee attack is +5 and his Stealth +13.
        ("pell.d20sheet attack.melee --dc 40 --die 20", {"odds": "1/20", "result": "success", "critical": True}),
        ("pell.d20sheet skill.stealth --dc 14", {"odds": "1", "result": "success"}),
    ],
)
def test_odds_and_verdicts(sheetapp, line, expected):
    (rolled,) = sheetapp(f"roll {line} --json").objects
    assert {key: rolled[key] for key in expected} == expected
    assert rolled["reason"]


def test_keys_appear_only_where_they_mean_something(sheetapp):
    optional = {"degrees", "critical", "suffers"}
    assert optional & set(sheetapp(f"roll {REFLEX} --json").objects[0]) == set()
    attack = sheetapp("roll brann.d20sheet --json --against 3", "Yew Bow").objects[0]
    assert optional & set(attack) == {"degrees", "critical"}


def test_a_roll_takes_the_characters_conditions(sheetapp):
    write_json(Path("odile.d20sheet"), raw_of(ODILE) | {"conditions": ["prone"]})
    (rolled,) = sheetapp(f"roll {REFLEX} --die 10 --effect half --json").objects
    assert rolled["suffers"] == "full"
    assert "prone" in rolled["reason"].lower()


def test_a_seed_repeats_the_dice(sheetapp):
    first, again, other = (sheetapp(f"roll {PHYSICAL} --against 3 --extra 9 --seed {n}").out for n in (1, 1, 2))
    assert first == again != other


def test_the_text_gives_the_odds_the_sum_and_the_damage(sheetapp):
    ran = sheetapp(f"roll {REFLEX} --die 10 --effect half --damage 23")
    assert ran.status == 0
    for part in ("50% to save (1/2)", "Expected damage: 5.5", "10 + 15 = 25", "half of 23 is 11"):
        assert part in ran.out


def test_damage_too_large_for_odds_is_still_rolled(sheetapp):
    ran = sheetapp(f"roll {PHYSICAL} --dc 99 --die 2 --damage 1000d1000kh500")
    assert (ran.status, "not shown" in ran.out, " damage. Dice" in ran.out) == (0, True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (PHYSICAL, "--against --dc"),
        (f"{PHYSICAL} --against 1 --dc 1", "not allowed"),
        ("brann.d20sheet save.phisical --dc 1", 'nearest known name is "save.physical"'),
        ("brann.d20sheet hp --dc 1", "not something to roll"),
        ("ferry.d20party initiative --dc 1", "a party"),
        (f"{PHYSICAL} --dc 1 --ability psyche", "strength, agility"),
        (f"{PHYSICAL}.strength --dc 1 --ability agility", "already names"),
        (f"{PHYSICAL} --dc 1 --extra 11", "10 extra dice"),
        (f"{PHYSICAL} --against 1 --their-extra -11", "10 extra dice"),
        (f"{PHYSICAL} --dc 1 --die 21", "1 to 20"),
        (f"{PHYSICAL} --dc 1 --their-die 2", "no die"),
        (f"{PHYSICAL} --dc 1 --their-extra 1", "no dice"),
        (f"{PHYSICAL} --dc 1 --damage 1001d6", "1,000 dice"),
        (f"{PHYSICAL} --dc 1 --damage 2d", "--damage"),
        ("odile.d20sheet defense.will --against 1 --extra 1", "--their-extra"),
        ("pell.d20sheet skill.stealth --dc 1 --effect half", "saves and attacks"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused(sheetapp, line, cause):
    ran = sheetapp(f"roll {line}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
