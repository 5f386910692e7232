"""A character: the player's answers and the state of play. Nothing here is derived."""

from typing import Annotated, Any, Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from sheetapp.rules import paths
from sheetapp.rules.schema import STATS, Ask, Path, Record, fields

DEFAULT_SCORE = 10
MAX_SCORE = 99
MAX_HIT_POINTS = 9_999_999

AbilityId = Annotated[str, Ask(table="abilities", blank="The usual one")]
Note = Annotated[str, Ask(style="long")]
Dice = Annotated[str, Ask(style="dice", help="Dice, such as 2d6 or 1d8+1.")]
Scores = Annotated[dict[str, int], Ask(keys="abilities", low=0, high=MAX_SCORE)]
FromLevel = Annotated[int, Ask("From level", low=0, high=99)]
HitPoints = Annotated[int, Ask(low=0, high=MAX_HIT_POINTS)]


class Effect(Record, frozen=True):
    """A bonus or penalty that takes its label from whatever grants it."""

    to: Annotated[str, Ask("Applies to", table=STATS, style="targets")] = ""
    amount: Annotated[int, Ask(style="signed")] = 0
    type: Annotated[
        str, Ask(help="Of one type only the best bonus counts. Untyped, dodge and circumstance bonuses all add.")
    ] = ""
    when: Annotated[
        str, Ask("Only when", 'Makes it situational, such as "against fear": a tick box in the roller.')
    ] = ""

    @classmethod
    def fresh(cls) -> Self:
        return cls(amount=1)


class Bonus(Effect, frozen=True):
    label: str = ""
    from_level: FromLevel = 1
    enabled: Annotated[bool, Ask("Switched on")] = True


class Feature(Record, frozen=True):
    """The user's own feat, talent or class feature. Picked as a feat at some level, it starts at that level."""

    name: str = ""
    from_level: FromLevel = 1
    note: Note = ""
    bonuses: tuple[Effect, ...] = ()


class Spell(Record, frozen=True):
    name: str = ""
    level: Annotated[int, Ask(low=0, high=99)] = 0
    note: Note = ""


class Item(Record, frozen=True):
    name: str = ""
    quantity: Annotated[int, Ask(low=0, high=999_999)] = 1
    weight: Annotated[float, Ask("Weight each", low=0, high=999_999)] = 0
    equipped: Annotated[bool, Ask(help="Its bonuses count only while it is equipped.")] = True
    note: Note = ""
    bonuses: tuple[Effect, ...] = ()


class OwnSkill(Record, frozen=True):
    """A new skill, or under a known skill's name, another ability for it."""

    name: Annotated[str, Ask(help="A new skill, or the name of a known skill to change its ability.")] = ""
    ability: AbilityId = ""


class OwnPool(Record, frozen=True):
    name: str = ""
    size: Annotated[int, Ask("Uses per rest", low=0)] = 1


class Attack(Record, frozen=True):
    name: str = ""


class Money(Record, frozen=True):
    gold: Annotated[int, Ask(low=0, high=999_999_999)] = 0
    silver: Annotated[int, Ask(low=0, high=999_999_999)] = 0
    copper: Annotated[int, Ask(low=0, high=999_999_999)] = 0


class Play(Record, frozen=True):
    damage: HitPoints = 0
    temporary: HitPoints = 0
    spent: Annotated[dict[str, int], Ask(low=0)] = {}


class Choices(Record, frozen=True):
    """Answers that belong to no level. Each game adds its own."""

    point_buy: Annotated[int | None, Ask(low=0, high=999)] = None


class Level(Record, frozen=True):
    """One level's answers. Each game adds its own."""

    class_id: Annotated[str, Ask("Class", table="classes")] = field(default="", name="class")
    feats: Annotated[tuple[str, ...], Ask(table="feats", open=True)] = ()
    hp: Annotated[int | None, Ask("Hit points", "What this level adds.")] = None


class Character(Record, frozen=True):
    """Each game's subclass narrows `choices`, `levels` and `attacks` to its own records."""

    system: str = ""
    name: str = ""
    player: str = ""
    level: Annotated[int, Ask(low=-(10**15), high=10**15)] = 1  # each game checks its own range
    scores: Scores = {}
    choices: Choices = Choices()
    levels: tuple[Level, ...] = ()
    conditions: Annotated[tuple[str, ...], Ask(table="conditions")] = ()
    play: Play = Play()
    bonuses: tuple[Bonus, ...] = ()
    attacks: tuple[Attack, ...] = ()
    skills: tuple[OwnSkill, ...] = ()
    features: tuple[Feature, ...] = ()
    spells: tuple[Spell, ...] = ()
    pools: tuple[OwnPool, ...] = ()
    gear: tuple[Item, ...] = ()
    money: Money = Money()
    description: Note = ""
    notes: Note = ""
    house_rules: dict[str, Any] = {}
    """Kept as plain data, so that one bad entry is an error on the sheet rather than an unreadable file."""
    portrait: str = ""
    """A JPEG or PNG image in base 64."""

    @property
    def title(self) -> str:
        """The name on one line, never empty."""
        return " ".join(self.name.split()) or "Unnamed character"


C = TypeVar("C", bound=Character)


def item_type(character: Character, key: str) -> type[Any]:
    """The record that one of the character's lists holds in its game."""
    item = fields(type(character))[key].shape.item
    assert item
    return item.record


def answer(character: C, path: Path, value: Any) -> C:
    """The character with one answer changed. Empty levels at the end are dropped: they say nothing."""
    changed = paths.answer(character, path, value)
    if path[0] != "levels":
        return changed
    levels, blank = list(changed.levels), item_type(character, "levels")()
    while levels and levels[-1] == blank:
        levels.pop()
    return replace(changed, levels=tuple(levels))


def resting(character: C) -> C:
    """The character as paper and exports show it: no conditions, full hit points and full pools."""
    return replace(character, conditions=(), play=Play())
