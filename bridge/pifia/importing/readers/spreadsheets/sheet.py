"""A sheet's filled cells, whatever its format, and how they become a grid."""

import re
from bisect import bisect_right
from datetime import datetime, timedelta

from pifia.importing.drafts import Grid, Line, Source

# Empty columns can part two tables, but more of them than this say nothing new.
_WIDEST_GAP = 8


class Sheet:
    """Rows and columns count from 0."""

    def __init__(self, name: str, source: Source) -> None:
        self._name = name
        self._source = source
        self._rows: dict[int, dict[int, str]] = {}
        self._merges: list[tuple[int, int, int]] = []
        self._take(rows=1)

    def put(self, row: int, column: int, text: str) -> None:
        if text:
            self._take(rows=row not in self._rows, cells=1, characters=len(text))
            self._rows.setdefault(row, {})[column] = text

    def merge(self, top: int, bottom: int, column: int) -> None:
        """Notes a cell that is merged downwards, as far as the row `bottom`."""
        if bottom > top:
            self._take(cells=1)
            self._merges.append((top, bottom, column))

    def grid(self) -> Grid:
        """A line for each row that has something, all of one width."""
        numbers = sorted(self._rows)
        self._fill_down(numbers)
        places, width, previous = {}, 0, -1
        for column in sorted({column for row in self._rows.values() for column in row}):
            width += min(column - previous, _WIDEST_GAP + 1)
            places[column], previous = width - 1, column
        self._take(cells=width * len(numbers) - sum(map(len, self._rows.values())))
        lines = [Line(number + 1, [""] * width) for number in numbers]
        for line in lines:
            for column, text in self._rows.pop(line.number - 1).items():
                line.cells[places[column]] = text
        return Grid(lines, name=None if re.fullmatch(r"(?i)(sheet|hoja) ?\d*", self._name) else self._name)

    def _fill_down(self, numbers: list[int]) -> None:
        """A merged cell belongs to every row beside it that says something of its own."""
        for top, bottom, column in self._merges:
            text = self._rows.get(top, {}).get(column)
            if text:
                for below in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self.put(below, column, text)

    def _take(self, *, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        self._source.take("reading", rows=rows, cells=cells, characters=characters)


def number_text(number: float) -> str:
    # A spreadsheet keeps 3 as 3.0, and shows 15 digits at most.
    return f"{number:.15g}"


def date_text(days: float, *, from_1904: bool) -> str:
    """Excel keeps a date as a count of days, and a time as a fraction of one."""
    # Excel takes 1900 for a leap year, which moves the days before its 29 February.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if days >= 60 else 31)
    try:
        moment = start + timedelta(seconds=round(days * 24 * 60 * 60))
    except (OverflowError, ValueError):
        return number_text(days)
    return str(moment.time()) if 0 <= days < 1 else str(moment).removesuffix(" 00:00:00")
