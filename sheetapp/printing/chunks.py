"""Cuts a job into pieces that Typst sets one at a time, since it can neither report progress nor be stopped."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from sheetapp.errors import InputError
from sheetapp.printing.full_sheet import full_sheet
from sheetapp.printing.heading import heading_for
from sheetapp.printing.job import LAYOUTS, Job
from sheetapp.printing.reference import reference_for
from sheetapp.printing.summaries import card, troops
from sheetapp.printing.text import one_line, printable
from sheetapp.rules.character import Character
from sheetapp.rules.sheet import Sheet

_TEMPLATES = {"cards": "cards.typ", "party": "party.typ", "reference": "reference.typ"}
# Cards and party rows share pages, so they are cut at the same places in a PDF and in its preview.
_SHARING_PAGES = {"cards": 24, "party": 120}


class Chunk(NamedTuple):
    template: str
    data: str
    """JSON for the template."""
    pictured: list[Character]
    """Whose portraits the template takes, in the order of its items."""
    alone: bool
    """It is the whole job."""
    done: int
    """How many of the job's sheets are set after this chunk."""


def subjects(job: Job) -> Sequence[Sheet]:
    """The sheets that get a page, a card or a row."""
    if not job.sheets:
        raise InputError("There is nothing to print: choose at least one character.")
    if job.layout == "party":
        order = list(dict.fromkeys(sheet.system.id for sheet in job.sheets))
        return sorted(job.sheets, key=lambda sheet: order.index(sheet.system.id))
    if job.layout not in ("blank", "reference"):
        return job.sheets
    games = {(sheet.system.id, repr(sheet.character.house_rules)): sheet for sheet in job.sheets}
    return [_blank(sheet) for sheet in games.values()]


def _blank(sheet: Sheet) -> Sheet:
    system = sheet.system
    return system.derive(msgspec.structs.replace(system.blank, house_rules=sheet.character.house_rules))


def chunks(job: Job, sheets: Sequence[Sheet], size: int) -> Iterator[Chunk]:
    """`size` is the number of sheets in a chunk, for the layouts in which each has pages of its own."""
    size = _SHARING_PAGES.get(job.layout, size)
    for start in range(0, len(sheets), size):
        part = sheets[start : start + size]
        done = start + len(part)
        data = {
            "layout": job.layout,
            "paper": job.paper,
            "duplex": job.duplex,
            "title": _title(job, sheets),
            "continued": start > 0,
            "notes": job.notes.strip() if done == len(sheets) else "",
            "items": _items(job, part),
        }
        pictured = [] if job.layout == "party" else [sheet.character for sheet in part]
        text = msgspec.json.encode(printable(msgspec.to_builtins(data))).decode()
        yield Chunk(_TEMPLATES.get(job.layout, "sheet.typ"), text, pictured, len(part) == len(sheets), done)


def _title(job: Job, sheets: Sequence[Sheet]) -> str:
    only_name = one_line(sheets[0].character.name) if len(sheets) == 1 and job.layout != "party" else ""
    return one_line(job.title) or only_name or LAYOUTS[job.layout]


def _items(job: Job, sheets: Sequence[Sheet]) -> Sequence[Any]:
    layout = job.layout
    if layout == "party":
        return troops(sheets)
    if layout == "cards":
        return [card(sheet) for sheet in sheets]
    if layout == "reference":
        return [{"heading": heading_for(sheet, "blank"), "topics": reference_for(sheet)} for sheet in sheets]
    return [full_sheet(sheet, layout, job.paper) for sheet in sheets]
