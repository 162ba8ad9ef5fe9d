"""A table's lines as entries: a range each, with the text of any lines that run on below it."""

import re
from dataclasses import dataclass
from functools import cached_property

from pifia.importing.drafts import Line, Source
from pifia.importing.notation import dates
from pifia.importing.notation.ranges import Span, spans

# A five-digit roll may be a date as a count of days, except in a table long enough to have such rolls.
_ROWS_IN_A_LONG_TABLE = 1000


@dataclass
class Entry:
    """A row whose columns of text are still apart."""

    span: Span
    parts: list[list[str]]
    """The lines of each cell but the roll."""
    line: int

    @cached_property
    def cells(self) -> list[str]:
        return [" ".join(filter(None, lines)) for lines in self.parts]


def read_entries(lines: list[Line], roll: int, dice: str | None, source: Source) -> list[Entry]:
    """An entry for each range in the column `roll`. Any other line joins the entry above, or is skipped."""
    entries: list[Entry] = []
    recovered = _ranges_from_dates(lines, roll, dice, source)
    previous = 0
    for line in lines:
        cell, others = line.cells[roll], line.cells[:roll] + line.cells[roll + 1 :]
        found = recovered.get(line.number) or spans(cell)
        more = _more_text(cell, others) if entries and line.number == previous + 1 else None
        if len(found) > 1:
            source.note("scattered", line.number, text=cell)
        if found:
            source.take("entries", rows=len(found), cells=len(found) * len(others))
            entries += [Entry(span, [[text] for text in others], line.number) for span in found]
        elif more:
            for column, text in enumerate(more):
                entries[-1].parts[column].append(text)
            source.note("joined", line.number)
        else:
            source.note_skipped("not_a_row", line)
        previous = line.number
    return entries


def _more_text(roll: str, others: list[str]) -> list[str] | None:
    """What a line adds to each cell above, if its roll is empty or a text has wrapped into that column."""
    if not roll:
        return others
    return [*others[1:], roll] if roll[0].islower() and not any(others) else None


def _ranges_from_dates(
    lines: list[Line], roll: int, dice: str | None, source: Source
) -> dict[int, tuple[Span, ...]]:
    """The ranges of a column that a spreadsheet has turned into dates, by line."""
    rows = [line for line in lines if dates.is_range(line.cells[roll])]
    small = len(rows) < _ROWS_IN_A_LONG_TABLE and not re.search("[0-9]{5}", dice or "")
    as_dates = [dates.readings(line.cells[roll], serial=small) for line in rows]
    first = next((line for line, found in zip(rows, as_dates, strict=True) if found), None)
    if first is None:
        return {}
    options = [found or set(spans(line.cells[roll])) for line, found in zip(rows, as_dates, strict=True)]
    sides = re.fullmatch(r"([0-9]+)d([0-9]+)", dice or "")
    chosen = dates.recover(options, int(sides[1]) * int(sides[2]) if sides else None)
    if chosen is None:
        raise source.refusal("dates_unclear", first.number, text=first.cells[roll])
    shown = ", ".join(f"{s.start}-{s.end}" for s, found in zip(chosen, as_dates, strict=True) if found)
    source.note("dates_recovered", first.number, text=first.cells[roll], numbers=shown)
    return {line.number: (span,) for line, span in zip(rows, chosen, strict=True)}
