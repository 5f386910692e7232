"""One side of a roll: a character's check as it stands for this roll, or a typed number."""

from msgspec import Struct
from msgspec.structs import replace

from sheetapp.dice.d20 import MAX_EXTRA_DICE
from sheetapp.errors import InputError
from sheetapp.rules.checks import Check, Opposition, damage_id
from sheetapp.rules.names import nearest, quoted
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.stats import Stat, Term


class Stance(Struct, frozen=True):
    """What a side decides at the moment of rolling."""

    ability: str = ""
    """Empty for the usual or best one."""
    forced: bool = False
    """The effect names the ability, rather than the player."""
    modifier: int = 0
    extra: int = 0
    situations: frozenset[str] = frozenset()


class Side(Struct, frozen=True):
    name: str
    stat: Stat
    rolls: bool
    extra: int
    sheet: Sheet | None = None
    check: Check | None = None
    forced: str = ""
    """The ability that the effect forces."""


PLAIN = Stance()


def side_of(sheet: Sheet, stat_id: str, stance: Stance = PLAIN) -> Side:
    """Raises InputError for a stat that cannot be rolled or an ability that it cannot use."""
    if stance.situations:
        sheet = sheet.system.derive(sheet.character, stance.situations, creature=sheet.creature)
    stat_id, stance = as_check(sheet, stat_id, stance)
    if stat_id not in sheet.checks:
        raise InputError(f"{quoted(stat_id)} is not something to roll.{nearest(stat_id, sheet.checks)}")
    check = sheet.checks[stat_id]
    stat = _with_ability(sheet, check, stance.ability) if stance.ability else sheet.stats[stat_id]
    extra = _net_extra(sheet, stance.extra, sheet.extra_dice) if check.rolls else 0
    forced = stance.ability if stance.forced else ""
    return Side(sheet.character.title, _modified(stat, stance), check.rolls, extra, sheet, check, forced)


def as_check(sheet: Sheet, stat_id: str, stance: Stance = PLAIN) -> tuple[str, Stance]:
    """A forced total, such as `save.physical.strength`, is rolled as its save with that ability forced."""
    parent, _, ability = stat_id.rpartition(".")
    if parent in sheet.checks and ability in sheet.checks[parent].abilities and stat_id in sheet.stats:
        return parent, replace(stance, ability=ability, forced=True)
    return stat_id, stance


def typed_side(facing: Side, opposition: Opposition, number: int, stance: Stance = PLAIN) -> Side:
    """An opponent's bonus, or a fixed number. Raises InputError if the game has no such roll."""
    assert facing.check and facing.sheet
    rolls = opposition == "roll"
    if opposition not in facing.check.against:
        other = "a fixed number" if rolls else "an opponent who rolls"
        raise InputError(f"In {facing.sheet.system.title}, {facing.stat.name} is only used against {other}.")
    name = "Bonus" if rolls else "DC" if facing.check.defends or facing.check.kind != "attack" else "Defense"
    stat = _modified(Stat("", name, (Term("Typed", number),), signed=rolls), stance)
    return Side("Opponent" if rolls else name, stat, rolls, _net_extra(facing.sheet, stance.extra) if rolls else 0)


def situations_of(sheet: Sheet, stat_id: str) -> list[str]:
    """The situations that can change a check, through any of its abilities, inputs or damage."""
    check = sheet.checks[stat_id]
    waiting = [stat_id]
    for ability in check.abilities:
        waiting += [f"{stat_id}.{ability}", f"modifier.{ability}"]
    if check.damage:
        waiting.append(damage_id(stat_id))
    found: dict[str, None] = {}
    for key in waiting:
        for term in sheet.stats[key].terms if key in sheet.stats else ():
            if term.when:
                found[term.when] = None
            if term.source and term.source not in waiting:
                waiting.append(term.source)
    return list(found)


def _with_ability(sheet: Sheet, check: Check, ability: str) -> Stat:
    stat = sheet.stats[check.stat]
    if ability not in check.abilities:
        allowed = f"It can use {', '.join(check.abilities)}." if check.abilities else "Its ability is fixed."
        raise InputError(f"{stat.name} cannot use {quoted(ability)}. {allowed}")
    if own := sheet.stats.get(f"{check.stat}.{ability}"):
        return own
    entry, modifier = sheet.rulebook.abilities[ability], sheet.stats[f"modifier.{ability}"]
    swapped = Term(entry.name, modifier.total, source=modifier.id)
    terms = tuple(swapped if term.source == f"modifier.{stat.ability}" else term for term in stat.terms)
    return replace(stat, name=f"{stat.name} ({entry.short})", terms=terms, ability=ability)


def _modified(stat: Stat, stance: Stance) -> Stat:
    return replace(stat, terms=(*stat.terms, Term("This roll", stance.modifier))) if stance.modifier else stat


def _net_extra(sheet: Sheet, asked: int, granted: tuple[int, ...] = ()) -> int:
    if abs(asked) > MAX_EXTRA_DICE:
        raise InputError(f"The limit is {MAX_EXTRA_DICE} extra dice.")
    sources = (asked, *granted)
    if sheet.system.extra_dice_stack:
        return max(-MAX_EXTRA_DICE, min(MAX_EXTRA_DICE, sum(sources)))
    return (max(sources) > 0) - (min(sources) < 0)
