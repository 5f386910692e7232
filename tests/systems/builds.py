"""Short ways to build a sheet and roll with it."""

from sheetapp.rules.contest import Contest
from sheetapp.rules.sides import Stance, side_of, typed_side
from sheetapp.systems import system_for


def build(game, levels=(), *, scores=None, choices=None, **rest):
    """A level may be just its class's id. The current level is the last one unless given."""
    system = system_for(game)
    rows = [{"class": row} if isinstance(row, str) else row for row in levels]
    raw = {"level": len(rows) or 1, "levels": rows, "scores": scores, "choices": choices, **rest}
    return system.derive(system.read(raw))


def totals(sheet, *stat_ids):
    return tuple(sheet.stats[key].total for key in stat_ids)


def shifts(before, after):
    """Every stat that differs, with the difference."""
    changes = {key: stat.total - before.stats[key].total for key, stat in after.stats.items()}
    return {key: change for key, change in changes.items() if change}


def errors(sheet):
    return [problem.text for problem in sheet.errors]


def todos(sheet):
    return [problem.text for problem in sheet.problems if problem.severity == "todo"]


def contest(sheet, stat_id, number, *, effect=None, opposition=None, their_extra=0, **stance):
    mine = side_of(sheet, stat_id, Stance(**stance))
    theirs = typed_side(mine, opposition or mine.check.against[0], number, Stance(extra=their_extra))
    return Contest(mine, theirs, effect)
