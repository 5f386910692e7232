"""The screen that windows open on, and timed child processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Xvfb picks a free display number. Without -noreset it would restart whenever its last window closes."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() or sys.exit("Xvfb did not start.")
            os.environ.update(DISPLAY=f":{number}", QT_QPA_PLATFORM="xcb")
            yield
        finally:
            server.terminate()


def whole_process(*command: object, statuses: tuple[int, ...] = (0,), makes: str = "", count: int = 0) -> Cost:
    """It runs in an empty folder, and must leave `count` files there that match `makes`."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        start = time.monotonic()
        child = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=_environment(folder), stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.monotonic() - start, os.waitstatus_to_exitcode(status)
        if child.returncode not in statuses or (makes and len(list(Path(folder).glob(makes))) != count):
            errors.seek(0)
            sys.exit(f"{command[0]} {command[1]} failed with status {child.returncode}:\n{errors.read()}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def sheetapp(*arguments: object, makes: str = "", count: int = 0) -> Cost:
    """The installed command. Status 1 only says that `check` found a rule error."""
    program, statuses = Path(sys.executable).with_name("sheetapp"), (0, 1) if arguments[0] == "check" else (0,)
    return whole_process(program, *arguments, statuses=statuses, makes=makes, count=count)


def until_painted(*character: Path) -> Cost:
    """With no character, the bare window. Every process reads the same monotonic clock."""
    start, output = _script("first_paint.py", *character)
    painted, mebibytes = map(float, output.split())
    return Cost(painted - start, mebibytes)


def scene(name: str, *paths: Path) -> dict[str, list[float]]:
    """The seconds that each action of a scene took, in a window of its own."""
    return json.loads(_script("scenes.py", name, *paths)[1])


def _script(name: str, *arguments: object) -> tuple[float, str]:
    with tempfile.TemporaryDirectory() as folder:
        command, start = [sys.executable, HERE / name, *map(str, arguments)], time.monotonic()
        return start, subprocess.check_output(command, cwd=folder, env=_environment(folder), text=True, timeout=900)


def _environment(folder: str) -> dict[str, str]:
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"SHEETAPP_HOME": f"{folder}/home"}
