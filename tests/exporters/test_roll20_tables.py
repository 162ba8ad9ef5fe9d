import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pifia_exporters.roll20.bundle import roll20_files
from pifia_exporters.roll20.escaping import defuse, restore
from pifia_schemas.pack import load_pack
from tests.support.game import CLASSIC, house_rules

ITEM = re.compile(r"!import-table-item --([A-Za-z][A-Za-z0-9-]*) --([^\W\d_][^\n\[\]]*?) --([1-9]\d*) --")
SYNTAX = re.compile(r"\[|]|[@%?&]{|#\w|&\w+;|<|--")


def tables_in(pack, lang="en"):
    """Reads tables.txt as strictly as the strictest of the three importers."""
    text = roll20_files(pack, lang)["tables.txt"].decode()
    assert (text[0], text[-4:]) == ("!", " --\n")
    tables = {}
    for block in text.removesuffix("\n").split("\n\n"):
        head, *lines = block.split("\n")
        items = [ITEM.fullmatch(line).groups() for line in lines]
        (name,) = {name for name, _, _ in items}
        assert (head, "--" in name, name in tables) == (f"!import-table --{name} --show", False, False)
        tables[name] = {text: int(weight) for _, text, weight in items}
        assert (len(tables[name]), list(filter(SYNTAX.search, tables[name]))) == (len(items), [])
    return tables


@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_weights_keep_the_odds_of_2d6(lang):
    tables = tables_in(CLASSIC, lang)
    assert [list(items.values()) for items in tables.values()] == [[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]] * 4
    assert CLASSIC.tables["melee-fumble"].rows["7"].text.say(lang) in list(tables["Pifia-melee-fumble"])[2]


def test_gaps_overlaps_and_rows_out_of_reach_keep_the_odds_too():
    rows = '1-3.text = "A", 3-4.text = "B", 6-9.text = "C", 20.text = "D"'
    table = f'{{ name = "N", roll = "d6", rows = {{ {rows} }} }}'
    pack = house_rules(f"keep_tables = false\ntables = {{ 1--a = {table}, 1_a = {table} }}")
    gap = "Roll 5: No row covers this. Nothing happens."
    items = {"Roll 1–2: A": 2, "Roll 3: A ¶ B": 1, "Roll 4: B": 1, gap: 1, "Roll 6: C": 1}
    assert tables_in(pack) == {"Pifia-1-a": items, "Pifia-1-a-2": items}


def test_a_gms_text_never_forms_a_command():
    text = json.dumps("[[1d6]] @{a|b} %{c} ?{d} &{template:x} #macro &#91; --2 }} <b>\n!api\n/w gm")
    pack = house_rules(f"tables.melee-fumble.name = {text}\ntables.melee-fumble.rows.12.text = {text}")
    assert len(tables_in(pack)["Pifia-melee-fumble"]) == 11
    files = roll20_files(pack, "en")
    macro = files["macros.txt"].decode().split("\n")[1]
    title = re.fullmatch(
        r"&{template:default} {{name=([^{}]*)}} {{Result=\[\[1t\[Pifia-melee-fumble]]]}}", macro
    )[1]
    assert (SYNTAX.search(title), b"<b>" in files["by-hand.html"]) == (None, False)


@given(st.lists(st.text("[]{}<>#&;@-aé", min_size=1), min_size=1).map("\n".join))
def test_defusing_is_safe_and_reversible(text):
    assert (SYNTAX.search(defuse(text)), restore(defuse(text))) == (None, text)


@pytest.mark.parametrize("name", ["classic", "d20"])
def test_export_then_import_gives_the_same_ranges_and_text(pifia, name):
    assert "Free account" in pifia("export", "roll20", "--out", "out", "--pack", name).out
    assert pifia("import", "out/tables.txt", "--out", "back.toml").status == 0
    before, after = load_pack(name), load_pack("back.toml")
    assert {i: (t.roll, t.ranges) for i, t in after.tables.items()} == {
        i: (t.roll, t.ranges) for i, t in before.tables.items()
    }
    assert tables_in(after) == tables_in(before)


def test_the_extension_asks_for_storage_and_the_games_page_alone():
    manifest = json.loads(roll20_files(CLASSIC, "en")["extension/manifest.json"])
    assert (manifest["permissions"], "host_permissions" in manifest) == (["storage"], False)
    assert manifest["content_scripts"][0]["matches"] == [
        "https://app.roll20.net/editor",
        "https://app.roll20.net/editor?*",
        "https://app.roll20.net/editor/*",
    ]
