"""A creature in ten seconds: a name and typed numbers, or hit dice where the game derives them."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheetapp.models.party_document import PartyDocument
from sheetapp.rules.character import DEFAULT_SCORE, MAX_SCORE
from sheetapp.rules.creature import Creature
from sheetapp.rules.lexicon import Option
from sheetapp.rules.party import MAX_MEMBERS
from sheetapp.rules.questions import Number, Pick, Question, question_for
from sheetapp.rules.schema import fields
from sheetapp.systems import GAMES, system_for
from sheetapp.ui.dialogs.record import RecordDialog
from sheetapp.ui.widgets.controls import SpinBox, label
from sheetapp.ui.widgets.layouts import row


class CreatureDialog(RecordDialog[Creature]):
    def __init__(self, parent: QWidget, document: PartyDocument, creature: Creature, copies: int = 1) -> None:
        self._document = document
        self.copies = SpinBox("How many", 1, MAX_MEMBERS, copies)
        footer = row(label("How many, as a numbered group", "dim"), self.copies)
        super().__init__(
            parent, "Creature" if creature.id else "New creature", creature, self._questions, self._put, footer, 35
        )

    def _questions(self, creature: Creature) -> list[list[Question]]:
        system, known = system_for(creature.system), fields(Creature)
        sheet = system.derive_creature(replace(creature, numbers={}), self._document.value.rules_for(system.id))

        def about(key: str) -> Question:
            return question_for(known[key], getattr(creature, key), (key,), sheet.lexicon)

        games = tuple(Option(key, game.title) for key, game in GAMES.items())
        typed, limits = system.creature_numbers.items(), known["numbers"].shape.ask
        first = [about("name"), Pick(path=("system",), label="Game", options=games, chosen=(system.id,), blank="")]
        first += (
            Number(
                path=("numbers", key),
                label=name,
                value=creature.numbers.get(key),
                low=limits.low,
                high=limits.high,
                optional=True,
                otherwise=sheet.stats[key].text,
            )
            for key, name in typed
        )
        second = [about("hit_dice"), about("bad_save")] if system.creature_hit_dice else []
        second += (
            Number(
                path=("scores", key),
                label=it.name,
                value=creature.scores.get(key, DEFAULT_SCORE),
                low=0,
                high=MAX_SCORE,
            )
            for key, it in sheet.rulebook.abilities.items()
            if system.creature_hit_dice
        )
        return [first, [*second, about("feats"), about("notes")]]

    def answer(self, label: str, path: tuple[str | int, ...], value: object, typing: bool = False) -> None:
        if path == ("system",) and value != self.record.system:  # one game's numbers mean nothing in another
            self.record = Creature(id=self.record.id, name=self.record.name, notes=self.record.notes)
        super().answer(label, path, value, typing)

    def _put(self, creature: Creature) -> None:
        self._document.put_creature(creature, self.copies.value())
