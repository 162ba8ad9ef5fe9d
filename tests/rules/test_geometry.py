import pytest

from pifia.rules.board import support
from pifia.rules.geometry import Unsure, adjacent, behind, nearest_ally
from pifia_schemas.protocol import SupportQuery
from pifia_schemas.tokens import Token
from tests.support.game import CLASSIC


def at(name, x=None, y=0, side="us", **more):
    return Token(id=name, x=x, y=y, side=side, **more)


def named(found):
    if isinstance(found, Unsure):
        return [token.id for token in found.candidates]
    return found and found.id


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([at("far", 3), at("near", 2), at("foe", 1, side="them")], "near"),
        ([at("9", 0, 2), at("10", 2)], "10"),
        ([at("b", 0.3, 0.4), at("a", 0.5)], "a"),
        ([at("small", 3), at("giant", 4, size=4)], "giant"),
        ([at("dead", 1, hp=0), at("alive", 5, hp=1)], "alive"),
        ([at("foe", 1, side="them"), at("lost foe", side="them")], None),
        ([at("only")], "only"),
        ([at("near", 1), at("stranger", 5, side=None)], "near"),
        ([at("far", 5), at("stranger", 1, side=None)], ["far", "stranger"]),
        ([at("near", 1), at("lost")], ["near", "lost"]),
    ],
)
def test_nearest_ally(others, expected):
    me = at("me", 0)
    assert named(nearest_ally(me, [me, *others])) == expected


def test_another_floor_is_neither_nearest_nor_behind():
    me, foe = at("me", 0, elevation=4), at("foe", 1, side="them", elevation=4)
    below, on_a_table = at("below", 2, elevation=2), at("on a table", 9, elevation=5)
    assert named(nearest_ally(me, [me, below, on_a_table])) == "on a table"
    assert named(nearest_ally(me, [me, below, at("unknown", 5)])) == "unknown"
    assert named(nearest_ally(me, [me, below])) == ["below"]
    assert named(behind(me, foe, [me, foe, below, on_a_table])) == "on a table"


def test_another_floor_gives_no_support(game):
    allies = [at(f"at {height}", 1, elevation=height, attributes={"defensive_armor": 2}) for height in (1, 2)]
    query = SupportQuery(token="me", tokens=[at("me", 0, elevation=0), *allies])
    assert support(CLASSIC, game.world.store, query).supporters == ["at 1"]


def test_an_attacker_with_no_side_leaves_the_ally_open():
    assert named(nearest_ally(at("me", 0, side=None), [at("other", 1)])) == ["other"]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([at("far", 9), at("next", 5), at("between", 1), at("back", -1)], "next"),
        ([at("grazed", 4, 0.5)], "grazed"),
        ([at("missed", 4, 0.51)], None),
        ([at("giant", 4, 1, size=2)], "giant"),
        ([at("level", 2, 0.2)], None),
        ([at("b", 4, 0), at("a", 4, -0.4)], "a"),
        ([at("dead", 3, hp=-1), at("alive", 6)], "alive"),
        ([at("next", 3), at("lost")], ["next", "lost"]),
    ],
)
def test_behind(others, expected):
    me, target = at("me", 0), at("target", 2)
    assert named(behind(me, target, [me, target, *others])) == expected


def test_behind_follows_a_diagonal_and_needs_a_line():
    others = [at("in line", 3, 3), at("beside", 3, 2)]
    assert named(behind(at("me", 0), at("target", 1, 1), others)) == "in line"
    assert named(behind(at("me", 1, 1), at("target", 1, 1), others)) is None
    assert named(behind(at("me"), at("target", 1, 1), others)) == ["in line", "beside"]


@pytest.mark.parametrize(
    ("place", "size", "expected"),
    [(1 + 1j, 1, True), (1.01, 1, True), (1.02, 1, False), (1.5 + 0.5j, 2, True), (0.5 + 0.866j, 1, True)],
)
def test_adjacent(place, size, expected):
    assert adjacent(0, 1, place, size) is expected
