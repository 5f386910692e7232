"""Changing one value deep inside a frozen record."""

from typing import Any, TypeVar

from msgspec.structs import replace

from sheetapp.rules.schema import Path, Record, Shape, fields, shape_of

R = TypeVar("R", bound=Record)


def answer(record: R, path: Path, value: Any) -> R:
    """A copy of the record with `value` at `path`. None clears a field and removes an item or a key."""
    changed: R = _put(record, shape_of(type(record)), path, value)
    return changed


def _put(holder: Any, shape: Shape, path: Path, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(holder, Record):
        field = fields(type(holder)).get(str(step))
        if field is None:
            return replace(holder, unknown=_put(holder.unknown, shape_of(Any), path, value))
        inner = _put(getattr(holder, field.name), field.shape, rest, value)
        return replace(holder, **{field.name: field.default if inner is None else inner})
    item = shape.item or shape
    if isinstance(step, int):
        items = list(holder)
        items += [item.record()] * (step + 1 - len(items))
        inner = _put(items[step], item, rest, value)
        items[step : step + 1] = [] if inner is None else [inner]
        return tuple(items)
    inner = _put(holder.get(step, {}), item, rest, value)
    if inner is None:
        return {key: kept for key, kept in holder.items() if key != step}
    return {**holder, step: inner}


def value_at(holder: Any, path: Path) -> Any:
    """The value at a path that exists."""
    for step in path:
        holder = getattr(holder, fields(type(holder))[str(step)].name) if isinstance(holder, Record) else holder[step]
    return holder
