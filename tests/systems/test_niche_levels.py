"""Points, classes and casting, against the tables of the rules."""

import pytest

from sheetapp.rules.fill import save_rows
from tests.systems.builds import build, errors, todos, totals

BASES = ("base.physical", "base.mental", "base.resilience")


def niche(*levels, **rest):
    return build("niche", levels, **rest)


def saves(physical=0, mental=0, resilience=0):
    return {"saves": {"physical": physical, "mental": mental, "resilience": resilience}}


def asked(sheet, level, label):
    return next(question for question in sheet.levels[level - 1].questions if question.label == label)


@pytest.mark.parametrize(
    ("level", "points", "cap"),
    [(1, 4, 2), (2, 6, 3), (3, 8, 4), (4, 10, 5), (5, 12, 5), (8, 18, 8), (9, 20, 8), (20, 42, 17), (40, 82, 32)],
)
def test_save_points_and_cap(level, points, cap):
    rows = save_rows(niche(level=level))
    assert (sum(row.budget for row in rows), rows[-1].cap) == (points, cap)


@pytest.mark.parametrize("start", [(2, 1, 1), (2, 0, 2)])
def test_both_starts_in_the_rule_text_are_legal(start):
    sheet = niche(saves(*start))
    assert totals(sheet, *BASES) == start
    assert not errors(sheet)


@pytest.mark.parametrize(
    ("levels", "bases", "error"),
    [
        ([saves(3, 1)], (2, 1, 0), "Level 1: Physical: 1 save point over the cap of 2, not counted."),
        ([saves(2, 2, 1)], (2, 2, 0), "Level 1: Resilience: 1 save point over this level's budget of 4, not counted."),
        ([saves(-1, 2, 2)], (0, 2, 2), "Level 1: Physical: save points cannot be negative, so -1 counts as none."),
        ([saves(2), saves(2), {}], (3, 0, 0), "Level 2: Physical: 1 save point over the cap of 3, not counted."),
        ([{}, saves(0, 3)], (0, 2, 0), "Level 2: Mental: 1 save point over this level's budget of 2, not counted."),
    ],
)
def test_illegal_save_points_are_flagged_at_their_level_and_not_counted(levels, bases, error):
    sheet = niche(*levels)
    assert (totals(sheet, *BASES), errors(sheet)) == (bases, [error])


def test_a_refused_point_names_the_limit():
    row = save_rows(niche(saves(2, 1, 1)))[0]
    assert "cap" in row.refusal("physical")
    assert "No points left" in row.refusal("mental")
    assert not save_rows(niche(saves(2, 1)))[0].refusal("mental")


def test_the_plan_is_checked_but_not_counted():
    sheet = niche(saves(2, 1, 1), saves(2), {}, level=1)
    assert totals(sheet, *BASES) == (2, 1, 1)
    assert [problem.level for problem in sheet.errors] == [2]
    assert all(problem.level in (None, 1) for problem in sheet.problems if problem.severity == "todo")


def test_house_save_points():
    house = {"switches": {"first_save_points": 6, "later_save_points": 3}}
    sheet = niche(saves(2, 2, 2), saves(1, 1, 1), house_rules=house)
    assert totals(sheet, *BASES) == (3, 3, 3)
    assert sheet.stats["save.mental"].terms[0].name == "Base (house rule)"


def test_ability_points():
    sheet = niche(*[{"abilities": {"focus": 1}}] * 5)
    rows = [asked(sheet, level, "Ability points") for level in range(1, 6)]
    assert [(row.budget, row.cap) for row in rows] == [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)]
    assert totals(sheet, "score.focus") == (13,)
    assert [problem.level for problem in sheet.errors] == [2, 4]


def test_constitution_is_endurance():
    bonus = {"to": "save.resilience.constitution", "amount": 1}
    sheet = niche({"abilities": {"Constitution": 1}}, scores={"constitution": 15}, bonuses=[bonus])
    assert totals(sheet, "score.endurance", "save.resilience.endurance", "save.resilience.psyche") == (16, 4, 0)
    assert not errors(sheet)


