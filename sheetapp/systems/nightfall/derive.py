"""Working out a Nightfall sheet."""

from sheetapp.rules import building
from sheetapp.rules.checks import Damage
from sheetapp.rules.ledger import nonzero
from sheetapp.rules.sheet import Action, Tile
from sheetapp.rules.stats import Term
from sheetapp.systems.nightfall.judge import critical
from sheetapp.systems.nightfall.levels import add_feat_slots, ask_levels
from sheetapp.systems.nightfall.records import NightfallAttack, NightfallDraft, Weapon
from sheetapp.systems.nightfall.training import PROFICIENT, Training

_TEN = Term("Base", 10)
_OWN_WEAPON = Weapon()
_ATTACK_ABILITIES = {
    "melee": ("strength",),
    "finesse": ("strength", "dexterity"),
    "ranged": ("dexterity",),
    "thrown": ("dexterity", "strength"),
}
_ACTIONS = (
    Action("standard", "Standard", 1),
    Action("move", "Move", 1, paid_by="standard"),
    Action("minor", "Minor", 1, paid_by="standard"),
    Action("reaction", "Reaction", 1),
)


def compute(draft: NightfallDraft) -> None:
    increases, house = ask_levels(draft), "increase_points" in draft.rules.house_switches
    building.take_own_entries(draft)
    building.take_conditions(draft)
    building.add_abilities(draft, lambda key: [nonzero("Ability increases", increases.get(key, 0), house=house)])
    training = Training(draft)
    _add_saves(draft, training)
    ac = draft.stat("ac", "Armor class", _TEN, draft.modifier("dexterity"), training.half, signed=False)
    draft.vitals.append(draft.offer(ac, "attack", defends=True, rolls=False, against=("roll",)))
    draft.tiles.append(Tile("AC", ac.id))
    building.add_typed_hit_points(draft)
    draft.tiles.append(Tile("Initiative", draft.offer(training.check("initiative", "Initiative", "dexterity"))))
    _add_speed(draft)
    _add_attacks(draft, training)
    add_feat_slots(draft)
    draft.section("Combat", ["attack.melee", "attack.ranged", "attacks", "feat_slots"])
    _add_magic(draft, training)
    building.add_skills(draft, training.check)
    building.add_plain_checks(draft, training.check)
    training.ask()
    draft.actions += _ACTIONS


def _add_saves(draft: NightfallDraft, training: Training) -> None:
    for key, save in draft.rules.saves.items():
        stat = training.check(f"save.{key}", f"{save.name} save", save.abilities[0])
        abilities = tuple(dict.fromkeys((*save.abilities, *draft.rules.abilities)))
        draft.vitals.append(draft.offer(stat, "save", defends=True, against=("fixed",), abilities=abilities))
        draft.tiles.append(Tile(save.name, stat.id, major=True))


def _add_speed(draft: NightfallDraft) -> None:
    typed = draft.character.choices.speed
    draft.ask("speed", "Type your speed." if typed is None else "")
    draft.at_least(draft.stat("speed", "Speed", nonzero("Typed", typed or 0), signed=False), 0)
    draft.tiles.append(Tile("Speed", "speed"))


def _add_attacks(draft: NightfallDraft, training: Training) -> None:
    for group, other in (("melee", "finesse"), ("ranged", "thrown")):
        stat = training.roll(f"attack.{group}", f"{group.title()} attack", _ATTACK_ABILITIES[group][0])
        draft.offer(stat, "attack", against=("fixed",), abilities=_ATTACK_ABILITIES[other])

    def weapon_of(attack: NightfallAttack) -> Weapon:
        return draft.rules.weapons.get(attack.weapon, _OWN_WEAPON)

    for key, name, attack in building.named_attacks(draft.character.attacks, lambda attack: weapon_of(attack).name):
        use = attack.use or weapon_of(attack).use
        stat_id = f"attack.{'ranged' if use in ('ranged', 'thrown') else 'melee'}.{key}"
        proficient = attack.proficient or stat_id in draft.character.choices.proficient
        stat = training.roll(stat_id, name, draft.best(*_ATTACK_ABILITIES[use]), PROFICIENT if proficient else None)
        bonus = draft.stat(f"damage.{key}", f"{name} damage bonus", draft.modifier(attack.damage_ability or "strength"))
        damage = None
        if dice := building.dice_or_none(attack.dice.strip() or weapon_of(attack).dice):
            most = critical(dice.plus(bonus.total))
            damage = Damage(dice.plus(bonus.total), most, note=f"20: {most} damage")
        draft.attacks.append(draft.offer(stat, "attack", against=("fixed",), damage=damage))

    classes = draft.rules.classes
    martials = {key: held for key, held in draft.class_levels.items() if classes[key].kind == "martial"}
    extra = None
    if martials:
        best = max(martials, key=martials.__getitem__)
        extra = nonzero(f"{classes[best].name} {martials[best]}", (martials[best] - 1) // 4, house=classes[best].house)
    draft.stat("attacks", "Attacks per action", Term("Base", 1), extra, signed=False)


def _add_magic(draft: NightfallDraft, training: Training) -> None:
    def add_dc(key: str, name: str, ability: str) -> str:
        terms = (_TEN, draft.modifier(ability), training.half)
        stat = draft.stat(f"spell_dc.{key}", name, *terms, signed=False, ability=ability)
        return draft.offer(stat, "save", rolls=False, against=("roll",))

    listed, abilities = [], []
    for key, held in draft.class_levels.items():
        taken = draft.rules.classes[key]
        if taken.kind == "caster":
            abilities.append(taken.casting_ability)
            attack = training.roll(f"attack.spell.{key}", f"{taken.name} spell attack", taken.casting_ability)
            highest = Term(f"{taken.name} {held}", min(9, (held + 1) // 2), house=taken.house)
            listed += [
                draft.offer(attack, "attack", against=("fixed",)),
                add_dc(key, f"{taken.name} spell DC", taken.casting_ability),
                draft.stat(f"spell_level.{key}", f"{taken.name} spell level", highest, signed=False).id,
            ]
    if draft.creature:
        listed.append(add_dc("creature", "Save DC", draft.best("intelligence", "wisdom", "charisma")))

    casting = draft.best(*abilities) if abilities else "constitution"
    choice = tuple(key for key in dict.fromkeys((casting, "constitution")) if key in draft.rules.abilities)
    listed.append(draft.offer(training.check("concentration", "Concentration", casting), abilities=choice))
    if abilities:
        bodily = training.check("concentration.constitution", "Concentration (Con)", "constitution", "concentration")
        listed += [bodily.id, draft.offer(training.check("dispel", "Dispel", casting))]
    draft.section("Magic", listed)
