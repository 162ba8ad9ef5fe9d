"""A small file that stands for a huge one is read, or refused, without being built."""

import struct
import tracemalloc
from contextlib import contextmanager, suppress
from random import Random

import pytest
import xlwt
from openpyxl.utils import get_column_letter

from pifia.importing import import_tables
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError
from tests.importing.documents import cell, docx, odt, paragraph, row, table
from tests.importing.reading import read, refusal
from tests.importing.workbooks import ods, saved, with_xml, xls, xlsx

TABLE = [["d4", "Effect"], ["1-3", "Trip"], [4, "Slip"]]
ROWS = {"1-3": "Trip", "4": "Slip"}
LONG = "x" * 32_000


@contextmanager
def memory_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MEGABYTE
    finally:
        tracemalloc.stop()


def ods_row(text, down=1, across=1):
    xml = f'<table:table-cell table:number-columns-repeated="{across}">'
    xml += f"<text:p>{text}</text:p></table:table-cell>"
    return f'<table:table-row table:number-rows-repeated="{down}">{xml}</table:table-row>'


@pytest.mark.parametrize(
    ("kind", "stray"),
    [
        (xlsx, '<row r="1048576"><c r="D1048576" t="str"><v>stray</v></c></row>'),
        (xlsx, '<row r="1048576"><c s="0" r="XFD1048576" t="str"><v>stray</v></c></row>'),
        (ods, ods_row("", 1_048_572, 16_384) + ods_row("stray")),
    ],
)
def test_a_stray_cell_on_the_last_row_costs_next_to_nothing(kind, stray):
    data = with_xml(kind(dict.fromkeys("ABCD", TABLE)), stray)
    with memory_under(5):
        reading = read("t", data)
    assert [rows for _, _, rows in reading.tables] == [ROWS] * 4
    assert ["line 1048576" in notice and "stray" in notice for notice in reading.notices] == [True] * 4


def test_a_stray_cell_in_an_xls_or_a_csv_leaves_the_table_as_it_is():
    book = xlwt.Workbook()
    sheet = book.add_sheet("T")
    for index, (roll, text) in enumerate(TABLE):
        sheet.write(index, 0, roll)
        sheet.write(index, 1, text)
    sheet.write(65_535, 255, "stray")
    csv = "d4,Effect,\n1-3,Trip,\n4,Slip,\n" + ",,\n" * 65_532 + ",,stray\n"
    for name, content, megabytes in (("t.xls", saved(book), 40), ("t.csv", csv, 5)):
        with memory_under(megabytes):
            reading = read(name, content)
        assert (reading.rows, "line 65536" in reading.notices[0]) == (ROWS, True)


def numbered(line, count=1000):
    return "".join(line.format(number) for number in range(1, count + 1))


