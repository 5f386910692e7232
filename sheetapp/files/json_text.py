"""Bytes to plain JSON data and back, with messages for people who edit by hand."""

import json
import math
import re
from typing import Any

from sheetapp.errors import InputError
from sheetapp.rules.names import quoted
from sheetapp.rules.reading import MAX_DEPTH

# An empty list takes 3 bytes in a file and about 70 in memory, so the size limit alone is no protection.
MAX_CONTAINERS = 250_000

_LINE_END = re.compile(r"\r\n|\r|\n")


def parse_object(data: bytes) -> dict[str, Any]:
    if not data or data.isspace():
        raise InputError("the file is empty")
    if not data.strip(b"\0"):
        raise InputError("the file is damaged: it holds only zero bytes")
    if data.count(b"[") + data.count(b"{") > MAX_CONTAINERS:
        raise InputError(f"nested or listed past the limit of {MAX_CONTAINERS:,} brackets")
    try:
        raw = json.loads(data, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        raise InputError(f"broken JSON at {_position(error.doc[: error.pos])}: {_cause(error)}") from error
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise InputError(f"not UTF-8 or UTF-16 text at {_position(before)}. Save it as UTF-8.") from error
    except RecursionError as error:
        raise InputError(f"nested past the limit of {MAX_DEPTH} levels") from error
    except ValueError as error:
        raise InputError("a number has too many digits") from error
    if not isinstance(raw, dict):
        raise InputError("not a Sheetapp file: expected names and values in { }")
    return raw


def dump_object(raw: dict[str, Any]) -> bytes:
    # Pasted text may hold half of a surrogate pair. Its backslash form is also its JSON escape.
    return (json.dumps(raw, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left alone, the JSON reader would drop the first of two equal keys without a word."""
    values: dict[str, Any] = {}
    for key, value in pairs:
        if values.setdefault(key, value) is not value and values[key] != value:
            raise InputError(f"{quoted(key)} is given twice, with different values")
    return values


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{quoted(text)} is not a usable number. Write digits, or leave the key out.")
    return number


def _position(before: str) -> str:
    lines = _LINE_END.split(before)
    return f"line {len(lines)}, column {len(lines[-1]) + 1}"


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip("\0 \t\r\n")
    if not rest or error.msg.startswith("Unterminated"):
        return "the file ends too early"
    if rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return f"remove the comma before {rest[0]}"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest[0] in "'“”‘’":
        return 'use straight double quotes (")'
    if error.msg.startswith("Invalid control"):
        return r"a closing quote is missing, or a line break or tab in text is not written as \n or \t"
    return error.msg[0].lower() + error.msg[1:]
