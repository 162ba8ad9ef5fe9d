"""What a condition means for its bearer."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from pifia_schemas.base import Ability, Model
from pifia_schemas.errors import InvalidError
from pifia_schemas.pack.amounts import Amount, Figure
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.steps import Steps
from pifia_schemas.pack.values import Name, Text
from pifia_schemas.pack.verbs.base import Verb
from pifia_schemas.remembered import remembered

# Compiled here because pydantic's own engine takes two megabytes to match any letter of any alphabet.
_ICON = re.compile(r"^[\w./-]+\.(svg|png|webp|jpg)$(?!\n)")

Blockable = Literal[Ability, "support"]
Stacking = bool | Literal["add", "highest"]


def _stacking(value: Any) -> Any:
    if not isinstance(value, bool) and value not in ("add", "highest"):
        raise InvalidError("invalid.literal_error", expected='true, false, "add", "highest"')
    return value


class Recovery(Model):
    """Rolled as each of the bearer's turns starts. On a success the condition ends with that turn."""

    roll: Amount
    at_least: Figure


class Condition(Model):
    name: Text
    note: Text | None = Field(default=None, description="A reminder for the start of the bearer's turn.")
    blocks: list[Blockable] = Field(default_factory=list)
    stacks: Annotated[Stacking, PlainValidator(_stacking, json_schema_input_type=Stacking)] = Field(
        default=True,
        description="Side by side, the new in place of the old, or one with the sum or the higher value.",
    )
    modifiers: dict[Name, Figure] = Field(
        default_factory=dict, description="In force for as long as it is borne."
    )
    advantage: list[Name] = Field(
        default_factory=list, description="Rolls that are thrown twice, keeping the better."
    )
    disadvantage: list[Name] = Field(
        default=[], description="Rolls that are thrown twice, keeping the worse."
    )
    terse: bool = Field(default=False, description="Reminders leave out its advantage and disadvantage.")
    on_turn_start: Steps = Field(default_factory=list)
    on_turn_end: Steps = Field(default_factory=list)
    on_expire: Steps = Field(
        default_factory=list, description="When it runs out, but not when it is removed."
    )
    recovery: Recovery | None = None
    removal_hurts: bool | Guarded = Field(
        default=False, description="An action that removes it repeats the hit's damage, if this guard holds."
    )
    counts_this_turn: bool = Field(default=False, description="Its timer counts the turn in progress.")
    grave: bool = Field(default=False, description="The GM confirms it before it lands on a player.")
    status: Annotated[str, Field(pattern="^[A-Za-z0-9_.-]+$", max_length=80)] | None = Field(
        default=None, description="The game system's own condition that it stands for."
    )
    icon: Annotated[str, Field(pattern=_ICON)] = Field(
        default="icons/svg/hazard.svg", description="Its icon in Foundry."
    )
    marker: Name = Field(default="interdiction", description="Its status marker in Roll20.")
    redefinable: bool = Field(default=False, description="A pack that gives it a `name` defines it afresh.")

    @property
    def merges(self) -> bool:
        """A bearer has one instance of it, however many times it is put on."""
        return isinstance(self.stacks, str)

    @remembered
    def hooks(self) -> dict[str, Sequence[Verb]]:
        """Its own lists of steps that aren't empty, by key."""
        hooks = {
            "on_turn_start": self.on_turn_start,
            "on_turn_end": self.on_turn_end,
            "on_expire": self.on_expire,
        }
        return {key: steps for key, steps in hooks.items() if steps}
