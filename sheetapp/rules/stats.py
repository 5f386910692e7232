"""Numbers that explain themselves."""

from msgspec import Struct
from msgspec.structs import replace

HOUSE_MARK = " (house rule)"
_ALWAYS_ADD = ("", "untyped", "dodge", "circumstance")


class Term(Struct, frozen=True):
    label: str
    amount: int
    counted: bool = True
    why: str = ""
    """Why it is not counted."""
    type: str = ""
    when: str = ""
    """The situation that it is limited to."""
    source: str = ""
    """The id of the stat that it comes from."""
    house: bool = False

    @property
    def name(self) -> str:
        return self.label + HOUSE_MARK * self.house

    def dropped(self, why: str) -> "Term":
        return replace(self, counted=False, why=why, when="")


class Stat(Struct, frozen=True):
    id: str
    name: str
    terms: tuple[Term, ...]
    signed: bool = True
    """A bonus to a roll, shown with its sign, rather than a quantity."""
    ability: str = ""

    @property
    def total(self) -> int:
        return sum([term.amount for term in self.terms if term.counted])

    @property
    def text(self) -> str:
        return f"{self.total:+d}" if self.signed else str(self.total)

    @property
    def situational(self) -> tuple[str, ...]:
        """What is shown beside the total, such as "+2 against cold"."""
        return tuple(f"{term.amount:+d} {term.when}" for term in self.terms if term.when and not term.counted)

    def explain(self) -> str:
        """The sum on one line."""
        parts = (
            f"{term.name} {term.amount:+d}" + ("" if term.counted else f" (not counted: {term.why})")
            for term in self.terms
        )
        return f"{self.name} {self.text} = {', '.join(parts) or 'nothing yet'}"


def stack(terms: list[Term]) -> tuple[Term, ...]:
    """Of each bonus type, count only the best bonus and the worst penalty. The others stay, marked."""
    winners: dict[tuple[str, bool], int] = {}
    typed = [index for index, term in enumerate(terms) if term.counted and term.type not in _ALWAYS_ADD]
    for index in typed:
        term = terms[index]
        rival = winners.setdefault((term.type, term.amount < 0), index)
        if abs(term.amount) > abs(terms[rival].amount):
            winners[term.type, term.amount < 0] = index
    stacked = list(terms)
    for index in typed:
        term = terms[index]
        winner = winners[term.type, term.amount < 0]
        if winner != index:
            noun = "penalty" if term.amount < 0 else "bonus"
            stacked[index] = term.dropped(f"{terms[winner].label} gives the {term.type} {noun}")
    return tuple(stacked)


def modifier_of(score: int) -> int:
    return (score - 10) // 2
