"""A d20 with extra dice, of which the best or the worst is kept."""

from functools import cache

from sheetapp.dice.expression import Roller

MAX_EXTRA_DICE = 10


@cache
def weights(extra: int) -> dict[int, int]:
    """In how many ways each face is the kept one. Positive `extra` keeps the best die, negative the worst."""
    dice = abs(extra) + 1
    return {(rank if extra >= 0 else 21 - rank): rank**dice - (rank - 1) ** dice for rank in range(1, 21)}


def roll(extra: int, roller: Roller) -> tuple[int, ...]:
    """All the dice rolled, with the kept one first."""
    return tuple(sorted((roller(20) for _ in range(abs(extra) + 1)), reverse=extra >= 0))
