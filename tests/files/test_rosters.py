import csv
import io
import os
import re

import openpyxl
import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.export import export_csv
from sheetapp.files.rosters import import_roster
from sheetapp.files.sources import character_files, file_name_for
from sheetapp.files.stored import load_character, load_rules
from tests.files.material import BRANN, NUMBERS, PASTED, RULES, sheet_of, totals

HEADER = [
    "name",
    "system",
    "level",
    "class",
    "str",
    "con",
    "physical",
    "mental",
    "resilience",
    "heritage",
    "armor",
    "hp",
]
ROWS = [
    ["Zoë Brück", "niche", 5, "fighter", 15, 14, 5, 3, 4, "orc", "chain-shirt", ""],
    ["Séan, the Bold", "defenses", 3, "warrior", 16, 12, "", "", "", "", "", 26],
    ["Müller", "nightfall", 2, "wizard", 8, 13, "", "", "", "", "", 11],
]


def as_csv(rows, delimiter=",", line_end="\n"):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets, hidden=()):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"Tab {number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def each(change):
    return [[change(cell) for cell in row] for row in ROWS]


@pytest.fixture
def run(tmp_path):
    def run(data, folder="out", **options):
        (tmp_path / "roster").write_bytes(data.encode() if isinstance(data, str) else data)
        return import_roster(tmp_path / "roster", tmp_path / folder, **options)

    return run


def test_a_clean_roster(run):
    imported = run(as_csv([HEADER, *ROWS]))
    assert (imported.rejected, imported.skipped_columns) == ([], [])
    zoe, sean, muller = sheets = [sheet_of(path) for path in imported.written]
    assert [sheet.character.name for sheet in sheets] == [row[0] for row in ROWS]
    assert not any(sheet.errors for sheet in sheets)
    # An orc has +2 Strength and Endurance, and a fighter's level gives 7 hit points.
    expected = {"base.physical": 5, "base.mental": 3, "base.resilience": 4, "save.physical": 8, "hp": 10 + 35 + 15}
    assert totals(zoe, expected) == expected
    assert any("ability point" in problem.message for problem in zoe.problems)
    assert totals(sean, ["hp", "save.fortitude"]) == {"hp": 26, "save.fortitude": 3 + 3}
    assert totals(muller, ["hp", "save.will"]) == {"hp": 11, "save.will": 1 + 4}


