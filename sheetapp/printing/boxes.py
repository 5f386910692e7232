"""The boxed numbers at the top of a sheet or on a card."""

from msgspec import Struct

from sheetapp.printing import facts
from sheetapp.printing.facts import Named
from sheetapp.rules.sheet import Sheet, StatList, Tile
from sheetapp.rules.stats import Stat


class Box(Struct, frozen=True):
    label: str
    caption: str
    """What the total is, such as "Save", for a box that holds two numbers of like rank."""
    total: str
    """Empty for a quantity that the player has yet to type."""
    parts: list[Named]
    terms: list[Named]
    remarks: tuple[str, ...]
    tracked: bool
    """It falls and rises in play, so it needs room for pencil."""


class AbilityBox(Struct, frozen=True):
    name: str
    short: str
    score: str
    modifier: str
    check: str
    """Empty if it is no more than the modifier."""
    remarks: tuple[str, ...]


def tile_boxes(sheet: Sheet, *, major: bool, blank: bool = False) -> list[Box]:
    return [_box(sheet, tile, blank) for tile in sheet.tiles if tile.major == major]


def _box(sheet: Sheet, tile: Tile, blank: bool) -> Box:
    stat = sheet.stats[tile.stat]
    return Box(
        label=tile.label,
        caption=stat.name.removeprefix(tile.label).strip().capitalize(),
        total=stat.text if stat.terms or stat.signed else "",
        parts=[Named(label, sheet.stats[stat_id].text) for label, stat_id in tile.parts],
        terms=_open_sum(stat) if blank else [Named(t.name, f"{t.amount:+d}") for t in stat.terms if t.counted],
        remarks=facts.remarks(sheet, tile.stat, tile.parts),
        tracked=tile.stat == "hp",
    )


def _open_sum(stat: Stat) -> list[Named]:
    """The terms of a sum for anyone to fill in, whichever ability turns out to be the best."""
    names = ("Ability" if term.source.startswith("modifier.") else term.name for term in stat.terms)
    return [Named(name) for name in (*names, "Other")]


def ability_boxes(sheet: Sheet, *, pencil: bool = False) -> list[AbilityBox]:
    """On a pencil sheet a check keeps its place even while it equals the modifier."""
    boxes = []
    for key, ability in sheet.rulebook.abilities.items():
        modifier, check = sheet.stats[f"modifier.{key}"], sheet.stats.get(f"check.{key}")
        shown = check.text if check and (pencil or check.total != modifier.total) else ""
        parts = [("score", f"score.{key}"), *([("check", check.id)] if check else [])]
        remarks = facts.remarks(sheet, modifier.id, parts)
        boxes.append(
            AbilityBox(ability.name, ability.short, sheet.stats[f"score.{key}"].text, modifier.text, shown, remarks)
        )
    return boxes


def unboxed_lists(sheet: Sheet) -> list[StatList]:
    """The sheet's lists without what the boxes and the attacks show."""
    shown = {
        *sheet.attacks,
        *(tile.stat for tile in sheet.tiles),
        *(stat_id for tile in sheet.tiles for _, stat_id in tile.parts),
        *(f"{kind}.{key}" for key in sheet.rulebook.abilities for kind in ("score", "modifier", "check")),
    }
    lists = (StatList(it.title, tuple(key for key in it.stats if key not in shown)) for it in sheet.lists)
    return [listed for listed in lists if listed.stats]
