"""The rulings that hold for a whole pack."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pifia_schemas.base import Model, Positive
from pifia_schemas.errors import InvalidError
from pifia_schemas.pack.amounts import Amount
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.values import Name


class End(Model):
    """The `width` highest or lowest naturals of the attack's dice."""

    end: Literal["high", "low"]
    width: Positive = 1


class Outcome(Guarded):
    """Which attack rolls are criticals, or fumbles: one end of the dice, a guard, or both together."""

    end: Literal["high", "low"] | None = None
    width: Positive = 1

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.end is None and not self.is_guarded:
            raise InvalidError("pack.end_or_guard")
        return self

    def of(self, naturals: range) -> range:
        """The naturals that its `end` allows."""
        return {"high": naturals[-self.width :], "low": naturals[: self.width], None: naturals}[self.end]


class Half(Model):
    of: Literal["current", "max"] = "current"
    at_least_damage: bool = False


class Settings(Model):
    check: Amount = Field(default="2d6", description="The dice of a check that names none.")
    critical: Outcome = Field(default_factory=lambda: Outcome(end="high"))
    fumble: Outcome = Field(default_factory=lambda: Outcome(end="low"))
    implied_damage: bool = Field(default=True, description="Rows that name no damage still deal the hit's.")
    multiply: Literal["all", "dice"] = Field(default="all", description="What damage multipliers apply to.")
    half: Half = Field(default_factory=Half)
    attributes: list[Name] = Field(default=[], description="What tokens have, beyond what the steps name.")
    damage_types: list[Name] = Field(default=[], description="What the GM picks a weapon's type from.")
