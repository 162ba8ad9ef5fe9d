"""Ranges, as people write them in Spanish and English."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pifia.importing.notation.words import folded

_NUMBER_WORDS = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis "
        "diecisiete dieciocho diecinueve veinte",
    )
    for number, word in enumerate(words.split(), 1)
}
_N = r"([-+]?[0-9]{1,6})"
_MORE = "more|higher|above|greater|over|up|better|mas|mayor(?:es)?|superior(?:es)?"
_LESS = "less|lower|below|under|fewer|worse|menos|menor(?:es)?|inferior(?:es)?"
_TO = r"-|~|\.{2,3}|to|thru|through|al?|hasta"
_BETWEEN = re.compile(
    rf"(?:(?:from|del?|desde) ?)?{_N} ?(?:{_TO}) ?{_N}(\+?)|(?:between|entre) {_N} (?:and|y) {_N}"
)
_AT_LEAST = re.compile(
    rf"{_N} ?(?:\+|(?:or|and|o|y|&) (?:{_MORE})|en adelante)|(?:>=|≥|at least|al menos) ?{_N}"
)
_OVER = re.compile(rf"(?:>|over|above|(?:more|greater|higher) than|mas de|mayor (?:de|que)) ?{_N}")
_AT_MOST = re.compile(rf"{_N} ?(?:-|(?:or|and|o|y|&) (?:{_LESS}))|(?:<=|≤|up to|at most|hasta) ?{_N}")
_UNDER = re.compile(rf"(?:<|under|below|(?:less|lower) than|menos de|menor (?:de|que)) ?{_N}")
_LIST_SEPARATOR = re.compile(r"(?:, ?| ?)(?:\b(?:or|and|[oyu])\b|[,;/&]) ?")
_FOOTNOTES = dict.fromkeys(map(ord, "†‡¹²³⁴⁵⁶⁷⁸⁹"))
_LONGEST_RANGE = 60  # In characters. Anything longer is a row's text, and not worth parsing.


@dataclass(frozen=True)
class Span:
    """The totals from `low` to `high`, both included. None is an open end, as in `10+`."""

    low: int | None
    high: int | None

    @property
    def start(self) -> int:
        """The lowest number that is written."""
        return self.low if self.low is not None else self.high or 0

    @property
    def end(self) -> int:
        """The highest number that is written."""
        return self.high if self.high is not None else self.low or 0

    @property
    def is_wide(self) -> bool:
        """Whether it is more than one number."""
        return self.low != self.high


def spans(cell: str) -> tuple[Span, ...]:
    """The ranges that a cell spells: none, one, or several for scattered numbers such as `6, 8`."""
    return _spans(cell) if len(cell) <= _LONGEST_RANGE else ()


@lru_cache(maxsize=1 << 16)  # Several readers ask about each cell.
def _spans(cell: str) -> tuple[Span, ...]:
    text = _tidied(cell)
    whole = _span(text)
    if whole:
        return (whole,)
    parts = [_span(part) for part in _LIST_SEPARATOR.split(text)]
    return _merged(list(filter(None, parts))) if all(parts) else ()


def _tidied(cell: str) -> str:
    """The cell with its numbers in plain figures, and without the decoration around them."""
    text = folded(cell.translate(_FOOTNOTES))
    text = re.sub(r"[a-z]+", lambda word: _NUMBER_WORDS.get(word[0], word[0]), text)
    text = re.sub(r"^=(?=\")|^nat(ural)? ?| natural$|%", "", text).strip("*_`'\"[]().:# ")
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)  # A spreadsheet's 3.0.
    text = re.sub(r"^([0-9]+ ?)--+", r"\1-", text)  # A typewriter's dash, where -2--1 has a minus sign.
    # In 501-1,000 the comma marks thousands. With no dash, as in 99,100, it separates two numbers.
    return re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text) if "-" in text else text


def _span(text: str) -> Span | None:
    if re.fullmatch(_N, text):
        return Span(_face_value(text), _face_value(text))
    between = _BETWEEN.fullmatch(text)
    if not between:
        return _open_span(text)
    first, second, and_more = int(between[1] or between[4]), between[2] or between[5], between[3]
    # A d10 shows its 10 as 0, so 9-0 is 9-10.
    low, high = sorted([first, 10 if second == "0" and 0 < first < 10 else _face_value(second)])
    return Span(low, None if and_more else high)


def _open_span(text: str) -> Span | None:
    for pattern in (_AT_LEAST, _OVER, _AT_MOST, _UNDER):
        found = pattern.fullmatch(text)
        if found:
            number = int(found[found.lastindex or 1])
            return {
                _AT_LEAST: Span(number, None),
                _OVER: Span(number + 1, None),
                _AT_MOST: Span(None, number),
                _UNDER: Span(None, number - 1),
            }[pattern]
    return None


def _merged(parts: list[Span]) -> tuple[Span, ...]:
    """Joins the parts that touch, so that `2, 3 or 4` is one range."""
    merged: list[Span] = []
    for span in sorted(dict.fromkeys(parts), key=lambda span: span.start):
        if merged and merged[-1].high == span.start - 1:
            merged[-1] = Span(merged[-1].low, span.high)
        else:
            merged.append(span)
    return tuple(merged)


def _face_value(number: str) -> int:
    """Percentile dice show 100 as 00."""
    return {"00": 100, "000": 1000}.get(number, int(number))
