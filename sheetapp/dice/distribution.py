"""Exact distributions of dice expressions."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from sheetapp.dice.expression import Expression, Pool

Distribution = dict[int, int]
"""Each total, in rising order, with the number of ways to roll it."""

# The costs below are fitted to icepool's times, in about microseconds. The limit also keeps its recursion shallow.
_MAX_COST = 120_000


@lru_cache(maxsize=64)
def distribution(expression: Expression) -> Distribution | None:
    """None if the expression is too large for instant odds."""
    if _cost(expression) > _MAX_COST:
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


def _cost(expression: Expression) -> int:
    cost, totals = 0, 1
    for pool in expression.pools:
        width = pool.keep * pool.sides
        cost += _pool_cost(pool) + totals * width // 4 + 2 * (totals + width) + 100
        totals += width - pool.keep
    return cost


def _pool_cost(pool: Pool) -> int:
    count, sides, keep = pool.count, pool.sides, pool.keep
    if keep == count:
        return count * (count - 1) * sides * (sides + 4) // 8
    if keep == 1:
        return sides * (6 + count // 30)
    return count * (sides * keep * (3 * sides + keep) + count) // 9


def mean(ways: Distribution, outcome: Callable[[int], int] = int) -> Fraction:
    return Fraction(sum(outcome(total) * count for total, count in ways.items()), sum(ways.values()))
