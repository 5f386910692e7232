"""Finding the characters that paths stand for, and naming the files of new ones."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sheetapp.errors import InputError
from sheetapp.files.safe_read import naming
from sheetapp.files.stored import CHARACTER_SUFFIX, Stored, load, load_character
from sheetapp.rules.party import Party

_UNFIT = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$) *(\.|$)", re.IGNORECASE)
_MAX_NAME_BYTES = 120


class Found(NamedTuple):
    path: Path
    value: Stored


def characters_in(paths: Iterable[Path], on_error: Callable[[InputError], None]) -> Iterator[Found]:
    """Each path is a character, a party or a folder of characters. A party comes just before its members.

    A file that cannot be used goes to `on_error`, and the rest still come.
    """
    for path in paths:
        try:
            with naming(path):
                is_folder = path.is_dir()
            if is_folder:
                members = character_files(path)
                if not members:
                    raise InputError(f"{path}: no {CHARACTER_SUFFIX} files in this folder")
            else:
                value = load(path).value
                members = list(map(Path, value.members)) if isinstance(value, Party) else []
                yield Found(path, value)
        except InputError as error:
            on_error(error)
            continue
        for member in members:
            try:
                yield Found(member, load_character(member))
            except InputError as error:
                on_error(error)


def character_files(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. Hidden files, such as the "._" ones of macOS, are left out."""
    with naming(folder):
        files = [path for path in folder.iterdir() if path.suffix.lower() == CHARACTER_SUFFIX]
    return sorted((path for path in files if not path.name.startswith(".")), key=_natural_order)


def file_name_for(name: str) -> str:
    """A file name, without a suffix, that every system takes and that stays in its folder."""
    encoding = sys.getfilesystemencoding()
    letters = _UNFIT.sub(" ", name).encode(encoding, "replace").decode(encoding).replace("?", "_")
    stem = " ".join(letters.split()).lstrip(". -")
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return f"_{stem}" if _DEVICES.match(stem) else stem or "Unnamed"


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path.stem.casefold()), path.name
