"""HP and death end as if the undone event had never landed, and later hits keep their amounts."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.game import ANA, ORC, Game, brief

PACK = """[tables.t]
name = "T"
who = "target"
roll = "1d3"
rows.1 = { text = "", steps = [{ do = "damage" }] }
rows.2 = { text = "", steps = [{ do = "kill" }] }
rows.3 = { text = "", steps = [{ do = "heal", amount = "@damage" }] }
"""


class Goblin:
    """A tabletop that applies whatever it is told."""

    def __init__(self, game, hp=22):
        self.game, self.hp, self.dead = game, hp, False
        game.use(PACK)

    def apply(self, resolution):
        for effect in resolution.effects:
            self.hp += effect.delta if effect.kind == "hp" else 0
            self.dead = {"death": True, "revive": False}.get(effect.kind, self.dead)
        return resolution

    def play(self, move):
        """Damage, healing as a negative number, or "kill"."""
        row, damage = (2, 0) if move == "kill" else (1, move) if move > 0 else (3, -move)
        return self.apply(
            self.game.roll("t", row, [ANA, ORC | {"hp": self.hp, "max_hp": 22}], {"damage": damage})
        )

    def undo(self, resolution):
        self.apply(self.game.undo(resolution))
        return self.hp, self.dead


@pytest.mark.parametrize(
    ("moves", "order", "states"),
    [
        ([18, 21], [0, 1], [(1, False), (22, False)]),
        ([18, 21], [1, 0], [(4, False), (22, False)]),
        ([10, "kill"], [0, 1], [(0, True), (22, False)]),
        (["kill", "kill"], [0, 1], [(0, True), (22, False)]),
        (["kill", "kill"], [1, 0], [(0, True), (22, False)]),
        (["kill", 5], [0, 1], [(17, False), (22, False)]),
        ([10, -15], [0, 1], [(22, False), (22, False)]),
        ([12, -8, -8], [1, 2], [(18, False), (10, False)]),
        ([20, -10, 8], [1], [(0, False)]),
    ],
)
def test_examples(game, moves, order, states):
    goblin = Goblin(game)
    played = [goblin.play(move) for move in moves]
    assert [goblin.undo(played[index]) for index in order] == states


def test_a_token_over_its_maximum_gets_it_all_back(game):
    goblin = Goblin(game, hp=30)
    first, _ = goblin.play(5), goblin.play(4)
    assert goblin.undo(first) == (26, False)


def test_a_later_hit_counts_for_what_the_tabletop_made_of_it(game):
    goblin = Goblin(game)
    first = goblin.play(12)
    game.ack(game.roll("t", 1, [ANA, ORC | {"hp": 10}], {"damage": 16}), orc=-8)
    assert brief(game.undo(first)) == ["orc takes -12"]


def test_the_last_revival_names_the_first_death(game):
    goblin = Goblin(game)
    first, second = goblin.play("kill"), goblin.play("kill")
    game.undo(first)
    assert [ref.resolution for ref in game.undo(second).effects[-1].reverses] == [first.id, second.id]


@given(st.lists(st.tuples(st.integers(1, 25) | st.just("kill") | st.none(), st.integers(0, 9)), max_size=9))
def test_any_order_leaves_what_the_standing_hits_alone_would(moves):
    with closing(Game()) as game:
        goblin, standing = Goblin(game), []
        for move, which in moves:
            if move is not None:
                standing.append((move, goblin.play(move)))
            elif standing:
                goblin.undo(standing.pop(which % len(standing))[1])
            killed = any(move == "kill" for move, _ in standing)
            left = 0 if killed else max(0, 22 - sum(move for move, _ in standing))
            assert (goblin.hp, goblin.dead) == (left, killed)


def test_going_back_over_a_fumble_does_not_cancel_the_lost_turn(game):
    game.turn("orc")
    own = game.turn("ana")
    game.roll("melee-fumble", 7)
    game.undo(own)
    for token in ("ana", "orc", "ana"):
        game.turn(token)
        assert game.borne("ana") == [("off_balance", 1)]
    assert brief(game.turn("orc")) == ["ana -off_balance"]


def test_going_back_from_a_turn_that_was_started_too_soon_costs_its_owner_nothing(game):
    game.turn("ana")
    too_soon = game.turn("orc")
    game.roll("melee-critical", 5, rolls={"damage": 0, "turns": 1})
    game.undo(too_soon)
    game.turn("orc")
    assert brief(game.turn("ana")) == ["orc -stunned"]


def test_temporary_hit_points_leave_room_for_healing_and_its_undo(game):
    game.use(PACK)
    shielded = ORC | {"hp": 23, "temp_hp": 5, "max_hp": 22}
    healing = game.roll("t", 3, [ANA, shielded], {"damage": 9})
    assert [event.effects[0].delta for event in (healing, game.undo(healing))] == [4, -4]


def test_temporary_hit_points_leave_room_for_healing_by_hand_too(game):
    shielded = ORC | {"hp": 23, "temp_hp": 5, "max_hp": 22}
    healing = game.send("hp", targets=["orc"], healing="9", tokens=[shielded])
    assert [event.effects[0].delta for event in (healing, game.undo(healing))] == [4, -4]
