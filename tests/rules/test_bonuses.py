"""What all games share: modifiers, point buy, and the user's own bonuses."""

import pytest

from sheetapp.rules.scores import BaseScores
from sheetapp.rules.stats import modifier_of
from tests.systems.builds import build, contest, errors, shifts, todos, totals


def with_bonuses(*bonuses, **rest):
    return build("nightfall", bonuses=[{"to": "save.will", **bonus} for bonus in bonuses], **rest)


@pytest.mark.parametrize(("score", "modifier"), [(-2, -6), (1, -5), (9, -1), (10, 0), (11, 0), (12, 1), (19, 4)])
def test_modifiers_round_down(score, modifier):
    assert modifier_of(score) == modifier


def test_point_buy_costs():
    costs = [-BaseScores({"focus": score}, 0).left for score in range(7, 19)]
    assert costs == [-4, -2, -1, 0, 1, 2, 3, 5, 7, 10, 13, 17]


def test_point_buy_refuses_a_step_past_a_limit_but_not_one_toward_legal():
    scores = BaseScores({"a": 18, "b": 13, "c": 7}, 17)
    assert "7 to 18" in scores.refusal("a", 19)
    assert "7 to 18" in scores.refusal("c", 6)
    assert "costs 2 more" in scores.refusal("b", 14)
    assert not BaseScores({"a": 25}, 0).refusal("a", 24)


def test_scores_over_the_budget_are_an_error_and_still_count():
    sheet = build("niche", scores={"focus": 18}, choices={"point_buy": 10})
    assert totals(sheet, "score.focus") == (18,)
    assert errors(sheet) == ["The scores are 7 points over the point-buy budget of 10."]


def test_a_house_budget_replaces_the_characters():
    house = {"switches": {"point_buy": 25}}
    assert "Spend 25 points on ability scores." in todos(build("niche", choices={"point_buy": 10}, house_rules=house))
    assert build("niche", house_rules=house).base_scores.budget is None


@pytest.mark.parametrize(("kind", "total"), [("", 3), ("dodge", 3), ("Circumstance", 3), ("luck", 1)])
def test_stacking(kind, total):
    sheet = with_bonuses(*({"amount": amount, "type": kind} for amount in (1, 3, 3, -1, -2, -1)))
    assert totals(sheet, "save.will") == (total,)
    assert len(sheet.stats["save.will"].terms) == 2 + 6


def test_a_bonus_counts_only_when_on_and_from_its_level():
    bonuses = ({"amount": 1, "enabled": False}, {"amount": 2, "from_level": 3}, {"amount": 4, "from_level": 4})
    assert totals(with_bonuses(*bonuses, level=3), "save.will") == (1 + 2,)


def test_a_situational_bonus_joins_the_stacking_when_ticked():
    sheet = with_bonuses({"amount": 1, "type": "luck"}, {"amount": 3, "type": "luck", "when": "against fear"})
    assert (totals(sheet, "save.will"), sheet.stats["save.will"].situational) == ((1,), ("+3 against fear",))
    assert contest(sheet, "save.will", 10, situations=frozenset({"against fear"})).mine.stat.total == 3


def test_a_group_reaches_each_member_once():
    sheet = with_bonuses({"to": "save, save.will", "amount": 1})
    assert shifts(with_bonuses(), sheet) == {"save.fortitude": 1, "save.reflex": 1, "save.will": 1}


def test_a_bonus_to_a_score_reaches_what_follows_from_it():
    found = shifts(with_bonuses(), with_bonuses({"to": "score.wisdom", "amount": 4}))
    assert found == {"score.wisdom": 4, "modifier.wisdom": 2, "save.will": 2, "skill.survival": 2, "check.wisdom": 2}


def test_a_mistyped_target_is_an_error_with_the_nearest_name():
    assert 'nearest known name is "save.will"' in errors(with_bonuses({"to": "save.wil", "amount": 1}))[0]


def test_gear_counts_while_equipped():
    gear = [
        {"bonuses": [{"to": "ac", "amount": n}], **state}
        for n, state in ((1, {}), (2, {"equipped": False}), (4, {"quantity": 0}))
    ]
    assert totals(build("nightfall", gear=gear), "ac") == (11,)


@pytest.mark.parametrize(("level", "gain"), [(1, 0), (2, 2)])
def test_a_feature_picked_as_a_feat_starts_at_that_level(level, gain):
    feature = {"name": "Still Mind", "bonuses": [{"to": "save.will", "amount": 2}]}
    sheet = build("nightfall", ["monk", {"class": "monk", "feats": ["still mind"]}], features=[feature], level=level)
    assert totals(sheet, "save.will") == (level // 2 + gain,)


def test_an_unknown_feat_is_shown_and_is_no_error():
    sheet = build("nightfall", [{"feats": ["Shield Bash"]}])
    assert ([held.name for held in sheet.held], errors(sheet)) == (["Shield Bash"], [])


def test_attacks_of_one_name_stay_apart():
    sheet = build("nightfall", attacks=[{"name": "Claw"}, {"name": "claw", "proficient": False}])
    assert totals(sheet, *sheet.attacks) == (4, 0)


def test_a_characters_own_attacks_are_offered_as_targets():
    sheet = build("niche", attacks=[{"weapon": "club"}])
    offered = [option.id for option in sheet.lexicon.options("stats")]
    assert (offered.count("damage.club"), offered.count("attack.melee.club"), offered.count("ac")) == (1, 1, 1)


def test_a_bonus_with_no_target_is_a_to_do():
    sheet = build("nightfall", gear=[{"name": "Ring", "bonuses": [{"amount": 1}]}], bonuses=[{"label": "Luck"}])
    assert {"Say what the bonus from Ring applies to.", "Say what Luck applies to."} <= set(todos(sheet))


def test_names_with_no_letters_stay_apart_from_each_other_and_their_group():
    skills = [{"name": name, "ability": "wisdom"} for name in ("🎲", "?")]
    sheet = build("defenses", skills=skills, bonuses=[{"to": "skill", "amount": 1}, {"to": "skill.🎲", "amount": 2}])
    assert totals(sheet, "skill.🎲", "skill.?") == (3, 1)
