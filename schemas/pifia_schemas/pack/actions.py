"""What a token can do besides attacking. A `kind` is a short way to write what comes before its `steps`."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from pifia_schemas.base import Ability, Model, Positive
from pifia_schemas.pack.amounts import PositiveFigure
from pifia_schemas.pack.steps import Steps
from pifia_schemas.pack.values import Name, Text
from pifia_schemas.pack.verbs.base import with_nested
from pifia_schemas.pack.verbs.condition import Inflict

GM_ACTIONS = ("inflict", "clear")


class Aftermath(Model):
    """A short way to write a last step that puts a condition on."""

    condition: Name
    turns: PositiveFigure

    def step(self) -> Inflict:
        return Inflict(do="condition", name=self.condition, turns=str(self.turns))


class _Action(Model):
    name: Text
    needs: list[Ability] = ["act"]
    steps: Steps = Field(default=[], description="The acting token is their `attacker` and usual subject.")
    then: Aftermath | None = None
    redefinable: bool = Field(default=False, description="A pack that gives it a `name` defines it afresh.")

    @property
    def needs_target(self) -> bool:
        return any(step.who == "target" for step in with_nested(self.steps))


class PlainAction(_Action):
    """Has only its `steps` and its `then`. An action that names no kind is this one."""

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

    @property
    def needs_target(self) -> bool:
        return True


class RemoveAction(_Action):
    """Ends the oldest of some conditions."""

    kind: Literal["remove"]
    one_of: Annotated[list[Name], Field(min_length=1)]


def _plain_unless_it_says(action: Any) -> Any:
    return {"kind": "plain", **action} if isinstance(action, dict) else action


Action = Annotated[
    PlainAction | SprintAction | ContestAction | RemoveAction,
    Field(discriminator="kind"),
    BeforeValidator(_plain_unless_it_says),
]
