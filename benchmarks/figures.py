"""The rows of the two tables, and their Markdown."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import NamedTuple


class Goal(NamedTuple):
    what: str
    measured: str
    against: str
    ratio: str
    target: str
    result: str


class Timing(NamedTuple):
    what: str
    small: str
    large: str
    slowest: str


_HEADINGS = {
    Goal: ("What", "Sheetapp", "Against", "Ratio", "Target", "Result"),
    Timing: ("What", "Small", "Large", "Large, slowest"),
}


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def memory(mebibytes: float) -> str:
    return f"{mebibytes:.0f} MiB"


def at_most(what: str, ours: float, theirs: float, most: float, show: Callable[[float], str] = duration) -> Goal:
    ratio = ours / theirs
    return Goal(what, show(ours), show(theirs), f"{ratio:.2f}x", f"at most {most}x", _verdict(ratio <= most))


def faster(what: str, ours: float, theirs: float, least: float) -> Goal:
    ratio = theirs / ours
    sides = duration(ours), duration(theirs)
    return Goal(what, *sides, f"{ratio:.1f}x faster", f"at least {least}x", _verdict(ratio >= least))


def under(what: str, ours: float, limit: float, show: Callable[[float], str] = duration) -> Goal:
    return Goal(what, show(ours), "", "", f"under {show(limit)}", _verdict(ours < limit))


def timing(what: str, small: Sequence[float], large: Sequence[float]) -> Timing:
    return Timing(what, duration(median(small)), duration(median(large)), duration(max(large)))


def tables(rows: Sequence[Goal | Timing]) -> str:
    kinds = ((headings, [row for row in rows if type(row) is kind]) for kind, headings in _HEADINGS.items())
    return "\n\n".join(_table([headings, ["---"] * len(headings), *found]) for headings, found in kinds if found)


def _table(lines: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
