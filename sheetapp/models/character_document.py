"""An open character, with the sheet derived from it."""

from pathlib import Path as FilePath
from typing import Any

from msgspec.structs import replace

from sheetapp.files.stored import CHARACTER_SUFFIX
from sheetapp.models.document import Document
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.changes import changes
from sheetapp.rules.character import Character, Play, answer
from sheetapp.rules.renaming import answer_and_follow, may_rename
from sheetapp.rules.schema import Path
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import system_for

_PREVIEWED_CHANGES = 8


class CharacterDocument(Document[Character]):
    suffix = CHARACTER_SUFFIX

    def __init__(self, value: Character, path: FilePath | None = None, digest: str | None = None) -> None:
        super().__init__(value, path, digest)
        self.planning = False
        """Every level to the last has a row, filled in or not."""
        self.risen_from: int | None = None
        """The level before the latest change of level, if that was a rise."""
        self.sheet = self._derive(value)
        self._resting: Sheet | None = None
        self._before_typing: dict[Path, Sheet] = {}
        """The sheet as it was before the name at this path was first typed in."""

    @property
    def resting(self) -> Sheet:
        """The sheet without conditions, to show what they change."""
        if self._resting is None:
            self._resting = self._derive(replace(self.value, conditions=())) if self.value.conditions else self.sheet
        return self._resting

    def become(self, value: Character) -> None:
        if value.level != self.value.level:
            self.risen_from = self.value.level if value.level > self.value.level else None
        self.sheet, self._resting, self._before_typing = self._derive(value), None, {}
        super().become(value)

    def set_planning(self, planning: bool) -> None:
        self.planning = planning
        self.become(self.value)

    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        run = path if typing else None
        if not may_rename(path):
            self.apply(label, answer(self.value, path, value), run)
            return
        # A half-typed name may be blank or another entry's, so each letter starts from the name as it first was.
        start = self._before_typing.get(path, self.sheet)
        self.apply(label, answer_and_follow(start, path, value), run)
        self._before_typing = {path: start} if typing else {}

    def preview(self, path: Path, value: Any) -> str:
        """A planned level's answer is previewed at that level."""
        level = max(self.value.level, int(path[1]) + 1 if path[0] == "levels" else 0)
        planned, system = level > self.value.level, self.sheet.system
        before = system.at_level(self.value, level) if planned else self.sheet
        found = changes(before, system.at_level(answer(self.value, path, value), level))
        listed = " · ".join(map(str, found[:_PREVIEWED_CHANGES])) or "Changes no numbers"
        more = f" · and {len(found) - _PREVIEWED_CHANGES} more" if found[_PREVIEWED_CHANGES:] else ""
        return f"At level {level}: " * planned + listed + more

    def set_level(self, level: int) -> None:
        way = "up" if level > self.value.level else "down"
        self.apply(f"Level {way} to {level}", replace(self.value, level=level))

    def set_play(self, label: str, play: Play) -> None:
        self.apply(label, replace(self.value, play=play))

    def move_point(self, allocation: Allocation, key: str, step: int) -> str:
        """Add or take back one point. Returns the limit that stops it, if one does."""
        held, name = allocation.spent.get(key, 0), allocation.names[key]
        if step < 0 and not held:
            return f"{name} has no {allocation.noun} from level {allocation.level} to take back."
        if step > 0 and (refusal := allocation.refusal(key)):
            return refusal
        label = f"{'Add' if step > 0 else 'Remove'} {name} {allocation.noun} at level {allocation.level}"
        self.answer(label, (*allocation.path, key), _after(held, step))
        return ""

    def preview_point(self, allocation: Allocation, key: str, step: int) -> str:
        held = allocation.spent.get(key, 0)
        if step > 0 and (refusal := allocation.refusal(key)):
            return refusal
        if step < 0 and not held:
            return ""
        change = self.preview((*allocation.path, key), _after(held, step))
        return f"One {'more' if step > 0 else 'less'}: {change}"

    def _derive(self, character: Character) -> Sheet:
        system = system_for(character.system)
        return system.derive(character, horizon=system.max_level * self.planning)


def _after(held: int, step: int) -> int | None:
    """Either step clears the negative points that a hand-edited file may hold."""
    return (held + step or None) if held >= 0 else None
