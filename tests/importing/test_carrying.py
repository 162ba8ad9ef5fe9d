"""Tables that carry their mechanics as data: Pifia's own exports, and another module's flags."""

import json
from pathlib import Path

import pytest

from pifia.importing import import_tables
from pifia.store.pack_writing import to_toml
from pifia_exporters.carrying import as_document, mechanics_of
from pifia_exporters.foundry.rolltable import rolltables
from pifia_exporters.roll20.tables import import_commands, rollables
from pifia_schemas.pack.loading import Layers, load_pack
from pifia_schemas.pack.warnings import warnings
from pifia_schemas.text.views import mechanics

GAMES = ["classic", "d20", "wounds", "percentile"]
MINE = """
extends = "d20"
keep_tables = false
labels.grit = "Grit and spit"
lists.side.options = ["left", "right"]
questions.helmet = { text = "Has {token} a helmet?", yes = "they have a helmet" }
conditions.bleeding = { name = "Gushing", on_turn_end = [{ do = "damage", amount = 3 }] }
conditions.woozy = { name = "Woozy", modifiers.grit = -1, on_expire = [{ do = "remove", name = "bleeding" }] }
actions.rest = { name = "Rest", kind = "remove", one_of = ["woozy"] }

[tables.cuts]
name = "Cuts"
roll = "1d4"
who = "target"
on = ["melee-critical"]
if = ["weapon.type.slashing"]
rows.1 = { name = "Nick", text = "It bleeds [a bit].", steps = [{ do = "condition", name = "bleeding" }] }
rows.2 = { text = "Head.", see = { row = 1, if = ["helmet"] }, steps = [{ do = "table", name = "scars" }] }
rows.3 = { text = "Roll d66.", steps = [{ do = "condition", name = "prone", if = ["condition.bleeding"] }] }
rows.4 = { text = "Nothing." }

[tables.scars]
name = "Scars"
roll = "1d2"
rows.1-2 = { text = "Ugly.", steps = [{ do = "condition", name = "woozy", turns = 2, detail = "side" }] }
"""


def loaded(text):
    return Layers(Path("mine.toml")).load(text)


def imported(tables, game="d20"):
    """The pack that these RollTables, or this Roll20 file, come to, and what was said of them."""
    notices = []
    file = ("t.txt", tables.encode()) if isinstance(tables, str) else ("t.json", json.dumps(tables).encode())
    document = import_tables([file], notices, game=game and load_pack(game)).pack("Back", game)
    return loaded(to_toml(document)), [notice.say("en").removeprefix("t.json: ") for notice in notices]


def rows_of(pack, lang="en"):
    return {
        (name, key): (row.say(lang), mechanics_of(row))
        for name, table in pack.tables.items()
        for key, row in table.rows.items()
    }


def effects(pack, table_id):
    table = pack.tables[table_id]
    return [mechanics(pack, table, row, "en") for row in table.rows.values()]


def without_rules(tables):
    """As release 0.1 exported them."""
    for document in (each for table in tables for each in (table, *table["results"])):
        document["flags"]["pifia"].pop("rules", None)
    return tables


def edit_rules(document, change):
    rules = json.loads(document["flags"]["pifia"]["rules"])
    change(rules)
    document["flags"]["pifia"]["rules"] = json.dumps(rules)


@pytest.fixture
def cuts():
    return rolltables(loaded(MINE), "en")["cuts"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("kind", "lang"), [(12, "en"), (13, "es"), ("released", "es"), ("roll20", "en")])
def test_a_built_in_pack_comes_back_with_its_steps_and_only_its_words(game, kind, lang):
    pack = load_pack(game)
    if kind == "roll20":
        tables = import_commands(rollables(pack, lang))
    else:
        tables = list(rolltables(pack, lang, 12 if kind == 12 else 13).values())
    back, notices = imported(without_rules(tables) if kind == "released" else tables, game)
    assert (rows_of(back, lang), notices) == (rows_of(pack, lang), [])
    assert (back.triggers, back.conditions, back.actions) == (pack.triggers, pack.conditions, pack.actions)
    assert [table.who for table in back.tables.values()] == [table.who for table in pack.tables.values()]


