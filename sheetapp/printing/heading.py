"""Who a page or a card is about."""

import re

from msgspec import Struct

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
        return Heading("", game, "", house, "", "", ["Classes", *asked])
    summary = _CLASS_LEVELS.sub("___", sheet.summary) if layout == "pencil" else sheet.summary
    if sheet.creature and sheet.creature.hit_dice:
        summary += f" · Hit dice: {sheet.creature.hit_dice}"
    level = "" if sheet.creature else str(character.level)
    return Heading(character.title, game, summary, house, one_line(character.player), level, [])
