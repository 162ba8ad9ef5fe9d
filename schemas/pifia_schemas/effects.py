"""What comes out of the rules: a Resolution, with its rolls, effects and questions."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import ItemChange, Model, Visibility


class DamagePart(Model):
    """`type` is null for damage that has none, or whose type is not known."""

    amount: int
    type: str | None


class Roll(Model):
    """`dice` is null for a total that was given, and `sides` has the size of each of them.

    `token` is whose roll it is, where that matters. `parts` is there for damage of several types.
    """

    name: str
    formula: str | None
    dice: list[int] | None
    total: int
    token: str | None = None
    sides: list[int] | None = None
    parts: list[DamagePart] | None = None


class EffectRef(Model):
    """An earlier effect: its Resolution's id, and its place in that Resolution's `effects`."""

    resolution: str
    index: int


class _Effect(Model):
    token: str
    token_name: str
    text: str
    reverses: list[EffectRef] | None = None


class HpEffect(_Effect):
    """`amount` is the damage before it is capped, and `delta` the change to the snapshot's HP.

    Healing has a negative `amount`. `parts` adds up to `amount`. `ordinary` says that it includes the hit's
    ordinary damage or stands in for it.
    """

    kind: Literal["hp"] = "hp"
    amount: int
    delta: int
    before: int | None = None
    after: int | None = None
    max_hp: int | None = None
    excess: int | None = Field(default=None, description="The healing that the maximum left unused.")
    ordinary: bool = False
    parts: list[DamagePart] = Field(
        default_factory=lambda known: [DamagePart(amount=known.get("amount", 0), type=None)]
    )


class ConditionEffect(_Effect):
    """The instance as this leaves it. `turns` and `seconds` are what is left, or null with no such timer.

    `status` is the game system's own condition that it stands for.
    """

    kind: Literal["condition"] = "condition"
    op: Literal["add", "update", "remove"]
    condition: str
    instance: str
    turns: int | None
    detail: str | None
    value: int | None = None
    status: str | None = None
    seconds: int | None = None
    until: str | None = None
    modifiers: dict[str, int] = Field(default_factory=dict)


class AttributeEffect(_Effect):
    kind: Literal["attribute"] = "attribute"
    attribute: str
    delta: int


class ItemEffect(_Effect):
    kind: Literal["item"] = "item"
    item: str
    change: ItemChange | Literal["restored"]
    cells: int | None = None
    by: str | None = None


class DeathEffect(_Effect):
    kind: Literal["death"] = "death"


class ReviveEffect(_Effect):
    kind: Literal["revive"] = "revive"


Effect = Annotated[
    HpEffect | ConditionEffect | AttributeEffect | ItemEffect | DeathEffect | ReviveEffect,
    Field(discriminator="kind"),
]
QuestionType = Literal["boolean", "integer", "token", "choice"]


class Question(Model):
    """A fact that the GM must supply. `labels` has the name of each of the `options`.

    `title`, `attacker_name` and `target_name` are those of the Resolution that asked it.
    """

    id: str
    fact: str
    token: str | None
    type: QuestionType
    options: list[str] | None = None
    labels: list[str] | None = None
    text: str
    context: dict[str, str]
    title: str | None = None
    attacker_name: str | None = None
    target_name: str | None = None


class Sprint(Model):
    cells: int


class Contest(Model):
    blocked: bool


Method = Literal["roll", "answer", "turn", "end_scene", "act", "undo", "rolled", "pass_time", "hp"]


class Resolution(Model):
    """All that one event did. `questions` and `warnings` are for the GM's eyes only.

    `quiet` marks a turn that only says whose turn it is, which a chat need not show. `notes` are the lines
    of `text` that ask the GM to do something. `seconds` is the game time that a `pass_time` passed.
    After a restore an `id` or a `seq` can come again, for something else. It then has another `epoch`.
    """

    id: str
    seq: int
    epoch: str | None = None
    at: str | None = Field(default=None, description="When it was played, in ISO 8601 and UTC.")
    method: Method
    replayed: bool = False
    apply: bool = False
    redelivered: bool = False
    visibility: Visibility
    parent: str | None
    answered: str | None
    undoes: str | None
    table: str | None
    row: int | None
    redirected_to: int | None
    title: str
    text: str
    outcome: Sprint | Contest | None
    rolls: list[Roll]
    effects: list[Effect]
    questions: list[Question]
    withdrawn: list[str]
    warnings: list[str]
    context: dict[str, str]
    quiet: bool = False
    notes: list[str] = Field(default_factory=list)
    seconds: int | None = None
    round: int | None = None
    attacker_name: str | None = None
    target_name: str | None = None

    @property
    def origin(self) -> str:
        """The event that an undo would take it back with: for an answer, the one that asked."""
        return self.parent or self.id