@pytest.mark.parametrize("game", GAMES)
def test_in_an_empty_game_a_pack_brings_all_that_its_rows_need(game):
    pack = load_pack(game)
    back, _ = imported(list(rolltables(pack, "en").values()), "blank")
    assert rows_of(back) == rows_of(pack)
    assert all(rule == pack.conditions[name] for name, rule in back.conditions.items())
    assert all(set(action.one_of) <= set(pack.actions[name].one_of) for name, action in back.actions.items())


def test_one_table_brings_what_it_needs_and_changes_nothing_of_the_games(cuts):
    back, notices = imported(cuts)
    d20 = load_pack("d20")
    assert effects(back, "cuts") == effects(loaded(MINE), "cuts")
    assert (back.candidates("melee-critical"), back.tables["cuts"].any_of) == (
        ["cuts"],
        ["weapon.type.slashing"],
    )
    assert {name: back.conditions[name] for name in d20.conditions} == d20.conditions
    assert back.conditions.keys() - d20.conditions.keys() == {"bleeding-2", "woozy"}
    assert back.tables["cuts"].rows["3"].steps[0].any_of == ["condition.bleeding-2"]
    assert back.conditions["woozy"].on_expire[0].name == "bleeding-2"
    assert (back.actions["rest"].one_of, back.lists["side"].options) == (["woozy"], ["left", "right"])
    assert (back.label("grit", "en"), back.tables["scars"].on) == ("Grit and spit", [])
    assert notices == [
        "The tables bring a condition that works differently from this game's “Bleeding”. "
        "They use their own, added as bleeding-2."
    ]


def test_a_table_that_is_imported_too_does_not_also_come_along():
    back, _ = imported(list(rolltables(loaded(MINE), "en").values()))
    assert list(back.tables) == ["cuts", "scars"]


def test_another_games_dice_are_kept_unless_a_game_was_chosen():
    back, _ = imported(rolltables(load_pack("d20"), "en")["critical"], None)
    assert effects(back, "critical") == effects(load_pack("d20"), "critical")
    _, notices = imported(rolltables(load_pack("d20"), "en")["critical"], "classic")
    assert notices[-1].endswith("and this one rolls 2d6. To play it as it was meant, choose the game d20.")


@pytest.mark.parametrize(
    ("description", "text", "keeps", "said"),
    [
        (
            "<p>It bleeds [a bit].</p><p><em>The target  gets Gushing.</em></p>",
            "It bleeds [a bit].",
            True,
            "",
        ),
        ("<p>It bleeds [a bit].</p>", "It bleeds [a bit].", True, ""),
        (
            "<p>Ouch.</p><p><em>The target gets Gushing.</em></p><p>Ha.</p>",
            "Ouch.\nHa.",
            True,
            "keeps its effects",
        ),
        (
            "<p>It bleeds [a bit].</p><p><em>They die.</em></p>",
            "It bleeds [a bit].\nThey die.",
            False,
            "rewritten",
        ),
        ("<p>A graze.</p>", "A graze.", False, "rewritten"),
    ],
)
def test_a_row_that_was_edited_in_foundry(cuts, description, text, keeps, said):
    cuts["results"][0]["description"] = description
    back, notices = imported(cuts, "blank")
    row = back.tables["cuts"].rows["1"]
    assert (row.text.en, bool(row.steps)) == (text, keeps)
    assert [said in notice for notice in notices] == [True] * bool(said)


def test_a_redirect_follows_a_row_that_was_moved_in_foundry(cuts):
    cuts["results"][0]["range"], cuts["results"][3]["range"] = [4, 4], [1, 1]
    assert imported(cuts)[0].tables["cuts"].rows["2"].see.row == 4


