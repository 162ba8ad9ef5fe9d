"""What all verbs share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from pydantic import Field

from pifia_schemas.lang import Message
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.stage import Stage

Who = Literal["attacker", "target", "nearest_ally", "behind_target"]


class Rolled(NamedTuple):
    """A formula, and the name of its roll. Steps of one row share a `shared` roll if their formulas match."""

    name: str
    formula: int | str
    shared: bool = False


class Named(NamedTuple):
    """A key whose value names something in the pack."""

    key: str
    kind: Literal["condition", "table", "list", "attribute", "item", "roll", "type"]
    name: str


class Touches(NamedTuple):
    """What a step reads and changes, beyond what its formulas and guards read.

    While a step waits for an answer, a later one is held back if either changes what the other reads. The
    things are `hp`, `dies`, `damage` (the hit's), `attribute.X`, `condition.X`, `roll.X` and `tables`.
    """

    reads: Sequence[str] = ()
    changes: Sequence[str] = ()


class Words(Protocol):
    """What a verb is described with. Keys are those of `lang/describe.toml`."""

    @property
    def settings(self) -> Settings: ...

    def say(self, key: str, /, **args: object) -> str: ...

    def text(self, wording: Wording) -> str: ...

    def label(self, name: str) -> str: ...

    def who(self, who: Who | None) -> str:
        """Such as `the target`. None is the usual subject."""

    def either(self, phrases: Sequence[str]) -> str: ...

    def name_of(self, kind: str, name: str) -> str:
        """Of a condition or a table."""

    def options(self, list_name: str) -> str | None:
        """What is picked from, if that is one of the pack's lists."""

    def formula(self, amount: int | str) -> str: ...

    def signed(self, amount: int | str) -> str: ...

    def counted(self, unit: str, amount: int | str) -> str: ...

    def branch(self, steps: Sequence["Verb"], who: Who | None) -> str:
        """Nested steps, whose subject is `who` unless they name another."""


class Verb(Guarded):
    """One step. A subclass has `run` and `describe`, and declares whatever else it has."""

    who: Who | None = Field(default=None, description="Whom it acts on, if not the usual subject.")

    has_subject: ClassVar[bool] = True
    """Whether its words follow the subject's name, as in "the target dies"."""

    puts_on: ClassVar[bool] = False
    """Whether the condition that it names is one that it puts on."""

    def run(self, stage: Stage) -> None:
        raise NotImplementedError

    def describe(self, words: Words) -> str:
        raise NotImplementedError

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        """By key. `Stage.roll` takes the same keys."""
        return {}

    def names(self) -> Iterable[Named]:
        return ()

    def branches(self) -> dict[str, Sequence["Verb"]]:
        """Its lists of nested steps, by key."""
        return {}

    def touches(self, settings: Settings) -> Touches:
        return Touches()

    def is_switched_off(self, settings: Settings) -> bool:
        return False

    def warnings(self) -> Iterable[tuple[str, Message]]:
        """What is allowed, but would silently do nothing or the wrong thing. Each comes with its key."""
        return ()


def with_nested(steps: Sequence[Verb]) -> Iterator[Verb]:
    for step in steps:
        yield step
        for branch in step.branches().values():
            yield from with_nested(branch)


def given(**rolls: tuple[str, int | str | None]) -> dict[str, Rolled]:
    """For `Verb.formulas`: each key's roll name and formula, leaving out the keys that are absent."""
    return {key: Rolled(name, formula) for key, (name, formula) in rolls.items() if formula is not None}
