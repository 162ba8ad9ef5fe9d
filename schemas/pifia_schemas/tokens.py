"""What the tabletop knows and sends with each event. An absent field is unknown, not zero."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated

from pydantic import AfterValidator, Field

from pifia_schemas.base import NUMBER_LIMIT, Count, Id, Model, Number, ShortId
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.damage import DamageText, typed_damage

MAX_TOKENS = 2000
_ID = attrgetter("id")

Coordinate = Annotated[float, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT, allow_inf_nan=False)]


class Point(Model):
    x: Coordinate
    y: Coordinate


class Token(Model):
    """`x` and `y` are its centre and `size` its width, and `elevation` how high it stands, all in cells.

    `modifiers` says how much of each attribute comes from Pifia's own modifiers, for a tabletop that applies
    them itself, so that they don't count twice. `temp_hp` says how much of `hp` is temporary, and so takes up
    none of the maximum.
    """

    id: Id
    name: str | None = None
    hp: Number | None = None
    max_hp: Count | None = None
    side: str | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    size: Annotated[float, Field(gt=0, le=NUMBER_LIMIT, allow_inf_nan=False)] = 1
    tags: list[str] = Field(default_factory=list)
    hands_full: bool | None = None
    attributes: dict[str, Number] = Field(default_factory=dict)
    modifiers: dict[str, Number] | None = None
    elevation: Coordinate | None = None
    temp_hp: Count | None = None

    @property
    def living(self) -> bool:
        return self.hp is None or self.hp > 0

    @property
    def centre(self) -> complex | None:
        return None if self.x is None or self.y is None else complex(self.x, self.y)

    @property
    def label(self) -> str:
        """What sentences call it."""
        name = self.name or self.id
        return name if len(name) <= 200 else f"{name[:199]}…"


class Weapon(Model):
    """`damage` may be typed, as in `1d8+3[slashing]+1d6[fire]`."""

    name: str | None = None
    damage: DamageText | None = None
    magical: bool | None = None
    thrown: bool | None = None
    tags: list[str] = Field(default_factory=list)
    type: ShortId | None = None

    @property
    def known_type(self) -> str | None:
        """Its `type`, or else the first in its `damage`."""
        if self.type:
            return self.type.casefold()
        return typed_damage(self.damage).parts[0][1] if self.damage else None


def ids_of(tokens: list[Token]) -> Iterator[str]:
    return map(_ID, tokens)


def _each_once(tokens: list[Token]) -> list[Token]:
    if len(set(ids_of(tokens))) == len(tokens):
        return tokens
    seen = set()
    for index, token in enumerate(tokens):
        if token.id in seen:
            raise InvalidError("errors.repeated_token", field=f"{index}.id", id=token.id)
        seen.add(token.id)
    return tokens


Tokens = Annotated[list[Token], Field(max_length=MAX_TOKENS), AfterValidator(_each_once)]
