"""One effect against many targets: set it up, see each one's odds, roll once, apply."""

from collections.abc import Callable
from functools import partial

from sheetapp.errors import InputError
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.volley_table import VolleyTable
from sheetapp.models.workspace import Workspace
from sheetapp.rules.contest import Contest
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Stance, side_of, typed_side
from sheetapp.ui.party.combatant import turns_box
from sheetapp.ui.roller.effect import EffectInputs
from sheetapp.ui.roller.setup import answering_checks, opposition_names
from sheetapp.ui.roller.stance import ability_choices, extra_dice_box, real_die_box
from sheetapp.ui.widgets.controls import ComboBox, SpinBox, button, heading, label, show_text
from sheetapp.ui.widgets.grid import Grid
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row
from sheetapp.ui.widgets.live import Live


class VolleyRoller(Live):
    def __init__(self, document: PartyDocument, workspace: Workspace) -> None:
        super().__init__(document.changed)
        self._document, self._workspace, self._applied = document, workspace, False
        self.check, self.ability = ComboBox("Save or defense"), ComboBox("Ability that the effect names")
        self.attacker, self.attack = ComboBox("Attacker or number"), ComboBox("The attacker's roll")
        self.number = SpinBox("Bonus or DC", -999, 999, 5)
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
        self.roll_button = button("Roll for all targets", self.roll, "primary")
        self.condition, self.turns = ComboBox("Condition for those affected"), turns_box()
        self.apply_button = button(
            "Apply", self._apply, tip="The damage to each, and the condition to those who suffer the full effect"
        )
        self.setLayout(
            column(
                row((self.check, 3), (self.ability, 2), gap=6),
                row(label("against", "dim"), (self.attacker, 1), self.number, gap=6),
                *(self.attack, self._attack_dice, self.effect, self.fault),
                row(heading("Targets"), STRETCH, *ticks, gap=0),
                *(self.grid, self.roll_button),
                row((self.condition, 1), self.turns, self.apply_button, gap=6),
                gap=5,
            )
        )
        self.grid.chosen.connect(self._tick)
        boxes = (self.check, self.ability, self.attacker, self.attack)
        for signal in (
            *(box.currentIndexChanged for box in boxes),
            self.number.valueChanged,
            self.extra.valueChanged,
            self.effect.changed,
        ):
            signal.connect(self._set_up_anew)

    def refresh(self) -> None:
        sheets = {actor.key: actor.sheet for actor in self._document.actors.values() if actor.sheet}
        games = {sheet.system.id: sheet for sheet in sheets.values()}.values()
        self.check.offer({key: sheet.stats[key].name for sheet in games for key in sheet.vitals})
        stat_id = self.check.choice
        able = [sheet for sheet in games if stat_id in sheet.checks]
        check = able[0].checks[stat_id] if able else None
        self.ability.offer({key: name for sheet in able for key, name in _named_abilities(sheet, stat_id).items()})
        self.ability.setVisible(bool(self.ability.count()))
        answers = {
            key: answering_checks(sheet, check) for key, sheet in sheets.items() if check and stat_id in sheet.checks
        }
        numbers = {key: name for sheet in able for key, name in opposition_names(sheet.checks[stat_id]).items()}
        self.attacker.offer(numbers | {key: sheets[key].character.title for key, found in answers.items() if found})
        attacker = sheets.get(self.attacker.choice)
        self.attack.offer(answers[self.attacker.choice] if attacker else {})
        attack = attacker.checks[self.attack.choice] if attacker else None
        self.attack.setVisible(bool(attack))
        self.number.setVisible(not attack)
        self.number.set_signed(self.attacker.choice == "roll")
        self._attack_dice.setVisible(attack.rolls if attack else self.attacker.choice == "roll")
        if check:
            self.effect.offer(check, bool(attack and attack.damage))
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
        self._applied = False
        self._offer_actions()

    def _offer_actions(self) -> None:
        try:
            self.effect.read()
            fault = ""
        except InputError as error:
            fault = str(error)
        show_text(self.fault, fault)
        self.roll_button.setEnabled(not fault and any(actor.key in self.table.targets for actor in self.table.rows))
        self.apply_button.setEnabled(bool(self.table.results) and not self._applied)

    def _contest_for(self, sheet: Sheet) -> Contest:
        if self.check.choice not in sheet.checks:
            raise InputError(f"{sheet.system.title} has no {self.check.currentText()}.")
        ability = self.ability.choice if self.ability.choice in sheet.checks[self.check.choice].abilities else ""
        mine = side_of(sheet, self.check.choice, Stance(ability, forced=bool(ability)))
        stance = Stance(extra=self.extra.value())
        attacker = self._document.actors.get(self.attacker.choice)
        if attacker and attacker.sheet:
            theirs = side_of(attacker.sheet, self.attack.choice, stance)
        else:
            theirs = typed_side(mine, self.attacker.choice, self.number.value(), stance)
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
        self._applied = True
        self.table.apply(self.condition.choice, self.turns.value())
        self._offer_actions()


def _named_abilities(sheet: Sheet, stat_id: str) -> dict[str, str]:
    names = sheet.rulebook.abilities
    return {
        ability: names[ability].name if ability else "Any ability" for ability, _ in ability_choices(sheet, stat_id)
    }
