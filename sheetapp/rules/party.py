"""A GM's party: the players' files, the GM's creatures and the state of the fight."""

from typing import Annotated, Any

from sheetapp.rules.character import Dice, Note, Play
from sheetapp.rules.creature import Creature
from sheetapp.rules.schema import Ask, Record

MAX_MEMBERS = 500

Round = Annotated[int, Ask(low=0, high=999_999)]


class Affliction(Record, frozen=True):
    condition: str = ""
    until: Round = 0
    """It ends with the sufferer's turn in this round; 0 if it lasts."""


class Ongoing(Record, frozen=True):
    """An effect that hurts on each of the sufferer's turns until a save ends it."""

    name: str = ""
    damage: Dice = ""
    save: str = ""
    """The id of the stat that ends it."""
    number: int = 10
    """The save's DC, or where saves are opposed, the bonus of the save attack."""
    damaged_in: Round = 0
    saved_in: Round = 0
    """The last rounds in which its damage was taken and its save rolled."""


class Combatant(Record, frozen=True):
    """A member or a creature in the fight, with the encounter's own copy of its hit points and conditions."""

    source: str = ""
    """A member's file."""
    creature: str = ""
    """A creature's id."""
    initiative: int | None = None
    play: Play = Play()
    conditions: tuple[Affliction, ...] = ()
    ongoing: tuple[Ongoing, ...] = ()
    actions: Annotated[dict[str, int], Ask(low=0)] = {}
    """How many of each action were spent since its turn began."""

    @property
    def key(self) -> str:
        return self.source or self.creature


class Encounter(Record, frozen=True):
    round: Round = 0
    """0 until the fight starts."""
    turn: Annotated[int, Ask(low=0)] = 0
    combatants: tuple[Combatant, ...] = ()


class Party(Record, frozen=True):
    name: str = ""
    members: tuple[str, ...] = ()
    """Paths of character files: absolute here, relative in the party's file."""
    creatures: tuple[Creature, ...] = ()
    notes: Note = ""
    house_rules: dict[str, Any] = {}
    """A game's id to its house rules."""
    encounter: Encounter = Encounter()

    @property
    def title(self) -> str:
        return " ".join(self.name.split()) or "Unnamed party"

    def rules_for(self, system: str) -> dict[str, Any]:
        house = self.house_rules.get(system)
        return house if isinstance(house, dict) else {}
