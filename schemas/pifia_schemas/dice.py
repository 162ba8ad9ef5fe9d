"""Dice formulas: parsing, throwing and exact odds."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, prod
from typing import Annotated

from pydantic import AfterValidator

from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.errors import InvalidError

MAX_DICE = 100
MAX_SIDES = 1000
MAX_LENGTH = 2000

Die = Callable[[int], int]
"""Throws one die with that many sides."""

_TERM = re.compile(
    r"""(?P<sign>[+-]?)\s*+
    (?: (?P<count>\d*+) \s*+ d \s*+ (?P<sides>\d++|%) (?:\s*+ k \s*+ (?P<end>[hl]) \s*+ (?P<keep>\d*+))?
      | (?P<constant>\d++)
    )\s*+""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Pool:
    """`count` like dice, of which the `keep` highest (or lowest) are added up."""

    sign: int
    count: int
    sides: int
    keep: int
    highest: bool

    def total(self, faces: list[int]) -> int:
        kept = faces if self.keep == len(faces) else sorted(faces, reverse=self.highest)[: self.keep]
        return self.sign * sum(kept)

    def bounds(self) -> list[int]:
        return sorted([self.sign * self.keep, self.sign * self.keep * self.sides])

    def ways(self) -> Counter[int]:
        # Deal out the faces from best to worst: the first `keep` dice to get one are the kept dice.
        faces = sorted(range(1, self.sides + 1), reverse=self.highest)
        dealt = Counter({(0, 0): 1})
        for face in faces:
            after: Counter[tuple[int, int]] = Counter()
            for (used, total), ways in dealt.items():
                for showing in range(self.count - used + 1):
                    kept = max(0, min(showing, self.keep - used))
                    after[used + showing, total + kept * face] += ways * comb(self.count - used, showing)
            dealt = after
        return Counter({self.sign * total: n for (used, total), n in dealt.items() if used == self.count})


@dataclass(frozen=True)
class Formula:
    text: str
    """In normal form: lower case, no spaces, every count written."""
    pools: tuple[Pool, ...]
    modifier: int
    totals: range

    def throw(self, die: Die) -> tuple[list[int], int]:
        """Every die, dropped ones included, and the total."""
        thrown, total = [], self.modifier
        for pool in self.pools:
            faces = [die(pool.sides) for _ in range(pool.count)]
            thrown += faces
            total += pool.total(faces)
        return thrown, total

    @cached_property
    def sides(self) -> list[int]:
        """The size of every die, in the order that `throw` gives them."""
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    @property
    def naturals(self) -> range:
        """What the dice alone can show."""
        return range(self.totals.start - self.modifier, self.totals.stop - self.modifier)

    @property
    def outcomes(self) -> int:
        return prod(pool.sides**pool.count for pool in self.pools)

    @property
    def work(self) -> int:
        """Roughly how many additions `ways` takes."""
        steps = (
            pool.count * pool.sides * (pool.count if pool.keep < pool.count else 1) for pool in self.pools
        )
        return sum(steps) * (len(self.totals) if sum(pool.count for pool in self.pools) > 1 else 1) // 2

    def ways(self) -> dict[int, int]:
        """How many of the `outcomes` give each total, lowest total first."""
        ways = Counter({self.modifier: 1})
        for pool in self.pools:
            if pool.keep < pool.count:
                ways = _add(ways, pool.ways())
                continue
            die = Counter(pool.sign * face for face in range(1, pool.sides + 1))
            for _ in range(pool.count):
                ways = _add(ways, die)
        return dict(sorted(ways.items()))


Dice = Callable[[Formula], tuple[list[int], int]]
"""Throws a formula, and gives every die and the total."""


def _add(left: Counter[int], right: Counter[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            sums[a + b] += a_ways * b_ways
    return sums


@lru_cache(maxsize=512)
def parse(text: str, max_sides: int = MAX_SIDES) -> Formula:
    source = " ".join(text.replace("−", "-").split())
    terms = _split(source)
    pools = tuple(_pool(term, source, max_sides) for term in terms if not term["constant"])
    constants = [int(term["sign"] + term["constant"]) for term in terms if term["constant"]]
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise InvalidError("errors.too_many_dice", limit=MAX_DICE)
    modifier = sum(constants)
    if any(abs(number) > NUMBER_LIMIT for number in [modifier, *constants]):
        raise InvalidError("errors.modifier_too_large", limit=NUMBER_LIMIT)
    low, high = (modifier + sum(pool.bounds()[end] for pool in pools) for end in (0, 1))
    return Formula(_normal_form(pools, modifier), pools, modifier, range(low, high + 1))


def _split(source: str) -> list[re.Match[str]]:
    terms: list[re.Match[str]] = []
    position = 0
    while position < len(source) or not terms:
        term = _TERM.match(source, position)
        if term is None or (terms and not term["sign"]) or len(source) > MAX_LENGTH:
            raise InvalidError("errors.not_a_formula", text=source[:40])
        terms.append(term)
        position = term.end()
    return terms


def _pool(term: re.Match[str], source: str, max_sides: int) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = int(term["keep"] or 1) if term["end"] else count
    if not 1 <= sides <= max_sides:
        raise InvalidError("errors.bad_sides", limit=max_sides)
    if not 1 <= keep <= count:
        raise InvalidError("errors.bad_keep", text=source[:40])
    highest = keep == count or term["end"] in ("h", "H")
    return Pool(-1 if term["sign"] == "-" else 1, count, sides, keep, highest)


def _normal_form(pools: tuple[Pool, ...], modifier: int) -> str:
    text = ""
    for pool in pools:
        text += f"{'+' if pool.sign > 0 else '-'}{pool.count}d{pool.sides}"
        if pool.keep < pool.count:
            text += f"k{'h' if pool.highest else 'l'}{pool.keep}"
    if modifier or not pools:
        text += f"{modifier:+}"
    return text.removeprefix("+")


FormulaText = Annotated[str, AfterValidator(lambda text: parse(text).text)]
