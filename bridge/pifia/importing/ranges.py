"""Ranges and dice, as people write them in Spanish and English."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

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
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE58, 0xFE63], "-")
_N = r"([-+]?[0-9]{1,6})"
_MORE = "more|higher|above|greater|over|up|better|mas|mayor(?:es)?|superior(?:es)?"
_LESS = "less|lower|below|under|fewer|worse|menos|menor(?:es)?|inferior(?:es)?"
_TO = r"-|~|\.{2,3}|to|thru|through|al?|hasta"
_BETWEEN = re.compile(
    rf"(?:(?:from|del?|desde) ?)?{_N} ?(?:{_TO}) ?{_N}(\+?)|(?:between|entre) {_N} (?:and|y) {_N}"
)
# Each has the number to add to get the end itself, and whether that end is the low one.
_OPEN = [
    (
        re.compile(
            rf"{_N} ?(?:\+|(?:or|and|o|y|&) (?:{_MORE})|en adelante)|(?:>=|≥|at least|al menos) ?{_N}"
        ),
        0,
        True,
    ),
    (re.compile(rf"(?:>|over|above|(?:more|greater|higher) than|mas de|mayor (?:de|que)) ?{_N}"), 1, True),
    (re.compile(rf"{_N} ?(?:-|(?:or|and|o|y|&) (?:{_LESS}))|(?:<=|≤|up to|at most|hasta) ?{_N}"), 0, False),
    (re.compile(rf"(?:<|under|below|(?:less|lower) than|menos de|menor (?:de|que)) ?{_N}"), -1, False),
]
_LIST_SEPARATOR = re.compile(r"(?:, ?| ?)(?:\b(?:or|and|[oyu])\b|[,;/&]) ?")
_FOOTNOTES = dict.fromkeys(map(ord, "†‡¹²³⁴⁵⁶⁷⁸⁹"))
_DICE = re.compile(
    r"(?<![a-z0-9])([0-9]{0,3}) ?d ?([0-9]{1,6}|%)(?![a-z0-9])"
    r"((?: ?\+ ?[0-9]{0,3}d[0-9]{1,6}\b)*(?: ?[+-] ?[0-9]{1,4}(?![0-9d]))?)"
)
_ROLL_WORD = re.compile(r"\b(roll(s|ed)?|tiradas?|tira|lanza(miento)?|dados?|dice|die|percentile)\b")
_NUMBER_HEADING = re.compile(
    r"#|%|d|n[o°]?|num(ber|ero)?|range|rango|intervalo|result(ado)?|total|val(ue|or)"
)


@dataclass(frozen=True)
class Span:
    """None is an open end."""

    low: int | None
    high: int | None

    @property
    def start(self) -> int:
        return self.low if self.low is not None else self.high or 0

    @property
    def end(self) -> int:
        return self.high if self.high is not None else self.low or 0


def folded(text: str) -> str:
    """Lower case, with no accents, one kind of dash and single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = (c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join("".join(letters).translate(_DASHES).lower().split())


def spans(cell: str) -> tuple[Span, ...]:
    """None if it is not a range, and several only for scattered numbers such as `6, 8`."""
    return _spans(cell) if len(cell) <= 60 else ()


@lru_cache(maxsize=1 << 16)  # Several readers ask about each cell.
def _spans(cell: str) -> tuple[Span, ...]:
    text = _tidied(cell)
    if span := _span(text):
        return (span,)
    parts = [_span(part) for part in _LIST_SEPARATOR.split(text)]
    return _merged(list(filter(None, parts))) if all(parts) else ()


def _tidied(cell: str) -> str:
    text = folded(cell.translate(_FOOTNOTES))
    text = re.sub(r"[a-z]+", lambda word: _NUMBER_WORDS.get(word[0], word[0]), text)
    text = re.sub(r"^=(?=\")|^nat(ural)? ?| natural$|%", "", text).strip("*_`'\"[]().:# ")
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    text = re.sub(r"^([0-9]+ ?)--+", r"\1-", text)  # A typewriter's dash, where -2--1 has a minus sign.
    return re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text) if "-" in text else text


def _span(text: str) -> Span | None:
    if re.fullmatch(_N, text):
        return Span(_top(text), _top(text))
    if between := _BETWEEN.fullmatch(text):
        low, high = int(between[1] or between[4]), between[2] or between[5]
        ends = sorted([low, 10 if high == "0" and 0 < low < 10 else _top(high)])
        return Span(ends[0], None if between[3] else ends[1])
    for pattern, step, upward in _OPEN:
        if found := pattern.fullmatch(text):
            end = int(found[found.lastindex or 1]) + step
            return Span(end, None) if upward else Span(None, end)
    return None


def _merged(parts: list[Span]) -> tuple[Span, ...]:
    """`2, 3 or 4` is one range."""
    merged: list[Span] = []
    for span in sorted(dict.fromkeys(parts), key=lambda span: span.start):
        if merged and merged[-1].high == span.start - 1:
            merged[-1] = Span(merged[-1].low, span.high)
        else:
            merged.append(span)
    return tuple(merged)


def _top(number: str) -> int:
    """Percentile dice show 100 as 00."""
    return {"00": 100, "000": 1000}.get(number, int(number))


def dice_in(text: str) -> str | None:
    if found := _DICE.search(folded(text[:300])):
        count, sides, added = found.groups("")
        return f"{count or 1}d{sides}{added.replace(' ', '')}"
    return None


def speaks_of_rolling(text: str) -> bool:
    return bool(_ROLL_WORD.search(folded(text[:300])))


def heads_a_roll(cell: str) -> bool:
    """Whether a column with this heading is what the dice show."""
    text = folded(cell[:80]).strip("*_.: ")
    return len(text) <= 40 and bool(
        dice_in(text) or speaks_of_rolling(text) or _NUMBER_HEADING.fullmatch(text)
    )


def without_dice(title: str) -> str:
    return re.sub(r"\s?[(\[]\s?\d*[dD](\d+|%)\s?[)\]]", "", title).strip(" :") or title
