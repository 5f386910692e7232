"""What a change would bring, the odds against any number, totals to reach, and sheets at rest."""

from fractions import Fraction

import pytest

from sheetapp.errors import InputError
from sheetapp.rules.changes import changes
from sheetapp.rules.creature import Creature
from sheetapp.rules.fill import reach_totals
from sheetapp.systems import system_for
from tests.systems.builds import build, contest, totals


def test_changes_list_each_number_that_differs_and_no_other():
    before, after = build("defenses", ["warrior"]), build("defenses", ["warrior", {"class": "warrior", "hp": 8}])
    found = {it.name: (it.before, it.after) for it in changes(before, after)}
    assert (found["Fortitude save"], found["Fortitude defense"]) == (("+2", "+3"), ("12", "13"))
    assert (found["Hit points"], found["Initiative"]) == (("0", "8"), ("+0", "+1"))
    assert not any("Reflex" in name or "Will" in name for name in found)
    assert changes(after, after) == []


def test_changes_name_new_damage_and_feats():
    sword = [{"weapon": "longsword"}]
    before = build("nightfall", ["fighter"], attacks=sword)
    after = build("nightfall", [{"class": "fighter", "feats": ["iron-will"]}], attacks=sword, scores={"strength": 14})
    told = list(map(str, changes(before, after)))
    assert {"Longsword damage 1d8 → 1d8+2", "Gains Iron Will"} <= set(told)


def test_the_opposed_curve_runs_between_the_bounds_of_the_rules():
    curve = contest(build("niche", scores={"focus": 16}), "save.mental", 99).curve()
    chances = list(curve.values())
    assert (chances[0], curve[3], chances[-1]) == (Fraction(363, 400), Fraction(190, 400), Fraction(37, 400))
    assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize(("game", "least", "most"), [("defenses", 1, 19), ("nightfall", 0, 20)])
def test_the_curve_against_a_dc_counts_the_faces_that_reach_it(game, least, most):
    curve = contest(build(game, scores={"wisdom": 14}), "save.will", 15).curve()
    assert curve == {dc: Fraction(max(least, min(most, 21 - (dc - 2))), 20) for dc in curve}
    assert {Fraction(least, 20), Fraction(most, 20)} <= set(curve.values())


def test_totals_are_reached_with_just_the_points_needed():
    sheet = build("niche", scores={"agility": 16, "focus": 8, "intelligence": 8, "psyche": 18})
    planned = reach_totals(sheet, {"physical": 8, "mental": 3, "resilience": 2}, 5)
    there = sheet.system.at_level(planned, 5)
    assert totals(there, "base.physical", "base.mental", "base.resilience") == (5, 4, 0)
    assert (planned.level, there.errors) == (1, ())


@pytest.mark.parametrize(
    ("wanted", "why"),
    [({"physical": 6}, "cap at level 5 is 5"), ({"physical": 5, "mental": 5, "resilience": 3}, "13 save points")],
)
def test_totals_out_of_reach_say_why(wanted, why):
    with pytest.raises(InputError, match=why):
        reach_totals(build("niche"), wanted, 5)


def test_a_condition_does_not_change_what_reaching_a_total_takes():
    planned = reach_totals(build("niche", conditions=["shaken"]), {"mental": 2}, 1)
    assert (planned.levels[0].saves, planned.conditions) == ({"mental": 2}, ("shaken",))


def test_a_sheet_at_rest_has_no_conditions_or_wounds_at_any_level():
    sheet = build("niche", ["fighter"] * 4, level=2, conditions=["shaken"], play={"damage": 9})
    assert (*totals(sheet, "save.mental"), sheet.hit_points) == (-2, 15)
    assert (*totals(sheet.at_rest(), "save.mental"), sheet.at_rest().hit_points) == (0, 24)
    assert sheet.at_rest(4).hit_points == 38


def test_a_creature_at_rest_keeps_its_numbers_at_any_level():
    creature = Creature(system="niche", hit_dice=8, bad_save="mental", numbers={"hp": 50})
    sheet = system_for("niche").derive_creature(creature, {})
    assert totals(sheet.at_rest(3), "hp", "save.physical", "save.mental") == (50, 8, 5)
