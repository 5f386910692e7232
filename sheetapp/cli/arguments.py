"""The commands and their options."""

import argparse
from pathlib import Path
from typing import NoReturn

from sheetapp import __version__
from sheetapp.errors import InputError
from sheetapp.printing.job import LAYOUTS, PAPERS
from sheetapp.rules.checks import EFFECT_NAMES
from sheetapp.rules.names import quoted
from sheetapp.systems import GAMES

MAX_NUMBER = 9999

_PATH_HELP = "a character file, a party file or a folder of characters"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="sheetapp",
        usage="sheetapp [FILE...]\n       sheetapp COMMAND ...",
        description="Character sheets for d20 games. With no command, opens the window.",
        epilog="Exit status: 0 done, 1 check found a rule error, 2 a file or argument could not be used.",
    )
    parser.add_argument("--version", action="version", version=f"sheetapp {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", prog="sheetapp", required=True
    )
    for name, add_options, about in (
        ("show", _show, "list a character's numbers and how they add up"),
        ("check", _check, "list rule errors and to-dos"),
        ("print", _print, "write sheets, cards or a party summary as a PDF"),
        ("roll", _roll, "roll a save, attack or check, with its exact odds"),
        ("import", _import, "turn a CSV or xlsx roster into character files"),
        ("export", _export, "write the party grid as CSV"),
    ):
        command = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        add_options(command)
    options, rest = parser.parse_known_args(arguments)
    # argparse takes only the first run of paths, and people also write `print a.d20sheet -o x.pdf b.d20sheet`.
    if rest and ("paths" not in options or any(argument.startswith("-") for argument in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        options.paths = [*options.paths, *map(Path, rest)]
    return options


def _show(command: argparse.ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", type=_path, metavar="PATH", help=_PATH_HELP)
    _add_level(command)
    command.add_argument("--json", action="store_true", help="one JSON object on a line for each character")


def _check(command: argparse.ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", type=_path, metavar="PATH", help=f"{_PATH_HELP}, or a rules file")


def _print(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="*", type=_path, metavar="PATH", help=_PATH_HELP)
    add("-o", "--output", type=_path, required=True, metavar="OUT.pdf", help="the file to write")
    add("--blank", metavar="SYSTEM", help=f"a blank sheet instead of characters: {', '.join(GAMES)}")
    _add_level(command)
    add("--paper", type=str.lower, choices=PAPERS, help="default: the paper of your locale")
    add("--layout", type=str.lower, choices=LAYOUTS, help="default: sheet")
    add("--duplex", action="store_true", help="start each character on the front of a leaf")
    add("--gm", action="store_true", help="include a party's creatures and the GM's notes")


def _roll(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=_path, metavar="FILE", help="a character file")
    add("stat", metavar="STAT", help="a stat's id or name, such as initiative")
    opposition = command.add_mutually_exclusive_group(required=True)
    opposition.add_argument("--against", type=_number, metavar="BONUS", help="the bonus of an opponent who rolls")
    opposition.add_argument("--dc", type=_number, metavar="N", help="a fixed number to reach")
    add("--ability", default="", metavar="ID", help="the ability that the effect forces")
    add("--effect", type=str.lower, choices=EFFECT_NAMES, help="what a made save does to the effect")
    add("--damage", metavar="DICE", help="the effect's damage, such as 6d6")
    add("--extra", type=_number, default=0, metavar="N", help="extra dice: 1 is advantage, -1 disadvantage")
    add("--their-extra", type=_number, default=0, metavar="N", help="the opponent's extra dice")
    add("--die", type=_number, metavar="N", help="the kept die of a roll made with real dice")
    add("--their-die", type=_number, metavar="N", help="the opponent's kept die")
    add("--willing", action="store_true", help="the defender fails willingly")
    add("--seed", type=int, metavar="N", help="the same seed gives the same dice")
    add("--json", action="store_true", help="one JSON object")


def _import(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("roster", type=_path, metavar="ROSTER", help="a CSV or xlsx table with one character in each row")
    add("-o", "--output", type=_path, required=True, metavar="FOLDER", help="created if need be")
    add("--rules", type=_path, metavar="FILE", help="house rules for the characters of their game")
    add("--notes", action="store_true", help="put the other columns into each character's notes")


def _export(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="+", type=_path, metavar="PATH", help=_PATH_HELP)
    add("-o", "--output", type=_path, required=True, metavar="OUT.csv", help="the file to write")
    add("--gm", action="store_true", help="include a party's creatures")


def _add_level(command: argparse.ArgumentParser) -> None:
    command.add_argument("--level", type=_number, metavar="N", help="at this level, past or planned")


def _path(text: str) -> Path:
    """An empty argument, as from an unset shell variable, would mean the current folder."""
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(text)


def _number(text: str) -> int:
    try:
        number = int(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a whole number, not {quoted(text)}") from None
    if abs(number) > MAX_NUMBER:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is past the limit of {MAX_NUMBER:,}")
    return number
