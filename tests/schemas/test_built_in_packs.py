"""The packs that come with Pifia, besides the classic one."""

from pathlib import Path

import pytest

from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import Layers, built_in
from tests.support.game import ANA, ORC, brief

D20 = load_pack("d20")
STANDARD = [
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
]
FIRST_CONDITIONS = ["prone", "blinded", "frightened", "restrained", "stunned", "disarmed"]
FIRST_ACTIONS = ["stand_up", "pick_up_weapon"]
"""Those of release 0.1, which are all that a pack written for it can know of."""


def on_d20(toml):
    return Layers(Path("mine.toml")).load(f'extends = "d20"\n{toml}')


def test_d20_has_the_standard_conditions_and_attributes():
    assert [D20.conditions[name].status for name in STANDARD] == STANDARD
    saves = [f"{ability}_save" for ability in ("str", "dex", "con", "int", "wis", "cha")]
    assert D20.settings.attributes == [*saves, "ac", "attack", "level"]
    assert {*D20.settings.attributes, *D20.settings.damage_types} <= D20.labels.keys()


def test_bleeding_adds_up_and_hurts_each_turn_until_it_is_bound(game):
    game.worlds.pack = D20
    for value in (1, 2):
        game.act("inflict", "orc", condition="bleeding", value=value)
    (effect,) = game.send("turn", active=["orc"], tokens=[ORC]).effects
    assert [(part.amount, part.type) for part in effect.parts] == [(3, "bleed")]
    assert brief(game.act("bind_wound", "orc")) == ["orc -bleeding"]


def test_a_terse_condition_gives_its_disadvantage_and_only_the_reference_says_so(game, pifia):
    game.worlds.pack = D20
    game.inflict("prone")
    assert game.state("ana").disadvantage == ["attack"]
    assert "disadvantage" not in game.turn("ana").text
    assert "With disadvantage: attack. Standing" in pifia("board", "rules", "--pack", "d20").out


@pytest.mark.parametrize("name", [name for name in D20.conditions if name not in FIRST_CONDITIONS])
def test_a_gms_own_condition_takes_nothing_from_one_that_d20_has_gained(name):
    condition = on_d20(f'conditions.{name} = {{ name = {{ en = "Mine" }} }}').conditions[name]
    assert condition.model_dump(exclude_defaults=True) == {"name": {"en": "Mine"}}


@pytest.mark.parametrize("name", [name for name in D20.actions if name not in FIRST_ACTIONS])
def test_a_gms_own_action_takes_nothing_from_one_that_d20_has_gained(name):
    action = on_d20(f'actions.{name} = {{ name = "Mine", kind = "sprint", attribute = "grit" }}').actions[
        name
    ]
    assert (action.kind, action.needs) == ("sprint", ["act"])


def test_a_change_that_gives_no_name_keeps_the_rest():
    poisoned = on_d20('conditions.poisoned.blocks = ["act"]').conditions["poisoned"]
    assert (poisoned.blocks, poisoned.status) == (["act"], "poisoned")


@pytest.mark.parametrize(
    "removal", ["conditions = false", "\n".join(f"conditions.{name} = false" for name in FIRST_CONDITIONS)]
)
def test_a_pack_may_remove_all_that_it_knew_d20_to_have(removal):
    actions = "\n".join(f"actions.{name} = false" for name in FIRST_ACTIONS)
    pack = on_d20(f"keep_tables = false\n{actions}\n{removal}")
    assert pack.conditions.keys().isdisjoint(FIRST_CONDITIONS)


def test_a_wound_is_rolled_at_0_hp_and_heals_with_time(game):
    game.worlds.pack = load_pack("wounds")
    fallen = game.send("roll", trigger="down", attacker="ana", tokens=[ANA], rolls={"table": 34, "time": 2})
    assert (brief(fallen), game.state("ana").modifiers) == (["ana +lame"], {"agility": -2})
    game.send("pass_time", seconds=2 * 86_400)
    assert game.state("ana").modifiers == {}


@pytest.mark.parametrize(
    ("check", "effects"), [(5, []), (4, ["ana -dying", "ana takes 30: 30>0", "ana death"])]
)
def test_the_dying_die_unless_somebody_stabilises_them(game, check, effects):
    game.worlds.pack = load_pack("wounds")
    game.roll("wounds", 64, target="ana", rolls={"turns": 1})
    medic = ORC | {"attributes": {"medicine": 2}}
    game.act("stabilise", "orc", target="ana", tokens=[ANA, medic], rolls={"check": check})
    game.turn("ana")
    assert brief(game.send("turn", active=[], tokens=[ANA])) == effects


@pytest.mark.parametrize(
    ("natural", "table"), [(44, "location"), (45, None), (55, "fumble"), (56, None), (100, "fumble")]
)
def test_percentile_doubles_are_criticals_under_the_skill_and_fumbles_over_it(game, natural, table):
    game.worlds.pack = load_pack("percentile")
    attack = {"attack": "melee", "attack_roll": {"formula": "1d100", "natural": natural}}
    assert game.roll(None, 1, [ANA | {"attributes": {"skill": 50}}, ORC], **attack).table == table


@pytest.mark.parametrize(
    ("location", "rolls", "effects"),
    [
        (5, {"table_2": 10, "check": 25, "turns": 2}, ["orc +stunned(2)"]),
        (5, {"table_2": 10, "check": 26}, ["orc takes 40: 40>0", "orc death"]),
        (50, {"table_2": 6, "amount": 7}, ["orc takes 7: 40>33", "orc +bleeding"]),
    ],
)
def test_a_percentile_critical_finds_a_location_and_then_its_wound(game, location, rolls, effects):
    game.worlds.pack = load_pack("percentile")
    orc = ORC | {"attributes": {"endurance": 45, "armour": 3}}
    assert brief(game.roll("location", location, [ANA, orc], rolls)) == effects


@pytest.mark.parametrize("name", built_in())
@pytest.mark.parametrize(
    "command", ["tables", "odds", "board rules", "check", "export foundry", "export roll20"]
)
def test_every_command_works_with_no_warning(pifia, name, command):
    outcome = pifia(*command.split(), "--pack", name)
    assert (outcome.status, outcome.err, bool(outcome.out)) == (0, "", True)


@pytest.mark.parametrize("name", built_in())
def test_tables_can_be_imported_like_any_of_them(pifia, tmp_path, name):
    (tmp_path / "mine.md").write_text("# Criticals\n|d100|Result|\n|-|-|\n|1-10|Head|\n|11-100|Elsewhere|\n")
    assert pifia("import", "mine.md", "--like", name, "--out", "mine.toml").status == 0
    if name == "percentile":
        rolled = pifia("roll", "location", "--pack", "mine.toml", "--row", 3, "--rolled", "table_2=1")
        assert "Bleeding 1" in rolled.out
