"""Rolls one character's checks, with the odds showing beforehand."""

from sheetapp.errors import InputError
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.workspace import Workspace
from sheetapp.rules.contest import Contest
from sheetapp.rules.rolling import roll
from sheetapp.ui.roller.odds import OddsView
from sheetapp.ui.roller.result import ResultView
from sheetapp.ui.roller.setup import RollSetup
from sheetapp.ui.widgets.controls import button
from sheetapp.ui.widgets.layouts import column
from sheetapp.ui.widgets.live import Live


class CheckRoller(Live):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__(workspace.changed)
        self._document, self._workspace = document, workspace
        self._contest: Contest | None = None
        self.setup, self.odds, self.result = RollSetup(document, workspace), OddsView(), ResultView(document, workspace)
        self.roll_button = button("Roll", self.roll, "primary")
        self.setLayout(column(self.setup, self.odds, self.roll_button, self.result))
        self.result.hide()
        self.setup.changed.connect(self.invalidate)

    def refresh(self) -> None:
        try:
            self._contest = self.setup.contest()
            self.odds.show_odds(self._contest)
        except InputError as error:
            self._contest = None
            self.odds.show_fault(str(error))
        self.roll_button.setEnabled(self._contest is not None)

    def roll(self) -> None:
        self.catch_up()
        if self._contest is None:
            return
        boxes = (self.setup.mine.die, self.setup.theirs.die)
        result = roll(self._contest, self._workspace.roller, *(box.value() or None for box in boxes))
        for box in boxes:  # a real die is good for one roll
            box.show_value(0)
        self._workspace.log.add_result(result)
        self.result.show_result(result, self._document if self._contest.check.defends else self.setup.rival)
