"""CSV and TSV, with whichever separator the file turns out to use."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pifia.importing.drafts import Grid, Line

# The first wins a tie, so they go from the rarest in a GM's own text to the commonest.
_SEPARATORS = "\t;,"
_LINES_SAMPLED = 300
# A quote that is never closed would otherwise be followed to the end of the file, from every line.
_MOST_LINES_IN_A_ROW = 100


class _SeparatorScore(NamedTuple):
    """How well a separator splits a file. The fields are compared in order."""

    table_rows: int
    """Lines with a range and a text. This comes first, since commas split any prose too."""
    lines_split: int
    """Lines with more than one cell, which decides for a table that has weights instead of ranges."""


def read(text: str) -> Grid:
    """Splits the text at the separator that it declares, or else at the one that fits it best."""
    declared = re.match(r'"?sep=([^\w"\n])"?[^\w\n]*\n', text, re.IGNORECASE)
    if declared:
        # Excel's `sep=;` leaves an empty line, so that the others keep their numbers.
        text, separator = f"\n{text[declared.end() :]}", declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _score(text, each))
    # A lone quote may be a ditto mark. Taken for a quote, it would swallow the rows after it.
    mark = re.escape(separator)
    with_dittos = re.sub(rf'(?<![^{mark}\n])"(?=[{mark}\n]|$)', "〃", text)
    joiner = " " if separator == "\t" else f"{separator} "
    readings = [Grid(list(_lines(each, separator)), joiner) for each in dict.fromkeys([text, with_dittos])]
    return max(readings, key=Grid.count_rows)


def _score(text: str, separator: str) -> _SeparatorScore:
    lines = list(islice(_lines(text, separator), _LINES_SAMPLED))
    return _SeparatorScore(
        table_rows=Grid(lines).count_rows(), lines_split=sum(len(line.cells) > 1 for line in lines)
    )


def _lines(text: str, separator: str) -> Iterator[Line]:
    """Reads each row by itself, so that bad quotes in one don't spoil the others."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows, done = text.split("\n"), 0
    while done < len(rows):
        if not rows[done]:
            done += 1
            continue
        ahead = (f"{rows[index]}\n" for index in range(done, min(len(rows), done + _MOST_LINES_IN_A_ROW)))
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # Its quotes are not CSV's, so they are part of the GM's text.
            cells, taken = rows[done].split(separator), 1
        yield Line(done + 1, [cell.strip() for cell in cells])
        done += taken
