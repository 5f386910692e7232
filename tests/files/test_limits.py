"""Input past a limit is refused by a process that has little memory and time."""

import io
import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from sheetapp.files.rosters import import_roster
from sheetapp.files.stored import load
from tests.files.material import png, write_json

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (512 * 1024**2,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from sheetapp.cli.main import main
for path in Path(sys.argv[1]).iterdir():
    assert main(["check", str(path)] if ".d20" in path.name else ["import", str(path), "-o", sys.argv[2]]) == 2
"""


def character(**keys):
    return json.dumps({"format": 1, "system": "niche", **keys}).encode()


def nested(key, depth):
    return character(**{key: {"a": "here"}}).replace(b'"here"', b"[" * depth + b"]" * depth)


def workbook(stray_cell):
    book = openpyxl.Workbook()
    book.active.append(["name", "system"])
    book.active["A2"] = "x"
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", stray_cell + b"</sheetData>"))
    return data.getvalue()


PAST_A_LIMIT = {
    "large.d20sheet": (lambda: character(notes="x" * 20 * 1024**2), "limit of 20 MB"),
    "score.d20sheet": (lambda: character(scores={"strength": 100}), "limit of 0 to 99"),
    "level.d20sheet": (lambda: character(level=10**9), "limit of 1 to 40"),
    "level-0.d20sheet": (lambda: character(level=0), "limit of 1 to 40"),
    "levels.d20sheet": (lambda: character(levels=[{}] * 41), "limit of 40"),
    "digits.d20sheet": (lambda: character(level="N").replace(b'"N"', b"9" * 10**6), "too many digits"),
    "entries.d20sheet": (lambda: character(gear=[{}] * 5001), "limit is 5,000 entries"),
    "brackets.d20sheet": (lambda: character(x="N").replace(b'"N"', b"[" + b"[]," * 6 * 10**6 + b"0]"), "250,000"),
    "deep.d20sheet": (lambda: nested("x", 40), "limit of 32 levels"),
    "deeper.d20sheet": (lambda: nested("house_rules", 900), "limit of 32 levels"),
    "deepest.d20sheet": (lambda: nested("x", 200_000), "limit of 32 levels"),
    "deep.d20rules": (lambda: nested("classes", 900), "limit of 32 levels"),
    "portrait.d20sheet": (lambda: character(portrait=png(60_000, 60_000)), "limit of 25,000,000 pixels"),
    "party.d20party": (lambda: json.dumps({"format": 1, "members": [*map(str, range(501))]}).encode(), "is 500"),
    "rows.csv": (lambda: b"name,system\n" + b"A,niche\n" * 5001, "limit is 5,000 rows"),
    "many-rows.csv": (lambda: b"name,system\n" + b"A,niche\n" * 2 * 10**6, "limit is 5,000 rows"),
    "columns.csv": (lambda: b"name,system\n" + b"a," * 10**6, "limit is 500 columns"),
    "far-cell.xlsx": (lambda: workbook(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "column 16,384"),
    "far-row.xlsx": (lambda: workbook(b'<row r="1048576">' + b"<c><v>1</v></c>" * 99 + b"</row>"), "3,000,000 cells"),
    "packed.xlsx": (lambda: workbook(b" " * 51 * 1024**2), "limit of 50 MB"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (make, _) in PAST_A_LIMIT.items():
        (folder / name).write_bytes(make())
    output = tmp_path_factory.mktemp("imported")
    done = subprocess.run([sys.executable, "-c", CAPPED, folder, output], capture_output=True, text=True, timeout=120)
    assert (done.returncode, list(output.iterdir())) == (0, []), done.stderr
    return dict(line.removeprefix(f"sheetapp: {folder}/").split(": ", 1) for line in done.stderr.splitlines())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_the_refusal_names_the_limit(refusals, name):
    assert PAST_A_LIMIT[name][1] in refusals[name]


def test_input_at_the_limits_is_taken(tmp_path):
    raw = json.loads(character(level=40, scores={"strength": 99, "focus": 0}, portrait=png(5000, 5000)))
    assert load(write_json(tmp_path / "c.d20sheet", raw)).value.level == 40
    party = load(write_json(tmp_path / "p.d20party", {"format": 1, "members": [*map(str, range(500))]})).value
    assert len(party.members) == 500
    (roster := tmp_path / "r.csv").write_text("name,system\n" + "A,\n" * 5000)
    assert len(import_roster(roster, tmp_path).rejected) == 5000
