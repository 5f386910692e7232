"""One party's tab: the grid, the encounter and the party's rules, beside the roller for many."""

from collections.abc import Callable
from functools import partial
from pathlib import Path as FilePath
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheetapp.files.parties import party_faults
from sheetapp.files.stored import CHARACTER_SUFFIX
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.workspace import Workspace
from sheetapp.rules.names import counted
from sheetapp.rules.schema import Path
from sheetapp.systems import GAMES, system_for
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.party.members_page import MembersPage
from sheetapp.ui.party.volley import VolleyRoller
from sheetapp.ui.roller.panel import RollerPanel
from sheetapp.ui.tab import Tab
from sheetapp.ui.widgets.controls import ElidedLabel, LineEdit, button, set_tone
from sheetapp.ui.widgets.layouts import column, row
from sheetapp.ui.widgets.live import Live, Pages
from sheetapp.ui.widgets.notices import say

PARTY, ENCOUNTER, RULES = "Party", "Encounter", "Rules"


class PartyHeader(Live):
    def __init__(self, document: PartyDocument, *buttons: QWidget) -> None:
        super().__init__(document.changed)
        self._document = document
        self.name, self.about = LineEdit("Party name", "Name your party", "name"), ElidedLabel("dim")
        self.about.setContentsMargins(5, 0, 0, 0)
        self.setLayout(row((column(self.name, self.about, gap=0), 1), *buttons))
        self.name.textEdited.connect(self._rename)
        self._audited: tuple[object, str] = (None, "")

    def refresh(self) -> None:
        party = self._document.value
        self.name.show_text(party.name)
        if self._audited[0] != (inputs := (party.creatures, party.house_rules, party.unknown)):
            self._audited = (inputs, " ".join(party_faults(party)))
        parts = (counted(len(party.members), "character"), counted(len(party.creatures), "creature"))
        fighting = f"round {party.encounter.round}" * bool(party.encounter.round)
        self.about.set_line(
            self._audited[1] or " · ".join(filter(None, (*parts, fighting, "house rules" * bool(party.house_rules))))
        )
        set_tone(self.about, "error" * bool(self._audited[1]))

    def _rename(self, name: str) -> None:
        self._document.answer("Edit name", ("name",), name, typing=True)


class PartyTab(Tab):
    def __init__(self, document: PartyDocument, workspace: Workspace, open_file: Callable[[FilePath], object]) -> None:
        super().__init__()
        self.document: PartyDocument = document
        self._workspace = workspace
        self.header = PartyHeader(document, button("Export CSV…", self.export), button("Print packet…", self.print))
        self.members = MembersPage(document, open_file)
        self.pages = Pages(
            "Pages", {PARTY: lambda: self.members, ENCOUNTER: self._encounter_page, RULES: self._rules_pages}
        )
        self.volley = VolleyRoller(document, workspace)
        self.roller = RollerPanel(23, "Effect against many", self.volley, workspace)
        self.arrange()
        if document.value.encounter.round:
            self.pages.open(ENCOUNTER)

    def print(self) -> None:
        from sheetapp.ui.dialogs.printing import PrintDialog, Subject

        subjects = [Subject(actor.sheet, not actor.creature) for actor in self._readable() if actor.sheet]
        PrintDialog(self, subjects, self.document.value.title, self.document.value.notes).open()

    def export(self) -> None:
        from sheetapp.files.export import export_csv
        from sheetapp.files.safe_write import write_output

        actors, wanted = self._readable(), "Characters only"
        if self.document.value.creatures:
            options = [wanted, "Creatures too", prompts.CANCEL]
            wanted = prompts.choose(
                self, "Export the creatures too?", "Leave them out of anything that players will see.", options
            )
        if wanted != prompts.CANCEL and (
            path := prompts.file_to_save(self, "Export", "CSV", ".csv", self.document.value.title)
        ):
            with prompts.reporting(self, "Nothing was exported"):
                chosen = (it for it in actors if wanted == "Creatures too" or not it.creature)
                write_output(path, export_csv([actor.sheet.at_rest() for actor in chosen if actor.sheet]))
                say(self, f"Exported to {path}")

    def take_file(self, path: FilePath) -> bool:
        fits = path.is_dir() or path.suffix.lower() == CHARACTER_SUFFIX
        if fits:
            self.members.add_paths([path])
        return fits

    def _readable(self) -> list[Actor]:
        """Names those that must be left out."""
        actors = self.document.every_actor()
        if faults := [actor.fault for actor in actors if not actor.sheet]:
            prompts.review(self, "Some characters are left out", {"These files cannot be used": faults})
        return actors

    def _encounter_page(self) -> QWidget:
        from sheetapp.ui.party.encounter_page import EncounterPage

        return EncounterPage(self.document, self._workspace)

    def _rules_pages(self) -> QWidget:
        pages = Pages("Games", {game.title: partial(self._rules_page, key) for key, game in GAMES.items()})
        if sheet := next((actor.sheet for actor in self.document.actors.values() if actor.sheet), None):
            pages.open(GAMES[sheet.system.id].title)
        return pages

    def _rules_page(self, game: str) -> QWidget:
        from sheetapp.models.shelves import HouseRules
        from sheetapp.ui.rules_page import RulesPage

        document, system = self.document, system_for(game)

        def store(step: str, house: dict[str, Any], run: Path | None) -> None:
            others = {key: kept for key, kept in document.value.house_rules.items() if key != game}
            document.apply(step, replace(document.value, house_rules=others | {game: house} if house else others), run)

        rules = HouseRules(system, lambda: document.value.rules_for(game), store)
        return RulesPage(document.changed, rules, lambda: replace(system.blank, house_rules=rules.read()))
