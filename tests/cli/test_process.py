"""The program as a whole: what it loads, and how it treats its terminal."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sheetapp import __version__
from sheetapp.files.folders import log_file
from tests.files.material import BRANN, PASTED, raw_of, write_json

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def python(*arguments, stdout=subprocess.PIPE, **variables):
    environment = {key: value for key, value in os.environ.items() if key not in DISPLAY_VARIABLES} | variables
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment, timeout=60)


def test_version_and_help(sheetapp):
    assert sheetapp("--version")[:2] == (0, f"sheetapp {__version__}\n")
    for command in ("show", "check", "print", "roll", "import", "export"):
        assert command in sheetapp("--help").out
        assert sheetapp(f"{command} --help").out.startswith(f"usage: sheetapp {command}")


@pytest.mark.parametrize("line", ["", "brann.d20sheet ferry.d20party", "./show"])
def test_files_open_the_window(sheetapp, monkeypatch, line):
    opened = []
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setitem(sys.modules, "sheetapp.ui.app", SimpleNamespace(run=lambda paths: opened.append(paths) or 7))
    assert (sheetapp(line).status, opened) == (7, [[Path(name) for name in line.split()]])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("platform", ["", "xcb"])
def test_with_no_display_one_line_points_to_print(platform):
    done = python("-m", "sheetapp", BRANN, QT_QPA_PLATFORM=platform)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, "no display" in line, "sheetapp print" in line) == (2, True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_display_that_cannot_be_used_gets_one_line_too():
    done = python("-m", "sheetapp", BRANN, DISPLAY="no display has this name")
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, "sheetapp print" in line) == (2, True)


def test_commands_load_no_qt_and_printing_loads_only_what_it_needs(tmp_path):
    script = """
import sys
from sheetapp.cli.main import main
def loaded(*names):
    assert not (found := set(names) & set(sys.modules)), found
loaded("argparse", "msgspec")
file, out = sys.argv[1:]
assert main(["print", file, "-o", out + ".pdf"]) == 0
loaded("icepool", "pypdf", "csv", "platformdirs", "sheetapp.systems.defenses", "sheetapp.rules.contest")
for line in (["show", file], ["check", file], ["roll", file, "initiative", "--dc", "9"], ["export", file, "-o", out]):
    assert main(line) == 0
assert main(["import", out, "-o", out + ".d"]) == 0
loaded("PySide6")
"""
    done = python("-c", script, BRANN, tmp_path / "out")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("arguments", "status"), [(["check", "typo.d20sheet"], 1), (["--help"], 0)])
def test_a_closed_pipe_is_quiet_and_the_status_stays_true(sheetapp, arguments, status):
    write_json(Path("typo.d20sheet"), raw_of(BRANN) | {"nmae": "x"})
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "sheetapp", *arguments, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def test_output_that_cannot_be_written_is_an_error():
    with BRANN.open("rb") as not_writable:
        done = python("-m", "sheetapp", "show", BRANN, stdout=not_writable)
    assert done.returncode == 2
    assert done.stderr.startswith(b"sheetapp: the output could not be written")


def test_a_terminal_that_is_not_utf8_gets_what_it_can_show(tmp_path):
    path = write_json(tmp_path / "b.d20sheet", raw_of(BRANN) | {"name": "Zoë 李"})
    done = python("-m", "sheetapp", "show", path, PYTHONIOENCODING="latin-1")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, b"Zo\xeb \\u674e, level 4")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always take Unicode file names")
def test_importing_where_file_names_are_ascii(tmp_path):
    (roster := tmp_path / "r.csv").write_text("name,system\nZoë,niche\n", encoding="utf-8")
    done = python("-m", "sheetapp", "import", roster, "-o", tmp_path, LC_ALL="C", PYTHONUTF8="0")
    assert (done.returncode, raw_of(tmp_path / "Zo_.d20sheet")["name"]) == (0, "Zoë")


@pytest.mark.skipif(os.name != "posix", reason="needs control characters in a file name")
@pytest.mark.parametrize(
    "line", ["show", "show --json", "check", "roll save.mental --dc 9", "show --level 99", "show --\x1b[2J"]
)
def test_control_characters_never_reach_the_terminal(sheetapp, line):
    bonuses = [{"label": PASTED, "to": "save", "amount": 1}]
    path = write_json(Path("\x1b]0;x\a\n.d20sheet"), raw_of(BRANN) | {"name": PASTED, "bonuses": bonuses, PASTED: 1})
    command, *options = line.split()
    ran = sheetapp(command, str(path), *options)
    assert "\\" in ran.out + ran.err
    assert all(letter.isprintable() for letter in (ran.out + ran.err).replace("\n", ""))


def test_json_gives_back_the_exact_name(sheetapp):
    write_json(Path("b.d20sheet"), raw_of(BRANN) | {"name": PASTED})
    assert sheetapp("show b.d20sheet --json").objects[0]["name"] == PASTED


def test_an_unexpected_error_is_logged_and_takes_one_line(sheetapp, monkeypatch):
    monkeypatch.setattr("sheetapp.cli.show.run", lambda *_: 1 / 0)
    ran = sheetapp("show brann.d20sheet")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert str(log_file()) in ran.err
    assert "ZeroDivisionError" in log_file().read_text()
