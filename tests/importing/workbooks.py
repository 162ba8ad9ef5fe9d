"""Workbooks to import, written by other libraries than the importer's."""

import io
import zipfile
from datetime import date

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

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


def xls(sheets):
    book = xlwt.Workbook()
    as_date = xlwt.easyxf(num_format_str="D-MMM")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                if value is MERGED:
                    sheet.merge(row - 1, row, column, column)
                elif value is not None:
                    sheet.write(row, column, value, *([as_date] if isinstance(value, date) else []))
    return saved(book)


def with_xml(data, xml, files=None):
    """The xlsx or the ods with more XML at the end of each sheet, and with other files inside."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        contents = {name: old.read(name).decode() for name in old.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (contents | (files or {})).items():
            for end in ("</sheetData>", "</table:table>"):
                content = content.replace(end, xml + end)
            new.writestr(name, content)
    return file.getvalue()
