"""Working out a formula whose references have been filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pifia_schemas import dice as plain
from pifia_schemas.formulas.tree import Dice, FormulaError, Node, Number, Reference, operate, operations

MAX_EXPLOSIONS = 100
"""For one die. It only matters to dice that nearly always explode."""
LARGEST_DIE = 100_000
"""A table's die is as large as its list is long, so it may have more sides than any other."""


class Thrown(NamedTuple):
    """`faces` and `sides` are None for a total that came from real dice."""

    total: int
    faces: list[int] | None = None
    sides: list[int] | None = None

    @classmethod
    def of_all(cls, total: int, throws: Sequence["Thrown"]) -> "Thrown":
        """One throw with the dice of all of these."""
        faces: list[int] = []
        sides: list[int] = []
        for throw in throws:
            faces += throw.faces or []
            sides += throw.sides or []
        return cls(total, faces, sides)


@dataclass
class Throw:
    """One throw of a formula: every die that fell, dropped ones included, with its size."""

    source: plain.Dice
    faces: list[int] = field(default_factory=list)
    sides: list[int] = field(default_factory=list)

    def total(self, node: Node) -> int:
        match node:
            case Number():
                return node.value
            case Reference():
                raise ValueError(f"@{node.name} has not been filled in")
            case Dice():
                return self._dice(node, self.total(node.count), self.total(node.sides))
        first, rest = operations(node)
        total = self.total(first)
        for name, operand in rest:
            total = operate(name, total, self.total(operand))
        return total

    def _plain(self, formula: plain.Formula) -> int:
        faces, total = self.source(formula)
        self.faces += faces
        self.sides += formula.sides
        return total

    def _dice(self, dice: Dice, count: int, sides: int) -> int:
        formula = pool(dice, count, sides)
        if formula is None:
            return 0
        again = exploding_faces(dice, sides)
        if not again:
            return self._plain(formula)
        total, one = 0, plain.parse(f"1d{sides}", LARGEST_DIE)
        for _ in range(count):
            for _ in range(1 + MAX_EXPLOSIONS):
                face = self._plain(one)
                total += face
                if face not in again:
                    break
        return total


def pool(dice: Dice, count: int, sides: int) -> plain.Formula | None:
    """The dice, once their number and size are worked out. None if that leaves nothing to throw."""
    if count < 1 or sides < 1:
        return None
    if count > plain.MAX_DICE:
        raise FormulaError("errors.too_many_dice", limit=plain.MAX_DICE)
    if sides > LARGEST_DIE:
        raise FormulaError("errors.bad_sides", limit=LARGEST_DIE)
    keep = f"k{'h' if dice.keep.highest else 'l'}{min(dice.keep.count, count)}" if dice.keep else ""
    return plain.parse(f"{count}d{sides}{keep}", LARGEST_DIE)


def exploding_faces(dice: Dice, sides: int) -> range:
    """A die whose worked-out size would have it explode on every face doesn't explode."""
    faces = dice.explosion.faces(sides) if dice.explosion else range(0)
    return faces if len(faces) < sides else range(0)


def bounds(node: Node) -> tuple[int, int]:
    """No total is outside these, though the ends themselves may be out of reach."""
    match node:
        case Number():
            return node.value, node.value
        case Reference():
            raise ValueError(f"@{node.name} has not been filled in")
        case Dice():
            (fewest, most), (smallest, largest) = bounds(node.count), bounds(node.sides)
            if node.keep:
                fewest, most = min(fewest, node.keep.count), min(most, node.keep.count)
            throws = 1 + MAX_EXPLOSIONS if node.explosion else 1
            return max(fewest, 0) if smallest > 0 else 0, max(most, 0) * max(largest, 0) * throws
    first, rest = operations(node)
    low, high = bounds(first)
    for name, operand in rest:
        low, high = _operate_on_bounds(name, (low, high), bounds(operand))
    return low, high


def _operate_on_bounds(name: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    if name == "%":
        return min(0, right[0] + 1), max(0, right[1] - 1)
    # The extremes are at the ends, or, for a division, where the divisor is nearest to zero.
    rights = [n for n in (*right, -1, 1) if n and right[0] <= n <= right[1]] if name == "/" else right
    corners = [operate(name, a, b) for a in left for b in rights or [0]]
    return min(corners), max(corners)
