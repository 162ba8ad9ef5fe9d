"""Typed damage, healing, and numbers that go wrong."""

import pytest

from pifia.rules.running.rolls import totals_by_name
from tests.support.game import ANA, ORC, asked, brief, do, without

FLAMING = {"damage": "1d8+3[slashing]+1d6[fire]"}


def parts(resolution):
    (effect,) = resolution.effects
    assert sum(part.amount for part in effect.parts) == effect.amount
    return [(part.amount, part.type) for part in effect.parts]


@pytest.mark.parametrize(
    ("step", "multiply", "expected"),
    [
        (do("damage"), "all", [(8, "slashing"), (2, "fire")]),
        (do("damage", times=3), "all", [(24, "slashing"), (6, "fire")]),
        (do("damage", times=3), "dice", [(18, "slashing"), (6, "fire")]),
        (do("damage", times=2, plus=1), "all", [(17, "slashing"), (4, "fire")]),
        (do("damage", times=2, type="cold"), "all", [(20, "cold")]),
        (do("damage", amount="@damage * 2"), "dice", [(16, "slashing"), (4, "fire")]),
        (do("damage", amount="@damage / 2"), "all", [(4, "slashing"), (1, "fire")]),
        (do("damage", amount="@damage + 3"), "all", [(11, "slashing"), (2, "fire")]),
        (do("damage", amount="@weapon.max + @weapon.faces"), "all", [(25, "slashing")]),
        (do("halve"), "all", [(20, None)]),
        (do("drop_to", percent_of_max=25), "all", [(30, None)]),
    ],
)
def test_each_type_of_a_hit_is_its_own_part(game, step, multiply, expected):
    game.use_rows([step], settings={"multiply": multiply})
    game.load_dice(5, 2)
    assert parts(game.roll("t", 1, weapon=FLAMING)) == expected


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ({"damage": 10, "damage_part_2": 6}, [(8, "slashing"), (12, "fire")]),
        ({"damage": 17}, [(22, "slashing"), (12, "fire")]),
        ({"damage": 5}, [(8, "slashing"), (2, "fire")]),
        ({"damage": 34}, [(44, "slashing"), (24, "fire")]),
    ],
)
def test_a_total_from_real_dice_is_shared_out_among_the_types(game, rolls, expected):
    game.use_rows([do("damage", times=2)])
    assert parts(game.roll("t", 1, rolls=rolls, weapon=FLAMING)) == expected


def test_the_hit_is_thrown_once_and_the_weapons_dice_afresh(game):
    game.use_rows([do("damage", amount="@damage + @weapon.dice")] * 2)
    game.load_dice(1, 2, 3)
    hit = game.roll("t", 1, weapon={"damage": "1d8+3"})
    assert totals_by_name(hit.rolls) == {"table": 1, "damage": 4, "amount": 6, "amount_2": 7}


def test_damage_is_never_below_zero(game):
    game.use_rows([do("damage", amount="2 - @self.hp"), do("damage", amount=3)])
    assert brief(game.roll("t", 1)) == ["orc takes 3: 40>37"]


@pytest.mark.parametrize(
    ("hp", "steps", "change", "expected"),
    [
        (35, [do("heal", amount=9)], "-5: 35>40", [(-5, None)]),
        (-4, [do("heal", amount=9)], "-9: -4>5", [(-9, None)]),
        (
            40,
            [do("damage", amount=7, type="fire"), do("heal", amount=9)],
            "0: 40>40",
            [(7, "fire"), (-7, None)],
        ),
        (
            38,
            [do("heal", amount=9), do("damage", amount=7, type="fire")],
            "5: 38>33",
            [(7, "fire"), (-2, None)],
        ),
        (
            5,
            [do("damage", amount=20, type="fire"), do("heal", amount=3)],
            "2: 5>3",
            [(5, "fire"), (-3, None)],
        ),
    ],
)
def test_healing_and_damage_are_one_net_change(game, hp, steps, change, expected):
    game.use_rows(steps)
    hit = game.roll("t", 1, [ANA, ORC | {"hp": hp}])
    assert (brief(hit), parts(hit)) == ([f"orc takes {change}"], expected)


