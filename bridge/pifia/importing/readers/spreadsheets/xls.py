"""Excel's format until 2003."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDoc

from pifia.importing.drafts import Source
from pifia.importing.readers.spreadsheets.sheet import Sheet, date_text, number_text
from pifia_schemas.errors import InvalidError


class _Container(CompDoc):
    """The file that holds the workbook. xlrd would follow a damaged one's chain of sectors round for ever."""

    def _get_stream(
        self, mem: bytes, base: int, sat: Any, size: int, start: int, *more: Any, **named: Any
    ) -> Any:
        sector = start
        for _ in range(len(sat) + 1):
            if sector < 0:
                return super()._get_stream(mem, base, sat, size, start, *more, **named)  # type: ignore[misc]
            sector = sat[sector]
        raise ValueError("Its sectors go round in a circle.")


def sheets(data: bytes, source: Source) -> Iterator[Sheet]:
    remarks = io.StringIO()  # Or xlrd would print them.
    container = _Container(data, logfile=remarks)
    names = {entry.name for entry in container.dirlist}
    # Office keeps a locked file of any age in this container, as it did every file until 2003.
    if "EncryptedPackage" in names:
        raise InvalidError("formats.password", file=source.name)
    if not {"workbook", "book"} & {name.lower() for name in names}:
        raise InvalidError(
            "formats.old_word" if "WordDocument" in names else "formats.other_kind", file=source.name
        )
    stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    if not stream or stream.startswith(data[:4]):
        raise ValueError("Its workbook is missing.")
    try:
        # Merged cells come only with the formatting.
        book = xlrd.open_workbook(
            file_contents=stream, logfile=remarks, formatting_info=True, on_demand=True, ragged_rows=True
        )
    except XLRDError as error:
        if "encrypted" in str(error):
            raise InvalidError("formats.password", file=source.name) from None
        raise
    for index in range(book.nsheets):
        found = book.sheet_by_index(index)
        sheet = Sheet(found.name, source)
        # xlrd makes a place for each cell up to the last in its row, so those count too.
        source.take("unpacking", cells=sum(found.row_len(row) + 1 for row in range(found.nrows)))
        for row in range(found.nrows):
            for column, kind in enumerate(found.row_types(row)):
                sheet.put(row, column, _shown(kind, found.cell_value(row, column), book.datemode == 1))
        for top, below, column, _ in found.merged_cells:
            sheet.merge(top, below - 1, column)
        book.unload_sheet(index)
        yield sheet


def _shown(kind: int, value: Any, from_1904: bool) -> str:
    if kind == xlrd.XL_CELL_NUMBER:
        return number_text(value)
    if kind == xlrd.XL_CELL_DATE:
        return date_text(value, from_1904=from_1904)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return str(bool(value))
    return value.strip() if kind == xlrd.XL_CELL_TEXT else ""
