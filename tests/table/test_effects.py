"""One effect against many, ongoing effects, and what they do to hit points."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from sheetapp.dice.expression import parse
from sheetapp.errors import InputError
from sheetapp.rules.character import Play
from sheetapp.rules.ongoing import after_damage, after_save, ending_save
from sheetapp.rules.party import Combatant, Ongoing
from sheetapp.rules.play import damaged, healed, hit_point_text, rested
from sheetapp.rules.rolling import roll
from sheetapp.rules.volley import roll_volley
from sheetapp.systems import system_for
from tests.systems.builds import build, contest


def dice(**faces):
    """A roller with the faces of each kind of die, as in d20=[3, 17]."""
    return lambda sides: faces[f"d{sides}"].pop(0)


def with_damage(made, expression):
    return replace(made, dice=parse(expression))


def test_one_save_attack_and_one_damage_roll_serve_all_targets():
    targets = [with_damage(contest(build("niche"), "save.mental", 2, effect="half"), "2d6")] * 3
    results = roll_volley(targets, dice(d20=[10, 11, 12, 13], d6=[3, 4]))
    assert [it.their_dice for it in results] == [(10,)] * 3
    assert [it.damage for it in results] == [7, 7, 3]  # the attacker wins the tie at 12


def test_each_target_suffers_by_its_own_tier_and_conditions():
    def target(feat, *conditions):
        sheet = build("defenses", [{"feats": [feat]}], conditions=list(conditions))
        return with_damage(contest(sheet, "save.reflex", 15, effect="half"), "23")

    targets = [target("grit"), target("evasion"), target("improved-evasion"), target("improved-evasion", "prone")]
    targets.append(target("perfect-evasion", "prone"))
    assert [it.damage for it in roll_volley(targets, lambda sides: 14)] == [23, 23, 11, 23, 0]
    assert [it.damage for it in roll_volley(targets, lambda sides: 15)] == [11, 0, 0, 11, 0]


def test_a_real_attack_die_meets_each_defense():
    targets = [contest(build("nightfall", scores={"dexterity": it}), "ac", 3) for it in (10, 14, 16)]
    results = roll_volley(targets, dice(), attack_die=9)
    assert [it.verdict for it in results] == ["Hit", "Hit", "Missed"]


BURNING = Ongoing(name="Fire", damage="1d6", save="save.reflex", number=12)


def test_ongoing_damage_is_taken_once_a_round_and_never_heals():
    combatant = Combatant(creature="a", play=Play(temporary=2), ongoing=(BURNING, BURNING))
    hurt = after_damage(combatant, 1, 5, 3)
    assert (hurt.play, [it.damaged_in for it in hurt.ongoing]) == (Play(damage=3), [0, 3])
    assert after_damage(hurt, 0, -4, 3).play == hurt.play


@pytest.mark.parametrize(("feats", "die", "ends"), [([], 12, True), ([], 11, False), (["improved-evasion"], 2, True)])
def test_a_save_ends_an_ongoing_effect(feats, die, ends):
    result = roll(ending_save(build("defenses", [{"feats": feats}]), BURNING, None), dice(d20=[die]))
    after = after_save(Combatant(creature="a", ongoing=(BURNING,)), 0, result, 2)
    assert after.ongoing == (() if ends else (replace(BURNING, saved_in=2),))


def test_in_niche_the_ending_save_is_opposed_under_the_partys_rules():
    sheet, poison = build("niche"), Ongoing(save="save.resilience", number=0)
    party_rules = system_for("niche").rules({"switches": {"attacker_wins_ties": False}})[0]
    assert ending_save(sheet, poison, None).odds().success == Fraction(19, 40)
    assert ending_save(sheet, poison, party_rules).odds().success == Fraction(21, 40)
    with pytest.raises(InputError, match="reflex"):
        ending_save(sheet, BURNING, None)


def test_temporary_points_are_lost_first_and_never_healed():
    assert damaged(Play(damage=1, temporary=5), 3) == Play(damage=1, temporary=2)
    assert damaged(Play(damage=1, temporary=5), 8) == Play(damage=4)
    assert healed(Play(damage=4, temporary=1), 9) == Play(temporary=1)


def test_a_niche_rest_heals_level_plus_endurance_and_refills_pools():
    play = {"damage": 20, "temporary": 2, "spent": {"stamina": 2}}
    sheet = build("niche", ["fighter"] * 3, scores={"endurance": 14}, play=play)
    assert hit_point_text(sheet) == "17 / 37 +2"
    assert rested(sheet) == Play(damage=15, temporary=2)
    assert rested(build("niche", scores={"endurance": 2}, play={"damage": 3})) == Play(damage=3)
