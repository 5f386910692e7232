"""One character's tab: the header, the pages and the roller."""

from pathlib import Path as FilePath
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.stat_lists import can_roll
from sheetapp.models.workspace import Workspace
from sheetapp.rules.questions import Problem
from sheetapp.rules.schema import Path
from sheetapp.ui.character.build_page import BuildPage
from sheetapp.ui.character.header import Header
from sheetapp.ui.roller.panel import CharacterRoller
from sheetapp.ui.tab import Tab
from sheetapp.ui.widgets.live import Pages

BUILD, PLAY, ENTRIES, PLAN, RULES = "Build", "Play", "Gear and notes", "Plan", "Rules"


class CharacterTab(Tab):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__()
        self.document: CharacterDocument = document
        self._workspace = workspace
        self.header, self.build = Header(document), BuildPage(document, workspace)
        builders = {PLAY: self._play_page, ENTRIES: self._entries_page, PLAN: self._plan_page, RULES: self._rules_page}
        self.pages = Pages("Pages", {BUILD: lambda: self.build, **builders})
        self.roller: CharacterRoller = CharacterRoller(document, workspace)
        self.arrange()
        self.header.tiles.chosen.connect(self.load)
        self.header.problems_wanted.connect(self.reveal_next_problem)
        self.build.problems.chosen.connect(self.reveal)

    def load(self, stat_id: str, roll: bool = False) -> None:
        if can_roll(self.document.sheet, stat_id):
            self.show_roller()
            self.roller.load(stat_id, roll)
        elif stat_id == "hp":
            self.pages.open(PLAY).hit_points.amount.setFocus()

    def reveal_next_problem(self) -> None:
        if self.document.sheet.problems:
            self.reveal(self.document.sheet.problems[0])

    def reveal(self, problem: Problem) -> None:
        from sheetapp.ui.character.entries_page import SHELVES

        section = problem.path[0] if problem.path else ""
        if section in SHELVES and problem.path[1:]:
            self.pages.open(ENTRIES).reveal(problem.path)
        elif section == "house_rules":
            self.pages.open(RULES).reveal()
        else:
            self.pages.open(BUILD).reveal(problem)

    def history_for(self, step: int) -> QUndoStack:
        return self.roller.checks.result.history_for(step)

    def print(self, level: int | None = None) -> None:
        from sheetapp.ui.dialogs.printing import PrintDialog, Subject

        tabs = sorted(self._workspace.characters, key=lambda document: document is not self.document)
        subjects = [Subject(document.sheet, document is self.document) for document in tabs]
        PrintDialog(self, subjects, self.document.value.title, level=level).open()

    def take_file(self, path: FilePath) -> bool:
        from sheetapp.files.stored import RULES_SUFFIX
        from sheetapp.ui.character.portrait import image_suffixes

        if path.suffix.lower() == RULES_SUFFIX:
            self.pages.open(RULES).reveal().apply_file(path)
        elif path.suffix.lower() in image_suffixes():
            self.header.portrait.take(path)
        else:
            return False
        return True

    def _play_page(self) -> QWidget:
        from sheetapp.ui.character.play_page import PlayPage

        page = PlayPage(self.document)
        page.chosen.connect(self.load)
        return page

    def _entries_page(self) -> QWidget:
        from sheetapp.ui.character.entries_page import EntriesPage

        return EntriesPage(self.document)

    def _plan_page(self) -> QWidget:
        from sheetapp.ui.character.plan_page import PlanPage

        page = PlanPage(self.document)
        page.print_wanted.connect(self.print)
        return page

    def _rules_page(self) -> QWidget:
        from sheetapp.models.shelves import HouseRules
        from sheetapp.ui.rules_page import RulesPage

        document, system = self.document, self.document.sheet.system

        def store(step: str, house: dict[str, Any], run: Path | None) -> None:
            document.apply(step, system.with_house_rules(document.value, house), run)

        rules = HouseRules(system, lambda: document.value.house_rules, store)
        return RulesPage(document.changed, rules, lambda: replace(document.value, conditions=()))
