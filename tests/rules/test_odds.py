"""The engine's odds against icepool, working from the rules as the manual states them."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from pifia.rules.odds import counting, exact_odds
from pifia_schemas.console import OddsQuery
from tests.support.game import refused

TABLE = 2 @ d(6)


def odds(game, table, **given):
    return exact_odds(game.worlds.pack, OddsQuery(table=table, **given), "en")


def chances(listed):
    return {entry.text: Fraction(entry.chance.exact) for entry in listed}


@pytest.mark.parametrize(("formula", "hit", "hp"), [("1d8+2", d(8) + 2, 20), ("2d4-3", 2 @ d(4) - 3, 7)])
def test_a_melee_critical(game, formula, hit, hp):
    hit = hit.clip(0, None)
    rows = {2: hit + d(6), 3: hit, 4: hit, 5: hit, 9: hp // 2, 11: 3 * hit, 12: hp}
    damage = TABLE.map(lambda row: rows.get(row, 2 * hit))
    found = odds(game, "melee-critical", damage=formula, hp=hp, attributes={"constitution": 4})
    assert Fraction(found.damage.exact) == damage.mean()
    assert Fraction(found.down.exact) == damage.probability(">=", hp)
    assert found.death.exact == "1/36"
    face = TABLE.probability(10) * (2 @ d(6) + 4).probability("<", 10)
    assert chances(found.outcomes) == {
        "Target: Stunned.": TABLE.probability(5) + TABLE.probability(10),
        "Attacker: Sure hit.": TABLE.probability(4),
        **dict.fromkeys(["Target: Maimed.", "Target: Observation −3.", "Target: Appearance −3."], face),
    }
    assert list(chances(found.open).values()) == [TABLE.probability(3)]


@pytest.mark.parametrize(
    ("hp", "death", "damage"), [(3, "1/36", "5/36"), (4, "0", "5/36"), (30, "0", "19/12")]
)
def test_a_melee_fumble_kills_only_at_a_tenth(game, hp, death, damage):
    found = odds(game, "melee-fumble", damage="1d6", hp=hp, max_hp=30, magical=True)
    assert (found.death.exact, found.damage.exact) == (death, damage)
    assert chances(found.outcomes)["Attacker: Off balance."] == Fraction(6 + 4, 36)


def test_dice_with_too_many_ways_to_fall_are_refused(game):
    with refused(-32602):
        odds(game, "melee-critical", damage="100d1000", hp=1)


NESTED = """
conditions.gushing = { name = "Gushing", on_turn_start = [{ do = "damage", amount = "@value" }] }
conditions.shaken = { name = "Shaken", modifiers = { grit = "-@value" }, disadvantage = ["grit"] }

[tables.cuts]
name = "Cuts"
who = "target"
roll = "1d6"
add = "@attacker.luck"
clamp = true
rows.1-3 = { text = "", steps = [{ do = "condition", name = "gushing", value = "1d2" }] }
rows.4-6.text = ""
rows.4-6.steps = [
  { do = "damage" },
  { do = "condition", name = "shaken", value = "1d3 - 1" },
  { do = "check", name = "grit", roll = "d20", add = "@self.grit", at_least = "10+@attacker.luck", passed = [
    { do = "damage", amount = "2d(@weapon.faces) / 2", type = "fire" },
  ], failed = [
    { do = "damage", amount = "@damage - @margin" },
    { do = "table", name = "worse", add = "@total - 4" },
  ] },
]

