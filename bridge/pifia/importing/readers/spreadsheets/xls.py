"""Excel's format until 2003."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from pifia.importing.drafts import Source
from pifia.importing.readers.spreadsheets.sheet import Sheet, date_text, number_text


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
    stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    if not stream or stream.startswith(data[:4]):
        raise ValueError("It is another kind of document.")
    # Merged cells come only with the formatting.
    book = xlrd.open_workbook(
        file_contents=stream, logfile=remarks, formatting_info=True, on_demand=True, ragged_rows=True
    )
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
