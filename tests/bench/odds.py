"""Exact odds against icepool's for the same figures: `python -m tests.bench.odds`."""

from fractions import Fraction
from statistics import median
from time import process_time

from icepool import d

from pifia.rules.odds import exact_odds
from pifia_schemas.console import OddsQuery
from pifia_schemas.formulas import expression
from pifia_schemas.pack import load_pack

HP = 60
PACK = load_pack()


def with_pifia():
    vars(expression("8d6+4")).pop("spread", None)  # Like icepool, it counts the dice afresh each time.
    query = OddsQuery(table="melee-critical", damage="8d6+4", hp=HP, attributes={"constitution": 4})
    odds = exact_odds(PACK, query, "en")
    return Fraction(odds.damage.exact), Fraction(odds.down.exact)


def with_icepool():
    """From the table as somebody would write it out by hand, with only the two figures that take any work."""
    hit = 8 @ d(6) + 4
    rows = {2: hit + d(6), 3: hit, 4: hit, 5: hit, 9: HP // 2, 11: 3 * hit, 12: HP}
    damage = (2 @ d(6)).map(lambda row: rows.get(row, 2 * hit))
    return damage.mean(), damage.probability(">=", HP)


def milliseconds(count):
    started = process_time()
    count()
    return 1000 * (process_time() - started)


def against_icepool():
    assert with_pifia() == with_icepool()
    pairs = [(milliseconds(with_pifia), milliseconds(with_icepool)) for _ in range(31)]
    return map(median, zip(*pairs, strict=True))


if __name__ == "__main__":
    ours, theirs = against_icepool()
    print(f"{ours:.2f} / {theirs:.2f} ms = {ours / theirs:.1f}×")
