"""Laying a table's own rules over a rulebook. Built-in rulebooks load the same way, over an empty one."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.rules.audit import Audit
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import nearest, quoted, slug, title
from sheetapp.rules.reading import entry, plain_key, read_record, write
from sheetapp.rules.rulebook import Entry, Rulebook
from sheetapp.rules.schema import Field, fields

B = TypeVar("B", bound=Rulebook)

DEFAULT_NAME = "House rules"


def open_tables(rulebook: Rulebook) -> dict[str, Field]:
    """The tables that house rules may add to."""
    return {
        key: field
        for key, field in fields(type(rulebook)).items()
        if field.shape.kind == "map" and field.shape.ask.style != "hidden"
    }


def overlay(base: B, raw: dict[str, Any], lexicon: Lexicon, house: bool = True) -> B:
    """`base` with the entries of `raw`. An entry that cannot be read is left out and named in `house_faults`."""
    known = {"switches": fields(type(base))["switches"], **open_tables(base)} if house else fields(type(base))
    changes: dict[str, Any] = {}
    faults: list[str] = []
    for name, data in raw.items():
        key = plain_key(name)
        if key == "name":
            continue
        if key not in known:
            faults.append(f"Unknown key {quoted(name)}.{nearest(name, ['name', *known])}")
        elif not isinstance(data, dict):
            faults.append(f"{key}: expected names and values in {{ }}, not {quoted(data)}.")
        elif key == "switches":
            changes |= _switches(base, data, faults)
        else:
            changes[key] = _table(base, known[key], data, lexicon, house, faults)
    if house:
        changes["house_name"] = " ".join(str(entry(raw, "name") or "").split()) or DEFAULT_NAME
    return replace(base, **changes, house_faults=tuple(faults))


def _switches(base: Rulebook, data: dict[str, Any], faults: list[str]) -> dict[str, Any]:
    switches, changed = base.switches, []
    for key, value in data.items():
        try:
            switches = read_record(switches, {key: value}, Lexicon(), ("switches",))
        except InputError as error:
            faults.append(str(error))
            continue
        if switches.unknown:
            faults.append(f"Unknown switch {quoted(key)}.{nearest(key, fields(type(switches)))}")
        else:
            changed.append(plain_key(key))
    return {"switches": replace(switches, unknown={}), "house_switches": tuple(changed)}


def _table(
    base: Rulebook, field: Field, data: dict[str, Any], lexicon: Lexicon, house: bool, faults: list[str]
) -> dict[str, Entry]:
    table = dict(getattr(base, field.name))
    for name, raw in data.items():
        entry_id = entry_id_for(base, field.key, name)
        if not entry_id:
            faults.append(f"{field.key}: an entry needs a name, and {quoted(name)} is none.")
            continue
        start = table.get(entry_id) or new_entry(base, field.key, title(name.strip()))
        try:
            table[entry_id] = replace(read_record(start, raw, lexicon, (field.key, name)), house=house)
        except InputError as error:
            faults.append(str(error))
    return table


def new_entry(rulebook: Rulebook, table: str, name: str) -> Any:
    """A blank entry of the kind that the table holds in this game."""
    item = fields(type(rulebook))[table].shape.item
    assert item
    return replace(item.record(), name=name)


def entry_id_for(base: Rulebook, table: str, name: str) -> str:
    """The id that a house entry takes: a built-in entry's if it names one, which it then changes."""
    wanted = slug(name)
    entries = getattr(base, table)
    return next((key for key, old in entries.items() if wanted in (key, slug(old.name))), wanted)


def house_entries(rulebook: Rulebook) -> Iterator[tuple[str, str, Entry]]:
    """Table, id and entry of everything that the house rules add or change."""
    for table in open_tables(rulebook):
        for entry_id, held in getattr(rulebook, table).items():
            if held.house:
                yield table, entry_id, held


def audited(rulebook: B, lexicon: Lexicon) -> B:
    audit = Audit(lexicon)
    faults = list(rulebook.house_faults)
    for table, key, held in house_entries(rulebook):
        faults += [stray.message for stray in audit.strays(held, (table, key))]
        if missing := held.missing():
            faults.append(f"{table} > {held.name} needs {missing}.")
    return replace(rulebook, house_faults=tuple(faults))


def describe(rulebook: Rulebook) -> list[str]:
    """One line for each house rule."""
    lines = []
    for key in rulebook.house_switches:
        field = fields(type(rulebook.switches))[key]
        value = getattr(rulebook.switches, field.name)
        lines.append(f"{field.label}: {('yes' if value else 'no') if isinstance(value, bool) else value}")
    for table, _, held in house_entries(rulebook):
        lines.append(f"{open_tables(rulebook)[table].label}: {held.name}")
    return lines


def with_rule(raw: dict[str, Any], base: Rulebook, table: str, key: str, value: Any) -> dict[str, Any]:
    """House rules with one switch or entry set, or with None removed. All else stays as it was written."""
    section_name = next((name for name in raw if plain_key(name) == table), table)
    section = raw.get(section_name)
    section = dict(section) if isinstance(section, dict) else {}
    for name in list(section):
        if (plain_key(name) if table == "switches" else entry_id_for(base, table, name)) == key:
            del section[name]
    if value is not None:
        section[key] = write(value, defaults=True)
    changed = {name: data for name, data in raw.items() if name != section_name}
    return changed | {section_name: section} if section else changed
