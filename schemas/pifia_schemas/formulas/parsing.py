"""From a formula's text to its tree, by recursive descent."""

import re
from collections.abc import Callable
from functools import cache

from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.dice import MAX_LENGTH
from pifia_schemas.errors import InvalidError, suggestion
from pifia_schemas.formulas.tree import (
    Chain,
    Dice,
    Explosion,
    Extreme,
    Keep,
    Negated,
    Node,
    Number,
    Reference,
)

MAX_DEPTH = 20
"""Of brackets and signs, one inside another."""
MAX_TERMS = 200
"""Numbers, dice and references."""

HOLDERS = ("self", "attacker", "target")
"""Whose hit points and attributes a formula can read."""
REFERENCES = ("damage", "weapon.max", "weapon.faces", "weapon.dice", "total", "natural", "margin", "value")

_SYMBOLS = str.maketrans("−×÷", "-*/")


@cache
def _compiled(pattern: str, touching: bool) -> re.Pattern[str]:
    return re.compile(pattern if touching else f" ?(?:{pattern})", re.ASCII | re.IGNORECASE)


class Parser:
    """Reads formulas from one text, which may hold other things between them."""

    def __init__(self, text: str, max_sides: int) -> None:
        if len(text) > MAX_LENGTH:
            raise InvalidError("formula.too_long", limit=MAX_LENGTH)
        self._text = " ".join(text.translate(_SYMBOLS).split())
        self._max_sides = max_sides
        self._position = self._depth = self._terms = 0

    def take(self, pattern: str, *, touching: bool = False) -> re.Match[str] | None:
        """Moves past the pattern if it comes next: after a space too, unless it must be `touching`."""
        match = _compiled(pattern, touching).match(self._text, self._position)
        if match:
            self._position = match.end()
        return match

    def expect(self, pattern: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        rest = self._text[self._position :].strip()
        key = "formula.goes_wrong" if rest else "formula.ends_too_soon"
        raise InvalidError(key, text=self._text[:60], rest=rest[:20])

    def formula(self) -> Node:
        return self._chain(r"([+-])", self._product)

    def _product(self) -> Node:
        return self._chain(r"([*/%])", self._signed)

    def _chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while operator := self.take(operators):
            rest.append((operator[1], operand()))
            if rest[-1] in (("/", Number(0)), ("%", Number(0))):
                raise InvalidError("formula.divides_by_zero")
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        if sign := self.take(r"([+-])"):
            operand = self._nested(self._signed)
            return Negated(operand) if sign[1] == "-" else operand
        self._terms += 1
        if self._terms > MAX_TERMS:
            raise InvalidError("formula.too_many_terms", limit=MAX_TERMS)
        if extreme := self.take(r"(min|max) ?\("):
            return self._extreme(extreme[1].lower())
        if reference := self.take(r"@([\w.]*)"):
            return _reference(reference[1])
        if self.take("d"):
            return self._dice(Number(1))
        count = self._number_or_brackets()
        return self._dice(count) if self.take("d") else count

    def _nested(self, inside: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InvalidError("formula.too_deep", limit=MAX_DEPTH)
        node = inside()
        self._depth -= 1
        return node

    def _extreme(self, name: str) -> Node:
        operands = [self._nested(self.formula)]
        self.expect(",")
        operands.append(self._nested(self.formula))
        while self.take(","):
            operands.append(self._nested(self.formula))
        self.expect(r"\)")
        return Extreme(name, tuple(operands))

    def _number_or_brackets(self) -> Node:
        if self.take(r"\("):
            inside = self._nested(self.formula)
            self.expect(r"\)")
            return inside
        return Number(_whole_number(self.expect(r"(\d+)")[1]))

    def _dice(self, count: Node) -> Dice:
        sides = Number(100) if self.take("%") else self._number_or_brackets()
        keep = explosion = None
        if kept := self.take(r"k ?([hl]) ?(\d*)"):
            keep = Keep(_whole_number(kept[2] or "1"), kept[1] in "hH")
        # In a guard, `1d6x>=5` explodes on 5 and 6, `1d6x >= 5` is a comparison, and so is `1d6!=5`.
        if self.take(r"x|!(?!=)", touching=True):
            faces = self.take(r"(<=|>=|<|>|=|)(\d+)", touching=True)
            explosion = Explosion(faces[1] or "=", _whole_number(faces[2])) if faces else Explosion()
        dice = Dice(count, sides, keep, explosion)
        self._check(dice)
        return dice

    def _check(self, dice: Dice) -> None:
        """What is worked out during play is checked then."""
        count = dice.count.value if isinstance(dice.count, Number) else NUMBER_LIMIT
        if not 1 <= (dice.keep.count if dice.keep else 1) <= count:
            raise InvalidError("errors.bad_keep", text=self._text[:40])
        if dice.keep and dice.explosion:
            raise InvalidError("formula.keeps_and_explodes")
        if isinstance(dice.sides, Number):
            sides = dice.sides.value
            if not 1 <= sides <= self._max_sides:
                raise InvalidError("errors.bad_sides", limit=self._max_sides)
            if dice.explosion and len(dice.explosion.faces(sides)) in (0, sides):
                raise InvalidError("formula.bad_explosion", sides=sides)


def _whole_number(digits: str) -> int:
    if int(digits) > NUMBER_LIMIT:
        raise InvalidError("errors.modifier_too_large", limit=NUMBER_LIMIT)
    return int(digits)


def _reference(name: str) -> Reference:
    holder, _, attribute = name.partition(".")
    if name in REFERENCES or (holder in HOLDERS and attribute and "." not in attribute):
        return Reference(name)
    last = name.rpartition(".")[2] or "hp"
    known = [f"@{known}" for known in (*REFERENCES, *(f"{holder}.{last}" for holder in HOLDERS))]
    raise InvalidError("formula.no_reference", name=f"@{name[:60]}", hint=suggestion(f"@{name}", known))
