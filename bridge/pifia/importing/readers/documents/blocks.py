"""A document as its reader sees it, whatever its format."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

BULLET = "-"
CAPTION_LEVEL = 6

Omission = Literal["pictures", "struck_out", "footnotes", "embedded"]
"""What a reader may leave out. Each is the key of its notice in `lang/formats.toml`."""

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPACES = re.compile(r"[^\S\n\t]+")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0xFEFF])


@dataclass(slots=True)
class Paragraph:
    text: str
    level: int = 0
    """Its place in the outline if it is a heading, from 1 for the topmost."""
    depth: int = 0
    """How many lists it is inside."""
    marker: str = ""
    """The number or the bullet that it has as a list's item."""

    @property
    def lines(self) -> list[str]:
        """Its lines that say something, with the marker before the first."""
        words = unicodedata.normalize("NFC", f"{self.marker} {self.text.lstrip()}").translate(_INVISIBLE)
        return [line.strip() for line in _SPACES.sub(" ", words).split("\n") if line.strip()]


@dataclass(slots=True)
class Cell:
    blocks: list["Block"]
    across: int = 1
    down: int = 1


@dataclass(slots=True)
class Row:
    """It has no cell where one from a row above reaches down."""

    cells: list[Cell]
    heading: bool = False


@dataclass(slots=True)
class Table:
    rows: list[Row]


Block = Paragraph | Table


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    title: str | None = None
    left_out: set[Omission] = field(default_factory=set)


def raised(text: str) -> str:
    """A superscript. Its digits stay raised, or row 1 with a footnote 2 would be row 12."""
    return text.translate(_RAISED)
