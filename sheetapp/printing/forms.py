"""The kinds of section that a printed sheet has. Each has one form in the templates."""

from bisect import bisect
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from sheetapp.printing.facts import Named

# Sizes in points, as the templates set them.
_TITLE, _ROW, _LINE, _PENCIL_ROW, _LETTER = 20, 11.5, 9.5, 15, 3.7
_FEWEST_ENTRIES = 4


class Section(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    title: str
    spare: int = 0
    """Empty lines for pencil."""
    grows: bool = False
    """It is given more of them where there is room."""
    fits_narrow: bool = False

    def texts(self) -> list[str]:
        """The words of each row."""
        raise NotImplementedError

    def height(self, width: float) -> float:
        """An estimate in points. Only the balance of the columns depends on it: a section is never clipped."""
        wraps = (text.count("\n") + len(text) * _LETTER // width for text in self.texts())
        return _TITLE + sum(_ROW + _LINE * more for more in wraps) + _PENCIL_ROW * self.spare

    def with_spare(self, lines: int) -> Self:
        return replace(self, spare=self.spare + lines)

    @staticmethod
    def lines_in(points: float) -> int:
        """How many empty lines fit a height."""
        return max(0, int(points // _PENCIL_ROW))


class Column(Struct, frozen=True):
    head: str
    share: int = 0
    """Its share of the width that the other columns leave. Text goes in these, and numbers in the others."""
    changes: bool = False
    """The pencil sheet leaves it empty."""
    strong: bool = False


class Table(Section, frozen=True):
    columns: tuple[Column, ...]
    rows: list[tuple[str | Named, ...]]
    summed: str = ""
    """Said beside the title."""

    def texts(self) -> list[str]:
        return [
            "".join(cell.name + cell.text if isinstance(cell, Named) else cell.ljust(7) for cell in row)
            for row in self.rows
        ]


class Figure(Struct, frozen=True):
    name: str
    aside: str
    total: str
    marked: bool


class Figures(Section, frozen=True):
    """Named numbers, such as skills. Typst sets these several times faster than a table."""

    figures: list[Figure]
    extra_leading: float = 0
    """Added to each row, so that its number can be written by hand."""

    def height(self, width: float) -> float:
        return super().height(width) + self.extra_leading * len(self.figures)

    def texts(self) -> list[str]:
        return [f"{figure.name}  {figure.aside}    {figure.total}" for figure in self.figures]


class Entries(Section, frozen=True):
    entries: list[Named]

    def texts(self) -> list[str]:
        return [f"{entry.name}  {entry.text}" for entry in self.entries]

    def cut(self, height: float, width: float) -> tuple["Entries", "Entries"] | None:
        """As many entries as fit the height, and the rest; None if too few fit to be worth a title."""
        firsts = range(len(self.entries))
        count = bisect(firsts, height, key=lambda end: replace(self, entries=self.entries[:end]).height(width)) - 1
        if count < _FEWEST_ENTRIES:
            return None
        rest = replace(self, entries=self.entries[count:], title=f"{self.title}, continued")
        return replace(self, entries=self.entries[:count], grows=False), rest


class Prose(Section, frozen=True):
    text: str

    def texts(self) -> list[str]:
        return self.text.splitlines()


class Pools(Section, frozen=True):
    """Things to tick off."""

    pools: list[tuple[str, int]]

    def texts(self) -> list[str]:
        return [name + "___" * min(size, 10) for name, size in self.pools]


class Purse(Section, frozen=True):
    """Amounts side by side, each with room to change."""

    amounts: list[Named]

    def texts(self) -> list[str]:
        return [""]
