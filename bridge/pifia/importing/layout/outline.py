"""What a table's place among a document's headings says of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pifia.importing.drafts import Draft, Line, Source
from pifia.importing.layout.titles import is_label, titular_dice
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import fits, follows, is_unbroken
from pifia.importing.notation.dice import dice_in, without_dice
from pifia.importing.notation.words import folded

_MOST_STEPS = 7
_PAGE_AT_THE_END = re.compile(r"(?:\.{3}|…|\. \. \.)[. ]*[0-9]+$")
_SECTION_NUMBER = re.compile(r"^[0-9.]+\W+")
_INTRODUCES_STEPS = re.compile(
    r"\b(steps|procedure|sequence|in order(?! to)|pasos|procedimiento|secuencia|en orden)\b"
)


def place(drafts: list[Draft], lines: list[Line], source: Source) -> None:
    """Gives each draft the headings that it stands under, and whatever they tell of its name and dice."""
    known = {_bare(line.cell(0)) for line in lines if line.prose and line.heading}
    places = list(_places(drafts, lines))
    for index, (draft, (headings, before)) in enumerate(zip(drafts, places, strict=True)):
        names = [without_dice(heading.cell(0)) for heading in headings]
        shares_heading = any(others[:1] == headings[:1] for others, _ in places[index + 1 : index + 2])
        # Where one heading has several tables, each goes by the label over it, the first one too.
        has_label = before and names[:1] == [draft.name] and is_label(before)
        if before and has_label and (shares_heading or topics.names_harm(before.cell(0))):
            draft.name = without_dice(before.cell(0))
            draft.dice = draft.dice or titular_dice(before)
        elif names and draft.name == source.stem:
            draft.name = names[0]
        draft.headings = [name for name in names if name != draft.name]
        if not draft.dice:
            named = filter(None, (dice_in(heading.cell(0)) for heading in headings))
            draft.dice = next((dice for dice in named if fits(dice, draft.spans)), None)
        draft.rolled = draft.rolled or bool(draft.dice)
        if draft.is_list:
            draft.is_signposted = _is_contents(draft, known) or _introduces_steps(before)
    for draft, following in pairwise(drafts):
        # A short list with no dice, over a table of the same section, tells how to use that table.
        is_a_table = following.rolled or _has_rolls_in_a_column(following)
        leads_to_it = is_a_table and draft.name in (following.name, *following.headings[:1])
        if draft.is_list and leads_to_it and len(draft.rows) <= _MOST_STEPS:
            draft.is_signposted = True


def rejoined(drafts: list[Draft], source: Source) -> list[Draft]:
    """Makes one table of those whose numbers go on after a heading or a page, such as "Minor" and "Major"."""
    whole: list[Draft] = []
    latest: dict[bool, Draft] = {}
    for draft in drafts:
        # A list may go on after a table that belongs to one of its rows.
        first = latest.get(draft.is_list)
        if first is None or not _goes_on(first, draft):
            whole.append(draft)
            latest[draft.is_list] = draft
            continue
        first.rows += draft.rows
        first.last_line = max(first.last_line, draft.last_line)
        first.scrambled = first.scrambled or draft.scrambled
        if draft.name != first.name and first.headings[:1] == draft.headings[:1] != []:
            first.name = first.headings.pop(0)
        source.note("continued", draft.line, table=first.name)
    return whole


def tell_apart(drafts: list[Draft]) -> None:
    """Tables that share a title go by their columns' headings, if each has its own."""
    namesakes = defaultdict[str, list[Draft]](list)
    for draft in drafts:
        namesakes[draft.name].append(draft)
    for name, group in namesakes.items():
        if len({draft.text_heading for draft in group} - {""}) == len(group) > 1:
            for draft in group:
                draft.name, draft.headings = draft.text_heading, [name, *draft.headings]


def _goes_on(first: Draft, second: Draft) -> bool:
    """Whether the second starts where the first stops, and too high to be a table of several dice."""
    last, following = first.rows[-1].span, second.rows[0].span
    return second.dice in (None, first.dice) and following.start > 2 and follows(last, following)


def _places(drafts: list[Draft], lines: list[Line]) -> Iterator[tuple[list[Line], Line | None]]:
    """For each draft, the headings over it from the nearest up, and the line of prose just above it."""
    headings: list[Line] = []
    before = None
    filled = (line for line in lines if line.filled)
    line = next(filled, None)
    for draft in drafts:
        while line and line.number < draft.line:
            if line.prose and line.heading:
                headings = [line, *(each for each in headings if each.level < line.level)]
            before = line if line.prose and not line.heading else None
            line = next(filled, None)
        yield headings, before


def _has_rolls_in_a_column(draft: Draft) -> bool:
    """Whether its numbers count from 1 under a heading that is no level or the like."""
    counts = draft.spans[0].start == 1 and is_unbroken(draft.spans)
    return not draft.is_list and counts and not topics.names_a_measure(draft.roll_heading)


def _is_contents(draft: Draft, headings: set[str]) -> bool:
    """Whether most of its items are the document's own headings, or lead to a page's number."""
    entries = [
        row for row in draft.rows if _bare(row.text) in headings or _PAGE_AT_THE_END.search(row.text[-30:])
    ]
    return 2 * len(entries) > len(draft.rows)


def _introduces_steps(line: Line | None) -> bool:
    return line is not None and bool(_INTRODUCES_STEPS.search(folded(line.cell(0)[-100:])))


def _bare(text: str) -> str:
    """A heading as a list of contents would give it, without its number or the entries under it."""
    return _SECTION_NUMBER.sub("", folded(text[:200])).partition(" - ")[0]
