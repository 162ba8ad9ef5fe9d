import pytest

from tests.importing.reading import read

FOUR_ROWS = {"1": "Trip", "2": "Slip", "3": "Drop", "4": "Faint"}


@pytest.mark.parametrize(
    "form", ["{}. {}", "{}) {}", "({}) {}", "{}.- {}", "{} – {}", "{}-{}", "{} {}", "{}\n{}", "- **{}**: {}"]
)
def test_ways_to_number_a_list(form):
    text = "\n".join(["Mud (d4)", *(form.format(*row) for row in FOUR_ROWS.items())])
    reading = read("t.md", text)
    assert (reading.tables, reading.notices) == ([("Mud", "1d4", FOUR_ROWS)], [])


@pytest.mark.parametrize("mark", ["-", "1."])
def test_items_with_no_numbers_of_their_own_count_from_one(mark):
    assert (
        read("t.md", "# Mud (d4)\n" + "".join(f"{mark} {t}\n" for t in FOUR_ROWS.values())).rows == FOUR_ROWS
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("4. Trip\n3. Slip\n1-2. Drop", {"4": "Trip", "3": "Slip", "1-2": "Drop"}),
        ("1 - 2 Trip\n3 - 4 Slip", {"1-2": "Trip", "3-4": "Slip"}),
        ("1 - 2 - Trip\n3 - 4 - Slip", {"1-2": "Trip", "3-4": "Slip"}),
        ("1-3 - Trip\n4 - 5 Arrows fall", {"1-3": "Trip", "4": "5 Arrows fall"}),
        ("1 A 10 foot pit\n2-4 Slip", {"1": "A 10 foot pit", "2-4": "Slip"}),
        ("1: Trip\nTwo or more: Slip", {"1": "Trip", "2-4": "Slip"}),
        ("1, 3: Trip\n2: Slip\n4: Drop", {"1": "Trip", "3": "Trip", "2": "Slip", "4": "Drop"}),
        ("1. Pick:\n   1. Trip\n   2. Slip\n2-4. Drop", {"1": "Pick: 1. Trip 2. Slip", "2-4": "Drop"}),
        ("1 Slide for\n2 metres.\n2-4 Slip.", {"1": "Slide for 2 metres.", "2-4": "Slip."}),
        (
            "1 Limp for\n1-2 days.\n2-4 Rest\n1-3 hours.",
            {"1": "Limp for 1-2 days.", "2-4": "Rest 1-3 hours."},
        ),
        ("1-3 Take harm\n+ 1d6.\n4 Slip.", {"1-3": "Take harm + 1d6.", "4": "Slip."}),
        ("1 - Trip.\n2-4 - Drop a\n10-foot pole.", {"1": "Trip.", "2-4": "Drop a 10-foot pole."}),
        ("1 Take\n+2 Harm.\n2-4 Slip.", {"1": "Take +2 Harm.", "2-4": "Slip."}),
        ("1 Beat DC\n2 Luck.\n2-4 Slip.", {"1": "Beat DC 2 Luck.", "2-4": "Slip."}),
        ("1-2\nA ﬁne half-\nturn.\n3-4\nSlip.", {"1-2": "A fine half-turn.", "3-4": "Slip."}),
        ("d4 Effect d4 Effect\n1 Trip 3 Drop\n2 Slip 4 Faint", FOUR_ROWS),
    ],
)
def test_a_line_is_read_by_how_it_fits_its_neighbours(text, rows):
    assert list(read("t.txt", f"Mud (d4)\n{text}\n").rows.items()) == list(rows.items())


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "furniture",
    [["42"], ["Page 7 of 9"], ["57 PART TWO | HAZARDS"], ["42", "Hazards", "d6 Effect"], ["Mud (continued)"]],
)
def test_a_page_break_is_skipped_line_by_line(gap, furniture):
    lines = [
        "Mud",
        "d6 Effect",
        f"1–2{gap}Trip.",
        f"3–4{gap}Slip and",
        *furniture,
        "slide.",
        f"5–6{gap}Drop.",
    ]
    reading = read("t.txt", "\n".join(lines))
    assert reading.tables == [("Mud", "1d6", {"1-2": "Trip.", "3-4": "Slip and slide.", "5-6": "Drop."})]
    assert [notice.split("“")[1].split("”")[0] for notice in reading.notices] == furniture


def test_a_page_number_after_the_last_row_is_no_row():
    assert read("t.txt", "d4 Effect\n1-2\nTrip.\n3-4\nSlip.\n43\n").rows == {"1-2": "Trip.", "3-4": "Slip."}


def test_several_tables_pasted_together():
    text = "Mud\nd4 Effect\n1-2 Trip\n3-4 Slip\nIce\n2d4 Effect\n2-5 Skid.\n6-8 Spin.\n\nThe end.\n"
    reading = read("t.txt", text)
    assert reading.tables == [
        ("Mud", "1d4", {"1-2": "Trip", "3-4": "Slip"}),
        ("Ice", "2d4", {"2-5": "Skid.", "6-8": "Spin."}),
    ]
    assert reading.notices == ["t.txt: Skipped the text outside the tables, on lines 10."]


def test_a_numbered_section_is_not_a_row():
    text = "1. Hazards\n\nMud (d4)\n1. Trip\n2. Slip\n3. Drop\n4. Faint\n\n2. Treasure\n"
    assert read("t.txt", text).tables == [("Mud", "1d4", FOUR_ROWS)]


def test_a_distant_sentence_that_starts_with_a_number_is_no_row():
    text = "- 0 HP means death.\n\nMagic.\n\n- Roll a d20:\n  - 1-10: It fizzles\n  - 11-20: It bursts\n"
    reading = read("t.md", text)
    assert (reading.dice, reading.rows) == ("1d20", {"1-10": "It fizzles", "11-20": "It bursts"})


def test_a_terminals_colours_hide_no_row():
    text = "d4 Mud\n\x1b[1m1\x1b[0m Trip\n\x1b[1;31m2-3 Slip\x1b[0m\n4 Flop\n"
    assert read("t.txt", text).rows == {"1": "Trip", "2-3": "Slip", "4": "Flop"}


def test_the_last_row_keeps_its_paragraph_where_each_row_has_one():
    text = "# Harm (d6)\n\n**1-3 Sore**\n\nRest a day.\n\n**4-6 Lame**\n\nRest a week.\n\nThe end.\n"
    assert read("t.md", text).rows == {"1-3": "Sore Rest a day.", "4-6": "Lame Rest a week."}


def test_a_headings_range_may_have_spaces_round_its_dash():
    text = "# Harm (d6)\n## 1 - 3 Sore\nRest a day.\n## 4 - 6 Lame\nRest a week.\n"
    assert read("t.md", text).rows == {"1-3": "Sore\nRest a day.", "4-6": "Lame\nRest a week."}
