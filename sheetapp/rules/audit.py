"""Finds the keys, ids and dice in a record that mean nothing to the rulebook."""

from collections.abc import Container, Iterator
from functools import cache
from typing import Any, NamedTuple

from sheetapp.dice.expression import DiceError, parse
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import nearest, quoted
from sheetapp.rules.reading import targets
from sheetapp.rules.schema import STATS, Field, Path, Record, Shape, fields, place

# Finding the nearest name is slow, and a file with more typos than this is past helping one by one.
_MAX_SUGGESTIONS = 100


class Stray(NamedTuple):
    path: Path
    message: str


class Audit:
    def __init__(self, lexicon: Lexicon, stats: Container[str] = ()) -> None:
        """`stats` are ids that are known besides the lexicon's, such as those of the user's own attacks."""
        self._lexicon = lexicon
        self._stats = stats
        self._suggestions = 0

    def strays(self, record: Record, path: Path = ()) -> Iterator[Stray]:
        for key in record.unknown:
            yield Stray((*path, key), self._unknown("key", key, path, list(fields(type(record)))))
        for field in _checked_fields(type(record)):
            if value := getattr(record, field.name):
                yield from self._within(field.shape, value, (*path, field.key))

    def _within(self, shape: Shape, value: Any, path: Path) -> Iterator[Stray]:
        if shape.kind == "record":
            yield from self.strays(value, path)
        elif shape.item and shape.kind == "list":
            for index, item in enumerate(value):
                yield from self._within(shape.item, item, (*path, index))
        elif shape.kind == "map":
            for key in value:
                if not self._knows(shape.ask.keys, key):
                    yield Stray((*path, key), self._unknown("name", key, path, self._ids(shape.ask.keys)))
        elif shape.ask.style == "dice":
            try:
                parse(value)
            except DiceError as error:
                yield Stray(path, f"{place(path)}: {quoted(value)} cannot be rolled. {error}.")
        else:
            for name in targets(value) if shape.ask.style == "targets" else (value,):
                if not self._knows(shape.ask.table, name):
                    yield Stray(path, self._unknown("name", name, path, self._ids(shape.ask.table)))

    def _knows(self, table: str, name: str) -> bool:
        if table == STATS and name.casefold() in self._stats:
            return True
        return self._lexicon.find(table, name) == name

    def _ids(self, table: str) -> list[str]:
        return [option.id for option in self._lexicon.options(table)]

    def _unknown(self, noun: str, name: str, path: Path, known: list[str]) -> str:
        self._suggestions += 1
        where = f" in {place(path)}" if path else ""
        offer = nearest(name, known) if self._suggestions <= _MAX_SUGGESTIONS else ""
        return f"Unknown {noun} {quoted(name)}{where}.{offer}"


@cache
def _checked_fields(record: type[Record]) -> tuple[Field, ...]:
    def is_checked(shape: Shape) -> bool:
        if shape.item and shape.kind == "list":
            return is_checked(shape.item)
        ask = shape.ask
        return shape.kind == "record" or ask.style == "dice" or bool((ask.table or ask.keys) and not ask.open)

    return tuple(field for field in fields(record).values() if is_checked(field.shape))
