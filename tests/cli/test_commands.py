import base64
import csv
import socket
from pathlib import Path

import pypdfium2
import pytest

from tests.files.material import BRANN, NUMBERS, PASTED, raw_of, write_json

NAMES = ["Brann Oakhollow", "Odile Marsh", "Pell Quickwater"]


def brann_with(name, /, **keys):
    return write_json(Path(name), raw_of(BRANN) | keys)


def pages(name="out.pdf"):
    with pypdfium2.PdfDocument(name) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def rows(name="out.csv"):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("paths", ["brann.d20sheet odile.d20sheet pell.d20sheet", "ferry.d20party", "."])
def test_show_json_gives_a_line_for_each_character_in_order(sheetapp, paths):
    ran = sheetapp(f"show {paths} --json")
    assert (ran.status, ran.err, [shown["name"] for shown in ran.objects]) == (0, "", NAMES)
    for shown, numbers in zip(ran.objects, NUMBERS.values(), strict=True):
        assert {key: shown["stats"][key]["total"] for key in numbers} == numbers
        for stat in shown["stats"].values():
            assert sum(term["amount"] for term in stat["terms"] if term["counted"]) == stat["total"]
        assert all(set(problem) == {"severity", "level", "message"} for problem in shown["problems"])


def test_show_explains_each_number(sheetapp):
    lines = [" ".join(line.split()) for line in sheetapp("show brann.d20sheet").out.splitlines()]
    assert lines[0] == "Brann Oakhollow, level 4"
    assert "Hit points: 33 / 38" in lines
    assert any(line.startswith("Physical") and "+10 = " in line and "Lucky coin +1" in line for line in lines)


@pytest.mark.parametrize(("level", "mental"), [(1, 1), (5, 4), (40, 4)])
def test_show_at_another_level_leaves_the_file_alone(sheetapp, level, mental):
    (shown,) = sheetapp(f"show brann.d20sheet --json --level {level}").objects
    assert (shown["level"], shown["stats"]["base.mental"]["total"]) == (level, mental)
    assert Path("brann.d20sheet").read_bytes() == BRANN.read_bytes()


def test_a_level_outside_one_game_stops_only_its_characters(sheetapp):
    ran = sheetapp("show odile.d20sheet brann.d20sheet --json --level 21")
    assert (ran.status, len(ran.objects)) == (2, 1)
    assert "odile.d20sheet: level 21" in ran.err


def test_a_folder_is_read_in_natural_order_without_hidden_files(sheetapp):
    Path("many").mkdir()
    for name in ("a 10", "B", "a 2", "._B"):
        brann_with(f"many/{name}.d20sheet", name=name)
    assert [shown["name"] for shown in sheetapp("show many --json").objects] == ["a 2", "a 10", "B"]


def test_check_tells_to_dos_from_errors_from_unusable_files(sheetapp):
    brann_with("greedy.d20sheet", levels=[{"saves": {"physical": 3}}])
    fine, illegal = sheetapp("check ferry.d20party marsh.d20rules"), sheetapp("check greedy.d20sheet")
    assert (fine.status, illegal.status, sheetapp("check none.d20sheet greedy.d20sheet").status) == (0, 1, 2)
    assert "brann.d20sheet: to do: " in fine.out
    assert "greedy.d20sheet: error: Level 1: Physical" in illegal.out


@pytest.mark.parametrize("name", ["brann.d20sheet", "ferry.d20party", "marsh.d20rules"])
def test_check_reports_a_typo_in_any_kind_of_file(sheetapp, name):
    write_json(Path(name), raw_of(Path(name)) | {"nmae": "x"})
    ran = sheetapp(f"check {name}")
    assert ran.status == 1
    assert 'nearest known name is "name"' in ran.out


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("show --json", lambda ran: len(ran.objects)),
        ("check", lambda ran: int(ran.out.split()[-2]) - 1),
        ("export -o out.csv", lambda ran: len(rows())),
        ("print -o out.pdf", lambda ran: sum(name in " ".join(pages()) for name in NAMES)),
    ],
)
def test_bad_files_are_named_and_the_rest_are_done(sheetapp, command, count):
    Path("brann.d20sheet").write_text("{")
    ran = sheetapp(f"{command} none.d20sheet ferry.d20party")
    missing, broken = ran.err.splitlines()
    assert (ran.status, count(ran)) == (2, 2)
    assert "none.d20sheet" in missing
    assert "brann.d20sheet: broken JSON at line 1, column 2" in broken


@pytest.mark.parametrize("layout", ["sheet", "pencil", "cards", "party"])
def test_print_keeps_the_gms_secrets_unless_asked(sheetapp, layout):
    for flag, shown in (("", False), ("--gm", True)):
        assert sheetapp(f"print ferry.d20party -o out.pdf --layout {layout} {flag}").status == 0
        text = " ".join(pages())
        assert all(name in text for name in NAMES)
        assert ("River Hag" in text, "traitor" in text) == (shown, shown)


