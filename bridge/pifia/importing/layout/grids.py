"""Finding the tables in rows of cells: their titles, their headers and where each one ends."""

from dataclasses import dataclass, field

from pifia.importing.drafts import Draft, Grid, Line, Source
from pifia.importing.layout.tables import read_block
from pifia.importing.layout.titles import Title
from pifia.importing.notation import dates
from pifia.importing.notation.dice import heads_a_roll
from pifia.importing.notation.ranges import spans


@dataclass
class _Block:
    """The lines of one table, or of several side by side, and the loose lines above them."""

    above: list[Line]
    header: Line | None
    body: list[Line] = field(default_factory=list)
    roll: int | None = None
    """A first guess at the column of ranges."""
    first: int | None = None
    """The number that its first row starts at."""
    reached: int | None = None
    """The number that its latest row starts at."""


def read(grid: Grid, source: Source) -> list[Draft]:
    """The grid's tables, with a notice for each line of cells that is part of none."""
    drafts: list[Draft] = []
    for block in _blocks(grid):
        title = Title.among(block.above, grid.name or source.stem)
        for line in block.above:
            if not line.prose and line is not title.line:
                source.note_skipped("not_a_row", line)
        found = read_block(block.header, block.body, title, grid.joiner, source)
        if not found:
            source.note("not_rolled", (block.header or block.body[0]).number, table=title.name)
        drafts += found
    return drafts


def _blocks(grid: Grid) -> list[_Block]:
    """Cuts the grid at each new header, and where the numbers start over after a break.

    A line that stands alone waits in `loose` until the next shows whether it is a title or more of a row.
    """
    lines = [line for line in grid.lines if line.filled]
    blocks: list[_Block] = []
    loose: list[Line] = []
    for index, line in enumerate(lines):
        block = blocks[-1] if blocks else None
        following = lines[index + 1] if index + 1 < len(lines) else None
        if _stands_alone(line, block):
            loose.append(line)
            continue
        apart = bool(loose) or (index > 0 and line.number > lines[index - 1].number + 1)
        if any(each.prose and each.heading for each in loose):
            block = None  # If the numbers go on, the two are joined later.
        elif block and not _continues(block, line) and (apart or not _is_ruled_with_no_roll(block, line)):
            is_header = _is_header(line, following) or (apart and _starts_afresh(block, line, following))
            if is_header and _repeats_header(block, line, following):
                block.body += _without_prose(loose)
                loose = []
                continue
            if is_header:
                block = None
        elif block and _restarts(block, line) and (loose or (apart and _starts_like(block, line))):
            block = None
        if block is None:
            blocks.append(_open(blocks, loose, line, following))
        else:
            block.body += _without_prose(loose)
            _add(block, line)
        loose = []
    if blocks:
        blocks[-1].body += _without_prose(loose)
    return blocks


def _open(blocks: list[_Block], above: list[Line], line: Line, following: Line | None) -> _Block:
    """A new block that starts at `line`."""
    # A "header" with nothing under it was a title that had commas in it, or a line of credits.
    stray = blocks[-1].header if blocks and not blocks[-1].body else None
    if stray:
        above = [*blocks.pop().above, stray, *above]
    has_header = _is_header(line, following) or not any(map(dates.is_range, line.cells))
    block = _Block(above, line if has_header else None)
    if not has_header:
        _add(block, line)
    return block


def _add(block: _Block, line: Line) -> None:
    block.body.append(line)
    if block.roll is None:
        ranged = [index for index, cell in enumerate(line.cells) if dates.is_range(cell)]
        named = [index for index in ranged if block.header and heads_a_roll(block.header.cell(index))]
        block.roll = next(iter(named + ranged), None)
    start = _start(block, line)
    if start is not None:
        block.first = start if block.first is None else block.first
        block.reached = start


def _start(block: _Block, line: Line | None) -> int | None:
    """The number that the line's range starts at, if it has one in the block's roll column."""
    cell = line.cell(block.roll) if line and block.roll is not None else ""
    found = dates.readings(cell) or spans(cell)
    return min((span.start for span in found), default=None)


def _stands_alone(line: Line, block: _Block | None) -> bool:
    """Whether it is a title, a note or a wrapped text, as far as one line can tell."""
    if line.prose or len(line.filled) > 1:
        return line.prose
    is_bare_range = block is not None and len(line.cells) > 1 and dates.is_range(line.filled[0])
    return not is_bare_range


def _continues(block: _Block, line: Line) -> bool:
    return _start(block, line) is not None and not line.heading


def _is_ruled_with_no_roll(block: _Block, line: Line) -> bool:
    """In such a table, as in one of weapons, a cell that says `d6` is damage and heads nothing."""
    return bool(
        block.header and block.header.heading and block.body and block.roll is None and not line.heading
    )


def _restarts(block: _Block, line: Line | None) -> bool:
    start = _start(block, line)
    return start is not None and block.reached is not None and start < block.reached


def _is_header(line: Line, following: Line | None) -> bool:
    """Whether it heads a roll that has a range below, or is ruled off and isn't itself a first row."""
    below = following.cells if following else []
    named = [index for index, cell in enumerate(line.cells[: len(below)]) if heads_a_roll(cell)]
    if any(dates.is_range(below[index]) for index in named):
        return True
    # Markdown demands a header, so a table that has none puts its first row there.
    pairs = zip(map(spans, line.cells), map(spans, below), strict=False)
    return line.heading and not any(a and b and b[0].start == a[0].end + 1 for a, b in pairs)


def _starts_like(block: _Block, line: Line) -> bool:
    """Whether the line starts at the same number as a block with no header, as a second such table would."""
    return block.header is None and _start(block, line) == block.first


def _starts_afresh(block: _Block, line: Line, following: Line | None) -> bool:
    """After a break, a line with no range heads a new table, unless the old one's numbers go on below it."""
    if block.header and not block.body and (block.header.heading or heads_a_roll(block.header.cell(0))):
        return False
    return not any(map(dates.is_range, line.cells)) and (
        _start(block, following) is None or _restarts(block, following)
    )


def _repeats_header(block: _Block, line: Line, following: Line | None) -> bool:
    """Whether the block's own header comes again while its numbers go on, as at the top of a second page."""
    if block.header is None or block.reached is None:
        return False
    return block.header.filled == line.filled and (_start(block, following) or 0) > block.reached


def _without_prose(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.prose]
