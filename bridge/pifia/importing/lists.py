"""Numbered lists, and tables pasted from a PDF, where a row's text may wrap over several lines."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.ranges import Span, dice_in, heads_a_roll, spans
from pifia.importing.titles import Title

_MARKED = re.compile(
    r"(.{1,30}?)(?:\s*[.):\]]+(?![0-9.])|\s+[-–—=]\s(?!\s*[0-9]+\b(?:\s*$|\s*[.):]|\s+[^\sa-z]))|\t)\s*(.*)"
)
_MOST_WORDS = 4
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


@dataclass(frozen=True)
class _Opening:
    """A line that starts with a range: alone, set off by punctuation, or running straight into its text."""

    span: Span
    text: str
    style: Literal["alone", "marked", "bare"]


@dataclass
class _List:
    above: list[Line]
    rows: list[tuple[Line, _Opening, list[Line]]] = field(default_factory=list)


def count_rows(text: str) -> int:
    return sum(_opening(line.strip()) is not None for line in text.split("\n"))


def _opening(text: str) -> _Opening | None:
    text = text.removeprefix("• ")
    if not any(map(str.isdigit, text[:15])):
        return None
    if len(found := spans(text)) == 1:
        return _Opening(found[0], "", "alone")
    if (marked := _MARKED.fullmatch(text)) and len(found := spans(marked[1])) == 1:
        return _Opening(found[0], marked[2], "marked")
    words = text.split(maxsplit=_MOST_WORDS)
    for count in range(min(_MOST_WORDS, len(words) - 1), 0, -1):
        if len(found := spans(" ".join(words[:count]))) == 1:
            return _Opening(found[0], text.split(maxsplit=count)[count].lstrip("-–—:= "), "bare")
    return None


def read(lines: list[Line], source: Source) -> list[Draft]:
    drafts: list[Draft] = []
    run: list[Line] = []
    for line in [*lines, Line(0, ["the end", "of the file"])]:
        if line.prose:
            run.append(line)
        elif line.filled and run:
            found = _lists(_numbered_bullets(run), source)
            drafts += [_draft(each, source) for each in found if len(each.rows) > 1]
            run = []
    return drafts


def _numbered_bullets(run: list[Line]) -> list[Line]:
    """Bullets under a line that names a die, and Markdown's lists of all ones, count from 1."""
    numbered, count = [], 0
    for index, line in enumerate(run):
        text, before = line.cell(0), run[index - 1].cell(0) if index else ""
        after = run[index + 1].cell(0) if index + 1 < len(run) else ""
        bullet = text.startswith("• ") and not _opening(text) and (count or dice_in(before))
        lazy = text.startswith("1. ") and (count or after.startswith("1. "))
        count = count + 1 if bullet or lazy else 0
        numbered.append(Line(line.number, [f"{count}. {text[2:].strip()}"], prose=True) if count else line)
    return numbered


def _lists(run: list[Line], source: Source) -> list[_List]:
    openings = [
        (index, opening)
        for index, line in enumerate(run)
        if not line.heading and (opening := _opening(line.cell(0)))
    ]
    upcoming = {index: after for (index, _), (_, after) in pairwise(openings)}
    opening_at = dict(openings)
    found = [_List([])]
    for index, line in enumerate(run):
        current, opening = found[-1], opening_at.get(index)
        role = _role(current, opening, upcoming.get(index)) if opening else "text"
        if role == "new" or (line.heading and current.rows):
            found.append(current := _List(_take_title(current, line)))
        if opening and role in ("row", "new"):
            current.rows.append((line, opening, []))
        elif role == "page":
            source.note("not_a_row", line.number, text=line.cell(0))
        else:
            (current.rows[-1][2] if current.rows else current.above).append(line)
    _take_title(found[-1], None)
    return found


def _role(
    current: _List, opening: _Opening, following: _Opening | None
) -> Literal["row", "new", "page", "text"]:
    span = opening.span
    leads_on = following is not None and following.span.start == span.end + 1
    if not current.rows:
        return "row" if leads_on or opening.style != "bare" or not opening.text[:1].islower() else "text"
    first, last = current.rows[0][1], current.rows[-1][1]
    expected = span.start == last.span.end + 1
    resumes = following is not None and following.span.start == last.span.end + 1
    if span.start <= first.span.start and not resumes and (leads_on or len(current.rows) == 1):
        return "new" if span != last.span or leads_on else "row"
    if opening.style == "bare" and span.low == span.high:
        # "2 damage." is the end of a wrapped sentence, unless this list's rows all look like that.
        like_the_rest = last.style != "alone" and opening.text[:1].islower() == last.text[:1].islower()
        fits = (expected and not resumes) or (span.start > last.span.start and not resumes)
        return "row" if (like_the_rest and fits) or (expected and leads_on) else "text"
    if opening.style == "alone" and span.low == span.high and not expected:
        return "page" if resumes or span.start < last.span.start or last.style != "alone" else "row"
    return "row"


def _take_title(finished: _List, next_row: Line | None) -> list[Line]:
    """Takes back from a list's last row the lines that belong to what follows it."""
    if not finished.rows:
        return finished.above
    line, opening, wrapped = finished.rows[-1]
    keep = 0 if opening.text else 1
    numbers = [line.number, *(other.number for other in wrapped)]
    cut = next((i for i in range(keep, len(wrapped)) if numbers[i + 1] > numbers[i] + 1), len(wrapped))
    if next_row and cut == len(wrapped) > keep and _is_column_header(wrapped[-1].cell(0)):
        cut -= 1
    if (
        next_row
        and not next_row.heading
        and cut > keep
        and not wrapped[cut - 1].cell(0).endswith((".", "!", "?"))
    ):
        ended = (wrapped[cut - 2].cell(0) if cut > 1 else opening.text).endswith((".", "!", "?"))
        cut -= ended
    taken, wrapped[cut:] = wrapped[cut:], []
    return taken


def _is_column_header(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 5 and heads_a_roll(words[0]) and not text.endswith(".")


def _draft(found: _List, source: Source) -> Draft:
    above, header = found.above, ""
    # "d20 Result" may come as one line or as two.
    for back in (1, 2):
        if len(above) >= back and not above[-back].heading and _is_column_header(above[-back].cell(0)):
            above, header = above[:-back], above[-back].cell(0)
            break
    if above and (dice := dice_in(above[-1].cell(0))) and len(above[-1].cell(0).split()) == 1:
        above, header = above[:-1], dice
    title = Title.among(above, source.stem)
    rows = []
    for line, opening, wrapped in found.rows:
        parts = [other.cell(0) for other in wrapped if other.cell(0) != header]
        for other in wrapped:
            if _opening(other.cell(0)):
                source.note("joined", other.number)
        rows.append(DraftRow(opening.span, _unwrapped([opening.text, *parts]), line.number))
    first, last = found.rows[0][0], [found.rows[-1][0], *found.rows[-1][2]][-1]
    dice = dice_in(header) or title.dice
    start = found.above[len(above)].number if header else first.number
    return Draft(title.name, rows, dice, bool(dice or header), start, last.number)


def _unwrapped(parts: list[str]) -> str:
    text = "\n".join(filter(None, parts)).translate(_LIGATURES).replace("\N{SOFT HYPHEN}\n", "")
    return re.sub(r"(?<=\w-)\n(?=\w)", "", text).replace("\n", " ")
