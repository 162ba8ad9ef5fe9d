"""The cookbook's recipes are read from its pages and played. The references are held to the JSON Schema.

A recipe is known by its first table, and the test that plays it has that table's name.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from pifia_schemas import json_schemas
from pifia_schemas.formulas import parsing, throwing
from pifia_schemas.pack.loading import Layers
from pifia_schemas.pack.warnings import warnings
from tests.support.game import ANA, ORC, Game, brief
from tests.test_docs import ROOT, blocks

DOCS = ROOT / "docs"
REFERENCES = ["packs.md", "guia-paquetes.md"]
SWORD = {"damage": "1d8+3[slashing]"}
DAY = 86_400


def own_tables(toml):
    return [name for name, table in tomllib.loads(toml)["tables"].items() if table]


def recipes(page):
    return {own_tables(toml)[0]: toml for toml in blocks("toml", DOCS / page)}


ENGLISH, SPANISH = recipes("cookbook.md"), recipes("guia-recetas.md")


def load(toml):
    return Layers(Path("recipe.toml")).load(toml)


class Duel(Game):
    """Ana attacks the orc, under one recipe."""

    def __init__(self, name):
        super().__init__(load(ENGLISH[name]))
        self.table, self.said, self.tokens = name, "", {"ana": ANA, "orc": ORC}

    def give(self, token, tags=(), **attributes):
        self.tokens[token] = self.tokens[token] | {"tags": list(tags), "attributes": attributes}

    def play(self, method, **params):
        resolution = self.send(method, tokens=list(self.tokens.values()), **params)
        assert (resolution.questions, resolution.warnings) == ([], [])
        self.said += resolution.text
        return resolution

    def attack(self, rolls, weapon=SWORD, **how):
        return self.play("roll", attacker="ana", target="orc", weapon=weapon, rolls=rolls, **how)

    def row(self, total, **rolls):
        return brief(self.attack({"table": total, **rolls}, table=self.table))

    def critical(self, weapon=SWORD, outcome="critical", **rolls):
        """The table that was chosen, and then its effects."""
        resolution = self.attack({"table": 1, **rolls}, weapon, attack="melee", outcome=outcome)
        return [resolution.table, *brief(resolution)]

    def next_turn(self, token, **rolls):
        return brief(self.play("turn", active=[token], rolls=rolls))

    def values(self, token):
        return {borne.condition: borne.value for borne in self.state(token).conditions}


@pytest.fixture
def duel(request):
    """For the recipe that the test is named after. The test must play every one of its rows."""
    name = request.node.name.removeprefix("test_")
    duel = Duel(name)
    yield duel
    duel.close()
    rows = [
        row for table in own_tables(ENGLISH[name]) for row in duel.worlds.pack.tables[table].rows.values()
    ]
    assert [row.text.en for row in rows if row.text.en not in duel.said] == []


def test_cuts(duel):
    assert duel.row(1) + duel.row(2) == ["orc +bleeding", "orc bleeding"]
    duel.row(3)
    duel.row(3)
    assert duel.values("orc") == {"bleeding": 3, "fear": 2}
    assert duel.state("orc").modifiers == {"attack": -2, "ac": -2}
    assert duel.next_turn("orc") == ["orc takes 3: 40>37"]
    duel.next_turn("ana")
    assert duel.state("orc").modifiers == {"attack": -1, "ac": -1}
    duel.next_turn("orc")
    assert duel.next_turn("ana") == ["orc -fear"]
    assert duel.state("orc").modifiers == {}


def test_lingering(duel):
    assert duel.row(1) == ["orc +gash(10)"]
    turns = [duel.next_turn("orc", amount=3) for _ in range(11)]
    assert (sum("orc takes 3: 40>37" in effects for effects in turns), turns[-1]) == (10, ["orc -gash"])
    duel.row(1)
    assert brief(duel.act("bind_gash", "orc")) == ["orc -gash"]
    duel.next_turn("ana")
    assert duel.row(2) == ["orc +burning"]
    assert duel.next_turn("orc") == []
    assert duel.next_turn("orc", amount=4, check=14) == ["orc takes 4: 40>36"]
    assert duel.next_turn("ana", amount=6, check=15) == ["orc takes 6: 40>34", "orc -burning"]


def test_openings(duel):
    assert duel.row(1) + duel.row(2) == ["ana +rattled", "ana +open(3)"]
    assert (duel.state("ana").advantage, duel.state("ana").disadvantage) == (["attacks_against"], ["attack"])
    assert brief(duel.play("rolled", token="ana", name="attack")) == ["ana -rattled"]
    assert [duel.next_turn("ana") for _ in range(4)] == [[], ["ana open(2)"], ["ana open(1)"], ["ana -open"]]
    assert (duel.state("ana").advantage, duel.state("ana").disadvantage) == ([], [])


def test_mayhem(duel):
    assert duel.row(50, table_2=4) == ["orc +deafened(2)"]
    assert duel.row(51, table_2=100, amount=7, table_3=6) == ["orc takes 7: 40>33", "orc dex_save -1"]
    twice = duel.row(71, table_2=1, table_3=5, table_4=81, amount=2, table_5=1)
    assert twice == ["orc +stunned(1)", "orc takes 2: 40>38"]
    assert "For the GM: Ask Orc what it looks like." in duel.said


def test_blows(duel):
    assert duel.row(1) == ["orc takes 11: 40>29"]
    more = duel.attack({"table": 2, "amount": 16}, table="blows")
    assert (brief(more), more.rolls[-1].formula) == (["orc takes 16: 40>24"], "2d8")
    assert duel.row(3, damage=9) == ["ana takes 4: 30>26"]
    assert duel.row(4, damage=9) == ["orc takes 18: 40>22"]
    duel.give("orc", ["dragon"])
    assert duel.row(4, damage=9) == ["orc takes 27: 40>13"]


def test_sprains(duel):
    assert duel.row(1, time=7) == ["ana +sprain"]
    duel.send("end_scene")
    duel.play("pass_time", seconds=7 * DAY - 1)
    assert duel.state("ana").modifiers == {"climb": -2, "stealth": -2}
    assert brief(duel.play("pass_time", seconds=1)) == ["ana -sprain"]
    assert duel.state("ana").modifiers == {}


def test_hindrances(duel):
    assert duel.row(1, turns=1) + duel.row(2) + duel.row(3, value=5) == [
        *("orc +numb(1)", "orc +dented", "orc +drained")
    ]
    assert duel.state("orc").modifiers == {"attack": -4, "ac": -1, "max_hp": -5}
    assert duel.next_turn("orc") + duel.next_turn("ana") == ["orc -numb"]
    assert brief(duel.act("mend", "orc"), duel.act("restore", target="orc")) == [
        "orc -dented",
        "orc -drained",
    ]
    assert duel.state("orc").modifiers == {}


def test_mortal(duel):
    assert duel.row(1, turns=2) == ["orc +dying(2)"]
    assert brief(duel.act("help", target="orc")) == ["orc -dying"]
    duel.row(1, turns=2)
    turns = [duel.next_turn("orc") for _ in range(3)]
    assert turns == [[], ["orc dying(1)"], ["orc -dying", "orc takes 40: 40>0", "orc death"]]


def test_moments(duel):
    duel.next_turn("ana")
    assert duel.row(1) + duel.row(2) == ["orc +blinded(1)", "orc +stunned(1)"]
    assert [duel.next_turn(token) for token in ("orc", "ana", "orc")] == [
        ["orc -blinded"],
        [],
        ["orc -stunned"],
    ]


def test_shocks(duel):
    duel.give("ana", level=5)
    duel.give("orc", con_save=2)
    assert duel.row(1, check=13, amount=7) == ["orc takes 7: 40>33"]
    assert duel.row(1, check=4, amount_2=15) == ["orc takes 15: 40>25"]
    assert duel.row(1, check=3, amount_2=15) == ["orc takes 15: 40>25", "orc +stunned(1)"]


def test_pain(duel):
    duel.give("orc", endurance=55)
    assert (duel.row(1, check=35), duel.row(1, check=36)) == ([], ["orc +unconscious"])


def test_gaps(duel):
    duel.give("orc", armour=9)
    assert (duel.row(1, damage=10), duel.row(1, damage=4)) == (["orc takes 6: 40>34"], [])


def test_edges(duel):
    assert duel.critical() == ["edges", "orc +bleeding"]
    assert duel.critical({"type": "bludgeoning"}) == ["critical"]


def test_misfires(duel):
    assert duel.critical({"tags": ["spell"]}, "fumble", amount=3) == ["misfires", "ana takes 3: 30>27"]
    assert duel.critical(outcome="fumble") == ["fumble"]


def test_legends(duel):
    for level, expected in {
        11: ["legends", "orc takes 8: 40>32"],
        10: ["veterans", "orc takes 8: 40>32"],
        4: ["critical"],
    }.items():
        duel.give("ana", level=level)
        assert duel.critical(amount=8) == expected


def test_undead(duel):
    assert duel.critical() == ["critical"]
    duel.give("ana", ["undead"])
    assert duel.critical() == ["undead", "orc +paralyzed(1)"]


def test_fortune(duel):
    duel.give("ana", crit_die=8, luck=2)
    assert duel.critical(table=8) == ["fortune", "orc +prone"]
    duel.give("ana", crit_die=4, luck=-3)
    unlucky = duel.attack({"table": 1, "amount": 2}, attack="melee", outcome="critical")
    assert (unlucky.rolls[0].formula, unlucky.row, brief(unlucky)) == ("1d4", -2, ["orc takes 2: 40>38"])


def test_doubles(duel):
    duel.give("ana", skill=50)
    for natural, expected in {
        44: ["doubles", "orc takes 4: 40>36"],
        55: ["fumble"],
        45: [None],
        100: [None],
    }.items():
        rolled = duel.attack(
            {"table": 1}, attack="melee", attack_roll={"formula": "1d100", "natural": natural}
        )
        assert [rolled.table, *brief(rolled)] == expected


def test_confirmed(duel):
    duel.give("ana", attack=5)
    duel.give("orc", ac=15)
    assert duel.critical(guard=15, damage=6) == ["confirmed", "orc takes 12: 40>28"]
    assert duel.critical(guard=14) == [None]


def test_fallen(duel):
    duel.tokens["orc"] = ORC | {"hp": 0}
    assert brief(duel.attack({"table": 56, "time": 2}, trigger="down")) == ["orc +unconscious"]
    assert brief(duel.play("pass_time", seconds=7200)) == ["orc -unconscious"]
    assert brief(duel.attack({"table": 61}, trigger="down")) == ["orc death"]


def test_no_recipe_lacks_a_test_or_a_translation():
    assert len(ENGLISH) == len(blocks("toml", DOCS / "cookbook.md"))
    assert [name for name in ENGLISH if f"test_{name}" not in globals()] == []
    assert list(SPANISH) == list(ENGLISH)


def without_wording(value):
    if isinstance(value, dict):
        return {key: without_wording(item) for key, item in value.items() if key not in ("es", "en")}
    return list(map(without_wording, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("name", ENGLISH)
def test_a_recipe_gets_no_warning_and_is_the_same_in_spanish(name):
    english, spanish = load(ENGLISH[name]), load(SPANISH[name])
    assert list(warnings(english)) == []
    assert english != spanish
    assert without_wording(english.model_dump()) == without_wording(spanish.model_dump())


def keys_and_choices(node):
    if isinstance(node, dict):
        yield from node.get("properties", {})
        yield from (
            choice for choice in (*node.get("enum", []), node.get("const")) if isinstance(choice, str)
        )
    for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from keys_and_choices(inner)


@pytest.mark.parametrize("page", REFERENCES)
def test_a_reference_explains_every_key_choice_and_reference(page):
    prose = re.sub(r"(?s)```.*?```", "", (DOCS / page).read_text("utf-8"))
    explained = {word for code in re.findall("`(.+?)`", prose) for word in re.findall(r"[\w-]+", code)}
    schema = json.loads((json_schemas.FOLDER / "pack.json").read_text("utf-8"))
    assert set(keys_and_choices(schema)) - explained == set()
    assert [name for name in parsing.REFERENCES if f"`@{name}`" not in prose] == []


@pytest.mark.parametrize(("page", "heading"), list(zip(REFERENCES, ["Formulas", "Fórmulas"], strict=True)))
def test_a_reference_states_the_limits_of_a_formula(page, heading):
    section = (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    stated = {int(re.sub(r"\D", "", number)) for number in re.findall(r"\b\d+(?:[,.]\d{3})*\b", section)}
    assert {parsing.MAX_LENGTH, parsing.MAX_DEPTH, parsing.MAX_TERMS, throwing.MAX_EXPLOSIONS} <= stated
