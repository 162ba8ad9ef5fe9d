"""A document's blocks as the lines that the same document would have in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pifia.importing.drafts import Grid, Line, Source
from pifia.importing.readers import pipes
from pifia.importing.readers.documents import tables
from pifia.importing.readers.documents.blocks import Block, Cell, Document, Paragraph, Row, Table

_INDENT = 4
# With one tab, a line is a list's row as it stands.
_FEWEST_TABBED_COLUMNS = 3


def as_typed(document: Document) -> str | None:
    """Its text, if it has only plain paragraphs. It may then be anything that a GM types, such as a CSV."""
    plain = [block for block in document.blocks if isinstance(block, Paragraph) and _is_plain(block)]
    if len(plain) < len(document.blocks):
        return None
    return "\n\n".join("\n".join(paragraph.lines) for paragraph in plain if paragraph.lines)


def as_grid(document: Document, source: Source) -> Grid:
    """Its lines, numbered in order, with an empty one wherever Markdown would need it."""
    lines = []
    for number, line in enumerate(_lines(list(_unwrapped(document.blocks)), source), 1):
        source.take("reading", rows=bool(line.cells), characters=sum(map(len, line.cells)))
        lines.append(replace(line, number=number))
    return Grid(lines, " | ", document.title)


def _is_plain(block: Block) -> bool:
    return isinstance(block, Paragraph) and not (block.level or block.depth)


def _unwrapped(blocks: list[Block]) -> Iterator[Block]:
    """The blocks that say something, taken out of any table that only arranges the page."""
    for block in blocks:
        if isinstance(block, Table) and tables.is_layout(block):
            for cell in tables.in_reading_order(block):
                yield from _unwrapped(cell.blocks)
        elif isinstance(block, Table) or block.lines:
            yield block


def _lines(blocks: list[Block], source: Source) -> Iterator[Line]:
    for typed_as, run in groupby(blocks, _typed_table):
        if typed_as == "bars":
            yield Line(0, [])
            yield from pipes.read("\n".join(_texts(run)), source).lines
        elif typed_as == "tabs":
            rows = [Row([Cell([Paragraph(part)]) for part in _tabbed(text)]) for text in _texts(run)]
            yield from _spaced([Table(rows)], source)
        else:
            yield from _spaced(list(run), source)


def _spaced(blocks: list[Block], source: Source) -> Iterator[Line]:
    """Each block's lines, after an empty one unless it goes on with a list."""
    depth = 0
    for block in blocks:
        before, depth = depth, block.depth if isinstance(block, Paragraph) else 0
        if not 0 < before <= depth:
            yield Line(0, [])
        yield from tables.lines(block, source) if isinstance(block, Table) else _prose(block)


def _prose(paragraph: Paragraph) -> Iterator[Line]:
    if paragraph.level:
        yield Line(0, [" ".join(paragraph.lines)], prose=True, heading=True, level=paragraph.level)
        return
    for index, text in enumerate(paragraph.lines):
        opens_item = bool(paragraph.marker) and index == 0
        yield Line(0, [text], prose=True, indent=_INDENT * (paragraph.depth - opens_item))


def _typed_table(block: Block) -> str | None:
    """What parts the columns, if this is a paragraph with the rows of a table typed in it."""
    if isinstance(block, Table) or block.level:
        return None
    if _is_plain(block) and any(line.count("|") > 1 for line in block.lines):
        return "bars"
    widths = {len(_tabbed(line)) for line in block.lines}
    return "tabs" if min(widths) >= _FEWEST_TABBED_COLUMNS else None


def _tabbed(line: str) -> list[str]:
    """People press Tab as often as it takes to line the columns up."""
    return re.split(r"\t\s*", line)


def _texts(run: Iterator[Block]) -> list[str]:
    return [line for block in run if isinstance(block, Paragraph) for line in block.lines]
