"""Tables that are more than a plain sum of dice: in both exports, and imported back."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from pifia.importing import import_tables
from pifia.store.pack_writing import to_toml
from pifia_exporters.foundry.formulas import for_foundry, with_roll_links
from pifia_exporters.foundry.journal import reference_entry
from pifia_exporters.foundry.rolltable import rolltables
from pifia_exporters.roll20.bundle import roll20_files
from pifia_schemas.formulas import expression
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import Layers, built_in
from tests.exporters.test_roll20_tables import tables_in
from tests.support.game import house_rules
from tests.support.node import run_node

CUTS = house_rules("""
keep_tables = false
[conditions.gushing]
name = "Gushing"
stacks = "add"
on_turn_start = [{ do = "damage", amount = "@value", type = "bleed" }]

[tables.spells]
name = "Spells"
on = ["melee-critical"]
if = ["weapon.tag.spell"]
roll = "1d2"
rows.1-2.text = "Sparks."

[tables.cuts]
name = "Cuts"
on = ["melee-critical"]
all = ["weapon.type.slashing"]
who = "target"
roll = "1d12"
add = "@attacker.luck"
clamp = true
rows.1-9 = { text = "Shallow.", steps = [{ do = "condition", name = "gushing", value = "1d2" }] }
rows.13-14.text = "Lucky."
rows.10-12.text = "Deep."
rows.10-12.steps = [
  { do = "check", at_least = "10 + @attacker.level", failed = [{ do = "table", name = "lasting_harm" }] },
]

