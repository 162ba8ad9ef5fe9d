"""Grids whose ranges are not in one column."""

import pytest

from tests.importing.reading import read

BY_ARMOUR = [
    ("t: Cloth", "1d20", {"1-5": "Graze", "6-15": "Cut", "16-20": "Maim"}),
    ("t: Plate", "1d20", {"1-17": "Graze", "18-20": "Cut"}),
]


@pytest.mark.parametrize("separator", "|;")
@pytest.mark.parametrize(
    "text",
    [
        "Armour|Graze|Cut|Maim\nCloth|01-05|06-15|16-20\nPlate|1-17|18-20|—\n",
        "Result|Cloth|Plate\nGraze|1-5|1-17\nCut|6-15|18-20\nMaim|16-20|\n",
        "Cloth|Plate|Result\n1-5|1-17|Graze\n6-15|18-20|Cut\n16-20|-|Maim\n",
    ],
)
def test_each_roll_of_a_matrix_is_a_table(text, separator):
    reading = read("t.txt", text.replace("|", separator))
    assert reading.tables == BY_ARMOUR
    assert "so it became 2 tables" in reading.notices[0]


def test_a_line_may_be_named_by_a_range():
    tables = read("t.csv", "Level,Graze,Cut\n1-4,1-5,6\n5-8,1-3,4-6\n").tables
    assert [name for name, *_ in tables] == ["t: Level 1-4", "t: Level 5-8"]


@pytest.mark.parametrize("top", ["", "| | | |\n|-|-|-|\n"])
def test_ranges_across_the_top(top):
    rows = read("t.md", f"{top}|1|2-5|6|\n|Trip|Slip|Drop|\n").rows
    assert rows == {"1": "Trip", "2-5": "Slip", "6": "Drop"}


def test_a_column_of_damage_is_no_roll():
    rows = read("t.csv", "d4,Damage,Effect\n1-2,1-3,Trip\n3-4,4-9,Slip\n").rows
    assert rows == {"1-2": "Damage: 1-3\nEffect: Trip", "3-4": "Damage: 4-9\nEffect: Slip"}


def test_halves_side_by_side_need_no_header():
    rows = read("t.md", "| | | | |\n|-|-|-|-|\n|1|Trip|3|Drop|\n|2|Slip|4|Faint|\n").rows
    assert rows == {"1": "Trip", "2": "Slip", "3": "Drop", "4": "Faint"}


def test_halves_may_be_numbered_across():
    rows = read("t.md", "|d4|Effect|d4|Effect|\n|-|-|-|-|\n|1|Trip|2|Slip|\n|3|Drop|4|Faint|\n").rows
    assert list(rows.items()) == [("1", "Trip"), ("2", "Slip"), ("3", "Drop"), ("4", "Faint")]


def test_dice_may_span_the_headings_of_the_results():
    page = (
        "<h3>Jump</h3><table><tr><th rowspan=2>Gap<th colspan=2>d6<tr><th>Fall<th>Land"
        "<tr><td>Narrow<td>1<td>2-6<tr><td>Wide<td>1-4<td>5-6</table>"
    )
    assert read("t.html", page).tables == [
        ("Jump: Narrow", "1d6", {"1": "Fall", "2-6": "Land"}),
        ("Jump: Wide", "1d6", {"1-4": "Fall", "5-6": "Land"}),
    ]
