"""Tables in JSON and YAML."""

import json
import unicodedata

import pytest

from tests.importing.reading import read, refusal

ROWS = {"1-3": "Trip", "4": "Slip"}


def from_json(value, **options):
    return read("t.json", json.dumps(value), **options)


@pytest.mark.parametrize(
    "rows",
    [
        {"1-3": "Trip", "4": "Slip"},
        {"1-3": {"effect": "Trip"}, "4": {"effect": "Slip"}},
        {"Trip": [1, 3], "Slip": [4, 4]},
        [{"1-3": "Trip"}, {"4": "Slip"}],
        [{"roll": "01–03", "text": "Trip"}, {"roll": 4, "text": "Slip"}],
        [{"range": [1, 3], "text": "Trip"}, {"range": [4], "text": "Slip"}],
        [{"rolls": [1, 2, 3], "text": "Trip"}, {"rolls": [4], "text": "Slip"}],
        [{"range": {"from": 1, "to": 3}, "text": "Trip"}, {"range": {"from": 4, "to": 4}, "text": "Slip"}],
        [{"minRoll": "1", "maxRoll": "3", "result": "Trip"}, {"minRoll": "4", "result": "Slip"}],
        [{"mínimo": 1, "máximo": 3, "efecto": "Trip"}, {"mínimo": 4, "máximo": 4, "efecto": "Slip"}],
        [{"wurf": "1-3", "folge": "Trip"}, {"wurf": "4", "folge": "Slip"}],
        [{"max": 3, "text": "Trip"}, {"max": 4, "text": "Slip"}],
        [{"weight": 3, "text": "Trip"}, {"text": "Slip"}],
        [{"peso": 0.75, "texto": "Trip"}, {"peso": 0.25, "texto": "Slip"}],
        [["d4", "Effect"], ["1-3", "Trip"], [4, "Slip"]],
        [[1, 3, "Trip"], [4, 4, "Slip"]],
        [["Trip", 3], ["Slip", 1]],
        [{"text": "Trip", "weight": 3}, "Slip"],
        {"rolls": ["1-3", "4"], "results": ["Trip", "Slip"]},
        {"results": ["Trip", "Slip"], "weights": [3, 1]},
        ["1-3: Trip", "4: Slip"],
        {"results": [{"roll": "1-3", "text": "Trip"}, {"roll": "4", "text": "Slip"}]},
        {"results": [{"range": [1, 3], "effect": "Trip"}, {"range": [4, 4], "effect": "Slip"}]},
    ],
    ids=json.dumps,
)
def test_one_table_in_the_shapes_that_bots_give_it(rows):
    assert from_json({"Fumbles": rows}).tables == [("Fumbles", "1d4", ROWS)]


def test_tables_are_named_by_the_keys_above_them_and_the_rest_is_said():
    reading = from_json({"prefix": "!", "Fumbles": {"melee": ROWS, "ranged": {"dice": "d4", "rows": ROWS}}})
    assert [name for name, _, _ in reading.tables] == ["Fumbles: melee", "Fumbles: ranged"]
    assert (
        "t.json: Skipped these parts, which are neither tables nor a row's words: prefix." in reading.notices
    )


def test_numbered_keys_that_each_have_a_table_are_not_rows():
    assert [name for name, _, _ in from_json({"tier": {"1": ROWS, "2": ROWS}}).tables] == [
        "tier: 1",
        "tier: 2",
    ]


def test_json_may_come_as_a_chat_shows_it():
    assert read("pasted.txt", f"```json\n{json.dumps(ROWS)}\n```\n").rows == ROWS


def test_numbers_that_leap_to_the_top_of_a_die_each_end_a_row():
    reading = from_json(
        [{"value": 5, "text": "Trip"}, {"value": 15, "text": "Slip"}, {"value": 20, "text": "Drop"}]
    )
    assert reading.rows == {"1-5": "Trip", "6-15": "Slip", "16-20": "Drop"}
    assert "only one end of its range" in reading.notices[0]


@pytest.mark.parametrize(
    ("name", "text"), [("t.json", '{\n  "1-4": "Caída"}'), ("t.yml", "T:\n  1-4: Caída")]
)
def test_no_break_spaces_and_loose_accents_change_nothing(name, text):
    copied = unicodedata.normalize("NFD", text).replace("  ", "\N{NO-BREAK SPACE} ")
    assert read(name, copied).rows == {"1-4": "Caída"}


def test_several_texts_are_columns():
    rows = [{"min": 1, "max": 4, "espada": "Resbala", "arco": "Se parte"}]
    assert from_json(rows).rows == {"1-4": "espada: Resbala\narco: Se parte"}
    assert [name for name, _, _ in from_json(rows, split=True).tables] == ["t: espada", "t: arco"]


