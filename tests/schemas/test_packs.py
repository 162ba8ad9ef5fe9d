import re
import tomllib

import pytest

from pifia.store.pack_writing import edited
from pifia_schemas.pack import PackError, load_pack
from pifia_schemas.pack.loading import merge
from tests.support.game import ANA, BEA, ORC, brief, house_rules
from tests.support.wire import Wire, critical, schema

ROW = "tables.melee-critical.rows.10"


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        (
            f'{ROW}.steps = [{{ do = "damge" }}]',
            "table melee-critical, row 10, step 1: “damge” can't go here. Did you mean “damage”?",
        ),
        (
            f'{ROW}.steps = [{{ do = "kill" }}, {{ do = "damage", tims = 2 }}]',
            "row 10, step 2, tims: This name is unknown. Did you mean “times”?",
        ),
        (
            f'{ROW}.steps = [{{ do = "condition", name = "stuned" }}]',
            "step 1, name: There is no condition “stuned”. Did you mean “stunned”?",
        ),
        (f'{ROW}.steps = [{{ do = "kill", if = ["weapon.magic"] }}]', "Did you mean “weapon.magical”?"),
        (f'{ROW}.steps = [{{ do = "kill", if = ["target.tags.boss"] }}]', "Did you mean “target.tag.boss”?"),
        (
            f'{ROW}.steps = [{{ do = "kill", who = "taget" }}]',
            "step 1, who: “taget” can't go here. Did you mean “target”?",
        ),
        (f'{ROW}.steps = [{{ do = "damage", plus = "1d" }}]', "plus: “1d” is not a dice formula"),
        (f"{ROW}.check = false", "check_failed needs the row to have a check."),
        (f"{ROW}.see.row = 10", "leads back to this row"),
        (f"{ROW}.see.row = 13", "No row covers 13."),
        ('tables.melee-critical.rows.8-6.text = ""', "row 8-6: “8-6” is not a total"),
        ('tables.con = { name = "", roll = "d2", rows.1.text = "" }', "The name “con” is taken."),
        (
            'conditions.prone.blocks = ["mov"]',
            "condition prone, blocks.1: “mov” can't go here. Did you mean “move”?",
        ),
        ("conditions.busy = false", "action use_belt_item, then: There is no condition “busy”."),
        ("setings.check = 1", "Did you mean “settings”?"),
        ("format = 2", "written for a newer Pifia"),
        ('\nname = "unclosed', 'line 3: “name = "unclosed” is not valid TOML.'),
        (
            'extends = "classic"',
            'line 2: “extends = "classic"” sets something that the file has already set.',
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(toml, complaint):
    with pytest.raises(PackError, match=f"(?s)^house.toml has .*{re.escape(complaint)}"):
        house_rules(toml)


def test_check_lists_mistakes_of_both_kinds_and_blames_the_file_that_made_them(pifia, tmp_path):
    steps = '[{ do = "kil" }, { do = "condition", name = "pron" }]'
    (tmp_path / "base.toml").write_text(f'extends = "classic"\n{ROW}.steps = {steps}', "utf-16")
    (tmp_path / "mine.toml").write_text('extends = "base.toml"')
    outcome = pifia("check", "mine.toml", "--lang", "es")
    assert outcome.status == 1
    assert re.findall(r"^base.toml tiene 2|paso \d|«\w+»\?", outcome.err) == [
        *("base.toml tiene 2", "paso 1", "«kill»?", "paso 2", "«prone»?")
    ]


def test_packs_that_extend_each_other_are_refused(pifia, tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"')
    (tmp_path / "b.toml").write_text('extends = "./a.toml"')
    assert "extend each other without end" in pifia("check", "a.toml").err


def test_false_removes_a_plain_value_but_not_where_it_is_a_value_itself():
    base = {"stacks": "add", "grave": True, "modifiers": {"ac": -1, "attack": 0}}
    changes = {"stacks": False, "grave": False, "modifiers": {"attack": False}}
    assert merge(base, changes) == {"stacks": False, "grave": False, "modifiers": {"ac": -1}}


def test_check_warns_of_gaps_without_failing(pifia, tmp_path):
    (tmp_path / "gap.toml").write_text(f'extends = "classic"\n{ROW} = false')
    outcome = pifia("check", "gap.toml")
    assert (outcome.status, outcome.err) == (
        0,
        "table melee-critical: No row covers 10. Rolling that does nothing.\n",
    )


@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_starter_works_with_every_example_switched_on(pifia, tmp_path, lang):
    assert pifia("new", "--lang", lang).status == 0
    assert "--force" in pifia("new").err
    starter = tmp_path / "house-rules.toml"
    text = re.sub(r"(?m)^# (?=\[|[\w.-]+ = )", "", starter.read_text("utf-8"))
    assert (tmp_path / text.split()[1]).exists()
    schema("pack").validate(tomllib.loads(text))
    starter.write_text(text, "utf-8")
    assert (len(load_pack(starter).tables), load_pack(starter).settings.check) == (5, "1d20")


def test_an_edit_keeps_the_gms_comments():
    text = '# Ours\nextends = "classic"\n\n[settings]\ncheck = "2d6" # for now\n'
    changes = {"settings": {"check": "1d20"}, "tables": {"old": None}}
    assert edited(text, changes, {"tables": {"old": {}}}).startswith(text.replace("2d6", "1d20"))
    assert tomllib.loads(edited(text, changes, {"tables": {"old": {}}}))["tables"] == {"old": False}


async def test_the_bridge_picks_up_a_saved_pack_and_keeps_the_last_good_one(process, tmp_path):
    base, mine = tmp_path / "base.toml", tmp_path / "mine.toml"
    base.write_text('extends = "classic"')
    mine.write_text('extends = "base.toml"')
    async with Wire(process.start("--pack", mine).port) as wire:
        client, amounts = await wire.client(watch=True), []
        for number, times in enumerate(["10", '"broken"', "100"]):
            base.write_text(f'extends = "classic"\n{ROW}.steps = [{{ do = "damage", times = {times} }}]')
            amounts.append((await client.call("roll", **critical(str(number), 10)))["effects"][0]["amount"])
    assert amounts == [50, 50, 500]
    assert [message["method"] for message in client.notifications] == ["pack"] * 3
    assert "step 1, times" in process.read_until("row 10")


@pytest.mark.parametrize(
    ("table", "row", "effects"),
    [
        ("critical", 30, []),
        ("critical", 31, ["orc takes 4: 40>36"]),
        ("critical", 99, ["orc takes 4: 40>36", "orc +stunned(1)"]),
        ("critical", 100, ["orc takes 40: 40>0", "orc death"]),
        ("fumble", 100, ["ana weapon thrown 2", "ana +disarmed"]),
    ],
)
def test_the_d20_pack_plays(game, table, row, effects):
    game.worlds.pack = load_pack("d20")
    tokens = [ANA, BEA, ORC | {"attributes": {"con_save": 2}}]
    resolution = game.roll(
        table, row, tokens, {"bonus": 4, "check": 12, "distance": 2}, weapon={"magical": True}
    )
    assert brief(resolution) == effects
    assert not any(effect.ordinary for effect in resolution.effects if effect.kind == "hp" and row < 100)


@pytest.mark.parametrize(
    "command", [["tables"], ["odds"], ["board", "rules"], ["check"], ["export", "foundry"]]
)
def test_every_command_works_for_the_d20_pack(pifia, command):
    outcome = pifia(*command, "--pack", "d20")
    assert (outcome.status, outcome.err, bool(outcome.out)) == (0, "", True)