# At 12 levels: hit points, base attack bonus, casting bonus and casting ability.
@pytest.mark.parametrize(
    ("names", "hp", "bab", "casting", "ability"),
    [
        ("barbarian blade-binder fighter armor-master frenzied-berserker", 94, 6, None, None),
        ("primal-chieftain steel-savage weapon-master", 94, 6, None, None),
        ("duelist ranger rogue sharpshooter", 82, 6, None, None),
        ("battlemage grim-knight", 94, 6, 6, "intelligence"),
        ("magus eldritch-knight", 82, 6, 9, "intelligence"),
        ("druid", 82, 3, 9, "focus"),
        ("sorcerer", 70, 3, 6, "intelligence"),
        ("wizard", 70, 3, 12, "intelligence"),
    ],
)
def test_classes(names, hp, bab, casting, ability):
    for name in names.split():
        sheet = niche(*[name] * 12)
        assert totals(sheet, "hp", "bab", f"save_attack.{name}") == (hp, bab, 6)
        if casting:
            assert totals(sheet, "casting_bonus", "save_attack.spell") == (casting, 6)
            assert sheet.stats["save_attack.spell"].ability == ability
        else:
            assert "save_attack.spell" not in sheet.stats


@pytest.mark.parametrize(
    ("bloodline", "hp", "casting"),
    [("angelic", 30, 4), ("demonic", 38, 2), ("draconic", 34, 3), ("phoenix", 34, 3), ("shoggoth", 34, 4)],
)
def test_bloodlines(bloodline, hp, casting):
    assert totals(niche(*["sorcerer"] * 4, choices={"bloodline": bloodline}), "hp", "casting_bonus") == (hp, casting)


def test_fractions_add_before_they_round_down():
    assert totals(niche("fighter", "wizard", "druid"), "bab") == (1,)
    assert totals(niche("battlemage", "magus", "druid"), "casting_bonus") == (2,)
    assert totals(niche("battlemage"), "casting_bonus") == (1,)


@pytest.mark.parametrize(
    ("levels", "wanted", "ability"),
    [
        (["wizard"], "psyche", "psyche"),
        (["battlemage"], "psyche", "intelligence"),
        (["wizard", "druid", "druid"], "", "focus"),
        (["druid", "wizard"], "", "focus"),
        (["wizard", "druid"], "", "intelligence"),
        (["druid", "wizard", "magus"], "psyche", "psyche"),
    ],
)
def test_the_one_casting_ability(levels, wanted, ability):
    assert niche(*levels, choices={"casting_ability": wanted}).stats["save_attack.spell"].ability == ability


@pytest.mark.parametrize(("fighter", "prowess"), [(0, 6), (1, 7), (2, 8), (3, 8)])
def test_an_eldritch_knight_regains_prowess_up_to_the_level(fighter, prowess):
    assert totals(niche(*["fighter"] * fighter, *["eldritch-knight"] * 6), "spell_prowess") == (prowess,)


def test_a_level_with_no_class_counts_only_as_a_level():
    sheet = niche("fighter", "", scores={"endurance": 14})
    assert totals(sheet, "hp", "death_threshold", "bab") == (10 + 7 + 2 * 2, 16, 0)
    assert "Level 2: Choose a class." in todos(sheet)
    assert sheet.rest_heals == 4


def test_a_typed_roll_replaces_the_hit_die_and_toughness_beats_it():
    assert totals(niche({"class": "rogue", "hp": 2}, "rogue", scores={"endurance": 12}), "hp") == (10 + 2 + 6 + 2,)
    assert totals(niche({"class": "rogue", "hp": 2}, {"class": "wizard", "feats": ["toughness"]}), "hp") == (31,)


def test_pools():
    levels, scores = ["magus"] * 3 + ["fighter"] * 2 + ["wizard"], {"endurance": 16, "intelligence": 4}
    assert {pool.id: pool.size for pool in niche(*levels, scores=scores).pools} == {
        "stamina": 5,
        "spell": 1,
        "mystic": 6,
    }
    assert totals(niche(*reversed(levels)), "pool.mystic") == (4,)
    assert [pool.id for pool in niche("rogue").pools] == ["stamina"]


