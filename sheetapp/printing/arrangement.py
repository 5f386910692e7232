"""Shares a sheet's sections out among columns and pages, by their estimated heights in points."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from sheetapp.printing.forms import Entries, Figures, Prose, Section

NARROW, WIDE, HALF, FULL = 170, 340, 255, 524

# A sheet this far over by estimate is still tried on one page, since estimates run high.
_LEEWAY = 30
_MARGIN_OF_ERROR = 15
_KEPT_FOR_NOTES, _MOST_PENCIL_ROOM = 70, 60

_CONDITIONS = Prose("", title="Conditions", spare=1, grows=True)

Stack = list[Section]


class Contents(NamedTuple):
    lists: list[Figures]
    attacks: Section
    front: Stack
    """Needed in play, so kept on the first page for as long as there is room."""
    back: Stack
    """What moves to a second page if there must be one."""
    closing: float
    """The height of what follows the columns across the whole page."""


class Arrangement(Struct, frozen=True):
    narrow: Stack
    attacks: Section
    paired: list[Stack]
    wide: Stack
    """Beside the narrow column come the attacks, up to two stacks side by side, and these."""
    overleaf: list[Stack]
    """The columns that start a second page, if any."""


def arrange(contents: Contents, first_page: float, later_page: float) -> Arrangement:
    """`first_page` and `later_page` are the heights that each has free."""
    lists, attacks = contents.lists, contents.attacks
    longest = max(lists, key=lambda listed: len(listed.figures), default=None)
    crowded = _height(lists, NARROW) > first_page
    narrow: Stack = [listed for listed in lists if listed is longest or not crowded]
    paired = _halves([listed for listed in lists if listed not in narrow], NARROW)
    paired_height = max((_height(stack, NARROW) for stack in paired), default=0)
    starts = (_height(narrow, NARROW), attacks.height(WIDE) + paired_height)

    front, back = contents.front, contents.back
    tallest, left, right = _balanced(front + back, starts)
    free = first_page - tallest - contents.closing
    overleaf: list[Stack] = []
    if free >= -_LEEWAY:
        target = tallest + min(max(free - _KEPT_FOR_NOTES, min(free, 0)), _MOST_PENCIL_ROOM)
    else:
        front, rest = _first_page(front, starts, first_page - _MARGIN_OF_ERROR)
        _, left, right = _balanced(front, starts)
        target, overleaf = first_page - _MARGIN_OF_ERROR, _halves(rest + back, HALF)
        if _height(narrow + left, NARROW) + _CONDITIONS.height(NARROW) <= target:
            left.append(_CONDITIONS)
        tallest = max(_height(stack, HALF) for stack in overleaf)
        free = later_page - tallest - contents.closing - 2 * _KEPT_FOR_NOTES
        overleaf = [_grown(stack, HALF, tallest + min(free, 2 * _MOST_PENCIL_ROOM)) for stack in overleaf]
    attacks, *wide = _grown([attacks, *right], WIDE, target - paired_height)
    return Arrangement(_grown(narrow + left, NARROW, target), attacks, paired, wide, overleaf)


def _height(stack: Iterable[Section], width: float) -> float:
    return sum(section.height(width) for section in stack)


def _balanced(stack: Stack, starts: tuple[float, float]) -> tuple[float, Stack, Stack]:
    """The least height of the two columns, and the sections that go in the narrow and the wide one."""
    heights = [(section.height(NARROW), section.height(WIDE)) for section in stack]

    def tallest(sides: Sequence[int]) -> float:
        totals = list(starts)
        for side, height in zip(sides, heights, strict=True):
            totals[side] += height[side]
        return max(totals)

    best = min(product(*((1, 0) if section.fits_narrow else (1,) for section in stack)), key=tallest)
    left, right = ([section for section, at in zip(stack, best, strict=True) if at == side] for side in (0, 1))
    return tallest(best), left, right


def _first_page(stack: Stack, starts: tuple[float, float], room: float) -> tuple[Stack, Stack]:
    """The sections that fit and those that do not. A long list of entries is cut in two."""
    kept: Stack = []
    rest: Stack = []
    for section in stack:
        if _balanced([*kept, section], starts)[0] <= room:
            kept.append(section)
            continue
        free = room - starts[1] - _height(_balanced(kept, starts)[2], WIDE)
        parts = section.cut(free, WIDE) if isinstance(section, Entries) else None
        kept += parts[:1] if parts else ()
        rest.append(parts[1] if parts else section)
    return kept, rest


def _halves(stack: Stack, width: float) -> list[Stack]:
    """The sections in order, cut where the two stacks come out most even. A single one stays whole."""
    if len(stack) < 2:
        return [stack] if stack else []
    cut = min(range(1, len(stack)), key=lambda at: max(_height(stack[:at], width), _height(stack[at:], width)))
    return [stack[:cut], stack[cut:]]


def _grown(stack: Stack, width: float, target: float) -> Stack:
    """The stack with empty lines for pencil, dealt out in turn until it is about `target` high."""
    growing = [index for index, section in enumerate(stack) if section.grows]
    lines = Section.lines_in(target - _height(stack, width))
    grown = list(stack)
    for turn, index in enumerate(reversed(growing)):
        grown[index] = stack[index].with_spare(len(range(turn, lines, len(growing))))
    return grown