def test_paper_and_exports_show_resting_numbers(sheetapp):
    brann_with("hurt.d20sheet", conditions=["shaken"], play={"damage": 20})
    assert sheetapp("show hurt.d20sheet --json").objects[0]["stats"]["save.physical"]["total"] == 10 - 2
    for name in ("hurt", "brann"):
        sheetapp(f"print {name}.d20sheet -o {name}.pdf")
    assert pages("hurt.pdf") == pages("brann.pdf")
    sheetapp("export hurt.d20sheet -o out.csv")
    assert (rows()[0]["Physical save"], rows()[0]["HP"]) == ("10", "38")


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("Letter", 612)])
def test_print_options(sheetapp, paper, width):
    assert sheetapp(f"print odile.d20sheet -o out.pdf pell.d20sheet --duplex --level 2 --paper {paper}").status == 0
    front, back, second, *_ = pages()
    assert "Scout 2" in front
    assert ("Pell" in back, "Pell" in second) == (False, True)
    with pypdfium2.PdfDocument("out.pdf") as pdf:
        assert round(pdf[0].get_width()) == width


def test_print_a_blank_sheet_and_a_reference(sheetapp):
    sheetapp("print --blank Nightfall -o blank.pdf")
    sheetapp("print --blank nightfall --layout reference -o one.pdf")
    sheetapp("print pell.d20sheet --layout reference -o other.pdf")
    assert "Nightfall" in pages("blank.pdf")[0]
    assert pages("one.pdf") == pages("other.pdf") != pages("blank.pdf")


def test_pasted_text_reaches_paper_as_text(sheetapp):
    brann_with("李 Жанна.d20sheet", name=PASTED, notes=PASTED)
    assert sheetapp("print -o", "李.pdf", "李 Жанна.d20sheet").status == 0
    assert "<b>&amp;</b> #x *y* $z$" in pages("李.pdf")[0]


def test_an_address_in_a_file_is_never_fetched(sheetapp):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        drawing = base64.b64encode(f'<svg><image href="{address}"/></svg>'.encode()).decode()
        brann_with("brann.d20sheet", portrait=address, notes=f'#image("{address}") <img src="{address}">')
        brann_with("odile.d20sheet", portrait=drawing)
        write_json(Path("p.d20party"), {"format": 1, "members": ["brann.d20sheet", "odile.d20sheet", address]})
        assert "cannot be read" in sheetapp("print p.d20party -o out.pdf").err
        assert "<img" in " ".join(pages())
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("command", ["print", "export"])
@pytest.mark.parametrize("target", ["brann.d20sheet", "ferry.d20party", "marsh.d20rules"])
def test_no_command_writes_over_our_files(sheetapp, command, target):
    before = Path(target).read_bytes()
    assert sheetapp(f"{command} brann.d20sheet -o {target}").status == 2
    assert Path(target).read_bytes() == before


def test_export_leaves_out_creatures_unless_asked(sheetapp):
    for flag, names in (("", NAMES), ("--gm", [*NAMES, "River Hag"])):
        assert sheetapp(f"export ferry.d20party -o out.csv {flag}").status == 0
        assert [row["Name"] for row in rows()] == names


def test_import(sheetapp):
    Path("r.csv").write_text("name,system,class,Secret\nAda,niche,bog warden,a spy\n")
    ran = sheetapp("import r.csv -o new/folder --rules marsh.d20rules")
    assert (ran.status, "Skipped columns: Secret" in ran.out, "a spy" in ran.out) == (0, True, False)
    assert sheetapp("import r.csv -o new/folder --rules marsh.d20rules --notes").status == 0
    notes = [raw_of(Path(f"new/folder/{stem}.d20sheet")).get("notes") for stem in ("Ada", "Ada (2)")]
    assert notes == [None, "Secret: a spy"]
    without_rules = sheetapp("import r.csv -o new/folder")
    assert without_rules.status == 2
    assert 'r.csv: row 2, "Ada": class' in without_rules.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shwo brann.d20sheet", "invalid choice"),
        ("show", "required"),
        ("show brann.d20sheet --jason", "unrecognized"),
        ("show brann.d20sheet --level 0", "1 to 40"),
        ("show brann.d20sheet --level x", "whole number"),
        ("show marsh.d20rules", "house rules"),
        (f"show {'x' * 300}", "cannot be read"),
        ("print -o out.pdf", "--blank"),
        ("print brann.d20sheet --blank niche -o out.pdf", "--blank"),
        ("print --blank chess -o out.pdf", "unknown system"),
        ("print --blank niche --layout cards -o out.pdf", "needs characters"),
        ("print brann.d20sheet -o nowhere/out.pdf", "could not be written"),
        ("export brann.d20sheet -o .", "a folder"),
        ("import brann.d20sheet -o out", "no header"),
        ("import none.csv -o out --rules brann.d20sheet", "not a set of house rules"),
    ],
)
def test_what_cannot_be_used_gets_one_line_and_status_2(sheetapp, line, cause):
    ran = sheetapp(line)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
    assert not list(Path().glob("out*"))


def test_earlier_output_stays_if_there_is_nothing_to_write(sheetapp):
    Path("empty").mkdir()
    Path("out.csv").write_text("earlier")
    ran = sheetapp("export empty -o out.csv")
    assert (ran.status, Path("out.csv").read_text()) == (2, "earlier")
    assert "no .d20sheet files" in ran.err
