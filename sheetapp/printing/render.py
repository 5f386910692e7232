"""Sets a job as a PDF or as pictures of its pages, both from the same templates."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import typst

from sheetapp.bundled import resource
from sheetapp.printing.chunks import Chunk, chunks, subjects
from sheetapp.printing.fonts import font_warnings, fonts_for
from sheetapp.printing.job import Job
from sheetapp.printing.portraits import is_whole, portrait_svg
from sheetapp.printing.text import one_line

Progress = Callable[[int, int], bool]
"""Is told how many sheets are done, of how many, before each chunk and at the end. Returns False to cancel."""

# Typst holds on to its last ten chunks, so a long job needs small ones. A short job is spared the joining.
_SHORT_JOB, _SHEETS_PER_PDF = 24, 8
_SHEETS_PER_PICTURES = 2


class Cancelled(Exception):
    """The progress callback stopped the job."""


class Printed(NamedTuple):
    pdf: bytes
    warnings: tuple[str, ...]


def render_pdf(job: Job, progress: Progress | None = None) -> Printed:
    """Raises Cancelled, or InputError if the job has no sheets."""
    press = _Press(format="pdf")
    size = _SHORT_JOB if len(job.sheets) <= _SHORT_JOB else _SHEETS_PER_PDF
    parts = [press.typeset(chunk) for chunk in _reported(job, size, progress)]
    return Printed(parts[0] if len(parts) == 1 else _joined(parts), press.warnings())


def render_pages(
    job: Job, ppi: float, progress: Progress | None = None, warn: Callable[[str], object] | None = None
) -> Iterator[bytes]:
    """Each page as a PNG picture. Pages are set a few at a time, as they are asked for.

    `warn` is given the warnings of `render_pdf` after the last page.
    """
    press = _Press(format="png", ppi=ppi)
    for chunk in _reported(job, _SHEETS_PER_PICTURES, progress):
        pages = press.typeset(chunk)
        yield from [pages] if isinstance(pages, bytes) else pages
    if warn:
        for warning in press.warnings():
            warn(warning)


def _reported(job: Job, size: int, progress: Progress | None) -> Iterator[Chunk]:
    sheets = subjects(job)

    def report(done: int) -> None:
        if progress and not progress(done, len(sheets)):
            raise Cancelled

    report(0)
    for chunk in chunks(job, sheets, size):
        yield chunk
        report(chunk.done)


class _Press:
    """Sets one job's chunks, and keeps note of what did not come out."""

    def __init__(self, **output: Any) -> None:
        self._output = output
        self._undrawn: set[str] = set()
        self._unpictured: list[str] = []

    def typeset(self, chunk: Chunk) -> Any:
        fonts, undrawn = fonts_for(chunk.data)
        self._undrawn |= undrawn

        def compiled(portraits: list[str]) -> Any:
            inputs = {"job": chunk.data, "portraits": json.dumps(portraits)}
            template = resource("templates", chunk.template)
            # Tags for screen readers do not survive joining.
            return typst.compile(template, font_paths=fonts, sys_inputs=inputs, pdf_tags=chunk.alone, **self._output)

        portraits = [portrait_svg(character) for character in chunk.pictured]
        try:
            result = compiled(portraits)
        except typst.TypstError:
            portraits = [svg if svg and is_whole(svg) else "" for svg in portraits]
            result = compiled(portraits)
        pairs = zip(chunk.pictured, portraits, strict=True)
        self._unpictured += [one_line(character.title) for character, svg in pairs if character.portrait and not svg]
        return result

    def warnings(self) -> tuple[str, ...]:
        damaged = (f"The portrait of {name} is damaged and was left out." for name in dict.fromkeys(self._unpictured))
        return (*font_warnings(self._undrawn), *damaged)


def _joined(parts: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(parts[0]))
    for part in parts[1:]:
        writer.append(io.BytesIO(part))
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()
