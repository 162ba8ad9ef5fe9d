"""Blocks whose ranges are not in one column. Each is laid out again as plain tables of a roll and a text."""

import re
from dataclasses import dataclass
from itertools import product
from math import isqrt

from pifia.importing.drafts import Line
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import in_order, is_unbroken
from pifia.importing.notation.dice import dice_in
from pifia.importing.notation.ranges import Span, spans

_NO_ROLL = {"", "-", "–", "—", "--", "n/a", "N/A", "x", "X"}
_FEWEST_ACROSS = 3
_SIDES_OF_DIGITS = (4, 6, 8)


@dataclass
class Plain:
    """One table out of such a block."""

    label: str
    """What tells it from the block's other tables, if there are any."""
    roll_heading: str
    rows: list[Line]
    """Each has a range and a text."""


def read(headings: list[str], lines: list[Line], header_line: int, dice: str | None) -> list[Plain]:
    """The block's tables, or none if it is an ordinary one. `dice` are those of its title."""
    as_digits = _by_tens_and_units(lines) if len(headings) > 1 else []
    if as_digits or len(headings) < _FEWEST_ACROSS:
        return as_digits
    rows = [Line(header_line, headings), *lines] if any(headings) else lines
    return (
        _as_a_square(rows, dice)
        or _by_line(headings, lines)
        or _by_column(headings, lines)
        or _under_a_line_of_ranges(rows)
    )


def _by_line(headings: list[str], lines: list[Line]) -> list[Plain]:
    """The headings are the results, and each line has its own ranges for them."""
    columns = _columns_of_ranges(headings, lines)
    # The first column names the line, even where it does so with a range, such as one of levels.
    for ranged in (columns, columns[1:]):
        rolls = [[line.cells[column] for column in ranged] for line in lines]
        # Dice in a merged cell over all the results come with each of their headings.
        dice = {dice_in(headings[i]) for i in ranged}
        results = {i: _result(headings[i]) for i in ranged}
        if len(ranged) > 1 and len(dice) == 1 and all(results.values()) and _agree(rolls):
            labels = [column for column in range(len(headings)) if column not in ranged]
            return [
                Plain(
                    _label(headings, line, labels),
                    next(iter(dice)) or "roll",
                    [Line(line.number, [line.cells[i], results[i]]) for i in ranged if spans(line.cells[i])],
                )
                for line in lines
            ]
    return []


def _result(heading: str) -> str:
    """The heading without the dice that it starts with. It names no result if it has dice elsewhere."""
    first, _, rest = heading.partition(" ")
    result = rest if dice_in(first) else heading
    return "" if dice_in(result) else result


def _by_column(headings: list[str], lines: list[Line]) -> list[Plain]:
    """Each line is a result, and each column has its own ranges for it."""
    ranged = _columns_of_ranges(headings, lines)
    texts = [column for column in range(len(headings)) if column not in ranged]
    if len(ranged) < 2 or not texts or ranged[-1] - ranged[0] >= len(ranged):
        return []
    if not _agree([[line.cells[column] for line in lines] for column in ranged]):
        return []
    return [
        Plain(
            headings[column] or str(column + 1),
            headings[column] if dice_in(headings[column]) else "roll",
            [
                Line(line.number, [line.cells[column], "\n".join(filter(None, map(line.cell, texts)))])
                for line in lines
                if spans(line.cells[column])
            ],
        )
        for column in ranged
    ]


def _under_a_line_of_ranges(rows: list[Line]) -> list[Plain]:
    """The ranges run across the top, and each line under them has a result for each."""
    top, *below = rows
    first = 0 if spans(top.cells[0]) else 1
    if not below or len(top.filled) - first < _FEWEST_ACROSS or not _roll_of(top.cells[first:]):
        return []
    if all(spans(line.cells[0]) for line in below) and not topics.names_a_measure(top.cells[0]):
        return []  # It is rolled down the side, and the numbers on top are levels or the like.
    return [
        Plain(
            (line.cells[0] if first else str(count)) if len(below) > 1 else "",
            top.cells[0] if first else "",
            [
                Line(line.number, [roll, text])
                for roll, text in zip(top.cells[first:], line.cells[first:], strict=True)
                if spans(roll)
            ],
        )
        for count, line in enumerate(below, 1)
    ]


def _as_a_square(rows: list[Line], dice: str | None) -> list[Plain]:
    """A d66 as six lines of six, with the tens down the side."""
    top, *below = rows
    sides = len(top.cells) - 1
    faces = [str(face) for face in range(1, sides + 1)]
    is_named = f"1d{sides}{sides}" in (dice, dice_in(top.cells[0]))
    if not is_named or not top.cells[1:] == faces == [line.cells[0] for line in below]:
        return []
    found = [
        Line(line.number, [line.cells[0] + face, line.cells[int(face)]]) for line in below for face in faces
    ]
    return [Plain("", f"d{sides}{sides}", found)]


def _by_tens_and_units(lines: list[Line]) -> list[Plain]:
    """A d66 whose two dice are written apart: as `1-2`, or each in a column of its own."""
    sides = isqrt(len(lines))
    if sides not in _SIDES_OF_DIGITS or len(lines) != sides * sides:
        return []
    found = []
    for line, (tens, units) in zip(lines, product(range(1, sides + 1), repeat=2), strict=True):
        if re.fullmatch(rf"{tens}\W{{1,3}}{units}", line.cells[0]):
            texts = line.cells[1:]
        elif line.cells[0] in (str(tens), "") and line.cells[1] == str(units):
            texts = line.cells[2:]
        else:
            return []
        found.append(Line(line.number, [f"{tens}{units}", "\n".join(filter(None, texts))]))
    return [Plain("", f"d{sides}{sides}", found)]


def _columns_of_ranges(headings: list[str], lines: list[Line]) -> list[int]:
    """Those that have ranges and nothing else, but for a dash where a result can't come up."""
    return [
        column
        for column in range(len(headings))
        if all(line.cells[column] in _NO_ROLL or spans(line.cells[column]) for line in lines)
        and any(spans(line.cells[column]) for line in lines)
    ]


def _agree(rolls: list[list[str]]) -> bool:
    """Whether these series of cells are rolls of the same dice. One in three may have a typing mistake."""
    found = [roll for roll in map(_roll_of, rolls) if roll]
    if 3 * len(found) < 2 * len(rolls) or not any(span.is_wide for roll in found for span in roll):
        return False
    starts = {roll[0].low for roll in found} - {None}
    ends = {roll[-1].high for roll in found} - {None}
    return len(starts) <= 1 and len(ends) <= 1 and max(map(len, found)) > 1


def _roll_of(cells: list[str]) -> list[Span]:
    """The cells' ranges in order, if they leave no gap and don't overlap."""
    if not all(cell in _NO_ROLL or spans(cell) for cell in cells):
        return []
    found = in_order([span for cell in cells for span in spans(cell)])
    return found if is_unbroken(found) else []


def _label(headings: list[str], line: Line, columns: list[int]) -> str:
    """A line's name. A bare number comes with its heading, as in `Level 3`."""
    cells = [(headings[column], line.cells[column]) for column in columns if line.cells[column]]
    return ", ".join(f"{heading} {cell}".strip() if spans(cell) else cell for heading, cell in cells)
