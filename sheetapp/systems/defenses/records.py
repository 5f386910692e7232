"""What a Defenses player answers, and the shapes of the game's tables and switches."""

from collections.abc import Mapping
from typing import Annotated, Literal

from sheetapp.rules.character import Attack, Character, Choices, Dice
from sheetapp.rules.draft import Draft
from sheetapp.rules.rulebook import FIXED, POINT_BUY, ConditionIds, Entry, Rulebook, Save, Switches, Trait
from sheetapp.rules.schema import Ask, Record

Track = Literal["good", "medium", "poor", "steady"]
TrackAnswer = Annotated[
    Track, Ask(help="The base at levels 1 and 20: good 2, 12; medium 1, 9; poor 0, 6; steady 1, 12.")
]


class Armor(Record, frozen=True):
    primary: Annotated[str, Ask("Armor, primary", "+6 to this category's save and defense.", table="saves")] = ""
    secondary: Annotated[str, Ask("Armor, secondary", "+3 to a different category.", table="saves")] = ""
    proficient: Annotated[
        bool, Ask("Proficient with the armor", "If not, the primary category gets +3 and the secondary nothing.")
    ] = True


class DefensesChoices(Choices, frozen=True):
    armor: Armor = Armor()


class DefensesAttack(Attack, frozen=True):
    ranged: bool = False
    ability: Annotated[
        str, Ask(help="Added to half your level.", table="abilities", blank="Strength, or Dexterity if ranged")
    ] = ""
    dice: Dice = ""
    damage_ability: Annotated[str, Ask(help="Its modifier adds to the dice.", table="abilities")] = ""


class DefensesCharacter(Character, frozen=True):
    choices: DefensesChoices = DefensesChoices()
    attacks: tuple[DefensesAttack, ...] = ()


class DefensesSwitches(Switches, frozen=True):
    point_buy: Annotated[int, POINT_BUY] = 32
    improved_negates: Annotated[
        bool,
        Ask('Improved tiers stop "save negates"', "If off, an improved tier softens only half and partial effects."),
    ] = True
    perfect_ignores_blocking: Annotated[
        bool, Ask("Perfect tiers work while blocked", "If off, conditions such as prone stop the perfect tier too.")
    ] = True
    blocked_keeps_defense: Annotated[
        bool, Ask("Blocked tiers keep their defense bonus", "If off, a blocking condition also takes that bonus away.")
    ] = True


class Category(Save, frozen=True):
    blocked_by: ConditionIds = ()
    """The conditions that stop its family of feats."""


class DefensesClass(Entry, frozen=True):
    fortitude: TrackAnswer = "poor"
    reflex: TrackAnswer = "poor"
    will: TrackAnswer = "poor"
    determination: TrackAnswer = "poor"

    def describe(self) -> str:
        tracks = (f"{key.title()} {getattr(self, key)}" for key in ("fortitude", "reflex", "will", "determination"))
        return f"{', '.join(tracks)}. {self.note}".strip()


class Feat(Trait, frozen=True):
    guards: Annotated[str, Ask(help="For a tier such as Evasion: the category that it works on.", table="saves")] = ""
    tier: Annotated[Literal["basic", "improved", "perfect"], Ask(help="Used only if it guards a category.")] = "basic"


class DefensesRulebook(Rulebook, frozen=True):
    switches: DefensesSwitches = DefensesSwitches()
    saves: Annotated[Mapping[str, Category], FIXED] = {}
    classes: Mapping[str, DefensesClass] = {}
    feats: Mapping[str, Feat] = {}


DefensesDraft = Draft[DefensesCharacter, DefensesRulebook]
