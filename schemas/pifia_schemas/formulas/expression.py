"""A parsed formula, and all that can be asked of it."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pifia_schemas import dice as plain
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import spread, throwing
from pifia_schemas.formulas.parsing import Parser
from pifia_schemas.formulas.printing import in_words, normal_form
from pifia_schemas.formulas.throwing import LARGEST_DIE, MAX_EXPLOSIONS, Throw, Thrown
from pifia_schemas.formulas.tree import Dice, Node, Number, Reference, rebuilt, sum_of, terms, walk

# Checking a real die's total must not hold up the roll, so past this much work only its bounds are checked.
_QUICK_WORK = 5_000
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}


class Expression:
    """It never changes. Get one from `expression`, which caches them along with all that they work out."""

    def __init__(self, tree: Node) -> None:
        self.tree = tree
        nodes = list(walk(tree))
        self.dice = [node for node in nodes if isinstance(node, Dice)]
        self.references = tuple(dict.fromkeys(node.name for node in nodes if isinstance(node, Reference)))
        self.throws_dice = bool(self.dice) or "weapon.dice" in self.references
        self.plain = _as_plain(normal_form(tree))
        """The same formula as a plain sum of dice, if it is one."""
        self.text = self.plain.text if self.plain else normal_form(tree)

    def words(self, reference: Callable[[str], str] = lambda name: f"@{name}") -> str:
        return self.text if self.plain else in_words(self.tree, reference)

    def filled(self, values: Mapping[str, "int | Expression"]) -> "Expression":
        """With these references replaced. Any others stay."""
        return _filled(self, tuple(values.items())) if values else self

    def only_terms(self, wanted: Callable[["Expression"], bool]) -> "Expression":
        """The sum of some of the terms that it adds and subtracts."""
        return of_tree(sum_of([(sign, term) for sign, term in terms(self.tree) if wanted(of_tree(term))]))

    # The rest needs every reference to have been filled in.

    def throw(self, source: plain.Dice) -> Thrown:
        if self.plain:
            faces, total = source(self.plain)
            return Thrown(total, [*faces], [*self.plain.sides])
        throw = Throw(source)
        return Thrown(throw.total(self.tree), throw.faces, throw.sides)

    @cached_property
    def value(self) -> int:
        """Of a formula that has no dice."""
        return Throw(_no_dice).total(self.tree)

    @cached_property
    def modifier(self) -> int:
        """What it adds to its dice."""
        return self.only_terms(lambda term: not term.dice).value

    @cached_property
    def bounds(self) -> tuple[int, int]:
        return throwing.bounds(self.tree)

    @cached_property
    def maximum(self) -> int:
        """The most that it gives if no die explodes."""
        tree = rebuilt(
            self.tree, lambda node: replace(node, explosion=None) if isinstance(node, Dice) else node
        )
        return throwing.bounds(tree)[1]

    @property
    def first_die(self) -> int:
        """The size of its first die, or 0 if it has none."""
        return throwing.bounds(self.dice[0].sides)[1] if self.dice else 0

    @cached_property
    def spread(self) -> spread.Spread:
        return spread.of_plain(self.plain) if self.plain else spread.of_tree(self.tree)

    def can_show(self, total: int) -> bool:
        """False only where that is certain."""
        if not self.bounds[0] <= total <= self.bounds[1]:
            return False
        match self.tree:
            case Dice(count=Number(1), sides=Number(sides)) if self.tree.explosion:
                return _one_exploding_die_can_show(total, sides, throwing.exploding_faces(self.tree, sides))
        return self._totals is None or total in self._totals

    @cached_property
    def _totals(self) -> frozenset[int] | None:
        """None where every total between the bounds is taken as possible."""
        if self.plain or any(dice.explosion for dice in self.dice):
            return None
        try:
            return frozenset(spread.of_tree(self.tree, _QUICK_WORK).ways)
        except InvalidError:
            return None


def _one_exploding_die_can_show(total: int, sides: int, again: range) -> bool:
    if not again:
        return total <= sides
    stops = [run for run in (range(1, again.start), range(again.stop, sides + 1)) if run]
    return any(
        explosions * again[0] + last[0] <= total <= explosions * again[-1] + last[-1]
        for explosions in range(MAX_EXPLOSIONS)
        for last in stops
    )


def _no_dice(formula: plain.Formula) -> tuple[list[int], int]:
    raise ValueError(f"{formula.text} has no value until it is thrown")


def _as_plain(text: str) -> plain.Formula | None:
    try:
        return plain.parse(text, LARGEST_DIE)
    except InvalidError:
        return None


@lru_cache(maxsize=2048)
def of_tree(tree: Node) -> Expression:
    return Expression(tree)


@lru_cache(maxsize=2048)
def _filled(formula: Expression, values: tuple[tuple[str, "int | Expression"], ...]) -> Expression:
    nodes = {name: Number(value) if isinstance(value, int) else value.tree for name, value in values}

    def fill(node: Node) -> Node:
        if isinstance(node, Dice):
            return _with_its_size_worked_out(node)
        return nodes.get(node.name, node) if isinstance(node, Reference) else node

    return of_tree(rebuilt(formula.tree, fill))


def _with_its_size_worked_out(dice: Dice) -> Node:
    """So that `(@self.level/2)d(@weapon.faces)` is reported as the `2d8` that a player would throw."""
    count, sides = of_tree(dice.count), of_tree(dice.sides)
    if count.dice or count.references or sides.dice or sides.references:
        return dice
    if throwing.pool(dice, count.value, sides.value) is None:
        return Number(0)
    return replace(dice, count=Number(count.value), sides=Number(sides.value))


def read_formula(parser: Parser) -> Expression:
    formula = of_tree(parser.formula())
    if sum(dice.count.value for dice in formula.dice if isinstance(dice.count, Number)) > plain.MAX_DICE:
        raise InvalidError("errors.too_many_dice", limit=plain.MAX_DICE)
    return formula


@lru_cache(maxsize=2048)
def expression(text: str, max_sides: int = plain.MAX_SIDES) -> Expression:
    """Parses a formula, or raises an `InvalidError` that says what is wrong with it."""
    try:
        # A plain sum adds its numbers up first, so it may have more terms than the parser would take.
        text = plain.parse(text, max_sides).text
    except InvalidError as error:
        if error.message.key != "errors.not_a_formula":
            raise
    parser = Parser(text, max_sides)
    formula = read_formula(parser)
    parser.expect("$")
    return formula


@dataclass(frozen=True)
class Comparison:
    left: Expression
    operator: str
    right: Expression

    def holds(self, left: int, right: int) -> bool:
        return _COMPARISONS[self.operator](left, right)


@lru_cache(maxsize=512)
def comparison(text: str) -> Comparison:
    parser = Parser(text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!="), plain.MAX_SIDES)
    left = read_formula(parser)
    sign = parser.take(f"({'|'.join(_COMPARISONS)})")
    if sign is None:
        parser.expect("=|$")
        raise InvalidError("formula.not_a_comparison", text=text[:60])
    right = read_formula(parser)
    parser.expect("$")
    return Comparison(left, sign[1], right)
