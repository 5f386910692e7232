"""The titled parts of a printed sheet. Each kind has one form in the templates."""

from collections.abc import Iterator

from msgspec import Struct

from sheetapp.printing import facts
from sheetapp.printing.facts import Named
from sheetapp.printing.reference import house_title
from sheetapp.printing.text import one_line
from sheetapp.rules.character import Item
from sheetapp.rules.sheet import Sheet, StatList

_HEADING_LINES = 2


class Section(Struct, frozen=True, tag_field="kind", tag=str.lower):
    title: str

    def lines(self, width: int) -> int:
        """About how many lines it takes in a column that is `width` letters wide. Only balance depends on it."""
        raise NotImplementedError


class Column(Struct, frozen=True):
    head: str
    share: int = 0
    """Its share of the width that the other columns leave. Text goes in these, and numbers in the others."""
    changes: bool = False
    """The pencil sheet leaves it empty."""
    strong: bool = False


class Table(Section, frozen=True):
    columns: tuple[Column, ...]
    rows: list[tuple[str | Named, ...]]
    spare: int = 0
    """Empty rows for pencil."""

    def lines(self, width: int) -> int:
        notes = (cell for row in self.rows for cell in row if isinstance(cell, Named) and cell.text)
        wrapped = sum(2 * len(cell.name + cell.text) // width for cell in notes)
        return _HEADING_LINES + len(self.rows) + wrapped + self.spare


class Entries(Section, frozen=True):
    entries: list[Named]
    spare: int = 0

    def lines(self, width: int) -> int:
        return _HEADING_LINES + sum(_lines(entry.name + entry.text, width) for entry in self.entries) + self.spare


class Prose(Section, frozen=True):
    text: str
    spare: int = 0

    def lines(self, width: int) -> int:
        return _HEADING_LINES + _lines(self.text, width) + self.spare


class Pools(Section, frozen=True):
    """Things to tick off."""

    pools: list[tuple[str, int]]
    spare: int = 0

    def lines(self, width: int) -> int:
        return _HEADING_LINES + sum(_lines(name + "__" * size, width) for name, size in self.pools) + self.spare


def _lines(text: str, width: int) -> int:
    return sum(1 + len(line) // width for line in text.splitlines())


def stat_table(sheet: Sheet, listed: StatList, spare: int = 0) -> Table:
    stats = [sheet.stats[stat_id] for stat_id in listed.stats]
    abilities = sheet.rulebook.abilities
    rows: list[tuple[str | Named, ...]] = [
        (
            Named(stat.name, ", ".join(facts.remarks(sheet, stat.id))),
            abilities[stat.ability].short if stat.ability in abilities else "",
            stat.text,
        )
        for stat in stats
    ]
    return Table(listed.title, (Column("", 1), Column(""), Column("", changes=True, strong=True)), rows, spare)


def attacks(sheet: Sheet, spare: int) -> Table:
    columns = (
        Column("", 3),
        Column("Bonus", changes=True, strong=True),
        Column("Damage", 2, changes=True),
        Column("Critical", 2),
    )
    rows: list[tuple[str | Named, ...]] = [
        (Named(strike.name, ", ".join(strike.notes)), strike.bonus, strike.damage, strike.critical)
        for strike in facts.strikes(sheet)
    ]
    return Table("Attacks", columns, rows, spare)


def pools(sheet: Sheet, spare: int = 0) -> Pools:
    return Pools("Pools", [(pool.name, pool.size) for pool in sheet.pools], spare)


def held(sheet: Sheet, spare: int) -> Iterator[Entries]:
    """Feats and features have a section each. The few things of other kinds share one."""
    kinds = facts.held_by_kind(sheet)
    feats, features = kinds.pop("Feat", []), kinds.pop("Feature", [])
    yield Entries("Feats", [Named(feat.name, feat.note.strip()) for feat in feats], spare)
    others = [Named(item.name, f"({kind.lower()}) {item.note}".strip()) for kind in kinds for item in kinds[kind]]
    yield Entries("Traits", others)
    yield Entries("Features", [Named(feature.name, feature.note.strip()) for feature in features])


def spells(sheet: Sheet, spare: int = 0) -> Table:
    rows: list[tuple[str | Named, ...]] = [
        (spell, str(level)) for level, known in facts.spells_by_level(sheet).items() for spell in known
    ]
    return Table("Spells", (Column("", 1), Column("Level")), rows, spare)


def gear(sheet: Sheet, spare: int) -> Table:
    items = sheet.character.gear
    rows: list[tuple[str | Named, ...]] = [
        (Named(facts.item_name(item), _item_note(sheet, item)), f"{item.quantity:,}", _weight(item)) for item in items
    ]
    if total := _weight(*items):
        rows.append((Named("", "Total weight"), "", total))
    columns = (Column("", 1), Column("Qty", changes=True), Column("Weight", changes=True))
    return Table("Gear", columns, rows, spare)


def _item_note(sheet: Sheet, item: Item) -> str:
    effects = [facts.effect_text(sheet, effect) for effect in item.bonuses]
    return "; ".join(filter(None, (*effects, "" if item.equipped else "not equipped", item.note.strip())))


def _weight(*items: Item) -> str:
    total = sum(item.weight * item.quantity for item in items)
    return f"{total:,.2f}".rstrip("0").rstrip(".") if total else ""


def money(sheet: Sheet) -> Table:
    coins = facts.coins(sheet.character.money)
    amounts = tuple("" if coin.text == "0" else coin.text for coin in coins)
    columns = (Column("", 1), *(Column(coin.name, changes=True) for coin in coins))
    return Table("Money", columns, [("", *amounts)])


def bonuses(sheet: Sheet) -> Entries:
    """The user's own bonuses that are in force."""
    character = sheet.character
    in_force = (bonus for bonus in character.bonuses if bonus.enabled and bonus.from_level <= character.level)
    return Entries("Bonuses", [Named(one_line(it.label) or "Bonus", facts.effect_text(sheet, it)) for it in in_force])


def house_rules(sheet: Sheet) -> Entries:
    return Entries(house_title(sheet.rulebook), facts.house_lines(sheet))


def is_empty(section: Section) -> bool:
    return section.lines(1) == _HEADING_LINES
