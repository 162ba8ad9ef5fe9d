"""CSV and TSV, with whichever separator the file turns out to use."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from pifia.importing.drafts import Grid, Line
from pifia.importing.grids import count_rows

_SEPARATORS = "\t;,"
_SAMPLE = 300
_MOST_LINES_IN_A_ROW = 100


def split(text: str) -> Grid:
    separators = _SEPARATORS
    if declared := re.match(r'"?sep=([^\w"\n])"?[^\w\n]*\n', text, re.IGNORECASE):
        text, separators = f"\n{text[declared.end() :]}", declared[1]

    def fitness(separator: str) -> tuple[int, int]:
        lines = list(islice(_lines(text, separator), _SAMPLE))
        return count_rows(Grid(lines)), sum(len(line.cells) > 1 for line in lines)

    separator = max(separators, key=fitness)
    # A lone quote may be a ditto mark. Taken for a quote, it would swallow the rows after it.
    mark = re.escape(separator)
    with_dittos = re.sub(rf'(?<![^{mark}\n])"(?=[{mark}\n]|$)', "〃", text)
    joiner = " " if separator == "\t" else f"{separator} "
    readings = [Grid(list(_lines(each, separator)), joiner) for each in dict.fromkeys([text, with_dittos])]
    return max(readings, key=count_rows)


def _lines(text: str, separator: str) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows, done = text.split("\n"), 0
    while done < len(rows):
        ahead = (f"{rows[index]}\n" for index in range(done, min(len(rows), done + _MOST_LINES_IN_A_ROW)))
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # Its quotes are not CSV's, so they are part of the GM's text.
            cells, taken = rows[done].split(separator), 1
        yield Line(done + 1, [cell.strip() for cell in cells])
        done += taken