@pytest.mark.parametrize(
    "mechanics",
    [
        {"steps": [{"do": "explode"}]},
        {"steps": [{"do": "condition", "name": "nowhere"}]},
        {"steps": [{"do": "damage", "amount": "@value"}]},
        {"steps": [{"do": "note", "text": "\ud800"}]},
        {"steps": "kill"},
        {"see": {"row": 99}},
        {"see": {"row": 3}},
        {"rows": 1},
        [],
    ],
)
def test_a_bad_flag_costs_only_its_own_row(cuts, mechanics):
    edit_rules(cuts["results"][2], lambda rules: rules.update(mechanics=mechanics))
    back, notices = imported(cuts, "blank")
    assert [bool(effect) for effect in effects(back, "cuts")] == [True, True, False, False]
    assert [notice[:14] for notice in notices] == ["“Cuts”, row 3:"]
    assert "prone" not in back.conditions


@pytest.mark.parametrize(
    "woozy", [{"name": 3}, {"name": "W", "on_expire": [{"do": "table", "name": "gone"}]}]
)
def test_a_bad_definition_costs_only_what_depends_on_it(cuts, woozy):
    edit_rules(cuts, lambda rules: rules["needs"]["conditions"].update(woozy=woozy))
    back, notices = imported(cuts, "blank")
    assert [bool(effect) for effect in effects(back, "cuts")] == [True, False, True, False]
    assert (list(back.tables), "rest" in back.actions) == (["cuts"], False)
    assert notices[0].startswith("“woozy”, which came with the tables, was skipped.")


@pytest.mark.parametrize("use", [{"on": ["tuesday"]}, {"on": ["down"], "if": ["no_such_question"]}])
def test_a_bad_use_leaves_the_table_unbound(cuts, use):
    edit_rules(cuts, lambda rules: rules.update(use=use))
    back, notices = imported(cuts, "blank")
    assert (back.triggers, bool(back.tables["cuts"].rows["1"].steps)) == ({}, True)
    assert any("when it is used was skipped" in notice for notice in notices)


def test_effects_that_are_only_words_of_an_unknown_table_stay_in_the_text(cuts):
    back, notices = imported(without_rules([cuts]))
    assert back.tables["cuts"].rows["1"].text.en == "It bleeds [a bit].\nThe target gets Gushing."
    assert any("Any that 3 of its rows had are now part of their text" in notice for notice in notices)


def flagged(*effects, name="Tier 1 Melee Critical Hits"):
    results = [
        {"text": "Words.", "range": [n, n], "flags": {"dorman-lakelys-crit-fumble-tables": effect}}
        for n, effect in enumerate((*effects, {"effectType": "disarm"}), 1)
    ]
    return {"name": name, "formula": f"1d{len(results)}", "results": results}


def first_row(pack):
    return mechanics_of(next(iter(pack.tables.values())).rows["1"]).get("steps", [])


@pytest.mark.parametrize(
    ("effect", "step"),
    [
        ({"effectCondition": "Prone", "duration": -1}, {"do": "condition", "name": "prone"}),
        ({"effectCondition": "blinded", "duration": 0}, {"do": "condition", "name": "blinded", "turns": "1"}),
        (
            {"effectCondition": "fatigued", "duration": 3},
            {"do": "condition", "name": "fatigued", "turns": "3"},
        ),
        ({"damageFormula": "2W", "damageType": "weapon"}, {"do": "damage", "amount": "2d(@weapon.faces)"}),
        ({"damageFormula": "2SB"}, {"do": "damage", "amount": "@weapon.dice+@weapon.dice"}),
        ({"damageFormula": "1d6", "damageType": "fire"}, {"do": "damage", "amount": "1d6", "type": "fire"}),
    ],
)
def test_the_modules_conditions_and_damage(effect, step):
    pack, notices = imported(flagged({"effectType": step["do"], **effect}))
    assert (first_row(pack), notices, list(warnings(pack))) == ([step], [], [])


def test_the_modules_prone_is_not_a_games_own_unless_that_stands_for_the_same():
    pack, _ = imported(flagged({"effectType": "condition", "effectCondition": "prone"}), "classic")
    assert pack.conditions[first_row(pack)[0]["name"]] == load_pack("d20").conditions["prone"]


