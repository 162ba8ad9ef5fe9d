"""From one file to its drafts: which reader takes it, and which layout."""

import re
from typing import Any

from pifia.importing.drafts import Draft, Line, Source, abridged
from pifia.importing.layout import documents, grids
from pifia.importing.layout.choosing import only_rolled
from pifia.importing.readers import foundry, office, roll20, unreadable
from pifia.importing.readers.data import parsing
from pifia.importing.readers.data.finding import Found, Search
from pifia.importing.readers.documents import html, lines
from pifia.importing.readers.documents.blocks import Document
from pifia.importing.readers.quoting import QuotingSource
from pifia.importing.typed import read_typed
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message

# A byte order mark, or a colour for a terminal, as a bot's output and a chat's code blocks have.
_UNSEEN = re.compile(r"\ufeff|\x1b\[[0-9;]{0,40}[mK]")
_MOST_KEYS_NAMED = 12
_LONGEST_KEY_NAMED = 40
# How a table's ranges were come by, where the file doesn't state them.
_INFERENCES = {
    "weights": "importing.from_weights",
    "thresholds": "formats.thresholds",
    "order": "formats.in_order",
}


def read_file(data: bytes, source: Source) -> list[Draft]:
    """The file's tables to roll on. Raises `InvalidError` if it has none."""
    drafts = _read_by_format(data, source)
    if not drafts:
        raise InvalidError("importing.no_tables", file=source.name)
    return drafts


def _read_by_format(data: bytes, source: Source) -> list[Draft]:
    """The formats that can be recognised come first, since any text at all can be read as typed."""
    unreadable.refuse_if_known(data, source)
    if office.recognises(data):
        content = office.read(data, source)
        if isinstance(content, Document):
            return _read_blocks(content, source)
        return only_rolled([draft for sheet in content for draft in grids.read(sheet, source)], source)
    try:
        text = _UNSEEN.sub("", decode(data, source.name, html.declared_encoding(data)))
    except InvalidError:
        raise unreadable.not_text(source) from None
    if html.recognises(text, source):
        return _read_blocks(html.read(text, source), source)
    return _read_text(text, source)


def _read_text(text: str, source: Source) -> list[Draft]:
    if parsing.recognises(text, source):
        return _read_data(parsing.parse(text, source), source)
    if roll20.recognises(text):
        return roll20.read(text, source)
    return only_rolled(read_typed(text, source), source)


def _read_blocks(document: Document, source: Source) -> list[Draft]:
    """The tables of a page or of a word processor's document."""
    text = lines.as_typed(document)
    if text is None:
        grid = lines.as_grid(document, source)
        quoting = QuotingSource(source, grid.lines)
        drafts = only_rolled(documents.read(grid, quoting), quoting)
    else:
        typed = (Line(number, [line]) for number, line in enumerate(text.split("\n"), 1))
        drafts = _read_text(text, QuotingSource(source, typed))
    for kind in ("pictures", "embedded"):
        if not drafts and kind in document.left_out:
            raise InvalidError(f"formats.only_{kind}", file=source.name)
    for kind in sorted(document.left_out):
        source.tell(Message(f"formats.{kind}"))
    return _without_lines(drafts)


def _read_data(documents: list[Any], source: Source) -> list[Draft]:
    """The tables in JSON or YAML."""
    search = Search(source)
    search.run(documents)
    if not search.tables:
        raise _unknown_shape(documents, source)
    drafts = []
    for table in search.tables:
        drafts += (
            _read_found(table, source)
            if isinstance(table, Found)
            else foundry.read_documents([table], source)
        )
    if drafts and search.skipped:
        source.tell(Message("formats.skipped_keys", keys=_named(list(search.skipped))))
    return _without_lines(only_rolled(drafts, QuotingSource(source, [])))


def _read_found(table: Found, source: Source) -> list[Draft]:
    grid = table.grid()
    drafts = grids.read(grid, QuotingSource(source, grid.lines))
    how = table.rows.how
    for draft in drafts:
        draft.dice = table.dice or draft.dice
        if how in _INFERENCES:
            source.tell(Message("importing.in_table", table=draft.name, message=Message(_INFERENCES[how])))
    return drafts


def _unknown_shape(documents: list[Any], source: Source) -> InvalidError:
    first = documents[0] if documents else None
    first = first[0] if isinstance(first, list) and first else first
    if not isinstance(first, dict) or not first:
        return InvalidError("formats.unknown_shape", file=source.name, found="")
    if "_stats" in first or {"_id", "name"} <= first.keys():
        return InvalidError("formats.not_a_rolltable", file=source.name)
    return InvalidError(
        "formats.unknown_shape", file=source.name, found=Message("formats.its_keys", keys=_named(list(first)))
    )


def _named(keys: list[str]) -> str:
    return abridged([key[:_LONGEST_KEY_NAMED] for key in keys], _MOST_KEYS_NAMED)


def _without_lines(drafts: list[Draft]) -> list[Draft]:
    """The drafts without the numbers of lines that the GM could not find in the file."""
    for draft in drafts:
        draft.line = draft.last_line = 0
    return drafts
