"""A game's rules in brief, for the window and for the handout."""

from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import asdict

from sheetapp.bundled import read_toml, resource
from sheetapp.rules import house_rules
from sheetapp.rules.rulebook import Condition, Rulebook, Switches
from sheetapp.rules.sheet import Sheet


class Topic(NamedTuple):
    title: str
    entries: tuple[tuple[str, str], ...]
    """Terms, each with its plain text."""


def reference_for(sheet: Sheet) -> list[Topic]:
    """The house rules, which override the rest, then the game's written topics and its conditions."""
    rulebook = sheet.rulebook
    conditions = sorted(rulebook.conditions.values(), key=lambda condition: condition.name.casefold())
    topics = (
        house_topic(rulebook),
        *(
            Topic(title, tuple((term, _worded(text, rulebook.switches)) for term, text in entries.items()))
            for title, entries in _written_topics(sheet.system.id).items()
        ),
        Topic("Conditions", tuple((condition.name, _effect_of(condition, rulebook)) for condition in conditions)),
    )
    return [topic for topic in topics if topic.entries]


def house_title(rulebook: Rulebook) -> str:
    """Says that these are house rules, whatever the table calls them."""
    usual = house_rules.DEFAULT_NAME
    return usual if rulebook.house_name == usual else f"{usual}: {rulebook.house_name}"


def house_topic(rulebook: Rulebook) -> Topic:
    """Each changed switch with its value, then each entry of the table's own with what it does."""
    switches = house_rules.describe(rulebook)[: len(rulebook.house_switches)]
    parts = (line.rpartition(": ") for line in switches)
    entries = [(term, f"Set to {value}." if value.isdigit() else f"{value.capitalize()}.") for term, _, value in parts]
    tables = house_rules.open_tables(rulebook)
    for table, _, held in house_rules.house_entries(rulebook):
        entries.append((held.name, f"({tables[table].label.lower()}) {held.describe()}".strip()))
    return Topic(house_title(rulebook), tuple(entries))


@cache
def _written_topics(system_id: str) -> dict[str, dict[str, Any]]:
    path = ("reference", f"{system_id}.toml")
    return read_toml(*path) if resource(*path).is_file() else {}


def _worded(text: str | list[Any] | dict[str, str], switches: Switches) -> str:
    """An entry under the table's switches. See the head of a reference file for the three ways to write one."""
    if isinstance(text, list):
        return " ".join(filter(None, (_worded(part, switches) for part in text)))
    if isinstance(text, dict):
        text = text.get("on" if getattr(switches, text["switch"]) else "off", "")
    return text.format_map(asdict(switches))


def _effect_of(condition: Condition, rulebook: Rulebook) -> str:
    implied = ", ".join(rulebook.conditions[key].name for key in condition.implies if key in rulebook.conditions)
    return condition.describe() or (f"Also counts as: {implied}." if implied else "Changes no numbers.")
