"""What the rules read of a world, and what they ask to have changed in it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from pifia.rules.case import Case, Turn
from pifia.rules.instances import Instance
from pifia_schemas.effects import Effect, Resolution
from pifia_schemas.errors import NotFoundError
from pifia_schemas.pack.conditions import Blockable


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

    def effects_on(self, token: str) -> list[tuple[int, Effect]]:
        """Each with its index."""
        return self._effects_by_token.get(token, [])

    @cached_property
    def _effects_by_token(self) -> dict[str, list[tuple[int, Effect]]]:
        by_token: dict[str, list[tuple[int, Effect]]] = {}
        for index, effect in enumerate(self.resolution.effects):
            by_token.setdefault(effect.token, []).append((index, effect))
        return by_token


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

    @cached_property
    def offer(self) -> Resolution:
        """The Resolution as its applier first gets it."""
        return self.resolution.model_copy(update={"apply": True})


class State(Protocol):
    """A world as it stood before the event, read-only."""

    def last_seq(self) -> int: ...

    def turn(self, order: str | None = None) -> Turn:
        """As the latest `turn` or `end_scene` that stands in that turn order left it."""

    def turn_left_by(self, seq: int) -> Turn | None:
        """The turn that this event started, if it was a `turn` or an `end_scene`."""

    def conditions(self, token: str | None = None) -> list[Instance]:
        """The live instances of one token, or of all, oldest first."""

    def affecting_rolls(self, token: str) -> list[Instance]:
        """Those of them that have modifiers or advantage, or that a roll ends."""
        return [instance for instance in self.conditions(token) if instance.affects_rolls]

    def on_other_clocks(self) -> list[Instance]:
        """The live instances that game time, or the turns of somebody other than their bearer, can end."""
        return [instance for instance in self.conditions() if instance.on_another_clock]

    def on_turn_timers(self) -> list[Instance]:
        """The live instances that turns can end, by their count or by a recovery roll."""
        return [instance for instance in self.conditions() if instance.on_a_turn_timer]

    def blocker(self, token: str, ability: Blockable) -> Instance | None:
        """The oldest live instance that keeps the token from that."""

    def instance(self, instance_id: str) -> Instance | None:
        """Live or ended."""

    def record(self, resolution_id: str) -> Record | None: ...

    def answers(self, resolution_id: str) -> list[Record]: ...

    def hp_history(self, token: str, start: int) -> list[Record]:
        """From that `seq` on: all undos, and whatever has changed the token's hit points or its life."""
        return []

    def has_had_a_tabletop(self) -> bool:
        """Whether anything has ever been offered to one."""
        return False

    def case(self, case_id: str) -> Case | None:
        """A fresh copy, while it has open questions."""

    def asked_by(self, question_id: str) -> str | None:
        """The id of the case that raised a question, open or not."""


def find(state: State, resolution_id: str) -> Record:
    if record := state.record(resolution_id):
        return record
    raise NotFoundError("errors.no_resolution", field="resolution", id=resolution_id)
