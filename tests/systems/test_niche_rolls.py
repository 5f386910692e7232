"""The opposed roll and its odds."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.rules.checks import Clash
from sheetapp.systems.niche.judge import judge
from sheetapp.systems.niche.rulebook import NicheSwitches
from tests.systems.builds import build, contest

BLANK = build("niche")


def verdict(kind, lead, attack_die, defense_die, threat=20, **switches):
    """`lead` is that of the attacker's total."""
    return judge(
        Clash(kind, lead - attack_die + defense_die, 0, threat, NicheSwitches(**switches)), attack_die, defense_die
    )


def saves(attack_die, defense_die, attack_bonus):
    """The rule text, with a save bonus of 0."""
    if (attack_die, defense_die) not in ((1, 1), (20, 20)):
        if defense_die == 1 or attack_die == 20:
            return False
        if defense_die == 20 or attack_die == 1:
            return True
    return defense_die > attack_die + attack_bonus


@pytest.mark.parametrize(
    ("defense_die", "row"), [(1, "totals fails fails"), (9, "saves totals fails"), (20, "saves saves totals")]
)
def test_the_table_of_natural_dice(defense_die, row):
    for attack_die, cell in zip((1, 12, 20), row.split(), strict=True):
        lands = [verdict("save", lead, attack_die, defense_die).lands for lead in (-30, -1, 0, 30)]
        assert lands == {"totals": [False, False, True, True], "fails": [True] * 4, "saves": [False] * 4}[cell]
        assert ("items" in verdict("save", 30, attack_die, defense_die).reason) == (cell == "fails")


@pytest.mark.parametrize(
    ("lead", "attack_die", "degrees"),
    [(0, 9, 0), (4, 9, 0), (5, 9, 1), (-4, 9, 0), (-10, 9, 2), (-10, 20, 0), (10, 1, 0)],
)
def test_degrees(lead, attack_die, degrees):
    assert verdict("save", lead, attack_die, 8).degrees == degrees


@pytest.mark.parametrize(("bonus", "ways"), [(0, 190), (99, 37), (-99, 363)])
def test_stated_odds(bonus, ways):
    assert contest(BLANK, "save.mental", bonus).odds().success == Fraction(ways, 400)


def test_the_tie_switch():
    sheet = build("niche", house_rules={"switches": {"attacker_wins_ties": False}})
    assert contest(sheet, "save.mental", 0).odds().success == Fraction(21, 40)


def test_static_defenses_count_the_die_as_10_but_not_against_a_dc():
    sheet = build("niche", house_rules={"switches": {"static_defenses": True}})
    assert contest(sheet, "save.mental", 0).odds().success == Fraction(9, 20)
    assert contest(sheet, "ac", 99).odds().success == Fraction(1, 20)
    assert contest(sheet, "save.mental", 15, opposition="fixed").odds().success == Fraction(6, 20)


@pytest.mark.parametrize(("dc", "ways"), [(-5, 19), (2, 19), (11, 10), (20, 1), (40, 1)])
def test_a_fixed_dc(dc, ways):
    assert contest(BLANK, "save.mental", dc, opposition="fixed").odds().success == Fraction(ways, 20)


def kept(extra):
    return icepool.d20.highest(1 + extra) if extra >= 0 else icepool.d20.lowest(1 - extra)


@given(st.integers(-25, 25), st.integers(-10, 10), st.integers(-10, 10))
def test_odds_equal_icepool(bonus, mine, theirs):
    expected = icepool.map(lambda a, d: saves(a, d, bonus), kept(theirs), kept(mine)).probability(True)
    assert contest(BLANK, "save.mental", bonus, extra=mine, their_extra=theirs).odds().success == expected


@pytest.mark.parametrize("bonus", [-21, -3, 0, 7, 19])
def test_odds_equal_brute_force(bonus):
    ways = sum(saves(attack, max(pair), bonus) for attack, *pair in product(range(1, 21), repeat=3))
    assert contest(BLANK, "save.mental", bonus, extra=1).odds().success == Fraction(ways, 8000)


def test_extra_dice_cancel_and_stack():
    assert contest(build("niche", conditions=["lucky"]), "save.mental", 0, extra=1).mine.extra == 2
    assert contest(build("niche", conditions=["unlucky"]), "save.mental", 0, extra=2).mine.extra == 1


@pytest.mark.parametrize(
    ("lead", "attack_die", "defense_die", "result"),
    [
        (0, 18, 5, "hit"),
        (0, 19, 5, "critical"),
        (-1, 19, 5, "miss"),
        (-1, 20, 5, "hit"),
        (-19, 20, 5, "hit"),
        (-20, 20, 5, "miss"),
        (-20, 9, 1, "miss"),
        (-1, 19, 1, "hit"),
        (19, 2, 5, "hit"),
        (20, 2, 5, "critical"),
        (30, 1, 5, "miss"),
        (30, 19, 20, "miss"),
        (19, 20, 20, "hit"),
        (20, 20, 20, "critical"),
    ],
)
def test_attacks_with_a_threat_range_of_19(lead, attack_die, defense_die, result):
    found = verdict("attack", lead, attack_die, defense_die, threat=19)
    assert (found.lands, found.critical) == (result != "miss", result == "critical")


def test_a_skill_has_no_automatic_results():
    assert contest(BLANK, "skill.ride", 21).odds().success == 0
    assert contest(BLANK, "skill.ride", 1).odds().success == 1


@pytest.mark.parametrize(
    ("feat", "changes", "made", "failed"),
    [
        ("evasion", {}, "none", "full"),
        ("improved-evasion", {}, "none", "half"),
        ("improved-evasion", {"choices": {"armor": "lamellar"}}, "none", "full"),
        ("evasion", {"conditions": ["paralyzed"]}, "half", "full"),
        ("improved-evasion", {"conditions": ["helpless"]}, "half", "full"),
    ],
)
def test_evasion_needs_agility_forced_for_half_damage(feat, changes, made, failed):
    sheet = build("niche", [{"feats": [feat]}], **changes)

    def suffered(effect="half", **stance):
        clash = contest(sheet, "save.physical", 0, effect=effect, **stance)
        return clash.judge(10, 20).suffers, clash.judge(10, 1).suffers

    assert suffered(ability="agility", forced=True) == (made, failed)
    assert suffered(ability="agility") == suffered(ability="strength", forced=True) == ("half", "full")
    assert suffered("partial", ability="agility", forced=True) == ("partial", "full")
