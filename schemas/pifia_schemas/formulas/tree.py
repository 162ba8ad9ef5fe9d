"""The parts that a formula is made of."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import assert_never

from pifia_schemas.errors import InvalidError


class FormulaError(InvalidError):
    """A well-formed formula can't be worked out with these values, as when it divides by zero."""


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Reference:
    name: str
    """Without its `@`."""


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool


@dataclass(frozen=True)
class Explosion:
    """The faces on which a die is thrown again and added. With no `face`, that is its top one."""

    compare: str = "="
    face: int | None = None

    def faces(self, sides: int) -> range:
        face = sides if self.face is None else self.face
        low = {"=": face, ">=": face, ">": face + 1}.get(self.compare, 1)
        high = {"=": face, "<=": face, "<": face - 1}.get(self.compare, sides)
        return range(max(low, 1), min(high, sides) + 1)


@dataclass(frozen=True)
class Dice:
    count: "Node"
    sides: "Node"
    keep: Keep | None = None
    explosion: Explosion | None = None


@dataclass(frozen=True)
class Chain:
    """Operands of one precedence, from left to right. It is flat so that a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


@dataclass(frozen=True)
class Negated:
    operand: "Node"


@dataclass(frozen=True)
class Extreme:
    """`min` or `max`."""

    name: str
    operands: tuple["Node", ...]


Node = Number | Reference | Dice | Chain | Negated | Extreme

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
}


def operate(name: str, left: int, right: int) -> int:
    try:
        return _OPERATIONS[name](left, right)
    except ZeroDivisionError:
        raise FormulaError("formula.divides_by_zero") from None


def operations(node: Chain | Negated | Extreme) -> tuple[Node, list[tuple[str, Node]]]:
    """Any arithmetic, as a first operand and what is then done to it."""
    match node:
        case Chain():
            return node.first, list(node.rest)
        case Negated():
            return Number(0), [("-", node.operand)]
        case Extreme():
            return node.operands[0], [(node.name, operand) for operand in node.operands[1:]]


def walk(node: Node) -> Iterator[Node]:
    """The node and all that is inside it, from left to right."""
    yield node
    if isinstance(node, Dice):
        yield from walk(node.count)
        yield from walk(node.sides)
    elif not isinstance(node, Number | Reference):
        first, rest = operations(node)
        for operand in (first, *(operand for _, operand in rest)):
            yield from walk(operand)


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """A copy in which `change` has been applied to every node, innermost first."""
    match node:
        case Number() | Reference():
            pass
        case Dice():
            node = replace(node, count=rebuilt(node.count, change), sides=rebuilt(node.sides, change))
        case Chain():
            rest = tuple((name, rebuilt(operand, change)) for name, operand in node.rest)
            node = Chain(rebuilt(node.first, change), rest)
        case Negated():
            node = Negated(rebuilt(node.operand, change))
        case Extreme():
            node = Extreme(node.name, tuple(rebuilt(operand, change) for operand in node.operands))
        case _:
            assert_never(node)
    return change(node)


def terms(node: Node) -> list[tuple[str, Node]]:
    """What a formula adds and subtracts at its top level, each with its sign."""
    return [("+", node.first), *node.rest] if isinstance(node, Chain) and node.is_sum else [("+", node)]


def sum_of(signed: list[tuple[str, Node]]) -> Node:
    if not signed:
        return Number(0)
    (sign, first), *rest = signed
    first = first if sign == "+" else Negated(first)
    return Chain(first, tuple(rest)) if rest else first