def test_conditions_leave_pools_alone():
    house = {"conditions": {"drained": {"bonuses": [{"to": "score", "amount": -4}]}}}
    sheet = niche("rogue", scores={"endurance": 16}, conditions=["drained"], house_rules=house)
    assert totals(sheet, "modifier.endurance", "pool.stamina") == (1, 4)


def test_skill_ranks_follow_the_scores_of_their_level_without_bonuses():
    levels = [{}, {"abilities": {"agility": 1}}]
    bonus = {"to": "score.agility", "amount": 8}
    sheet = niche(*levels, scores={"agility": 13}, choices={"heritage": "goblin"}, bonuses=[bonus])
    assert [asked(sheet, level, "Physical skill ranks").budget for level in (1, 2)] == [2, 3]
    assert asked(sheet, 1, "Mental skill ranks").budget == 1


def test_a_skill_holds_at_most_the_level_and_gains_2_when_trained():
    sheet = niche({"skills": {"ride": 2}}, scores={"agility": 16})
    assert totals(sheet, "skill.ride", "skill.stealth") == (1 + 3 + 2, 3)
    assert len(errors(sheet)) == 1


def test_free_ranks():
    assert totals(niche("druid", "wizard", "rogue"), "skill.concentration") == (4,)
    assert totals(niche("magus", "magus", choices={"free_skill": "ride"}), "skill.ride") == (4,)
    mental = niche("magus", choices={"free_skill": "bluff"})
    assert totals(mental, "skill.bluff") == (0,)
    assert "physical skill" in errors(mental)[0]


def test_own_skills_and_a_changed_ability_keep_the_kind_of_rank():
    own = [{"name": "Intimidate", "ability": "strength"}, {"name": "Sailing", "ability": "endurance"}]
    sheet = niche({"skills": {"intimidate": 1, "Sailing": 1}}, scores={"strength": 12}, skills=own)
    assert totals(sheet, "skill.intimidate", "skill.sailing") == (4, 3)
    assert not errors(sheet)


def test_feat_slots():
    sheet = niche(level=10)
    assert [asked(sheet, level, "Feats").slots for level in range(1, 11)] == [3, 1, 1, 2, 2, 1, 2, 1, 1, 3]
    assert asked(niche({"extra_feat_slots": 2}), 1, "Feats").slots == 5
    for heritage in ("human", "beastkin", "lizardfolk"):
        assert asked(niche(choices={"heritage": heritage}), 1, "Feats").slots == 4


def test_feats_past_their_slots_count_but_a_repeated_one_counts_once():
    sheet = niche({"feats": ["steel-mind"]}, {"feats": ["steel-mind", "great-fortitude"]})
    assert totals(sheet, "save.mental", "save.resilience") == (2, 2)
    assert len(errors(sheet)) == 2
    assert [(pool.name, pool.size) for pool in sheet.pools] == [("Steel Mind", 1), ("Great Fortitude", 1)]


@pytest.mark.parametrize(
    ("perks", "legal"),
    [
        (["steel-body", "undaunted", "Anything"], True),
        (["steel-body", "canny-defense"], False),
        (["undaunted", "agile-strike", "martial-focus"], False),
        (["a", "b", "c", "d"], False),
        (["undaunted", "undaunted"], False),
    ],
)
def test_one_major_perk_and_two_minor(perks, legal):
    assert len(errors(niche(choices={"perks": perks}))) == (0 if legal else 1)


def test_at_most_two_drawbacks():
    assert not errors(niche(choices={"drawbacks": ["a", "b"]}))
    assert errors(niche(choices={"drawbacks": ["a", "b", "c"]}))


def test_a_choice_is_asked_only_when_it_applies():
    def keys(sheet):
        return {question.path[-1] for question in sheet.choices}

    always = {"heritage", "armor", "shield", "perks", "drawbacks"}
    assert keys(niche("fighter", "druid")) == always
    planned = niche("fighter", "sorcerer", "magus", level=1, choices={"heritage": "human", "shield": "buckler"})
    assert keys(planned) - always == {
        "heritage_ability",
        "casting_ability",
        "bloodline",
        "free_skill",
        "shield_proficient",
    }
    assert "Choose a bloodline." not in todos(planned)
