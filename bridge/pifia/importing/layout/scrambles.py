"""Text that a PDF gave out of order. It is put right where only one reading fits, and else only detected."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from pifia.importing.drafts import DraftRow, Line, Source
from pifia.importing.layout import openings, pages
from pifia.importing.layout.openings import Opening
from pifia.importing.notation.coverage import follows, is_unbroken
from pifia.importing.notation.dice import dice_in
from pifia.importing.notation.ranges import spans

SENTENCE_ENDS = (".", "!", "?")
_AFTER_A_GAP = re.compile(r"(?<=\S  ) *(?=[0-9dD])")
# Ranges are often centred, so those of one column may start this far apart.
_RAGGED = 5
_FEWEST_BARE_NUMBERS = 3
_WIDEST_PAGE = 250


def by_columns(run: list[Line]) -> list[list[Line]]:
    """A page that kept its two columns apart with spaces, as each column's lines in turn."""
    typed = [" " * line.indent + line.cell(0) for line in run]
    gutter = _gutter(typed)
    if gutter is None:
        return [run]
    left: list[Line] = []
    right: list[Line] = []
    parts: list[list[Line]] = []
    for line, text in zip(run, typed, strict=True):
        if text[gutter - 2 : gutter].strip():  # It runs across both columns.
            if right and line.number == max(left[-1].number if left else 0, right[-1].number) + 1:
                return [run]  # It may be a long line of the table, with no telling where its halves part.
            if right:
                parts, left, right = [*parts, left, right], [], []
            left.append(line)
            continue
        for column, half in ((left, text[:gutter]), (right, text[gutter:])):
            if half.strip():
                column.append(replace(line, cells=[" ".join(half.split())], indent=0))
    return [*parts, left, right]


def _gutter(typed: list[str]) -> int | None:
    """Where a second column starts, if rows open there one after another, beside those of the first."""
    found: list[tuple[int, Opening]] = []
    headers: list[int] = []
    for text in (text for text in typed if "  " in text.strip() or text.startswith(" " * 20)):
        starts = [gap.end() for gap in _AFTER_A_GAP.finditer(text[:_WIDEST_PAGE])]
        indent = len(text) - len(text.lstrip())
        for start in [indent, *starts] if indent >= 20 else starts:
            cell = text[start:].split("  ")[0]
            words = text[start:].removeprefix(cell).strip()
            if spans(cell) and words[:1].isalpha():
                found.append((start, Opening(spans(cell), words, "bare")))
            elif dice_in(cell.split(" ")[0]) and dice_in(text.split()[0]) and start > indent:
                headers.append(start)
            else:
                marked = [each for each in openings.readings(text[start:]) if each.text[:1].isupper()]
                found += [(start, each) for each in marked[:1]]
    for start in sorted({start for start, _ in found}):
        column = [opening for place, opening in found if start <= place <= start + _RAGGED]
        heads = [place for place in headers if abs(place - start) <= _RAGGED]
        steps = sum(follows(a.spans[0], b.spans[0]) for a, b in pairwise(column))
        # A column of figures within a table has a unit after it, or the same few words.
        are_texts = len({each.text for each in column if each.text[:1].isupper()}) > len(column) / 2
        if steps and 2 * steps >= len(column) - 1 and are_texts and (heads or start >= 20):
            return min([start, *heads])
    return None


def with_numbers_in_place(run: list[Line], source: Source) -> list[Line]:
    """Where all of a table's numbers came first, gives each its text, if there is one sentence for each."""
    start = 0
    for is_number, group in groupby(run, key=lambda line: is_bare_number(line.cell(0))):
        numbers = list(group)
        stop = start + len(numbers)
        ranges = [spans(line.cell(0))[0] for line in numbers] if is_number else []
        if len(ranges) >= _FEWEST_BARE_NUMBERS and is_unbroken(ranges):
            texts = _paragraphs(run[stop:])
            has_title = len(texts) == len(numbers) + 1 and not texts[0].cell(0).endswith(SENTENCE_ENDS)
            title, texts = (texts[:1], texts[1:]) if has_title else ([], texts)
            if len(texts) != len(numbers) or not all(text.cell(0).endswith(SENTENCE_ENDS) for text in texts):
                return run
            source.note("numbers_paired", numbers[0].number)
            rows = [
                replace(text, cells=[f"{number.cell(0)}: {text.cell(0)}"], indent=0)
                for number, text in zip(numbers, texts, strict=True)
            ]
            # With nothing above but the dice, the second column's heading is the best name that it has.
            return [*(title if start <= 1 else []), *run[:start], *rows]
        start = stop
    return run


def has_rows_within(rows: list[DraftRow]) -> bool:
    """Whether the rows' texts hold the rows of a second column: `1 Numb fingers 1 Singed eyebrows`."""
    gaps = (a.span.end + 1 for a, b in pairwise(rows) if not follows(a.span, b.span))
    for first in {1, rows[0].span.start, rows[-1].span.end + 1, next(gaps, 1)}:
        expected, found, holders = first, set[str](), set[int]()
        for row in rows:
            within = row_within(row.text, expected)
            while within and within[0] and within[1].text[:2].istitle() and not within[0].endswith(":"):
                expected = within[1].end + 1
                found.add(within[1].text[:12])
                holders.add(row.line)
                within = row_within(within[1].text, expected)
        # Numbers that all stand within one row are a roll of its own.
        if len(holders) > 1 and len(found) > 1 and 2 * len(found) >= len(rows):
            return True
    return False


def row_within(text: str, start: int) -> tuple[str, Opening] | None:
    """The text before the row that starts at this number, and that row."""
    space = re.search(rf"\s(?=(?:0?{start}|00)\b)", text) if str(start) in text or "00" in text else None
    if space:
        for opening in openings.readings(text[space.end() :]):
            if opening.start == start and opening.text:
                return text[: space.start()].strip(), opening
    return None


def is_bare_number(text: str) -> bool:
    """`4` or `4-5`, where `4.` is an item that was left empty."""
    return len(text) < 12 and text[:1].isdigit() and not text.endswith((".", ")", ":")) and bool(spans(text))


def _paragraphs(lines: list[Line]) -> list[Line]:
    """The lines, with each that starts in lower case joined to the one above."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and line.cell(0)[:1].islower():
            groups[-1].append(line)
        else:
            groups.append([line])
    return [replace(group[0], cells=[pages.unwrapped([line.cell(0) for line in group])]) for group in groups]
