import pytest

from tests.support.game import ANA, ORC, refused


def attack(game, **params):
    return game.send("roll", **{"attacker": "ana", "target": "orc", "tokens": [ANA, ORC], **params})


@pytest.mark.parametrize(
    ("formula", "natural", "table"),
    [
        ("1d20+5", 20, "melee-critical"),
        ("1d20+5", 19, None),
        ("1d20+5", 1, "melee-fumble"),
        ("2d6", 12, "melee-critical"),
        ("2d6", 6, None),
        ("2d6", 2, "melee-fumble"),
        ("2d20kh1", 20, "melee-critical"),
        ("2d20kl", 1, "melee-fumble"),
        ("d%", 100, "melee-critical"),
    ],
)
def test_only_the_ends_of_the_kept_dice_trigger(game, formula, natural, table):
    assert attack(game, attack="melee", attack_roll={"formula": formula, "natural": natural}).table == table


def test_a_pack_can_widen_and_swap_the_ends(game):
    game.use('settings.critical = { end = "low", width = 5 }\nsettings.fumble.end = "high"')
    tables = [
        attack(game, attack="ranged", attack_roll={"formula": "d100", "natural": n}).table
        for n in (5, 6, 100)
    ]
    assert tables == ["ranged-critical", None, "ranged-fumble"]


@pytest.mark.parametrize(
    ("params", "code", "field"),
    [
        ({"attack": "melee", "outcome": "critical", "target": None}, -32602, "target"),
        ({"table": "ranged-critical", "target": None}, -32602, "target"),
        ({"table": "melee-critical", "target": "ghost"}, -32602, "target"),
        ({"table": "melee-critical", "attack": "melee"}, -32602, "attack"),
        ({"table": "melee-critical", "attack": "melee", "outcome": "fumble"}, -32602, "table"),
        ({"outcome": "fumble"}, -32602, "attack"),
        ({"attack": "melee"}, -32602, "outcome"),
        (
            {"attack": "melee", "attack_roll": {"formula": "1d20", "natural": 21}},
            -32602,
            "attack_roll.natural",
        ),
        ({"attack": "melee", "attack_roll": {"formula": "7", "natural": 0}}, -32602, "attack_roll.formula"),
        ({"table": "spell-fumble"}, 404, "table"),
        ({"table": "melee-critical", "rolls": {"table": 13}}, -32602, "rolls.table"),
        ({"table": "melee-critical", "rolls": {"table": 5, "turns": 4}}, -32602, "rolls.turns"),
        ({"table": "melee-critical", "rolls": {"table": 10, "check": 1}}, -32602, "rolls.check"),
    ],
)
def test_a_bad_roll_is_refused_and_leaves_nothing(game, params, code, field):
    with refused(code, field):
        attack(game, **params)
    assert game.world.store.last_seq() == 0


def test_a_roll_that_the_row_never_uses_is_ignored(game):
    resolution = game.roll("melee-fumble", 7, rolls={"turns": 99, "damage": 3, "luck": 1})
    assert [roll.name for roll in resolution.rolls] == ["table"]


def test_an_attack_by_a_token_that_cannot_attack_is_resolved_with_a_warning(game):
    game.inflict("cramp")
    resolution = game.roll("melee-critical", 7, rolls={"damage": 1})
    assert resolution.effects[0].amount == 2
    assert resolution.warnings == ["Ana should not be able to attack: Cramp."]


def test_a_row_that_was_drawn_elsewhere_is_played_as_it_is(game):
    game.use('tables.melee-fumble.add = "1d4 + @attacker.luck"')
    drawn = attack(game, table="melee-fumble", row=9)
    assert (drawn.row, drawn.rolls, drawn.questions, game.borne("ana")) == (9, [], [], [("cramp", None)])
