"""A GM's creature: a name and a few typed numbers."""

from typing import Annotated

from sheetapp.rules.character import Note, Scores
from sheetapp.rules.schema import Ask, Record


class Creature(Record, frozen=True):
    id: str = ""
    name: str = ""
    system: str = ""
    numbers: Annotated[dict[str, int], Ask(low=-9999, high=99_999)] = {}
    """Stat ids with typed totals, which replace the derived ones."""
    hit_dice: Annotated[int, Ask(low=0, high=99)] = 0
    scores: Scores = {}
    bad_save: Annotated[str, Ask(table="saves")] = ""
    feats: Annotated[tuple[str, ...], Ask(table="feats", open=True)] = ()
    notes: Note = ""
