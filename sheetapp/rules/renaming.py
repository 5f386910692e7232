"""The user's own entries are referred to by name. When one is renamed, its bonuses, ranks and picks go with it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sheetapp.rules.character import Character, answer
from sheetapp.rules.checks import damage_id
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import fold
from sheetapp.rules.reading import targets
from sheetapp.rules.schema import STATS, Path, Shape, fields, shape_of
from sheetapp.rules.sheet import Sheet

_NAMED_LISTS = ("attacks", "skills", "features", "pools")
_FEATURES = "features"
"""Stands for every open table, since a feature can be picked in any of them."""


def may_rename(path: Path) -> bool:
    """Not the name alone: an attack's id also depends on its weapon and how that is used."""
    return len(path) == 3 and path[0] in _NAMED_LISTS and (path[0] == "attacks" or path[2] == "name")


def answer_and_follow(before: Sheet, path: Path, value: Any) -> Character:
    """The character with one field of an own entry changed, and all that referred to the entry still doing so."""
    after = before.system.derive(answer(before.character, path, value))
    if path[0] == "pools":
        return _with_spent_uses(before, after)
    moves = {(table, fold(old)): new for table, old, new in _moves(before, after) if old != new}
    if not moves:
        return after.character
    character: Character = _Redirect(moves, after.lexicon).within(shape_of(type(after.character)), after.character)
    return character


def _with_spent_uses(before: Sheet, after: Sheet) -> Character:
    play = after.character.play
    pairs = zip(before.pools, after.pools, strict=True)
    spent = {new.id: play.spent[old.id] for old, new in pairs if old.id in play.spent}
    absent = play.spent.keys() - {pool.id for pool in (*before.pools, *after.pools)}
    return replace(after.character, play=replace(play, spent=spent | {key: play.spent[key] for key in absent}))


def _moves(before: Sheet, after: Sheet) -> Iterator[tuple[str, str, str]]:
    """Table, old name and new name. A name that still means something, such as a built-in skill's, does not move."""
    for old, new in zip(before.attacks, after.attacks, strict=True):
        yield STATS, old, new
        yield STATS, damage_id(old), damage_id(new)
    old_skills, new_skills = before.rulebook.skills.keys(), after.rulebook.skills.keys()
    for old, new in zip(old_skills - new_skills, new_skills - old_skills, strict=False):
        yield "skills", old, new
        yield STATS, f"skill.{old}", f"skill.{new}"
    old_names, new_names = ([item.name.strip() for item in sheet.character.features] for sheet in (before, after))
    for old, new in zip(old_names, new_names, strict=True):
        if new and old != new and old not in new_names:
            yield _FEATURES, old, new


class _Redirect:
    def __init__(self, moves: dict[tuple[str, str], str], lexicon: Lexicon) -> None:
        self._moves, self._lexicon = moves, lexicon

    def within(self, shape: Shape, value: Any) -> Any:
        ask = shape.ask
        if not value:
            return value
        if shape.kind == "record":
            held = fields(value.__class__).values()
            return replace(value, **{it.name: self.within(it.shape, getattr(value, it.name)) for it in held})
        if shape.item and shape.kind == "list":
            return tuple(self.within(shape.item, item) for item in value)
        if ask.keys:
            points: Counter[str] = Counter()
            for key, count in value.items():
                points[self._moved(ask.keys, key)] += count
            return dict(points)
        if ask.style == "targets":
            return ", ".join(self._moved(ask.table, name) for name in targets(value))
        if ask.open and not self._lexicon.find(ask.table, value):
            return self._lexicon.resolve(ask.table, self._moved(_FEATURES, value))
        return self._moved(ask.table, value) if ask.table else value

    def _moved(self, table: str, name: str) -> str:
        return self._moves.get((table, fold(name)), name)
