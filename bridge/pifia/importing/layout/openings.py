"""Which lines of a list open a row.

A wrapped line may start with a number too, as a page number does, and no line can tell on its own.
So every way of reading each line is scored against its neighbours, and the best chain of rows wins.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pifia.importing.drafts import Line
from pifia.importing.notation.coverage import follows
from pifia.importing.notation.ranges import Span, spans

BULLET = re.compile(r"^[-*+•]\s+")
_MARKED = re.compile(r"(.{1,30}?)(?:\s?[.):\]]{1,3}(?![0-9.])(?:[-–—](?![0-9]))?|\t)(.*)")
# A range in figures has a digit within this many characters of the start, and its dash within this many.
_REACH_OF_FIGURES = 15
_REACH_OF_DASH = 35
_MOST_WORDS_IN_A_RANGE = 4  # As in "from 1 to 3".
# A row is tried after this many of the latest readings, and after the best so far. That keeps it quick.
_RECENT_READINGS = 12

# What a line scores by itself. A lone number scores nothing, since it may be a page number or wrapped text.
_MARKED_NUMBER = 4  # "3. Trip": prose seldom wraps so that a line starts with a number and punctuation.
_MARKED_RANGE = 5  # "3-4. Trip" has both signs of a row.
_RANGE_ALONE = 4  # "3-4" on a line of its own is no page number.
_BARE_RANGE = 2  # "3-4 Trip" may also be a wrapped "3-4 days".

# What a row scores for how its numbers follow the row before.
_NEXT_NUMBER = 10  # The strongest sign. It outweighs any line's own score, even with a change of look.
_COUNTS_DOWN = 6  # Some lists do, but fewer than count up.
_TURNS_BACK = 1  # A list hardly counts down once it has been counting up.
_SKIPS_A_FEW = 1  # The GM may have left a row out.
_OVERLAPS = -1  # It may be a typing mistake, so any sign of a row in the line itself makes up for it.
_JUMPS = -3  # Only a line that is clearly a row makes up for it, such as the first of another table.
_CHANGES_LOOK = -4  # One list's rows are typed alike, so this cancels a marked number's score.
MOST_SKIPPED = 5  # A row that starts further than this beyond the last one jumps.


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


class _Look(NamedTuple):
    """How a row is typed."""

    style: str
    lower_case: bool
    """Whether its text starts in lower case with no punctuation before it, as a wrapped line's does."""


@dataclass(frozen=True)
class _Link:
    """A row, as the end of the best chain that leads to it."""

    index: int
    opening: Opening
    look: _Look
    score: int
    before: "_Link | None"
    interrupted: "_Link | None"
    """The row before the numbers last went back to 1, which they may go on from after an inner roll."""


def readings(text: str) -> list[Opening]:
    """The rows that a line may open. `4 - 5 arrows` has two: the row for 4, and that for 4 to 5."""
    text = BULLET.sub("", text)
    in_figures = any(map(str.isdigit, text[:_REACH_OF_FIGURES]))
    if in_figures and spans(text):
        return [Opening(spans(text), "", "alone")]
    marked = _MARKED.fullmatch(text)
    if marked:
        head, rest = marked.groups()
        # "Ten or more: Trip" opens a row, but "Two." only ends a sentence.
        if (in_figures or rest) and spans(head):
            return [Opening(spans(head), rest.strip(), "marked")]
    return [*_dashed(text), *_bare(text)] if in_figures else []


def _dashed(text: str) -> Iterator[Opening]:
    """The readings where a dash sets the range off, as in `1-2 - Trip`."""
    for dash in re.finditer(r"\s[-–—=]\s|(?<=[0-9])[-–—](?=[^\W\d])", text[:_REACH_OF_DASH]):
        found = spans(text[: dash.start()])
        if found:
            rest = text[dash.end() :].strip()
            hyphenated = len(dash[0]) == 1 and rest[0].islower()  # As in "10-foot pole".
            yield Opening(found, rest, "bare" if hyphenated else "marked")


