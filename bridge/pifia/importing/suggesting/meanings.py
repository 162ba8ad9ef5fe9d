"""What a phrase can mean, before it is known whom it befalls or whether it happens at all.

A *mention* is how the words name a creature: one of the lexicon's `creature` values, such as `you` or `foe`.
"""

from dataclasses import dataclass, field

from pifia_schemas.pack.loading import Document


@dataclass(frozen=True)
class Damage:
    keys: Document
    """Those of a `damage` step."""

    @property
    def is_the_hits(self) -> bool:
        """Whether it is the hit's own damage, or something in its place."""
        return "amount" not in self.keys or any(name in self.keys["amount"] for name in ("@damage", ".max"))


HALF_DAMAGE = Damage({"amount": "@damage / 2"})


@dataclass(frozen=True)
class Fate:
    """What one step says whole, such as a death."""

    step: Document


@dataclass(frozen=True)
class State:
    """A condition that has a name."""

    name: str
    value: str | None = None


@dataclass(frozen=True)
class Ongoing:
    """Damage on each turn."""

    amount: str
    type: str | None = None
    hook: str = "on_turn_start"


@dataclass(frozen=True)
class Change:
    """A condition with no name: something is easier, harder or impossible for a while."""

    how: str
    """`advantage`, `disadvantage`, `blocks`, or a signed amount."""
    what: tuple[str, ...]
    """Attributes, kinds of roll, or what it blocks."""
    ending: Document = field(default_factory=dict)


@dataclass(frozen=True)
class Loss:
    """What befalls a weapon."""

    change: str
    cells: str | None = None


@dataclass(frozen=True)
class Strike:
    """The attack lands on somebody that it wasn't meant for."""


@dataclass(frozen=True)
class Reroll:
    """`table` is None for the row's own."""

    table: str | None
    times: int = 1


@dataclass(frozen=True)
class See:
    row: int


Effect = Damage | Fate | State | Ongoing | Change | Loss | Strike | Reroll | See


@dataclass(frozen=True)
class Check:
    saving: bool
    ability: str | None = None
    attribute: str | None = None
    dc: int | None = None


@dataclass(frozen=True)
class Lasting:
    keys: Document
    """A `condition` step's endings."""
    counted_by: str | None = None
    """The mention of whose turns count."""


@dataclass(frozen=True)
class Guard:
    fact: str
    holds: bool = True


Meaning = Effect | Check | Lasting | Guard


def is_welcome(effect: Effect) -> bool:
    """Whether its subject is the better for it."""
    if isinstance(effect, Change):
        easier = effect.how == "advantage" or effect.how.startswith("+")
        return easier != (effect.what == ("attacks_against",))
    return isinstance(effect, Fate) and effect.step["do"] == "heal"
