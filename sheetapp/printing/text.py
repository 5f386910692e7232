"""Makes any text fit to typeset: every character visible, every word able to wrap."""

import re
import unicodedata
from typing import Any

# Narrow columns hold about this many letters. Typst lets a longer word run off the page.
_LONGEST_WORD = 20
_ZERO_WIDTH_SPACE, _JOINER = "\u200b", "\u200d"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"

_LONG_WORD = re.compile(rf"\S{{{_LONGEST_WORD + 1},}}")
_AFTER_A_HYPHEN = re.compile(r"(?<=[a-z]{2}-)(?=[A-Za-z])")
_SPACES = re.compile(r"[^\S\n]+")
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Controls, direction overrides (which would reverse the numbers after them), lone surrogates and non-characters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """The text with plain line ends, and with each control character spelled out, such as <U+0007>."""
    return _UNPRINTABLE.sub(lambda found: f"<{code_point(found[0])}>", _LINE_END.sub("\n", text))


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def printable(data: Any) -> Any:
    """Plain data with each string in it made fit to typeset."""
    if isinstance(data, str):
        return data if len(data) <= _LONGEST_WORD and data.isascii() and data.isprintable() else _typesettable(data)
    if isinstance(data, dict):
        return {key: printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [printable(value) for value in data]
    return data


def _typesettable(text: str) -> str:
    pieces = _AFTER_A_HYPHEN.split(_SPACES.sub(" ", visible(text)))  # a line may end there already
    text = "".join(_LONG_WORD.sub(_breakable, piece) for piece in pieces)
    return text if text.isascii() else "\n".join(map(_isolated, text.split("\n")))


def _breakable(word: re.Match[str]) -> str:
    """Allows a break between clusters. Wide scripts, such as Chinese, have their own rules for that."""
    pieces = [word[0][0]]
    for before, character in zip(word[0], word[0][1:], strict=False):
        joined = _JOINER in (before, character) or unicodedata.category(character).startswith("M")
        wide = unicodedata.east_asian_width(before) in "WF" and before.isalpha()
        pieces.append(character if joined or wide else _ZERO_WIDTH_SPACE + character)
    return "".join(pieces)


def _isolated(line: str) -> str:
    """Keeps right-to-left text from pulling the number beside it into its own direction."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in set(line))
    return f"{_ISOLATE}{line}{_END_ISOLATE}" if right_to_left else line
