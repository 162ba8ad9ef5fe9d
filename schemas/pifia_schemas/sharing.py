"""Passing packs to a friend, and tables from one pack to another."""

from typing import Annotated

from pydantic import Field

from pifia_schemas.base import Id, Model, ShortId
from pifia_schemas.console import Download
from pifia_schemas.protocol import Empty


class SharedFile(Model):
    """A pack's file, which may be gzipped to fit in a frame."""

    name: ShortId
    base64: str


class OpenPack(Model):
    """Without `play` it only says what the file holds."""

    file: SharedFile
    play: bool = False


class OfferedTable(Model):
    """`own` is false for a table that came with its pack, and that the GM has changed."""

    id: str
    name: str
    own: bool = True


class OfferedPack(Model):
    """`pack` is what `configure` takes to put it in play. A file that is only looked at has none."""

    pack: str | None
    name: str
    tables: list[OfferedTable]


class OtherPacks(Model):
    """The packs that are not in play and hold tables of the GM's that the one in play lacks."""

    packs: list[OfferedPack]


class BringTables(Model):
    """They come from another of the GM's packs, or from a file."""

    source: Id | SharedFile
    tables: Annotated[list[Id], Field(min_length=1)]


class BroughtTables(Model):
    """Their ids in the pack in play."""

    tables: list[str]


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "download_pack": (Empty, Download),
    "open_pack": (OpenPack, OfferedPack),
    "other_packs": (Empty, OtherPacks),
    "bring_tables": (BringTables, BroughtTables),
}
