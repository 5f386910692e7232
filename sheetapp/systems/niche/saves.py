"""The three saves, each with a total for both of its abilities."""

from collections.abc import Mapping

from msgspec.structs import replace

from sheetapp.rules.checks import Guard
from sheetapp.rules.sheet import Tile
from sheetapp.rules.stats import Stat, Term
from sheetapp.systems.niche.body import AGAINST_MANEUVERS, Worn
from sheetapp.systems.niche.points import save_cap
from sheetapp.systems.niche.rulebook import NicheDraft
from sheetapp.systems.niche.stand_ins import Modifiers, ability_of


def add_saves(draft: NicheDraft, modifiers: Modifiers, points: Mapping[str, int], worn: Worn) -> None:
    for key, save in draft.rules.saves.items():
        physical = key == "physical"
        draft.stat(f"base.{key}", f"Base {save.name} save", _base(draft, key, points))
        base, forced, parts = draft.term(f"base.{key}", "Base"), [], []
        for ability in save.abilities:
            stat_id, short = f"save.{key}.{ability}", draft.rules.abilities[ability].short
            modifier = modifiers.term(stat_id, ability)
            terms = (base, modifier, worn.penalty if physical else None)
            forced.append(draft.stat(stat_id, f"{save.name} ({short})", *terms, ability=ability_of(modifier)))
            parts.append((short, stat_id))
        best = max(forced, key=lambda stat: stat.total)
        stat = draft.put(replace(best, id=f"save.{key}", name=f"{save.name} save"))
        if physical:
            _offer_agility_against_maneuvers(draft, *forced)
        guard = _evasion(draft, worn) if physical else None
        draft.offer(
            stat, "save", defends=True, against=("roll", "fixed"), abilities=save.abilities, may_yield=True, guard=guard
        )
        draft.tiles.append(Tile(save.name, stat.id, tuple(parts), major=True))
        draft.vitals.append(stat.id)


def _base(draft: NicheDraft, key: str, points: Mapping[str, int]) -> Term | None:
    if not draft.creature:
        house = any(switch.endswith("_save_points") for switch in draft.rules.house_switches)
        return Term("Save points", points.get(key, 0), house=house)
    if hit_dice := draft.creature.hit_dice:
        bad = key == draft.creature.bad_save
        return Term("Bad save", 1 + hit_dice // 2) if bad else Term("Good save", save_cap(hit_dice))
    return None


def _offer_agility_against_maneuvers(draft: NicheDraft, strength: Stat, agility: Stat) -> None:
    """Whole totals are compared, since some penalties fall only on saves made with Agility."""
    perk = draft.flagged("agile-maneuvers")
    if perk and agility.total > strength.total:
        gain = Term(f"Agility ({perk.name})", agility.total - strength.total, house=perk.house)
        draft.amend(strength, draft.only(AGAINST_MANEUVERS, gain))


def _evasion(draft: NicheDraft, worn: Worn) -> Guard | None:
    improved, basic = draft.flagged("improved-evasion"), draft.flagged("evasion")
    best = improved or basic
    if best is None:
        return None
    if helpless := draft.flagged("helpless"):
        return Guard(best.name, forced="agility", off=f"{best.name} is off: {helpless.name.lower()}.")
    if improved and not worn.heavy:
        return Guard(best.name, {"half": "none"}, {"half": "half"}, forced="agility")
    off = f"{improved.name} is off: heavy armor." if improved else ""
    return Guard(basic.name if basic else "Evasion", {"half": "none"}, forced="agility", off=off)
