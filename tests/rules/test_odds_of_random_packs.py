"""Merging runs must change nothing: the odds are what playing every whole roll, one by one, adds up to."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from pifia.rules.odds import counting, exact_odds
from pifia.rules.odds.duel import Duel
from pifia.rules.running.rolls import Rolls
from pifia_schemas.console import OddsQuery
from pifia_schemas.trying import Duellist
from tests.support.random_packs import TABLES, random_pack

MOST_TASKS = 1200


def one_by_one(pack, query, other):
    """None if that is too much work."""
    duel, script, outcomes = Duel(pack, query, "en", other), counting._Script(), Counter()
    damage = [Fraction(), Fraction()]
    tasks = 0
    while tasks < MOST_TASKS:
        runner, dealt, seen = duel.runner(), [], set()
        attempt = runner.attempt
        attempt.draft.throw, attempt.rolls = script.throw, Rolls(attempt.progress, attempt.draft)
        while runner.stack:
            runner.advance()
            tasks += 1
            more, happened = duel.results(attempt, hp_is_final=not runner.stack)
            dealt, seen = [*dealt, more], seen | set(happened)
            attempt.draft.effects.clear()
            attempt.draft.hp_changes.clear()
        chance = Fraction(script.ways, script.outcomes)
        damage = [total + chance * sum(more[role] for more in dealt) for role, total in enumerate(damage)]
        outcomes.update(dict.fromkeys(seen, chance))
        if not script.next():
            return duel.odds(damage, outcomes, Fraction())
    return None


def figures(odds):
    return (
        odds.damage,
        odds.death,
        odds.down,
        odds.harm,
        {c.text: c.chance for c in (*odds.outcomes, *odds.open)},
    )


@pytest.mark.parametrize("first", range(0, 24, 8))
def test_the_odds_are_those_of_whole_rolls(first):
    compared = 0
    for seed in range(first, first + 8):
        pack = random_pack(random.Random(seed))
        known = {
            "attributes": {"luck": 1, "armour": 2},
            "other_attributes": {"luck": 2, "armour": 0},
            "natural": 20,
        }
        other = Duellist(hp=3, max_hp=5) if seed % 2 else None
        for table in TABLES:
            query = OddsQuery(table=table, damage="1d2+1[fire]", hp=6, max_hp=9, **known if seed % 3 else {})
            if expected := one_by_one(pack, query, other):
                assert figures(exact_odds(pack, query, "en", other)) == figures(expected), (seed, table)
                compared += 1
    assert compared
