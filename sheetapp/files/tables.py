"""A CSV or xlsx file as a header and rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sheetapp.errors import InputError

MAX_ROWS = 5000
MAX_COLUMNS = 500
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_CELLS = 3_000_000

_ROWS_ABOVE_HEADER = 50
_DELIMITERS = ",;\t|"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""")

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
        return [table for name, rows in _worksheets(data) if (table := _table(name, rows, is_header))]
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


def _worksheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_workbook(data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                grid = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
                yield about.name, (list(map(_cell_text, row)) if row.count(None) < len(row) else () for row in grid)
    except CalamineError as error:
        raise InputError(f"the workbook is damaged ({error})") from error


def _check_workbook(data: bytes) -> None:
    """The reader unpacks everything, and sets memory aside for every cell up to the farthest one in use."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("not an xlsx workbook. Save it as xlsx or CSV.")
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"unpacked, it is past the limit of {MAX_UNPACKED_BYTES // 1024**2} MB")
            for part in archive.infolist():
                with archive.open(part) as file:
                    _check_extent(file.read(part.file_size + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"the workbook is damaged ({error})") from error


def _check_extent(xml: bytes) -> None:
    last_row, last_column = 0, (0, b"")
    for cell in _FILLED_CELL.finditer(xml):
        last_row, last_column = max(last_row, int(cell[2])), max(last_column, (len(cell[1]), cell[1].upper()))
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(last_column[1])))
    if width * last_row > MAX_CELLS:
        corner = f"{last_column[1].decode()}{last_row}"
        raise InputError(f"a sheet reaches to {corner}, past the limit of {MAX_CELLS:,} cells. Delete the stray cells.")


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(getattr(value, "value", value))  # an error cell holds its text, such as #N/A, as `value`
