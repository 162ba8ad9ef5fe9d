"""A world's history as the console shows it: what became of each Resolution, search and export."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.protocol import Seq

Delivery = Literal["waiting", "offered", "applied"]


class FeedQuery(Model):
    """The latest page between `after` and `before`. `search` keeps the entries that have all its words."""

    after: Seq = 0
    before: Seq | None = None
    search: Annotated[str, Field(max_length=200)] = ""


class FeedEntry(Model):
    """`delivery` is null where a tabletop has nothing to apply. `real_hp` is the `hp` of its ack.

    `round` is on a turn that stands: the one that it was sent with, or else the one that Pifia counts.
    `lacks_hit` marks a critical at a physical table whose row left the hit's own damage to the GM.
    """

    resolution: Resolution
    undone: bool
    delivery: Delivery | None
    real_hp: dict[str, int]
    round: int | None
    lacks_hit: bool = False


class FeedPage(Model):
    """Oldest first. `earlier` is the `before` of the next page, or null if there is none."""

    entries: list[FeedEntry]
    earlier: int | None


class LogQuery(Model):
    """`public` leaves out what only the GM may see."""

    style: Literal["text", "markdown", "jsonl"]
    public: bool = False
    after: Seq = 0


class LogPiece(Model):
    """`later` is the `after` of the next piece, or null if there is none."""

    text: str
    later: int | None