def test_the_modules_save_escapes_the_condition_and_halves_the_damage():
    save = {"effectType": "save", "saveDC": 13, "saveAbility": "con", "effectCondition": "prone"}
    pack, _ = imported(flagged(save | {"damageFormula": "2d6+1", "duration": -1}))
    (check,) = first_row(pack)
    assert (check["name"], check["roll"], check["add"], check["at_least"]) == (
        "con_save",
        "1d20",
        "@self.con_save",
        13,
    )
    assert check["failed"] == [{"do": "condition", "name": "prone"}, {"do": "damage", "amount": "2d6+1"}]
    assert check["passed"] == [{"do": "damage", "amount": "(2d6+1)/2"}]


@pytest.mark.parametrize(
    ("name", "who", "rolls"),
    [
        ("Tier 1 Melee Critical Hits", None, ["attacks_against"]),
        ("tier1-melee-fumbles", "target", ["attack"]),
    ],
)
def test_what_the_module_grants_depends_on_the_table(name, who, rolls):
    grants = {"advantageScope": "attack.all", "advantageTarget": "grants", "effectName": "Wide open"}
    pack, _ = imported(flagged({"effectType": "advantage", **grants}, name=name))
    (step,) = first_row(pack)
    assert (step.get("who"), pack.conditions[step["name"]].advantage) == (who, rolls)


def test_the_modules_penalty_stays_and_a_narrow_disadvantage_is_only_reminded():
    penalty = {"effectType": "penalty", "penaltyType": "ac", "penaltyValue": -2}
    narrow = {"effectType": "disadvantage", "advantageScope": ["attack.rwak", "save.dex"], "aura": 5}
    pack, notices = imported(flagged(penalty, narrow))
    assert first_row(pack) == [{"do": "condition", "name": "ac_minus_2"}]
    assert as_document(pack.conditions["ac_minus_2"])["modifiers"] == {"ac": -2}
    assert pack.conditions["disadvantage"].disadvantage == ["ranged_weapon_attack", "dex_save"]
    assert [notice.partition("row 2: ")[2] for notice in notices] == [
        "Pifia reminds you of its effect on “ranged weapon attack”, but applying it is up to you.",
        "Pifia doesn't know its flag aura, and skipped it.",
    ]


@pytest.mark.parametrize(
    "effect",
    [
        {"effectType": "polymorph"},
        {"effectType": "condition"},
        {"effectType": "condition", "effectCondition": "prone", "duration": "long"},
        {"effectType": "condition", "effectCondition": "\ud800"},
        {"effectType": "damage", "damageFormula": "1d6 + @mod"},
        {"effectType": "damage", "damageFormula": "lots"},
        {"effectType": "save", "saveAbility": "luck", "saveDC": 10},
        {"effectType": "advantage", "advantageScope": "skill.all"},
    ],
)
def test_a_flag_of_the_modules_that_cant_be_kept_is_said_and_costs_only_its_row(effect):
    pack, notices = imported(flagged(effect))
    assert [bool(row.steps) for table in pack.tables.values() for row in table.rows.values()] == [False, True]
    assert ["row 1" in notice and "only has its words" in notice for notice in notices] == [True]


def test_the_modules_tables_share_a_trigger_by_level_and_by_spell_only_if_they_must():
    alone, _ = imported(flagged())
    assert [(t.on, t.is_guarded, t.who) for t in alone.tables.values()] == [
        (["melee-critical"], False, "target")
    ]
    together, _ = imported([flagged(), flagged(name="tier4-melee-crits"), flagged(name="tier4-spell-crits")])
    assert [(table.any_of, table.all_of, table.unless) for table in together.tables.values()] == [
        ([], ["@attacker.level <= 4"], ["weapon.tag.spell"]),
        ([], ["@attacker.level >= 13"], ["weapon.tag.spell"]),
        (["weapon.tag.spell"], ["@attacker.level >= 13"], []),
    ]
