"""The program's entry. It decides between the window and a command before importing either."""

import gc
import os
import sys
from pathlib import Path

from sheetapp.errors import refuse_window

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # a command keeps most of what it makes


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and (not _names_a_file(arguments[0]) or any(argument.startswith("-") for argument in arguments)):
        from sheetapp.cli.commands import run_command

        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return run_command(arguments)
    return _open_window([Path(argument) for argument in arguments])


def _names_a_file(argument: str) -> bool:
    """A bare word is a command, even a mistyped one. A file with no suffix is written ./name."""
    return any(mark in argument for mark in (".", "/", os.sep))


def _open_window(paths: list[Path]) -> int:
    if not _has_display():
        return refuse_window("there is no display to open a window on")
    gc.disable()  # starting makes much and discards little; the window switches it on again
    try:
        from sheetapp.ui.app import run
    except ImportError as error:
        return refuse_window(f"the window cannot be opened ({error})")
    return run(paths)


def _has_display() -> bool:
    """Without one, Qt would abort with a page of advice about plugins."""
    if sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    platforms = os.environ.get("QT_QPA_PLATFORM", "").split(";")
    return any(name and not name.startswith(("xcb", "wayland")) for name in platforms)
