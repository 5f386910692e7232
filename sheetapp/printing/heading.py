"""Who a page or a card is about."""

import base64
import re

from msgspec import Struct

from sheetapp.files.portraits import portrait_image
from sheetapp.printing.reference import house_title
from sheetapp.printing.text import one_line
from sheetapp.rules.questions import Pick
from sheetapp.rules.sheet import Sheet

_CLASS_LEVELS = re.compile(r"(?<= )\d+(?=,|$)")


class Heading(Struct, frozen=True):
    name: str
    game: str
    summary: str
    house: str
    player: str
    level: str
    blanks: list[str]
    """What a blank sheet asks for under the name."""


def heading_for(sheet: Sheet, layout: str) -> Heading:
    character, game = sheet.character, sheet.system.title
    house = house_title(sheet.rulebook) if sheet.rulebook.house_name else ""
    if layout == "blank":
        asked = [question.label for question in sheet.choices if isinstance(question, Pick) and not question.many]
        return Heading("", game, "", house, "", "", ["Player", "Classes", *asked])
    summary = _CLASS_LEVELS.sub("___", sheet.summary) if layout == "pencil" else sheet.summary
    level = str(sheet.creature.hit_dice or "") if sheet.creature else str(character.level)
    return Heading(character.title, game, summary, house, one_line(character.player), level, [])


def portrait_svg(sheet: Sheet) -> str:
    """The portrait cropped to a square, or nothing. Typst takes only text as input, and SVG can wrap a picture."""
    image = portrait_image(sheet.character)
    if not image:
        return ""
    kind = "png" if image.startswith(b"\x89PNG") else "jpeg"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image width="1" height="1" '
        f'preserveAspectRatio="xMidYMin slice" href="data:image/{kind};base64,{base64.b64encode(image).decode()}"/></svg>'
    )
