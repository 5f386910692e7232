"""The numbers that differ between two sheets."""

from typing import NamedTuple

from sheetapp.rules.checks import damage_id
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.stats import HOUSE_MARK

ABSENT, HELD = "–", "yes"


class Change(NamedTuple):
    name: str
    before: str
    after: str

    def __str__(self) -> str:
        if ABSENT in (self.before, self.after):
            verb, number = ("Gains", self.after) if self.before == ABSENT else ("Loses", self.before)
            return f"{verb} {self.name} {number * (number != HELD)}".strip()
        return f"{self.name} {self.before} → {self.after}"


def changes(before: Sheet, after: Sheet) -> list[Change]:
    """The numbers on the tiles come first."""
    old, new = _numbers(before), _numbers(after)
    found = []
    for key, (name, _) in (new | old).items():
        was, now = (numbers[key][1] if key in numbers else ABSENT for numbers in (old, new))
        if was != now:
            found.append(Change(name, was, now))
    return found


def _numbers(sheet: Sheet) -> dict[str, tuple[str, str]]:
    stats = sheet.stats
    numbers = {key: (stats[key].name, stats[key].text) for key in (*(tile.stat for tile in sheet.tiles), *stats)}
    for key in sheet.attacks:
        if damage := sheet.checks[key].damage:
            numbers[damage_id(key)] = (f"{stats[key].name} damage", str(damage.normal))
    numbers |= {f"uses {pool.id}": (f"{pool.name} uses", str(pool.size)) for pool in sheet.pools if not pool.stat}
    return numbers | {f"held {held.name.removesuffix(HOUSE_MARK)}": (held.name, HELD) for held in sheet.held}
