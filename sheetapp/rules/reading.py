"""Plain data, as people type it, to records and back."""

import re
import unicodedata
from typing import Any, TypeVar

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import fold, nearest, quoted
from sheetapp.rules.schema import Path, Record, Shape, fields, place, shape_of

R = TypeVar("R", bound=Record)

MAX_ENTRIES = 5000
MAX_DEPTH = 32

_NUMBER = re.compile(r"[-+]?\s*(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_RAW = shape_of(Any)


def plain_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().casefold())


def entry(raw: dict[str, Any], key: str) -> Any:
    """The value under a key, however the key is written."""
    return next((value for name, value in raw.items() if plain_key(name) == key), None)


def read_record(base: R, raw: Any, lexicon: Lexicon, path: Path = ()) -> R:
    """`base` with the values in `raw` laid over it. Raises InputError for a value that cannot be understood."""
    known = fields(type(base))
    values: dict[str, Any] = {}
    unknown = {}
    for key, value in _object(raw, path).items():
        field = known.get(key) or known.get(plain_key(key))
        if field is None:
            unknown[key] = read(_RAW, value, lexicon, (*path, key))
        elif not _is_blank(value, field.shape):
            where = (*path, field.key)
            _store(values, field.name, read(field.shape, value, lexicon, where), where)
    return replace(base, **values, unknown=unknown)


def read(shape: Shape, raw: Any, lexicon: Lexicon, path: Path) -> Any:
    match shape.kind:
        case "record":
            return read_record(shape.record(), {} if raw is None else raw, lexicon, path)
        case "list":
            assert shape.item
            items = _limited(raw if isinstance(raw, list) else [raw], path)
            return tuple(
                read(shape.item, item, lexicon, (*path, index))
                for index, item in enumerate(items)
                if shape.item.kind == "record" or (item is not None and str(item).strip())
            )
        case "map":
            return _map(shape, raw, lexicon, path)
        case "text":
            return _text(shape, raw, lexicon, path)
        case "flag":
            flag = _FLAGS.get(str(raw).strip().casefold()) if isinstance(raw, str | int) else None
            if flag is None:
                raise _fault(path, f"expected true or false, not {quoted(raw)}")
            return flag
        case "raw":
            _check_depth(raw, path)
            return raw
        case _:
            return _number(shape, raw, path)


def write(value: Any, defaults: bool = False) -> Any:
    """Plain data in a stable order. Fields at their default are left out unless `defaults` is set."""
    if isinstance(value, Record):
        data = {}
        for key, field in fields(type(value)).items():
            held = getattr(value, field.name)
            if defaults or held != field.default:
                data[key] = write(held)
        return data | value.unknown
    if isinstance(value, tuple):
        return [write(item) for item in value]
    if isinstance(value, dict):
        return {key: write(value[key]) for key in sorted(value)}
    return value


def _is_blank(value: Any, shape: Shape) -> bool:
    return value is None or (shape.kind != "text" and isinstance(value, str) and not value.strip())


def _map(shape: Shape, raw: Any, lexicon: Lexicon, path: Path) -> dict[str, Any]:
    assert shape.item
    values: dict[str, Any] = {}
    for name, value in _object(raw, path).items():
        key = lexicon.resolve(shape.ask.keys, name) if shape.ask.keys else name
        if shape.item.kind == "raw" or not _is_blank(value, shape.item):
            _store(values, key, read(shape.item, value, lexicon, (*path, key)), (*path, key))
    return values


def _text(shape: Shape, raw: Any, lexicon: Lexicon, path: Path) -> str:
    if shape.ask.style == "targets" and isinstance(raw, list):
        raw = ",".join(map(str, raw))
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise _fault(path, f"expected text, not {quoted(raw)}")
    text = str(raw)
    if shape.options:
        option = next((option for option in shape.options if fold(option) == fold(text)), None)
        if option is None:
            raise _fault(path, f"{quoted(text)} is not known.{nearest(text, shape.options)}")
        return option
    if shape.ask.style == "targets":
        return ", ".join(lexicon.resolve(shape.ask.table, part) for part in _limited(targets(text), path))
    return lexicon.resolve(shape.ask.table, text) if shape.ask.table else text


def targets(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _number(shape: Shape, raw: Any, path: Path) -> int | float:
    number = raw
    if isinstance(raw, str) and _NUMBER.fullmatch(text := unicodedata.normalize("NFKC", raw).strip().replace("−", "-")):
        number = float("".join(text.split()))
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise _fault(path, f"expected a number, not {quoted(raw)}")
    if not shape.ask.low <= number <= shape.ask.high:
        raise _fault(path, f"{quoted(raw)} is outside the limit of {shape.ask.low:,} to {shape.ask.high:,}")
    if number == int(number):
        return int(number)
    if shape.kind == "whole":
        raise _fault(path, f"expected a whole number, not {quoted(raw)}")
    return number


def _object(raw: Any, path: Path) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise _fault(path, f"expected names and values in {{ }}, not {quoted(raw)}")
    _limited(list(raw), path)
    return raw


def _limited(items: list[Any], path: Path) -> list[Any]:
    if len(items) > MAX_ENTRIES:
        raise _fault(path, f"the limit is {MAX_ENTRIES:,} entries")
    return items


def _check_depth(raw: Any, path: Path) -> None:
    layer = [raw]
    for _ in range(MAX_DEPTH):
        holders = [
            value.values() if isinstance(value, dict) else value for value in layer if type(value) in (dict, list)
        ]
        layer = [item for holder in holders for item in holder]
        if not layer:
            return
    raise _fault(path, f"nested past the limit of {MAX_DEPTH} levels")


def _store(values: dict[str, Any], key: str, value: Any, path: Path) -> None:
    if values.setdefault(key, value) != value:
        raise _fault(path, "given twice, with different values")


def _fault(path: Path, cause: str) -> InputError:
    return InputError(f"{place(path)}: {cause}" if path else cause)
