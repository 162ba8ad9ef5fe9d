"""Several fights in one world."""

from pifia.api import Game
from tests.support.game import ANA, ORC, brief, refused


def test_each_order_has_its_own_turn_in_progress_and_its_own_undo(game):
    game.inflict("stunned", 1)
    game.inflict("stunned", 1, "orc")
    cave = game.send("turn", order="cave", active=["ana"])
    assert brief(game.send("turn", order="tower", active=["orc"]), game.turn("bea")) == []
    cave_again = game.send("turn", order="cave", active=[])
    assert brief(cave_again) == ["ana -stunned"]
    assert brief(game.send("turn", order="tower", active=[])) == ["orc -stunned"]

    with refused(409, "resolution"):
        game.undo(cave)
    assert brief(game.undo(cave_again)) == ["ana +stunned(1)"]
    assert game.borne("orc") == []


def test_a_recovery_ends_with_its_own_orders_turn(game):
    game.inflict("cramp")
    game.send("turn", order="cave", active=["ana"], rolls={"recovery": 6})
    assert brief(game.send("turn", order="tower", active=["orc"])) == []
    assert brief(game.send("turn", order="cave", active=[])) == ["ana -cramp"]


def test_the_end_of_one_fight_spares_the_other(game):
    game.inflict("stunned", 2)
    game.inflict("stunned", 2, "orc")
    game.send("turn", order="tower", active=["orc"])
    ending = game.send("end_scene", order="cave", spare=["orc"])
    assert brief(ending) == ["ana -stunned"]
    assert brief(game.send("turn", order="tower", active=[])) == ["orc stunned(1)"]
    assert brief(game.undo(ending)) == ["ana +stunned(2)"]


def test_the_scene_lists_an_orders_standing_turns_and_who_caused_each_condition(tmp_path):
    pack = tmp_path / "house.toml"
    pack.write_text('extends = "classic"\nconditions.stunned.on_expire = [{ do = "damage", amount = 1 }]')
    with Game(pack=pack) as game:
        attack = {"attacker": "ana", "target": "orc", "tokens": [ANA, ORC]}
        game.call("roll", event_id="hit", table="melee-critical", rolls={"table": 5, "damage": 1}, **attack)
        for event_id, order in zip("abcdef", ["cave", "cave", None, "cave", "tower", "cave"], strict=True):
            game.call("turn", event_id=event_id, order=order, active=[event_id])
        game.call("undo", event_id="back", resolution="f")
        cave, unnamed = game.call("scene", order="cave", turns=2), game.call("scene")
    assert (cave.turn, cave.active, cave.turns) == ("d", ["d"], ["b", "d"])
    assert (unnamed.turn, unnamed.turns) == ("c", [])
    assert [(bearer.token, bearer.causes) for bearer in cave.bearers] == [("orc", ["ana"])]
