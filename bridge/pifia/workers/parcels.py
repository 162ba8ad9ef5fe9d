"""Passing values between the bridge and a worker.

Pickling a large pack in one go would stall the bridge for nearly as long as loading it. So a pack travels as
a `Parcel` of small pieces, which the bridge makes or opens a few at a time, and keeps for the next journey.
"""

import copy
import io
import pickle
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from pifia_schemas.base import Model
from pifia_schemas.pack import Pack

M = TypeVar("M", bound=Model)

_PIECE = 100
"""How many rows, or other entries, go in one piece."""


@dataclass
class Parcel:
    """The first piece is the pack's outline. Each of the others adds a table, or fills a dict or a list."""

    pieces: list[bytes] = field(default_factory=list)
    key: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass
class Envelope:
    """A pickled value. Its packs stand apart, and the value refers to them by their place in the list."""

    body: bytes
    parcels: list[Parcel]


def dumps(value: object) -> tuple[bytes, list[Pack]]:
    """An envelope's body, and the packs that need a parcel."""
    packs: list[Pack] = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            if type(part) is not Pack:
                return None
            packs.append(part)
            return len(packs) - 1

    stream = io.BytesIO()
    Pickler(stream, pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getvalue(), packs


def loads(body: bytes, packs: list[Pack]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, place: int) -> Pack:
            return packs[place]

    return Unpickler(io.BytesIO(body)).load()


def pieces_of(pack: Pack) -> Iterator[bytes]:
    bare = pack.model_copy(update={"tables": {}})
    yield pickle.dumps(_outline(bare))
    yield from _fillings(None, bare)
    for table_id, table in pack.tables.items():
        yield pickle.dumps((None, "tables", [(table_id, _outline(table))]))
        yield from _fillings(table_id, table)


def opening(parcel: Parcel) -> Iterator[Pack]:
    """Yields the same pack after each piece. It is whole after the last."""
    pack: Pack = pickle.loads(parcel.pieces[0])
    yield pack
    for piece in parcel.pieces[1:]:
        table_id, name, entries = pickle.loads(piece)
        collection = vars(pack if table_id is None else pack.tables[table_id])[name]
        if isinstance(collection, dict):
            collection.update(entries)
        else:
            collection.extend(entries)
        yield pack


def _long_collections(model: Model) -> dict[str, dict[Any, Any] | list[Any]]:
    """Among its fields, and among the cached properties that it has worked out."""
    return {
        name: value
        for name, value in vars(model).items()
        if isinstance(value, dict | list) and len(value) > _PIECE
    }


def _outline(model: M) -> M:
    outline = copy.copy(model)
    for name, collection in _long_collections(model).items():
        vars(outline)[name] = emptied = copy.copy(collection)  # A copy, to keep a defaultdict's factory.
        emptied.clear()
    return outline


def _fillings(table_id: str | None, model: Model) -> Iterator[bytes]:
    for name, collection in _long_collections(model).items():
        entries = iter(collection.items() if isinstance(collection, dict) else collection)
        for _ in range(0, len(collection), _PIECE):
            yield pickle.dumps((table_id, name, list(islice(entries, _PIECE))))
