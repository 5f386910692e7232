"""Ways to get base ability scores."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from sheetapp.rules.character import MAX_SCORE
from sheetapp.rules.names import counted
from sheetapp.rules.questions import Problem

COSTS = {7: -4, 8: -2, 9: -1, 10: 0, 11: 1, 12: 2, 13: 3, 14: 5, 15: 7, 16: 10, 17: 13, 18: 17}
ROLLS = {"4d6, dropping the lowest": "4d6kh3", "3d6": "3d6"}
_RANGE = f"Bought scores run from {min(COSTS)} to {max(COSTS)}"


def _cost(score: int) -> int:
    return COSTS[min(max(score, min(COSTS)), max(COSTS))]


class BaseScores(Struct, frozen=True):
    scores: Mapping[str, int]
    budget: int | None
    """None unless the scores are bought."""

    @property
    def left(self) -> int:
        return (self.budget or 0) - sum(map(_cost, self.scores.values()))

    def refusal(self, ability: str, score: int) -> str:
        """Which limit stops a new base score; empty if none does. A step toward legal is always allowed."""
        old = self.scores[ability]
        if not 0 <= score <= MAX_SCORE:
            return f"A base score runs from 0 to {MAX_SCORE}."
        if self.budget is None:
            return ""
        if score > max(old, max(COSTS)) or score < min(old, min(COSTS)):
            return f"{_RANGE}."
        price = _cost(score) - _cost(old)
        if price > max(0, self.left):
            return f"A score of {score} costs {price} more, and {max(0, self.left)} of {self.budget} points are left."
        return ""

    def problems(self, names: Mapping[str, str]) -> Iterator[Problem]:
        if self.budget is None:
            return
        for ability, score in self.scores.items():
            if score not in COSTS:
                yield Problem("error", f"{_RANGE}, and {names[ability]} is {score}.", path=("scores", ability))
        if self.left < 0:
            over = counted(-self.left, "point")
            yield Problem(
                "error", f"The scores are {over} over the point-buy budget of {self.budget}.", path=("scores",)
            )
        elif any(score < max(COSTS) and not self.refusal(key, score + 1) for key, score in self.scores.items()):
            yield Problem("todo", f"Spend {counted(self.left, 'point')} on ability scores.", path=("scores",))
