"""The abilities table, with the ways to get scores."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QMenu

from sheetapp.dice.expression import parse
from sheetapp.models.abilities import BASE, AbilityTable
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.roll_log import Logged
from sheetapp.models.workspace import Workspace
from sheetapp.rules.character import answer
from sheetapp.rules.scores import ROLLS
from sheetapp.ui.widgets.controls import heading, label, menu_button, set_tone, show_text, styled
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import GAP, STRETCH, column, row


class ScoresCard(QFrame):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        self.table = AbilityTable(document, self)
        self.method = styled(menu_button("Set scores", self._fill_menu, "quiet"), name="Ways to set scores")
        self.grid = Grid(self.table, "Abilities")
        self.grid.fitted_rows = len(self.table.rows)
        self.left = label("", "dim")
        top = row(heading("Abilities"), STRETCH, self.left, self.method, gap=4)
        top.setContentsMargins(6, 0, 0, 0)
        styled(self, "card").setLayout(column(top, self.grid, gap=0, margin=GAP - 2))
        self.grid.go_to(0, BASE)

    def refresh(self) -> None:
        base = self._document.sheet.base_scores
        self.table.refresh()
        show_text(self.left, "" if base.budget is None else f"{base.left}/{base.budget} left")
        set_tone(self.left, "error" if base.left < 0 else "accent" if base.left else "")

    def reveal(self, ability: str) -> None:
        self.grid.go_to(self.table.rows.index(ability) if ability in self.table.rows else 0, BASE)
        self.grid.setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        sheet = self._document.sheet
        usual, budget = sheet.rulebook.switches.point_buy, sheet.base_scores.budget
        budgets = [usual] if "point_buy" in sheet.rulebook.house_switches else sorted({usual, *sheet.system.budgets})
        for offered in (None, *budgets):
            text = "Type any scores" if offered is None else f"Buy with {offered} points"
            action = menu.addAction(text, partial(self._document.answer, text, ("choices", "point_buy"), offered))
            action.setCheckable(True)
            action.setChecked(offered == budget)
        menu.addSeparator()
        menu.addAction(
            f"Take the array {', '.join(map(str, sheet.system.array))}",
            partial(self._assign, "Take the array", sheet.system.array),
        )
        for name, dice in ROLLS.items():
            menu.addAction(f"Roll {name}", partial(self._roll, dice))
        menu.addSeparator()
        at, abilities = self.grid.current_row or 0, list(sheet.rulebook.abilities.values())
        swaps = menu.addMenu(f"Swap {abilities[at].name} with")
        for other, ability in enumerate(abilities):
            if other != at:
                swaps.addAction(ability.name, partial(self.table.swap, at, other))

    def _roll(self, dice: str) -> None:
        rolls = [parse(dice).roll(self._workspace.roller) for _ in self.table.rows]
        totals, faces = ", ".join(str(rolled.total) for rolled in rolls), " ".join(map(str, rolls))
        self._workspace.log.add(
            Logged(f"Scores · {totals}", faces, f"{self._document.value.title}, scores on {dice}: {faces} = {totals}")
        )
        self._assign("Roll scores", (rolled.total for rolled in rolls))

    def _assign(self, step: str, scores: Iterable[int]) -> None:
        character = answer(self._document.value, ("choices", "point_buy"), None)
        assigned = character.scores | dict(zip(self.table.rows, scores, strict=False))
        self._document.apply(step, replace(character, scores=assigned))
