"""Stored records and their shapes. One description of a field serves the reader, the audit and the forms."""

import types
import typing
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from msgspec import Struct

Path = tuple[str | int, ...]
"""Where a value is in a record: file keys and list positions."""

Kind = Literal["text", "whole", "decimal", "flag", "record", "list", "map", "raw"]
STATS = "stats"
"""The table of stat ids and groups, which comes from a derived sheet rather than from the rulebook."""


class Record(Struct, frozen=True, kw_only=True):
    """Anything stored in a file. Keys that this version does not know are kept in `unknown`."""

    unknown: dict[str, Any] = {}

    @classmethod
    def fresh(cls) -> Self:
        """What a form's "Add" starts from."""
        return cls()


class Ask(Struct, frozen=True):
    """What a field means. Given through `Annotated`; on a list or map it describes the items."""

    label: str = ""
    help: str = ""
    low: int = -9999
    high: int = 9999
    table: str = ""
    """The rulebook table whose ids the text names."""
    keys: str = ""
    """The rulebook table whose ids a map's keys name."""
    open: bool = False
    """Names outside the table are no error."""
    style: Literal["line", "signed", "long", "dice", "targets", "hidden", "derived"] = "line"
    """`targets` is a comma-separated list of ids. Forms skip `hidden` fields; files also skip `derived` ones."""
    blank: str = ""
    """What an empty answer is called."""


class Shape(Struct, frozen=True):
    kind: Kind
    ask: Ask
    item: "Shape | None" = None
    record: type[Record] = Record
    options: tuple[str, ...] = ()
    optional: bool = False


class Field(Struct, frozen=True):
    name: str
    key: str
    shape: Shape
    default: Any

    @property
    def label(self) -> str:
        return self.shape.ask.label or self.key.replace("_", " ").capitalize()


_PLAIN = Ask()
_LEAVES: dict[Any, Kind] = {str: "text", int: "whole", float: "decimal", bool: "flag", Any: "raw"}


@cache
def fields(record: type[Record]) -> dict[str, Field]:
    """A record's stored fields by file key, in file order. Every field of a record has a default."""
    hints = typing.get_type_hints(record, include_extras=True)
    blank = record()
    found = {}
    for name, key in zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True):
        shape = shape_of(hints[name])
        if name != "unknown" and shape.ask.style != "derived":
            found[key] = Field(name, key, shape, getattr(blank, name))
    return found


def shape_of(hint: Any, ask: Ask = _PLAIN) -> Shape:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return shape_of(arguments[0], arguments[-1])
    if origin in (types.UnionType, typing.Union):
        return Shape(_LEAVES[arguments[0]], ask, optional=True)
    if origin is Literal:
        return Shape("text", ask, options=arguments)
    if origin is tuple:
        return Shape("list", ask, shape_of(arguments[0], ask))
    if origin in (dict, Mapping):
        return Shape("map", ask, shape_of(arguments[1], ask))
    if hint in _LEAVES:
        return Shape(_LEAVES[hint], ask)
    return Shape("record", ask, record=hint)


def place(path: Path) -> str:
    """A path as a person counts it, from 1."""
    return " > ".join(str(step + 1) if isinstance(step, int) else step[:60] for step in path)
