"""A party's members and creatures as sheets, read and derived only when something about them is new."""

import os
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.stored import load_character
from sheetapp.models.file_stamps import Stamp, stamp_of
from sheetapp.rules.character import Character
from sheetapp.rules.creature import Creature
from sheetapp.rules.encounter import afflictions
from sheetapp.rules.party import Party
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import system_for


class Actor(NamedTuple):
    key: str
    """A member's path or a creature's id."""
    name: str
    sheet: Sheet | None = None
    """With the encounter's hit points and conditions, once it has joined."""
    fault: str = ""
    """Why there is no sheet; empty if it is only not read yet."""
    creature: Creature | None = None


class _File(NamedTuple):
    stamp: Stamp
    character: Character | None
    fault: str = ""


class Cast:
    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        self._real_paths: dict[str, str] = {}
        self._sheets: dict[str, tuple[tuple[object, ...], Sheet]] = {}

    def actors(self, party: Party, in_tabs: Mapping[str, Character], seconds: float) -> dict[str, Actor]:
        """`in_tabs` has the open characters by real path. Files not read within `seconds` wait for the next call."""
        deadline = time.monotonic() + seconds
        positions = {combatant.key: index for index, combatant in enumerate(party.encounter.combatants)}
        found = {}
        for path in party.members:
            if path not in self._real_paths:
                self._real_paths[path] = os.path.realpath(path.replace("\0", ""))
            character = in_tabs.get(self._real_paths[path])
            if character is None and path not in self._files and time.monotonic() < deadline:
                self._files[path] = _read(path)
            file = self._files.get(path, _File(None, None))
            if character := character or file.character:
                found[path] = Actor(path, character.title, self._sheet(party, path, character, positions.get(path)))
            else:
                found[path] = Actor(path, Path(path).stem, fault=file.fault)
        for creature in party.creatures:
            actor = Actor(creature.id, " ".join(creature.name.split()) or "Creature", creature=creature)
            try:
                sheet = self._sheet(party, creature.id, creature, positions.get(creature.id))
                found[creature.id] = actor._replace(sheet=sheet)
            except InputError as error:
                found[creature.id] = actor._replace(fault=str(error))
        namesakes = Counter(actor.name for actor in found.values())
        for path in party.members:
            if namesakes[found[path].name] > 1:
                found[path] = found[path]._replace(name=f"{found[path].name} ({Path(path).stem})")
        self._sheets = {key: kept for key, kept in self._sheets.items() if key in found}
        self._files = {key: kept for key, kept in self._files.items() if key in found}
        return found

    def forget_changed_files(self) -> bool:
        """Whether there were any."""
        changed = [path for path, file in self._files.items() if stamp_of(path) != file.stamp]
        for path in changed:
            del self._files[path]
        return bool(changed)

    def _sheet(self, party: Party, key: str, source: Character | Creature, position: int | None) -> Sheet:
        fight, creature = party.encounter, source if isinstance(source, Creature) else None
        conditions = source.conditions if isinstance(source, Character) else ()
        if position is not None:
            conditions = tuple(afflictions(fight, position))
        house = party.rules_for(source.system) if creature else {}
        if key not in self._sheets or self._sheets[key][0] != (source, conditions, house):
            system = system_for(source.system)
            body = system.derive_creature(source, house).character if isinstance(source, Creature) else source
            sheet = system.derive(replace(body, conditions=conditions), creature=creature)
            self._sheets[key] = ((source, conditions, house), sheet)
        sheet = self._sheets[key][1]
        if position is None:
            return sheet
        # No stat depends on hit points lost, so a wound needs no deriving.
        return replace(sheet, character=replace(sheet.character, play=fight.combatants[position].play))


def _read(path: str) -> _File:
    stamp = stamp_of(path)
    try:
        return _File(stamp, load_character(Path(path)))
    except InputError as error:
        return _File(stamp, None, str(error))