def test_nothing_heals_the_full_or_the_dead(game):
    game.use_rows([do("heal", amount=9)], [do("kill"), do("heal", amount=9)])
    assert brief(game.roll("t", 1)) == []
    assert brief(game.roll("t", 2)) == ["orc takes 40: 40>0", "orc death"]


def test_healing_asks_for_the_maximum_and_stops_at_it_as_modified(game):
    game.use_rows([do("heal", amount=30)], conditions={"drained": {"modifiers": {"max_hp": -10}}})
    game.inflict("drained", token="orc")
    healing = game.roll("t", 1, [ANA, without(ORC, "max_hp") | {"hp": 20}])
    assert asked(healing) == [("max_hp", "orc")]
    assert brief(game.answer(healing, 40), game.undo(healing)) == ["orc takes -10: 20>30", "orc takes 10"]


# Numbers that go wrong

ZERO = "(@self.hp - 40)"
HUGE = "1000000 * 1000000 * 1000000"


@pytest.mark.parametrize(
    "step",
    [
        do("damage", amount=f"6 / {ZERO}"),
        do("damage", amount="(@self.hp * 100)d6"),
        do("kill", if_=[f"6 % {ZERO} > 1"]),
        do("kill", unless=[f"6 % {ZERO} > 1"]),
        do("check", at_least=f"1 / {ZERO}", passed=[do("kill")], failed=[do("kill")]),
        do("condition", name="odd"),
    ],
)
def test_a_step_that_cannot_be_worked_out_is_left_out_with_a_warning(game, step):
    conditions = {"odd": {"modifiers": {"ac": f"@value / {ZERO}"}}}
    game.use_rows([step, do("item", name="axe", change="dropped")], conditions=conditions)
    hit = game.roll("t", 1)
    assert (brief(hit), len(hit.warnings)) == (["orc axe dropped"], 1)


def test_an_entry_that_divides_by_zero_does_not_overtake_a_question(game):
    game.use_rows([do("damage", amount=1, if_=["weapon.magical", f"6 / {ZERO} > 1"])])
    assert brief(game.answer(game.roll("t", 1), True)) == ["orc takes 1: 40>39"]


def test_a_huge_result_can_be_acked_and_played_again(game):
    game.use_rows([do("damage", amount=f"1d6 * {HUGE}"), do("damage", times=HUGE)])
    game.join()
    event = {"tokens": [ANA, without(ORC, "hp")], "weapon": {"damage": "1d2 * 1000 * 50000"}}
    hit = game.roll("t", 1, **event)
    rolls = totals_by_name(hit.rolls)
    assert (rolls, brief(hit)) == ({"table": 1, "amount": 10**6, "damage": 10**6}, ["orc takes 1000000"])
    game.ack(hit, orc=hit.effects[0].delta)
    assert brief(game.roll("t", 1, rolls=rolls, **event)) == brief(hit)


def test_a_huge_condition_can_be_stored(game):
    modifiers = {"ac": "-@value * @value", "luck": HUGE, "wits": "@value + @self.luck"}
    step = do("condition", name="vast", value=HUGE, turns=HUGE, time=f"{HUGE} weeks")
    game.use_rows([step, step], conditions={"vast": {"stacks": "add", "modifiers": modifiers}})
    game.roll("t", 1, [ANA, ORC | {"attributes": {"luck": 5}}])
    (vast,) = game.state("orc").conditions
    assert (vast.value, vast.turns, vast.seconds) == (10**6, 10**6, 604_800 * 10**6)
    assert vast.modifiers == {"ac": -(10**6), "luck": 10**6, "wits": 10**6}
