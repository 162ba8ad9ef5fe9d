"""xlsx, xls and ods: each sheet is a grid."""

import io
import re
import zipfile

from pifia.importing.drafts import Grid, Line, Source
from pifia_schemas.errors import InvalidError
from pifia_schemas.files import MEGABYTE

_MAX_UNPACKED = 100 * MEGABYTE
_MAX_CELLS = 5_000_000


def read(data: bytes, source: Source) -> list[Grid]:
    from python_calamine import CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            _check_size(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
        contents = {name: (sheet.start, sheet.to_python()) for name, sheet in sheets.items() if sheet.start}
    except InvalidError:
        raise
    except BaseException as error:  # A panic in the native reader is not an Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
        raise InvalidError("importing.not_a_workbook", file=source.name) from None
    return [
        Grid(
            [Line(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, start[0] + 1)],
            name=None if re.fullmatch(r"(?i)(sheet|hoja) ?\d*", name) else name,
        )
        for name, (start, rows) in contents.items()
    ]


def _check_size(data: bytes, source: Source) -> None:
    """A tiny file can unpack to gigabytes, and the reader allocates every cell up to the farthest one."""
    too_large = InvalidError("importing.workbook_too_large", file=source.name)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
            raise too_large
        for name in archive.namelist():
            content = archive.read(name) if name.endswith(".xml") else b""
            rows, columns = _extent_ods(content) if name == "content.xml" else _extent_xlsx(content)
            if rows * columns > _MAX_CELLS:
                raise too_large


def _extent_xlsx(sheet: bytes) -> tuple[int, int]:
    cells = re.findall(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^>]*(?<!/)>', sheet)
    letters = max((column for column, _ in cells), key=lambda column: (len(column), column), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in cells), default=0), columns


def _extent_ods(content: bytes) -> tuple[int, int]:
    """Repeats of empty rows and cells count only when something follows them."""
    rows = columns = row = column = 0
    tags = rb"<table:(table|table-row|table-cell)\s([^>]*)>"
    for tag, attributes in re.findall(tags, content.replace(b"<table:table-row>", b"<table:table-row >")):
        repeated = re.search(rb'repeated="([0-9]{1,12})', attributes)
        count = int(repeated[1]) if repeated else 1
        if tag == b"table-cell":
            column += count
            if b"value-type" in attributes:
                rows, columns = max(rows, row), max(columns, column)
        else:
            row, column = row + count if tag == b"table-row" else 0, 0
    return rows, columns


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
