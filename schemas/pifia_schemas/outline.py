"""What the pack in play holds, as the editor lists it."""

from typing import Literal

from pifia_schemas.base import Model
from pifia_schemas.console import RowView, TableQuery
from pifia_schemas.protocol import Empty

Mark = Literal["original", "changed", "own", "removed"]
"""How a part stands to the pack that the GM's extends. If theirs extends none, all is `original`."""


class Mention(Model):
    path: list[str]
    name: str


class Entry(Mention):
    """A table, a condition or the like. An attribute's path is `["attributes", id]`.

    `used_in` has the first of the `uses` other parts that name it.
    """

    mark: Mark
    version: str
    about: str = ""
    used_in: list[Mention] = []
    uses: int = 0


class Outline(Model):
    """`base` names the pack that it extends. `unanswered` are triggers that only that one has a table for."""

    name: str
    base: str | None
    entries: list[Entry]
    unanswered: list[str]


class Span(Model):
    low: int
    high: int
    text: str


class RowEntry(RowView):
    """`overlaps` says that another row shares a total with it, and `unreachable` that none leads to it."""

    low: int
    mark: Mark
    version: str
    overlaps: bool = False
    unreachable: bool = False


class RemovedRow(Model):
    key: str
    range: str
    text: str


class TableOutline(Model):
    """`rows` are in the order of their totals. `removed_rows` are inherited ones that can be brought back.

    `who_is_unusual` says that a critical would befall the attacker, or a fumble the target.
    `orphans` are the triggers that no table would answer without this one, and `heir` one that could.
    `can_refit` says that its rows don't suit its dice, and that `refit_rows` could spread them anew.
    """

    roll: str
    rules: str
    on: list[str]
    who: str
    who_is_unusual: bool
    guarded: bool
    rows: list[RowEntry]
    removed_rows: list[RemovedRow]
    gaps: list[Span]
    overlaps: list[Span]
    can_refit: bool
    orphans: list[str]
    heir: str | None


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "outline": (Empty, Outline),
    "table_outline": (TableQuery, TableOutline),
}
