"""Niche D20: both sides roll, and saves are built point by point."""

from sheetapp.bundled import read_toml
from sheetapp.rules.system import RuleSystem
from sheetapp.systems.niche.character import NicheCharacter
from sheetapp.systems.niche.derive import compute
from sheetapp.systems.niche.judge import judge
from sheetapp.systems.niche.rulebook import NicheRulebook

SYSTEM = RuleSystem(
    blank=NicheCharacter(system="niche"),
    title="Niche D20",
    max_level=40,
    empty_rulebook=NicheRulebook(),
    tables=lambda: read_toml("rulebooks", "niche.toml"),
    compute=compute,
    judge=judge,
    array=(16, 14, 13, 12, 10, 10),
    budgets=(10, 15, 20, 25),
    creature_numbers={
        "hp": "Hit points",
        "save.physical": "Physical",
        "save.mental": "Mental",
        "save.resilience": "Resilience",
        "ac": "AC",
        "initiative": "Initiative",
        "attack.melee": "Melee attack",
        "attack.ranged": "Ranged attack",
        "save_attack.creature": "Save attack",
    },
    creature_hit_dice=True,
    least_damage_note="nonlethal",
    critical=lambda dice: dice.repeated(2),
)