[tables.lasting_harm]
name = "Lasting harm"
roll = "1d4"
rows.1-4.text = "A scar."
""")


def pack_with(keys, *ranges):
    rows = "".join(f'rows."{each}".text = "Row {each}"\n' for each in ranges)
    return house_rules(f'keep_tables = false\n[tables.t]\nname = "T"\n{keys}\n{rows}')


def exported(pack, kind):
    if kind == "roll20":
        return [("tables.txt", roll20_files(pack, "en")["tables.txt"])]
    return [(f"{name}.json", json.dumps(t).encode()) for name, t in sorted(rolltables(pack, "en").items())]


def imported(files, like=None, base=None):
    notices = []
    document = import_tables(files, notices, like=like).pack("back", base)
    if like and not base:
        document["conditions"] = like.model_dump(include={"conditions"}, exclude_defaults=True)["conditions"]
    return Layers(Path("back.toml")).load(to_toml(document)), [notice.say("en") for notice in notices]


def chances(table):
    return [Fraction(ways, table.spread.outcomes) for ways in table.weights().values() if ways]


TABLES = [
    ('roll = "1d6*10+1d6"', "1d6*10+1d6", {"11-16": 6, "21-43": 15, "44-66": 15}, [11, 66]),
    ('roll = "1d6"\nadd = 2', "1d6+2", {"3-4": 2, "5-8": 4}, [3, 8]),
    ('roll = "1d6"\nadd = 3\nclamp = true', "1d6+3", {"4": 1, "5": 1, "6": 4}, [4, 9]),
    ('roll = "2d6"\nclamp = true', "2d6", {"4-6": 15, "7": 6, "8-9": 15}, [2, 12]),
    ('roll = "1d6"\nadd = "-1d4"\nclamp = true', "1d6-1d4", {"0": 10, "1-5": 14}, [-3, 5]),
    ('roll = "1d6x"\nclamp = true', "1d6x", {"1-5": 30, "7-11": 5, "13": 1}, [1, 606]),
    ('roll = "1d6/2"', "floor(1d6/2)", {"0": 1, "1-2": 4, "3": 1}, [0, 3]),
    ('roll = "1d4 + @attacker.luck"\nclamp = true', "1d4", {"2": 2, "3-4": 2}, [-999, 999]),
    ('roll = "1d(@attacker.crit_die)"', "1d8", {"1-3": 3, "4-8": 5}, [1, 8]),
]


@pytest.mark.parametrize(("keys", "formula", "weights", "ends"), TABLES)
def test_both_exports_keep_the_odds(keys, formula, weights, ends):
    pack = pack_with(keys, *weights)
    table = rolltables(pack, "en")["t"]
    results = table["results"]
    assert (table["formula"], [results[0]["range"][0], results[-1]["range"][1]]) == (formula, ends)
    assert [result["weight"] for result in results] == list(weights.values())
    assert list(tables_in(pack)["Pifia-t"].values()) == list(weights.values())


@pytest.mark.parametrize(("keys", "weights"), [(keys, weights) for keys, _, weights, _ in TABLES])
def test_a_foundry_export_comes_back_as_it_was(keys, weights):
    pack = pack_with(keys, *weights)
    back, notices = imported(exported(pack, "foundry"))
    assert (back.tables["t"].model_dump(), notices) == (pack.tables["t"].model_dump(), [])


@pytest.mark.parametrize(("keys", "weights"), [(keys, weights) for keys, _, weights, _ in TABLES])
def test_a_roll20_export_comes_back_with_its_odds(keys, weights):
    (back,) = imported(exported(pack_with(keys, *weights), "roll20"))[0].tables.values()
    assert chances(back) == [Fraction(weight, sum(weights.values())) for weight in weights.values()]


@pytest.mark.parametrize(("add", "added"), [('"@self.luck - 2"', "-2"), ("3", "3"), ('"@self.luck"', None)])
def test_a_result_says_how_much_of_add_its_draw_includes(add, added):
    (result,) = rolltables(pack_with(f'roll = "1d6"\nadd = {add}', "1-6"), "en")["t"]["results"]
    assert result["flags"]["pifia"].get("added") == added


def test_a_formula_changed_in_foundry_wins_over_what_the_export_noted():
    table = rolltables(pack_with('roll = "1d6"\nadd = 2', "3-8"), "en")["t"] | {"formula": "1d8"}
    back = imported([("t.json", json.dumps(table).encode())])[0].tables["t"]
    assert (back.roll, back.add) == ("1d8", 0)


@pytest.mark.parametrize("roll", ["3d6x", "1d100x>=96"])
def test_weights_of_exploding_dice_stay_small_and_close(roll):
    pack = pack_with(f'roll = "{roll}"\nclamp = true', "1-10", "11-20", "21-90", "91-450", "451")
    weights = list(tables_in(pack)["Pifia-t"].values())
    assert sum(weights) <= 1_000_005
    assert [w / sum(weights) for w in weights] == pytest.approx(chances(pack.tables["t"]), abs=1e-5)
    (back,) = imported(exported(pack, "roll20"))[0].tables.values()
    assert chances(back) == pytest.approx(chances(pack.tables["t"]), abs=1e-4)


def test_javascript_gives_every_formula_the_totals_that_pifia_does():
    formulas = ["1d6/2*3", "(1d6-4)/2", "-1d6/4", "(1d6-4)%3*2", "1d6%4+1d4", "10-1d6/2-1", "1d6%(0-4)"]
    formulas += ["max(1d6/2,1d4)-min(2,-1d4)", "2*(1d6+1)/(1d4+1)", "1d6-(1d4-2)", "1d4-1d6%4"]
    for formula in map(expression, formulas):
        text = for_foundry(formula)
        faces = product(*(range(1, int(sides) + 1) for sides in re.findall(r"1d(\d+)", text)))
        sums = ",".join(re.sub(r"1d\d+", "{}", text).format(*thrown) for thrown in faces)
        script = f"const {{ floor, min, max }} = Math; console.log(JSON.stringify([{sums}]));"
        assert Counter(json.loads(run_node(stdin=script))) == formula.spread.ways, text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("1d8+2d6-1 and 4d6kh3.", "[[/r 1d8+2d6-1]] and [[/r 4d6kh3]]."),
        ("1d6x, 1d100x>=96", "[[/r 1d6x]], [[/r 1d100x&gt;=96]]"),
        ("d66 or 1d66", "[[/r 1d6*10+1d6]]{d66} or [[/r 1d66]]"),
        ("(their level)d6, 2d(its faces), 1d6x10, 1d1x", "(their level)d6, 2d(its faces), 1d6x10, 1d1x"),
    ],
)
def test_only_what_can_be_rolled_is_a_link(text, html):
    assert with_roll_links(text) == html


def test_the_gm_is_told_the_rules_and_what_to_add_by_hand():
    files = {name: content.decode() for name, content in roll20_files(CUTS, "en").items()}
    description = rolltables(CUTS, "en")["cuts"]["description"]
    for text in (description, files["macros.txt"], files["by-hand.html"], files["reference.html"]):
        assert all(words in text for words in ("slashing", "only rolls 1d12", "luck", "nearest row"))
    assert "Tables to roll: Pifia-lasting-harm." in list(tables_in(CUTS)["Pifia-cuts"])[1]
    assert "<td>13–14<td>Lucky." in files["reference.html"]
    for text in (files["reference.html"], json.dumps(reference_entry(CUTS, "en"))):
        assert re.search("Gushing.*bleed", text)


def test_like_carries_the_rules_the_nested_steps_and_the_tables_that_they_name():
    files = [file for file in exported(CUTS, "foundry") if file[0] != "lasting_harm.json"]
    back, notices = imported(files, like=CUTS)
    wording = {"rows": {"__all__": {"text"}}}
    assert [(name, t.model_dump(exclude=wording)) for name, t in back.tables.items()] == [
        (name, t.model_dump(exclude=wording)) for name, t in CUTS.tables.items()
    ]
    assert "“Lasting harm” is kept as it is" in notices[-1]


def test_like_says_which_rows_roll20_could_not_hold():
    back, notices = imported(exported(CUTS, "roll20"), like=CUTS)
    assert (back.tables["cuts"].add, back.tables["cuts"].clamp) == ("@attacker.luck", True)
    assert any("lacks its twin's rows 13-14" in notice for notice in notices)


@pytest.mark.parametrize(("name", "kind"), list(product(built_in(), ["foundry", "roll20"])))
def test_a_built_in_pack_comes_back_from_either_export(name, kind):
    pack = load_pack(name)
    if pack.tables:
        back, _ = imported(exported(pack, kind), like=pack, base=name)
        rolled = {"roll", "add", "clamp", "on", "who", "any_of", "all_of", "unless"}
        assert {i: t.model_dump(include=rolled) for i, t in back.tables.items()} == {
            i: t.model_dump(include=rolled) for i, t in pack.tables.items()
        }
    else:
        assert rolltables(pack, "en") == {}