def test_plain_texts_are_numbered_for_their_dice():
    texts = ["2 wolves", "10 coins", "A cart"]
    assert from_json(texts).tables == [("t", "1d3", dict(zip("123", texts, strict=True)))]
    reading = from_json({"dice": "2d2", "entries": texts})
    assert reading.tables == [("t", "2d2", dict(zip("234", texts, strict=True)))]
    assert "numbered in order" in reading.notices[0]


def test_a_number_out_of_reach_is_an_open_end():
    rows = [{"min": 1, "max": 5, "text": "Trip"}, {"min": 6, "max": 999, "text": "Slip"}]
    assert from_json(rows).dice == "1d6"


def test_rows_that_are_lost_are_named():
    reading = read("t.json", '{"1": "Trip", "2": "Slip", "2": "Drop", "3": "Fall", "nat": "Skid"}')
    assert reading.rows == {"1": "Trip", "2": "Drop", "3": "Fall"}
    assert "only the last value of each was read: 2." in reading.notices[0]
    assert "Skipped “nat Skid”" in reading.notices[1]


def test_5etools_tables_are_found_among_entries_and_their_tags_spelled_out():
    def cell(**roll):
        return {"type": "cell", "roll": roll}

    text = "{@b Take {@damage 1d6}}, {@dc 12} or be {@condition prone|PHB|floored}."
    nested = {"type": "entries", "entries": ["Pick:", {"type": "list", "items": ["{@spell light}"]}]}
    rows = [[cell(min=1, max=99, pad=True), text], {"type": "row", "row": [cell(exact=0, pad=True), nested]}]
    table = {"type": "table", "colLabels": ["{@dice d100}", "Effect"], "rows": rows}
    reading = from_json(
        {
            "_meta": {},
            "subclass": [
                {"name": "Mire", "spells": {"1": ["light"], "3": ["fog"]}, "entries": ["Roll.", table]}
            ],
            "tableGroup": [{"name": "Group", "tables": [{**table, "caption": "Ice"}]}],
        }
    )
    expected = {"1-99": "Take 1d6, DC 12 or be floored.", "100": "Pick:\nlight"}
    assert reading.tables == [("Mire", "1d100", expected), ("Ice", "1d100", expected)]


@pytest.mark.parametrize("keyed", [True, False])
def test_roll20s_exporters_give_weights(keyed):
    weights = {"Trip": "3", "Never": 0, "Slip": 1}
    items = [
        {"id": f"-M{name}", "name": name, "weight": weight, "avatar": ""} for name, weight in weights.items()
    ]
    table = {"name": "Mud", "showplayers": True, "items": {i["id"]: i for i in items} if keyed else items}
    reading = from_json(table if keyed else {"tables": [table]})
    assert reading.tables == [("Mud", "1d4", ROWS)]
    assert "Never" in reading.notices[0]


@pytest.mark.parametrize(
    "value",
    [
        {"name": "bot", "keywords": ["dice", "discord"], "dependencies": {"ws": "8"}},
        [{"name": "Goblin", "hp": 7}, {"name": "Orc", "hp": 15}],
        [{"id": 1, "name": "Goblin", "hp": 7}, {"id": 2, "name": "Orc", "hp": 15}],
        [{"name": "Club", "weight": 2, "cost": "1 sp"}, {"name": "Axe", "weight": 4, "cost": "5 gp"}],
        [{"name": "Bolt", "range": 120}, {"name": "Ray", "range": 60}, {"name": "Zap", "range": 30}],
        {"classTableGroups": [{"colLabels": ["Spells", "Die"], "rows": [[1, "d4"], [2, "d6"]]}]},
        {"1": 300, "2": 900},
        [1, 2, 3],
        {},
    ],
    ids=json.dumps,
)
def test_other_data_is_not_taken_for_a_table(value):
    assert "in a shape that Pifia doesn't know" in refusal("t.json", json.dumps(value))


@pytest.mark.parametrize("name", ["t.yml", "pasted.txt"])
def test_foundrys_yaml_keeps_its_words_as_they_are_written(name):
    texts = ["No", "1:30", "010", "2001-01-02", "1.50", "1e3"]
    results = "".join(
        f"  - <<: *row\n    range: [0{n}, 0{n}]\n    text: {t}\n" for n, t in enumerate(texts, 4)
    )
    first = "  - &row\n    type: text\n    range: [1, 3]\n    text: >-\n      <p>Trip\n      up</p>\n"
    reading = read(name, f"name: Mud\nformula: 1d9\nresults:\n{first}{results}")
    assert reading.tables == [("Mud", "1d9", {"1-3": "Trip up", **dict(zip("456789", texts, strict=True))})]


def test_yaml_may_have_any_shape_and_its_tags_do_nothing():
    text = "Mud:\n  1-3: Trip\n  4: !!python/name:os.getcwd Slip\n---\nIce: {1-4: Skid}\n"
    assert read("t.yaml", text).tables == [("Mud", "1d4", ROWS), ("Ice", "1d4", {"1-4": "Skid"})]
