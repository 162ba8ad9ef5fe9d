"""Spreadsheets turn a range such as 1-2 into a date. This turns it back, where only one reading fits."""

import re
from datetime import date, timedelta

from pifia.importing.notation.ranges import Span, spans
from pifia.importing.notation.words import folded

_MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago sep oct nov dic",
    )
    for number, name in enumerate(names.split(), 1)
}
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_NAMED = re.compile(
    rf"(\d\d?)(?:[-/ ]| de ){_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ](\d\d?)(?:, \d{{4}})?", re.ASCII
)
_FULL = re.compile(
    r"(?:(\d{4})-(\d\d)-(\d\d)|(\d\d?)[-/.](\d\d?)[-/.](\d\d(?:\d\d)?))(?:[ t][\d:]+)?", re.ASCII
)
_SERIALS = range(36_526, 55_000)  # The years 2000 to 2050, as days since 1899.
_LONGEST_DATE = 29


def is_range(cell: str) -> bool:
    """Whether the cell is a range, or a date that may have been typed as one."""
    return bool(spans(cell) or readings(cell))


def readings(cell: str, *, serial: bool = False) -> set[Span]:
    """The ranges that could have become this date. With `serial`, a count of days is a date too."""
    text = folded(cell) if len(cell) <= _LONGEST_DATE else ""
    if serial and re.fullmatch("[0-9]{5}", text) and int(text) in _SERIALS:
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    return {Span(min(pair), max(pair)) for pair in _typed_numbers(text)}


def _typed_numbers(text: str) -> list[tuple[int, int]]:
    """The pairs of numbers that a spreadsheet would show as this date."""
    named = _NAMED.fullmatch(text)
    if named:
        return [(int(named[1] or named[4]), _MONTHS[named[2] or named[3]])]
    full = _FULL.fullmatch(text)
    if not full:
        return []
    # Which is the day and which the month doesn't matter, since a range puts the lower number first.
    year, one, other = map(int, full.group(1, 2, 3) if full[1] else full.group(6, 4, 5))
    if 1 in (one, other):
        # With no such day or month, as in 6-40, a spreadsheet takes it for the first of a month in some year.
        return [(one, other), (max(one, other), year % 100)]
    return [(one, other)]


def recover(options: list[set[Span]], top: int | None) -> list[Span] | None:
    """The one choice for each row that leaves no gap or overlap, if there is one.

    The last row has no row below to settle it, so it goes by `top`, the highest total of the dice.
    """
    chosen: list[Span] = []
    for here, following in zip(options, [*options[1:], None], strict=True):
        fitting = [
            span
            for span in here
            if not chosen or span.start == chosen[-1].end + 1
            if following is None or any(span.end + 1 == other.start for other in following)
        ]
        if following is None and len(fitting) > 1:
            fitting = [span for span in fitting if span.end == top]
        if len(fitting) != 1:
            return None
        chosen += fitting
    return chosen
