"""Nightfall: every check is an ability modifier, half the level, and 4 more with proficiency."""

from sheetapp.bundled import read_toml
from sheetapp.rules.system import RuleSystem
from sheetapp.systems.nightfall.derive import compute
from sheetapp.systems.nightfall.judge import critical, judge
from sheetapp.systems.nightfall.records import NightfallCharacter, NightfallRulebook

SYSTEM = RuleSystem(
    blank=NightfallCharacter(system="nightfall"),
    title="Nightfall",
    max_level=20,
    empty_rulebook=NightfallRulebook(),
    tables=lambda: read_toml("rulebooks", "nightfall.toml"),
    compute=compute,
    judge=judge,
    array=(15, 14, 13, 12, 10, 8),
    creature_numbers={
        "hp": "Hit points",
        "save.fortitude": "Fortitude",
        "save.reflex": "Reflex",
        "save.will": "Will",
        "ac": "AC",
        "initiative": "Initiative",
        "attack.melee": "Melee attack",
        "attack.ranged": "Ranged attack",
        "spell_dc.creature": "Save DC",
    },
    extra_dice_stack=False,
    critical=critical,
)
