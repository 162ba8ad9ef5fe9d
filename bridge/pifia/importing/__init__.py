"""From a GM's documents and spreadsheets to a pack.

A reader for each kind of file makes Drafts, by way of `grids` where the file is rows and columns.
`finishing` settles each one's dice, and `assembling` lays them out as a pack.
"""

from collections.abc import Iterable

from pifia.importing import delimited, foundry, grids, lists, pipes, roll20, spreadsheets
from pifia.importing.assembling import Imported, assemble
from pifia.importing.drafts import Draft, Source
from pifia.importing.finishing import Finished, finish
from pifia_schemas.base import MEGABYTE
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack

__all__ = ["MAX_BYTES", "Imported", "import_tables"]

MAX_BYTES = 10 * MEGABYTE


def import_tables(
    files: Iterable[tuple[str, bytes]],
    notices: list[Message],
    *,
    like: Pack | None = None,
    split: bool = False,
) -> Imported:
    """Adds all that it skips or infers to `notices`, which stand even if it then fails."""
    tables: list[Finished] = []
    for name, data in files:
        source = Source(name, notices, split)
        drafts = _rolled_on(_read(source, data), source)
        if not drafts:
            raise InvalidError("importing.no_tables", file=name)
        tables += [finish(draft, source) for draft in drafts]
    return assemble(tables, like, notices)


def _read(source: Source, data: bytes) -> list[Draft]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return [draft for sheet in spreadsheets.read(data, source) for draft in grids.read(sheet, source)]
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise InvalidError("importing.document", file=source.name)
    text = decode(data, source.name).replace("\ufeff", "")
    if foundry.recognises(text, source):
        return foundry.read(text, source)
    if roll20.recognises(text):
        return roll20.read(text, source)
    piped, separated = pipes.split(text, source), delimited.split(text)
    # Whichever reading finds more rows wins; a table's own layout beats a list's on a tie.
    grid = max(separated, piped, key=grids.count_rows)
    if grid is separated:
        listed = lists.count_rows(text) > grids.count_rows(grid) * (2 if source.is_delimited else 1)
        if not listed and grids.count_rows(grid):
            return grids.read(grid, source)
    prose = [line for line in piped.lines if line.prose]
    drafts = [*grids.read(piped, source), *lists.read(piped.lines, source)]
    if drafts and prose:
        source.note_prose(prose, drafts)
    return sorted(drafts, key=lambda draft: draft.line)


def _rolled_on(drafts: list[Draft], source: Source) -> list[Draft]:
    """Numbers down one side don't make a random table. Where others name their dice, it must too."""
    certain = any(draft.rolled for draft in drafts)
    for draft in drafts:
        if certain and not draft.rolled:
            source.note("not_rolled", draft.line, table=draft.name)
    return [draft for draft in drafts if draft.rolled or not certain]
