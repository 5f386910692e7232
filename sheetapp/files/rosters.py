"""Turning a spreadsheet of pregenerated characters into files."""

import os
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from sheetapp.errors import InputError
from sheetapp.files.formats import CHARACTER_SUFFIX, encode
from sheetapp.files.roster_rows import RowReader, column_key
from sheetapp.files.safe_read import naming, read_bytes
from sheetapp.files.safe_write import write_new
from sheetapp.files.sources import file_name_for
from sheetapp.files.tables import Row, Table, read_tables
from sheetapp.rules.character import Character
from sheetapp.rules.names import quoted
from sheetapp.systems import system_for

HouseRules = tuple[str, dict[str, Any]]
"""A game's id and its house rules, as `load_rules` gives them."""

_NOTHING = ("", "-", "–", "—")


class Imported(NamedTuple):
    written: list[Path]
    rejected: list[str]
    """Each names something that could not be used, usually a row, and why."""
    skipped_columns: list[str]
    """Those that hold something which is no part of a character. On request it went into the notes."""


def import_roster(
    roster: Path, folder: Path, rules: HouseRules | None = None, keep_other_columns: bool = False
) -> Imported:
    """`rules` go to the characters of their game. Raises InputError if nothing can be imported at all."""
    importer = _Importer(rules, keep_other_columns)
    with naming(roster):
        table, *others = _tables(read_bytes(roster))
    files = _NewFiles(folder)
    written, rejected = [], []
    for row in table.rows:
        try:
            with naming(_label(table.header, row)):
                written.append(files.write(importer.character(table.header, row)))
        except InputError as error:
            rejected.append(str(error))
    rejected += [
        f"sheet {quoted(other.sheet)}: not read, as only the first roster in a workbook is" for other in others
    ]
    if rules and written and not importer.has_seen(rules[0]):
        rejected.append(f"the house rules were not used: they are for {system_for(rules[0]).title}, and no row is")
    return Imported(written, rejected, importer.skipped_columns())


def _tables(data: bytes) -> list[Table]:
    tables = read_tables(data, lambda cells: {"name", "system"} <= set(map(column_key, cells)))
    if not tables:
        raise InputError('no header was found: one row must have the headings "name" and "system"')
    if not (filled := [table for table in tables if table.rows]):
        raise InputError("there are no rows below the header")
    return filled


def _cell(header: list[str], row: Row, key: str) -> str:
    return next((text for heading, text in zip(header, row.cells, strict=False) if column_key(heading) == key), "")


def _label(header: list[str], row: Row) -> str:
    name = _cell(header, row, "name")
    return f"row {row.number}, {quoted(name)}" if name else f"row {row.number}"


class _Importer:
    def __init__(self, rules: HouseRules | None, keep_other_columns: bool) -> None:
        self._house = dict([rules] if rules else [])
        for system_id, house in self._house.items():
            if faults := system_for(system_id).rules(house)[0].house_faults:
                raise InputError(f"the house rules cannot be used: {faults[0]}")
        self._keep_other_columns = keep_other_columns
        self._readers: dict[str, RowReader] = {}
        self._skipped: dict[tuple[int, str], dict[str, None]] = {}
        """For each column, the games that had no use for it."""
        self._used: set[int] = set()

    def character(self, header: list[str], row: Row) -> Character:
        if len(row.cells) > len(header):
            raise InputError(f"{quoted(row.cells[-1])} is under no heading. Add one, or quote text that has commas.")
        if not (game := _cell(header, row, "system")):
            raise InputError("the system is missing")
        system = system_for(game)
        if system.id not in self._readers:
            self._readers[system.id] = RowReader(system, self._house.get(system.id, {}))
        reader = self._readers[system.id]
        known, other = [], []
        for index, (heading, text) in enumerate(zip(header, row.cells, strict=False)):
            if reader.knows(heading):
                self._used.add(index)
            if text in _NOTHING:
                continue
            if reader.knows(heading):
                known.append((heading, text))
            else:
                name = heading or f"Column {index + 1}"
                other.append(f"{name}: {text}")
                self._skipped.setdefault((index, name), {})[system.title] = None
        return reader.character(known, "\n".join(other) if self._keep_other_columns else "")

    def has_seen(self, system_id: str) -> bool:
        return system_id in self._readers

    def skipped_columns(self) -> list[str]:
        return [
            f"{name} (for {' and '.join(games)})" if index in self._used else name
            for (index, name), games in sorted(self._skipped.items())
        ]


class _NewFiles:
    """Names differ by more than letter case, so that the folder can be copied to any system."""

    def __init__(self, folder: Path) -> None:
        with naming(folder, "cannot be used as a folder"):
            folder.mkdir(parents=True, exist_ok=True)
            self._taken = set(map(_comparable, os.listdir(folder)))
        self._folder = folder
        self._tries: Counter[str] = Counter()

    def write(self, character: Character) -> Path:
        stem, data = file_name_for(character.name), encode(character, self._folder)
        while True:
            self._tries[_comparable(stem)] += 1
            number = self._tries[_comparable(stem)]
            path = self._folder / f"{stem}{f' ({number})' if number > 1 else ''}{CHARACTER_SUFFIX}"
            if _comparable(path.name) not in self._taken and write_new(path, data):
                self._taken.add(_comparable(path.name))
                return path


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
