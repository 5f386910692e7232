"""Hypothesis strategies for any game, made from the shapes of its records. They give illegal builds too."""

from functools import cache

from hypothesis import strategies as st

from sheetapp.rules.allocation import Allocation
from sheetapp.rules.house_rules import open_tables
from sheetapp.rules.questions import Number, Pick, Rows, Text, Toggle
from sheetapp.rules.schema import fields

# Few enough that an entry of the house rules and a reference to it often meet.
_NAMES = st.sampled_from(["Odd One", "spell", "Жук", "a.b", " ", "", "?", "<b>", "fighter", "stealth"])
texts = st.one_of(_NAMES, st.text(max_size=8))
dice = st.sampled_from(["1d8", "2d6+3", "4d6kh3", "1", "1d4-9", "d%", "", "2d", "1000d1000"])


def characters(system, house=True):
    """Characters as the game's reader gives them."""
    return character_data(system, house).map(system.read)


@cache
def character_data(system, house=True):
    """Plain data as in a file, less its `format`."""
    parts = _parts(system, type(system.blank))
    del parts["system"], parts["portrait"], parts["house_rules"], parts["level"]
    if house:
        parts["house_rules"] = house_rules(system)
    level = st.one_of(st.integers(1, 4), st.integers(1, system.max_level))
    always = {"level": level, "levels": parts.pop("levels"), "choices": parts.pop("choices")}
    return st.fixed_dictionaries({"system": st.just(system.id), **always}, optional=parts)


@cache
def house_rules(system):
    """Switches, new entries and changes to built-in ones."""
    tables = {
        key: _some(_ids(system, key), _value(system, field.shape.item), 2)
        for key, field in open_tables(system.built_in).items()
    }
    switches = st.fixed_dictionaries({}, optional=_parts(system, type(system.built_in.switches)))
    return st.fixed_dictionaries({}, optional={"name": texts, "switches": switches, **tables})


def edits(sheet):
    """A path and a value, as the window's editors give them for one of the sheet's questions."""
    questions = [*sheet.choices, *(question for row in sheet.levels for question in row.questions)]
    return st.sampled_from(questions).flatmap(_edit)


def _edit(question):
    match question:
        case Allocation():
            keys = st.sampled_from(list(question.names))
            return keys.map(lambda key: ((*question.path, key), question.spent.get(key, 0) + 1 or None))
        case Pick():
            values = st.sampled_from([option.id for option in question.options] or ["Typed"]).map(question.toggled)
        case Toggle():
            values = st.booleans()
        case Number():
            values = st.integers(max(question.low, -20), min(question.high, 20))
        case Text():
            values = texts
        case Rows():
            return st.just(((*question.path, len(question.rows)), question.blank))
    return values.map(lambda value: (question.path, value))


def _parts(system, record):
    return {key: _value(system, field.shape) for key, field in fields(record).items() if key != "aliases"}


def _value(system, shape):
    ask = shape.ask
    match shape.kind:
        case "record":
            return st.fixed_dictionaries({}, optional=_parts(system, shape.record))
        case "list":
            return st.lists(_value(system, shape.item), max_size=5 if shape.item.kind == "record" else 3)
        case "map":
            return _some(_ids(system, ask.keys) if ask.keys else _NAMES, _value(system, shape.item), 4)
        case "flag":
            return st.booleans()
        case "whole" | "decimal":
            usual = st.integers(max(ask.low, -2), max(ask.low, min(ask.high, 20)))
            return st.one_of(usual, usual, st.integers(ask.low, ask.high))
        case "raw":
            return st.none()
    if shape.options:
        return st.sampled_from(shape.options)
    return dice if ask.style == "dice" else _ids(system, ask.table) if ask.table else texts


def _some(keys, values, most):

    return st.dictionaries(keys.filter(str.strip), values, max_size=most)


def _ids(system, table):
    known = [option.id for option in system.rules({})[1].options(table)]
    return st.one_of(*[st.sampled_from(known)] * 3, _NAMES) if known else _NAMES
