"""A game's tables and switches. Each game narrows the entries and adds tables of its own."""

from collections.abc import Mapping
from typing import Annotated

from sheetapp.rules.character import Effect, Note
from sheetapp.rules.schema import Ask, Record

ConditionIds = Annotated[tuple[str, ...], Ask(table="conditions")]
FIXED = Ask(style="hidden")
"""Marks a table that house rules cannot change."""
POINT_BUY = Ask("Point-buy budget", "The points that a character who buys scores may spend.", low=0, high=999)


class Entry(Record, frozen=True):
    name: str = ""
    note: Note = ""
    aliases: Annotated[tuple[str, ...], Ask(style="hidden")] = ()
    house: Annotated[bool, Ask(style="derived")] = False

    def describe(self) -> str:
        """What the entry does, in a line, for pickers."""
        return self.note

    def missing(self) -> str:
        """What a house entry must still be given before it can work; empty if nothing."""
        return ""


class Ability(Entry, frozen=True):
    @property
    def short(self) -> str:
        return self.name[:3]


class Save(Entry, frozen=True):
    abilities: Annotated[tuple[str, ...], Ask(table="abilities")] = ()


class Skill(Entry, frozen=True):
    ability: Annotated[str, Ask(table="abilities")] = ""

    def missing(self) -> str:
        return "" if self.ability else "an ability"


class Trait(Entry, frozen=True):
    """A feat, perk, heritage or condition: a closed set of effects, and flags that the game's code interprets."""

    bonuses: tuple[Effect, ...] = ()
    extra_dice: Annotated[
        int, Ask(help="On every d20 roll: above 0 keeps the best die, below 0 the worst.", low=-10, high=10)
    ] = 0
    daily_uses: Annotated[int, Ask(help="Shown as a pool that a rest refills.", low=0, high=99)] = 0
    ignores: Annotated[ConditionIds, Ask("Cancels conditions", table="conditions")] = ()
    flags: Annotated[tuple[str, ...], Ask("Special rules", table="flags")] = ()

    def describe(self) -> str:
        effects = (f"{effect.amount:+d} to {effect.to} {effect.when}".strip() for effect in self.bonuses)
        return self.note or "; ".join(effects)

    def missing(self) -> str:
        return "" if all(effect.to for effect in self.bonuses) else "a stat for each bonus to apply to"


class Condition(Trait, frozen=True):
    implies: Annotated[ConditionIds, Ask("Brings with it", table="conditions")] = ()


class Switches(Record, frozen=True):
    point_buy: Annotated[int, POINT_BUY] = 20

    def __hash__(self) -> int:
        """Odds are cached by switches, and the inherited `unknown` dictionary has no hash."""
        return hash(repr(self))


class Rulebook(Record, frozen=True):
    switches: Switches = Switches()
    abilities: Annotated[Mapping[str, Ability], FIXED] = {}
    saves: Annotated[Mapping[str, Save], FIXED] = {}
    flags: Annotated[Mapping[str, Entry], FIXED] = {}
    classes: Mapping[str, Entry] = {}
    skills: Mapping[str, Skill] = {}
    feats: Mapping[str, Trait] = {}
    conditions: Mapping[str, Condition] = {}
    house_name: Annotated[str, Ask(style="derived")] = ""
    """What the house rules are called; empty if there are none."""
    house_switches: Annotated[tuple[str, ...], Ask(style="derived")] = ()
    house_faults: Annotated[tuple[str, ...], Ask(style="derived")] = ()
