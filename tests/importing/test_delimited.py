import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importing.reading import read, refusal

TWO_ROWS = {"1-2": "Trip", "3-4": "Slip"}


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-le", "\n"),
        ("utf-16-be", "\n"),
        ("cp1252", "\r\n"),
        ("cp850", "\r\n"),
        ("mac_roman", "\r"),
    ],
)
def test_every_usual_encoding_and_separator(encoding, newline, separator):
    text = "d4@Efecto\n1@¡Qué leñazo!\n2-4@Caída rápida\n".replace("@", separator).replace("\n", newline)
    reading = read("t.csv", text.encode(encoding))
    assert reading.tables == [("t", "1d4", {"1": "¡Qué leñazo!", "2-4": "Caída rápida"})]
    assert reading.notices == []


def test_windows_punctuation_is_not_taken_for_mac_accents():
    text = "d4,Effect\n1–4,Don’t look—duck™\n"
    assert read("t.csv", text.encode("cp1252")).rows == {"1-4": "Don’t look—duck™"}


@pytest.mark.parametrize(
    "text",
    [
        "d4,Effect,,\n1-2,Trip,,\n,,,\n3-4,Slip,,\n,,,\n",
        ",,\n,d4,Effect\n,1-2,Trip\n,3-4,Slip",
        "EFFECT,ROLL\nTrip,1-2\nSlip,3-4\n",
        "Trip,1-2\nSlip,3-4\n",
        "sep=;\nd4;Effect\n1-2;Trip\n3-4;Slip\n",
        "d4,Effect\n1-2,Trip\nd4,Effect\n3-4,Slip\n",
        'd4,Effect\n"=""1-2""",Trip\n\'3-4,Slip\n',
        "Min,Max,Effect\n1,2,Trip\n3,4,Slip\n",
        "1,2,Trip\n3,4,Slip\n",
        "Effect,Weight\nTrip,2\nSlip,2\n",
    ],
)
def test_layouts_of_one_table(text):
    assert read("t.csv", text).tables == [("t", "1d4", TWO_ROWS)]


def test_a_title_may_have_separators_in_it():
    reading = read("t.csv", "Trips, slips, and falls\n\nd4,Effect\n1-2,Trip\n3-4,Slip\n")
    assert (reading.tables, reading.notices) == ([("Trips, slips, and falls", "1d4", TWO_ROWS)], [])


def test_quotes_commas_and_dittos_in_the_text():
    text = 'd6,Effect\n1,Trip, then roll\n2,"Two\nlines"\n3,"Duck" she says\n4,"\n5,A 6" nail\n6,"\n'
    assert list(read("t.csv", text).rows.values()) == [
        "Trip, then roll",
        "Two\nlines",
        *['"Duck" she says'] * 2,
        *['A 6" nail'] * 2,
    ]


def test_numbers_in_other_columns_are_text():
    rows = read("t.csv", "Defence,Armour,Roll\n1,5,1-2\n2,40000,3-4\n").rows
    assert rows == {"1-2": "Defence: 1\nArmour: 5", "3-4": "Defence: 2\nArmour: 40000"}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Range,d2\n10-20,1\n30-40,2\n", {"1": "10-20", "2": "30-40"}),
        ("Days,Roll\n10-20,1\n30-40,2\n", {"1": "10-20", "2": "30-40"}),
        ("Harm,Luck\n5,1-2\n9,3-4\n", {"1-2": "5", "3-4": "9"}),
        ("Harm,Luck\n5,1\n5,2\n", {"1": "5", "2": "5"}),
    ],
    ids=["names dice", "is headed as a roll", "has ranges", "does not repeat"],
)
def test_of_two_columns_of_numbers_the_roll_is_the_one_that(text, rows):
    assert read("t.csv", text).rows == rows


def test_the_separator_is_the_one_that_sets_ranges_apart():
    text = "Mud, mostly\nd4;Effect, if any\n1-2;Trip, hard\n3-4;Slip, far\n"
    assert read("t.csv", text).rows == {"1-2": "Trip, hard", "3-4": "Slip, far"}


def test_percentages_become_ranges_aloud():
    reading = read("t.csv", "Chance,Effect\n25%,Trip\n75%,Slip\n")
    assert reading.rows == {"1-25": "Trip", "26-100": "Slip"}
    assert reading.notices[0] == "t.csv, line 2: The ranges were worked out from the weights."


def test_tables_side_by_side_keep_their_own_titles():
    text = ",Swords,,,Slings,\n,d4,Effect,,d6,Effect\n,1-2,Trip,,1-6,Snap\n,3-4,Slip,,,\n"
    assert read("t.csv", text).tables == [("Swords", "1d4", TWO_ROWS), ("Slings", "1d6", {"1-6": "Snap"})]


def test_a_second_column_of_rolls_is_pointed_out():
    (notice,) = read("t.csv", "d4 (day),d6 (night),Effect\n1-2,1,Trip\n3-4,2-6,Slip\n").notices
    assert notice.startswith("t.csv, line 1: “d6 (night)” looks like a roll too, but was kept as text")


def test_a_column_that_starts_the_numbers_over_makes_a_table_for_each_value():
    text = "Ground,d4,Effect\nMud,1-2,Trip\nmud.,3-4,Slip\nIce,1,Skid\n,2-4,Spin\n"
    assert read("t.csv", text).tables == [
        ("t: Mud", "1d4", TWO_ROWS),
        ("t: Ice", "1d4", {"1": "Skid", "2-4": "Spin"}),
    ]


@pytest.mark.parametrize(("header", "line"), [("", 1), ("d4,Effect\n\n", 3)])
def test_a_mistyped_first_row_is_named(header, line):
    reading = read("t.csv", f"{header}1o,Drop\n2,Trip\n3-4,Slip\n")
    assert reading.rows == {"2": "Trip", "3-4": "Slip"}
    assert reading.notices[0].startswith(f"t.csv, line {line}: Skipped “1o Drop”")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"d4,Effect\n", "has no table to roll on"),
        (b"Weapon,Damage\nClub,1d4\n", "has no table to roll on"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "is a picture"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04 cut short", "is damaged"),
    ],
)
def test_a_file_with_no_table_is_refused_with_its_cause(content, cause):
    assert refusal("t.csv", content).startswith(f"t.csv {cause}")


@settings(max_examples=60)
@given(
    texts=st.lists(st.from_regex(r'X[a-c1-3 ,;|"\n-]{0,12}x', fullmatch=True), min_size=2, max_size=6),
    separator=st.sampled_from(",;\t"),
)
def test_whatever_a_spreadsheet_writes_is_read_back(texts, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([[f"d{len(texts)}", "Effect"], *enumerate(texts, 1)])
    assert read("t.csv", file.getvalue()).rows == {str(n): text for n, text in enumerate(texts, 1)}
