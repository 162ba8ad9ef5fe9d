import pytest

from tests.importing.reading import read, refusal

ROWS = {"1-3": "Trip", "4": "Slip"}
BODY = "<tr><td>1-3</td><td>Trip</td></tr><tr><td>4</td><td>Slip</td></tr>"
TABLE = f"<table><tr><th>d4</th><th>Effect</th></tr>{BODY}</table>"
SAME_TABLE = {
    "a heading": f"<h2>Mud<span class=mw-editsection>[edit]</span></h2>{TABLE}",
    "the page's title": f"<title>Mud</title>{TABLE}",
    "a caption": f"<h1>Rules</h1>{TABLE.replace('<table>', '<table><caption>Mud</caption>')}",
    "a title across the top": TABLE.replace("<table>", "<table><tr><th colspan=2>Mud</th></tr>"),
    "no end tags": "<P>Mud<TABLE><TR><TD>d4<TD>Effect<TR><TD>1&ndash;3<TD><B>Trip<TR><TD>4<TD>Slip</TABLE>",
    "rows without their table": f"<h2>Mud (d4)</h2>{BODY}",
    "a die without its d": f"<h2>Mud</h2>{TABLE.replace('d4', '4')}",
    "a layout table": f"<table><tr><td><a>Home</a></td><td><h2>Mud</h2>{TABLE}</td></tr></table>",
    "a published sheet": "<h2>Mud</h2>"
    + TABLE.replace("<tr>", "<tr><th class=row-headers-background>1</th>"),
    "a folded section": f"<h2>Mud</h2><div style='display:none'>{TABLE}</div>",
    "wrappers left open": f"{'<div>' * 500}<h2>Mud</h2>{TABLE}",
    "scripts and menus": f"<nav><ol><li>One<li>Two</ol></nav><script>'{TABLE}'</script><h2>Mud</h2>{TABLE}",
    "footnote marks": "<h2>Mud</h2>" + TABLE.replace(">4<", ">4<sup>1</sup><span hidden>004</span><"),
    "line breaks": "<h2>Mud (d4)</h2><p>1-3. Trip<br>4. Slip</p>",
    "definitions": "<h2>Mud (d4)</h2><dl><dt>1-3<dd>Trip<dt>4<dd>Slip</dl>",
    "Markdown in a page": "<h2>Mud</h2><pre>| d4 | Effect |\n|--|--|\n| 1-3 | Trip |\n| 4 | Slip |</pre>",
    "a code editor's lines": "<div>Mud</div><div>d4,Effect</div><div>1-3,Trip</div><div>4,Slip</div>",
    "Word's clipboard": """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
        <!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--><style><!-- p {margin:0} --></style>
        </head><body><!--StartFragment--><p class=MsoTitle>Mud<o:p></o:p></p><table class=MsoTableGrid>
        <tr><td><p class=MsoNormal><b>d4<o:p></o:p></b></p></td><td><p>Effect</p></td></tr>
        <tr><td><p>1-3</p></td><td><p><span
        class=SpellE>Tr</span>ip</p><p><o:p>&nbsp;</o:p></p></td></tr><tr><td><p>4</p></td><td><p>Slip</p></td></tr>
        <![if !supportMisalignedColumns]><tr height=0><td></td><td></td></tr><![endif]>
        </table><!--EndFragment--></body></html>""",
}


@pytest.mark.parametrize("way", SAME_TABLE)
def test_one_table_however_it_is_marked_up(way):
    assert read("t.html", SAME_TABLE[way]).tables == [("Mud", "1d4", ROWS)]


@pytest.mark.parametrize("name", ["pasted.txt", "export.xls"])
def test_markup_is_known_by_its_looks(name):
    assert read(name, f'<meta charset="utf-8">{TABLE}').rows == ROWS


def test_a_cell_keeps_its_lines_its_entities_and_its_own_table():
    inner = "<table><tr><td>1</td><td>Left</td></tr><tr><td>2</td><td>Right</td></tr></table>"
    page = TABLE.replace("Trip", "hp &lt; 5 &amp;\n  ca&iacute;do<br>Rest").replace("Slip", f"Roll:{inner}")
    assert read("t.html", page).rows == {"1-3": "hp < 5 & caído\nRest", "4": "Roll:\n1: Left\n2: Right"}


def test_merged_cells_and_two_rows_of_headings():
    page = """<table><thead><tr><th rowspan=2>d4<th colspan=2>Fumble<tr><th>melee<th>ranged<tbody>
        <tr><td>1<td rowspan=2>Trip<td>Snap<tr><td>2<td>Jam<tr><td>3-4<td colspan=2>Nothing</table>"""
    assert [(name, list(rows.values())) for name, _, rows in read("t.html", page, split=True).tables] == [
        ("t: Fumble melee", ["Trip", "Trip", "Nothing"]),
        ("t: Fumble ranged", ["Snap", "Jam", "Nothing"]),
    ]


def word_item(marker, text):
    number = f"<span style='mso-list:Ignore'>{marker}<span>&nbsp;&nbsp;\n</span></span>"
    return f"<p style='mso-list:l0 level1 lfo1'><![if !supportLists]>{number}<![endif]>{text}<o:p></o:p></p>"


@pytest.mark.parametrize(
    "items",
    [
        "<ol><li>Trip<li>Slip<li>Drop</ol>",
        "<ol><li><p>Trip</p></li></ol><ol start=2><li><p>Slip</p></li><li><p>Drop</p></li></ol>",
        "<ol reversed><li>Drop<li>Slip<li>Trip</ol>",
        "<ol start=7><li value=1>Trip<li>Slip<li>Drop</ol>",
        "<ul><li>Trip<li>Slip<li>Drop</ul>",
        word_item("1.", "Trip") + word_item("2.", "Slip") + word_item("3.", "Drop"),
        word_item("·", "Trip") + word_item("·", "Slip") + word_item("·", "Drop"),
    ],
)
def test_a_list_has_the_numbers_that_it_shows(items):
    page = f"<b id=docs-internal-guid-1><h2>Mud (d3)</h2>{items}<p>Thanks for reading.</p></b>"
    assert read("t.html", page).rows == {"1": "Trip", "2": "Slip", "3": "Drop"}


def test_lists_side_by_side_each_have_their_label():
    lists = "<td><ol><li>Trip<li>Slip</ol><td><ol><li>Skid<li>Spin</ol>"
    reading = read("t.html", f"<table><tr><th>Mud (d2)<th>Ice (d2)<tr>{lists}</table>")
    assert [(name, rows["1"]) for name, _, rows in reading.tables] == [("Mud", "Trip"), ("Ice", "Skid")]


@pytest.mark.parametrize("saved_as", ["iso-8859-2", "utf-8"])
def test_a_page_is_read_in_the_encoding_that_it_names_unless_it_was_saved_again(saved_as):
    page = f'<meta charset="ISO-8859-2">{TABLE.replace("Trip", "Łuk pęka")}'
    assert read("t.html", page.encode(saved_as)).rows["1-3"] == "Łuk pęka"


def test_what_is_left_out_is_said():
    reading = read("t.html", TABLE.replace("Trip", "<s>Fall</s> Trip <img src=a.png>") + "<iframe></iframe>")
    assert reading.rows == ROWS
    assert all(
        any(word in notice for notice in reading.notices) for word in ("struck", "pictures", "inside it")
    )


def test_a_page_that_is_cut_short_is_never_read_in_silence():
    assert "stops in the middle of a row" in refusal("t.html", TABLE[: TABLE.index("lip")])
    assert "may be incomplete" in read("t.html", TABLE[: TABLE.index("<tr><td>4")]).notices[0]
