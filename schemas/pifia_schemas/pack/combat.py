"""Conditions, actions and the board rules."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import Ability, Count, Model, Number, Positive
from pifia_schemas.dice import FormulaText
from pifia_schemas.pack.values import Name, RangeKey, Text

Blockable = Literal[Ability, "support"]


class Recovery(Model):
    """Rolled as each of the bearer's turns starts. On a success the condition ends with that turn."""

    roll: FormulaText
    at_least: Number


class Condition(Model):
    name: Text
    note: Text | None = Field(default=None, description="A reminder for the start of the bearer's turn.")
    blocks: list[Blockable] = []
    recovery: Recovery | None = None
    removal_hurts: bool = Field(default=False, description="Removing it without first aid repeats the hit.")
    counts_this_turn: bool = Field(default=False, description="Its timer counts the turn in progress.")
    stacks: bool = Field(default=True, description="If false, a new instance replaces the old ones.")
    grave: bool = Field(default=False, description="The GM confirms it before it lands on a player.")
    icon: Annotated[str, Field(pattern=r"^[\w./-]+\.(svg|png|webp|jpg)$")] = Field(
        default="icons/svg/hazard.svg", description="Its icon in Foundry."
    )
    marker: Name = Field(default="interdiction", description="Its status marker in Roll20.")


class Aftermath(Model):
    condition: Name
    turns: Positive


class _Action(Model):
    name: Text
    needs: list[Ability] = ["act"]
    then: Aftermath | None = None


class PlainAction(_Action):
    """Only costs time."""

    kind: Literal["plain"]


class SprintAction(_Action):
    """Moves a share of an attribute check, in cells."""

    kind: Literal["sprint"]
    attribute: Name
    divide_by: Positive = 1


class ContestAction(_Action):
    """Opposed checks against a target."""

    kind: Literal["contest"]
    attribute: Name
    adjacent: bool = False
    ties: Literal["token", "target"] = "target"


class RemoveAction(_Action):
    """Ends the oldest of some conditions."""

    kind: Literal["remove"]
    one_of: Annotated[list[Name], Field(min_length=1)]


Action = Annotated[PlainAction | SprintAction | ContestAction | RemoveAction, Field(discriminator="kind")]


class Pace(Model):
    agility: RangeKey
    cells: Count
    cells_with_action: Count


class AimBand(Model):
    """Holds from this distance up to the next band's."""

    from_cells: Positive
    add: Number = 0
    add_target_agility_over: Positive | None = None


class SupportRule(Model):
    attribute: Name
    adds_up: bool = False


class Board(Model):
    movement: list[Pace] = []
    aim: list[AimBand] = []
    support: SupportRule | None = None
