"""The three kinds of file, between bytes and values. Nothing here touches the disk."""

from pathlib import Path
from typing import Any, TypeAlias

from sheetapp.errors import InputError
from sheetapp.files.json_text import dump_object, parse_object
from sheetapp.files.portraits import check_portrait
from sheetapp.rules.character import Character
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.party import Party
from sheetapp.rules.reading import entry, plain_key, read, write
from sheetapp.rules.schema import Ask, shape_of
from sheetapp.systems import GAMES, system_for

FORMAT = 1
CHARACTER_SUFFIX = ".d20sheet"
PARTY_SUFFIX = ".d20party"
RULES_SUFFIX = ".d20rules"

Stored: TypeAlias = Character | Party

_PARTY_KEYS = ("members", "creatures", "encounter")


class NewerFormatError(InputError):
    """A later version of the program wrote the file."""


def decode(data: bytes, path: Path) -> Stored:
    """`path` is where the bytes belong: it hints at their kind, and a party's members are found from it."""
    raw = parse_object(data)
    if path.suffix.lower() == RULES_SUFFIX:
        raise InputError("a set of house rules, not a character or a party")
    # Two signs of three make a party, so that neither a renamed file nor one stray key misleads.
    signs = (
        path.suffix.lower() == PARTY_SUFFIX,
        entry(raw, "system") is None,
        any(entry(raw, key) is not None for key in _PARTY_KEYS),
    )
    return from_plain(raw, path, is_party=sum(signs) >= 2)


def encode(value: Stored, path: Path) -> bytes:
    return dump_object(to_plain(value, path))


def from_plain(raw: dict[str, Any], path: Path | None, is_party: bool) -> Stored:
    body = _body(raw)
    if is_party:
        from sheetapp.files.parties import read_party

        return read_party(body, path)
    character: Character = system_for(_system_name(body)).read(body)
    check_portrait(character.portrait)
    return character


def to_plain(value: Stored, path: Path | None) -> dict[str, Any]:
    if isinstance(value, Party):
        from sheetapp.files.parties import write_party

        return {"format": FORMAT, **write_party(value, path)}
    return {"format": FORMAT, "system": value.system, "name": value.name, "level": value.level, **write(value)}


def decode_rules(data: bytes, path: Path) -> tuple[str, dict[str, Any]]:
    """The game's id and the rules. Their entries are checked when they are laid over the rulebook."""
    body = _body(parse_object(data))
    if path.suffix.lower() in (CHARACTER_SUFFIX, PARTY_SUFFIX):
        raise InputError(f"not a set of house rules, whose name ends in {RULES_SUFFIX}")
    house = {key: value for key, value in body.items() if plain_key(key) != "system"}
    return system_for(_system_name(body)).id, read(shape_of(dict[str, Any]), house, Lexicon(), ())


def encode_rules(system_id: str, house: dict[str, Any]) -> bytes:
    rules = {key: value for key, value in write(house).items() if plain_key(key) not in ("format", "system")}
    name = {"name": rules["name"]} if "name" in rules else {}
    return dump_object({"format": FORMAT, "system": system_id, **name, **rules})


def format_of(data: bytes) -> int | None:
    """The format version of one of our files; None for anything else."""
    try:
        return _format(parse_object(data))
    except InputError:
        return None


def check_not_newer(version: int) -> None:
    if version > FORMAT:
        raise NewerFormatError(
            f"written in format {version} by a newer Sheetapp; this one reads format {FORMAT}. "
            "The file was left as it is. Update Sheetapp to use it."
        )


def _format(raw: dict[str, Any]) -> int:
    written = [value for key, value in raw.items() if plain_key(key) == "format" and value is not None]
    if not written:
        raise InputError(f'not a Sheetapp file: "format": {FORMAT} is missing')
    shape = shape_of(int, Ask(low=1, high=10**15))
    return int(max(read(shape, value, Lexicon(), ("format",)) for value in written))


def _body(raw: dict[str, Any]) -> dict[str, Any]:
    check_not_newer(_format(raw))
    return {key: value for key, value in raw.items() if plain_key(key) != "format"}


def _system_name(body: dict[str, Any]) -> str:
    name = entry(body, "system")
    if not isinstance(name, str) or not name.strip():
        raise InputError(f'"system" must name the game: one of {", ".join(GAMES)}')
    return name
