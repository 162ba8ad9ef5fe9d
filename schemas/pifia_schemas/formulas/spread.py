"""The exact chance of each total of a formula."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from pifia_schemas.dice import Formula
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.throwing import MAX_EXPLOSIONS, exploding_faces, pool
from pifia_schemas.formulas.tree import Dice, Node, Number, Reference, operate, operations

MAX_WORK = 500_000
"""Roughly how many additions one step of the counting may take."""
NEGLIGIBLE = Fraction(1, 1_000_000)
"""An exploding die is followed until the chance that it goes on is under this."""


class TooManyWaysError(InvalidError):
    def __init__(self) -> None:
        super().__init__("errors.odds_too_long")


@dataclass(frozen=True)
class Spread:
    ways: dict[int, int]
    """How many of the equally likely `outcomes` give each total."""
    outcomes: int = 1
    cut_off: Fraction = Fraction()
    """At most this is the chance that a die would have exploded once more than it was counted."""

    def combined(self, operation: str, other: "Spread", max_work: int = MAX_WORK) -> "Spread":
        if len(self.ways) * len(other.ways) > max_work:
            raise TooManyWaysError
        ways: Counter[int] = Counter()
        for left, left_ways in self.ways.items():
            for right, right_ways in other.ways.items():
                ways[operate(operation, left, right)] += left_ways * right_ways
        return Spread(
            dict(sorted(ways.items())), self.outcomes * other.outcomes, self.cut_off + other.cut_off
        )


def of_plain(formula: Formula, max_work: int = MAX_WORK) -> Spread:
    if formula.work > max_work:
        raise TooManyWaysError
    return Spread(formula.ways(), formula.outcomes)


def of_tree(node: Node, max_work: int = MAX_WORK) -> Spread:
    match node:
        case Number():
            return Spread({node.value: 1})
        case Reference():
            raise ValueError(f"@{node.name} has not been filled in")
        case Dice():
            return _dice(node, max_work)
    first, rest = operations(node)
    spread = of_tree(first, max_work)
    for name, operand in rest:
        spread = spread.combined(name, of_tree(operand, max_work), max_work)
    return spread


def _dice(dice: Dice, max_work: int) -> Spread:
    """Their number and size may be thrown too, so this mixes the pool that each pair of those would make."""
    counts, sizes = of_tree(dice.count, max_work), of_tree(dice.sides, max_work)
    share_of_work = max_work // (len(counts.ways) * len(sizes.ways))
    if not share_of_work:
        raise TooManyWaysError
    pools = [
        (count_ways * size_ways, _pool(dice, count, sides, share_of_work))
        for count, count_ways in counts.ways.items()
        for sides, size_ways in sizes.ways.items()
    ]
    common = lcm(*(spread.outcomes for _, spread in pools))
    ways: Counter[int] = Counter()
    for weight, spread in pools:
        for total, count in spread.ways.items():
            ways[total] += weight * count * (common // spread.outcomes)
    cut_off = counts.cut_off + sizes.cut_off + max(spread.cut_off for _, spread in pools)
    return Spread(dict(sorted(ways.items())), common * counts.outcomes * sizes.outcomes, cut_off)


def _pool(dice: Dice, count: int, sides: int, max_work: int) -> Spread:
    formula = pool(dice, count, sides)
    if formula is None:
        return Spread({0: 1})
    again = exploding_faces(dice, sides)
    if not again:
        return of_plain(formula, max_work)
    spread = one = _exploding(sides, again, max_work)
    for _ in range(count - 1):
        spread = spread.combined("+", one, max_work // count)
    return spread


def _exploding(sides: int, again: range, max_work: int) -> Spread:
    """Built from the last throw that is counted, which doesn't explode, back to the first."""
    ways, outcomes = Counter(range(1, sides + 1)), sides
    goes_on = chance = Fraction(len(again), sides)
    for _ in range(MAX_EXPLOSIONS):
        if goes_on < NEGLIGIBLE:
            break
        if len(ways) * len(again) + sides > max_work:
            raise TooManyWaysError
        later, ways = ways, Counter({face: outcomes for face in range(1, sides + 1) if face not in again})
        for face in again:
            for total, count in later.items():
                ways[face + total] += count
        outcomes, goes_on = outcomes * sides, goes_on * chance
    return Spread(dict(sorted(ways.items())), outcomes, goes_on)
