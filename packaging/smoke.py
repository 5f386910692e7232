"""Tries a built or installed program as a user would: python packaging/smoke.py PROGRAM"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pypdf import PdfReader

from sheetapp import __version__
from sheetapp.bundled import resource

SAMPLES = sorted(resource("samples").glob("*.d20sheet"))
PATIENCE_SECONDS = 60


def smoke_test(program: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        os.environ["SHEETAPP_HOME"] = str(scratch / "profile")
        _expect(__version__ in _output(program, "--version"), "--version gives the version")
        _print_samples(program, scratch / "samples.pdf")
        _import_roster(program, scratch)
        _open_window(program)


def _print_samples(program: Path, pdf: Path) -> None:
    _output(program, "print", *SAMPLES, "-o", pdf)
    text = "".join(page.extract_text() for page in PdfReader(pdf).pages)
    printed = "".join(text.casefold().split())
    names = ["".join(_name_in(sample).casefold().split()) for sample in SAMPLES]
    _expect(all(name in printed for name in names), "the PDF names every sample")


def _import_roster(program: Path, scratch: Path) -> None:
    """The roster libraries load compiled parts late, which is what freezing tends to miss."""
    roster = scratch / "roster.csv"
    roster.write_text("name,system\nZoë,niche\n", encoding="cp1252")
    _output(program, "import", roster, "-o", scratch / "imported")
    names = [_name_in(path) for path in (scratch / "imported").glob("*.d20sheet")]
    _expect(names == ["Zoë"], "a roster is imported")


def _open_window(program: Path) -> None:
    if sys.platform != "linux":
        program = program.with_stem("sheetapp-window")
    name = _name_in(SAMPLES[0])
    with _screen(), _running(program, SAMPLES[0]) as window:
        if sys.platform == "darwin":
            time.sleep(10)  # reading window titles takes a permission that a build machine lacks
            _expect(window.poll() is None, "the window's process keeps running")
            return
        deadline = time.monotonic() + PATIENCE_SECONDS
        while name not in _titles(window.pid) and window.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
        _expect(name in _titles(window.pid), "a window opens with the character's name in its title")


def _titles(pid: int) -> str:
    if sys.platform == "win32":
        command = ["powershell", "-NoProfile", "-Command", f"(Get-Process -Id {pid}).MainWindowTitle"]
    else:
        command = f"xdotool search --all --onlyvisible --pid {pid} --name . getwindowname %@".split()
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


@contextmanager
def _screen() -> Iterator[None]:
    """On Linux, a virtual screen for the programs started meanwhile."""
    if sys.platform != "linux":
        yield
        return
    with _running("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24") as server:
        os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
        yield


@contextmanager
def _running(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS)
    return done.stdout.decode(errors="replace")


def _name_in(character: Path) -> str:
    return json.loads(character.read_bytes())["name"]


def _expect(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"Smoke test FAILED: {claim}")
    print(f"Smoke test passed: {claim}", flush=True)


if __name__ == "__main__":
    smoke_test(Path(sys.argv[1]))
