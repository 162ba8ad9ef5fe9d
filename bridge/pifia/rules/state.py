"""What the rules read of a world, and what they ask to have changed in it."""

from dataclasses import dataclass, field
from typing import Protocol

from pydantic import ConfigDict, Field

from pifia_schemas.base import Model, Visibility
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import NotFoundError
from pifia_schemas.events import Answer
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.combat import Blockable, Condition
from pifia_schemas.pack.values import Wording
from pifia_schemas.text.describe import counted
from pifia_schemas.tokens import Token, Weapon


class Instance(Model):
    """One condition on one token. It keeps its own copy of the rule, so it outlives an edit of the pack.

    An instance that ends is kept, not `live`, so that an undo can bring it back exactly. Only the undo of
    its `origin` forgets it.
    """

    id: str
    token: str
    token_name: str
    condition: str
    rule: Condition
    origin: str
    since: int
    turns: int | None
    hidden: bool
    detail: str | None = None
    detail_name: Wording | None = None
    took: dict[str, int] = Field(default_factory=dict)
    damage: int | None = None
    ended_by: str | None = None
    healed: bool = False

    @property
    def live(self) -> bool:
        return self.ended_by is None

    def name(self, lang: Lang) -> str:
        name = self.rule.name.say(lang)
        return f"{name} ({self.detail_name.say(lang)})" if self.detail_name else name

    def say(self, lang: Lang) -> str:
        if self.turns is None:
            return self.name(lang)
        return say(
            lang, "play.for_turns", condition=self.name(lang), turns=counted(lang, "turns", self.turns)
        )


class Turn(Model):
    """Whose turn it is, since which `seq`, and the instances that passed their recovery roll in it."""

    active: list[str]
    started: int
    recovering: list[str]


class Case(Model):
    """A roll or an action, with all that is needed to finish it when its questions are answered."""

    model_config = ConfigDict(frozen=False)

    id: str
    pack: Pack
    visibility: Visibility
    actor: str
    target: str | None
    tokens: dict[str, Token]
    weapon: Weapon = Field(default_factory=Weapon)
    table: str | None = None
    redirected_to: int | None = None
    action: str | None = None
    removed: Instance | None = None
    context: dict[str, str] = Field(default_factory=dict)

    dice: dict[str, str] = Field(default_factory=dict)
    """The formula of each roll that it may use, by name."""
    totals: dict[str, int] = Field(default_factory=dict)
    reported: list[str] = Field(default_factory=list)

    facts: dict[str, Answer] = Field(default_factory=dict)
    skipped: list[str] = Field(default_factory=list)
    questions: dict[str, Question] = Field(default_factory=dict)
    done: list[str] = Field(default_factory=list)
    """The steps that have run. An answer runs only the others."""
    killed: list[str] = Field(default_factory=list)
    """The steps that killed their subject."""
    inflicted: dict[str, str] = Field(default_factory=dict)
    """The instance that each step put on."""
    redirected: list[str] = Field(default_factory=list)
    """The rows whose `see` held."""


@dataclass(frozen=True)
class Record:
    """A Resolution in the journal, and what has become of it."""

    resolution: Resolution
    at: float
    real_hp: dict[str, int]
    pending: bool
    """It has effects that no client has dealt with yet."""
    offered: bool
    acked: bool
    undone: bool


@dataclass
class Changes:
    instances: dict[str, Instance] = field(default_factory=dict)
    forgotten: list[str] = field(default_factory=list)
    turn: Turn | None = None
    case: Case | None = None
    """Kept while it has questions, and dropped after."""
    undone: list[str] = field(default_factory=list)
    deliver: bool = True
    """False for the reversal of something that no client was ever offered."""


@dataclass(frozen=True)
class Ruling:
    resolution: Resolution
    changes: Changes

    @property
    def deliverable(self) -> bool:
        return bool(self.resolution.effects) and self.changes.deliver


class State(Protocol):
    """A world as it stood before the event, read-only."""

    def last_seq(self) -> int: ...

    def turn(self) -> Turn:
        """As the latest `turn` or `end_scene` that stands left it."""

    def conditions(self, token: str | None = None) -> list[Instance]:
        """The live instances of one token, or of all, oldest first."""

    def blocker(self, token: str, ability: Blockable) -> Instance | None:
        """The oldest live instance that keeps the token from that."""

    def instance(self, instance_id: str) -> Instance | None:
        """Live or ended."""

    def record(self, resolution_id: str) -> Record | None: ...

    def answers(self, resolution_id: str) -> list[Record]: ...

    def case(self, case_id: str) -> Case | None:
        """A fresh copy, while it has open questions."""

    def asked_by(self, question_id: str) -> str | None:
        """The id of the case that raised a question, open or not."""


def find(state: State, resolution_id: str) -> Record:
    if record := state.record(resolution_id):
        return record
    raise NotFoundError("errors.no_resolution", field="resolution", id=resolution_id)
