"""What a sheet says in words, for pages and stat blocks alike."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from sheetapp.printing.text import one_line
from sheetapp.rules.character import Effect, Item, Money
from sheetapp.rules.checks import Damage, damage_id
from sheetapp.rules.reading import targets
from sheetapp.rules.schema import STATS, fields
from sheetapp.rules.sheet import Held, Sheet
from sheetapp.rules.stats import Stat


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
        dice = str(damage.normal) if damage else ""
        bonus = sheet.stats.get(damage_id(stat_id))
        on_damage = (f"damage {remark}" for remark in (bonus.situational if bonus else ()))
        found.append(
            Strike(stat.name, stat.text, dice, _critical(damage) if damage else "", (*stat.situational, *on_damage))
        )
    return found


def _critical(damage: Damage) -> str:
    """The game's note on criticals, and the damage of one if that adds anything."""
    dice = str(damage.critical)
    told = damage.critical == damage.normal or dice in damage.note
    return ": ".join(filter(None, (damage.note, "" if told else dice)))


def remarks(sheet: Sheet, stat_id: str, parts: Iterable[tuple[str, str]] = ()) -> tuple[str, ...]:
    """What is said beside a total: its situational bonuses, any that only a labeled part has, and its guard."""
    own = sheet.stats[stat_id].situational
    others = (f"{label}: {it}" for label, key in parts for it in sheet.stats[key].situational if it not in own)
    guard = sheet.checks[stat_id].guard if stat_id in sheet.checks else None
    return (*own, *others, *((guard.name,) if guard else ()))


def shared_remarks(each: Sequence[tuple[str, ...]]) -> list[str]:
    """The remarks that all of several stats have, and that are better said once."""
    return [remark for remark in each[0] if all(remark in others for others in each)] if len(each) > 1 else []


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
    """Such as "+1 resistance to every save against fear"."""
    reached = ", ".join(_target_name(sheet, target) for target in targets(effect.to))
    return one_line(f"{effect.amount:+d} {effect.type} {'to ' + reached if reached else ''} {effect.when}")


def _target_name(sheet: Sheet, target: str) -> str:
    if target in sheet.stats:
        return sheet.stats[target].name
    name = next((option.name for option in sheet.lexicon.options(STATS) if option.id == target), target)
    return name[:1].lower() + name[1:]


def is_trained(sheet: Sheet, stat: Stat) -> bool:
    """Whether a skill adds anything of its own to the plain check of its ability."""
    plain = sheet.stats.get(f"check.{stat.ability}")
    if plain is None or not stat.id.startswith("skill."):
        return False
    return any(term.counted and term.amount > 0 and term not in plain.terms for term in stat.terms)


def error_lines(sheet: Sheet) -> list[str]:
    return [problem.text for problem in sheet.errors]


def notes_of(sheet: Sheet) -> str:
    return (sheet.creature or sheet.character).notes.strip()
