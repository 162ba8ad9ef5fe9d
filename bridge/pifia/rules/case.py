"""An event that is being played, with all that is needed to finish it when its questions are answered."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pifia.rules.copied import copy_of
from pifia_schemas.base import Model, Visibility
from pifia_schemas.effects import Question
from pifia_schemas.events import Answer, AttackRoll
from pifia_schemas.pack import Pack
from pifia_schemas.pack.verbs.stage import Terms
from pifia_schemas.tokens import Token, Weapon


class Turn(Model):
    """Whose turn it is, since which `seq`, and the instances that passed their recovery roll in it."""

    active: list[str]
    started: int
    recovering: list[str]
    order: str | None = None
    round: int | None = None


@dataclass(slots=True)
class Progress:
    """How far a case has got. A step's results are kept under its *place*, such as `10/2/failed/0`."""

    done: set[str] = field(default_factory=set)
    """The places that have run. An answer runs only the others."""
    killed: set[str] = field(default_factory=set)
    redirected: set[str] = field(default_factory=set)
    inflicted: dict[str, str] = field(default_factory=dict)
    """The instance that each step put on."""
    margins: dict[str, int] = field(default_factory=dict)
    tables: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    """Each table that was rolled: its id, its total, and the total whose rows are played."""
    instances: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The instances whose own steps, or timers, follow on from each place."""

    facts: dict[str, Answer] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)
    hp: dict[str, int | None] = field(default_factory=dict)
    """By token, where it is no longer as the snapshot has it."""
    changes: dict[str, int] = field(default_factory=dict)
    """To attributes, by the key of their fact."""

    names: dict[str, str] = field(default_factory=dict)
    """What each roll is called on the wire, by its key."""
    formulas: dict[str, str] = field(default_factory=dict)
    """By name."""
    given: dict[str, int] = field(default_factory=dict)
    """The totals of real dice, by name."""
    totals: dict[str, int] = field(default_factory=dict)
    """Of the rolls that have been made, by key."""
    parts: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """How a total of damage divides between its types, by key."""

    def copy(self) -> "Progress":
        return Progress(*[getattr(self, name).copy() for name in self.__slots__])


@dataclass(slots=True)
class Case:
    id: str
    kind: Literal["roll", "act", "turn", "rolled", "pass_time"]
    pack: Annotated[Pack, copy_of(Pack)]
    """Once it is saved, only the tables that it may still need."""
    visibility: Visibility
    context: dict[str, str]
    tokens: dict[str, Token]
    actor: str | None = None
    target: str | None = None

    # A roll
    weapon: Weapon | None = None
    table: str | None = None
    trigger: str | None = None
    attack: str | None = None
    attack_roll: AttackRoll | None = None
    natural: int | None = None
    row: int | None = None
    # An action
    action: str | None = None
    removed: str | None = None
    """The instance that it ends."""
    inflicts: tuple[str, Terms] | None = None
    # A turn, a roll made elsewhere, or time
    ending: Turn | None = None
    starting: Turn | None = None
    rolled: str | None = None
    seconds: int | None = None

    progress: Progress = field(default_factory=Progress)
    questions: dict[str, Question] = field(default_factory=dict)
    """The open ones, by the key of their fact."""
