"""The user's own entries: gear, attacks, bonuses, features, spells and notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.shelves import Shelved
from sheetapp.models.stat_lists import attack_cell
from sheetapp.rules.character import item_type
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.questions import question_for, questions_for
from sheetapp.rules.schema import Path, fields
from sheetapp.ui.widgets.controls import label, styled
from sheetapp.ui.widgets.form import Form
from sheetapp.ui.widgets.layouts import STRETCH, column, row
from sheetapp.ui.widgets.live import Live
from sheetapp.ui.widgets.sections import Sections
from sheetapp.ui.widgets.shelf import Shelf

# By file key: the section's title, and what it is for.
SHELVES = {
    "gear": ("Gear", "What the character carries. An item's bonuses count while it is equipped."),
    "attacks": ("Attacks", "Weapons and other attacks. Each can be rolled from the Play page."),
    "bonuses": ("Bonuses", "Bonuses and penalties to any number, or to a whole group such as every save."),
    "features": ("Features", "Your own feats, talents and class features. They can be picked in the level grid too."),
    "spells": ("Spells", "Spells known or prepared."),
    "skills": ("Own skills", "Skills that the game does not list, or another ability for one that it does."),
    "pools": ("Own pools", "Uses that a rest refills, such as spell slots. Tick them off on the Play page."),
}
NOTES = "Notes"


class EntriesPage(Live):
    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document = document
        builders = {title: partial(self._shelf, key) for key, (title, _) in SHELVES.items()}
        self.sections = Sections("Sections", {**builders, NOTES: partial(Notes, document)})
        self.setLayout(column(self.sections))

    def refresh(self) -> None:
        self.sections.show_counts(
            {title: len(getattr(self._document.value, key)) for key, (title, _) in SHELVES.items()}
        )

    def reveal(self, path: Path) -> None:
        self.sections.open(SHELVES[str(path[0])][0]).reveal(path)

    def _shelf(self, key: str) -> QWidget:
        footer = Purse(self._document) if key == "gear" else None
        return Shelf(
            self._document.changed,
            *SHELVES[key],
            self._document,
            partial(self._listing, key),
            partial(self._add, key),
            footer,
        )

    def _listing(self, key: str) -> tuple[list[Shelved], Lexicon]:
        sheet = self._document.sheet
        rows = [Shelved((key, index), record) for index, record in enumerate(getattr(sheet.character, key))]
        if key == "attacks":
            rows = [
                row._replace(cell=attack_cell(sheet, stat_id))
                for row, stat_id in zip(rows, sheet.attacks, strict=False)
            ]
        return rows, sheet.lexicon

    def _add(self, key: str, shelf: Shelf) -> None:
        character = self._document.value
        path = (key, len(getattr(character, key)))
        self._document.answer(f"Add to {SHELVES[key][0].lower()}", path, item_type(character, key).fresh())
        shelf.reveal(path)


class Purse(Live):
    """Money, and the weight carried."""

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document = document
        self._forms = [Form(document) for _ in fields(type(document.value.money))]
        self.weight = label("", "dim")
        self.setLayout(row(*self._forms, STRETCH, self.weight, gap=14))

    def refresh(self) -> None:
        character = self._document.value
        for form, question in zip(self._forms, questions_for(character.money, ("money",), Lexicon()), strict=True):
            form.ask([question])
        self.weight.setText(
            f"Weight carried: {round(sum(item.weight * item.quantity for item in character.gear), 2):,.12g}"
        )


class Notes(Live):
    def __init__(self, document: CharacterDocument) -> None:
        super().__init__(document.changed)
        self._document, self.form = document, Form(document)
        styled(self, "card").setLayout(column(label(NOTES, "title"), (self.form, 1), margin=12))

    def refresh(self) -> None:
        character = self._document.value
        known = fields(type(character))
        self.form.ask(
            [
                question_for(known[key], getattr(character, key), (key,), Lexicon())
                for key in ("player", "description", "notes")
            ]
        )
