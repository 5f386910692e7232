"""Runs a command, and turns whatever goes wrong into a line of text and an exit status."""

from argparse import Namespace
from collections.abc import Callable

from sheetapp.cli.arguments import parse
from sheetapp.cli.terminal import Terminal
from sheetapp.errors import InputError

INTERRUPTED = 130


def run_command(arguments: list[str]) -> int:
    terminal = Terminal()
    try:
        options = parse(arguments)
        _command(options.command)(options, terminal)
    except SystemExit:  # argparse has printed the help or the version
        terminal.say()
    except InputError as error:
        terminal.refuse(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        terminal.refuse(f"unexpected error ({type(error).__name__}: {error}).{_log(error)}")
    return terminal.status


def _command(name: str) -> Callable[[Namespace, Terminal], None]:
    """Only the command that runs is imported. The imports are spelled out so that the desktop build finds them."""
    match name:
        case "show":
            from sheetapp.cli.show import run
        case "check":
            from sheetapp.cli.check import run
        case "print":
            from sheetapp.cli.print_pdf import run
        case "roll":
            from sheetapp.cli.roll import run
        case "import":
            from sheetapp.cli.import_roster import run
        case _:
            from sheetapp.cli.export import run
    return run


def _log(error: Exception) -> str:
    """Returns a sentence on where the details are, with a leading space; empty if they could not be kept."""
    import time
    import traceback

    from sheetapp.files.folders import log_file

    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), "Unexpected error in a command", file=log)
            traceback.print_exception(error, file=log)
    except OSError:
        return ""
    return f" The details are in {path}."