def _bare(text: str) -> Iterator[Opening]:
    """The readings where only a space follows the range, longest range first."""
    if text.startswith(("+", "-", "−", "–")):  # A modifier, as in "-2 to hit".
        return
    words = text.split(maxsplit=_MOST_WORDS_IN_A_RANGE)
    for count in range(min(_MOST_WORDS_IN_A_RANGE, len(words) - 1), 0, -1):
        head, rest = " ".join(words[:count]), text.split(maxsplit=count)[count]
        found = spans(head)
        if len(found) == 1 and head[-1] not in "-–—" and not re.match(r"[-–—=]\s", rest):
            yield Opening(found, rest, "bare")


def choose(lines: list[Line]) -> dict[int, Opening]:
    """The rows of the chain that scores highest, by their index in `lines`."""
    recent: deque[_Link] = deque(maxlen=_RECENT_READINGS)
    best: _Link | None = None
    for index, found in _candidates(lines):
        following = lines[index + 1].cell(0) if index + 1 < len(lines) else ""
        earlier = [best, *reversed(recent)] if best else []
        for opening in found:
            near = [link for link in earlier if not _is_stray(link, opening, lines, index)]
            link = _best_link(index, opening, following, near)
            recent.append(link)
            if best is None or link.score > best.score:
                best = link
    chosen = {}
    while best:
        chosen[best.index] = best.opening
        best = best.before
    return chosen


def _is_stray(link: _Link, opening: Opening, lines: list[Line], index: int) -> bool:
    """Whether a sentence that only starts with a number, as "0 HP means death", would open this row's list.

    It is taken for one if paragraphs stand between the two, and they are typed differently.
    """
    if link.before or _own_score(link.opening):
        return False
    first, line = lines[link.index], lines[index]
    are_apart = line.number - first.number > index - link.index > 1
    return are_apart and (first.indent != line.indent or link.opening.style != opening.style)


def _best_link(index: int, opening: Opening, following: str, earlier: list[_Link]) -> _Link:
    """Puts a row after the earlier one that scores highest with it, or first if all of them would cost it."""
    text = opening.text or following
    look = _Look(opening.style, lower_case=opening.style != "marked" and text[:1].islower())
    ways = [(link.score + _score_after(link, opening, look), link) for link in earlier]
    score, before = max([*ways, (0, None)], key=lambda way: way[0])
    interrupted = before if opening.start == 1 or before is None else before.interrupted
    return _Link(index, opening, look, score + _own_score(opening), before, interrupted)


def _candidates(lines: list[Line]) -> Iterator[tuple[int, list[Opening]]]:
    """The lines that may open a row, with their readings. A list indented under a row is that row's text."""
    margin, nested = None, False
    for index, line in enumerate(lines):
        found = [] if line.heading else readings(line.cell(0))
        if margin is not None and line.indent > margin + 1:
            nested = nested or any(opening.start == 1 for opening in found)
        else:
            margin, nested = line.indent if found else None, False
        if found and not nested:
            yield index, found


def _own_score(opening: Opening) -> int:
    """How much a line looks like a row by itself."""
    if opening.spans[0].is_wide:
        return {"marked": _MARKED_RANGE, "alone": _RANGE_ALONE, "bare": _BARE_RANGE}[opening.style]
    return _MARKED_NUMBER if opening.style == "marked" else 0


def _score_after(before: _Link, opening: Opening, look: _Look) -> int:
    """How well a row follows another: by its numbers first, and then by being typed the same way."""
    last, outer = before.opening, before.interrupted
    if outer and outer.look == look and follows(outer.opening.spans[0], opening.spans[0]):
        return _NEXT_NUMBER
    if opening.start == last.end + 1 or follows(last.spans[0], opening.spans[0]):
        score = _NEXT_NUMBER
    elif opening.end == last.start - 1:
        was_counting_up = before.before is not None and before.before.opening.start < last.start
        score = _TURNS_BACK if was_counting_up else _COUNTS_DOWN
    elif last.start <= opening.start <= last.end + MOST_SKIPPED:
        score = _SKIPS_A_FEW if opening.start > last.end else _OVERLAPS
    else:
        score = _JUMPS
    return score if look == before.look else score + _CHANGES_LOOK
