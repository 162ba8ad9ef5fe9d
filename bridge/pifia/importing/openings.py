"""Which lines of a list open a row.

A wrapped line may start with a number too, as a page number does, and no line can tell on its own.
So every way of reading each line is scored against its neighbours, and the best chain of rows wins.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pifia.importing.drafts import Line
from pifia.importing.ranges import Span, spans

BULLET = re.compile(r"^[-*+•]\s+")
_MARKED = re.compile(r"(.{1,30}?)(?:\s?[.):\]]{1,3}(?![0-9.])(?:[-–—](?![0-9]))?|\t)(.*)")
_MOST_WORDS = 4
_MOST_PASSED_OVER = 12
_SMALL_GAP = 5


@dataclass(frozen=True)
class Opening:
    """A line that starts with a range: alone, set off by punctuation, or running straight into its text."""

    spans: tuple[Span, ...]
    text: str
    style: Literal["alone", "marked", "bare"]

    @property
    def start(self) -> int:
        return self.spans[0].start

    @property
    def end(self) -> int:
        return self.spans[0].end


@dataclass(frozen=True)
class _Link:
    """A row, as the end of the best chain that leads to it."""

    index: int
    opening: Opening
    look: tuple[str, bool]
    score: int
    before: "_Link | None"


def readings(text: str) -> list[Opening]:
    """`4 - 5 arrows` has two: the row for 4, and the row for 4 to 5."""
    text = BULLET.sub("", text)
    in_figures = any(map(str.isdigit, text[:15]))
    if in_figures and (found := spans(text)):
        return [Opening(found, "", "alone")]
    # "Ten or more:" opens a row, but "Two." only ends a sentence.
    if (marked := _MARKED.fullmatch(text)) and (in_figures or marked[2]) and (found := spans(marked[1])):
        return [Opening(found, marked[2].strip(), "marked")]
    return [*_dashed(text), *_bare(text)] if in_figures else []


def _dashed(text: str) -> Iterator[Opening]:
    for dash in re.finditer(r"\s[-–—=]\s|(?<=[0-9])[-–—](?=[^\W\d])", text[:35]):
        if found := spans(text[: dash.start()]):
            rest = text[dash.end() :].strip()
            hyphenated = len(dash[0]) == 1 and rest[0].islower()  # As in "10-foot pole".
            yield Opening(found, rest, "bare" if hyphenated else "marked")


def _bare(text: str) -> Iterator[Opening]:
    if text.startswith(("+", "-", "−", "–")):  # A modifier, as in "-2 to hit".
        return
    words = text.split(maxsplit=_MOST_WORDS)
    for count in range(min(_MOST_WORDS, len(words) - 1), 0, -1):
        head, rest = " ".join(words[:count]), text.split(maxsplit=count)[count]
        if len(found := spans(head)) == 1 and head[-1] not in "-–—" and not re.match(r"[-–—=]\s", rest):
            yield Opening(found, rest, "bare")


def choose(lines: list[Line]) -> dict[int, Opening]:
    """The rows, by their index in `lines`."""
    recent: deque[_Link] = deque(maxlen=_MOST_PASSED_OVER)
    best: _Link | None = None
    for index, found in _candidates(lines):
        following = lines[index + 1].cell(0) if index + 1 < len(lines) else ""
        earlier = [*recent, *filter(None, [best])]
        for opening in found:
            look = opening.style, opening.style != "marked" and (opening.text or following)[:1].islower()
            ways = [(link.score + _step(link, opening, look), link) for link in reversed(earlier)]
            score, before = max([*ways, (0, None)], key=lambda way: way[0])
            recent.append(link := _Link(index, opening, look, score + _merit(opening), before))
            best = link if best is None or link.score > best.score else best
    chosen = {}
    while best:
        chosen[best.index], best = best.opening, best.before
    return chosen


def _candidates(lines: list[Line]) -> Iterator[tuple[int, list[Opening]]]:
    """A list that is indented under a row is part of that row's text."""
    margin, nested = None, False
    for index, line in enumerate(lines):
        found = [] if line.heading else readings(line.cell(0))
        if margin is not None and line.indent > margin + 1:
            nested = nested or any(opening.start == 1 for opening in found)
        else:
            margin, nested = line.indent if found else None, False
        if found and not nested:
            yield index, found


def _merit(opening: Opening) -> int:
    """How much it looks like a row on its own."""
    wide = opening.spans[0].low != opening.spans[0].high
    return {"marked": 4 + wide, "alone": 4 * wide, "bare": 2 * wide}[opening.style]


def _step(before: _Link, opening: Opening, look: tuple[str, bool]) -> int:
    """How well it follows another row: by its numbers first, and then by being laid out the same way."""
    last = before.opening
    if opening.start == last.end + 1:
        fit = 10
    elif opening.end == last.start - 1:
        # A list may count down, but hardly once it has been counting up.
        fit = 1 if before.before and before.before.opening.start < last.start else 6
    elif last.start <= opening.start <= last.end + _SMALL_GAP:
        fit = 1 if opening.start > last.end else -1
    else:
        fit = -3
    return fit - 4 * (look != before.look)
