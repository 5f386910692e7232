"""The order in which a Niche D20 sheet is worked out."""

from collections.abc import Mapping
from functools import partial

from sheetapp.rules import building
from sheetapp.rules.ledger import nonzero
from sheetapp.rules.sheet import Tile
from sheetapp.rules.stats import Stat, Term
from sheetapp.systems.niche import body, choices, classes
from sheetapp.systems.niche.attacks import add_attacks
from sheetapp.systems.niche.points import Points, feat_slots, spend_points
from sheetapp.systems.niche.rulebook import Heritage, NicheDraft
from sheetapp.systems.niche.saves import add_saves
from sheetapp.systems.niche.stand_ins import Modifiers, ability_of, grant_added_abilities

_TRAINED = Term("Trained", 2)
_HP_HELP = "Leave it empty for half the hit die + 1, or type your roll. Endurance is added either way."


def compute(draft: NicheDraft) -> None:
    heritage = choices.take_heritage(draft)
    points = _take_answers(draft, heritage)
    resting = _add_abilities(draft, heritage, points)
    building.take_conditions(draft)
    modifiers = _add_abilities(draft, heritage, points) if draft.character.conditions else resting

    worn = body.wear(draft)
    body.grant_size(draft, heritage)
    grant_added_abilities(draft, worn.hindrance)
    add_saves(draft, modifiers, points.saves, worn)
    classes.add_hit_points(draft, modifiers)
    classes.add_base_attack_bonus(draft)
    body.add_armor_checks(draft, modifiers, heritage, worn)
    body.add_turn(draft, modifiers)
    body.add_speed(draft, heritage, worn)
    add_attacks(draft, modifiers, worn)
    casting = classes.add_casting(draft, modifiers)
    classes.add_special_save_attacks(draft, modifiers)
    classes.add_pools(draft, resting)

    draft.tiles += [
        Tile("AC", "ac", (("Touch", "ac.touch"), ("Flat", "ac.flat_footed"))),
        Tile("HP", "hp"),
        Tile("Initiative", "initiative"),
        Tile("Speed", "speed"),
    ]
    draft.vitals.append("ac")
    draft.section("Combat", ["attack.melee", "attack.ranged", "bab", "action_points", "reactions", "death_threshold"])
    draft.section("Save attacks", [*(key for key in draft.checks if key.startswith("save_attack.")), "maneuver"])
    draft.section("Casting", casting)
    _add_checks(draft, modifiers, points.ranks, worn)


def _take_answers(draft: NicheDraft, heritage: Heritage) -> Points:
    choices.ask_class_choices(draft)
    choices.ask_worn(draft)
    choices.take_perks(draft)
    choices.take_drawbacks(draft)
    building.ask_classes(draft)
    points = spend_points(draft, heritage)
    building.ask_feats(draft, partial(feat_slots, draft, heritage))
    draft.ask_each_level("extra_feat_slots")
    draft.ask_each_level("hp", label="Hit die roll", help=_HP_HELP)
    building.take_own_entries(draft)
    return points


def _add_abilities(draft: NicheDraft, heritage: Heritage, points: Points) -> Modifiers:
    def increases(ability: str) -> tuple[Term | None, ...]:
        inherited = nonzero(heritage.name, choices.heritage_change(draft, heritage, ability), house=heritage.house)
        return inherited, nonzero("Ability points", points.abilities.get(ability, 0))

    helpless = draft.flagged("helpless")
    building.add_abilities(draft, increases, {"agility": helpless.name} if helpless else None)
    return Modifiers(draft)


def _add_checks(draft: NicheDraft, modifiers: Modifiers, ranks: Mapping[str, int], worn: body.Worn) -> None:
    def skill(stat_id: str, name: str, usual: str) -> Stat:
        held, modifier = ranks.get(stat_id.removeprefix("skill."), 0), modifiers.term(stat_id, usual)
        ability = ability_of(modifier)
        penalty = worn.penalty if ability in ("strength", "agility") else None
        terms = (nonzero("Ranks", held), modifier, _TRAINED if held else None, penalty)
        return draft.stat(stat_id, name, *terms, ability=ability)

    def plain(stat_id: str, name: str, usual: str) -> Stat:
        modifier = modifiers.term(stat_id, usual)
        return draft.stat(stat_id, name, modifier, ability=ability_of(modifier))

    building.add_skills(draft, skill)
    building.add_plain_checks(draft, plain)
