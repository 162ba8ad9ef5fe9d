"""What goes into the suggester, and what comes out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.loading import Document, merge

Kind = Literal["critical", "fumble"]


class RowWords(NamedTuple):
    """A row as its author wrote it."""

    text: str
    name: str = ""


@dataclass(frozen=True)
class TableWords:
    """A table as its author wrote it, and how it is used."""

    table_id: str
    rows: dict[str, RowWords]
    """By the keys that the pack has them under."""
    kind: Kind | None = None
    who: Role = "attacker"
    """The table's own subject. A step names its subject only where that is somebody else."""


class Span(NamedTuple):
    """Characters of a row's name or text, as in a slice."""

    part: Literal["name", "text"]
    start: int
    end: int

    def of(self, row: RowWords) -> str:
        return (row.name if self.part == "name" else row.text)[self.start : self.end]


@dataclass(frozen=True)
class Proposal:
    """One effect, which the GM can accept or reject whatever they do with the others."""

    steps: list[Document]
    spans: list[Span]
    """The words that it came from."""
    needs: Document = field(default_factory=dict)
    """What the pack lacks for it, as a piece of a pack: `conditions`, `actions`, `labels` and `questions`."""
    see: Document | None = None
    """The row's `see`, for words such as "if it is magical, see 7". There are then no steps."""


@dataclass(frozen=True)
class Suggestion:
    """All that was made of one row."""

    proposals: list[Proposal]
    unread: list[Span]


def accepted(row: Document, proposals: Sequence[Proposal]) -> Document:
    """The row with these proposals, after whatever steps it has."""
    steps = [*row.get("steps", []), *(step for proposal in proposals for step in proposal.steps)]
    redirects = [proposal.see for proposal in proposals if proposal.see]
    return row | ({"see": redirects[0]} if redirects else {}) | ({"steps": steps} if steps else {})


def needed(proposals: Iterable[Proposal]) -> Document:
    """What to merge into the pack for these proposals. One id always stands for one definition."""
    needs: Document = {}
    for proposal in proposals:
        needs = merge(needs, proposal.needs)
    return needs
