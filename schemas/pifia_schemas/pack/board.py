"""The board rules: how far a token moves, what it aims at, and what its neighbours add."""

from typing import Self

from pydantic import Field, model_validator

from pifia_schemas.base import Count, Model, Number, Positive
from pifia_schemas.errors import InvalidError
from pifia_schemas.pack.values import Name, RangeKey, key_range


class Pace(Model):
    score: RangeKey | None = Field(default=None, description="The range of the board's attribute.")
    agility: RangeKey | None = Field(default=None, description="Another name for `score`.")
    cells: Count
    cells_with_action: Count

    @model_validator(mode="after")
    def _has_a_score(self) -> Self:
        if (self.score is None) == (self.agility is None):
            raise InvalidError("pack.needs_score")
        return self

    @property
    def scores(self) -> range:
        return key_range(self.score or self.agility or "")


class AimBand(Model):
    """Holds from this distance up to the next band's."""

    from_cells: Positive
    add: Number = 0
    add_target_score_over: Positive | None = Field(default=None, description="Adds the target's, over this.")
    add_target_agility_over: Positive | None = Field(default=None, description="Another name for the same.")

    @property
    def divisor(self) -> int | None:
        return self.add_target_score_over or self.add_target_agility_over


class SupportRule(Model):
    attribute: Name
    adds_up: bool = False


class Board(Model):
    attribute: Name | None = Field(default=None, description="The score that movement and aim go by.")
    movement: list[Pace] = []
    aim: list[AimBand] = []
    support: SupportRule | None = None
