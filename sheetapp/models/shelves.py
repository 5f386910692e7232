"""Lists of records that the user adds to and edits in a form: a character's own entries, and house rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules import house_rules, paths
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.questions import Number, Question, Rows, Toggle, questions_for
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.schema import Path, Record
from sheetapp.rules.system import RuleSystem


class Shelved(NamedTuple):
    path: Path
    record: Record
    cell: Cell | None = None
    """How it is listed, if not by its answers."""


class ShelfTable(Table[Shelved]):
    """Each record's name, over a summary of its other answers."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent, (Column("Entry", 8, 1),))
        self.lexicon = Lexicon()

    def questions(self, row: Shelved) -> tuple[Question, ...]:
        return questions_for(row.record, row.path, self.lexicon)

    def make_cell(self, row: Shelved, column: int) -> Cell:
        if row.cell:
            return row.cell
        name, *rest = self.questions(row)
        usual = self.questions(Shelved(row.path, type(row.record)()))[1:]
        told = [_brief(asked) for asked, blank in zip(rest, usual, strict=True) if asked.summary != blank.summary]
        title, *notes = filter(None, (name.summary or "Unnamed" * (not told), *told))
        return Cell(title, "text" if name.summary or told else "dim", bold=True, note=" · ".join(notes))


def _brief(question: Question) -> str:
    if isinstance(question, Number) and question.signed:
        return question.summary
    if isinstance(question, Toggle):
        return question.label if question.value else f"Not {question.label.lower()}"
    return (
        f"{question.label} {question.summary}"
        if isinstance(question, Number | Rows)
        else question.summary[:200] or "None"
    )


class HouseRules:
    """The house rules of a character or a party, answered at paths such as ("classes", "knight", "name")."""

    def __init__(
        self,
        system: RuleSystem[Any, Any],
        read: Callable[[], dict[str, Any]],
        store: Callable[[str, dict[str, Any], Path | None], None],
    ) -> None:
        """`store` takes a label, the new rules, and the path of a run of typing."""
        self.system, self.read, self.store = system, read, store

    @property
    def in_force(self) -> tuple[Rulebook, Lexicon]:
        return self.system.rules(self.read())

    def entries(self, table: str) -> list[Shelved]:
        found = house_rules.house_entries(self.in_force[0])
        return sorted(
            (Shelved((table, key), entry) for name, key, entry in found if name == table), key=lambda it: it.path
        )

    def add(self, table: str, name: str) -> Path:
        """Start a new entry, or under a built-in one's name or id, a change to that."""
        rulebook = self.in_force[0]
        key = house_rules.entry_id_for(rulebook, table, name)
        shape = house_rules.open_tables(rulebook)[table].shape.item
        assert shape
        entry = getattr(rulebook, table).get(key) or paths.answer(shape.record(), ("name",), name)
        self.answer(f"Add house rule {name}", (table, key), entry)
        return table, key

    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        system, house = self.system, self.read()
        if path == ("name",):
            changed = {key: kept for key, kept in house.items() if key.strip().casefold() != "name"}
            changed = {"name": value, **changed} if value else changed
        else:
            table, key = str(path[0]), str(path[1])
            if table == "switches":
                value = None if value == paths.value_at(system.built_in, path) else value
            elif path[2:]:
                value = paths.answer(getattr(self.in_force[0], table)[key], path[2:], value)
            changed = house_rules.with_rule(house, system.built_in, table, key, value)
        self.store(label, changed, ("house_rules", *path) if typing else None)

    def preview(self, path: Path, value: Any) -> str:
        return ""
