"""What the last roll came to, with its damage one click from the sufferer's hit points."""

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QFrame

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.roll_log import tone_of
from sheetapp.models.workspace import Workspace
from sheetapp.rules.character import Character
from sheetapp.rules.play import damaged
from sheetapp.rules.rolling import Result
from sheetapp.ui.widgets.controls import button, label, literal, set_tone, styled
from sheetapp.ui.widgets.layouts import GAP, column


class ResultView(QFrame):
    def __init__(self, document: CharacterDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        self._own: Character | None = None
        """This tab's character when the damage was applied."""
        self._sufferer: CharacterDocument | None = None
        self._damage = 0
        self._before: Character | None = None
        self._after: Character | None = None
        self.verdict, self.sums, self.reason = (
            label("", "title", wrap=True),
            label(wrap=True),
            label("", "dim", wrap=True),
        )
        self.apply = button("", self._toggle_damage)
        self.apply.setMinimumWidth(1)
        styled(self, "note", "Result").setLayout(
            column(self.verdict, self.sums, self.reason, self.apply, gap=2, margin=GAP)
        )
        workspace.changed.connect(self._offer_damage)

    def show_result(self, result: Result, sufferer: CharacterDocument | None) -> None:
        self.verdict.setText(result.headline)
        set_tone(self.verdict, tone_of(result))
        self.sums.setText(f"{result.contest.mine.stat.name}: {result.sums}")
        self.reason.setText(f"{result.reason} {result.consequence}".strip())
        self.setAccessibleDescription(str(result))
        self._sufferer, self._damage, self._before, self._after = sufferer, result.damage, None, None
        self._offer_damage()
        self.show()

    def history_for(self, step: int) -> QUndoStack:
        """Right after damage is applied to another character, undo and redo are about that."""
        sufferer, latest = self._sufferer, self._after if step < 0 else self._before
        about_damage = sufferer and sufferer.value is latest and self._document.value is self._own
        return (sufferer if sufferer and about_damage else self._document).history

    def _offer_damage(self) -> None:
        """Once applied, the button undoes it for as long as that is the sufferer's latest step."""
        if self._sufferer not in self._workspace.documents:
            self._sufferer = None
        sufferer = self._sufferer
        applied = sufferer is not None and sufferer.value is self._after
        open_to_it = sufferer is not None and (self._after is None or applied or sufferer.value is self._before)
        self.apply.setVisible(bool(self._damage) and open_to_it)
        if sufferer:
            name = sufferer.value.title.split()[0][:16]
            self.apply.setText(
                literal(f"Undo {self._damage} damage" if applied else f"Apply {self._damage} damage to {name}")
            )

    def _toggle_damage(self) -> None:
        sufferer = self._sufferer
        assert sufferer
        if sufferer.value is self._after:
            sufferer.history.undo()
            return
        self._before = sufferer.value
        sufferer.set_play(f"Take {self._damage} damage", damaged(sufferer.value.play, self._damage))
        self._after, self._own = sufferer.value, self._document.value
        self._workspace.changed.emit()
