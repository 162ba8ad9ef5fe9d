"""One attempt to finish a case, and where in the case a step stands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pifia.rules.case import Case, Progress
from pifia.rules.draft import Draft
from pifia.rules.running.facts import Facts, MissingFact
from pifia.rules.running.rolls import Rolls
from pifia_schemas.formulas import Expression, Thrown
from pifia_schemas.pack.tables import RowCheck
from pifia_schemas.tokens import Token, Weapon

NO_WEAPON = Weapon()


class HitSource(NamedTuple):
    """Where `@damage` and the weapon come from: the attack, or what a condition remembers of one."""

    owner: str | None
    weapon: Weapon = NO_WEAPON
    damage: int | None = None
    topic: str = ""


class Frame(NamedTuple):
    """What a step inherits from the row, action, check or condition that it is in. Tokens are ids."""

    attacker: str | None
    target: str | None
    subject: str | None
    hit: HitSource
    scope: str = ""
    """The start of the places of its row or its condition, which may come up more than once in a case."""
    tables: tuple[str, ...] = ()
    """Those that it is inside, outermost first."""
    depth: int = 0
    """How many tables and conditions it is inside."""
    total: int | None = None
    check: RowCheck | None = None
    margin: int | None = None
    instance: str | None = None
    """The condition whose steps these are."""
    hidden: bool = False
    """Whether that condition is."""
    removed: str | None = None
    """The condition that an action has just ended, whose `@value` its `removal_hurts` may read."""
    first_turn: int | None = None
    """For a condition that it puts on, if not the next turn to start."""


@dataclass(slots=True)
class Attempt:
    """All but `progress` starts afresh with each answer."""

    case: Case
    progress: Progress
    draft: Draft
    facts: Facts
    rolls: Rolls
    missing: dict[str, MissingFact] = field(default_factory=dict)
    dead: frozenset[str] = frozenset()
    """Whom the steps so far have killed."""
    undecided: tuple[tuple[str | None, MissingFact], ...] = ()
    """Whom a step might have killed, had the GM not skipped this question of it."""
    rows_seen: frozenset[str] = frozenset()

    @classmethod
    def at(cls, case: Case, draft: Draft) -> "Attempt":
        return cls(case, case.progress, draft, Facts(case.progress, draft), Rolls(case.progress, draft))

    def forked(self, throw: Callable[[Expression], Thrown]) -> "Attempt":
        """A copy that can go its own way, with a blank draft that will hold only what it does from here."""
        old, progress = self.draft, self.progress.copy()
        draft = Draft(
            old.event, old.state, old.pack, throw, old.lang, old.seq, old.context, parent=old.parent
        )
        for instance in old.changes.instances.values():
            draft.keep(instance)
        facts, rolls = Facts(progress, draft), type(self.rolls)(progress, draft)
        return Attempt(
            self.case, progress, draft, facts, rolls, {}, self.dead, self.undecided, self.rows_seen
        )

    def token(self, token_id: str, name: str | None = None) -> Token:
        """An event need not list a condition's bearer or its cause, so the condition lends their names."""
        if token_id not in self.case.tokens:
            self.case.tokens[token_id] = Token(id=token_id, name=name)
        return self.case.tokens[token_id]