AS_SAVED = {
    "xlsx": as_xlsx([HEADER, *ROWS]),
    "xlsx, on a later sheet and away from the corner": as_xlsx(
        [["Read me"]], [[], ["", "Pregens"], *(["", *row] for row in (HEADER, *ROWS))]
    ),
    "xlsx with a hidden sheet": as_xlsx([HEADER, ["Secret", "niche"]], [HEADER, *ROWS], hidden=[0]),
    "semicolons": as_csv([HEADER, *ROWS], ";", "\r\n"),
    "tabs": as_csv([HEADER, *ROWS], "\t", "\r"),
    "a sep line": "sep=;\n" + as_csv([HEADER, *ROWS], ";"),
    "a BOM": as_csv([HEADER, *ROWS]).encode("utf-8-sig"),
    "UTF-16": as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
    "Windows-1252": as_csv([HEADER, *ROWS], ";").encode("cp1252"),
    "a title": "Pregens, for Saturday, table 2\n\n" + as_csv([HEADER, *ROWS], ";"),
    "empty rows": as_csv([[], HEADER, [""] * 12, ROWS[0], [], [" "], *ROWS[1:], [""] * 30]),
    "the header again": as_csv([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "another order": as_csv(row[::-1] for row in (HEADER, *ROWS)),
    "letter case": as_csv(
        [[key.upper() for key in HEADER], *([name, *(str(c).upper() for c in r)] for name, *r in ROWS)]
    ),
    "full names": as_csv([HEADER, *ROWS])
    .replace("str,con", "Strength,Constitution")
    .replace("niche", "Niche D20")
    .replace("chain-shirt", "Chain Shirt"),
    "spaces": as_csv([HEADER, *each(lambda cell: f" {cell}\xa0")]),
    "+5": as_csv([HEADER, *each(lambda cell: f"+{cell}" if isinstance(cell, int) else cell)]),
    "5.0": as_csv([HEADER, *each(lambda cell: float(cell) if isinstance(cell, int) else cell)]),
    "5,0": as_csv([HEADER, *each(lambda cell: f"{cell},0" if isinstance(cell, int) else cell)], ";"),
    "dashes for nothing": as_csv([HEADER, *each(lambda cell: cell or "-")]),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_roster_as_people_save_it_equals_a_clean_one(run, way):
    clean, other = run(as_csv([HEADER, *ROWS]), "clean"), run(AS_SAVED[way])
    assert (other.rejected, other.skipped_columns) == ([], [])
    assert [(it.name, it.read_bytes()) for it in other.written] == [(it.name, it.read_bytes()) for it in clean.written]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "Åsa Öberg", "D’Arcy “Œil”", "Iñigo Ávila"])
def test_a_short_roster_keeps_its_accents(run, name, encoding):
    (path,) = run(f"name,system\n{name},niche\n".encode(encoding)).written
    assert load_character(path).name == name


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",niche", "the name is missing"),
        ("A,", "the system is missing"),
        ("A,nich", 'nearest known name is "niche"'),
        ("A,nightfall,21", "limit of 1 to 20"),
        ("A,niche,2.5", "level: expected a whole number"),
        ("A,niche,1,figter", 'class: "figter" is not known. The nearest known name is "fighter"'),
        ("A,niche,2,fighter/rogue", "give the levels of each class"),
        ("A,niche,2,fighter 2 / rogue 1", "3 levels are listed"),
        ("A,niche,1,,100", "strength: .*limit of 0 to 99"),
        ("A,niche,1,,#N/A", "strength: expected a number"),
        ("A,niche,1,,,,3", "Physical"),
        ("A,niche,1,,,,2,2,2", "4"),
        ("A,niche,1,,,,,,,,,,extra", "under no heading"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_imported(run, row, cause):
    imported = run(f"{','.join(HEADER)}\nBefore,niche\n\n{row}\nAfter,niche\n")
    assert [path.stem for path in imported.written] == ["Before", "After"]
    (message,) = imported.rejected
    assert re.match(f"row 4.*{cause}", message)


def test_an_error_cell_is_not_taken_for_an_empty_one(run):
    assert "#DIV/0!" in run(as_xlsx([["name", "system", "str"], ["A", "niche", "#DIV/0!"]])).rejected[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header"),
        (b"name,level\nA,1\n", "no header"),
        (b"name,system\n", "no rows"),
        (b'name,system\nA,niche\n"B,niche\nC,niche\n', "row 3: a quote"),
        (b"PK\x03\x04 cut off", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx or CSV"),
    ],
)
def test_an_unusable_roster_writes_nothing(run, tmp_path, data, cause):
    with pytest.raises(InputError, match=f"roster: .*{cause}"):
        run(data)
    assert not (tmp_path / "out").exists()


def test_a_second_roster_in_a_workbook_is_not_passed_over_in_silence(run):
    imported = run(as_xlsx([HEADER, ROWS[0]], [HEADER, ROWS[1]]))
    assert len(imported.written) == 1
    assert "Tab 1" in imported.rejected[0]


@pytest.mark.parametrize(("level", "saves"), [(1, (2, 0, 2)), (9, (8, 8, 4)), (20, (8, 17, 17)), (40, (32, 18, 32))])
def test_base_saves_are_spread_legally(run, level, saves):
    (path,) = run(as_csv([["name", "system", "level", *HEADER[6:9]], ["A", "niche", level, *saves]])).written
    sheet = sheet_of(path)
    assert tuple(totals(sheet, [f"base.{key}" for key in HEADER[6:9]]).values()) == saves
    assert not sheet.errors


def test_a_save_that_is_not_given_is_left_to_do(run):
    sheet = sheet_of(run("name,system,level,mental\nA,niche,3,4\n").written[0])
    assert list(totals(sheet, [f"base.{key}" for key in HEADER[6:9]]).values()) == [0, 4, 0]
    assert any("save point" in problem.message for problem in sheet.problems)


def test_several_classes(run):
    character = load_character(run("name,system,class\nA,niche,Grim Knight 2 / Magus 1\n").written[0])
    assert (character.level, [it.class_id for it in character.levels]) == (3, ["grim-knight", "grim-knight", "magus"])


def test_other_columns_reach_the_notes_only_on_request(run):
    roster = "name,system,Secret,notes,hp,Empty\nA,niche,a werewolf,owes money,30,\nB,defenses,,,9,\n"
    plain, kept = run(roster), run(roster, keep_other_columns=True)
    assert plain.skipped_columns == ["Secret", "notes", "hp (for Niche D20)"]
    assert b"werewolf" not in plain.written[0].read_bytes()
    assert load_character(kept.written[0]).notes == "Secret: a werewolf\nnotes: owes money\nhp: 30"


def test_house_rules_go_to_the_characters_of_their_game(run):
    imported = run("name,system,class\nA,niche,Bog Warden\nB,defenses,hero\n", rules=load_rules(RULES))
    warden, hero = map(sheet_of, imported.written)
    assert (warden.stats["hp"].total, warden.rulebook.house_name, hero.character.house_rules) == (17, "Marsh rules", {})
    assert "not used" in run("name,system\nB,defenses\n", rules=load_rules(RULES)).rejected[0]
    with pytest.raises(InputError, match="swiches"):
        run("name,system\nA,niche\n", rules=("niche", {"swiches": {}}))


def test_equal_and_path_like_names_overwrite_nothing_and_stay_in_the_folder(run, tmp_path):
    names = ["Bo", "Bo", "BO", "Bo (2)", "../Bo", str(tmp_path / "Bo"), "C:\\Bo", "..", "NUL", "李" * 200, "a\x1bb"]
    (tmp_path / "out").mkdir()
    (mine := tmp_path / "out" / "bo.d20sheet").write_text("mine")
    written = run(as_csv([["name", "system"], *([name, "niche"] for name in names)])).written
    assert [load_character(path).name for path in written] == names
    assert len({path.name.casefold() for path in character_files(tmp_path / "out")}) == len(names) + 1
    assert (mine.read_text(), sorted(os.listdir(tmp_path))) == ("mine", ["out", "roster"])


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Жанна ليلى 李", "Жанна ليلى 李"), ("a/b: c?", "a b c"), ("con.txt", "_con.txt"), ("-o.", "o"), ("", "Unnamed")],
)
def test_file_names(name, stem):
    assert file_name_for(name) == stem


