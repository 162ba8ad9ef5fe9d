"""Finding the tables in rows of cells: their titles, their headers and where each one ends."""

from dataclasses import dataclass, field

from pifia.importing import columns, dates
from pifia.importing.drafts import Draft, Grid, Line, Source
from pifia.importing.ranges import heads_a_roll, spans
from pifia.importing.titles import Title


@dataclass
class _Block:
    above: list[Line]
    header: Line | None
    body: list[Line] = field(default_factory=list)
    roll: int | None = None
    """A first guess at the column of ranges."""
    first: int | None = None
    reached: int | None = None


def count_rows(grid: Grid) -> int:
    """How many lines look like a table's row, to compare ways of splitting a file."""
    return sum(len(line.filled) > 1 and any(map(columns.is_range, line.cells)) for line in grid.lines)


def read(grid: Grid, source: Source) -> list[Draft]:
    drafts: list[Draft] = []
    for block in _blocks(grid):
        title = Title.among(block.above, grid.name or source.stem)
        for line in block.above:
            if not line.prose and line is not title.line:
                source.note("not_a_row", line.number, text=" ".join(line.filled)[:60])
        found = columns.read(block.header, block.body, title, grid.joiner, source)
        if not found:
            source.note("not_rolled", (block.header or block.body[0]).number, table=title.name)
        drafts += found
    return drafts


def _blocks(grid: Grid) -> list[_Block]:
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
        if block and not _continues(block, line):
            is_header = _is_header(line, following) or (apart and _starts_afresh(block, line, following))
            if is_header and _repeats_header(block, line, following, loose):
                continue
            block = None if is_header else block
        elif block and _restarts(block, line) and (loose or (apart and _is_unheaded_twin(block, line))):
            block = None
        if block is None:
            blocks.append(_open(blocks, loose, line, following))
        else:
            block.body += [other for other in loose if not other.prose]
            _add(block, line)
        loose = []
    for line in (line for line in loose if not line.prose):
        if blocks:
            blocks[-1].body.append(line)
    return blocks


def _open(blocks: list[_Block], above: list[Line], line: Line, following: Line | None) -> _Block:
    # A "header" with nothing under it was a title that had commas in it, or a line of credits.
    if blocks and not blocks[-1].body and (stray := blocks[-1].header):
        above = [*blocks.pop().above, stray, *above]
    has_header = _is_header(line, following) or not any(map(columns.is_range, line.cells))
    block = _Block(above, line if has_header else None)
    if not has_header:
        _add(block, line)
    return block


def _add(block: _Block, line: Line) -> None:
    block.body.append(line)
    if block.roll is None:
        ranged = [index for index, cell in enumerate(line.cells) if columns.is_range(cell)]
        named = [index for index in ranged if block.header and heads_a_roll(block.header.cell(index))]
        block.roll = next(iter(named + ranged), None)
    if (start := _start(block, line)) is not None:
        block.first = start if block.first is None else block.first
        block.reached = start


def _start(block: _Block, line: Line | None) -> int | None:
    cell = line.cell(block.roll) if line and block.roll is not None else ""
    found = dates.readings(cell) or spans(cell)
    return min((span.start for span in found), default=None)


def _stands_alone(line: Line, block: _Block | None) -> bool:
    """A title, a note or a wrapped text, as far as one line can tell."""
    if line.prose or len(line.filled) > 1:
        return line.prose
    is_bare_range = block is not None and len(line.cells) > 1 and columns.is_range(line.filled[0])
    return not is_bare_range


def _continues(block: _Block, line: Line) -> bool:
    return _start(block, line) is not None and not line.heading


def _restarts(block: _Block, line: Line | None) -> bool:
    start = _start(block, line)
    return start is not None and block.reached is not None and start < block.reached


def _is_header(line: Line, following: Line | None) -> bool:
    below = following.cells if following else []
    named = [index for index, cell in enumerate(line.cells[: len(below)]) if heads_a_roll(cell)]
    if any(columns.is_range(below[index]) for index in named):
        return True
    # Markdown demands a header, so a table that has none puts its first row there.
    pairs = zip(map(spans, line.cells), map(spans, below), strict=False)
    return line.heading and not any(a and b and b[0].start == a[0].end + 1 for a, b in pairs)


def _is_unheaded_twin(block: _Block, line: Line) -> bool:
    return block.header is None and _start(block, line) == block.first


def _starts_afresh(block: _Block, line: Line, following: Line | None) -> bool:
    """After a break, a line with no range heads a new table, unless the old one's numbers go on below it."""
    if block.header and not block.body and (block.header.heading or heads_a_roll(block.header.cell(0))):
        return False
    return not any(map(columns.is_range, line.cells)) and (
        _start(block, following) is None or _restarts(block, following)
    )


def _repeats_header(block: _Block, line: Line, following: Line | None, loose: list[Line]) -> bool:
    """As at the top of a second page."""
    same = block.header is not None and block.header.filled == line.filled
    goes_on = (_start(block, following) or 0) > (block.reached or 0)
    if same and goes_on and block.reached is not None:
        block.body += [other for other in loose if not other.prose]
        loose.clear()
        return True
    return False
