"""`if`, `all` and `unless`, and the entries that they take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pifia_schemas.base import Model
from pifia_schemas.formulas import Comparison, comparison

Role = Literal["attacker", "target"]
ROLES: tuple[Role, ...] = ("attacker", "target")

FACTS = (
    "weapon.magical",
    "weapon.thrown",
    "attacker.hands_full",
    "target.hands_full",
    "dies",
    "check_failed",
)
"""The facts that have a fixed name. The others are open: see `OpenFact`."""

_OPEN_FACT = re.compile(
    r"(?:(attacker|target)\.)?(tag|condition)\.(.+)|(weapon)\.(tag|type)\.(.+)", re.DOTALL
)


@dataclass(frozen=True)
class OpenFact:
    """That a token or the weapon has a tag, a condition or a type, such as `target.condition.prone`."""

    holder: str
    """`self` for the step's subject, or `attacker`, `target` or `weapon`."""
    kind: str
    name: str


@lru_cache(maxsize=512)
def read_entry(entry: str) -> OpenFact | Comparison | str:
    """What is neither an open fact nor a comparison is the name of a fixed fact, or of a pack's question."""
    if match := _OPEN_FACT.fullmatch(entry):
        holder, kind, name = match.group(4, 5, 6) if match[4] else match.group(1, 2, 3)
        return OpenFact(holder or "self", kind, name)
    return comparison(entry) if re.search("[<>=@≤≥≠]", entry) else entry


def _readable(entry: str) -> str:
    read_entry(entry)
    return entry


Entries = list[Annotated[str, AfterValidator(_readable)]]


class Guarded(Model):
    any_of: Entries = Field(default_factory=list, alias="if", description="Only when one of these holds.")
    all_of: Entries = Field(
        default_factory=list, alias="all", description="Only when every one of these holds."
    )
    unless: Entries = Field(default_factory=list, description="Only when none of these holds.")

    @property
    def is_guarded(self) -> bool:
        return bool(self.any_of or self.all_of or self.unless)

    def entries(self) -> Iterator[tuple[str, int, str]]:
        """Each entry, with its key and its place in that key's list."""
        for key, entries in (("if", self.any_of), ("all", self.all_of), ("unless", self.unless)):
            for index, entry in enumerate(entries):
                yield key, index, entry
