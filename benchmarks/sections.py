"""What is measured. Each section gives rows for the tables."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

from figures import Goal, Timing, at_most, faster, memory, timing, under
from inputs import Inputs
from processes import Cost, scene, sheetapp, until_painted, whole_process

T = TypeVar("T")

_FRAME_SECONDS = 1 / 60
_QUICK_ROUNDS, _SLOW_ROUNDS = 11, 3
_SMALL_PARTY, _LARGE_PARTY = 5, 500


def start(inputs: Inputs) -> Iterator[Goal]:
    ours, bare = map(_median, _by_turns(partial(until_painted, inputs.large), until_painted, _QUICK_ROUNDS, warm=True))
    yield at_most("Start until level 40 is painted, against a bare window", ours.seconds, bare.seconds, 1.6)
    yield at_most("Peak memory by then", ours.mebibytes, bare.mebibytes, 1.75, memory)


def edit(inputs: Inputs) -> Iterator[Goal]:
    seconds = {name: median(times) for name, times in scene("edit", inputs.large).items()}
    for key, what in (("score", "Edit a score"), ("point", "Move a save point")):
        yield at_most(f"{what} at level 40, against a repaint", seconds[key], seconds["repaint"], 2)
        yield under(f"{what} at level 40, against a 60 Hz frame", seconds[key], _FRAME_SECONDS)


def printing(inputs: Inputs) -> Iterator[Goal]:
    for count, what, least, rounds in ((1, "1 sheet", 5, _QUICK_ROUNDS), (20, "20 sheets", 25, _SLOW_ROUNDS)):
        our_files, their_files = inputs.sheets_for_both(count)
        makesheets = partial(whole_process, os.environ["MAKESHEETS"], *their_files, makes="*_char.pdf", count=count)
        ours, theirs = map(_median, _by_turns(partial(_print, *our_files), makesheets, rounds, warm=count == 1))
        yield faster(f"`print` {what}, against dungeonsheets", ours.seconds, theirs.seconds, least)


def scale(inputs: Inputs) -> Iterator[Goal]:
    parties = inputs.party(_LARGE_PARTY), inputs.party(_LARGE_PARTY // 10)
    scenes = _by_turns(*(partial(scene, "odds", party) for party in parties), _SLOW_ROUNDS)
    for name in scenes[0][0]:
        if "stall" not in name:
            many, few = (median(run[name][0] for run in runs) for runs in scenes)
            yield at_most(f"{name}: 500 against 50", many, few, 11)
    for name, command in (("check", partial(sheetapp, "check")), ("print", _print)):
        many, few = map(_median, _by_turns(*(partial(command, party) for party in parties), _SLOW_ROUNDS))
        yield at_most(f"`{name}`: 500 against 50", many.seconds, few.seconds, 11)
    yield under("Peak memory of `print` for 500", many.mebibytes, 1024, memory)


def window(inputs: Inputs) -> Iterator[Timing]:
    small, large = scene("character", inputs.small, inputs.large), scene("character", inputs.large, inputs.small)
    return (timing(name, small[name], large[name]) for name in large)


def party(inputs: Inputs) -> Iterator[Timing]:
    small, large = (scene("party", inputs.party(count)) for count in (_SMALL_PARTY, _LARGE_PARTY))
    return (timing(name, small[name], large[name]) for name in large)


def commands(inputs: Inputs) -> Iterator[Timing]:
    def roll(path: Path) -> Cost:
        return sheetapp("roll", path, "save.physical", "--against", 8, "--effect", "half", "--damage", "8d6")

    def import_roster(count: int) -> Cost:
        return sheetapp("import", inputs.roster(count), "-o", "out", makes="out/*.d20sheet", count=count)

    def export(count: int) -> Cost:
        return sheetapp("export", inputs.party(count), "-o", "out.csv", makes="out.csv", count=1)

    characters, counts = (inputs.small, inputs.large), (_SMALL_PARTY, _LARGE_PARTY)
    for what, command, sizes, rounds in (
        ("`show` a character", partial(sheetapp, "show"), characters, _QUICK_ROUNDS),
        ("`check` a character", partial(sheetapp, "check"), characters, _QUICK_ROUNDS),
        ("`roll` a save against damage", roll, characters, _QUICK_ROUNDS),
        ("`print` a character", _print, characters, _SLOW_ROUNDS),
        ("`import` a roster", import_roster, counts, _SLOW_ROUNDS),
        ("`export` a party", export, counts, _SLOW_ROUNDS),
    ):
        runs = _by_turns(*(partial(command, size) for size in sizes), rounds)
        yield timing(what, *([cost.seconds for cost in costs] for costs in runs))


SECTIONS = {
    "start": start,
    "edit": edit,
    "print": printing,
    "scale": scale,
    "window": window,
    "party": party,
    "commands": commands,
}


def _print(*paths: Path) -> Cost:
    return sheetapp("print", *paths, "-o", "out.pdf", makes="out.pdf", count=1)


def _by_turns(
    first: Callable[[], T], second: Callable[[], T], rounds: int, warm: bool = False
) -> tuple[list[T], list[T]]:
    """Alternating lets a busy spell of the machine slow both alike. To `warm` is to drop a first round."""
    pairs = [(first(), second()) for _ in range(rounds + warm)][warm:]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _median(costs: list[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))
