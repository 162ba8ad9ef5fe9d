"""The columns of one block of cells: which of them is the roll, and where one table ends beside another."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pifia.importing.drafts import Line, Source
from pifia.importing.notation.coverage import follows, is_unbroken
from pifia.importing.notation.dates import is_range
from pifia.importing.notation.dice import dice_in, heads_a_roll
from pifia.importing.notation.ranges import spans
from pifia.importing.notation.words import folded

_DITTO = re.compile(r'["“”„″〃«»]|\'\'|’’|""|(?i:ditto|[ií]dem|id\.)\.?')
_LOW = re.compile(r"(?<![a-z])(min(imum|imo)?|from|low(er|est)?|desde|de|start)(?![a-z])")
_HIGH = re.compile(r"(?<![a-z])(max(imum|imo)?|to|high(er|est)?|upper|hasta|a|end)(?![a-z])")
_WEIGHT = re.compile(r"weights?|pesos?|chance|probability|probabilidad")


class Part(NamedTuple):
    """The columns of one table within a block, and which of them is its roll."""

    columns: slice
    roll: int


class _RollScore(NamedTuple):
    """How much a column of numbers looks like the roll. The fields are compared in order."""

    names_dice: bool
    """A heading such as `d20` is the GM's own word on it."""
    headed_as_roll: bool
    """`Roll` or `#` is weaker, since `Result` or `Range` may head other numbers too."""
    wide_ranges: int
    """Damage and prices are single numbers, so `1-3` points to a roll."""
    distinct_cells: int
    """A roll doesn't repeat its numbers, as a level or a bonus does."""


def tidied(
    header: Line | None, body: list[Line], joiner: str, source: Source
) -> tuple[list[str], list[Line]]:
    """The block's headings and lines, all of one width, with each range in a single cell."""
    headings, lines = _squared(header, body, joiner, source)
    _join_low_and_high(headings, lines)
    _weights_to_ranges(headings, lines, source)
    return headings, lines


def holds_ranges(lines: list[Line], column: int) -> bool:
    """Whether at least half of the column's cells are ranges, which leaves room for typing mistakes."""
    cells = [line.cells[column] for line in lines if line.cells[column] and len(line.filled) > 1]
    return bool(cells) and 2 * sum(map(is_range, cells)) >= len(cells)


def _squared(
    header: Line | None, body: list[Line], joiner: str, source: Source
) -> tuple[list[str], list[Line]]:
    """Rows of one width, with ditto marks spelled out. A text that had separators in it is made whole."""
    widths = [len(line.cells) for line in body]
    width = len(header.cells) if header else min((n for n in widths if n > 1), default=1)
    source.take("squaring", cells=width * len(body))
    above, lines = [""] * width, []
    for line in body:
        last = joiner.join(filter(None, line.cells[width - 1 :]))
        cells = [*map(line.cell, range(width - 1)), last]
        above = [old if old and _DITTO.fullmatch(new) else new for old, new in zip(above, cells, strict=True)]
        source.take("squaring", characters=sum(map(len, above)))
        lines.append(replace(line, cells=above))
    return list(header.cells) if header else [""] * width, lines


def _join_low_and_high(headings: list[str], lines: list[Line]) -> None:
    """Makes one column of two that hold the ends of each range, such as `Min` and `Max`."""
    for index, (low, high) in enumerate(pairwise(map(folded, headings))):
        pairs = [(line.cells[index], line.cells[index + 1]) for line in lines]
        if not all(re.fullmatch("[0-9]{0,6}", end) for _, end in pairs) or len(headings) < 3:
            continue
        named = _LOW.search(low) and _HIGH.search(high) and any(spans(start) for start, _ in pairs)
        if named or (not high and _chained(pairs)):
            headings[index : index + 2] = [f"{dice_in(low) or 'roll'}"]
            for line in lines:
                line.cells[index : index + 2] = ["-".join(filter(None, line.cells[index : index + 2]))]
            return


def _chained(pairs: list[tuple[str, str]]) -> bool:
    """Whether each pair of numbers starts just after the one above ends."""
    follow = [end and start == str(int(end) + 1) for (_, end), (start, _) in pairwise(pairs)]
    return bool(follow) and all(follow) and any(start != end for start, end in pairs)


def _weights_to_ranges(headings: list[str], lines: list[Line], source: Source) -> None:
    """Turns a column of weights or percentages into ranges, unless the table has ranges of its own."""
    column = next((i for i, heading in enumerate(headings) if _WEIGHT.fullmatch(folded(heading))), None)
    if column is None:
        return
    has_roll = any(
        heads_a_roll(heading) and is_range(lines[0].cells[i]) for i, heading in enumerate(headings)
    )
    has_ranges = any(span.is_wide for line in lines for cell in line.cells for span in spans(cell))
    all_weights = all(re.fullmatch("[1-9][0-9]{0,4} ?%?", line.cells[column]) for line in lines)
    if has_roll or has_ranges or not all_weights:
        return
    reached = 0
    for line in lines:
        low, reached = reached + 1, reached + int(line.cells[column].rstrip("%"))
        line.cells[column] = f"{low}-{reached}"
    headings[column] = "roll"
    source.note("from_weights", lines[0].number)


def side_by_side(headings: list[str], lines: list[Line]) -> list[Part]:
    """The tables across a block: usually one, but books print long tables in two halves."""
    candidates = [column for column in range(len(headings)) if holds_ranges(lines, column)]
    if not candidates or len(headings) < 2:
        return []
    best = max(candidates, key=lambda column: _roll_score(headings[column], lines, column))
    rolls = [i for i in candidates if headings[i] and (headings[i] == headings[best] or dice_in(headings[i]))]
    if len(rolls) < 2:
        rolls = _going_on(candidates, lines)
    bounds = list(pairwise([*rolls, len(headings)]))
    # Each table must start with its roll, and have a column of text after it.
    if (
        len(rolls) > 1
        and not any(any(line.cells[: rolls[0]]) for line in lines)
        and all(stop - start > 1 for start, stop in bounds)
    ):
        return [Part(slice(start, stop), roll=0) for start, stop in bounds]
    return [Part(slice(None), roll=best)]


def _going_on(candidates: list[int], lines: list[Line]) -> list[int]:
    """The first column of ranges, and each whose numbers start where those of the one before it stop."""
    rolls: list[int] = []
    last = None
    for column in candidates:
        found = [span for line in lines for span in spans(line.cells[column])]
        if len(found) > 1 and is_unbroken(found) and (last is None or follows(last, found[0])):
            rolls.append(column)
            last = found[-1]
    return rolls


def _roll_score(heading: str, lines: list[Line], column: int) -> _RollScore:
    cells = [line.cells[column] for line in lines if is_range(line.cells[column])]
    return _RollScore(
        names_dice=bool(dice_in(heading)),
        headed_as_roll=heads_a_roll(heading),
        wide_ranges=sum(span.is_wide for cell in cells for span in spans(cell)),
        distinct_cells=len(set(cells)),
    )
