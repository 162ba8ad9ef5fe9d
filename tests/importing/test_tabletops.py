"""Foundry's and Roll20's own formats."""

import json

import pytest

from tests.importing.reading import read, refusal


def rolltable(*results, **fields):
    return json.dumps({"name": "Mud", "formula": "1d4", "results": results, **fields})


@pytest.mark.parametrize(
    "result",
    [
        {"type": 0, "text": "Trip", "range": [1, 4]},
        {"type": "text", "text": "<p>Trip</p>", "range": ["1", "4"]},
        {"type": "text", "name": "", "description": "<p class='a'>Trip</p>", "range": [4.0, 1.0]},
        {"type": "text", "name": "Trip", "description": "<p></p>", "range": [0.5, 4.5]},
    ],
)
def test_results_of_each_generation(result):
    reading = read("t.json", rolltable(result))
    assert (reading.tables, reading.notices) == ([("Mud", "1d4", {"1-4": "Trip"})], [])


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Trip</p><ul><li>Roll &amp; rise</li></ul>", "Trip\nRoll & rise"),
        ("Take [[/r 1d4]] or [[2d6]]{worse}", "Take 1d4 or worse (2d6)"),
        ("You are @UUID[Item.abc]{Prone}", "You are Prone"),
        ("If hp<max take <fire> damage <![x", "If hp<max take <fire> damage <![x"),
        ("<style>p{color:red}</style><!-- draft -->Trip", "Trip"),
        (50, "50"),
    ],
)
def test_html_becomes_its_words(html, text):
    assert read("t.json", rolltable({"text": html, "range": [1, 4]})).rows == {"1-4": text}


def test_all_that_foundry_has_and_a_pack_lacks_is_said():
    results = (
        {"type": 2, "text": "Rope", "range": [1, 1]},
        {"text": "Slip", "range": [None, None], "weight": 3},
    )
    reading = read(
        "t.json", rolltable(*results, formula="1d4 + @luck", description="Wet.", replacement=False)
    )
    assert reading.rows == {"1": "Rope", "2-4": "Slip"}
    assert reading.notices == [
        "t.json: Skipped the description of “Mud”.",
        "t.json: “Mud” draws each row only once in Foundry. Here a row can come up again.",
        "t.json: “Mud”: rows 2 have no range, so their weights gave them one.",
        "t.json: “Mud”: rows 1 point to other Foundry documents. Only their names were kept.",
        "t.json: “Mud”: “1d4 + @luck” was read as 1d4.",
    ]


def test_a_db_pack_holds_the_last_version_of_each_table():
    saves = [("a", "Old"), ("b", "Gone"), ("a", "New")]
    lines = [rolltable({"text": text, "range": [1, 4]}, _id=key) for key, text in saves]
    assert read("t.db", "\n".join([*lines, '{"$$deleted": true, "_id": "b"}'])).rows == {"1-4": "New"}


def test_broken_json_is_refused_by_line():
    assert refusal("t.json", '{\n"name": "Mud",\n"results": [').startswith(
        "t.json, line 3: this is not valid JSON"
    )


@pytest.mark.parametrize("mark", ["--", "—"])
def test_roll20_weights_become_ranges(mark):
    text = (
        "!import-table @Mud @show\n"
        "!import-table-item @Mud @Trip -- hard @2 @\n"
        "!import-table-item @Mud @Slip <%%91%%>far<%%93%%> @ @\n"
        "!import-table-item @Mud @Never @0 @\n"
        "!import-table-item @Mud @Drop\n"
    )
    reading = read("t.txt", text.replace("@", mark))
    assert reading.tables == [("Mud", "1d4", {"1-2": "Trip -- hard", "3": "Slip [far]", "4": "Drop"})]
    assert reading.notices[0].startswith("t.txt, line 4: Skipped")
    assert reading.notices[1] == "t.txt, line 2: The ranges were worked out from the weights."


@pytest.mark.parametrize(
    ("weight", "rows"),
    [(3, {"1": "Trip", "2-4": "Slip"}), (5, {"1": "Roll 1: Trip", "2-6": "Roll 2–4: Slip"})],
)
def test_roll20_ranges_in_the_text_count_only_if_the_weights_agree(weight, rows):
    text = (
        f"!import-table-item --Mud --Roll 1: Trip --1\n!import-table-item --Mud --Roll 2–4: Slip --{weight}"
    )
    assert read("t.txt", text).rows == rows
