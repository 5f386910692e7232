"""The cells of an xlsx workbook, as text."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sheetapp.errors import InputError

MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_CELLS = 3_000_000

_DAMAGE = (CalamineError, expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def worksheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[str]]]]:
    """The name and the rows of each visible sheet."""
    try:
        _check_limits(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                grid = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
                yield about.name, (list(map(_cell_text, row)) if row.count(None) < len(row) else () for row in grid)
    except _DAMAGE as error:
        raise InputError(f"the workbook is damaged ({error})") from error


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(getattr(value, "value", value))  # an error cell holds its text, such as #N/A, as `value`


def _check_limits(data: bytes) -> None:
    """The reader takes memory for every cell up to the farthest one in use, and aborts the program if it cannot."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("not an xlsx workbook. Save it as xlsx or CSV.")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacked, it is past the limit of {MAX_UNPACKED_BYTES // 1024**2} MB")
        extent = _Extent()
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            if b"sheetData" in content:
                extent.add_sheet(content)


class _Extent:
    """Counts the cells of the rectangles in use. Cells that are only formatted take no memory and do not count."""

    def __init__(self) -> None:
        self._earlier_cells = self._row = self._column = self._height = self._width = 0

    def add_sheet(self, xml: bytes) -> None:
        self._earlier_cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)

    def _enter(self, name: str, attributes: dict[str, str]) -> None:
        """A row or a cell that names no place follows the one before it."""
        match name.rpartition(":")[2], attributes.get("r"):
            case "c", None:
                self._column += 1
            case "c", str(place):
                letters = place.rstrip("0123456789")
                self._row, self._column = int(place[len(letters) :]), _column_number(letters)
            case "v" | "is", _:
                self._height, self._width = max(self._height, self._row), max(self._width, self._column)
                if self._earlier_cells + self._height * self._width > MAX_CELLS:
                    raise InputError(
                        f"the cell in row {self._row:,}, column {self._column:,} takes the workbook past the limit of "
                        f"{MAX_CELLS:,} cells. Delete stray cells, or save the roster's sheet as CSV."
                    )
            case "row", number:
                self._row, self._column = int(number or self._row + 1), 0


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError("a cell has no valid place")
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper())))
