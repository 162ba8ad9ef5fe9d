import pytest

from tests.importing.reading import read, refusal


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        *((typed, ["3-5"]) for typed in ("3-5", "03 – 05", "3—5", "3--5", "3..5", "3 TO 5", "del 3 al 5")),
        *((typed, ["3-5"]) for typed in ("entre 3 y 5", "three to five", "3, 4 or 5", "3-5†", "3-5¹")),
        *((typed, ["17-20"]) for typed in ("17+", "17 o más", "más de 16", ">=17", "17 or higher")),
        *((typed, ["1-4"]) for typed in ("4 or less", "≤4", "menos de 5", "hasta 4")),
        *((typed, ["20"]) for typed in ("20", "20.0", "Nat 20", "+20", "20*")),
        ("-3--1", ["-3--1"]),
        ("91-00", ["91-100"]),
        ("501-1,000", ["501-1000"]),
        ("6, 8", ["6", "8"]),
        ("1-2, 5", ["1-2", "5"]),
    ],
)
def test_ranges_as_people_type_them(typed, keys):
    assert read("t.tsv", f"d20\tEffect\n{typed}\tOuch\n").rows == dict.fromkeys(keys, "Ouch")


@pytest.mark.parametrize(
    ("heading", "dice"),
    [("D8", "1d8"), ("Tirada (2D4)", "2d4"), ("d%", "1d100"), ("1d6 + 2", "1d6+2"), ("1d4+1d6", "1d4+1d6")],
)
def test_the_heading_names_the_dice(heading, dice):
    assert read("t.csv", f"{heading},Effect\n3-4,Trip\n5-8,Slip\n").dice == dice


@pytest.mark.parametrize(
    ("low", "high", "dice"), [("1-3", "4-8", "1d8"), ("2-6", "7-12", "2d6"), ("1-9", "10+", "1d10")]
)
def test_dice_that_are_not_named_are_inferred_aloud(low, high, dice):
    reading = read("t.csv", f"{low},Trip\n{high},Slip\n")
    assert reading.dice == dice
    assert reading.notices == [
        f"t.csv, line 1: “t”: No usable dice are named, so {dice} was inferred from the rows."
    ]


def test_a_zero_after_nine_is_ten():
    assert read("t.csv", "d10,Effect\n1-9,Trip\n0,Slip\n").rows == {"1-9": "Trip", "10": "Slip"}


def test_percentiles_from_zero_shift_the_dice_and_say_so():
    reading = read("t.csv", "d100,Effect\n00-49,Trip\n50-99,Slip\n")
    assert reading.tables == [("t", "1d100-1", {"0-49": "Trip", "50-99": "Slip"})]
    assert reading.notices == ["t.csv, line 1: “t”: “1d100” was read as 1d100-1."]


def test_gaps_overlaps_and_rows_above_the_top_are_kept_and_named():
    reading = read("t.csv", "d8,Effect\n1-2,Trip\n4-6,Slip\n6-8,Drop\n9,Faint\n")
    assert list(reading.rows) == ["1-2", "4-6", "6-8", "9"]
    gap, overlap, beyond = reading.notices
    assert "No row covers 3." in gap
    assert "More than one row covers 6." in overlap
    assert "can't reach all of 9." in beyond


def test_d66_is_two_digits_if_its_rows_are():
    assert read("t.csv", "d66,Effect\n11-36,Trip\n41-66,Slip\n").dice == "1d6*10+1d6"
    assert "one die of 66 sides" in read("t.csv", "d66,Effect\n1-40,Trip\n41-66,Slip\n").notices[0]


@pytest.mark.parametrize("dates", [("3-Jan", "8-Apr"), ("03-ene", "04-ago"), ("1/3/2025", "2025-08-04")])
def test_ranges_that_became_dates_are_recovered_aloud(dates):
    reading = read("t.csv", f"d8,Effect\n{dates[0]},Trip\n{dates[1]},Slip\n")
    assert reading.rows == {"1-3": "Trip", "4-8": "Slip"}
    assert "They were read as 1-3, 4-8" in reading.notices[0]


def test_dates_that_fit_no_reading_are_refused():
    said = refusal("t.csv", "d12,Effect\n3-Jan,Trip\n12-Sep,Slip\n")
    assert said.startswith("t.csv, line 2: a spreadsheet has turned ranges into dates, such as “3-Jan”")
