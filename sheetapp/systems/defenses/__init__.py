"""Defenses: four categories, each with a save to roll and a defense to be rolled against."""

from sheetapp.bundled import read_toml
from sheetapp.rules.system import RuleSystem
from sheetapp.systems.defenses.derive import compute
from sheetapp.systems.defenses.judge import judge
from sheetapp.systems.defenses.records import DefensesCharacter, DefensesRulebook

_CATEGORIES = ("fortitude", "reflex", "will", "determination")

SYSTEM = RuleSystem(
    blank=DefensesCharacter(system="defenses"),
    title="Defenses",
    max_level=20,
    empty_rulebook=DefensesRulebook(),
    tables=lambda: read_toml("rulebooks", "defenses.toml"),
    compute=compute,
    judge=judge,
    array=(16, 15, 14, 14, 13, 12, 10, 10),
    creature_numbers={
        "hp": "Hit points",
        **{f"{kind}.{key}": f"{key.title()} {kind}" for key in _CATEGORIES for kind in ("save", "defense")},
        "initiative": "Initiative",
        "attack.creature": "Attack",
    },
)
