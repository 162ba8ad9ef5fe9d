"""Finding all the tables in a document: those in cells, in lists and under a heading for each row."""

from pifia.importing.drafts import Draft, Grid, Line, Source, abridged
from pifia.importing.layout import grids, lists, outline, sections

# Each line of prose is compared with each title, which would be slow in a file of thousands of tables.
_MOST_TITLES_COMPARED = 100
_MOST_LINES_NAMED = 12


def read(document: Grid, source: Source) -> list[Draft]:
    """The document's tables in its own order, with a notice of the prose that is part of none."""
    drafts, rest = sections.read(document.lines, source)
    drafts += grids.read(Grid(rest, document.joiner, document.name), source)
    drafts += lists.read(rest, source, document.name)
    drafts.sort(key=lambda draft: draft.line)
    outline.place(drafts, rest, source)
    if drafts:
        _note_skipped_prose(document.lines, drafts, source)
    drafts = outline.rejoined(drafts, source)
    outline.tell_apart(drafts)
    return drafts


def _note_skipped_prose(lines: list[Line], drafts: list[Draft], source: Source) -> None:
    """Names the lines of prose that became neither part of a list nor a table's title."""
    in_lists = {number for draft in drafts for number in range(draft.line, draft.last_line + 1)}
    titles = tuple(draft.name.partition(": ")[0] for draft in drafts[:_MOST_TITLES_COMPARED])
    skipped = [
        line.number
        for line in lines
        if line.prose and line.number not in in_lists and not line.cell(0).startswith(titles)
    ]
    if skipped:
        source.note("prose", lines=abridged(skipped, _MOST_LINES_NAMED))
