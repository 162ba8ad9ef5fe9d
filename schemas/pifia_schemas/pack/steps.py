"""The verbs that a row is written in, and the facts that can guard them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import ItemChange, Model, Number
from pifia_schemas.pack.values import Amount, Name

Role = Literal["attacker", "target"]
Who = Literal["attacker", "target", "nearest_ally", "behind_target"]

ROLES: tuple[Role, ...] = ("attacker", "target")
FACTS = (
    "weapon.magical",
    "weapon.thrown",
    "attacker.hands_full",
    "target.hands_full",
    "dies",
    "check_failed",
)
TAG_PREFIXES = ("attacker.tag.", "target.tag.", "tag.")


class Guarded(Model):
    any_of: list[str] = Field(default=[], alias="if", description="Only when any of these facts is true.")
    unless: list[str] = Field(default=[], description="Only when none of these facts is true.")


class Redirect(Guarded):
    """Play another row instead of this one's steps."""

    row: Number


class _Step(Guarded):
    who: Who | None = Field(default=None, description="Whom it acts on, if not the table's `who`.")

    def rolls(self) -> Iterator[tuple[str, str]]:
        """The name and formula of each roll that the step itself spells out."""
        yield from ()


class Damage(_Step):
    """The hit's ordinary damage, multiplied by `times`, and then `plus`."""

    do: Literal["damage"]
    times: Annotated[int, Field(ge=0, le=100)] = 1
    plus: Amount | None = None
    implied: bool = Field(default=False, description="Dealt only while `settings.implied_damage` is on.")

    def rolls(self) -> Iterator[tuple[str, str]]:
        if self.plus:
            yield "bonus", self.plus


class Halve(_Step):
    """Takes half the hit points, as `settings.half` defines it."""

    do: Literal["halve"]


class DropTo(_Step):
    """Leaves a share of the maximum hit points, rounded up."""

    do: Literal["drop_to"]
    percent_of_max: Annotated[int, Field(ge=1, le=100)]
    already_there: Literal["dies", "stays"] = "stays"


class Kill(_Step):
    do: Literal["kill"]


class Inflict(_Step):
    """Puts a condition on."""

    do: Literal["condition"]
    name: Name
    turns: Amount | None = None
    detail: Name | None = Field(default=None, description="A list to pick from, `attacker` or `target`.")
    attributes: dict[Name, Number] = Field(default={}, description="Changes that healing it gives back.")

    def rolls(self) -> Iterator[tuple[str, str]]:
        if self.turns:
            yield "turns", self.turns


class ChangeAttribute(_Step):
    do: Literal["attribute"]
    name: Name
    add: Number


class LoseItem(_Step):
    do: Literal["item"]
    name: Name
    change: ItemChange
    cells: Amount | None = None
    by: Role | None = None

    def rolls(self) -> Iterator[tuple[str, str]]:
        if self.cells:
            yield "distance", self.cells


Step = Annotated[
    Damage | Halve | DropTo | Kill | Inflict | ChangeAttribute | LoseItem, Field(discriminator="do")
]
