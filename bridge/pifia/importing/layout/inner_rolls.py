"""A roll within a list's row, as in "Roll again: 1-3 It mends. 4-6 It clicks." It stays in its text."""

import re

from pifia.importing.drafts import Line
from pifia.importing.layout.openings import BULLET, Opening
from pifia.importing.layout.titles import is_label
from pifia.importing.notation.coverage import follows
from pifia.importing.notation.words import folded

_MOST_CHAPTERS = 10
_AGAIN = re.compile(
    r"\b(roll again|re-?roll|vuelve a (tirar|lanzar)|(tira|lanza) (de nuevo|otra vez))\b.{0,20}:$"
)


def without(chosen: dict[int, Opening], lines: list[Line]) -> dict[int, Opening]:
    """The rows, by their index in `lines`, but for those of a roll within the row above.

    Such a roll counts from 1, and either the outer numbers go on after it or the row says to roll again.
    """
    rows = sorted(chosen.items())
    outer: list[tuple[int, Opening]] = []
    place = 0
    while place < len(rows):
        index, opening = rows[place]
        stop = place + 1
        if outer and opening.start == 1:
            last = outer[-1][1].spans[-1]
            while stop < len(rows) and follows(rows[stop - 1][1].spans[-1], rows[stop][1].spans[0]):
                if _margin(lines[rows[stop][0]]) == _margin(lines[outer[-1][0]]) != _margin(lines[index]):
                    break
                stop += 1
            goes_on = stop < len(rows) and follows(last, rows[stop][1].spans[0])
            # A title of its own makes it a table, and the numbers around it those of chapters.
            has_title = index - 1 != outer[-1][0] and is_label(lines[index - 1])
            goes_on = goes_on and (last.is_wide or last.start > _MOST_CHAPTERS or not has_title)
            if stop > place + 1 and (goes_on or _AGAIN.search(folded(lines[index - 1].cell(0)[-60:]))):
                place = stop
                continue
        outer += rows[place:stop]
        place = stop
    return dict(outer)


def _margin(line: Line) -> tuple[int, bool]:
    """How a line starts, which tells the inner rows from the outer when their numbers can't."""
    return line.indent, bool(BULLET.match(line.cell(0)))
