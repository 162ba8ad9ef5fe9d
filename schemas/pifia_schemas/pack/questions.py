"""What a pack leaves to the dice or to the GM."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import Model
from pifia_schemas.dice import MAX_SIDES
from pifia_schemas.pack.amounts import Amount, Figure
from pifia_schemas.pack.values import Name, Text


class Options(Model):
    """A list to pick from. Its name is the name of the roll, or of the question."""

    options: Annotated[list[Name], Field(min_length=1, max_length=MAX_SIDES)]
    picked_by: Literal["dice", "gm"] = "dice"

    @property
    def die(self) -> str:
        return f"1d{len(self.options)}"


class Chance(Model):
    roll: Amount
    at_least: Figure


class YesOrNo(Model):
    """A fact about a step's subject. The GM is asked, unless a `chance` settles it."""

    text: Text = Field(description="The question. `{token}` stands for the subject's name.")
    yes: Text = Field(description="What the tables say for yes, such as `the limb is severed`.")
    chance: Chance | None = None
