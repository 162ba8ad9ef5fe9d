from datetime import date

import pytest

from tests.importing.reading import read
from tests.importing.workbooks import MERGED, ods, with_xml, xls, xlsx

TABLE = [["d4", "Effect"], ["1-3", "Trip"]]


@pytest.fixture(params=[xlsx, xls, ods])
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


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<c t="s"><v>0</v></c>', "Drop it\nnow"),
        ('<c t="str"><f>"Dr"&amp;"op"</f><v>Drop</v></c>', "Drop"),
        ('<c t="inlineStr"><v>1.0</v><is><t>Drop</t></is></c>', "Drop"),
        ('<c t="b"><v>1</v></c>', "True"),
        ('<c t="d"><v>2025-03-01T00:00:00Z</v></c>', "2025-03-01"),
        ('<c t="e"><v>#REF!</v></c>', ""),
    ],
)
def test_an_xlsx_cell_says_what_excel_shows(cell, text):
    runs = "<r><t>Drop</t></r>\n<r><t> it_x000A_now</t></r><rPh><t>guide</t></rPh>"
    strings = {"xl/sharedStrings.xml": f"<sst><si>{runs}</si></sst>"}
    data = with_xml(xlsx({"T": TABLE}), f"<row><c><v>4</v></c>{cell}</row>", strings)
    assert read("t.xlsx", data).rows == {"1-3": "Trip", "4": text}


def test_an_ods_cell_has_its_paragraphs_and_not_its_comment():
    row = """<table:table-row><table:table-cell office:value="4"/><table:table-cell>
        <office:annotation><text:p>Ask Ana</text:p></office:annotation>
        <text:p>Drop<text:s text:c="2"/><text:span>it</text:span></text:p> <text:p>now</text:p>
    </table:table-cell></table:table-row>"""
    assert read("t.ods", with_xml(ods({"T": TABLE}), row)).rows == {"1-3": "Trip", "4": "Drop  it\nnow"}
