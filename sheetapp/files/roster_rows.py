"""One row of a roster as a character. The row's game says which columns mean something."""

import re
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.export import unguarded
from sheetapp.rules.character import MAX_SCORE, Character
from sheetapp.rules.fill import can_fill, reach
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import counted, fold, nearest, quoted
from sheetapp.rules.reading import read, write
from sheetapp.rules.schema import Ask, fields, shape_of
from sheetapp.rules.system import RuleSystem

_CHOICES = ("heritage", "armor", "shield")
_OTHER_HEADINGS = {
    "character": "name",
    "character-name": "name",
    "game": "system",
    "lvl": "level",
    "classes": "class",
    "hit-points": "hp",
    "armour": "armor",
}
_CLASS_LEVELS = re.compile(r"(.*\S)\s\(?([0-9]{1,3})\)?", re.DOTALL)


@lru_cache(maxsize=1024)
def column_key(heading: str) -> str:
    key = fold(heading.replace(".", " "))
    return _OTHER_HEADINGS.get(key, key)


class RowReader:
    def __init__(self, system: RuleSystem[Any, Any], house: dict[str, Any]) -> None:
        self._system, self._house = system, house
        self._blank = blank = system.derive(replace(system.blank, house_rules=house))
        self._spread = lru_cache(maxsize=1024)(self._save_points)
        self._lexicon = blank.lexicon
        self._abilities = blank.rulebook.abilities
        self._saves = list(blank.rulebook.saves) if can_fill(blank) else []
        choices = fields(system.blank.choices.__class__)
        self._tables = {key: table for key in _CHOICES if key in choices and (table := choices[key].shape.ask.table)}
        # Where hit points are derived, a level's entry is only its die, and no share of a total.
        typed = ["hp"] if any(problem.path == ("levels", 0, "hp") for problem in blank.problems) else []
        self._meanings = {key: key for key in ("name", "system", "level", "class", *typed, *self._saves, *self._tables)}
        for key, ability in self._abilities.items():
            for name in map(fold, (key, ability.name, *ability.aliases)):
                self._meanings |= {name: key, name[:3]: key}

    def knows(self, heading: str) -> bool:
        return column_key(heading) in self._meanings

    def character(self, cells: list[tuple[str, str]], notes: str) -> Character:
        """`cells` are known headings, each with some text. Raises InputError for a row that is not legal."""
        given: dict[str, str] = {}
        for heading, text in cells:
            key = self._meanings[column_key(heading)]
            if given.setdefault(key, text) != text:
                raise InputError(f"{key}: given twice, as {quoted(given[key])} and {quoted(text)}")
        if "name" not in given:
            raise InputError("the name is missing")
        levels = self._levels(given)
        if targets := tuple((key, _number(given, key, 0, 999)) for key in self._saves if key in given):
            for answers, points in zip(levels, self._spread(len(levels), targets), strict=False):
                answers.update(points)
        raw = {
            "name": unguarded(given["name"]),
            "level": len(levels),
            "scores": {key: _number(given, key, 0, MAX_SCORE) for key in self._abilities if key in given},
            "choices": {key: self._choice(key, given[key]) for key in self._tables if key in given},
            "levels": levels if any(levels) else [],
            "notes": notes,
            "house_rules": self._house,
        }
        character: Character = self._system.read(raw)
        return character

    def _save_points(self, level: int, targets: tuple[tuple[str, int], ...]) -> list[dict[str, Any]]:
        """Each level's share of the base saves. It depends on nothing else in the row, and rosters repeat it."""
        return list(write(reach(self._blank, dict(targets), level).levels))

    def _levels(self, given: dict[str, str]) -> list[dict[str, Any]]:
        level = _number(given, "level", -(10**15), 10**15) if "level" in given else None
        if level is not None:
            self._system.check_level(level)
        classes = self._classes(given["class"], level) if "class" in given else []
        level = level or len(classes) or 1
        self._system.check_level(level)
        if len(classes) > level:
            raise InputError(f"class: {counted(len(classes), 'level')} are listed for a character of level {level}")
        levels: list[dict[str, Any]] = [{"class": key} for key in classes] + [{} for _ in range(level - len(classes))]
        if "hp" in given:
            each, rest = divmod(_number(given, "hp", 0, 9999), level)
            for index, answers in enumerate(levels):
                answers["hp"] = each + (index < rest)
        return levels

    def _classes(self, text: str, level: int | None) -> list[str]:
        """The class of each level, from "Fighter" or "Fighter 4 / Magus 1"."""
        parts = [part.strip() for part in re.split(r"[,;/+]", text, maxsplit=99)]
        if self._lexicon.find("classes", text) or not all(map(_CLASS_LEVELS.fullmatch, parts)):
            if len(parts) > 1 and not self._lexicon.find("classes", text):
                raise InputError(f'class: give the levels of each class in {quoted(text)}, as in "Name 4 / Name 1"')
            return [self._id("classes", "class", text)] * (level or 1)
        matches = filter(None, map(_CLASS_LEVELS.fullmatch, parts))
        return [key for match in matches for key in [self._id("classes", "class", match[1])] * int(match[2])]

    def _choice(self, key: str, text: str) -> str:
        return "" if fold(text) == "none" else self._id(self._tables[key], key, text)

    def _id(self, table: str, column: str, text: str) -> str:
        if found := self._lexicon.find(table, text):
            return found
        offer = nearest(text, (option.id for option in self._lexicon.options(table)))
        raise InputError(f"{column}: {quoted(text)} is not known.{offer}")


def _number(given: dict[str, str], key: str, low: int, high: int) -> int:
    # "5,0" is how half the world's spreadsheets write 5.0. "5,000" could mean either, and is refused.
    text = re.sub(r",00?$", "", given[key])
    return int(read(shape_of(int, Ask(low=low, high=high)), text, Lexicon(), (key,)))
