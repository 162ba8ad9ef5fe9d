"""A text that somebody typed or pasted: a CSV, or a document with pipe tables and lists."""

import re

from pifia.importing.drafts import Draft, Line, Source, abridged
from pifia.importing.layout import grids, lists
from pifia.importing.readers import delimited, pipes

# A file that is named as a CSV or a TSV is read as a list only if that finds over twice as many rows.
_NAMED_AS_DELIMITED_WEIGHT = 2
# Each line of prose is compared with each title, which would be slow in a file of thousands of tables.
_MOST_TITLES_COMPARED = 100
_MOST_LINES_NAMED = 12
_MANY_EMPTY_ROWS = re.compile(r"(?m)^(?:[,;\t ]*+\n){20,}+")


def read_typed(text: str, source: Source) -> list[Draft]:
    """Reads a text as a CSV, or as a document with pipe tables and lists: whichever finds more rows.

    Pasted text has no name to go by. On a tie the CSV wins, since its rows also look like a numbered list's.
    """
    # A spreadsheet writes every empty row above a stray cell, which may be a million.
    text = _MANY_EMPTY_ROWS.sub(lambda rows: "\n" * rows[0].count("\n"), text)
    filled_lines = sum(1 for _ in re.finditer(".+", text))
    source.take("reading", rows=filled_lines)
    separated = delimited.read(text)
    separated_rows = separated.count_rows()
    if separated_rows and not (
        pipes.has_bars(text) and pipes.read(text, source).count_rows() > separated_rows
    ):
        weight = _NAMED_AS_DELIMITED_WEIGHT if source.is_delimited else 1
        # Counting a list's rows is slow, and can't come to more than there are lines.
        if separated_rows * weight >= filled_lines or separated_rows * weight >= lists.count_rows(text):
            return grids.read(separated, source)
    del separated  # Each reading of a large file takes many times its size.
    document = pipes.read(text, source)
    drafts = [*grids.read(document, source), *lists.read(document.lines, source)]
    if drafts:
        _note_skipped_prose(document.lines, drafts, source)
    return sorted(drafts, key=lambda draft: draft.line)


def _note_skipped_prose(lines: list[Line], drafts: list[Draft], source: Source) -> None:
    """Names the lines of prose that became neither part of a list nor a table's title."""
    in_lists = {number for draft in drafts for number in range(draft.line, draft.last_line + 1)}
    titles = tuple(draft.name for draft in drafts[:_MOST_TITLES_COMPARED])
    skipped = [
        line.number
        for line in lines
        if line.prose and line.number not in in_lists and not line.cell(0).startswith(titles)
    ]
    if skipped:
        source.note("prose", lines=abridged(skipped, _MOST_LINES_NAMED))
