"""The titled parts of a printed sheet."""

from sheetapp.printing import facts
from sheetapp.printing.facts import Named
from sheetapp.printing.forms import Column, Entries, Figure, Figures, Pools, Purse, Table
from sheetapp.printing.levels import skill_ranks
from sheetapp.printing.reference import house_topic
from sheetapp.printing.text import one_line
from sheetapp.rules.character import Item
from sheetapp.rules.names import counted
from sheetapp.rules.sheet import Sheet, StatList

# More feats than this that have only a name run together, rather than take a line each.
_MOST_BARE_LINES = 6


def figures(sheet: Sheet, listed: StatList, *, pencil: bool) -> Figures:
    ranks = {} if pencil else skill_ranks(sheet)
    abilities = sheet.rulebook.abilities
    shared = facts.shared_remarks([sheet.stats[stat_id].situational for stat_id in listed.stats])

    def figure(stat_id: str) -> Figure:
        stat = sheet.stats[stat_id]
        ability = abilities[stat.ability].short if stat.ability in abilities else ""
        held = counted(ranks[stat_id], "rank") if ranks.get(stat_id) else ""
        aside = ", ".join(filter(None, (ability, held, *(it for it in stat.situational if it not in shared))))
        return Figure(stat.name, aside, stat.text, facts.is_trained(sheet, stat))

    for_all = [Figure("All of these", ", ".join(shared), "", False)] if shared else []
    return Figures([*map(figure, listed.stats), *for_all], 1.5 * pencil, title=listed.title)


def attacks(sheet: Sheet) -> Table:
    strikes = facts.strikes(sheet)
    columns = (
        Column("", 6),
        Column("Bonus", changes=True, strong=True),
        Column("Damage", 2, changes=True, strong=True),
        Column("Critical" if any(it.critical for it in strikes) or not strikes else "", 3, changes=True),
    )
    rows: list[tuple[str | Named, ...]] = [
        (Named(it.name, ", ".join(it.notes)), it.bonus, it.damage, it.critical) for it in strikes
    ]
    return Table(columns, rows, title="Attacks", grows=True)


def pools(sheet: Sheet) -> Pools:
    return Pools([(pool.name, pool.size) for pool in sheet.pools], title="Pools", fits_narrow=True)


def held(sheet: Sheet) -> tuple[Entries, Entries, Entries]:
    """Traits, feats and features. Traits are the few things of all other kinds, such as a heritage or armor."""
    kinds = facts.held_by_kind(sheet)
    feats, features = ([Named(it.name, it.note.strip()) for it in kinds.pop(kind, [])] for kind in ("Feat", "Feature"))
    bare = [feat.name for feat in feats if not feat.text]
    if len(bare) > _MOST_BARE_LINES:
        feats = [*(feat for feat in feats if feat.text), Named(", ".join(bare))]
    traits = [
        Named(it.name, it.note if it.name.partition(",")[0] == kind else f"({kind.lower()}) {it.note}".strip())
        for kind in kinds
        for it in kinds[kind]
    ]
    return (
        Entries(traits, title="Traits", fits_narrow=True),
        Entries(feats, title="Feats", grows=True),
        Entries(features, title="Features", grows=True, fits_narrow=True),
    )


def spells(sheet: Sheet) -> Table:
    rows: list[tuple[str | Named, ...]] = [
        (spell, str(level)) for level, known in facts.spells_by_level(sheet).items() for spell in known
    ]
    return Table((Column("", 1), Column("Level")), rows, title="Spells", grows=True)


def gear(sheet: Sheet) -> Table:
    items = sheet.character.gear
    rows: list[tuple[str | Named, ...]] = [
        (Named(facts.item_name(item), _item_note(sheet, item)), f"{item.quantity:,}", _weight(item)) for item in items
    ]
    total = _weight(*items)
    columns = (Column("", 1), Column("Qty", changes=True), Column("Weight", changes=True))
    return Table(columns, rows, f"total weight {total}" if total else "", title="Gear", grows=True, fits_narrow=True)


def _item_note(sheet: Sheet, item: Item) -> str:
    effects = [facts.effect_text(sheet, effect) for effect in item.bonuses]
    return " · ".join(filter(None, (*effects, "" if item.equipped else "not equipped", item.note.strip())))


def _weight(*items: Item) -> str:
    total = sum(item.weight * item.quantity for item in items)
    return f"{total:,.2f}".rstrip("0").rstrip(".") if total else ""


def money(sheet: Sheet) -> Purse:
    return Purse(facts.coins(sheet.character.money), title="Money", fits_narrow=True)


def bonuses(sheet: Sheet) -> Entries:
    """The user's own bonuses that are in force. A creature's only stand for its typed totals."""
    character = sheet.character
    own = () if sheet.creature else character.bonuses
    in_force = (bonus for bonus in own if bonus.enabled and bonus.from_level <= character.level)
    entries = [Named(one_line(bonus.label) or "Bonus", facts.effect_text(sheet, bonus)) for bonus in in_force]
    return Entries(entries, title="Bonuses", fits_narrow=True)


def house_rules(sheet: Sheet) -> Entries:
    topic = house_topic(sheet.rulebook)
    return Entries([Named(*entry) for entry in topic.entries], title=topic.title, fits_narrow=True)
