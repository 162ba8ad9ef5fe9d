"""The requests that change a world. Each returns a Resolution."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from pifia_schemas.base import Context, Count, Id, Model, Number, Positive, ShortId, Trigger, Visibility
from pifia_schemas.dice import FormulaText, parse
from pifia_schemas.effects import Method
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.damage import DamageText
from pifia_schemas.tokens import MAX_TOKENS, Point, Token, Tokens, Weapon, ids_of

MAX_SECONDS = 10**12


def require_tokens(tokens: list[Token], **ids: str | None) -> None:
    for field, token_id in ids.items():
        if token_id is not None and token_id not in ids_of(tokens):
            raise InvalidError("errors.unknown_token", field=field, id=token_id)


class Event(Model):
    method: ClassVar[Method]

    event_id: ShortId
    rolls: dict[str, Number] = Field(default_factory=dict)
    context: Context = Field(default_factory=dict)


class AttackRoll(Model):
    """`natural` is the sum of the kept dice, without modifiers."""

    formula: FormulaText
    natural: Number

    @model_validator(mode="after")
    def _possible(self) -> Self:
        formula = parse(self.formula)
        if not formula.pools:
            raise InvalidError("errors.no_dice", field="formula", text=self.formula)
        if self.natural not in formula.naturals:
            raise impossible_total("natural", self.formula, self.natural, formula.naturals)
        return self


def impossible_total(field: str, formula: str, total: int, possible: range) -> InvalidError:
    return InvalidError(
        "errors.impossible_total",
        field=field,
        formula=formula,
        total=total,
        low=possible[0],
        high=possible[-1],
    )


class RollEvent(Event):
    """Its table comes from `attack` and `outcome`, from `attack` and `attack_roll`, from `trigger` or
    from `table`. Without an `attack_roll`, `natural` can say what the attack's dice showed. `row` plays
    that total as it is, with no roll and no `add`, as when the table has already been drawn on elsewhere.
    """

    method = "roll"

    attacker: Id
    target: Id | None = None
    tokens: Tokens
    weapon: Weapon = Field(default_factory=Weapon)
    visibility: Visibility = "public"
    attack: Literal["melee", "ranged"] | None = None
    outcome: Literal["critical", "fumble"] | None = None
    attack_roll: AttackRoll | None = None
    table: Id | None = None
    trigger: Trigger | None = None
    natural: Number | None = None
    row: Number | None = None

    @model_validator(mode="after")
    def _names_one_table(self) -> Self:
        ways = [
            name for name in ("outcome", "attack_roll", "trigger", "table") if getattr(self, name) is not None
        ]
        if len(ways) != 1:
            raise InvalidError("errors.one_way_to_roll", field=ways[-1] if ways else "outcome")
        if (self.attack is None) == (ways[0] in ("outcome", "attack_roll")):
            raise InvalidError("errors.one_way_to_roll", field="attack")
        require_tokens(self.tokens, attacker=self.attacker, target=self.target)
        return self


Answer = bool | int | str


class AnswerEvent(Event):
    method = "answer"

    question: Id
    value: Answer | None = None
    skip: bool = False
    tokens: Tokens | None = None

    @field_validator("value", mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        if value is not None and not isinstance(value, Answer):
            raise InvalidError("errors.bad_answer")
        return value

    @model_validator(mode="after")
    def _answers_or_skips(self) -> Self:
        if self.skip == (self.value is not None):
            raise InvalidError("errors.value_or_skip", field="value")
        return self


class TurnEvent(Event):
    """`tokens` lends names to the text, and facts to the steps of conditions.

    `order` names a turn order, for a world with several fights. Each has its own turn in progress.
    `next` has a tracker choose `active` and `round` itself.
    """

    method = "turn"

    active: Annotated[list[Id], Field(max_length=MAX_TOKENS)]
    order: ShortId | None = None
    tokens: Tokens | None = None
    round: Positive | None = None
    next: bool = False

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        first = {token: index for index, token in reversed(list(enumerate(self.active)))}
        for index, token in enumerate(self.active):
            if first[token] != index:
                raise InvalidError("errors.repeated_token", field=f"active.{index}", id=token)
        return self


class RolledEvent(Event):
    """A token has made a roll of this name, such as `attack`, which ends what lasted until then."""

    method = "rolled"

    token: Id
    name: ShortId
    tokens: Tokens | None = None


class Rest(Model):
    """Each of these tokens throws `healing`, or with none gets all its hit points back."""

    resting: Annotated[list[Id], Field(max_length=MAX_TOKENS)]
    healing: DamageText | None = None


class PassTimeEvent(Event):
    """Game time passes for the whole world. `tokens` lends facts to the steps of conditions that run out."""

    method = "pass_time"

    seconds: Annotated[int, Field(ge=0, le=MAX_SECONDS)]
    tokens: Tokens | None = None
    rest: Rest | None = None


class HpEvent(Event):
    """Ordinary `damage` of a `type`, `healing`, HP set `to` a figure, or whether it is `dead`."""

    method = "hp"

    targets: Annotated[list[Id], Field(min_length=1, max_length=MAX_TOKENS)]
    damage: DamageText | None = None
    type: ShortId | None = None
    healing: DamageText | None = None
    to: Count | None = None
    dead: bool | None = None
    tokens: Tokens | None = None

    @model_validator(mode="after")
    def _makes_one_change(self) -> Self:
        if sum(change is not None for change in (self.damage, self.healing, self.to, self.dead)) != 1:
            raise InvalidError("tracker.one_change", field="damage")
        return self


class EndSceneEvent(Event):
    """Ends the turn in progress in that `order`. The tokens in `spare` keep their conditions."""

    method = "end_scene"

    order: ShortId | None = None
    spare: Annotated[list[Id], Field(max_length=MAX_TOKENS)] | None = None


class ActEvent(Event):
    """`facts` answers the pack's questions about the token beforehand, and `first_aid` is one of those.

    With `inflict`, `value`, `turns`, `until` and `seconds` are the condition's. With `clear`, `instance` ends
    one instance only, `value` lowers it instead, and `heal` gives back the attribute points that it took.
    """

    method = "act"

    action: Id
    token: Id
    target: Id | None = None
    to: Point | None = None
    tokens: Tokens | None = None
    facts: dict[ShortId, bool] = Field(default_factory=dict)
    first_aid: bool | None = None
    condition: Id | None = None
    instance: Id | None = None
    turns: Positive | None = None
    value: Positive | None = None
    until: ShortId | None = None
    seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS)] | None = None
    heal: bool = False
    force: bool = False
    visibility: Visibility = "public"

    @model_validator(mode="after")
    def _tokens_are_there(self) -> Self:
        if self.tokens is not None:
            require_tokens(self.tokens, token=self.token, target=self.target)
        return self


class UndoEvent(Event):
    method = "undo"

    resolution: Id


AnyEvent = (
    RollEvent
    | AnswerEvent
    | TurnEvent
    | EndSceneEvent
    | ActEvent
    | UndoEvent
    | RolledEvent
    | PassTimeEvent
    | HpEvent
)
EVENTS: dict[str, type[AnyEvent]] = {event.method: event for event in get_args(AnyEvent)}
