"""A compact stat block for a chat or a wiki."""

import re
from collections.abc import Iterable, Iterator

from sheetapp.printing import facts
from sheetapp.printing.boxes import Box, ability_boxes, tile_boxes, unboxed_lists
from sheetapp.printing.reference import house_topic
from sheetapp.printing.text import one_line
from sheetapp.rules.sheet import Sheet

# What Markdown and its dialects read as markup inside a line, and the places where they start a link or an emoji.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$^]|:(?=\S)|(?<=www)\.|=(?==)", re.IGNORECASE)


def stat_block(sheet: Sheet) -> str:
    """The numbers and names needed to run the character. Notes and the description are left out."""
    character = sheet.character
    level = "" if sheet.creature else f"Level {character.level}"
    about = " · ".join(filter(None, (sheet.system.title, level, sheet.summary, sheet.rulebook.house_name)))
    lines = (f"- **{_escaped(label)}:** {_escaped(text)}" for label, text in _lines(sheet) if text)
    return "\n".join((f"### {_escaped(character.title)}", f"*{_escaped(about)}*", "", *lines, ""))


def _lines(sheet: Sheet) -> Iterator[tuple[str, str]]:
    for major in (True, False):
        for box in tile_boxes(sheet, major=major):
            yield box.label, _box_text(box)
    yield "Abilities", ", ".join(f"{box.short} {box.score} ({box.modifier})" for box in ability_boxes(sheet))
    attacks = (_noted(f"{it.name} {it.bonus}", (it.damage, it.critical, *it.notes)) for it in facts.strikes(sheet))
    yield "Attacks", "; ".join(attacks)
    for listed in unboxed_lists(sheet):
        stats = (sheet.stats[stat_id] for stat_id in listed.stats if not _untrained(sheet, stat_id))
        yield listed.title, ", ".join(_noted(f"{stat.name} {stat.text}", stat.situational) for stat in stats)
    yield "Pools", ", ".join(f"{pool.name} {pool.size}" for pool in sheet.pools)
    for kind, held in facts.held_by_kind(sheet).items():
        yield f"{kind}s" if kind in ("Feat", "Feature") else kind, ", ".join(item.name for item in held)
    spells = facts.spells_by_level(sheet).items()
    yield "Spells", "; ".join(f"level {level}: {', '.join(it.name for it in known)}" for level, known in spells)
    gear = sheet.character.gear
    yield "Gear", ", ".join(facts.item_name(item) + f" ×{item.quantity}" * (item.quantity != 1) for item in gear)
    coins = facts.coins(sheet.character.money)
    yield "Money", ", ".join(f"{coin.text} {coin.name.lower()}" for coin in coins if coin.text != "0")
    yield "Conditions", ", ".join(sheet.rulebook.conditions[key].name for key in sheet.conditions)
    yield "House rules", " ".join(f"{term}: {text}" for term, text in house_topic(sheet.rulebook).entries)
    yield "Rule errors", " ".join(facts.error_lines(sheet))


def _box_text(box: Box) -> str:
    return _noted(box.total, (*(f"{part.name} {part.text}" for part in box.parts), *box.remarks))


def _untrained(sheet: Sheet, stat_id: str) -> bool:
    """A skill that the ability modifiers already give."""
    stat = sheet.stats[stat_id]
    plain = sheet.stats.get(f"check.{stat.ability}")
    return stat_id.startswith("skill.") and not stat.situational and plain is not None and plain.terms == stat.terms


def _noted(text: str, notes: Iterable[str]) -> str:
    joined = ", ".join(filter(None, notes))
    return f"{text} ({joined})" if joined else text


def _escaped(text: str) -> str:
    """A backslash does not stop a chat from acting on @everyone, but a zero-width space does."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")
