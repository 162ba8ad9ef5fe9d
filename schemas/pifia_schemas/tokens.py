"""What the tabletop knows and sends with each event. An absent field is unknown, not zero."""

from typing import Annotated

from pydantic import AfterValidator, Field

from pifia_schemas.base import NUMBER_LIMIT, Count, Id, Model, Number
from pifia_schemas.dice import FormulaText
from pifia_schemas.errors import InvalidError

MAX_TOKENS = 2000

Coordinate = Annotated[float, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT, allow_inf_nan=False)]


class Point(Model):
    x: Coordinate
    y: Coordinate


class Token(Model):
    """`x` and `y` are its centre and `size` its width, all in cells."""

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
    name: str | None = None
    damage: FormulaText | None = None
    magical: bool | None = None
    thrown: bool | None = None


def _each_once(tokens: list[Token]) -> list[Token]:
    if len({token.id for token in tokens}) == len(tokens):
        return tokens
    seen = set()
    for index, token in enumerate(tokens):
        if token.id in seen:
            raise InvalidError("errors.repeated_token", field=f"{index}.id", id=token.id)
        seen.add(token.id)
    return tokens


Tokens = Annotated[list[Token], Field(max_length=MAX_TOKENS), AfterValidator(_each_once)]
