"""A document's table as lines of cells, with its merged cells spelled out."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from pifia.importing.drafts import Line, Source
from pifia.importing.notation.ranges import spans
from pifia.importing.readers.documents.blocks import CAPTION_LEVEL, Block, Cell, Paragraph, Row, Table

_LONGEST_TITLE = 100


class _Slot(NamedTuple):
    """A place in a table, with the text of the cell that covers it and where that cell starts."""

    text: str
    row: int
    column: int


def is_layout(table: Table) -> bool:
    """Whether it only arranges a page: it is one column, or has no rolls and holds whole sections."""
    if all(len(row.cells) < 2 for row in table.rows):
        return True
    if sum(any(map(_is_roll, row.cells)) for row in table.rows) > 1:
        return False
    blocks = [block for row in table.rows for cell in row.cells for block in cell.blocks]
    has_sections = any(isinstance(block, Table) or block.depth for block in blocks)
    return has_sections or (len(table.rows) == 1 and not any(map(_is_roll, table.rows[0].cells)))


def in_reading_order(table: Table) -> Iterator[Cell]:
    """The cells of a table that arranges a page. A row of labels is read with the cells under them."""
    rows = iter(table.rows)
    for row in rows:
        are_labels = len(row.cells) > 1 and all(_is_label(cell) for cell in row.cells)
        below = next(rows, Row([])).cells if are_labels else []
        if len(below) == len(row.cells):
            yield from (cell for pair in zip(row.cells, below, strict=True) for cell in pair)
        else:
            yield from (*row.cells, *below)


def lines(table: Table, source: Source) -> Iterator[Line]:
    """Any titles across its top as prose, then its headings in one line, then its rows."""
    titles = list(takewhile(lambda row: len(row.cells) < 2 and not _has_roll(row), table.rows))
    for index, text in enumerate(filter(None, (_text(c.blocks) for row in titles for c in row.cells))):
        is_title = index == 0 and len(text) <= _LONGEST_TITLE and not text.endswith(".")
        yield Line(
            0, [" ".join(text.split())], prose=True, heading=is_title, level=CAPTION_LEVEL if is_title else 0
        )
    rows = table.rows[len(titles) :]
    slots = _slots(rows, source)
    height = _header_height(rows)
    headings = _headings(slots[:height])
    if headings:
        headings[0] = f"d{headings[0]}" if headings[0].isdigit() else headings[0]
        yield Line(0, headings, heading=True)
    for index in range(height, len(rows)):
        cells = [_shown(slots[index], index, column, headings) for column in range(len(slots[index]))]
        yield Line(0, cells, heading=rows[index].heading and not _has_roll(rows[index]))


def _only_paragraph(cell: Cell) -> str:
    """A cell's text, if it has one paragraph and no more."""
    filled = [block for block in cell.blocks if isinstance(block, Table) or block.lines]
    return " ".join(filled[0].lines) if len(filled) == 1 and isinstance(filled[0], Paragraph) else ""


def _is_roll(cell: Cell) -> bool:
    return bool(spans(_only_paragraph(cell)))


def _is_label(cell: Cell) -> bool:
    text = _only_paragraph(cell)
    return 0 < len(text) <= _LONGEST_TITLE and not text[0].isdigit()


def _has_roll(row: Row) -> bool:
    return any(map(_is_roll, row.cells))


def _header_height(rows: list[Row]) -> int:
    """How many rows head the columns. Few tables mark them, so a first row with no roll is taken to."""
    if not rows or not rows[0].cells:
        return 0
    if _is_roll(rows[0].cells[0]):
        return int(_is_headed_by_sides(rows))
    if _has_roll(rows[0]) and not rows[0].heading:
        return 0
    reach = max(cell.down for cell in rows[0].cells)
    height = 1
    for row in rows[1:-1]:
        if height >= reach and (not row.heading or _has_roll(row)):
            break
        height += 1
    return height


def _is_headed_by_sides(rows: list[Row]) -> bool:
    """Whether its first number is a die without its d: the rows under it go from 1 up to that number."""
    rolls = [spans(_only_paragraph(row.cells[0])) if row.cells else () for row in (*rows[:2], rows[-1])]
    if len(rows) < 3 or not all(rolls):
        return False
    sides, first, last = (found[0] for found in rolls)
    return not sides.is_wide and first.start == 1 and last.end == sides.end > 1


def _slots(rows: list[Row], source: Source) -> list[list[_Slot]]:
    """Each row's places, all of one width."""
    # Word splits its grid wherever a border was dragged, so cells that line up may span different columns.
    lined_up = len({len(row.cells) for row in rows if len(row.cells) > 1}) == 1 and all(
        cell.down == 1 for row in rows for cell in row.cells
    )
    taken: list[dict[int, _Slot]] = [{} for _ in rows]
    for top, row in enumerate(rows):
        left = 0
        for cell in row.cells:
            while left in taken[top]:
                left += 1
            across, down = 1 if lined_up else max(cell.across, 1), min(max(cell.down, 1), len(rows) - top)
            source.take("merging", cells=across * down)
            covered = dict.fromkeys(range(left, left + across), _Slot(_text(cell.blocks), top, left))
            for places in taken[top : top + down]:
                places.update(covered)
    columns = sorted({slot.column for places in taken for slot in places.values()})
    source.take("reading", cells=len(columns) * len(rows))
    source.take(
        "merging", characters=sum(len(places[c].text) for places in taken for c in columns if c in places)
    )
    return [
        [places.get(column) or _Slot("", top, column) for column in columns]
        for top, places in enumerate(taken)
    ]


def _headings(header: list[list[_Slot]]) -> list[str]:
    """A heading for each column, from all the rows above it. One that spans several is given once."""
    columns = [tuple(dict.fromkeys(column)) for column in zip(*header, strict=True)]
    return [
        "" if index and column == columns[index - 1] else " ".join(" ".join(s.text for s in column).split())
        for index, column in enumerate(columns)
    ]


def _shown(row: list[_Slot], index: int, column: int, headings: list[str]) -> str:
    """A merged cell's text belongs to every row beside it, and to every column with a heading of its own."""
    slot = row[column]
    if column and row[column - 1] == slot:
        is_headed = bool(headings and headings[column])
        return slot.text if is_headed and slot != row[0] and not spans(slot.text) else ""
    # A roll that reaches down makes one row of several, unless each has a second roll to tell it apart.
    if slot.row < index and column == 0 and spans(slot.text) and not (row[1:] and spans(row[1].text)):
        return ""
    return slot.text


def _text(blocks: list[Block]) -> str:
    """A cell's words. A table inside it is part of them, with a line for each row."""
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts += [line.replace("\t", " ") for line in block.lines]
        else:
            for row in block.rows:
                texts = [text for text in (_text(cell.blocks) for cell in row.cells) if text]
                parts.append(": ".join(filter(None, [*texts[:1], ", ".join(texts[1:])])))
    return "\n".join(filter(None, parts))
