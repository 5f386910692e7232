"""An open party, with the sheets of its members and creatures."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files import stored
from sheetapp.models.cast import Actor, Cast
from sheetapp.models.document import Document
from sheetapp.models.file_stamps import POLL_MILLISECONDS
from sheetapp.models.timers import delayed, repeating
from sheetapp.rules.character import Character
from sheetapp.rules.creature import Creature
from sheetapp.rules.encounter import in_order, joining, with_changed, with_joined
from sheetapp.rules.party import MAX_MEMBERS, Combatant, Encounter, Party
from sheetapp.rules.paths import answer
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.schema import Path as RecordPath
from sheetapp.rules.sheet import Sheet

if TYPE_CHECKING:
    from sheetapp.models.workspace import Workspace

_READING_SLICE_SECONDS = 0.06


class PartyDocument(Document[Party]):
    suffix = stored.PARTY_SUFFIX

    def __init__(self, workspace: "Workspace", value: Party, path: Path | None, digest: str | None) -> None:
        super().__init__(value, path, digest)
        self._workspace, self._cast = workspace, Cast()
        self._actors: dict[str, Actor] | None = None
        self._tabs = self._in_tabs()
        self._reading = delayed(self, 0, self._renew)
        repeating(self, POLL_MILLISECONDS, self.follow_files)
        workspace.changed.connect(self._follow_tabs)

    @property
    def actors(self) -> dict[str, Actor]:
        """A large party's files are read a few at a time, so that the window never waits for them all."""
        if self._actors is None:
            self._actors = self._cast.actors(self.value, self._tabs, _READING_SLICE_SECONDS)
            if any(not actor.sheet and not actor.fault for actor in self._actors.values()):
                self._reading.start()
        return self._actors

    def every_actor(self) -> list[Actor]:
        """With no file left unread."""
        self._actors = self._cast.actors(self.value, self._tabs, math.inf)
        return list(self._actors.values())

    def become(self, value: Party) -> None:
        self._actors = None
        super().become(value)

    def answer(self, label: str, path: RecordPath, value: Any, typing: bool = False) -> None:
        self.apply(label, answer(self.value, path, value), path if typing else None)

    def preview(self, path: RecordPath, value: Any) -> str:
        return ""

    def follow_files(self) -> None:
        if self._cast.forget_changed_files():
            self._renew()

    def rules_over(self, sheet: Sheet) -> Rulebook | None:
        """The party's rules for a sheet's game, if it has any."""
        house = self.value.rules_for(sheet.system.id)
        return sheet.system.rules(house)[0] if house else None

    def plays_by_other_rules(self, sheet: Sheet) -> bool:
        own, party = sheet.character.house_rules, self.value.rules_for(sheet.system.id)
        if own == party:
            return False
        first, second = (
            replace(sheet.system.rules(house)[0], house_name="", house_switches=()) for house in (own, party)
        )
        return bool(first != second)

    def add_members(self, paths: Iterable[Path]) -> None:
        """Raises InputError past the limit of a party's size."""
        members = tuple(dict.fromkeys((*self.value.members, *(str(path.resolve()) for path in paths))))
        self._apply_within_limit("Add characters", replace(self.value, members=members))

    def put_creature(self, creature: Creature, copies: int = 1) -> None:
        """Add it, or replace the one with its id. More copies than one make a numbered group."""
        others = [other for other in self.value.creatures if other.id != creature.id]
        ids, names = {other.id for other in self.value.creatures}, {other.name for other in others}
        fresh_ids = (key for number in count(1) if (key := f"creature-{number}") not in ids)
        group = [creature if creature.id else replace(creature, id=next(fresh_ids))]
        if copies > 1:
            stem = re.sub(r" [0-9]+$", "", creature.name.strip()) or "Creature"
            numbered = stem != creature.name.strip() and creature.name not in names and creature.name.strip()
            names |= {creature.name} if numbered else set()
            fresh_names = (name for number in count(1) if (name := f"{stem} {number}") not in names)
            group[0] = group[0] if numbered else replace(group[0], name=next(fresh_names))
            group += (replace(creature, id=next(fresh_ids), name=next(fresh_names)) for _ in range(copies - 1))
        at = next((index for index, old in enumerate(self.value.creatures) if old.id == creature.id), len(others))
        label = f"{'Add' if not creature.id else 'Duplicate' if copies > 1 else 'Edit'} {creature.name or 'creature'}"
        self._apply_within_limit(label, replace(self.value, creatures=(*others[:at], *group, *others[at:])))

    def remove(self, actor: Actor) -> None:
        party = self.value
        staying = [combatant for combatant in party.encounter.combatants if combatant.key != actor.key]
        self.apply(
            f"Remove {actor.name}",
            replace(
                party,
                members=tuple(path for path in party.members if path != actor.key),
                creatures=tuple(creature for creature in party.creatures if creature.id != actor.key),
                encounter=in_order(party.encounter, staying),
            ),
        )

    def joined_by(self, actors: Sequence[Actor]) -> Encounter:
        """The encounter with these in it too."""
        newcomers = (
            Combatant(creature=actor.key) if actor.creature else joining(actor.key, actor.sheet.character)
            for actor in actors
            if actor.sheet
        )
        return with_joined(self.value.encounter, newcomers)

    def set_encounter(self, label: str, encounter: Encounter) -> None:
        self.apply(label, replace(self.value, encounter=encounter))

    def change_combatant(self, label: str, key: str, change: Callable[[Combatant], Combatant]) -> None:
        self.set_encounter(label, with_changed(self.value.encounter, key, change))

    def write_back(self) -> list[str]:
        """Give each member's file its hit points and conditions from the fight. Returns what could not be saved."""
        faults = []
        fighting = {combatant.source for combatant in self.value.encounter.combatants}
        for actor in self.every_actor():
            if actor.key not in fighting or actor.creature:
                continue
            try:
                self._write_back(actor)
            except InputError as error:
                faults.append(str(error))
        return faults

    def _write_back(self, actor: Actor) -> None:
        if not actor.sheet:
            raise InputError(actor.fault)
        path, fought = Path(actor.key), actor.sheet.character
        tab = self._workspace.at(path)
        current = tab.value if tab else stored.load_character(path)
        play = replace(current.play, damage=fought.play.damage, temporary=fought.play.temporary)
        written = replace(current, play=play, conditions=fought.conditions)
        if not tab:
            stored.save(path, written)
            return
        settled = not tab.modified and stored.digest_on_disk(path) == tab.digest
        tab.apply("Take hit points and conditions from the encounter", written)
        if not settled:
            raise InputError(f"{actor.name} has unsaved changes in a tab. That tab has the new values: save it there.")
        tab.save(path.resolve())

    def _apply_within_limit(self, label: str, party: Party) -> None:
        if len(party.members) + len(party.creatures) > MAX_MEMBERS:
            raise InputError(f"The limit for a party is {MAX_MEMBERS} characters and creatures.")
        self.apply(label, party)

    def _in_tabs(self) -> dict[str, Character]:
        return {str(tab.path): tab.value for tab in self._workspace.characters if tab.path}

    def _follow_tabs(self) -> None:
        if (tabs := self._in_tabs()) != self._tabs:
            self._tabs = tabs
            self._cast.forget_changed_files()
            self._renew()

    def _renew(self) -> None:
        self.become(self.value)
