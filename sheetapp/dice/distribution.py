"""Exact distributions of dice expressions."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from sheetapp.dice.expression import Expression

Distribution = dict[int, int]
"""Each total, in rising order, with the number of ways to roll it."""

# Rough counts of icepool's steps, set so that the largest accepted expression takes about a tenth of a second.
_MAX_SUM_STEPS = 120_000
_MAX_KEEP_STEPS = 60_000


@lru_cache(maxsize=64)
def distribution(expression: Expression) -> Distribution | None:
    """None if the expression is too large for instant odds."""
    if not _is_quick(expression):
        return None
    import icepool

    total = icepool.Die([expression.constant])
    for pool in expression.pools:
        die = icepool.d(pool.sides)
        if pool.keep == pool.count:
            rolled = pool.count @ die
        else:
            rolled = (die.highest if pool.highest else die.lowest)(pool.count, pool.keep)
        total = total + rolled if pool.sign > 0 else total - rolled
    return dict(total.items())


def _is_quick(expression: Expression) -> bool:
    sum_steps = keep_steps = 0
    span = 1
    for pool in expression.pools:
        width = pool.keep * pool.sides
        sum_steps += span * width
        if pool.keep == pool.count:
            sum_steps += width * (width - pool.sides) // 2
        else:
            keep_steps += pool.sides * width * pool.count * pool.keep
        span += width
    return sum_steps <= _MAX_SUM_STEPS and keep_steps <= _MAX_KEEP_STEPS


def mean(ways: Distribution, outcome: Callable[[int], int] = int) -> Fraction:
    return Fraction(sum(outcome(total) * count for total, count in ways.items()), sum(ways.values()))
