import io
from datetime import date

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from tests.importing.reading import read, refusal

MERGED = object()
"""Stands for a cell that is merged with the one above."""


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, 1):
            for column, value in enumerate(cells, 1):
                if value is MERGED:
                    sheet.merge_cells(None, row - 1, column, row, column)
                else:
                    sheet.cell(row, column, value)
    return saved(book)


def ods(sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        above = {}
        for cells in rows:
            table.addElement(row := TableRow())
            for column, value in enumerate(cells):
                if value is MERGED:
                    above[column].setAttribute("numberrowsspanned", 2)
                above[column] = ods_cell(value)
                row.addElement(above[column])
    return saved(book)


def ods_cell(value):
    if value is MERGED:
        return CoveredTableCell()
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, str):
        cell = TableCell(valuetype="string")
        cell.addElement(P(text=value))
        return cell
    return TableCell() if value is None else TableCell(valuetype="float", value=value)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(params=[xlsx, ods])
def workbook(request):
    return lambda **sheets: read(f"t.{request.param.__name__}", request.param(sheets))


def test_each_sheet_is_read_and_named(workbook):
    reading = workbook(
        Mud=[["d4", "Metres"], [1.0, 0.1 + 0.2], ["2-4", 12.0]],
        Empty=[],
        Sheet3=[[None], [None, "Ice"], [None, "Effect", "d6"], [None, "Skid", "1-6"]],
    )
    assert reading.tables == [("Mud", "1d4", {"1": "0.3", "2-4": "12"}), ("Ice", "1d6", {"1-6": "Skid"})]


def test_date_cells_are_ranges_again(workbook):
    reading = workbook(
        Mud=[["d8", "Effect"], [date(2025, 3, 1), "Trip"], [date(2025, 4, 7), "Slip"], [8, "Drop"]]
    )
    assert reading.rows == {"1-3": "Trip", "4-7": "Slip", "8": "Drop"}
    assert "line 2: A spreadsheet turned ranges into dates" in reading.notices[0]


def test_a_merged_cell_belongs_to_each_of_its_rows(workbook):
    rows = [["d4", "Harm", "Effect"], [1, "Mild", "Trip"], [2, MERGED, "Slip"], ["3-4", None, "Drop"]]
    assert workbook(Other=[], Mud=rows).rows == {
        "1": "Harm: Mild\nEffect: Trip",
        "2": "Harm: Mild\nEffect: Slip",
        "3-4": "Effect: Drop",
    }


def test_a_sheet_that_spans_too_many_cells_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "d4", "stray"
    assert refusal("t.xlsx", saved(book)).startswith("t.xlsx spans over 5 million cells")
