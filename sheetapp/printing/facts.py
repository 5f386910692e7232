"""What a sheet says in words, for pages and stat blocks alike."""

from msgspec import Struct

from sheetapp.printing.text import one_line
from sheetapp.rules import house_rules
from sheetapp.rules.character import Effect, Item, Money
from sheetapp.rules.schema import STATS, fields
from sheetapp.rules.sheet import Held, Sheet


class Named(Struct, frozen=True):
    """A name and what is said of it."""

    name: str
    text: str = ""


class Strike(Struct, frozen=True):
    name: str
    bonus: str
    damage: str
    critical: str
    notes: tuple[str, ...]


def strikes(sheet: Sheet) -> list[Strike]:
    found = []
    for stat_id in sheet.attacks:
        stat, damage = sheet.stats[stat_id], sheet.checks[stat_id].damage
        dice, critical = (str(damage.normal), damage.note or str(damage.critical)) if damage else ("", "")
        found.append(Strike(stat.name, stat.text, dice, critical, stat.situational))
    return found


def remarks(sheet: Sheet, *stat_ids: str) -> tuple[str, ...]:
    """What is said beside the totals of some related stats: situational bonuses, and feats such as Evasion."""
    said = [remark for stat_id in stat_ids for remark in sheet.stats[stat_id].situational]
    checks = (sheet.checks[stat_id] for stat_id in stat_ids if stat_id in sheet.checks)
    said += [check.guard.name for check in checks if check.guard and check.guard.name]
    return tuple(dict.fromkeys(said))


def held_by_kind(sheet: Sheet) -> dict[str, list[Held]]:
    """Feats, perks and the like, under the name of their kind."""
    kinds: dict[str, list[Held]] = {}
    for held in sheet.held:
        kinds.setdefault(held.kind or "Feature", []).append(held)
    return kinds


def spells_by_level(sheet: Sheet) -> dict[int, list[Named]]:
    levels: dict[int, list[Named]] = {}
    for spell in sorted(sheet.character.spells, key=lambda spell: spell.level):
        levels.setdefault(spell.level, []).append(Named(one_line(spell.name) or "Spell", spell.note.strip()))
    return levels


def coins(money: Money) -> list[Named]:
    return [Named(field.label, f"{getattr(money, field.name):,}") for field in fields(Money).values()]


def item_name(item: Item) -> str:
    return one_line(item.name) or "Item"


def effect_text(sheet: Sheet, effect: Effect) -> str:
    """Such as "+1 resistance to Saves against fear"."""
    names = {option.id: option.name for option in sheet.lexicon.options(STATS)}
    reached = ", ".join(names.get(target, target) for target in effect.to.split(", "))
    return one_line(f"{effect.amount:+d} {effect.type} {'to ' + reached if reached else ''} {effect.when}")


def house_lines(sheet: Sheet) -> list[Named]:
    """Each house rule as a term and its value."""
    return [Named(*line.split(": ", 1)) for line in house_rules.describe(sheet.rulebook)]


def error_lines(sheet: Sheet) -> list[str]:
    return [problem.text for problem in sheet.errors]


def notes_of(sheet: Sheet) -> str:
    return (sheet.creature or sheet.character).notes.strip()
