import pytest

from tests.importing.documents import cell, docx, odt, paragraph, row, run, table
from tests.importing.reading import read

HEADER = row("d4", "Effect")
LEVELS = (
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>'
)
NUMBERING = (
    f'<w:abstractNum w:abstractNumId="7">{LEVELS}</w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="7"/></w:num>'
    '<w:num w:numId="3"><w:abstractNumId w:val="7"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="Ttulo1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Ttulo1"/></w:style>'
    '<w:style w:styleId="Items"><w:basedOn w:val="Items"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


def word(*blocks):
    return read("t.docx", docx("".join(blocks), STYLES, NUMBERING))


def item(text, list_id=1, level=0):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>')


def styled(text, style):
    return paragraph(text, f'<w:pStyle w:val="{style}"/>')


def test_a_heading_names_its_table_whatever_its_style_is_called():
    reading = word(styled("Mud", "Mine"), paragraph("By Ana"), table(HEADER, row("1-4", "Trip")))
    assert reading.tables == [("Mud", "1d4", {"1-4": "Trip"})]
    assert "t.docx: Skipped the text outside the tables." in reading.notices


def test_automatic_numbers_go_on_until_a_list_says_to_start_again():
    reading = word(
        styled("Mud (d3)", "Ttulo1"),
        *(styled("Trip", "Items"), item("Badly", level=1), item("Slip"), item("Drop", 2)),
        styled("Ice (d2)", "Ttulo1"),
        *(item("Skid", 3), item("Spin", 3)),
    )
    assert [(name, list(rows)) for name, _, rows in reading.tables] == [
        ("Mud", list("123")),
        ("Ice", list("12")),
    ]
    assert reading.tables[0][2]["1"].split() == ["Trip", "-", "Badly"]


def test_a_column_may_be_numbered_automatically():
    rows = [row(item(""), text) for text in ("Trip", "Slip", "Drop", "Fall")]
    assert word(table(HEADER, *rows)).rows == {"1": "Trip", "2": "Slip", "3": "Drop", "4": "Fall"}


def test_merged_cells():
    start, more = '<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")
    reading = word(
        table(
            row(cell("Mud", '<w:gridSpan w:val="3"/>')),
            row("d4", "Harm", "Effect"),
            row("1", cell("Mild", start), "Trip"),
            row("2", more, "Slip"),
            row(cell("3-4", start), "Bad", "Fall"),
            row(more, "", "and roll"),
        )
    )
    rows = {
        "1": "Harm: Mild\nEffect: Trip",
        "2": "Harm: Mild\nEffect: Slip",
        "3-4": "Harm: Bad\nEffect: Fall and roll",
    }
    assert reading.tables == [("Mud", "1d4", rows)]


def test_cells_that_line_up_may_span_different_columns_of_the_grid():
    wide = '<w:gridSpan w:val="2"/>'
    rows = row("d4", cell("Effect", wide)), row(cell("1-2", wide), "Trip"), row("3-4", cell("Slip", wide))
    assert word(table(*rows)).rows == {"1-2": "Trip", "3-4": "Slip"}


def test_tracked_changes_are_accepted_and_said():
    changed = f"{run('Lose ')}<w:del><w:r><w:delText>1</w:delText></w:r></w:del><w:ins>{run('2')}</w:ins>"
    reading = word(
        table(
            HEADER,
            row(
                "1-2",
                paragraph(changed + run(" or 3", "<w:strike/>") + run(" teeth", '<w:strike w:val="0"/>')),
            ),
            row("3", "Gone", properties="<w:del/>"),
            row(paragraph(run("3-4") + run("1", '<w:vertAlign w:val="superscript"/>')), "Slip"),
        )
    )
    assert reading.rows == {"1-2": "Lose 2 teeth", "3-4": "Slip"}
    assert "t.docx: Skipped the text that is deleted, struck out or hidden." in reading.notices


def test_a_deleted_item_takes_no_number():
    gone = item(f"<w:del>{run('Gone')}</w:del>").replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr>")
    assert word(paragraph("Mud (d2)"), item("Trip"), gone, item("Slip")).rows == {"1": "Trip", "2": "Slip"}


@pytest.mark.parametrize("title", [paragraph("Mud"), styled("Mud", "Ttulo1")])
def test_columns_may_be_typed_with_tabs(title):
    lines = ["d4\tHarm\tEffect", "1-3\tMild\tTrip", "4\tBad\tSlip"]
    assert word(title, *map(paragraph, lines)).tables == [
        ("Mud", "1d4", {"1-3": "Harm: Mild\nEffect: Trip", "4": "Harm: Bad\nEffect: Slip"})
    ]


def test_a_table_in_a_text_box_is_read_once():
    box = f"<w:txbxContent>{table(HEADER, row('1-4', 'Trip'))}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    assert word(paragraph(f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>")).rows == {
        "1-4": "Trip"
    }


def test_a_notice_quotes_its_row_since_a_document_has_no_lines_to_count():
    reading = word(table(HEADER, row("1-4", "Trip"), row("", "and fall")))
    assert "t.docx, at “and fall”: Read as more of the row above." in reading.notices


def test_an_odt_has_tables_and_automatic_lists():
    def cells(*texts):
        xml = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)
        return f"<table:table-row>{xml}</table:table-row>"

    comment = "<office:annotation><text:p>Ask Ana</text:p></office:annotation>"
    items = "".join(f"<text:list-item><text:p>{text}</text:p></text:list-item>" for text in ("Skid", "Spin"))
    body = (
        f"<text:h>Mud</text:h><table:table>{cells('d4', 'Effect')}{cells('1-4', f'Trip<text:s/>up{comment}')}"
        f'</table:table><text:h>Ice (d2)</text:h><text:list text:style-name="L">{items}</text:list>'
    )
    level = '<text:list-level-style-number style:num-format="1"/>'
    style = f'<text:list-style style:name="L">{level}</text:list-style>'
    assert read("t.odt", odt(body, style)).tables == [
        ("Mud", "1d4", {"1-4": "Trip up"}),
        ("Ice", "1d2", {"1": "Skid", "2": "Spin"}),
    ]