def exported(sheets, **dialect):
    data = export_csv(sheets)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_the_export_has_a_row_for_each_character_of_any_game():
    header, *rows = exported(map(sheet_of, NUMBERS))
    brann, odile, pell = (dict(zip(header, row, strict=True)) for row in rows)
    assert (brann["Class"], brann["Physical save"], brann["HP"], brann["Will save"]) == (
        "Ranger 3, Druid 1",
        "10",
        "38",
        "",
    )
    assert (odile["Will save"], odile["Reflex defense"], pell["Will save"], pell["Level"]) == ("9", "30", "7", "5")


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", "\0=1", "\r=1", "＝1", "a;=1", 'a;"=1', PASTED]
)
def test_exported_text_never_becomes_a_formula(name):
    house = {"classes": {"ranger": {"name": name}}}
    sheet = sheet_of(replace(load_character(BRANN), name=name, house_rules=house))
    for delimiter in ",;\t":
        _, row = exported([sheet], delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_an_export_can_be_imported_and_its_totals_are_not_taken_for_bases(run):
    imported = run(export_csv([sheet_of(replace(load_character(BRANN), name="=Brann"))]))
    sheet = sheet_of(imported.written[0])
    assert (sheet.character.name, sheet.summary, sheet.stats["base.physical"].total) == (
        "=Brann",
        "Ranger 3, Druid 1",
        0,
    )
    assert "Physical save" in imported.skipped_columns
