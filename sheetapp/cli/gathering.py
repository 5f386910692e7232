"""The sheets that a command's PATH arguments stand for."""

from collections.abc import Iterator
from pathlib import Path

from sheetapp.cli.terminal import Terminal
from sheetapp.errors import InputError
from sheetapp.files.sources import characters_in
from sheetapp.rules.character import resting
from sheetapp.rules.party import Party
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import system_for


def gather(
    paths: list[Path], terminal: Terminal, level: int | None = None, at_rest: bool = False
) -> Iterator[tuple[Path, Sheet | Party]]:
    """A party comes just before its members. What cannot be used is named on the terminal and left out."""
    for path, value in characters_in(paths, terminal.refuse):
        if isinstance(value, Party):
            yield path, value
            continue
        try:
            yield path, system_for(value.system).at_level(resting(value) if at_rest else value, level)
        except InputError as error:
            terminal.refuse(f"{path}: {error}")


def gather_for_output(
    paths: list[Path], terminal: Terminal, level: int | None, with_creatures: bool
) -> tuple[list[Sheet], list[Party]]:
    """Resting sheets, with any creatures last, and the parties. Raises InputError if there are no sheets."""
    found = [value for _, value in gather(paths, terminal, level, at_rest=True)]
    sheets = [value for value in found if isinstance(value, Sheet)]
    parties = [value for value in found if isinstance(value, Party)]
    for party in parties if with_creatures else ():
        sheets += [system_for(it.system).derive_creature(it, party.rules_for(it.system)) for it in party.creatures]
    if not sheets:
        raise InputError("there are no characters to write, so no file was written")
    return sheets, parties
