"""What the fuzzer runs. Each target must return or raise a PifiaError whose message can be said."""

import json
from contextlib import closing, contextmanager
from pathlib import Path

from pifia.importing import import_tables
from pifia.server import rpc
from pifia.store.pack_writing import to_toml
from pifia_exporters.roll20.tables import rollables
from pifia_schemas.dice import parse
from pifia_schemas.errors import PifiaError
from pifia_schemas.events import EVENTS
from pifia_schemas.formulas import comparison, expression
from pifia_schemas.formulas.damage import typed_damage
from pifia_schemas.pack.loading import Layers
from pifia_schemas.pack.warnings import warnings
from pifia_schemas.protocol import read_params
from pifia_schemas.text.reference import sheets
from tests.importing import documents
from tests.support.game import Game
from tests.support.wire import critical, request

SUFFIXES = [".txt", ".md", ".csv", ".json"]


@contextmanager
def explained():
    try:
        yield
    except PifiaError as error:
        error.say("es").encode()


def formula(data):
    with explained():
        parsed = parse(data.decode(errors="replace"))
        assert parse(parsed.text) == parsed
        assert parsed.throw(lambda sides: sides)[1] in parsed.totals


def pack_formula(data):
    text = data.decode(errors="replace")
    with explained():
        if "[" in text:
            assert typed_damage(typed_damage(text).text).text == typed_damage(text).text
            return
        parsed = comparison(text).left if " <" in text or "==" in text else expression(text)
        assert expression(parsed.text).text == parsed.text
        assert parsed.words()
        filled = parsed.filled(dict.fromkeys(parsed.references, len(data) % 7 - 1))
        for die in (lambda sides: 1, lambda sides: sides, lambda sides: (sides + 1) // 2):
            total = filled.throw(lambda dice, die=die: dice.throw(die)).total
            assert filled.bounds[0] <= total <= filled.bounds[1]


def frame(data):
    with explained(), closing(Game()) as game:
        content = rpc.decode(data.decode(errors="replace"))
        for message in map(rpc.read, content if isinstance(content, list) else [content]):
            if message.method in EVENTS and not game.world.store.record(str(message.params.get("event_id"))):
                rpc.result(
                    message.id,
                    game.world.play(None, read_params(EVENTS[message.method], message.params), "es"),
                )


def pack(data):
    with explained(), closing(Game()) as game:
        game.worlds.pack = loaded = Layers(Path("fuzzed.toml")).load(data.decode(errors="replace"))
        rollables(loaded, "es")
        assert all(warning.say("es") for _, warning in warnings(loaded))
        sheets(loaded, "es")
        for table_id, table in loaded.tables.items():
            for total in (
                filter(table.formula.can_show, table.span[:3]) if not table.formula.references else [1]
            ):
                first = game.roll(table_id, total, rolls={"damage": 3})
                if first.questions:
                    game.skip(first)
        for token in ("ana", "orc", "ana"):
            game.turn(token)
        game.send("pass_time", seconds=10**6)


def importer(data):
    imports(f"fuzzed{SUFFIXES[len(data) % 4]}", data)


def html(data):
    imports("fuzzed.html", data)


def json_tables(data):
    imports("fuzzed.json", data)


def yaml_tables(data):
    imports("fuzzed.yml", data)


def word(data):
    """Its XML is fuzzed, as a changed archive fails its checksum. Bars part the body, styles and lists."""
    imports("fuzzed.docx", documents.docx(*data.decode(errors="replace").split("|", 2)))


def writer(data):
    imports("fuzzed.odt", documents.odt(*data.decode(errors="replace").split("|", 1)))


def imports(name, data):
    notices = []
    with explained():
        imported = import_tables([(name, data)], notices)
        assert all(notice.say("es").encode() for notice in notices)
        try:
            Layers(Path("out.toml")).load(to_toml(imported.pack("out")))
        except PifiaError as error:
            raise AssertionError(f"an import made a pack that doesn't load: {error}") from None


PACK = """format = 1
name = "n"
lists.l.options = ["a"]
questions.q = { text = "t", yes = "y", chance = { roll = "d2", at_least = 2 } }
conditions.c = { name = "c", removal_hurts = true, stacks = false }
[tables.t]
name = "t"
roll = "1d3"
rows.1.text = ""
rows.1.see = { row = 2, if = ["weapon.magical"] }
rows.1.steps = [{ do = "halve", who = "nearest_ally" }]
rows.2-3.text = "x"
rows.2-3.check = { attribute = "a", at_least = 1 }
rows.2-3.steps = [{ do = "condition", name = "c", turns = "d2", detail = "l", if = ["q", "check_failed"] }]
"""
NESTED_PACK = """format = 1
name = "n"
[conditions.c]
name = "c"
stacks = "add"
modifiers = { a = "-@value" }
disadvantage = ["r"]
on_turn_start = [{ do = "damage", amount = "@value", type = "fire" }]
on_turn_end = [{ do = "remove", name = "c", value = 1 }]
on_expire = [{ do = "table", name = "t", add = -1 }]
[tables.t]
name = "t"
roll = "1d2x"
add = "@self.hp % 2"
clamp = true
rows.1.text = ""
rows.1.steps = [{ do = "condition", name = "c", time = "1d2 days", until = "r", all = ["@total < 2"] }]
rows.2-3.text = "x"
rows.2-3.steps = [{ do = "check", name = "r", at_most = 5, passed = [{ do = "heal", amount = "@margin" }] }]
"""
NUMBERED = documents.paragraph("", '<w:pStyle w:val="s"/>')
TARGETS = {
    formula: ["2d20kh1 - d% + 3"],
    pack_formula: [
        "max(1, 2d(@weapon.faces) / 2) - (1d4)d6kl1 % 3 * -@self.hp",
        "1d100x>=96 <= @attacker.skill",
        "1d8+3[slashing]+1d6![fire]",
    ],
    frame: [
        json.dumps(
            [
                request("roll", **critical("a", 10)),
                request("answer", event_id="b", question="q1.1.e8b7be43", value=1),
            ]
        ),
        json.dumps(
            [
                request("act", event_id="a", action="run", token="t"),
                request("undo", event_id="b", resolution="a"),
            ]
        ),
    ],
    pack: [PACK, NESTED_PACK],
    importer: [
        '# T\n| d6 | a | b |\n|--|--|--|\n| 1-2 | x | y |\n| 3+ | " | z |\n',
        "d6,text\n02-Jan,x\n3-6,y\n",
        'T;\nroll;kind;text\n1-2;a;"x"\n3 a 6;a;y\n1;b;z\n2-6;b;w\n',
        "T (d4)\nd4 Result\n1. a\nb\n2–3\nc\n4 - d\n",
        '{"name": "T", "results": [{"type": 0, "range": [1, 2], "text": "<p>[[/r d4]]</p>"}]}',
        "!import-table --T --show\n!import-table-item --T --Roll 1–2: a --2 --\n",
    ],
    html: [
        "<title>T</title><table><caption>C</caption><thead><tr><th rowspan=2>d4<th colspan=2>a<tr><th>b<th>c"
        "<tbody><tr><td>1-3<td rowspan=0>x<br>&amp;<td><table><tr><td>1<td>y</table><tr>"
        "<td>4<td><img alt=z></table>",
        "<h2>T (d3)</h2><ol start=1 reversed><li value=3>a<ul><li>b</ul><li><s>c</s>d<sup>1</sup><li>e</ol>",
        "<p>d2<p style='mso-list:l0 level1'><![if x]>1. <![endif]>a<p>2. b"
        "<pre>|d2|a|\n|1-2|b|\n1\ta\tb</pre>",
    ],
    json_tables: [
        '{"T": {"dice": "d6", "rows": [{"min": 1, "max": 5, "a": "x"}, {"min": 6, '
        '"max": null, "a": ["y"]}]}}',
        '{"a": {"1-3": "x", "4": {"b": "y"}}, "crits": ["1: a", "2: b"], "c": [[1, 2, "a"], [3, 4, "b"]]}',
        '{"name": "T", "showplayers": true, "items": {"i": {"name": "a", "weight": "2"}, '
        '"j": {"name": "b"}}}',
        '{"_meta": {}, "table": [{"colLabels": ["d4", "a"], "rows": [[{"roll": {"min": 1, "max": 4}},'
        ' {"type": "entries", "name": "n", "entries": ["{@dc 1} {@spell a|b|c}"]}]]}]}',
    ],
    yaml_tables: [
        "name: T\nformula: d4\nresults:\n  - &a {range: [1, 03], text: 'x'}\n  - <"
        "<: *a\n    range:\n    - 4\n",
        'T:\n  1-3: >-\n    x\n  4: !t "y\\u00f1"\n---\nfumbles: [a, b]\n',
    ],
    word: [
        documents.table(
            documents.row("d2", documents.cell("a", '<w:gridSpan w:val="2"/>'), properties="<w:tblHeader/>"),
            documents.row(NUMBERED, documents.cell("x", '<w:vMerge w:val="restart"/>'), "y\tz"),
            documents.row(NUMBERED, documents.cell("", "<w:vMerge/>"), "w"),
        )
        + '|<w:style w:styleId="s"><w:basedOn w:val="t"/><w:pPr><w:numPr>'
        '<w:numId w:val="1"/></w:numPr></w:pPr>'
        '</w:style>|<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1">'
        '<w:abstractNumId w:val="0"/></w:num>'
    ],
    writer: [
        '<h>T (d2)</h><list style-name="L"><list-item><p>a<s/>b</p></list-item><list-item start-value="2">'
        "<p>c</p></list-item></list><table><table-row><table-cell><p>1-4</p></table-cell>"
        '<table-cell number-rows-spanned="2"><p>x</p></table-cell></table-row></table>'
        '|<list-style name="L"><list-level-style-number num-format="1"/></list-style>'
    ],
}
