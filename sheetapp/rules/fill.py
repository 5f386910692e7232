"""Spending open save points for the player. Points already placed, planned ones too, stay where they are and legal."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import Character, answer, resting
from sheetapp.rules.names import counted, nearest, quoted
from sheetapp.rules.sheet import Sheet

Aim = Literal["even", "weakest", "favor"]
Node = tuple[str, int]
"""A save and a level's index. With no save, the level's own open points."""


def save_rows(sheet: Sheet) -> list[Allocation]:
    """Each level's save points; none in a game that has none."""
    asked = (question for row in sheet.levels for question in row.questions)
    return [question for question in asked if isinstance(question, Allocation) and question.path[-1] == "saves"]


def can_fill(sheet: Sheet) -> bool:
    """Whether the game has save points at all."""
    return bool(save_rows(sheet))


def fill(sheet: Sheet, aim: Aim, favored: str = "", level: int | None = None) -> Character:
    """Spend every point that fits, up to `level` or else the current one.

    `even` levels the base saves and `weakest` the totals. `favor` puts all it can in one save, then acts as `weakest`.
    """
    there = _at(sheet, level)
    rows = save_rows(there)
    held = rows[there.character.level - 1]
    if aim == "favor":
        _check_save(held, favored)
    start = {key: held.totals.get(key, 0) if aim == "even" else there.stats[f"save.{key}"].total for key in held.names}
    first = favored if aim == "favor" else ""

    def preference(added: Mapping[str, int]) -> list[str]:
        return sorted(start, key=lambda key: (key != first, start[key] + added[key]))

    return _Flow(rows, held.level, preference).applied_to(sheet.character)


def reach(sheet: Sheet, targets: Mapping[str, int], level: int) -> Character:
    """Spend just the points that bring these base saves to their targets at `level`, or raise InputError."""
    rows = save_rows(_at(sheet, level))
    held = rows[level - 1]
    needs = {}
    for key, target in targets.items():
        _check_save(held, key)
        name, has = held.names[key], held.totals.get(key, 0)
        if target < 0:
            raise InputError(f"A base save cannot be negative, and {name} is {target}.")
        if held.cap is not None and target > held.cap:
            raise InputError(f"{name} cannot reach {target}: the cap at level {level} is {held.cap}.")
        if target < has:
            raise InputError(f"{name} already holds {counted(has, held.noun)} by level {level}, more than {target}.")
        needs[key] = target - has
    wanted, unspent = sum(needs.values()), sum(row.left for row in rows[:level])
    if wanted > unspent:
        raise InputError(
            f"These bases need {counted(wanted, held.noun)}, but the levels up to {level} have {unspent} left."
        )

    def preference(added: Mapping[str, int]) -> list[str]:
        """Whichever is furthest behind, so that all grow at a steady pace."""
        return sorted(
            (key for key in needs if added[key] < needs[key]), key=lambda key: (added[key] + 0.5) / needs[key]
        )

    flow = _Flow(rows, level, preference)
    if short := [key for key in needs if flow.added[key] < needs[key]]:
        raise InputError(
            f"{held.names[short[0]]} cannot reach {targets[short[0]]} by level {level}: points belong to their level, "
            "and the open ones would break the cap on the way or at a later level that is already filled."
        )
    return flow.applied_to(sheet.character)


def reach_totals(sheet: Sheet, totals: Mapping[str, int], level: int) -> Character:
    """As `reach`, for saves that are to total at least these."""
    there = _at(sheet, level)
    held = save_rows(there)[level - 1].totals
    bases = {key: held.get(key, 0) + max(0, total - there.stats[f"save.{key}"].total) for key, total in totals.items()}
    try:
        return reach(sheet, bases, level)
    except InputError as error:
        raise InputError(f"That takes base saves of {', '.join(map(str, bases.values()))}. {error}") from error


def _at(sheet: Sheet, level: int | None) -> Sheet:
    if not can_fill(sheet):
        raise InputError(f"{sheet.system.title} has no save points.")
    level = sheet.character.level if level is None else level
    sheet.system.check_level(level)
    return sheet.system.derive(replace(resting(sheet.character), level=level))


def _check_save(row: Allocation, key: str) -> None:
    if key not in row.names:
        raise InputError(f"Unknown save {quoted(key)}.{nearest(key, row.names)}")


class _Flow:
    """Open points as a flow: from a level into a save, then along that save through the cap of every later level.

    Each point takes an augmenting path to the most preferred save that it can reach, which may move points placed
    before it. That is the successive shortest path method, so the result is optimal for the preference.
    """

    def __init__(
        self, rows: Sequence[Allocation], level: int, preference: Callable[[Mapping[str, int]], list[str]]
    ) -> None:
        self._rows = rows
        self._room: defaultdict[Node, dict[Node, int]] = defaultdict(dict)
        self.added = dict.fromkeys(rows[0].names, 0)
        plenty = sum(row.left for row in rows)
        for index, row in enumerate(rows):
            for key in row.names:
                self._link(("", index), (key, index), row.left)
                room = plenty if row.cap is None else row.cap - row.totals.get(key, 0)
                self._link((key, index), (key, index + 1), room)
        for index, row in enumerate(rows[:level]):
            for _ in range(row.left):
                if not self._place(("", index), preference(self.added)):
                    break

    def _link(self, start: Node, end: Node, room: int) -> None:
        self._room[start][end] = room
        self._room[end][start] = 0

    def _place(self, source: Node, saves: list[str]) -> bool:
        goals = [(key, len(self._rows)) for key in saves]
        came_from, waiting = {source: source}, deque([source])
        while waiting and goals and goals[0] not in came_from:
            here = waiting.popleft()
            for there, room in self._room[here].items():
                if room > 0 and there not in came_from:
                    came_from[there] = here
                    waiting.append(there)
        node = next((goal for goal in goals if goal in came_from), None)
        if node is None:
            return False
        self.added[node[0]] += 1
        while node != source:
            before = came_from[node]
            self._room[before][node] -= 1
            self._room[node][before] += 1
            node = before
        return True

    def applied_to(self, character: Character) -> Character:
        for index, row in enumerate(self._rows):
            for key in row.names:
                if points := self._room[key, index]["", index]:
                    character = answer(character, (*row.path, key), max(0, row.spent.get(key, 0)) + points)
        return character
