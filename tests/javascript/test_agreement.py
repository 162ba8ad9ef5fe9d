"""The few rules that both Python and JavaScript need give the same results in each."""

import html
import json
import random
from itertools import product
from typing import get_args

import pytest

from pifia_exporters.bundles import ROOT
from pifia_exporters.foundry.documents import escape
from pifia_exporters.roll20.escaping import escape_chat
from pifia_exporters.roll20.scripts import chat_script, inline_module
from pifia_schemas.base import Trigger
from pifia_schemas.text.resolutions import roll_name
from tests.support.game import ANA, ORC
from tests.support.node import run_node


def in_javascript(prelude, expression):
    return json.loads(
        run_node("--input-type=module", stdin=f"{prelude}\nconsole.log(JSON.stringify({expression}));")
    )


def importing(path):
    return f"import * as shared from {json.dumps((ROOT / path).as_uri())};"


def awkward_texts():
    parts = [*map(chr, range(33, 127)), "&amp;", "&ñ;", "&#91;", "&{", "[[", "@{", "--", " x ", "ñ", "😀"]
    chooser = random.Random(11)
    return [*(f"a{part}b" for part in parts), *("a".join(chooser.choices(parts, k=8)) for _ in range(300))]


def test_roll20s_chat_is_escaped_alike():
    texts = awkward_texts()
    escaped = in_javascript(chat_script(), f"{json.dumps(texts)}.map(escapeChat)")
    assert escaped == [escape_chat(text) for text in texts]
    assert set("".join(escaped)) & set("[]{}<>#|*`") == set()


def test_foundrys_chat_is_escaped_alike():
    texts = awkward_texts()
    as_html = json.dumps([html.escape(text, quote=False) for text in texts])
    escaped = in_javascript(importing("foundry/module/escaping.mjs"), f"{as_html}.map(shared.escapeBrackets)")
    assert escaped == [escape(text) for text in texts]


def test_damage_stops_at_0_alike(game):
    hits = [
        game.roll("melee-critical", 7, tokens=(ANA, ORC | {"hp": hp}), rolls={"damage": damage}).effects[0]
        for damage, hp in product((1, 3, 50), (None, -4, 0, 1, 6, 40))
    ]
    cases = json.dumps([(hit.amount, hit.before) for hit in hits])
    changes = in_javascript(importing("client/receipts.mjs"), f"{cases}.map((it) => shared.hpChange(...it))")
    assert changes == [hit.delta for hit in hits]


def test_rolls_are_named_alike():
    words = {"table": "tabla", "check": "prueba", "again": "otra vez", "hit_place": "lugar"}
    names = ["table", "table_2", "check_2_again", "hit_place_3", "no_words", "constructor", "_x", "table_"]
    asked = f"{json.dumps(names)}.map((name) => shared.rollName(name, {json.dumps(words)}))"
    named = in_javascript(importing("client/rolls.mjs"), asked)
    assert named == [roll_name(name, words) for name in names]
    assert named[1:4] == ["tabla 2", "prueba 2 otra vez", "lugar 3"]


def test_the_triggers_are_the_same():
    triggers = in_javascript(importing("client/triggers.mjs"), "shared.TRIGGERS")
    assert {(it["id"], it["attack"], it["outcome"]) for it in triggers} == {
        (trigger, *trigger.split("-")) for trigger in get_args(Trigger) if trigger != "down"
    }


def test_a_module_inlined_for_the_mod_shows_only_its_exports():
    source = "const two = 2;\nexport const one = 1;\nexport function sum() { return one + two; }"
    shown = in_javascript(
        inline_module("numbers", source), "[Object.keys(numbers), numbers.sum(), typeof two]"
    )
    assert shown == [["one", "sum"], 3, "undefined"]


@pytest.mark.parametrize(
    "line", ['import { a } from "./a.mjs";', "export default 1;", "export async function f() {}"]
)
def test_a_module_that_cannot_be_inlined_is_refused(line):
    with pytest.raises(ValueError, match=r"numbers\.mjs can't go into a plain script"):
        inline_module("numbers", f"export const one = 1;\n{line}\n")
