"""What a client needs to know of the pack to draw its buttons and icons."""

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


class ActionSummary(Model):
    name: str
    needs_target: bool
    removes: list[str]


class Summary(Model):
    """`attributes` and `rolls` map the names that the pack uses to their words."""

    name: str
    tables: dict[str, TableSummary]
    triggers: dict[str, str]
    conditions: dict[str, ConditionSummary]
    actions: dict[str, ActionSummary]
    attributes: dict[str, str]
    rolls: dict[str, str]
