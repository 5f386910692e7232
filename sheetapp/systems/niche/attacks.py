"""Attack rolls, maneuvers and weapon damage."""

from msgspec.structs import replace

from sheetapp.rules.building import dice_or_none, named_attacks
from sheetapp.rules.checks import Damage
from sheetapp.rules.ledger import nonzero
from sheetapp.rules.stats import Stat, Term
from sheetapp.systems.niche.body import Worn
from sheetapp.systems.niche.character import NicheAttack
from sheetapp.systems.niche.rulebook import NicheDraft, Weapon, critical_text
from sheetapp.systems.niche.stand_ins import Modifiers, ability_of

_AT_RANGE = ("thrown", "bow", "crossbow")
_OWN_WEAPON = Weapon()


def add_attacks(draft: NicheDraft, modifiers: Modifiers, worn: Worn) -> None:
    bab = draft.term("bab")

    def roll(stat_id: str, name: str, ability: str, finesse: bool = False, enhancement: Term | None = None) -> Stat:
        modifier = modifiers.term(stat_id, ability, finesse)
        return draft.stat(stat_id, name, bab, modifier, enhancement, worn.penalty, ability=ability_of(modifier))

    draft.offer(roll("attack.melee", "Melee attack", "strength"), "attack", against=("roll", "fixed"))
    draft.offer(roll("attack.ranged", "Ranged attack", "agility"), "attack", against=("roll", "fixed"))
    draft.offer(roll("maneuver", "Maneuver", "strength"), "save", against=("roll", "fixed"))

    def weapon_of(attack: NicheAttack) -> Weapon:
        return draft.rules.weapons.get(attack.weapon, _OWN_WEAPON)

    for key, name, attack in named_attacks(draft.character.attacks, lambda attack: weapon_of(attack).name):
        weapon = weapon_of(attack)
        use = attack.use or weapon.use
        light = "light" in (use, weapon.use)
        finesse = light or weapon.finesse
        enhancement = nonzero("Enhancement", attack.enhancement, "enhancement")
        group, ability = ("ranged", "agility") if use in _AT_RANGE else ("melee", "strength")
        stat = roll(f"attack.{group}.{key}", name, ability, finesse, enhancement)

        strength = modifiers.term(f"damage.{key}", "strength", finesse)
        grip = nonzero("Two hands", max(0, strength.amount) // 2) if use == "two-handed" and not light else None
        terms = (None if use == "crossbow" else strength, grip, enhancement)
        bonus = draft.stat(f"damage.{key}", f"{name} damage bonus", *terms)
        threat, multiplier = attack.threat or weapon.threat, attack.multiplier or weapon.multiplier
        as_used = replace(weapon, dice=attack.dice.strip() or weapon.dice, threat=threat, multiplier=multiplier)
        draft.attacks.append(draft.offer(stat, "attack", against=("roll", "fixed"), damage=_damage(as_used, bonus)))


def _damage(weapon: Weapon, bonus: Stat) -> Damage | None:
    """A critical multiplies the dice and the enhancement bonus, and nothing else."""
    dice = dice_or_none(weapon.dice)
    if dice is None:
        return None
    enhancement = sum(term.amount for term in bonus.terms if term.counted and term.type == "enhancement")
    critical = dice.plus(enhancement).repeated(weapon.multiplier).plus(bonus.total - enhancement)
    return Damage(dice.plus(bonus.total), critical, weapon.threat, critical_text(weapon.threat, weapon.multiplier))
