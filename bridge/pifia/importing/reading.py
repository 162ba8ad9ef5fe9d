"""From one file to its drafts: which reader takes it, and which layout."""

import re

from pifia.importing.drafts import Draft, Line, Source, abridged
from pifia.importing.layout import grids, lists
from pifia.importing.readers import delimited, foundry, pipes, roll20, spreadsheets
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError

_DOCUMENT_SIGNATURES = (b"%PDF", b"{\\rtf")
# A file that is named as a CSV or a TSV is read as a list only if that finds over twice as many rows.
_NAMED_AS_DELIMITED_WEIGHT = 2
# Each line of prose is compared with each title, which would be slow in a file of thousands of tables.
_MOST_TITLES_COMPARED = 100
_MOST_LINES_NAMED = 12
_MANY_EMPTY_ROWS = re.compile(r"(?m)^(?:[,;\t ]*+\n){20,}+")


def read_file(data: bytes, source: Source) -> list[Draft]:
    """The file's tables to roll on. Raises `InvalidError` if it has none."""
    drafts = _only_rolled(_read_by_format(data, source), source)
    if not drafts:
        raise InvalidError("importing.no_tables", file=source.name)
    return drafts


def _read_by_format(data: bytes, source: Source) -> list[Draft]:
    """The formats that can be recognised come first, since any text at all can be read as typed."""
    if spreadsheets.recognises(data):
        return [draft for sheet in spreadsheets.read(data, source) for draft in grids.read(sheet, source)]
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise InvalidError("importing.document", file=source.name)
    text = decode(data, source.name).replace("\ufeff", "")
    if foundry.recognises(text, source):
        return foundry.read(text, source)
    if roll20.recognises(text):
        return roll20.read(text, source)
    return _read_typed(text, source)


def _read_typed(text: str, source: Source) -> list[Draft]:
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


def _only_rolled(drafts: list[Draft], source: Source) -> list[Draft]:
    """If some tables say that they are rolled on, skips the others: a list of prices has numbers too."""
    if not any(draft.rolled for draft in drafts):
        return drafts
    for draft in drafts:
        if not draft.rolled:
            source.note("not_rolled", draft.line, table=draft.name)
    return [draft for draft in drafts if draft.rolled]
