"""The methods of the wire protocol that play needs, with its parameters and its result."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from pifia_schemas.base import Id, Model, Number, Positive, ShortId, Visibility
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import InvalidError, invalid_parameter
from pifia_schemas.events import EVENTS, require_tokens
from pifia_schemas.lang import Lang
from pifia_schemas.summary import Summary
from pifia_schemas.tokens import Tokens, Weapon

PROTOCOL = 1


class Empty(Model):
    pass


class Hello(Model):
    """`name` is what the console calls this client. `watch` asks for the `role` and `pack` notifications."""

    protocol: Annotated[int, Field(ge=PROTOCOL, le=PROTOCOL)]
    secret: str
    world: ShortId
    lang: Lang | None = None
    applies: bool = False
    name: ShortId | None = None
    watch: bool = False


Shell = Literal["companion", "browser"]


class Welcome(Model):
    """`seq` is the world's latest. What doesn't fit in the two lists follows as notifications."""

    protocol: int
    version: str
    unapplied: list[Resolution]
    questions: list[Question]
    seq: int = 0
    shell: Shell = "companion"


class Ticket(Model):
    ticket: ShortId


class Secret(Model):
    secret: str


class Role(Model):
    applier: bool


class Ack(Model):
    """`hp` maps token ids to the change that really happened, where that differs from `delta`."""

    resolution: Id
    hp: dict[str, Number] = Field(default_factory=dict)


class StateQuery(Model):
    token: Id


class ActiveCondition(Model):
    """A condition on a token. `hidden` says that it came from a roll that was not public."""

    condition: str
    instance: str
    turns: int | None
    detail: str | None
    text: str
    hidden: bool
    healable: bool
    value: int | None = None
    status: str | None = None
    seconds: int | None = None
    until: str | None = None
    modifiers: dict[str, int] = Field(default_factory=dict)
    advantage: list[str] = Field(default_factory=list)
    disadvantage: list[str] = Field(default_factory=list)


Borne = ActiveCondition
"""The name that it was released under."""


class Can(Model):
    move: bool
    attack: bool
    act: bool


class TokenState(Model):
    """`modifiers` has the total for each name. A roll may be in both `advantage` and `disadvantage`."""

    conditions: list[ActiveCondition]
    can: Can
    modifiers: dict[str, int] = Field(default_factory=dict)
    advantage: list[str] = Field(default_factory=list)
    disadvantage: list[str] = Field(default_factory=list)


class Bearer(TokenState):
    """`causes` are the tokens that caused those of its conditions which have steps of their own."""

    token: str
    name: str
    causes: list[str] = Field(default_factory=list)


class SceneQuery(Model):
    """`order` names a turn order, and `turns` is how many of its latest turns to list."""

    order: ShortId | None = None
    turns: Annotated[int, Field(ge=0, le=1000)] = 0


class Scene(Model):
    """`turn` is the id of the latest `turn` or `end_scene` that stands. `turns` leads up to it."""

    seq: int
    turn: str | None
    active: list[str]
    bearers: list[Bearer]
    turns: list[str] = Field(default_factory=list)


class RecordQuery(Model):
    resolution: Id


class RollRecord(Model):
    """A roll as it was sent, less its tokens, and every total that it and its answers used."""

    table: str | None
    attacker: str
    target: str | None
    weapon: Weapon
    visibility: Visibility
    context: dict[str, str]
    rolls: dict[str, int]
    natural: int | None = None
    row: int | None = None


class MovementQuery(Model):
    """`score` is the token's figure in the board's attribute. `agility` is another name for it."""

    score: Number | None = None
    agility: Number | None = None

    @model_validator(mode="after")
    def _has_a_score(self) -> Self:
        if self.score is None and self.agility is None:
            raise InvalidError("invalid.missing", field="agility")
        return self


class Movement(Model):
    cells: int
    cells_with_action: int
    extrapolated: bool


class AimQuery(Model):
    """`target_agility` is another name for `target_score`."""

    aim: Number
    distance: Positive
    target_score: Number | None = None
    target_agility: Number | None = None


class Aim(Model):
    aim: int


class SupportQuery(Model):
    token: Id
    tokens: Tokens

    @model_validator(mode="after")
    def _token_is_there(self) -> Self:
        require_tokens(self.tokens, token=self.token)
        return self


class Support(Model):
    bonus: int
    supporters: list[str]


Seq = Annotated[int, Field(ge=0, le=2**53)]


class HistoryQuery(Model):
    """The page just after `after` or, with `before`, just before that. Either way it is oldest first."""

    after: Seq = 0
    before: Seq | None = None
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class History(Model):
    resolutions: list[Resolution]


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "hello": (Hello, Welcome),
    "pair": (Ticket, Secret),
    **{method: (event, Resolution) for method, event in EVENTS.items()},
    "ack": (Ack, Empty),
    "state": (StateQuery, TokenState),
    "scene": (SceneQuery, Scene),
    "record": (RecordQuery, RollRecord),
    "pack": (Empty, Summary),
    "movement": (MovementQuery, Movement),
    "aim": (AimQuery, Aim),
    "support": (SupportQuery, Support),
    "history": (HistoryQuery, History),
    "ping": (Empty, Empty),
}

M = TypeVar("M", bound=Model)


def read_params(model: type[M], params: dict[str, Any]) -> M:
    try:
        checked: M = model.__pydantic_validator__.validate_python(params)
    except ValidationError as error:
        raise invalid_parameter(error) from None
    return checked
