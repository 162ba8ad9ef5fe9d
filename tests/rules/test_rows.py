"""Every built-in row, with its effects spelled out. Ana (30 HP) attacks the orc (40 HP) for 7."""

import pytest

from tests.support.game import ANA, BEA, CLASSIC, ORC, brief

ROLLS = {"damage": 7, "bonus": 4, "turns": 2, "distance": 9, "limb": 3, "part": 2, "check": 5}
FACE = ["orc +maimed ear", "orc observation -3", "orc appearance -3"]
OFF_BALANCE = ["ana +off_balance(1)"]
QUIVER = ["ana quiver broken", "ana ammunition scattered"]
TWICE = ["orc takes 14: 40>26"]
BEHIND = {"id": "imp", "hp": 9, "side": "foes", "x": 4.5, "y": 0.5}


def constitution(value):
    return {"orc": {"attributes": {"constitution": value}}}


ROWS = [
    ("melee-fumble", 2, {}, ["ana takes 27: 30>3", "ana +prone(1)"]),
    ("melee-fumble", 2, {"ana": {"hp": 4}}, ["ana takes 1: 4>3", "ana +prone(1)"]),
    ("melee-fumble", 2, {"ana": {"hp": 3}}, ["ana takes 3: 3>0", "ana death"]),
    ("melee-fumble", 2, {"ana": {"hp": 5, "max_hp": 31}}, ["ana takes 1: 5>4", "ana +prone(1)"]),
    ("melee-fumble", 2, {"ana": {"hp": 4, "max_hp": 31}}, ["ana takes 4: 4>0", "ana death"]),
    ("melee-fumble", 2, {"ana": {"hp": -2}}, ["ana death"]),
    ("melee-fumble", 3, {}, ["ana takes 15: 30>15", "ana +prone(1)"]),
    ("melee-fumble", 3, {"ana": {"hp": 7}}, ["ana takes 3: 7>4", "ana +prone(1)"]),
    ("melee-fumble", 3, {"ana": {"hp": 1}}, ["ana +prone(1)"]),
    ("melee-fumble", 4, {"orc": {"hands_full": False}}, ["ana weapon taken orc", "ana +disarmed"]),
    ("melee-fumble", 4, {"orc": {"hands_full": True}}, OFF_BALANCE),
    ("melee-fumble", 5, {}, ["ana weapon broken", "ana +disarmed"]),
    ("melee-fumble", 5, {"weapon": {"magical": True}}, OFF_BALANCE),
    ("melee-fumble", 6, {}, ["ana +exposed(1)"]),
    ("melee-fumble", 7, {}, OFF_BALANCE),
    ("melee-fumble", 8, {}, ["ana +exposed(1)"]),
    ("melee-fumble", 9, {}, ["ana +cramp"]),
    ("melee-fumble", 10, {}, ["ana +weapon_stuck(2)"]),
    ("melee-fumble", 11, {}, ["ana weapon thrown 9", "ana +disarmed"]),
    ("melee-fumble", 12, {}, []),
    ("ranged-fumble", 2, {}, ["ana takes 27: 30>3"]),
    ("ranged-fumble", 2, {"ana": {"hp": 4}}, ["ana takes 1: 4>3"]),
    ("ranged-fumble", 2, {"ana": {"hp": 3}}, ["ana takes 3: 3>0", "ana death"]),
    ("ranged-fumble", 2, {"ana": {"hp": 1, "max_hp": 1}}, ["ana takes 1: 1>0", "ana death"]),
    ("ranged-fumble", 3, {}, ["ana takes 7: 30>23"]),
    ("ranged-fumble", 3, {"ana": {"hp": 1}}, ["ana takes 7: 1>0"]),
    ("ranged-fumble", 4, {}, ["ana +pinned"]),
    ("ranged-fumble", 5, {}, ["ana weapon broken", "ana +disarmed"]),
    ("ranged-fumble", 5, {"weapon": {"thrown": True}}, QUIVER),
    ("ranged-fumble", 5, {"weapon": {"magical": True}}, QUIVER),
    ("ranged-fumble", 5, {"weapon": {"magical": True, "thrown": True}}, QUIVER),
    ("ranged-fumble", 6, {}, ["ana weapon dropped", "ana +disarmed"]),
    ("ranged-fumble", 7, {}, OFF_BALANCE),
    ("ranged-fumble", 8, {}, ["ana weapon thrown 9", "ana +disarmed"]),
    ("ranged-fumble", 8, {"weapon": {"thrown": True}}, ["ana ammunition thrown 9"]),
    ("ranged-fumble", 9, {}, ["ana +cramp"]),
    ("ranged-fumble", 10, {}, []),
    ("ranged-fumble", 10, {"others": [BEA], "answer": True}, ["bea takes 7: 20>13"]),
    ("ranged-fumble", 10, {"others": [BEA], "answer": False}, []),
    (
        "ranged-fumble",
        10,
        {"others": [BEA, {**BEA, "id": "abe", "y": -1.5}], "answer": True},
        ["abe takes 7: 20>13"],
    ),
    ("ranged-fumble", 11, {}, ["ana +amazed(1)"]),
    ("ranged-fumble", 12, {}, []),
    ("melee-critical", 2, {}, ["orc takes 11: 40>29"]),
    ("melee-critical", 2, {"rolls": {"damage": -3}}, ["orc takes 4: 40>36"]),
    ("melee-critical", 3, {"answer": True}, ["orc takes 7: 40>33", "orc +limb_severed right_leg"]),
    ("melee-critical", 3, {"answer": False}, ["orc takes 7: 40>33", "orc +limb_numb right_leg"]),
    ("melee-critical", 4, {}, ["orc takes 7: 40>33", "ana +sure_hit(1) orc"]),
    ("melee-critical", 5, {}, ["orc takes 7: 40>33", "orc +stunned(2)"]),
    ("melee-critical", 6, {}, TWICE),
    ("melee-critical", 7, {}, TWICE),
    ("melee-critical", 7, {"orc": {"hp": 12}}, ["orc takes 14: 12>0"]),
    ("melee-critical", 7, {"orc": {"hp": -4}}, ["orc takes 14: -4>-4"]),
    ("melee-critical", 7, {"orc": {"hp": None}}, ["orc takes 14"]),
    ("melee-critical", 7, {"rolls": {"damage": 0}}, []),
    ("melee-critical", 8, {}, TWICE),
    ("melee-critical", 9, {}, ["orc takes 20: 40>20"]),
    ("melee-critical", 9, {"orc": {"hp": 13}}, ["orc takes 6: 13>7"]),
    ("melee-critical", 9, {"orc": {"hp": 1}}, []),
    ("melee-critical", 9, {"orc": {"hp": -5}}, []),
    ("melee-critical", 10, constitution(4), [*TWICE, "orc +stunned(2)", *FACE]),
    ("melee-critical", 10, constitution(5), [*TWICE, "orc +stunned(2)"]),
    ("melee-critical", 11, {}, ["orc takes 21: 40>19"]),
    ("melee-critical", 12, {}, ["orc takes 40: 40>0", "orc death"]),
    ("melee-critical", 12, {"orc": {"hp": None}}, ["orc death"]),
    ("ranged-critical", 2, {}, ["orc takes 11: 40>29"]),
    ("ranged-critical", 3, {}, ["orc takes 7: 40>33", "orc +prone(1)"]),
    ("ranged-critical", 4, {}, ["orc takes 7: 40>33", "orc +arrow_lodged right_leg"]),
    ("ranged-critical", 5, {"others": [BEA]}, TWICE),
    ("ranged-critical", 5, {"others": [BEHIND], "answer": True}, [*TWICE, "imp takes 7: 9>2"]),
    ("ranged-critical", 5, {"others": [BEHIND], "answer": False}, TWICE),
    ("ranged-critical", 6, {}, TWICE),
    ("ranged-critical", 7, {}, TWICE),
    ("ranged-critical", 8, {}, TWICE),
    ("ranged-critical", 9, constitution(4), [*TWICE, *FACE]),
    ("ranged-critical", 9, constitution(5), TWICE),
    ("ranged-critical", 10, {}, ["orc takes 20: 40>20"]),
    ("ranged-critical", 10, {"orc": {"hp": 3}}, ["orc takes 1: 3>2"]),
    ("ranged-critical", 10, {"orc": {"hp": 1}}, []),
    ("ranged-critical", 11, {}, ["orc takes 21: 40>19"]),
    ("ranged-critical", 12, {}, ["orc takes 40: 40>0", "orc death"]),
]


