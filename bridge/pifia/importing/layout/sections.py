"""Tables that have a heading for each row, such as `11-26 Bruised`, with the row's text under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.layout import openings, pages
from pifia.importing.layout.openings import Opening
from pifia.importing.layout.titles import Title, is_markup
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import digit_sides, fits, follows
from pifia.importing.notation.dice import USUAL_SIDES
from pifia.importing.notation.ranges import spans

_IN_BRACKETS = re.compile(r"(.{1,100})[(\[]([^()\[\]]{1,20})[)\]]")
_FEWEST_ROWS_UNLIKE_CHAPTERS = 6


@dataclass
class _Section:
    """A heading that opens a row, and all that stands under it."""

    heading: Line
    opening: Opening
    body: list[Line] = field(default_factory=list)


def read(lines: list[Line], source: Source) -> tuple[list[Draft], list[Line]]:
    """The tables of this kind, and the lines that are left. A roll within a row stays in its text."""
    drafts = list(_tables(lines, source))
    taken = {number for draft in drafts for number in range(draft.line, draft.last_line + 1)}
    return drafts, [line for line in lines if line.number not in taken] if taken else lines


def _tables(lines: list[Line], source: Source, over: Line | None = None) -> Iterator[Draft]:
    """The tables among these lines, also within a numbered chapter, whose heading is then `over` them."""
    for above, sections in _series(lines, over):
        draft = _draft(above, sections, source)
        if draft:
            yield draft
        else:
            for section in sections:
                yield from _tables(section.body, source, section.heading)


def _series(lines: list[Line], over: Line | None) -> Iterator[tuple[list[Line], list[_Section]]]:
    """Each series of headings whose numbers rise, with the lines from the heading before it."""
    above = [over] if over else []
    sections: list[_Section] = []
    for line in (line for line in lines if line.filled):
        is_heading = line.prose and line.heading
        if sections and (not is_heading or line.level > sections[-1].heading.level):
            sections[-1].body.append(line)
            continue
        opening = _opening(line.cell(0)) if is_heading else None
        if sections and not (opening and opening.start > sections[-1].opening.start):
            yield above, sections
            above, sections = [], []
        if opening:
            sections.append(_Section(line, opening))
        elif is_heading:
            above = [line]
        elif line.prose:
            above.append(line)
    if sections:
        yield above, sections


def _opening(heading: str) -> Opening | None:
    """The row that a heading opens. Its range may also come last, as in `Bruised (11-26)`."""
    last = _IN_BRACKETS.fullmatch(heading)
    if last and spans(last[2]):
        return Opening(spans(last[2]), last[1].strip(), "marked")
    # "31 - 46 Bad elbow" is not the row for 31, though "4 - 5 arrows" is that for 4.
    found = openings.readings(heading)
    return next((opening for opening in found if opening.text[:1].isupper()), found[0] if found else None)


def _draft(above: list[Line], sections: list[_Section], source: Source) -> Draft | None:
    """The table, unless these are only a document's numbered chapters."""
    ranges = [span for section in sections for span in section.opening.spans]
    if len(sections) < 2 or 2 * sum(follows(*pair) for pair in pairwise(ranges)) < len(ranges) - 1:
        return None
    title = Title.among(above, source.stem)
    dice = title.dice_for(ranges)
    # Chapters that hold tables to roll on may be numbered like rows, or named for a range of levels.
    if all(any(not line.prose for line in section.body) for section in sections):
        return None
    if not any(span.is_wide for span in ranges) and not digit_sides(None, ranges):
        is_called_a_table = topics.names_a_table(title.name) or topics.names_harm(title.name)
        is_a_die = len(ranges) in USUAL_SIDES and len(ranges) >= _FEWEST_ROWS_UNLIKE_CHAPTERS
        if not (fits(dice, ranges) if dice else is_called_a_table and is_a_die):
            return None
    rows = []
    for section in sections:
        text = "\n".join(filter(None, [section.opening.text, *_paragraphs(section.body)]))
        source.take(
            "rows", rows=len(section.opening.spans), characters=len(text) * len(section.opening.spans)
        )
        rows += [DraftRow(span, text, section.heading.number) for span in section.opening.spans]
    last = (sections[-1].body or [sections[-1].heading])[-1]
    return Draft(title.name, rows, dice, bool(dice), sections[0].heading.number, last.number)


def _paragraphs(body: list[Line]) -> Iterator[str]:
    """A text for each paragraph, item or row of cells."""
    parts: list[str] = []
    previous = 0
    for line in body:
        text = ": ".join(line.filled)
        is_item = not line.prose or openings.BULLET.match(text) or openings.readings(text)
        if line.number > previous + 1 or is_item:
            yield pages.unwrapped(parts)
            parts = []
        if not is_markup(text):
            parts.append(text)
        previous = line.number
    yield pages.unwrapped(parts)
