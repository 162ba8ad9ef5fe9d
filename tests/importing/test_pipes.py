import pytest

from tests.importing.reading import read

TWO_ROWS = {"1-2": "Trip", "3-4": "Slip"}


@pytest.mark.parametrize(
    "text",
    [
        "| d4 | Effect |\n|:-:|:--|\n| 1-2 | Trip |\n| 3-4 | Slip |\n",
        "d4 | Effect\n1-2 | Trip\n3-4 | Slip\n",
        "d4 | Effect\n\n1-2 | Trip\n\n3-4 | Slip\n",
        "> |d4|Effect|\n> |-|-|\n> |**1-2**|*Trip*|\n> |3-4|<b>Slip</b>|\n",
        "| | |\n|-|-|\n|1-2|Trip|\n|3-4|Slip|\n",
        "|1-2|Trip|\n|---|---|\n|3-4|Slip|\n",
        "|d4|Effect|d4|Effect|\n|-|-|-|-|\n|1-2|Trip|3-4|Slip|\n",
        "┌──┬──┐\n│d4│Effect│\n├──┼──┤\n│1-2│Trip│\n├──┼──┤\n│3-4│Slip│\n└──┴──┘\n",
    ],
)
def test_layouts_of_one_table(text):
    assert read("t.md", text).tables == [("t", "1d4", TWO_ROWS)]


def test_tables_among_prose_and_what_was_skipped():
    reading = read(
        "t.md",
        "Read this | or don't.\n\n"
        "## Mud\nRoll a d4 here.\n\n|Roll|Effect|\n|-|-|\n|1-2|Trip|\n|3-4|Slip|\n\n"
        "## Prices\n|Level|Cost|\n|-|-|\n|1|5|\n|2|9|\n\n"
        "## Ice\n|d6|Effect|\n|-|-|\n|1-6|Skid|\n",
    )
    assert reading.tables == [("Mud", "1d4", TWO_ROWS), ("Ice", "1d6", {"1-6": "Skid"})]
    assert reading.notices[0] == "t.md: Skipped the text outside the tables, on lines 1, 4."
    assert reading.notices[1].startswith("t.md, line 12: Skipped “Prices”")


def test_tables_with_no_header_part_where_the_numbers_start_over():
    tables = read("t.txt", "|1-2|Trip|\n|3-4|Slip|\n\n|1|Skid|\n|2-4|Spin|\n").tables
    assert [rows for *_, rows in tables] == [TWO_ROWS, {"1": "Skid", "2-4": "Spin"}]


def test_a_cell_may_take_several_lines():
    reading = read(
        "t.md", "|d4|Effect|\n|-|-|\n|1|Trip<br>Roll|\n|2|Slip|\n| |and slide|\n|3-4|Drop\nit all|\n"
    )
    assert reading.rows == {"1": "Trip\nRoll", "2": "Slip and slide", "3-4": "Drop it all"}
    assert reading.notices == [f"t.md, line {line}: Read as more of the row above." for line in (5, 7)]


def test_signs_that_are_not_markup_stay():
    text = "|d4|Effect|\n|-|-|\n|1-4|1d4*2 or 1d6*3 \\| <fire> if hp<5 &amp; [prone](#prone)|\n"
    assert read("t.md", text).rows == {"1-4": "1d4*2 or 1d6*3 | <fire> if hp<5 & prone"}
