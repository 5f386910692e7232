"""A combatant's ongoing effects: their damage and their save, prompted on the sufferer's turn."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from sheetapp.dice.expression import parse
from sheetapp.errors import InputError
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.roll_log import Logged
from sheetapp.models.workspace import Workspace
from sheetapp.rules.lexicon import Option
from sheetapp.rules.ongoing import after_damage, after_save, ending_save
from sheetapp.rules.party import Combatant, Ongoing
from sheetapp.rules.paths import answer
from sheetapp.rules.questions import Number, Pick, Question, Text
from sheetapp.rules.rolling import percent, roll
from sheetapp.rules.sheet import Sheet
from sheetapp.ui.dialogs import prompts
from sheetapp.ui.dialogs.record import RecordDialog
from sheetapp.ui.widgets.controls import button, icon_button, label
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row
from sheetapp.ui.widgets.notices import say


class OngoingList(QFrame):
    def __init__(self, document: PartyDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        self._layout = column(gap=4)
        self._shown: object = None
        self._cards: list[QWidget] = []
        self.due: list[QPushButton] = []
        """The buttons for what is still to be rolled this turn, in order."""
        self.setLayout(self._layout)

    def show_effects(self, combatant: Combatant | None, sheet: Sheet | None, prompting: bool) -> None:
        """When `prompting`, it shows only what is still due this turn, with the buttons to roll it."""
        now = self._document.value.encounter.round
        state = (combatant and (combatant.key, combatant.ongoing), sheet, now)
        if state == self._shown:
            return
        self._shown = state
        for shown in self._cards:
            shown.hide()
            shown.deleteLater()
        self._cards, self.due = [], []
        for index, effect in enumerate(combatant.ongoing if combatant and sheet else ()):
            assert combatant and sheet
            made = (self._prompt if prompting else self._entry)(combatant.key, sheet, index, effect)
            if made:
                self._cards.append(made)
                self._layout.addWidget(made)
                made.show()
        self.setVisible(bool(self._cards))

    def roll_all(self) -> None:
        # Each click makes the list anew. Counting ends the loop even if a button cannot do its part.
        for _ in range(len(self.due)):
            for due in self.due[:1]:
                due.click()

    def add(self, key: str, sheet: Sheet) -> None:
        saves = tuple(Option(it, sheet.stats[it].name) for it in sheet.vitals if sheet.checks[it].kind == "save")
        opposed = sheet.checks[saves[0].id].opposed

        def ask(effect: Ongoing) -> list[list[Question]]:
            number = "Save attack bonus" if opposed else "Save DC"
            return [
                [
                    Text(path=("name",), label="Name", value=effect.name),
                    Text(
                        path=("damage",),
                        label="Damage each turn",
                        value=effect.damage,
                        help="Dice or a number, or nothing.",
                    ),
                    Pick(path=("save",), label="Ended by", options=saves, chosen=(effect.save,), blank=""),
                    Number(path=("number",), label=number, value=effect.number, low=-999, high=999),
                ]
            ]

        def keep(effect: Ongoing) -> None:
            if effect.damage.strip():
                parse(effect.damage)
            kept = replace(effect, damage=effect.damage.strip())
            self._document.change_combatant(
                "Add an ongoing effect", key, lambda it: replace(it, ongoing=(*it.ongoing, kept))
            )

        start = Ongoing(save=saves[0].id, number=5 if opposed else 15)
        RecordDialog(self.window(), f"Ongoing effect on {sheet.character.title}", start, ask, keep).open()

    def _entry(self, key: str, sheet: Sheet, index: int, effect: Ongoing) -> QWidget:
        save = sheet.stats[effect.save].name if effect.save in sheet.stats else effect.save
        check = sheet.checks.get(effect.save)
        number = f"{effect.number:+d}" if check and check.opposed else f"DC {effect.number}"
        parts = (effect.damage and f"{effect.damage} a turn", f"{save} against {number} ends it")
        end = icon_button("close", f"End {_name(effect)}", partial(self._end, key, index))
        return holder(row((label(f"{_name(effect)}: {', '.join(filter(None, parts))}", wrap=True), 1), end))

    def _prompt(self, key: str, sheet: Sheet, index: int, effect: Ongoing) -> QWidget | None:
        now, due = self._document.value.encounter.round, []
        if effect.damage and effect.damaged_in != now:
            due.append(button(f"Take {effect.damage[:20]} damage", partial(self._hurt, key, sheet, index, effect)))
        if effect.saved_in != now:
            try:
                odds = ending_save(sheet, effect, self._document.rules_over(sheet)).odds().suffers.get("none")
                due.append(
                    button(
                        f"Roll to end it ({percent(odds) if odds else '0%'})",
                        partial(self._save, key, sheet, index, effect),
                    )
                )
            except InputError as error:
                due.append(button("End it", partial(self._end, key, index), tip=str(error)))
        self.due += due
        words = label(f"{sheet.character.title} suffers {_name(effect)}", wrap=True)
        return holder(row((words, 9), STRETCH, *due, gap=6, margin=6), "note") if due else None

    def _hurt(self, key: str, sheet: Sheet, index: int, effect: Ongoing) -> None:
        with prompts.reporting(self, "The damage cannot be rolled"):
            rolled, now = parse(effect.damage).roll(self._workspace.roller), self._document.value.encounter.round
            detail = f"{sheet.character.title}: {rolled.expression} = {rolled}"
            self._workspace.log.add(
                Logged(
                    f"{rolled.total} damage · {_name(effect)}", detail, f"{_name(effect)}, {detail} = {rolled.total}"
                )
            )
            say(self, f"{sheet.character.title} takes {max(0, rolled.total)} damage.")
            self._document.change_combatant(
                f"Take {rolled.total} ongoing damage", key, lambda it: after_damage(it, index, rolled.total, now)
            )

    def _save(self, key: str, sheet: Sheet, index: int, effect: Ongoing) -> None:
        result = roll(ending_save(sheet, effect, self._document.rules_over(sheet)), self._workspace.roller)
        self._workspace.log.add_result(result)
        say(self, f"{_name(effect)} {'ends' if result.outcome.suffers == 'none' else 'goes on'}. {result}")
        now = self._document.value.encounter.round
        self._document.change_combatant(
            f"Save against {_name(effect)}", key, lambda it: after_save(it, index, result, now)
        )

    def _end(self, key: str, index: int) -> None:
        self._document.change_combatant("End an ongoing effect", key, lambda it: answer(it, ("ongoing", index), None))


def _name(effect: Ongoing) -> str:
    return effect.name.strip()[:60] or "an ongoing effect"
