"""The engine's odds against icepool, working from the rules as the manual states them."""

from fractions import Fraction

import pytest
from icepool import d

from pifia.rules.odds import exact_odds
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
