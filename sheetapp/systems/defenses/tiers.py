"""Evasion, Grit, Mettle and Tenacity: what their three tiers do for a save and a defense."""

from typing import NamedTuple

from sheetapp.rules.checks import EffectKind, Guard, Suffers
from sheetapp.rules.stats import Term
from sheetapp.systems.defenses.records import DefensesDraft, Feat

_DEFENSE_BONUS = {"basic": 2, "improved": 5, "perfect": 10}


class Family(NamedTuple):
    guard: Guard | None
    terms: tuple[Term, ...]
    """Each tier's bonus to the defense. At most the highest counts."""


def family_of(draft: DefensesDraft, category: str) -> Family:
    held = [feat for feat in draft.traits if isinstance(feat, Feat) and feat.guards == category]
    if not held:
        return Family(None, ())
    switches = draft.rules.switches
    best, *lower = sorted(held, key=lambda feat: -_DEFENSE_BONUS[feat.tier])
    blockers = [key for key in draft.conditions if key in draft.rules.saves[category].blocked_by]
    if best.tier == "perfect" and switches.perfect_ignores_blocking:
        blockers = []
    blocked = ", ".join(draft.rules.conditions[key].name.lower() for key in blockers)

    bonus = _bonus(best)
    if blocked and not switches.blocked_keeps_defense:
        bonus = bonus.dropped(f"{blocked}, by a house rule")
    terms = (bonus, *(_bonus(feat).dropped(f"{best.name} replaces it") for feat in lower))
    if blocked:
        return Family(Guard(best.name, off=f"{best.name} is off: {blocked}."), terms)
    failed: dict[EffectKind, Suffers] = {}
    if best.tier == "improved":
        failed = {"half": "half", "partial": "partial", "negates": "none" if switches.improved_negates else "full"}
    return Family(Guard(best.name, {"half": "none", "partial": "none"}, failed, immune=best.tier == "perfect"), terms)


def _bonus(feat: Feat) -> Term:
    return Term(feat.name, _DEFENSE_BONUS[feat.tier], house=feat.house)
