"""Files for the tests of `files` and `cli`, and the numbers that the rules give for them."""

import base64
import json
import struct
import zlib
from pathlib import Path

from sheetapp.files.stored import load_character
from sheetapp.systems import system_for

FROZEN = Path(__file__).parent / "frozen" / "format-1"
BRANN, ODILE, PELL = (FROZEN / f"{name}.d20sheet" for name in ("brann", "odile", "pell"))
PARTY = FROZEN / "ferry.d20party"
RULES = FROZEN / "marsh.d20rules"

NUMBERS = {
    # After heritage and ability points: Str +2, Agi +4, End +1, Int +0, Foc +3, Psy -1. The coin adds 1 to every save.
    BRANN: {
        "base.physical": 2 + 1 + 2,
        "base.mental": 1 + 1,
        "base.resilience": 1 + 2,
        "save.physical": 5 + 4 + 1,
        "save.physical.strength": 5 + 2 + 1,
        "save.mental": 2 + 3 + 1,
        "save.resilience": 3 + 1 + 2 + 1,
        "hp": 10 + 4 * 6 + 4 * 1,
        "bab": 1,
        "attack.ranged": 1 + 4,
        "ac": 2 + 4,
        "initiative": 4,
        "skill.survival": 1 + 3 + 2 + 4,
    },
    # Scout 4 and mage 2 give bases of 2, 6, 4 and 1.
    ODILE: {
        "save.fortitude": 2 + 2,
        "save.reflex": 6 + 6 + 3,
        "save.will": 4 + 3 + 2,
        "save.determination": 1 + 0,
        "defense.fortitude": 10 + 4,
        "defense.reflex": 10 + 15 + 5,
        "hp": 36,
        "initiative": 3 + 3,
    },
    # Half the level is 2, and Dexterity is 17.
    PELL: {
        "save.fortitude": 1 + 2,
        "save.reflex": 3 + 2 + 4,
        "save.will": 1 + 2 + 4,
        "ac": 10 + 3 + 2 + 2,
        "attack.melee": -1 + 2 + 4,
        "skill.stealth": 3 + 2 + 8,
        "feat_slots": 3,
        "hp": 28,
    },
}

PASTED = "A\0b\x1b[31m\x7f\x85\r\n\t\"'\\ <b>&amp;</b> #x *y* $z$ 🎲 Жанна ليلى 李\u2028\u202e \ud83d end"


def raw_of(path):
    return json.loads(path.read_bytes())


def write_json(path, raw):
    path.write_text(json.dumps(raw), encoding="utf-8")
    return path


def sheet_of(character):
    character = load_character(character) if isinstance(character, Path) else character
    return system_for(character.system).derive(character)


def totals(sheet, keys):
    return {key: sheet.stats[key].total for key in keys}


def png(width, height):
    """In base 64. Only a 1 by 1 image has all the pixels that its header promises."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    image = b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\x80")) + chunk(b"IEND", b"")
    return base64.b64encode(image).decode()
