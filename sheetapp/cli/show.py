"""`sheetapp show`: a character's numbers and how they add up."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from sheetapp.cli.check import problem_line
from sheetapp.cli.gathering import gather
from sheetapp.cli.terminal import Terminal
from sheetapp.rules.play import hit_point_text
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.stats import Term

_NAME_WIDTH = 26


def run(options: Namespace, terminal: Terminal) -> None:
    sheets = (value for _, value in gather(options.paths, terminal, options.level) if isinstance(value, Sheet))
    for position, sheet in enumerate(sheets):
        if options.json:
            terminal.say(json.dumps(_as_data(sheet)))
        else:
            terminal.say(*[""] * bool(position), *_lines(sheet))


def _as_data(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.character.name,
        "system": sheet.system.id,
        "level": sheet.character.level,
        "stats": {
            key: {"name": stat.name, "total": stat.total, "terms": list(map(_term_data, stat.terms))}
            for key, stat in sheet.stats.items()
        },
        "problems": [{"severity": it.severity, "level": it.level, "message": it.message} for it in sheet.problems],
        "conditions": sheet.conditions,
        "house_rules": sheet.rulebook.house_name or None,
    }


def _term_data(term: Term) -> dict[str, Any]:
    details = {key: text for key, text in (("type", term.type), ("when", term.when), ("why", term.why)) if text}
    return {"label": term.name, "amount": term.amount, "counted": term.counted, **details}


def _lines(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.character.title}, level {sheet.character.level}"
    yield sheet.subtitle
    yield f"Hit points: {hit_point_text(sheet)}"
    if sheet.conditions:
        yield f"Conditions: {', '.join(sheet.rulebook.conditions[key].name for key in sheet.conditions)}"
    sections = {
        "Abilities": [f"score.{key}" for key in sheet.rulebook.abilities],
        "Saves and defenses": [key for tile in sheet.tiles for key in (tile.stat, *(part for _, part in tile.parts))],
        "Weapons": list(sheet.attacks),
    }
    for title, keys in (*sections.items(), *((it.title, it.stats) for it in sheet.lists)):
        if keys:
            yield from ("", title, *(_stat_line(sheet, key) for key in dict.fromkeys(keys)))
    if sheet.problems:
        yield from ("", "Problems", *(f"  {problem_line(problem)}" for problem in sheet.problems))


def _stat_line(sheet: Sheet, stat_id: str) -> str:
    stat = sheet.stats[stat_id]
    total = stat.text
    if stat_id.startswith("score."):
        total += f" ({sheet.stats[stat_id.replace('score', 'modifier', 1)].text})"
    check = sheet.checks.get(stat_id)
    damage = f"; damage {check.damage.normal}" if check and check.damage else ""
    terms = stat.explain().removeprefix(f"{stat.name} {stat.text} ")
    return f"  {stat.name:<{_NAME_WIDTH}} {total:>7}  {terms}{damage}"
