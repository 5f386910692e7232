"""What a player is asked. A question knows its limits, and its path says where the answer is stored."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from sheetapp.rules.lexicon import Lexicon, Option
from sheetapp.rules.names import counted, title
from sheetapp.rules.schema import Field, Path, Record, fields


class Problem(Struct, frozen=True):
    severity: Literal["error", "todo"]
    message: str
    level: int | None = None
    path: Path = ()
    label: str = ""
    """Tells apart questions that share a path."""
    removable: bool = False
    """The value at `path` means nothing, so removing it solves the problem."""

    @property
    def text(self) -> str:
        return f"Level {self.level}: {self.message}" if self.level else self.message


class Question(Struct, frozen=True, kw_only=True):
    path: Path
    label: str
    help: str = ""
    column: str = ""
    """The heading of its column in the level grid. With none it is among the level's other choices."""
    otherwise: str = ""
    """What holds while a text or an optional number is left out."""

    @property
    def summary(self) -> str:
        """The answer in a few words."""
        raise NotImplementedError


class Text(Question, frozen=True, kw_only=True):
    value: str
    style: str = "line"

    @property
    def summary(self) -> str:
        return " ".join(self.value.split())


class Number(Question, frozen=True, kw_only=True):
    value: float | None
    low: int
    high: int
    decimal: bool = False
    optional: bool = False
    signed: bool = False

    @property
    def summary(self) -> str:
        return "" if self.value is None else f"{self.value:{'+' * self.signed}.10g}"


class Toggle(Question, frozen=True, kw_only=True):
    value: bool

    @property
    def summary(self) -> str:
        return "Yes" if self.value else "No"


class Pick(Question, frozen=True, kw_only=True):
    """One or many of a list."""

    options: tuple[Option, ...]
    chosen: tuple[str, ...]
    many: bool = False
    joined: bool = False
    """The many are stored as one comma-separated text."""
    open: bool = False
    """The user may type a name that is not listed."""
    slots: int | None = None
    blank: str = "None"
    refusals: Mapping[str, str] = {}
    """Options that cannot be added, with the reason."""

    def name_of(self, option_id: str) -> str:
        return next((option.name for option in self.options if option.id == option_id), None) or title(option_id)

    @property
    def summary(self) -> str:
        return ", ".join(map(self.name_of, self.chosen))

    def refusal(self, option_id: str) -> str:
        """Why the option cannot be added; empty if it can."""
        if self.slots is not None and len(self.chosen) >= self.slots:
            if not self.slots:
                return f"There is no slot for {self.label.lower()} here."
            return f"{self.label}: {counted(self.slots, 'slot')}, and none is free. Take one out first."
        return self.refusals.get(option_id, "")

    def toggled(self, option_id: str) -> Any:
        """The value to store after the option is picked, or if it is one of many held, taken out."""
        if not self.many:
            return option_id
        kept = tuple(held for held in self.chosen if held != option_id)
        chosen = kept if option_id in self.chosen else (*kept, option_id)
        return ", ".join(chosen) if self.joined else chosen


class Rows(Question, frozen=True, kw_only=True):
    """A list of small records, each with its own questions."""

    rows: tuple[tuple[Question, ...], ...]
    blank: Record

    @property
    def summary(self) -> str:
        return str(len(self.rows) or "")


def question_for(field: Field, value: Any, path: Path, lexicon: Lexicon, **details: Any) -> Question:
    """The question that a record's field asks. `details` add what only the game knows."""
    shape, ask = field.shape, field.shape.ask
    about: dict[str, Any] = {"path": path, "label": field.label, "help": ask.help}
    if shape.item and shape.item.kind == "record":
        rows = tuple(questions_for(row, (*path, index), lexicon) for index, row in enumerate(value))
        return Rows(**about, rows=rows, blank=shape.item.record.fresh())
    if ask.table or shape.options or shape.item:
        joined = ask.style == "targets"
        listed = tuple(Option(option, title(option)) for option in shape.options if option)
        about |= {
            "options": lexicon.options(ask.table) if ask.table else listed,
            "chosen": value if shape.item else tuple(filter(None, value.split(", ") if joined else [value])),
            "blank": "" if shape.options and "" not in shape.options else ask.blank or "None",
        }
        return Pick(**about | details, many=joined or bool(shape.item), joined=joined, open=ask.open)
    about |= {"value": value, "otherwise": ask.blank, **details}
    if shape.kind == "flag":
        return Toggle(**about)
    if shape.kind == "text":
        return Text(**about, style=ask.style)
    about |= {"decimal": shape.kind == "decimal", "optional": shape.optional, "signed": ask.style == "signed"}
    return Number(**about, low=ask.low, high=ask.high)


def questions_for(record: Record, path: Path, lexicon: Lexicon) -> tuple[Question, ...]:
    """A form for a whole record: its name first, then its own facts, then the long parts."""
    asked = [field for field in fields(type(record)).values() if field.shape.ask.style != "hidden"]

    def rank(field: Field) -> int:
        if field.key in ("name", "label"):
            return 0
        return 3 if field.shape.item else 2 if field.shape.ask.style == "long" else 1

    return tuple(
        question_for(field, getattr(record, field.name), (*path, field.key), lexicon)
        for field in sorted(asked, key=rank)
    )
