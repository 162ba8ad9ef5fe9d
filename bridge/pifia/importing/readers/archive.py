"""The XML files inside a workbook or a word processor's document, read a piece at a time."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import Literal, NoReturn
from xml.parsers import expat

from pifia.importing.limits import MAX_DEPTH
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError

_MAX_UNPACKED = 100 * MEGABYTE
_PIECE = 256_000
_ENCRYPTED = 0x1
_MANIFEST = "META-INF/manifest.xml"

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

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each file that this one refers to, by the link's id."""
        folder, name = posixpath.split(path)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for tag, link in (self.tags(links) if links in self else ())
            if tag == "Relationship"
        }

    def main_part(self) -> str:
        """The file that a Microsoft Office document starts from, or "" if it is no such document."""
        usual = next((path for path in ("xl/workbook.xml", "word/document.xml") if path in self), "")
        return dict(self.links("").values()).get("officeDocument", usual)

    def is_locked(self) -> bool:
        """Whether it takes a password: the archive's own, or that of an OpenDocument file."""
        if any(entry.flag_bits & _ENCRYPTED for entry in self._entries.values()):
            return True
        return _MANIFEST in self and any(tag == "encryption-data" for tag, _ in self.tags(_MANIFEST))

    def events(self, path: str) -> Iterator[Event]:
        events: list[Event] = []
        depth = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_DEPTH:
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
        # No document declares entities, with which a few lines can stand for gigabytes.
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
            raise InvalidError("formats.unpacks_too_large", file=self._name)
        with self._zip.open(entry) as stream:
            yield from iter(lambda: stream.read(_PIECE), b"")


def _refuse(*_: object) -> NoReturn:
    raise ValueError("No office program writes this.")
