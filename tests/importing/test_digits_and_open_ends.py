"""Dice that are read as digits, and rows with an open end: both must keep their true odds."""

from fractions import Fraction

import pytest

from pifia.importing import import_tables
from pifia_schemas.pack.tables import Table
from tests.importing.reading import read

D66 = "1d6*10+1d6"
FACES = range(1, 7)
EVERY_D66 = {f"{tens}{units}": f"Scar {tens}{units}" for tens in FACES for units in FACES}


def table(heading, ranges):
    text = f"|{heading}|Effect|\n|-|-|\n" + "".join(f"|{each}|Ouch|\n" for each in ranges.split(", "))
    (document,) = import_tables([("t.md", text.encode())], []).tables.values()
    return Table.model_validate(document)


def odds(found):
    return [Fraction(ways, found.spread.outcomes) for ways in found.weights().values()]


@pytest.mark.parametrize(
    ("heading", "ranges", "roll"),
    [
        ("D66", "11-36, 41-66", D66),
        ("D66", "11-40, 41-66", D66),
        ("D66", "36 or less, 41+", D66),
        ("Roll", "11-36, 41-66", D66),
        ("2d6", "11-36, 41-66", D66),
        ("d66", "1-18, 19-36", "1d36"),
        ("d88", "11-48, 51-88", "1d8*10+1d8"),
        ("d36", "11-23, 24-36", "1d3*10+1d6"),
        ("d666", "111-366, 411-666", "1d6*100+1d6*10+1d6"),
        ("d24", "1-12, 13-24", "1d24"),
    ],
)
def test_two_halves_each_come_up_half_of_the_time(heading, ranges, roll):
    found = table(heading, ranges)
    assert (found.roll, odds(found)) == (roll, [Fraction(1, 2)] * 2)


@pytest.mark.parametrize(
    "text",
    [
        "|d66|1|2|3|4|5|6|\n" + "".join(f"|{a}|{'|'.join(f'Scar {a}{b}' for b in FACES)}|\n" for a in FACES),
        "|d6|d6|Scar|\n" + "".join(f"|{a if b == '1' else ''}|{b}|Scar {a}{b}|\n" for a, b in EVERY_D66),
        "|d66|Scar|\n" + "".join(f"|{a}-{b}|Scar {a}{b}|\n" for a, b in EVERY_D66),
        "".join(f"{key} {text}\n" for key, text in EVERY_D66.items()),
        "".join(f"## {key} {text}\n" for key, text in EVERY_D66.items()),
    ],
)
def test_layouts_of_a_d66(text):
    assert read("t.md", text).tables == [("t", D66, EVERY_D66)]


@pytest.mark.parametrize("mark", ["### {}", "**{}**"])
def test_a_roll_within_a_row_stays_in_its_text(mark):
    lines = [
        "# 4. Aftermath",
        "## Harm (roll D66)",
        mark.format("11-26 Sore"),
        mark.format("31-46 Bad knee"),
        "Which?",
        "1-3 = Left.",
        "4-6 = Right.",
        mark.format("51-66 Lucky"),
        "## Loot",
        "None.",
    ]
    ((name, dice, rows),) = read("t.md", "\n\n".join(lines)).tables
    assert (name, dice) == ("Harm", D66)
    assert {key: " ".join(text.split()) for key, text in rows.items()} == {
        "11-26": "Sore",
        "31-46": "Bad knee Which? 1-3 = Left. 4-6 = Right.",
        "51-66": "Lucky",
    }


@pytest.mark.parametrize(
    ("ranges", "roll", "last"),
    [
        ("0 or less, 1-10, 11-25, 26+", "1d26", Fraction(1, 26)),
        ("1-40, 41-61, 62+", "1d62", Fraction(1, 62)),
        ("1-50, 51-90, 91+", "1d100", Fraction(1, 10)),
        ("2-5, 6-9, 10+", "2d6", Fraction(1, 6)),
        ("1-10, 11-20, 21+", "1d20", 0),
    ],
)
def test_an_open_end_does_not_swallow_the_die(ranges, roll, last):
    found = table("Roll", ranges)
    assert (found.roll, odds(found)[-1]) == (roll, last)
    assert found.keys_for(found.landing(500)) == list(found.rows)[-1:]


def test_open_ends_and_a_lost_modifier_are_told():
    lost, open_ends = read("t.csv", "d4 + Luck,Effect\n0 o menos,Nada\n1-4,Roce\n5+,Tajo\n").notices
    assert "“1d4 + Luck” was read as 1d4." in lost
    assert "The rows at 0, 5 are open-ended" in open_ends