@pytest.mark.parametrize("lang", ["es", "en"])
@pytest.mark.parametrize(("table", "row", "given", "effects"), ROWS)
def test_row(game, lang, table, row, given, effects):
    game.lang = lang
    tokens = [ANA | given.get("ana", {}), ORC | given.get("orc", {}), *given.get("others", [])]
    weapon = {"magical": False, "thrown": False} | given.get("weapon", {})
    parts = [game.roll(table, row, tokens, ROLLS | given.get("rolls", {}), weapon=weapon)]
    if "answer" in given:
        parts.append(game.answer(parts[0], given["answer"]))
    assert brief(*parts) == effects
    assert game.world.store.questions() == []
    assert (parts[0].table, parts[0].row) == (table, row)
    assert parts[0].redirected_to == (7 if effects == OFF_BALANCE and row != 7 else None)


def test_the_list_above_covers_all_44_rows():
    built_in = {(table_id, int(key)) for table_id, table in CLASSIC.tables.items() for key in table.rows}
    assert {(table, row) for table, row, *_ in ROWS} == built_in
    assert len(built_in) == 44


@pytest.mark.parametrize(
    ("table", "row", "formulas"),
    [
        ("melee-fumble", 10, {"turns": "1d3"}),
        ("melee-fumble", 11, {"distance": "1d12"}),
        ("ranged-fumble", 8, {"distance": "1d12"}),
        ("melee-critical", 2, {"damage": "1d8+2", "bonus": "1d6"}),
        ("melee-critical", 5, {"damage": "1d8+2", "turns": "1d3"}),
        ("melee-critical", 9, {}),
        ("melee-critical", 10, {"damage": "1d8+2", "turns": "1d6", "check": "2d6", "part": "1d3"}),
        ("ranged-critical", 2, {"damage": "1d8+2", "bonus": "1d6"}),
        ("ranged-critical", 4, {"damage": "1d8+2", "limb": "1d4"}),
    ],
)
def test_every_die_is_reported(game, table, row, formulas):
    game.worlds.die = lambda sides: 2
    frail = ORC | {"attributes": {"constitution": 0}}
    given, *rolled = game.roll(table, row, [ANA, frail], weapon={"damage": "D8 + 2", "thrown": False}).rolls
    assert (given.name, given.formula, given.dice, given.total) == ("table", "2d6", None, row)
    assert {roll.name: roll.formula for roll in rolled} == formulas
    assert [roll.dice for roll in rolled] == [[2] * int(formula[0]) for formula in formulas.values()]


def test_a_roll_gives_the_size_of_each_die_that_it_threw(game):
    hit = game.roll("melee-critical", 7, weapon={"damage": "2d20kh1-d%+3"})
    assert [(roll.name, roll.sides) for roll in hit.rolls] == [("table", None), ("damage", [20, 20, 100])]
