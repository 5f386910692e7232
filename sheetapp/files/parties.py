"""A party as plain data. Its members' paths are absolute in memory and relative to the party's file on disk."""

import os
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.safe_read import naming
from sheetapp.rules.audit import Audit
from sheetapp.rules.creature import Creature
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.names import nearest, quoted
from sheetapp.rules.party import MAX_MEMBERS, Party
from sheetapp.rules.reading import read_record, write
from sheetapp.rules.schema import STATS, place
from sheetapp.systems import system_for


def read_party(raw: dict[str, Any], path: Path | None) -> Party:
    """With no `path`, the members' paths stay as they are."""
    party = read_record(Party(), raw, Lexicon())
    if len(party.members) + len(party.creatures) > MAX_MEMBERS:
        raise InputError(f"the limit for a party is {MAX_MEMBERS} members and creatures")
    with naming("house_rules"):
        house = {system_for(name).id: rules for name, rules in party.house_rules.items()}
        if len(house) < len(party.house_rules):
            raise InputError("a game is given twice")
    party = replace(party, house_rules=house)
    party = replace(party, creatures=tuple(_creatures(party)))
    return _with_paths(party, path, _absolute)


def write_party(party: Party, path: Path | None) -> dict[str, Any]:
    return {"name": party.name, "members": [], **write(_with_paths(party, path, _relative))}


def party_faults(party: Party) -> Iterator[str]:
    """The keys and names in the party's own file that mean nothing."""
    yield from (stray.message for stray in Audit(Lexicon()).strays(replace(party, creatures=())))
    for system_id in party.house_rules:
        rulebook, _ = system_for(system_id).rules(party.rules_for(system_id))
        yield from (f"House rules: {fault}" for fault in rulebook.house_faults)
    for index, creature in enumerate(party.creatures):
        _, lexicon = system_for(creature.system).rules(party.rules_for(creature.system))
        yield from (stray.message for stray in Audit(lexicon).strays(creature, ("creatures", index)))
        for key in creature.numbers:
            if not lexicon.find(STATS, key):
                offer = nearest(key, (option.id for option in lexicon.options(STATS)))
                yield f"Unknown name {quoted(key)} in {place(('creatures', index, 'numbers'))}.{offer}"


def _creatures(party: Party) -> Iterator[Creature]:
    """Each read again with the names of its own game, and with an id that no other has."""
    written = {creature.id for creature in party.creatures}
    spare = (key for number in count(1) if (key := f"creature-{number}") not in written)
    taken = {""}
    for index, creature in enumerate(party.creatures):
        with naming(place(("creatures", index, "system"))):
            system = system_for(creature.system)
        _, lexicon = system.rules(party.rules_for(system.id))
        numbers = {lexicon.resolve(STATS, name): total for name, total in creature.numbers.items()}
        if len(numbers) < len(creature.numbers):
            raise InputError(f"{place(('creatures', index, 'numbers'))}: a number is given twice")
        key = next(spare) if creature.id in taken else creature.id
        taken.add(key)
        named = replace(creature, id=key, system=system.id, numbers=numbers)
        yield read_record(Creature(), write(named), lexicon, ("creatures", index))


def _with_paths(party: Party, path: Path | None, convert: Callable[[str, str], str]) -> Party:
    if path is None:
        return party
    folder = os.path.dirname(os.path.realpath(path))
    combatants = tuple(
        replace(combatant, source=convert(combatant.source, folder)) if combatant.source else combatant
        for combatant in party.encounter.combatants
    )
    members = tuple(dict.fromkeys(convert(member, folder) for member in party.members))
    return replace(party, members=members, encounter=replace(party.encounter, combatants=combatants))


def _absolute(member: str, folder: str) -> str:
    if any(letter == "\0" or "\ud800" <= letter < "\udc80" or "\udcff" < letter <= "\udfff" for letter in member):
        raise InputError(f"members: no file can have the name {quoted(member)}")
    absolute = os.path.normpath(os.path.join(folder, member.strip().replace("\\", "/")))
    # Windows would sign in to the other machine as soon as the path was looked at.
    drive = os.path.splitdrive(absolute)[0]
    if drive.startswith("\\\\") and drive != os.path.splitdrive(folder)[0]:
        raise InputError(f"members: {quoted(member)} is on another machine. Copy the file next to the party's.")
    return absolute


def _relative(member: str, folder: str) -> str:
    """The folder's links are resolved, so the member may be nearer with its own resolved too."""
    parent, name = os.path.split(member)
    try:
        ways = [os.path.relpath(os.path.join(start, name), folder) for start in (parent, os.path.realpath(parent))]
    except ValueError:  # on another drive
        ways = [member]
    return min(ways, key=lambda way: way.count(os.pardir)).replace(os.sep, "/")
