"""Opening and saving characters, parties and house rules. Every failure is an InputError that names the file."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from sheetapp.errors import InputError
from sheetapp.files import formats
from sheetapp.files.formats import CHARACTER_SUFFIX, PARTY_SUFFIX, RULES_SUFFIX, NewerFormatError, Stored
from sheetapp.files.safe_read import bytes_if_readable, check_size, digest_of, naming, read_bytes
from sheetapp.files.safe_write import NOT_WRITTEN, remove_abandoned_drafts, write_atomically
from sheetapp.rules.character import Character

__all__ = [
    "CHARACTER_SUFFIX",
    "PARTY_SUFFIX",
    "RULES_SUFFIX",
    "Loaded",
    "NewerFormatError",
    "Stored",
    "digest_on_disk",
    "load",
    "load_character",
    "load_rules",
    "save",
    "save_rules",
]


class Loaded(NamedTuple):
    value: Stored
    digest: str
    """Of the file's bytes, for noticing that something else has changed it."""


def load(path: Path) -> Loaded:
    with naming(path):
        data = read_bytes(path)
        return Loaded(formats.decode(data, path), digest_of(data))


def load_character(path: Path) -> Character:
    value = load(path).value
    if not isinstance(value, Character):
        raise InputError(f"{path}: a party, not a character")
    return value


def load_rules(path: Path) -> tuple[str, dict[str, Any]]:
    """The game's id, and the house rules as a character holds them."""
    with naming(path):
        return formats.decode_rules(read_bytes(path), path)


def digest_on_disk(path: Path) -> str | None:
    """None if the file is gone or cannot be read."""
    data = bytes_if_readable(path)
    return None if data is None else digest_of(data)


def save(path: Path, value: Stored) -> str:
    """Returns the new digest. What would not open again is refused."""
    with naming(f"{path}: {NOT_WRITTEN}"):
        data = formats.encode(value, path)
        check_size(len(data))
        formats.decode(data, path)
    _replace(path, data)
    return digest_of(data)


def save_rules(path: Path, system_id: str, house: dict[str, Any]) -> None:
    with naming(f"{path}: {NOT_WRITTEN}"):
        data = formats.encode_rules(system_id, house)
        check_size(len(data))
        formats.decode_rules(data, path)
    _replace(path, data)


def _replace(path: Path, data: bytes) -> None:
    from sheetapp.files.history import remember

    # What is there may have come from elsewhere, and then the history does not have it yet.
    if old := bytes_if_readable(path):
        with naming(path):
            formats.check_not_newer(formats.format_of(old) or 0)
            remember(path, old, min(path.stat().st_mtime_ns, time.time_ns()))
    write_atomically(path, data)
    remember(path, data, time.time_ns())
    remove_abandoned_drafts(path.parent)
