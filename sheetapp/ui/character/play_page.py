"""The page for the table: hit points, pools, conditions, and every number one click from a roll."""

from functools import partial

from PySide6.QtCore import Signal

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.counters import Counter, CounterTable
from sheetapp.models.stat_lists import ROLL, StatTable, every_list, holdings, with_headings
from sheetapp.rules.play import rested
from sheetapp.ui.widgets.controls import button, heading
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, Sized, card, column, holder, row, scrolling
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.vitality import ConditionChips, HitPoints


class PlayPage(Live):
    chosen = Signal(str, bool)
    """A stat's id, and whether to roll it at once."""

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document = document
        self.rest_button = button(
            "Long rest", self._rest, "quiet", "Heal as the game's rest does, and refill the pools"
        )
        self.hit_points, self.conditions = HitPoints(document.set_play), ConditionChips(self._toggle)
        self.pools = Grid(CounterTable(self._spend), "Pools", header=False)
        self.pools.fitted_rows = 50
        self._tables = (StatTable(document.sheet), StatTable(document.sheet))
        self.lists = [
            Grid(table, name, header=False, whole_rows=True)
            for table, name in zip(self._tables, ("Numbers", "More numbers"), strict=True)
        ]
        state = column(
            row(heading("Hit points"), STRETCH, self.rest_button),
            self.hit_points,
            self.pools,
            heading("Conditions"),
            self.conditions,
            STRETCH,
            margin=6,
        )
        side = Sized(20.5, column(scrolling(holder(state)), margin=4), "card")
        self.setLayout(row(side, (card(self.lists[0], margin=6), 6), (card(self.lists[1], margin=6), 5)))
        for grid in self.lists:
            grid.chosen.connect(partial(self._choose, grid))

    def refresh(self) -> None:
        sheet, resting = self._document.sheet, self._document.resting
        self.hit_points.show_sheet(sheet)
        self.conditions.show_sheet(sheet)
        counters = []
        for pool in sheet.pools:
            spent = min(pool.size, sheet.character.play.spent.get(pool.id, 0))
            tip = sheet.stats.get(pool.stat, "")
            counters.append(Counter(pool.id, pool.name, pool.size - spent, pool.size, spent, spent < pool.size, tip))
        self.pools.table.show(counters)
        self.pools.setVisible(bool(counters))
        first, *rest = every_list(sheet)
        longest = max(rest, key=lambda listed: len(listed.stats), default=None)
        self._tables[0].show_stats(sheet, resting, with_headings([first, *(it for it in rest if it is not longest)]))
        self._tables[1].show_stats(sheet, resting, with_headings([longest] if longest else []) + holdings(sheet))

    def _choose(self, grid: Grid, at: int, across: int) -> None:
        if isinstance(stat_id := grid.table.rows[at], str):
            self.chosen.emit(stat_id, across == ROLL)

    def _toggle(self, key: str, on: bool) -> None:
        others = tuple(held for held in self._document.value.conditions if held != key)
        name = self._document.sheet.rulebook.conditions[key].name
        self._document.answer(f"{'Add' if on else 'Remove'} {name}", ("conditions",), (*others, key) if on else others)

    def _spend(self, step: str, pool: str, spent: int) -> None:
        self._document.answer(step, ("play", "spent", pool), spent or None)

    def _rest(self) -> None:
        self._document.set_play("Long rest", rested(self._document.sheet))
