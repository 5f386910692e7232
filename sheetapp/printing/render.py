"""Sets a job as a PDF or as pictures of its pages, both from the same templates."""

import io
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import typst

from sheetapp.bundled import resource
from sheetapp.printing.chunks import Chunk, chunks, subjects
from sheetapp.printing.fonts import font_warnings, fonts_for
from sheetapp.printing.job import Job

Progress = Callable[[int, int], bool]
"""Is told how many sheets are done, of how many, before each chunk and at the end. Returns False to cancel."""

_SHEETS_PER_PDF = 24
_SHEETS_PER_PICTURES = 2


class Cancelled(Exception):
    """The progress callback stopped the job."""


class Printed(NamedTuple):
    pdf: bytes
    warnings: tuple[str, ...]


def render_pdf(job: Job, progress: Progress | None = None) -> Printed:
    """Raises Cancelled, or InputError if the job has no sheets."""
    parts: list[bytes] = []
    undrawn: set[str] = set()
    for chunk in _reported(job, _SHEETS_PER_PDF, progress):
        parts.append(_typeset(chunk, undrawn, format="pdf"))
    return Printed(parts[0] if len(parts) == 1 else _joined(parts), font_warnings(undrawn))


def render_pages(
    job: Job, ppi: float, progress: Progress | None = None, warn: Callable[[str], object] | None = None
) -> Iterator[bytes]:
    """Each page as a PNG picture. Pages are set a few at a time, as they are asked for.

    `warn` is given the warnings of `render_pdf` after the last page.
    """
    undrawn: set[str] = set()
    for chunk in _reported(job, _SHEETS_PER_PICTURES, progress):
        pages = _typeset(chunk, undrawn, format="png", ppi=ppi)
        yield from [pages] if isinstance(pages, bytes) else pages
    if warn:
        for warning in font_warnings(undrawn):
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


def _typeset(chunk: Chunk, undrawn: set[str], **output: Any) -> Any:
    """Adds to `undrawn` the characters that came out as boxes."""
    fonts, lacking = fonts_for(chunk.data)
    undrawn |= lacking
    inputs = {"job": chunk.data, "portraits": chunk.portraits}
    return typst.compile(resource("templates", chunk.template), font_paths=fonts, sys_inputs=inputs, **output)


def _joined(parts: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(parts[0]))
    for part in parts[1:]:
        writer.append(io.BytesIO(part))
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()
