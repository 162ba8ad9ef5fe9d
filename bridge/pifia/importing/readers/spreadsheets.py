"""xlsx, xls and ods: each sheet is a grid."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pifia.importing.drafts import Grid, Line, Source
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError

_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods.
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MAX_UNPACKED = 100 * MEGABYTE
_MAX_CELLS = 5_000_000


@dataclass(frozen=True)
class _OdsCell:
    sheet: int
    row: int
    column: int
    attributes: bytes


class _Merge(NamedTuple):
    """A cell that is merged downwards. Rows and columns count from 0."""

    top: int
    bottom: int
    column: int


def recognises(data: bytes) -> bool:
    """Whether the file starts as a workbook does."""
    return data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read(data: bytes, source: Source) -> list[Grid]:
    """A grid for each sheet. Raises `InvalidError` if the workbook is broken or too large."""
    try:
        return list(_sheets(data, source))
    except (InvalidError, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in the native reader is not an Exception.
        raise InvalidError("importing.not_a_workbook", file=source.name) from None


def _sheets(data: bytes, source: Source) -> Iterator[Grid]:
    # Imported here so that Pifia starts without loading it.
    from python_calamine import CalamineWorkbook

    ods = _inspect(data, source) if data.startswith(_ZIP_SIGNATURE) else []
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for index, name in enumerate(book.sheet_names):
        sheet = book.get_sheet_by_name(name)
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        merges = [_Merge(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or []]
        _fill_down(rows, merges + _ods_merges(ods, index))
        lines = [Line(number, cells) for number, cells in enumerate(rows, 1)]
        yield Grid(lines, name=None if re.fullmatch(r"(?i)(sheet|hoja) ?\d*", name) else name)


def _fill_down(rows: list[list[str]], merges: list[_Merge]) -> None:
    """A merged cell belongs to every row beside it that says something of its own."""
    says_something = [any(row) for row in rows]
    for top, bottom, column in merges:
        for below in range(top + 1, min(bottom + 1, len(rows))):
            if says_something[below] and column < len(rows[below]):
                rows[below][column] = rows[top][column]


def _inspect(data: bytes, source: Source) -> list[_OdsCell]:
    """Refuses a workbook that is too large, and returns the filled cells if it is an ods.

    A tiny file can unpack to gigabytes, and the reader allocates every cell up to the farthest one.
    """
    too_large = InvalidError("importing.workbook_too_large", file=source.name)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
            raise too_large
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    ods = list(_ods_cells(parts.pop("content.xml", b"")))
    extent = max((cell.row for cell in ods), default=0), max((cell.column for cell in ods), default=0)
    if any(rows * columns > _MAX_CELLS for rows, columns in [extent, *map(_extent_xlsx, parts.values())]):
        raise too_large
    return ods


def _extent_xlsx(sheet: bytes) -> tuple[int, int]:
    """The number of the last row and of the last column that have a filled cell."""
    cells = re.findall(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>', sheet)
    letters = max((column for column, _ in cells), key=lambda column: (len(column), column), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in cells), default=0), columns


def _ods_cells(content: bytes) -> Iterator[_OdsCell]:
    """Each filled cell, from 1. One that repeats is at its last place."""
    sheet, row, column = -1, 0, 0
    for tag in re.finditer(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^<>]*)?>", content):
        attributes = tag[2] or b""
        count = _count(b"repeated", attributes)
        if tag[1] == b"table":
            sheet, row = sheet + 1, 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in attributes:
                yield _OdsCell(sheet, row, column, attributes)


def _ods_merges(cells: list[_OdsCell], sheet: int) -> list[_Merge]:
    """The reader reports merged cells only for Excel's formats."""
    return [
        _Merge(cell.row - 1, cell.row - 2 + _count(b"rows-spanned", cell.attributes), cell.column - 1)
        for cell in cells
        if cell.sheet == sheet and b"rows-spanned" in cell.attributes
    ]


def _count(attribute: bytes, attributes: bytes) -> int:
    """The number in an attribute whose name ends so, or 1 if there is none."""
    found = re.search(attribute + rb'="([0-9]{1,12})', attributes)
    return int(found[1]) if found else 1


def _text(cell: object) -> str:
    # A spreadsheet keeps 3 as 3.0, and shows 15 digits at most.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()