TOO_MUCH = {
    "a shared string": lambda: with_xml(
        xlsx({"T": TABLE}),
        '<row><c><v>1</v></c><c t="s"><v>0</v></c></row>' * 70_000,
        {"xl/sharedStrings.xml": f"<sst><si><t>{LONG}</t></si></sst>"},
    ),
    "a shared string in an xls": lambda: xls({"T": [[1, LONG]] * 1000}),
    "a repeated cell": lambda: with_xml(ods({"T": TABLE}), ods_row(LONG, 1_000_000, 1000)),
    "ditto marks": lambda: f"d1000,Effect\n0,{LONG}\n" + numbered("{},ditto\n"),
    "a heading on every row": lambda: f"d1000,Effect,{LONG}\n" + numbered("{},a,b\n"),
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_a_text_counts_each_time_that_it_is_used(cause):
    content = TOO_MUCH[cause]()
    with memory_under(40):
        assert refusal("t.csv", content).startswith("t.csv takes the import over 20 million characters")


def test_the_files_of_one_import_share_its_limits():
    half = with_xml(ods({"T": TABLE}), ods_row(LONG, 400))
    with pytest.raises(InvalidError, match="second takes the import over 20 million characters"):
        import_tables([("first", half), ("second", half)], [])


def test_too_many_cells_or_rows_are_refused():
    diagonal = "".join(f'<row><c r="{get_column_letter(n)}{n}"><v>1</v></c></row>' for n in range(1, 2500))
    assert "over 5 million cells" in refusal("t.xlsx", with_xml(xlsx({"T": TABLE}), diagonal))
    assert "over 5 million cells" in refusal("t.csv", f"d1000,Effect{',' * 6000}\n" + numbered("{},a\n"))
    assert "over 250,000 rows" in refusal("t.csv", "1,a\n" * 250_001)


@pytest.mark.parametrize(
    "strings",
    ['<!DOCTYPE sst [<!ENTITY a "ha">]><sst><si><t>&a;</t></si></sst>', "<sst>" * 200 + "</sst>" * 200],
)
def test_xml_that_no_spreadsheet_writes_is_refused(strings):
    data = with_xml(xlsx({"T": TABLE}), "", {"xl/sharedStrings.xml": strings})
    assert "is damaged" in refusal("t.xlsx", data)


def test_an_xls_whose_sectors_go_round_in_a_circle_is_refused():
    data = bytearray(xls({"T": TABLE}))
    # The workbook is made out to be a short stream, whose table of sectors is a sector of zeros.
    for name, first_sector in (("Root Entry", 6), ("Workbook", 0)):
        struct.pack_into("<ii", data, data.index(name.encode("utf-16-le")) + 116, first_sector, 100)
    struct.pack_into("<ii", data, 60, 7, 1)
    (table_sector,) = struct.unpack_from("<i", data, 76)
    struct.pack_into("<i", data, 512 * (table_sector + 1) + 6 * 4, -2)  # Sector 6 ends its chain.
    with pytest.raises(InvalidError, match="is damaged") as raised:
        read("t.xls", bytes(data))
    assert "circle" in str(raised.value.__context__)


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
WIDE = '<w:gridSpan w:val="999999999"/>'
REPEATED = '<table:table-cell table:number-columns-repeated="999999999"/>'
BEYOND_A_LIMIT = {
    "aliases": ("t.yml", ALIASES, "over a million tags or values"),
    "an aliased text": ("t.yml", f"a: &a {LONG}\nb: [{'*a,' * 1000}]", "over 20 million characters"),
    "long YAML": ("t.yml", "- a\n" * MEGABYTE, "YAML of over 2 MB"),
    "deep YAML": ("t.yml", "[" * 5000, "over 100 levels deep"),
    "deep JSON": ("t.json", "[" * 200 + "]" * 200, "over 100 levels deep"),
    "endless JSON": ("t.json", "[" * 100_000, "over 100 levels deep"),
    "deep tables": ("t.html", "<table><tr><td>" * 1000, "over 100 levels deep"),
    "an endless tag": ("t.html", "<a " + 'b="c" ' * 20 + 'd="' + "e" * MEGABYTE, "is damaged"),
    "a merged text": (
        "t.html",
        f"<table><tr><td>0<td rowspan=0>{LONG}{numbered('<tr><td>{}')}</table>",
        "over 20 million characters",
    ),
    "a wide cell": ("t.docx", docx(table(row("1", cell("a", WIDE)), row("2", "a", "b"))), "5 million cells"),
    "a repeated cell": (
        "t.odt",
        odt(f"<table:table><table:table-row>{REPEATED}</table:table-row></table:table>"),
        "5 million cells",
    ),
}


@pytest.mark.parametrize("case", BEYOND_A_LIMIT)
def test_each_format_has_its_limits(case):
    name, content, cause = BEYOND_A_LIMIT[case]
    with memory_under(40):
        assert cause in refusal(name, content)


def word(sheets):
    return docx(paragraph("T") + table(*(row(*map(str, cells)) for cells in sheets["T"])))


@pytest.mark.parametrize("kind", [xlsx, xls, ods, word])
def test_a_damaged_workbook_is_read_or_refused_in_silence(kind, capsys):
    whole, random = kind({"T": TABLE}), Random(1)
    for _ in range(100):
        data = bytearray(whole)
        for place in random.sample(range(4, len(data)), 3):
            data[place] = random.choice([0, 1, 127, 255])
        with suppress(InvalidError):
            assert read("t", bytes(data)).tables
    assert capsys.readouterr() == ("", "")
