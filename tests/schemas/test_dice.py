from collections import Counter
from itertools import product

import pytest
from icepool import d

from pifia_schemas.dice import parse
from pifia_schemas.errors import InvalidError


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("2D6", "2d6"),
        (" 1 d 8 + 2 ", "1d8+2"),
        ("d%", "1d100"),
        ("2d20KL", "2d20kl1"),
        ("4d6kh3 − 1", "4d6kh3-1"),
        ("-2+d4-1d6+5", "1d4-1d6+3"),
        ("0", "0"),
    ],
)
def test_normal_form(text, normal):
    assert parse(text).text == normal


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "1d6+",
        "1 2",
        "1d6 1d6",
        "2*3",
        "1d0",
        "0d6",
        "2d6kh3",
        "1d1001",
        "51d6+50d6",
        "1000001",
        "٣d6",
    ],
)
def test_not_a_formula(text):
    with pytest.raises(InvalidError):
        parse(text)


def test_a_dropped_die_is_reported_but_not_counted():
    faces = iter([3, 17, 4])
    assert parse("2d20kh-1d4+1").throw(lambda sides: next(faces)) == ([3, 17, 4], 14)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6", 2 @ d(6)),
        ("1d8-1d4+2", d(8) - d(4) + 2),
        ("4d6kh3", d(6).highest(4, 3)),
        ("10-3d8kl2", 10 - d(8).lowest(3, 2)),
    ],
)
def test_odds_agree_with_icepool_and_with_throwing_every_way(text, oracle):
    formula = parse(text)
    assert formula.ways() == dict(oracle.items())
    assert list(formula.totals) == list(formula.ways())
    sides = [pool.sides for pool in formula.pools for _ in range(pool.count)]
    throws = map(iter, product(*(range(1, n + 1) for n in sides)))
    assert Counter(formula.throw(lambda _, t=throw: next(t))[1] for throw in throws) == formula.ways()


def test_keeping_every_die_is_the_plain_formula():
    assert parse("2d20kl2") == parse("2d20kh2") == parse("2d20")
