"""How a character's saves grow across the levels."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from sheetapp.models.timers import delayed
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import Character, resting
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import system_for

_PAUSE_MILLISECONDS = 20


class Series(NamedTuple):
    name: str
    values: tuple[float, ...]
    limit: bool = False
    """It is a bound on the others."""


class Progression(QObject):
    """Charting 40 levels takes ten frames, so after an edit it is done a level at a time, between events."""

    charted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.series: dict[str, list[Series]] = {}
        self._wanted: tuple[Character, int] | None = None
        self._sheets: list[Sheet] = []
        self._timer = delayed(self, _PAUSE_MILLISECONDS, self._step)

    def follow(self, character: Character, last: int) -> None:
        wanted = (replace(resting(character), name="", level=1), last)  # these change no chart
        if wanted == self._wanted:
            return
        self._wanted, self._sheets = wanted, []
        self._timer.start(_PAUSE_MILLISECONDS)
        while not self.series:  # there is no older chart to show meanwhile
            self._step()

    def _step(self) -> None:
        assert self._wanted
        character, last = self._wanted
        self._sheets.append(system_for(character.system).at_level(character, len(self._sheets) + 1))
        if len(self._sheets) < last:
            self._timer.start(0)
        else:
            self._timer.stop()
            self.series, self._sheets = save_series(self._sheets), []
            self.charted.emit()


def save_series(sheets: Sequence[Sheet]) -> dict[str, list[Series]]:
    """By chart title, from the sheets of level 1 and up. Base saves are charted where the game has them."""
    sheet, ladder = sheets[-1], [each.stats for each in sheets]
    charts = {
        title: [
            Series(save.name, tuple(stats[f"{group}.{key}"].total for stats in ladder))
            for key, save in sheet.rulebook.saves.items()
            if f"{group}.{key}" in sheet.stats
        ]
        for title, group in (("Saves", "save"), ("Base saves", "base"))
    }
    asked = (question for row in sheet.levels[: len(sheets)] for question in row.questions)
    if caps := tuple(it.cap for it in asked if isinstance(it, Allocation) and it.inline and it.cap is not None):
        charts["Base saves"].append(Series("Cap", caps, limit=True))
    return {title: series for title, series in charts.items() if series}
