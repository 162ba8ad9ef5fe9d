"""What a client needs to know of the pack to draw its buttons and icons."""

from pydantic import Field

from pifia_schemas.base import Model


class TableSummary(Model):
    """`default_for` is the trigger that it is rolled for unless another table claims it."""

    name: str
    roll: str
    who: str
    checks: list[str]
    default_for: str | None = None


class ConditionSummary(Model):
    name: str
    rules: str
    grave: bool
    icon: str
    marker: str
    status: str | None = None
    has_value: bool = False


class ActionSummary(Model):
    name: str
    needs_target: bool
    removes: list[str]


class Summary(Model):
    """`attributes`, `rolls`, `roll_kinds` and `damage_types` map the names that the pack uses to their words.

    `rolls` are those that real dice can replace. `roll_kinds` are what `until` and advantage name.
    """

    name: str
    tables: dict[str, TableSummary]
    triggers: dict[str, str]
    conditions: dict[str, ConditionSummary]
    actions: dict[str, ActionSummary]
    attributes: dict[str, str]
    rolls: dict[str, str]
    roll_kinds: dict[str, str] = Field(default_factory=dict)
    damage_types: dict[str, str] = Field(default_factory=dict)
    weapon_tags: list[str] = Field(default_factory=list)
    board_attribute: str | None = None
