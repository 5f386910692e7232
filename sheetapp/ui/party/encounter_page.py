"""Running a fight: initiative, turns and rounds."""

from functools import partial

from PySide6.QtWidgets import QMenu

from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.turn_order import NAME, TurnOrder
from sheetapp.models.workspace import Workspace
from sheetapp.rules import encounter
from sheetapp.rules.party import Encounter
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.party.combatant import CombatantPane
from sheetapp.ui.party.ongoing import OngoingList
from sheetapp.ui.widgets.controls import ElidedLabel, button, icon_button, literal, menu_button
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, Sized, card, column, holder, row, scrolling
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.notices import say

_EMPTY = "Roll initiative to bring in the whole party,\nor let some join and type theirs."


class EncounterPage(Live):
    def __init__(self, document: PartyDocument, workspace: Workspace) -> None:
        super().__init__(document.changed)
        self._document, self._workspace = document, workspace
        self._turn: tuple[int, int] | None = None
        self.table = TurnOrder(document, self)
        self.round = ElidedLabel("title")
        self.roll_button = button(
            "Roll initiative",
            self._roll_initiative,
            tip="For those who have none, or if all have, for all",
        )
        self.previous_button = button("Previous", self._previous)
        self.next_button = button("", self._next, "primary")
        self.prompts = OngoingList(document, workspace)
        self.grid = Grid(self.table, "Turn order", tall=True, empty=_EMPTY)
        self.grid.keeps_mark = True
        self.join_button = menu_button("Join", self._fill_join_menu, "quiet")
        self._for_one = (
            icon_button("up", "Move earlier", partial(self._move, -1)),
            icon_button("down", "Move later", partial(self._move, 1)),
            button("Take out", self._withdraw, "quiet"),
        )
        self.write_button = button(
            "Write back…", self._write_back, "quiet", "Put hit points and conditions into the players' files"
        )
        self.reset_button = button(
            "Reset",
            lambda: document.set_encounter("Reset the encounter", Encounter()),
            "quiet",
            "Clear the encounter for the next group",
        )
        self.pane = CombatantPane(document, workspace)
        top = row((self.round, 1), self.roll_button, self.previous_button, self.next_button, gap=6)
        bottom = row(self.join_button, *self._for_one, STRETCH, self.write_button, self.reset_button, gap=4)
        side = Sized(20.5, column(scrolling(holder(column(self.pane))), margin=4), "card")
        self.setLayout(row((card(top, self.prompts, (self.grid, 1), bottom, gap=6), 1), side))
        self.grid.moved.connect(self._show_selected)
        self.grid.deleted.connect(self._withdraw)

    def refresh(self) -> None:
        fight = self._document.value.encounter
        self.table.refresh()
        acting = encounter.acting(fight)
        actor = self.table.actor(fight.turn) if acting else None
        self.round.set_line(f"Round {fight.round} · {actor.name}" if actor else "Not started")
        self.next_button.setText("Next turn" if fight.round else "Start")
        for control in (self.next_button, self.write_button, self.reset_button):
            control.setEnabled(bool(fight.combatants))
        self.previous_button.setEnabled(bool(fight.round))
        answering = self.prompts.isAncestorOf(self.window().focusWidget())
        self.prompts.show_effects(acting, actor.sheet if actor else None, prompting=True)
        if answering:
            (*self.prompts.due, self.next_button)[0].setFocus()
        if fight.combatants and (self._turn != (fight.round, fight.turn) or self.grid.current_row is None):
            self._turn = (fight.round, fight.turn)
            self.grid.go_to(fight.turn if acting else 0, NAME)
        self._show_selected()

    def _show_selected(self) -> None:
        at = self.grid.current_row
        combatants = self._document.value.encounter.combatants
        actor = self.table.actor(at) if at is not None and at < len(combatants) else None
        for control in self._for_one:
            control.setEnabled(actor is not None)
        self.pane.setVisible(bool(actor and actor.sheet))
        if actor and actor.sheet and at is not None:
            self.pane.show_actor(actor, at)

    def _roll_initiative(self) -> None:
        if self._document.value.encounter.round and self.table.all_have_initiative:
            about = "This round ends, and the next one starts in the new order."
            if (
                prompts.choose(self, "Roll again for everyone?", about, ["Roll again", prompts.CANCEL])
                == prompts.CANCEL
            ):
                return
        self.table.roll_initiative(self._workspace.roller)

    def _next(self) -> None:
        if self.prompts.due:
            options = ["Roll it now", "Skip it", prompts.CANCEL]
            answer = prompts.choose(
                self, "An ongoing effect is still due", "Its damage or its save was not rolled this turn.", options
            )
            if answer == prompts.CANCEL:
                return
            if answer == options[0]:
                self.prompts.roll_all()
        self._document.set_encounter("Next turn", encounter.next_turn(self._document.value.encounter))

    def _previous(self) -> None:
        self._document.set_encounter("Previous turn", encounter.previous_turn(self._document.value.encounter))

    def _move(self, step: int) -> None:
        at = self.grid.current_row
        if at is not None and 0 <= at + step < len(self.table.rows):
            self.table.move(at, at + step)
            self.grid.go_to(at + step, NAME)

    def _withdraw(self) -> None:
        if self.grid.current_row is not None:
            self.table.withdraw(self.grid.current_row)

    def _fill_join_menu(self, menu: QMenu) -> None:
        document = self._document
        fighting = {combatant.key for combatant in document.value.encounter.combatants}
        waiting = [actor for actor in document.every_actor() if actor.sheet and actor.key not in fighting]
        for name, actors in (("Everyone", waiting), *((actor.name[:60], [actor]) for actor in waiting)):
            action = menu.addAction(literal(name), partial(self._join, name, actors))
            action.setEnabled(bool(actors))

    def _join(self, name: str, actors: list[Actor]) -> None:
        self._document.set_encounter(f"{name} joins the encounter", self._document.joined_by(actors))

    def _write_back(self) -> None:
        about = "Each member's file gets the hit points and conditions that they have in this encounter."
        if (
            prompts.choose(self, "Write back to the players' files?", about, ["Write back", prompts.CANCEL])
            == prompts.CANCEL
        ):
            return
        if faults := self._document.write_back():
            prompts.review(self, "Some files were not written", {"Not written": faults})
        else:
            say(self, "The players' files are up to date.")
