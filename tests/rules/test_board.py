import pytest

from pifia.rules import board
from pifia_schemas.protocol import AimQuery, MovementQuery, SupportQuery
from tests.support.game import ANA, CLASSIC, refused, without


@pytest.mark.parametrize(
    ("agilities", "expected"),
    [
        ((-1, 0), (3, 1, True)),
        ((1, 3), (3, 1, False)),
        ((4, 7), (4, 2, False)),
        ((8, 11), (5, 2, False)),
        ((12, 15), (6, 3, False)),
        ((16, 99), (6, 3, True)),
    ],
)
def test_movement(agilities, expected):
    for agility in agilities:
        assert (
            tuple(board.movement(CLASSIC, MovementQuery(agility=agility)).model_dump().values()) == expected
        )


@pytest.mark.parametrize(("distance", "aim"), [(1, 13), (3, 13), (4, 7), (10, 7), (11, 10), (500, 10)])
def test_aim(distance, aim):
    assert board.aim(CLASSIC, AimQuery(aim=10, distance=distance, target_agility=7)).aim == aim


def test_aim_needs_agility_only_up_close():
    assert board.aim(CLASSIC, AimQuery(aim=10, distance=4)).aim == 7
    with refused(-32602, "target_agility"):
        board.aim(CLASSIC, AimQuery(aim=10, distance=3))


def ally(name, armour, **more):
    return ANA | {"id": name, "x": 1.5, "attributes": {"defensive_armor": armour}} | more


def support(game, *allies, me=ANA):
    query = SupportQuery.model_validate({"token": "ana", "tokens": [me, *allies]})
    result = board.support(game.worlds.pack, game.world.store, query)
    return result.bonus, result.supporters


def test_support_is_the_best_of_the_adjacent_living_allies_that_can_act(game):
    game.inflict("stunned", 1, "dazed")
    game.inflict("cramp", token="b")
    useless = [
        ally("far", 9, x=2.5),
        ally("foe", 9, side="foes"),
        ally("dead", 9, hp=0),
        ally("dazed", 9),
        ally("lost", 9, x=None),
        ally("bare", 9, attributes={}),
    ]
    assert support(game, ally("a", 2), ally("b", 3), *useless) == (3, ["a", "b"])
    game.use("board.support.adds_up = true")
    assert support(game, ally("a", 2), ally("b", 3), *useless) == (5, ["a", "b"])


def test_nobody_supports_a_token_that_is_exposed_or_has_no_side(game):
    assert support(game, ally("a", 2, side=None), me=without(ANA, "side")) == (0, [])
    game.inflict("exposed", 1)
    assert support(game, ally("a", 2)) == (0, [])
