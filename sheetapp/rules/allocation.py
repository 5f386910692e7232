"""Points spent level by level under a budget and a cap: save points, ability points and skill ranks."""

from collections.abc import Iterator, Mapping

from sheetapp.rules.names import counted
from sheetapp.rules.questions import Problem, Question


class Allocation(Question, frozen=True, kw_only=True):
    """One level's points."""

    level: int
    noun: str
    names: Mapping[str, str]
    """Where points can go, in the order in which they are counted."""
    budget: int
    cap: int | None
    """The most that one place may hold by this level."""
    spent: Mapping[str, int]
    counted: Mapping[str, int]
    """The part of `spent` that is legal."""
    totals: Mapping[str, int]
    """What each place holds after this level."""
    inline: bool = False
    """Each place has a column of its own in the level grid."""

    @property
    def left(self) -> int:
        return max(0, self.budget - sum(points for points in self.spent.values() if points > 0))

    @property
    def summary(self) -> str:
        return ", ".join(f"{self.names[key]} {points:+d}" for key, points in self.spent.items())

    def refusal(self, key: str) -> str:
        """Which limit stops another point here; empty if none does."""
        if self.spent.get(key, 0) < 0:
            return ""
        if self.cap is not None and self.totals.get(key, 0) >= self.cap:
            return f"{self.names[key]} is at the cap: at most {counted(self.cap, self.noun)} by level {self.level}."
        if not self.budget:
            return f"Level {self.level} gives no {self.noun}s."
        if not self.left:
            return f"No points left: level {self.level} gives {counted(self.budget, self.noun)}."
        return ""

    def problems(self) -> Iterator[Problem]:
        for key, points in self.spent.items():
            lost = points - self.counted.get(key, 0)
            if points < 0:
                cause = f"{self.noun}s cannot be negative, so {points} counts as none"
            elif not lost:
                continue
            elif self.cap is not None and self.totals.get(key, 0) >= self.cap:
                cause = f"{counted(lost, self.noun)} over the cap of {self.cap}, not counted"
            else:
                cause = f"{counted(lost, self.noun)} over this level's budget of {self.budget}, not counted"
            yield Problem("error", f"{self.names[key]}: {cause}.", self.level, (*self.path, key), self.label)
        if self.left and (self.cap is None or any(self.totals.get(key, 0) < self.cap for key in self.names)):
            yield Problem("todo", f"Spend {counted(self.left, self.noun)}.", self.level, self.path, self.label)


class Purse:
    """Counts one kind of points through the levels, in order."""

    def __init__(self, key: str, label: str, noun: str, names: Mapping[str, str], column: str = "") -> None:
        """With no `column`, each place gets a column of its own."""
        self._key, self._label, self._noun, self._names, self._column = key, label, noun, names, column
        self._order = {name: position for position, name in enumerate(names)}
        self.totals: dict[str, int] = {}

    def grant(self, key: str) -> None:
        """A free point, which counts toward the cap but not the budget."""
        if key in self._names:
            self.totals = {**self.totals, key: self.totals.get(key, 0) + 1}

    def spend(self, level: int, points: Mapping[str, int], budget: int, cap: int | None) -> Allocation:
        keys = sorted((key for key in points if key in self._order and points[key]), key=self._order.__getitem__)
        totals, legal, left = dict(self.totals), {}, budget
        for key in keys:
            room = left if cap is None else min(left, cap - totals.get(key, 0))
            legal[key] = max(0, min(points[key], room))
            totals[key] = totals.get(key, 0) + legal[key]
            left -= legal[key]
        self.totals = totals
        return Allocation(
            path=("levels", level - 1, self._key),
            label=self._label,
            column=self._column or self._label,
            level=level,
            noun=self._noun,
            names=self._names,
            budget=budget,
            cap=cap,
            spent={key: points[key] for key in keys},
            counted=legal,
            totals=totals,
            inline=not self._column,
        )
