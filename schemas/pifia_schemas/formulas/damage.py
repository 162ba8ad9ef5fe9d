"""A weapon's damage, whose parts may each have a type: `1d8+3[slashing]+1d6[fire]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator

from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.dice import MAX_DICE, MAX_LENGTH
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.expression import Expression, expression

MAX_PARTS = 10

_TYPE = re.compile(r"\[\s*([^\[\]]{1,80}?)\s*\]")


@dataclass(frozen=True)
class TypedDamage:
    whole: Expression
    parts: tuple[tuple[Expression, str | None], ...]

    @cached_property
    def text(self) -> str:
        return _added([part.text + (f"[{kind}]" if kind else "") for part, kind in self.parts])

    def split(self, total: int) -> list[int]:
        """A likely amount for each part, for a total that came without its dice."""
        lows = [part.bounds[0] for part, _ in self.parts]
        highs = [part.maximum for part, _ in self.parts]
        if not sum(lows) <= total <= sum(highs):
            return shared_out(max(0, total), highs)
        extras = shared_out(total - sum(lows), [high - low for low, high in zip(lows, highs, strict=True)])
        return [low + extra for low, extra in zip(lows, extras, strict=True)]


def shared_out(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares in proportion to the weights, which add up to the total. The first gets what is over."""
    if len(weights) == 1:
        return [total]
    weights = [max(0, weight) for weight in weights]
    shares = [total * weight // (sum(weights) or 1) for weight in weights]
    first = next((index for index, weight in enumerate(weights) if weight), 0)
    shares[first] += total - sum(shares)
    return shares


def _added(texts: Sequence[str]) -> str:
    return "".join(text if text.startswith("-") else f"+{text}" for text in texts).removeprefix("+")


@lru_cache(maxsize=512)
def typed_damage(text: str) -> TypedDamage:
    """A bracket types all that stands since the one before. What follows the last has the weapon's type."""
    if len(text) > MAX_LENGTH:
        raise InvalidError("formula.too_long", limit=MAX_LENGTH)
    pieces = _TYPE.split(text)
    if len(pieces) > 1 and not pieces[-1].strip():
        pieces.pop()
    formulas, kinds = pieces[::2], [kind.casefold() for kind in pieces[1::2]]
    if len(formulas) > MAX_PARTS:
        raise InvalidError("formula.too_many_types", limit=MAX_PARTS)
    if not all(later.lstrip().startswith(("+", "-", "−")) for later in formulas[1:]):
        raise InvalidError("errors.not_a_formula", text=text[:40])
    parts = [expression(formula) for formula in formulas]
    if any(part.references for part in parts):
        raise InvalidError("formula.no_references_here", text=text[:60])
    whole = expression(_added([part.text for part in parts]))
    if max(map(abs, whole.bounds)) > MAX_DICE * NUMBER_LIMIT:
        raise InvalidError("errors.modifier_too_large", limit=NUMBER_LIMIT)
    return TypedDamage(whole, tuple(zip(parts, [*kinds, None], strict=False)))


DamageText = Annotated[str, AfterValidator(lambda text: typed_damage(text).text)]
