"""From one file to its drafts: which reader takes it, and which layout."""

from pifia.importing.drafts import Draft, Source
from pifia.importing.layout import grids
from pifia.importing.layout.choosing import only_rolled
from pifia.importing.readers import foundry, roll20, spreadsheets
from pifia.importing.typed import read_typed
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError

_DOCUMENT_SIGNATURES = (b"%PDF", b"{\\rtf")


def read_file(data: bytes, source: Source) -> list[Draft]:
    """The file's tables to roll on. Raises `InvalidError` if it has none."""
    drafts = only_rolled(_read_by_format(data, source), source)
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
    return read_typed(text, source)
