"""Whatever a file holds, its reader gives a result or an InputError."""

import csv
import io
import json
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetapp.errors import InputError
from sheetapp.files.export import export_csv
from sheetapp.files.formats import decode, decode_rules, encode, encode_rules
from sheetapp.files.parties import party_faults
from sheetapp.files.rosters import import_roster
from sheetapp.rules.party import Party
from sheetapp.systems import system_for
from tests.files.material import NUMBERS, PARTY, RULES, raw_of, sheet_of

SOURCES = [*NUMBERS, PARTY, RULES]
KEYS = ["name", "system", "level", "format", "class", "hp", "str", "physical", "mental", "heritage", "armor", "to"]
TABLES = ["house_rules", "switches", "classes", "skills", "bonuses", "numbers", "members"]
IDS = ["niche", "Defenses", "nightfall", "fighter", "orc", "strength", "save", "prone"]
WORDS = st.sampled_from([*KEYS, *TABLES, *IDS, "0", "1", "2", "+3", "4.0", "-1", "40", "100"])
TEXTS = WORDS | st.text(st.characters(), max_size=8) | st.sampled_from(["", " ", "\0", "\ud800", "Fighter 2/Magus 1"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 45) | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from holders(inner)


@st.composite
def altered(draw, source):
    raw = raw_of(source)
    for holder in draw(st.lists(st.sampled_from(list(holders(raw))), min_size=1, max_size=2)):
        places = st.sampled_from(list(holder)) | TEXTS if isinstance(holder, dict) else st.integers(0, len(holder) - 1)
        holder[draw(places)] = draw(VALUES)
    return json.dumps(raw).encode()


@st.composite
def spliced(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.integers(0, 20)) :]


def use(data, path):
    """What opens must also derive, and save as something that opens to the same."""
    try:
        value = decode_rules(data, path) if path == RULES else decode(data, path)
    except InputError as error:
        assert str(error)
        return
    if path == RULES:
        assert decode_rules(encode_rules(*value), path) == value
        assert sheet_of(system_for(value[0]).with_house_rules(system_for(value[0]).blank, value[1])).stats
        return
    assert decode(encode(value, path), path) == value
    if isinstance(value, Party):
        assert all(party_faults(value))
        assert export_csv(
            system_for(it.system).derive_creature(it, value.rules_for(it.system)) for it in value.creatures
        )
    else:
        assert export_csv([sheet_of(value)])


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
@settings(max_examples=2 * settings().max_examples)
@given(st.data())
def test_any_file(source, data):
    use(data.draw(altered(source) | spliced(source.read_bytes()) | st.binary(max_size=20)), source)


def use_roster(data):
    """Whatever is imported is a character without rule errors."""
    with tempfile.TemporaryDirectory() as folder:
        (roster := Path(folder, "roster")).write_bytes(data)
        written = []
        with suppress(InputError):
            written = import_roster(roster, Path(folder, "out"), keep_other_columns=True).written
        assert all(path.parent.name == "out" and not sheet_of(path).errors for path in written)


@given(st.lists(TEXTS, max_size=5), st.lists(st.lists(TEXTS, max_size=6), max_size=4), st.sampled_from(",;\t"))
def test_any_table(headings, rows, delimiter):
    games = ("niche", "defenses", "nightfall", "niche")
    table = [["system", "name", *headings], *([game, *row] for game, row in zip(games, rows, strict=False))]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(table)
    use_roster(text.getvalue().encode(errors="surrogatepass"))


@given(spliced(b'name,system,level,class\n"A",niche,2,fighter\n') | st.binary())
def test_any_bytes_as_a_roster(data):
    use_roster(data)


@pytest.fixture(scope="module")
def workbook():
    book = openpyxl.Workbook()
    for row in (["name", "system", "level"], ["A", "niche", 2]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@given(st.data())
def test_any_damage_to_a_workbook(workbook, data):
    use_roster(data.draw(spliced(workbook)))
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(changed := io.BytesIO(), "w") as target:
        damaged = data.draw(st.sampled_from([name for name in source.namelist() if name.startswith("xl/")]))
        for name in source.namelist():
            target.writestr(name, data.draw(spliced(source.read(name))) if name == damaged else source.read(name))
    use_roster(changed.getvalue())
