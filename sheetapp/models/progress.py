"""How a character's saves grow across the levels."""

from typing import NamedTuple

from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import resting
from sheetapp.rules.sheet import Sheet


class Series(NamedTuple):
    name: str
    values: tuple[float, ...]
    limit: bool = False
    """It is a bound on the others."""


def save_series(sheet: Sheet, last: int) -> dict[str, list[Series]]:
    """By chart title, from level 1 to `last`. Base saves are charted where the game has them."""
    character = resting(sheet.character)
    sheets = [sheet.system.at_level(character, level) for level in range(1, last + 1)]
    ladder = [each.stats for each in sheets]
    charts = {
        title: [
            Series(save.name, tuple(stats[f"{group}.{key}"].total for stats in ladder))
            for key, save in sheet.rulebook.saves.items()
            if f"{group}.{key}" in sheet.stats
        ]
        for title, group in (("Saves", "save"), ("Base saves", "base"))
    }
    asked = (question for row in sheets[-1].levels[:last] for question in row.questions)
    if caps := tuple(it.cap for it in asked if isinstance(it, Allocation) and it.inline and it.cap is not None):
        charts["Base saves"].append(Series("Cap", caps, limit=True))
    return {title: series for title, series in charts.items() if series}
