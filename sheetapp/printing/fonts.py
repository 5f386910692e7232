"""Chooses the fonts for a text, and finds the characters that none of them can draw."""

import json
import re
import unicodedata
from collections.abc import Set
from functools import cache

import typst

from sheetapp.bundled import resource
from sheetapp.printing.text import code_point

_NAMED_IN_A_WARNING = 20
_UNDRAWN = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{(\w+)\}")


def fonts_for(text: str) -> tuple[typst.Fonts, frozenset[str]]:
    """The fonts to set the text in, and the characters that they lack.

    Scanning the system's fonts takes longer than setting a sheet, so only a text that needs them pays for it.
    """
    unusual = {character for character in set(text) if not character.isascii() and _has_ink(character)}
    if not _undrawn(unusual, system=False):
        return _fonts(system=False), frozenset()
    return _fonts(system=True), _undrawn(unusual, system=True)


def font_warnings(undrawn: Set[str]) -> tuple[str, ...]:
    if not undrawn:
        return ()
    named = [f"{code_point(each)} {unicodedata.name(each, '')}".strip() for each in sorted(undrawn)]
    others = len(named) - _NAMED_IN_A_WARNING
    listed = ", ".join(named[:_NAMED_IN_A_WARNING]) + (f" and {others} more" if others > 0 else "")
    return (f"No installed font can draw {listed}. Each prints as a box until you install a font that has it.",)


def _has_ink(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and "VARIATION SELECTOR" not in unicodedata.name(character, "")


@cache
def _fonts(*, system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def _undrawn(characters: Set[str], *, system: bool) -> frozenset[str]:
    """Typst draws a missing glyph as a box and says nothing, except when it writes PDF/A."""
    try:
        typst.compile(
            resource("templates", "glyphs.typ"),
            font_paths=_fonts(system=system),
            sys_inputs={"characters": json.dumps(sorted(characters))},
            pdf_standards="a-2b",
            timestamp=0,
        )
    except typst.TypstError as error:
        quoted = "".join(_UNDRAWN.findall(error.diagnostic))
        return frozenset(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), quoted)) & characters
    return frozenset()
