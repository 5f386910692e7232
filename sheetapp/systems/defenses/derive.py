"""Working out a Defenses sheet."""

from collections.abc import Callable

from sheetapp.rules import building
from sheetapp.rules.checks import Damage
from sheetapp.rules.questions import Problem
from sheetapp.rules.sheet import Held, Tile
from sheetapp.rules.stats import Stat, Term, modifier_of
from sheetapp.systems.defenses.records import DefensesDraft, Track
from sheetapp.systems.defenses.tiers import family_of

_BASE_AT: dict[Track, Callable[[int], int]] = {
    "good": lambda levels: 2 + levels // 2,
    "medium": lambda levels: (2 * levels + 6) // 5,
    "poor": lambda levels: levels // 3,
    "steady": lambda levels: (3 * levels + 4) // 5,
}
_DEFENSE_START = Term("Starting defense", 10)


def compute(draft: DefensesDraft) -> None:
    armor = _wear_armor(draft)
    building.ask_classes(draft)
    building.ask_feats(draft, lambda level: None)
    building.take_own_entries(draft)
    building.take_conditions(draft)
    building.add_abilities(draft)
    for key in draft.rules.saves:
        _add_category(draft, key, armor.get(key))
    building.add_typed_hit_points(draft)

    def check(stat_id: str, name: str, ability: str) -> Stat:
        half = Term("Half the level", draft.level // 2)
        return draft.stat(stat_id, name, half, draft.modifier(ability), ability=ability)

    draft.tiles.append(Tile("Initiative", draft.offer(check("initiative", "Initiative", "dexterity"))))
    _add_attacks(draft, check)
    building.add_skills(draft, check)
    building.add_plain_checks(draft, check)


def _wear_armor(draft: DefensesDraft) -> dict[str, Term]:
    """The armor's bonus to each category that has one."""
    armor, saves = draft.character.choices.armor, draft.rules.saves
    keys = ("primary", "secondary", "proficient") if armor.primary or armor.secondary else ("primary", "secondary")
    for key in keys:
        other = {"primary": armor.secondary, "secondary": armor.primary}.get(key)
        details = {"refusals": {other: "Armor guards two different categories."}} if other else {}
        draft.choices.append(draft.question(armor, ("choices", "armor", key), **details))

    label = "Armor" if armor.proficient else "Armor, not proficient"
    bonuses = {armor.primary: 6 if armor.proficient else 3}
    if armor.secondary != armor.primary:
        bonuses[armor.secondary] = 3 if armor.proficient else 0
    elif armor.primary:
        message = "Armor guards two different categories, so this secondary one is not counted."
        draft.report(Problem("error", message, path=("choices", "armor", "secondary")))
    terms = {key: Term(label, amount, type="armor") for key, amount in bonuses.items() if key in saves}
    if terms:
        note = ", ".join(f"{saves[key].name} {term.amount:+d}" for key, term in terms.items())
        draft.held.append(Held(label, note, "Armor"))
    return terms


def _add_category(draft: DefensesDraft, key: str, armor: Term | None) -> None:
    category, family = draft.rules.saves[key], family_of(draft, key)
    ability = draft.best(*category.abilities)
    bases = []
    for class_id, levels in draft.class_levels.items():
        taken = draft.rules.classes[class_id]
        track = getattr(taken, key)
        bases.append(Term(f"{taken.name} {levels}, {track}", _BASE_AT[track](levels), house=taken.house))
    if draft.creature:
        # A GM who types only the save or only the defense gets the other to match.
        numbers = draft.creature.numbers
        modifier = modifier_of(max(draft.base_scores.scores[it] for it in category.abilities))
        if f"save.{key}" in numbers:
            bases.append(Term("From the typed save", numbers[f"save.{key}"] - modifier))
        elif f"defense.{key}" in numbers:
            extras = _DEFENSE_START.amount + max((term.amount for term in family.terms), default=0)
            bases.append(Term("From the typed defense", numbers[f"defense.{key}"] - extras - modifier))
    draft.stat(f"base.{key}", f"Base {category.name}", *bases)

    shared = (draft.term(f"base.{key}", "Base"), armor, draft.modifier(ability))
    save = draft.stat(f"save.{key}", f"{category.name} save", *shared, ability=ability)
    terms = (_DEFENSE_START, *shared, *family.terms)
    defense = draft.stat(f"defense.{key}", f"{category.name} defense", *terms, signed=False, ability=ability)
    draft.offer(save, "save", defends=True, against=("fixed",), guard=family.guard)
    draft.offer(defense, "attack", defends=True, rolls=False, against=("roll",))
    draft.tiles.append(Tile(category.name, save.id, (("Defense", defense.id),), major=True))
    draft.vitals += [save.id, defense.id]


def _add_attacks(draft: DefensesDraft, check: Callable[[str, str, str], Stat]) -> None:
    if draft.creature:
        stat = check("attack.creature", "Attack", "strength")
        draft.section("Combat", [draft.offer(stat, "attack", against=("fixed",))])
    for key, name, attack in building.named_attacks(draft.character.attacks, lambda attack: ""):
        group, usual = ("ranged", "dexterity") if attack.ranged else ("melee", "strength")
        stat = check(f"attack.{group}.{key}", name, attack.ability or usual)
        modifier = draft.modifier(attack.damage_ability) if attack.damage_ability else None
        bonus = draft.stat(f"damage.{key}", f"{name} damage bonus", modifier).total
        dice = building.dice_or_none(attack.dice)
        damage = Damage(dice.plus(bonus), dice.plus(bonus)) if dice else None
        draft.attacks.append(draft.offer(stat, "attack", against=("fixed",), damage=damage))
