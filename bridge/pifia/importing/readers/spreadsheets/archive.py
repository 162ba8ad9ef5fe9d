"""The XML files inside an xlsx or an ods, read a piece at a time."""

import io
import zipfile
from collections.abc import Iterator
from typing import Literal, NoReturn
from xml.parsers import expat

from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError

_MAX_UNPACKED = 100 * MEGABYTE
_MAX_DEPTH = 100
_PIECE = 256_000

Event = tuple[Literal["start", "end", "text"], str, dict[str, str]]
"""What came, the tag's name without its prefix or else the text, and the attributes of a start."""


class Archive:
    """Its files are found whatever the case of their names, as Excel finds them."""

    def __init__(self, data: bytes, name: str) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._name = name
        self._unpacked = 0

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._entries

    def events(self, path: str) -> Iterator[Event]:
        events: list[Event] = []
        depth = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > _MAX_DEPTH:
                _refuse()
            events.append(("start", tag.rpartition(":")[2], attributes))

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            events.append(("end", tag.rpartition(":")[2], {}))

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: events.append(("text", text, {}))
        # No spreadsheet declares entities, with which a few lines can stand for gigabytes.
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse
        for piece in self._pieces(path):
            parser.Parse(piece)
            yield from events
            events.clear()
        parser.Parse(b"", True)
        yield from events

    def tags(self, path: str) -> Iterator[tuple[str, dict[str, str]]]:
        """The name and attributes of each element."""
        return ((tag, attributes) for kind, tag, attributes in self.events(path) if kind == "start")

    def _pieces(self, path: str) -> Iterator[bytes]:
        entry = self._entries[path.lower()]
        # zipfile stops at the size that an entry declares, but only these two can be unpacked bit by bit.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            _refuse()
        self._unpacked += entry.file_size
        if self._unpacked > _MAX_UNPACKED:
            raise InvalidError("importing.workbook_too_large", file=self._name)
        with self._zip.open(entry) as stream:
            yield from iter(lambda: stream.read(_PIECE), b"")


def _refuse(*_: object) -> NoReturn:
    raise ValueError("No spreadsheet program writes this.")
