"""A CSV or xlsx file as a header and rows of text."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sheetapp.errors import InputError

MAX_ROWS = 5000
MAX_COLUMNS = 500

_ROWS_ABOVE_HEADER = 50
_DELIMITERS = ",;\t|"

IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """Trimmed, and with no empty ones at the end."""


class Table(NamedTuple):
    sheet: str
    header: list[str]
    rows: list[Row]


def read_tables(data: bytes, is_header: IsHeader) -> list[Table]:
    """Each table that has a header: at most one in a CSV file, and one on each visible sheet of a workbook."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an old Excel file, or one with a password. Save it as xlsx or CSV, with no password.")
    if data.startswith(b"PK\x03\x04"):
        from sheetapp.files.workbooks import worksheets

        return [table for name, rows in worksheets(data) if (table := _table(name, rows, is_header))]
    text = _text(data)
    # The right delimiter is the one that makes a header of some row.
    for delimiter in _DELIMITERS:
        if _table("", islice(_csv_rows(text, delimiter, strict=False), 10 * MAX_ROWS), is_header, header_only=True):
            table = _table("", _csv_rows(text, delimiter, strict=True), is_header)
            return [table] if table else []
    return []


def _table(sheet: str, grid: Iterable[Sequence[str]], is_header: IsHeader, header_only: bool = False) -> Table | None:
    filled = _filled_rows(grid)
    header = next((row.cells for row in islice(filled, _ROWS_ABOVE_HEADER) if is_header(row.cells)), None)
    if header is None:
        return None
    rows = [] if header_only else list(islice((row for row in filled if row.cells != header), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"the limit is {MAX_ROWS:,} rows")
    return Table(sheet, header, rows)


def _filled_rows(grid: Iterable[Sequence[str]]) -> Iterator[Row]:
    for number, row in enumerate(grid, 1):
        if not any(row):
            continue
        if any(islice(row, MAX_COLUMNS, None)):
            raise InputError(f"row {number}: the limit is {MAX_COLUMNS} columns")
        cells = [cell.strip() for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Left to guess among all encodings, it misreads short lists of Western names.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise InputError("not a CSV or xlsx file. Save it as xlsx, or as CSV in UTF-8.")
    return str(match)


def _csv_rows(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    """Unless `strict`, a quote that is never closed takes the rest of the file into its cell."""
    done = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield row
            done += 1
    except csv.Error as error:
        if strict:
            raise InputError(f"row {done + 1}: a quote is misplaced or never closed, or a cell is too long") from error
