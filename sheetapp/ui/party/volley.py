"""One effect against many targets: set it up, see each one's odds, roll once, apply."""

from collections.abc import Callable
from functools import partial

from sheetapp.errors import InputError
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.volley_table import VolleyTable
from sheetapp.models.workspace import Workspace
from sheetapp.rules.contest import Contest
from sheetapp.rules.names import counted
from sheetapp.rules.party import Encounter
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Stance, side_of
from sheetapp.ui.party.combatant import turns_box
from sheetapp.ui.roller.effect import EffectInputs
from sheetapp.ui.roller.opponent import OpponentInputs
from sheetapp.ui.roller.stance import ability_choices, extra_dice_box, real_die_box
from sheetapp.ui.widgets.controls import ComboBox, button, heading, label, show_text
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.notices import say


class VolleyRoller(Live):
    def __init__(self, document: PartyDocument, workspace: Workspace) -> None:
        super().__init__(document.changed)
        self._document, self._workspace = document, workspace
        self._before: Encounter | None = None
        """The encounter before this roll was applied. Undoing back to it lets it be applied anew."""
        self.check, self.ability = ComboBox("Save or defense"), ComboBox("Ability that the effect names")
        self.attacker = OpponentInputs()
        self.extra, self.die = extra_dice_box("The attacker's extra dice"), real_die_box("The attacker's real die")
        self._attack_dice = holder(
            row(label("Extra dice", "dim"), self.extra, STRETCH, label("Real die", "dim"), self.die, gap=6)
        )
        self.effect, self.fault = EffectInputs(), label("", "error", wrap=True)
        self.table = VolleyTable(document, self._contest_for, self)
        ticks = [
            button(text, partial(self._tick_all, test), "quiet")
            for text, test in (
                ("Characters", lambda it: not it.creature),
                ("Creatures", lambda it: it.creature),
                ("None", lambda it: False),
            )
        ]
        self.grid = Grid(self.table, "Targets", whole_rows=True, empty="Add characters or creatures first.")
        self.grid.fitted_rows = 10
        self.roll_button = button("", self.roll, "primary")
        self.rolled = label("", "dim", wrap=True)
        self.condition, self.turns = ComboBox("Condition for those affected"), turns_box()
        self.apply_button = button(
            "Apply", self._apply, tip="The damage to each, and the condition to those who suffer the full effect"
        )
        self.setLayout(
            column(
                row((self.check, 3), (self.ability, 2), gap=6),
                *(self.attacker, self._attack_dice, self.effect, self.fault),
                row(heading("Targets"), STRETCH, *ticks, gap=0),
                *(self.grid, self.roll_button, self.rolled),
                row((self.condition, 1), self.turns, self.apply_button, gap=6),
                gap=5,
            )
        )
        self.grid.chosen.connect(self._tick)
        for signal in (
            *(box.currentIndexChanged for box in (self.check, self.ability)),
            *(self.attacker.changed, self.extra.valueChanged, self.effect.changed),
        ):
            signal.connect(self._set_up_anew)

    def refresh(self) -> None:
        sheets = {actor.key: actor.sheet for actor in self._document.actors.values() if actor.sheet}
        games = {sheet.system.id: sheet for sheet in sheets.values()}.values()
        self.check.offer({key: sheet.stats[key].name for sheet in games for key in sheet.vitals})
        stat_id = self.check.choice
        able = [sheet for sheet in games if stat_id in sheet.checks]
        self.ability.offer({key: name for sheet in able for key, name in _named_abilities(sheet, stat_id).items()})
        self.ability.setVisible(bool(self.ability.count()))
        checks = [sheet.checks[stat_id] for sheet in able]
        self.attacker.offer(checks, {key: sheet for key, sheet in sheets.items() if stat_id in sheet.checks})
        self._attack_dice.setVisible(self.attacker.rolls)
        if checks:
            self.effect.offer(checks[0], bool(self.attacker.check and self.attacker.check.damage))
        conditions = {key: it.name for sheet in sheets.values() for key, it in sheet.rulebook.conditions.items()}
        self.condition.offer({"": "No condition", **dict(sorted(conditions.items()))})
        self.table.refresh()
        self._offer_actions()

    def roll(self) -> None:
        self.catch_up()
        self.table.roll(self._workspace.roller, self.die.value() or None)
        self.die.show_value(0)
        for result in self.table.results.values():
            self._workspace.log.add_result(result)
        self._before = None
        self._offer_actions()

    def _offer_actions(self) -> None:
        try:
            self.effect.read()
            fault = ""
        except InputError as error:
            fault = str(error)
        show_text(self.fault, fault)
        show_text(self.rolled, self.table.shared_dice())
        ticked = sum(actor.key in self.table.targets for actor in self.table.rows)
        self.roll_button.setText(f"Roll for {counted(ticked, 'target')}" if ticked else "Tick the targets to roll")
        self.roll_button.setEnabled(not fault and ticked > 0)
        unapplied = self._before in (None, self._document.value.encounter)
        self.apply_button.setEnabled(bool(self.table.results) and unapplied)

    def _contest_for(self, sheet: Sheet) -> Contest:
        if self.check.choice not in sheet.checks:
            raise InputError(f"Other game: {sheet.system.title} has no {self.check.currentText()}.")
        ability = self.ability.choice if self.ability.choice in sheet.checks[self.check.choice].abilities else ""
        mine = side_of(sheet, self.check.choice, Stance(ability, forced=bool(ability)))
        theirs = self.attacker.side(mine, Stance(extra=self.extra.value()))
        return Contest(mine, theirs, *self.effect.read(), party_rules=self._document.rules_over(sheet))

    def _set_up_anew(self) -> None:
        self.table.results = {}
        self.invalidate()

    def _tick(self, at: int) -> None:
        self.table.set_targets(self.table.targets ^ {self.table.rows[at].key})
        self._offer_actions()

    def _tick_all(self, test: Callable[[Actor], object]) -> None:
        self.table.set_targets({actor.key for actor in self._document.every_actor() if test(actor)})
        self._offer_actions()

    def _apply(self) -> None:
        self._before = self._document.value.encounter
        affected = self.table.apply(self.condition.choice, self.turns.value())
        say(self, f"Applied to {counted(affected, 'target')}." if affected else "No target is affected.")
        self._offer_actions()


def _named_abilities(sheet: Sheet, stat_id: str) -> dict[str, str]:
    names = sheet.rulebook.abilities
    return {
        ability: names[ability].name if ability else "Any ability" for ability, _ in ability_choices(sheet, stat_id)
    }
