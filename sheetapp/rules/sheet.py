"""A derived sheet: everything that the window, the printer and the command line draw."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from sheetapp.rules.character import Character, resting
from sheetapp.rules.checks import Check
from sheetapp.rules.creature import Creature
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.questions import Problem, Question
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.scores import BaseScores
from sheetapp.rules.stats import Stat

if TYPE_CHECKING:
    from sheetapp.rules.system import RuleSystem


class Tile(Struct, frozen=True):
    """One of the few numbers that a player needs most, with related ones under it."""

    label: str
    stat: str
    parts: tuple[tuple[str, str], ...] = ()
    """Short labels and stat ids."""
    major: bool = False


class StatList(Struct, frozen=True):
    title: str
    stats: tuple[str, ...]


class LevelRow(Struct, frozen=True):
    """One level's questions. Every row of a sheet asks the same kinds, in the same order."""

    level: int
    planned: bool
    questions: tuple[Question, ...]


class Held(Struct, frozen=True):
    """Something that the character has: a feat, a perk, a heritage, a feature or a worn item."""

    name: str
    note: str = ""
    kind: str = ""


class Pool(Struct, frozen=True):
    id: str
    name: str
    size: int
    stat: str = ""
    """The stat that explains the size, if any does."""


class Action(Struct, frozen=True):
    """Something to spend in a turn."""

    id: str
    name: str
    count: int
    paid_by: str = ""
    """The action that may be traded for this one."""


class Sheet(Struct, frozen=True):
    system: "RuleSystem[Any, Any]"
    character: Character
    rulebook: Rulebook
    lexicon: Lexicon
    summary: str
    """Origin and classes, such as "Mountain Dwarf · Fighter 4, Magus 1"."""
    stats: Mapping[str, Stat]
    checks: Mapping[str, Check]
    problems: tuple[Problem, ...]
    base_scores: BaseScores
    choices: tuple[Question, ...]
    levels: tuple[LevelRow, ...]
    tiles: tuple[Tile, ...]
    lists: tuple[StatList, ...]
    attacks: tuple[str, ...]
    """The stat ids of the character's own attacks. Their checks carry the damage."""
    vitals: tuple[str, ...]
    """The saves and defenses that a GM's grid shows."""
    held: tuple[Held, ...]
    pools: tuple[Pool, ...]
    conditions: tuple[str, ...]
    """The conditions in force, implied ones included."""
    extra_dice: tuple[int, ...]
    """What each trait in force adds to every d20 roll."""
    actions: tuple[Action, ...]
    rest_heals: int | None
    """None if a long rest heals everything."""
    creature: Creature | None = None

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")

    @property
    def hit_points(self) -> int:
        """The current ones, without temporary points."""
        return self.stats["hp"].total - self.character.play.damage

    def at_rest(self, level: int | None = None) -> "Sheet":
        """As paper and exports show it. A creature has no other levels."""
        if self.creature:
            return self.system.derive(resting(self.character), creature=self.creature)
        return self.system.at_level(resting(self.character), level)

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.system.title, self.summary, self.rulebook.house_name)))
