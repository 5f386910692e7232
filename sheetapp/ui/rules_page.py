"""A game's rules in brief, and the forms for a table's own."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path as FilePath
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from sheetapp.errors import InputError
from sheetapp.files import stored
from sheetapp.models.shelves import HouseRules
from sheetapp.printing.reference import reference_for
from sheetapp.rules import house_rules
from sheetapp.rules.changes import changes
from sheetapp.rules.character import Character
from sheetapp.rules.questions import Pick, Text, questions_for
from sheetapp.rules.reading import entry
from sheetapp.rules.schema import Path
from sheetapp.systems import system_for
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.widgets.controls import LineEdit, button, label, reader, show_text, styled
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row, scrolling
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.notices import say
from sheetapp.ui.widgets.picker import Picker
from sheetapp.ui.widgets.sections import Sections
from sheetapp.ui.widgets.shelf import Shelf

REFERENCE, SWITCHES = "Reference", "House rules"


class RulesPage(Live):
    def __init__(self, changed: SignalInstance, rules: HouseRules, character: Callable[[], Character]) -> None:
        """`character` is the one whose numbers a new set of rules would change."""
        super().__init__(changed)
        self._changed, self._rules = changed, rules
        self._tables = {
            f"Own {field.label.lower()}": key for key, field in house_rules.open_tables(rules.system.built_in).items()
        }
        builders: dict[str, Callable[[], QWidget]] = {
            REFERENCE: partial(Reference, changed, rules, character),
            SWITCHES: partial(Switches, changed, rules, character),
        }
        self.sections = Sections("Rules", builders | {title: partial(self._shelf, title) for title in self._tables})
        self.setLayout(column(self.sections))

    def refresh(self) -> None:
        counts = {title: len(self._rules.entries(key)) for title, key in self._tables.items()}
        self.sections.show_counts({SWITCHES: len(self._rules.in_force[0].house_switches), **counts})

    def reveal(self) -> "Switches":
        switches: Switches = self.sections.open(SWITCHES)
        return switches

    def _shelf(self, title: str) -> QWidget:
        rules, key = self._rules, self._tables[title]
        about = "House rules: new entries, or changes to the game's. They are stored in this file."
        return Shelf(
            self._changed, title, about, rules, lambda: (rules.entries(key), rules.in_force[1]), partial(self._add, key)
        )

    def _add(self, table: str, shelf: Shelf) -> None:
        options = self._rules.in_force[1].options(table)
        about = "Type a new name, or pick an entry to change."
        pick = Pick(path=(table,), label="Name the entry", help=about, options=options, chosen=(), open=True, blank="")
        Picker(shelf, lambda: pick, _Adding(self._rules, shelf)).open_beside(shelf.add_button, shelf.add_button.rect())


class _Adding:
    def __init__(self, rules: HouseRules, shelf: Shelf) -> None:
        self._rules, self._shelf = rules, shelf

    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        self._shelf.reveal(self._rules.add(str(path[0]), value))

    def preview(self, path: Path, value: Any) -> str:
        return ""


class Reference(Live):
    def __init__(self, changed: SignalInstance, rules: HouseRules, character: Callable[[], Character]) -> None:
        super().__init__(changed)
        self._rules, self._character, self._html = rules, character, ""
        self.filter = LineEdit("Search the rules", "Search the rules")
        self.text = reader("Rules reference")
        top = row((label(f"{rules.system.title} in brief", "title"), 1), (self.filter, 1))
        styled(self, "card").setLayout(column(top, (self.text, 1), margin=12))
        self.filter.textChanged.connect(self.invalidate)

    def refresh(self) -> None:
        wanted, html = self.filter.text().strip().casefold(), ""
        for topic in reference_for(self._rules.system.derive(self._character())):
            found = [pair for pair in topic.entries if wanted in " ".join((topic.title, *pair)).casefold()]
            rows = "".join(
                f"<tr><td width='24%'><b>{escape(term)}</b></td><td>{escape(text)}</td></tr>" for term, text in found
            )
            html += f"<h3>{escape(topic.title)}</h3><table width='100%' cellpadding='3'>{rows}</table>" * bool(found)
        if html != self._html:
            self._html = html
            self.text.setHtml(html or "Nothing matches.")


class Switches(Live):
    def __init__(self, changed: SignalInstance, rules: HouseRules, character: Callable[[], Character]) -> None:
        super().__init__(changed)
        self._rules, self._character = rules, character
        apply = button(
            "Apply a file…", self._choose_file, tip="Take the rules of a .d20rules file, after seeing what they change"
        )
        self._export = button("Export…", self._export_file, tip="Save these rules as a .d20rules file for the players")
        self._clear = button("Clear all", lambda: rules.store("Clear the house rules", {}, None))
        self.form, self.faults = Form(rules, spell_out=True), label("", "error", wrap=True)
        top = row(label(SWITCHES, "title"), STRETCH, apply, self._export, self._clear)
        body = scrolling(holder(column(self.faults, self.form, STRETCH, margin=2)))
        styled(self, "card").setLayout(column(top, (body, 1), margin=12))

    def refresh(self) -> None:
        house, (rulebook, lexicon) = self._rules.read(), self._rules.in_force
        name = Text(
            path=("name",),
            label="Name",
            help="What the sheet calls these rules.",
            value=str(entry(house, "name") or ""),
        )
        self.form.ask((name, *questions_for(rulebook.switches, ("switches",), lexicon)))
        show_text(self.faults, "\n".join(rulebook.house_faults))
        self._export.setEnabled(bool(house))
        self._clear.setEnabled(bool(house))

    def apply_file(self, path: FilePath) -> None:
        system = self._rules.system
        with prompts.reporting(self, "The house rules were not applied"):
            game, house = stored.load_rules(path)
            if game != system.id:
                raise InputError(f"{path}: these rules are for {system_for(game).title}, not {system.title}")
            before = system.derive(self._character())
            after = system.derive(system.with_house_rules(before.character, house))
            new, old = (house_rules.describe(sheet.rulebook) for sheet in (after, before))
            errors = [problem.text for problem in after.errors if problem not in before.errors]
            lists = {
                "Rules": new,
                "Rules that are dropped": [line for line in old if line not in new],
                "Numbers that change": list(map(str, changes(before, after))) or ["None"],
                "New errors": errors,
            }
            if prompts.review(self, f"Apply “{after.rulebook.house_name or path.stem}”?", lists, "Apply"):
                self._rules.store(f"Apply {path.name}", house, None)

    def _choose_file(self) -> None:
        for path in prompts.files_to_open(self, "Apply house rules", "House rules", [stored.RULES_SUFFIX], many=False):
            self.apply_file(path)

    def _export_file(self) -> None:
        name = self._rules.in_force[0].house_name
        if path := prompts.file_to_save(self, "Export house rules", "House rules", stored.RULES_SUFFIX, name):
            with prompts.reporting(self, "The house rules were not exported"):
                stored.save_rules(path, self._rules.system.id, self._rules.read())
                say(self, f"Exported to {path}")
