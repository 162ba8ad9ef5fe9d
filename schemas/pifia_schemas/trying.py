"""Trying a table out before it is played: its odds, a go on dummies, and the GM's screen."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pifia_schemas.base import Count, Id, Model, Number, Positive
from pifia_schemas.console import Fraction, Odds, OddsQuery, Sheet, TableView
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import Answer
from pifia_schemas.forms import RowDraft
from pifia_schemas.pack.guards import Role
from pifia_schemas.parts import Part
from pifia_schemas.protocol import Empty, TokenState
from pifia_schemas.tokens import Weapon

MAX_MOVES = 100


class Duellist(Model):
    """What is stated of the attacker or the target. What is null is unknown, and a question if it is read."""

    hp: Number | None = None
    max_hp: Count | None = None
    attributes: dict[str, Number] = Field(default_factory=dict)
    tags: list[str] = Field(default_factory=list)
    hands_full: bool | None = None


class DraftOddsQuery(OddsQuery):
    """The odds are as if the parts in `draft`, or the `row` at `key`, had been saved.

    `other` is whichever of the attacker and the target the table's `who` is not.
    """

    key: Id | None = None
    row: RowDraft | None = None
    draft: list[Part] = Field(default_factory=list)
    other: Duellist | None = None


class Harm(Model):
    """`down` is null if the token's hit points were not given."""

    who: Role
    damage: Fraction
    death: Fraction
    down: Fraction | None


class DuelOdds(Odds):
    """`damage`, `death` and `down` are for the table's `who`. `harm` has them for each that can be harmed."""

    harm: list[Harm]


class Subject(Model):
    """What is tried: a `table`, or a `condition`, in the pack as it would be with the parts in `draft`."""

    table: Id | None = None
    condition: Id | None = None
    draft: list[Part] = Field(default_factory=list)

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.table is None) == (self.condition is None):
            raise InvalidError("reference.table_or_condition", field="table")
        return self


class TokenNeeds(Model):
    """`attributes` and `conditions` map ids to their words."""

    max_hp: bool = False
    hands_full: bool = False
    attributes: dict[str, str] = Field(default_factory=dict)
    tags: list[str] = Field(default_factory=list)
    conditions: dict[str, str] = Field(default_factory=dict)


class Needs(Model):
    """What a table or a condition reads, with all that it leads to: the boxes that a form has to offer."""

    who: Role
    attacker: TokenNeeds
    target: TokenNeeds
    bystanders: list[Literal["nearest_ally", "behind_target"]]
    magical: bool
    thrown: bool
    natural: bool
    weapon_tags: list[str]
    damage_types: dict[str, str]


class Dummy(Duellist):
    """`conditions` are put on it first."""

    hp: Count
    max_hp: Count
    conditions: Annotated[list[Id], Field(max_length=MAX_MOVES)] = Field(default_factory=list)


class Move(Model):
    """A `round` of turns, a `wait` for the next timer in game time, or an `answer`, which null skips."""

    do: Literal["round", "wait", "answer"]
    question: Id | None = None
    value: Answer | None = None


class TrialQuery(Subject):
    """`key` names the row to play, or else the table is rolled. `turns` and `value` are a condition's.

    Nothing is kept between calls. The same `seed` throws the same dice, so a trial goes on by sending it
    again with one more of its `moves`.
    """

    key: Id | None = None
    turns: Positive | None = None
    value: Positive | None = None
    attacker: Dummy
    target: Dummy
    weapon: Weapon
    natural: Number | None = None
    seed: int = 0
    moves: Annotated[list[Move], Field(max_length=MAX_MOVES)] = Field(default_factory=list)


class DummyView(Model):
    """A dummy as the trial has left it. `lost` says what has befallen its items."""

    id: str
    name: str
    hp: int
    hp_at_first: int
    dead: bool
    state: TokenState
    lost: list[str]


class Trial(Model):
    """`rolls` has the words for the rolls' names. `can_wait` says that a condition runs on game time."""

    resolutions: list[Resolution]
    questions: list[Question]
    dummies: list[DummyView]
    rolls: dict[str, str]
    can_wait: bool


Standing = Literal["in_use", "by_name", "replaced"]


class ScreenTable(TableView):
    """`use` says when it is rolled, or what has replaced it.

    `stock` has the keys of the rows that are just as a built-in pack has them.
    """

    id: str
    standing: Standing
    use: str
    stock: list[str]


class Screen(Model):
    """`sheets` are the pack's other rules, by an id that is the same in every language."""

    tables: list[ScreenTable]
    sheets: dict[str, Sheet]


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "odds": (DraftOddsQuery, DuelOdds),
    "needs": (Subject, Needs),
    "try_out": (TrialQuery, Trial),
    "screen": (Empty, Screen),
}
