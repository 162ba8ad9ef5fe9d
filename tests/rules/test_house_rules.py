"""Each ruling that a pack can change, changed in a few lines."""

import pytest

from tests.support.game import ANA, ORC, asked, brief, refused

ROLLS = {"damage": 7, "turns": 1, "limb": 1, "part": 1}


@pytest.mark.parametrize(
    ("toml", "row", "effects"),
    [
        ("settings.implied_damage = false", 5, ["orc +stunned(1)"]),
        ('settings.multiply = "dice"', 11, ["orc takes 17: 12>0"]),
        ('settings.half.of = "max"', 9, ["orc takes 20: 12>0"]),
        ("settings.half.at_least_damage = true", 9, ["orc takes 7: 12>5"]),
        ('settings.check = "10"', 10, ["orc takes 14: 12>0", "orc +stunned(1)"]),
        (
            'questions.severed.chance = { roll = "1d1", at_least = 1 }',
            3,
            ["orc takes 7: 12>5", "orc +limb_severed right_arm"],
        ),
        (
            'tables.melee-critical.rows.12.see = { row = 11, if = ["target.tag.boss"] }',
            12,
            ["orc takes 21: 12>0"],
        ),
        (
            'tables.melee-critical.rows.12.see = { row = 11, if = ["attacker.tag.boss"] }',
            12,
            ["orc takes 12: 12>0", "orc death"],
        ),
        ('tables.melee-critical.rows.12.steps = [{ do = "kill", unless = ["tag.boss"] }]', 12, []),
        ("tables.melee-critical.rows.12 = false", 12, []),
        (
            'tables.melee-critical.rows.7_2 = {text = "", steps = [{do = "damage", times = 0, plus = 1}]}',
            7,
            ["orc takes 15: 12>0"],
        ),
        (
            'tables.melee-critical.rows.7.steps = [{ do = "attribute", name = "luck", add = 1 }]',
            7,
            ["orc luck +1"],
        ),
    ],
)
def test_a_house_rule_changes_the_effects(game, toml, row, effects):
    game.use(toml)
    boss = ORC | {"hp": 12, "tags": ["Boss"], "attributes": {"constitution": 0}}
    resolution = game.roll("melee-critical", row, [ANA, boss], ROLLS, weapon={"damage": "1d8+2"})
    assert (brief(resolution), resolution.questions) == (effects, [])


def test_multiplying_only_dice_asks_for_the_modifier_when_there_is_no_formula(game):
    game.use('settings.multiply = "dice"')
    first = game.roll("melee-critical", 7, rolls=ROLLS)
    assert asked(first) == [("damage_modifier", "ana")]
    assert brief(game.answer(first, 3)) == ["orc takes 11: 40>29"]


def test_the_gm_can_pick_the_limb(game):
    game.use('lists.limb.picked_by = "gm"')
    first = game.roll("ranged-critical", 4, rolls={"damage": 0})
    assert (first.questions[0].type, first.questions[0].labels[1]) == ("choice", "left arm")
    assert brief(game.answer(first, "left_arm")) == ["orc +arrow_lodged left_arm"]


def test_lost_turns_ties_and_running_on_can_change(game):
    game.use("""
        conditions.off_balance.blocks = ["attack"]
        actions.control_square.ties = "token"
        actions.run.needs = ["move", "act"]
    """)
    game.roll("melee-fumble", 7)
    assert game.can("ana") == ["move", "act"]
    equals = [token | {"attributes": {"agility": 1}} for token in (ANA, ORC)]
    tie = game.act("control_square", target="orc", tokens=equals, rolls={"check": 7, "opposed": 7})
    assert tie.outcome.blocked
    game.act("run")
    with refused(409):
        game.act("run")


def test_a_gap_says_why_nothing_happens(game):
    game.use("tables.melee-fumble.rows.6 = false")
    assert game.roll("melee-fumble", 6).text == "No row of this table covers 6, so nothing happens."


def test_rolls_with_one_name_and_two_formulas_are_numbered(game):
    game.use("""tables.melee-fumble.rows.7.steps = [
        { do = "condition", name = "prone", turns = "1d2" },
        { do = "condition", name = "stunned", turns = "1d8" },
    ]""")
    assert brief(game.roll("melee-fumble", 7, rolls={"turns": 2, "turns_2": 8})) == [
        "ana +prone(2)",
        "ana +stunned(8)",
    ]


def test_a_packs_own_table_takes_over_an_attack(game):
    game.use('tables.mine = { name = "Mine", roll = "d2", on = ["melee-fumble"], rows.1-2.text = "Oops" }')
    resolution = game.send("roll", attack="melee", outcome="fumble", attacker="ana", tokens=[ANA])
    assert (resolution.table, resolution.text) == ("mine", "Oops")
