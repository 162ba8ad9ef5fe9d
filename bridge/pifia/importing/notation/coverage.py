"""How well a table's ranges go with some dice, and with each other."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise, product

from pifia.importing.notation.ranges import Span
from pifia_schemas.dice import parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.throwing import LARGEST_DIE

# The dice that are taken to be read as digits even when the file names none.
_USUAL_DIGITS = ("66", "88", "44", "666")
_MOST = 0.75
_LEAST_WITH_TWO_DIGITS = 11


def follows(last: Span, following: Span) -> bool:
    """Whether one range starts where the other left off. On a d66, 21 comes after 16."""
    if last.high is None or following.low is None:
        return False
    next_tens = last.high > 10 and last.high % 10 in (6, 8) and following.low == last.high // 10 * 10 + 11
    return following.low == last.high + 1 or next_tens


def is_unbroken(spans: Sequence[Span]) -> bool:
    """Whether each range follows the one before it."""
    return all(follows(*pair) for pair in pairwise(spans))


def in_order(spans: Sequence[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span.start)


def share_covered(spans: Sequence[Span], totals: Sequence[int]) -> float:
    """The share of the totals, which are in order, that have a row."""
    pieces = sorted(
        (
            0 if span.low is None else bisect_left(totals, span.low),
            len(totals) if span.high is None else bisect_right(totals, span.high),
        )
        for span in spans
    )
    covered = reached = 0
    for start, stop in pieces:
        covered += max(0, stop - max(start, reached))
        reached = max(reached, stop)
    return covered / len(totals)


def fits(dice: str, spans: Sequence[Span]) -> bool:
    """Whether the rows are made for these dice: every total has a row, and only open ends go further."""
    if digit_sides(dice, spans):
        return True
    totals = _totals(dice)
    if not totals:
        return False
    if dice in ("1d10", "1d100") and max(span.end for span in spans) == totals[-1] - 1:
        totals = range(totals[-1])  # These two are also read from 0.
    closed = [span for span in spans if span.low is not None and span.high is not None]
    within = all(span.start in totals and span.end in totals for span in closed)
    return within and share_covered(spans, totals) == 1


def nearly_fits(dice: str, spans: Sequence[Span]) -> bool:
    """Whether most totals have a row, and no row is further up than a modifier would take the dice."""
    totals = _totals(dice)
    if not totals:
        return False
    return share_covered(spans, totals) >= _MOST and max(span.end for span in spans) <= 2 * totals[-1]


def digit_sides(dice: str | None, spans: Sequence[Span]) -> str | None:
    """The sides of each die, such as `66`, if the table is rolled with dice that are read as digits."""
    named = re.fullmatch(r"1d([2-8]{2,3})(?:[+-].*)?", dice or "")
    if named:
        # Such a name is also that of one large die. The reading that leaves fewer rolls with no row wins.
        as_digits = share_covered(spans, _digit_totals(named[1]))
        as_one_die = share_covered(spans, range(1, int(named[1]) + 1))
        has_units = any(span.low is not None and span.high is not None and span.low < 10 for span in spans)
        lowest = min(span.start for span in spans)
        wins = as_digits > as_one_die or (
            as_digits == as_one_die and not has_units and lowest >= _LEAST_WITH_TWO_DIGITS
        )
        return named[1] if wins else None
    # "Roll two d6" and "2d6" head such tables too.
    candidates = [
        sides for sides in _USUAL_DIGITS if dice in (None, f"1d{sides[0]}", f"{len(sides)}d{sides[0]}")
    ]
    return next((sides for sides in candidates if _is_numbered_in_digits(spans, sides)), None)


def digits_formula(sides: str) -> str:
    """`66` gives `1d6*10+1d6`."""
    places = [f"1d{faces}*{10**power}" for power, faces in enumerate(reversed(sides))]
    return "+".join(reversed(places)).removesuffix("*1")


def _is_numbered_in_digits(spans: Sequence[Span], sides: str) -> bool:
    """Whether the rows reach both ends of these dice, and start and end only on what they can show."""
    totals = _digit_totals(sides)
    ends = {end for span in spans for end in (span.start, span.end)}
    reaches_the_top = totals[-1] in ends or any(
        span.high is None and span.start > totals[-7] for span in spans
    )
    reaches_the_bottom = totals[0] in ends or any(span.low is None for span in spans)
    return reaches_the_top and reaches_the_bottom and ends <= set(totals)


def _digit_totals(sides: str) -> list[int]:
    faces = [map(str, range(1, int(digit) + 1)) for digit in sides]
    return [int("".join(digits)) for digits in product(*faces)]


def _totals(dice: str) -> range | None:
    try:
        return parse(dice, LARGEST_DIE).totals
    except InvalidError:
        return None