[tables.worse]
name = "Worse"
roll = "1d4"
rows.1-3 = { text = "", steps = [{ do = "halve" }] }
rows.4-9 = { text = "", steps = [{ do = "kill", if = ["@self.hp <= 5"] }] }
"""


def test_a_nested_checked_typed_row(game):
    def worse(roll, dealt):
        left = max(0, 30 - dealt)
        if roll <= 3:
            return dealt + left // 2, False
        return (dealt + left, True) if left <= 5 else (dealt, False)

    def checked(die, total, hit, shaken):
        margin = die + 2 - shaken - 11
        if margin >= 0:
            return (2 @ d(4) // 2).map(lambda extra: (hit + extra, False))
        return (d(4) + total - 4).map(lambda roll: worse(roll, 2 * hit - margin), star=False)

    def row(total, hit, shaken):
        if total <= 3:
            return 0, False
        die = d(20).lowest(2) if shaken else d(20)
        return die.map(lambda face: checked(face, total, hit, shaken))

    expected = icepool.map(row, d(6) + 1, d(4) + 3 + d(6), d(3) - 1)
    game.use(NESTED)
    weapon, numbers = (
        "1d4+3[slashing]+1d6[fire]",
        {"attributes": {"grit": 2}, "other_attributes": {"luck": 1}},
    )
    found = odds(game, "cuts", damage=weapon, hp=30, **numbers)
    assert Fraction(found.damage.exact) == expected.marginals[0].mean()
    assert Fraction(found.down.exact) == expected.marginals[0].probability(">=", 30)
    assert Fraction(found.death.exact) == expected.marginals[1].probability(True)
    assert chances(found.outcomes) == {"Target: Gushing.": Fraction(1, 3), "Target: Shaken.": Fraction(4, 9)}
    assert found.left_out == [
        "Not counted: whatever Gushing may do later on.",
        "Not counted: resistances to types of damage.",
    ]


def table(*rows, roll="1d6"):
    steps = "".join(f'rows.{key} = {{ text = "", steps = [{listed}] }}\n' for key, listed in rows)
    return f'[tables.t]\nname = "T"\nwho = "target"\nroll = "{roll}"\n{steps}'


HURT, AGAIN = '{ do = "damage", amount = 1 }', '{ do = "table", name = "t" }'


def test_an_outcome_that_happens_twice_counts_once(game):
    stun = '{ do = "condition", name = "stunned", if = ["1d2 == 1"] }'
    game.use(table(("1-6", f"{stun}, {stun}")))
    assert chances(odds(game, "t", damage="1", hp=9).outcomes) == {"Target: Stunned.": Fraction(3, 4)}


def test_rolling_again_is_exact_down_to_where_play_itself_stops(game):
    game.use(table(("1-3", f"{HURT}, {AGAIN}")))
    found = odds(game, "t", damage="1", hp=99)
    assert (Fraction(found.damage.exact), found.cut_off.exact) == (1 - Fraction(1, 2**20), "0")


def test_rolling_twice_is_cut_short_and_says_by_how_much(game):
    game.use(table(("1-5", HURT), ("6", f"{AGAIN}, {AGAIN}")))
    found = odds(game, "t", damage="1", hp=9)
    # Each roll deals 5/6 and leads to 1/3 of another, so all of it comes to 5/4.
    assert 0 < Fraction(5, 4) - Fraction(found.damage.exact) < 1.26 * found.cut_off.value
    assert found.cut_off.value < 0.01
    assert "cut short" in found.left_out[-1]


def test_rolling_twice_among_rows_that_leave_conditions_can_still_be_counted(game):
    names = ("prone", "stunned", "frightened", "blinded", "dazed", "slowed")
    rules = "".join(f'[conditions.own_{name}]\nname = "{name}"\n' for name in names)
    rows = [(str(n), f'{{ do = "condition", name = "own_{name}" }}') for n, name in enumerate(names, 1)]
    hurt = ("7-19", '{ do = "damage", amount = "2d6" }')
    game.use(rules + table(*rows, hurt, ("20", f"{AGAIN}, {AGAIN}"), roll="1d20"))
    found = odds(game, "t", damage="1", hp=99)
    # Each roll deals 7 * 13/20 and leads to a tenth of another.
    whole = 7 * Fraction(13, 20) / Fraction(9, 10)
    assert 0 < whole - Fraction(found.damage.exact) < 1.01 * whole * found.cut_off.value
    assert found.cut_off.value < 0.01


@pytest.mark.parametrize(("steps", "is_said"), [(HURT, True), ('{ do = "damage", plus = "1" }', False)])
def test_a_critical_that_leaves_the_hits_damage_to_the_game_says_so(game, steps, is_said):
    rows = table(("1-5", '{ do = "halve" }'), ("6", steps))
    game.use(rows.replace("roll =", 'on = ["melee-critical"]\nroll ='))
    found = odds(game, "t", damage="1d6", hp=9)
    assert any("the hit's own damage" in note for note in found.left_out) == is_said


def test_exploding_dice_say_how_much_they_cut_off(game):
    game.use(table(("1", '{ do = "damage", amount = "1d6x" }'), roll="1d2"))
    found = odds(game, "t", damage="1", hp=9)
    assert Fraction(found.damage.exact) == d(6).explode(depth=7).mean() / 2
    assert Fraction(found.cut_off.exact) == Fraction(1, 2 * 6**8)


def test_down_is_where_the_subject_is_left_and_not_where_it_has_been(game):
    game.use(table(("1", '{ do = "heal", amount = 1 }'), ("2", f'{HURT}, {{ do = "heal", amount = 1 }}')))
    assert [odds(game, "t", damage="1", hp=hp, max_hp=9).down.exact for hp in (0, 1)] == ["2/3", "0"]


def test_a_long_chain_of_guarded_redirects_is_walked_once(game, monkeypatch):
    length = 120
    monkeypatch.setattr(counting, "MAX_RUNS", 5 * length)
    rows = "".join(
        f'rows.{n} = {{ text = "", see = {{ row = {n + 1}, if = ["1d2 == 1"] }} }}\n'
        for n in range(1, length)
    )
    game.use(table((length, HURT), roll=f"1d{length}") + rows)
    reaching_the_end = sum(Fraction(1, 2**hops) for hops in range(length)) / length
    assert Fraction(odds(game, "t", damage="1", hp=9).damage.exact) == reaching_the_end
