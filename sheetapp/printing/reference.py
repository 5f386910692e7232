"""A game's rules in brief, for the window and for the handout."""

from functools import cache
from typing import NamedTuple

from sheetapp.bundled import read_toml, resource
from sheetapp.rules import house_rules
from sheetapp.rules.rulebook import Condition, Rulebook
from sheetapp.rules.sheet import Sheet


class Topic(NamedTuple):
    title: str
    entries: tuple[tuple[str, str], ...]
    """Terms, each with its plain text."""


def reference_for(sheet: Sheet) -> list[Topic]:
    """The house rules, which override the rest, then the game's written topics and its conditions."""
    rulebook = sheet.rulebook
    changes = (line.partition(": ") for line in house_rules.describe(rulebook))
    conditions = sorted(rulebook.conditions.values(), key=lambda condition: condition.name.casefold())
    topics = (
        Topic(house_title(rulebook), tuple((term, text) for term, _, text in changes)),
        *_written_topics(sheet.system.id),
        Topic("Conditions", tuple((condition.name, _effect_of(condition, rulebook)) for condition in conditions)),
    )
    return [topic for topic in topics if topic.entries]


def house_title(rulebook: Rulebook) -> str:
    """Says that these are house rules, whatever the table calls them."""
    usual = house_rules.DEFAULT_NAME
    return usual if rulebook.house_name == usual else f"{usual}: {rulebook.house_name}"


@cache
def _written_topics(system_id: str) -> tuple[Topic, ...]:
    path = ("reference", f"{system_id}.toml")
    topics = read_toml(*path) if resource(*path).is_file() else {}
    return tuple(Topic(title, tuple(entries.items())) for title, entries in topics.items())


def _effect_of(condition: Condition, rulebook: Rulebook) -> str:
    implied = ", ".join(rulebook.conditions[key].name for key in condition.implies if key in rulebook.conditions)
    return condition.describe() or (f"Also counts as: {implied}." if implied else "Changes no numbers.")
